"""The commands that conversions declare."""

import re
from decimal import Decimal

import pytest

from likewise.language.conversions.base import Conversion
from likewise.language.registry import conversion_classes
from likewise.language.tokens import TOKENS

ACTIONS = [action for kind in conversion_classes() for action in kind.actions()]
VALUES = {"integer": 2, "number": Decimal(5), "text": "_", "date format": "DD/MM/YYYY"}


def test_every_action_builds_and_its_samples_name_its_parameters():
    assert len({action.name for action in ACTIONS}) == len(ACTIONS)
    for action in ACTIONS:
        required = {each.name: VALUES[each.type] for each in action.parameters if each.required}
        everything = {each.name: VALUES[each.type] for each in action.parameters}
        assert action.build(**required).english()
        assert all(node.tag() for node in action.build(**everything).walk() if isinstance(node, Conversion))
        assert action.subject is None or action.subject in TOKENS
        assert len(action.samples) >= 5
        for sample in action.samples:
            assert set(required) <= set(re.findall(r"\{(\w+)\}", sample)) <= set(everything), sample


@pytest.mark.parametrize(
    ("name", "values", "before", "after"),
    [
        ("increase by percent", {"percent": Decimal(10)}, "20.00", "22.00"),
        ("round", {}, "2.5", "3"),
        ("round up", {"places": 1}, "2.41", "2.5"),
        ("round", {"step": Decimal("0.25")}, "2.4", "2.50"),
        ("reformat date", {"source": "DD/MM/YYYY", "format": "ISO"}, "1/2/2003", "2003-02-01"),
        ("subtract days", {"count": 2}, "2024-03-01", "2024-02-28"),
        ("24-hour time", {}, "1:05 PM", "13:05"),
        ("round time down", {"minutes": 15}, "10:29", "10:15"),
    ],
)
def test_an_action_does_what_it_says(name, values, before, after):
    action = next(action for action in ACTIONS if action.name == name)
    assert action.build(**values).run(before) == after
