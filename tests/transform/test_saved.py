"""`format_N.jsonl` holds files as format version N wrote them. They must load for good: never edit one."""

import copy
import json
import random
from functools import reduce
from pathlib import Path

import pytest

from likewise import Error, ExportError, StoreError, Transform
from likewise.language.conversions.widths import Pad
from likewise.language.edits import Chain
from likewise.language.registry import node_classes
from likewise.transform.codec import encode
from likewise.transform.saved import Store
from tests.transform.programs import SWAP, UPPER, program, random_program, rewrite
from tests.transform.tools import run_export

FORMATS = sorted(Path(__file__).parent.glob("format_*.jsonl"))
KEPT = [json.loads(line) for path in FORMATS for line in path.read_bytes().splitlines()]
ODD_VALUES = [
    None, True, 0, -1, 3, 10**9, -(10**30), 1.5, "", "(", "{", "0", "1e999999", "NaN", "\n", "\ud800", "\\",
    "(a+)+$", [], [[]], [0], ["x"], {}, {"type": "Node"}, {"type": "Reverse"}, {"type": "Ordinal"},
]  # fmt: skip


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    (tmp_path / ".likewise").mkdir()
    return Store(tmp_path)


@pytest.fixture
def path(tmp_path):
    return tmp_path / ".likewise/kept.json"


def transform(*steps):
    return Transform.of(program(*steps))


def document(*steps):
    return json.dumps({"version": 1, "name": "kept", "program": encode(program(*steps))})


def test_the_workspace_hides_the_user(store):
    store.save("Tidy names", transform(UPPER), "user")
    store.save("tidy-names", transform(SWAP), "workspace")
    assert store.programs() == {"tidy-names": program(SWAP)}
    assert [entry.scope for entry in store.entries()] == ["workspace", "user"]
    store.delete("TIDY NAMES")
    assert store.load("tidy_names").apply("a b") == "A B"


def test_a_scope_can_be_named(store):
    store.save("tidy", transform(UPPER), "user")
    store.save("tidy", transform(SWAP), "workspace")
    assert store.load("tidy", "user").program == program(UPPER)
    store.delete("tidy", "user")
    assert (store.find("tidy", "user"), store.find("tidy").scope) == (None, "workspace")


@pytest.mark.parametrize("name", ["", " - ", "../up", "a/b", "a.b", "x" * 61])
def test_refuses_a_name_that_is_no_plain_file_name(store, name):
    with pytest.raises(StoreError, match="A name has"):
        store.save(name, transform(SWAP), "user")


def test_needs_a_workspace_to_save_in_one(store):
    with pytest.raises(StoreError, match="no workspace"):
        Store(None).save("kept", transform(SWAP), "workspace")


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("[]", "no format version"),
        ('{"version": 3}', "newer Likewise"),
        (document(SWAP).replace("kept", "other"), "not the file's name"),
        (document(SWAP).replace("Rewrite", "os.system"), r"steps\.0\.edit should be a known edit"),
        (document(SWAP).replace('"group": 2', '"group": "2"'), "group should be a whole number"),
        (document(SWAP).replace('"group": 2', '"group": 2, "code": 1'), "unknown field, 'code'"),
        (document(rewrite("(a", "b")), "is malformed"),
        (document(rewrite("(a)", 2)), "has no group 2"),
        (document(rewrite("(?:a{60000}){900}")), "repeats too often"),
        (document(Pad(10**12)), "width is not between"),
        (document(*[rewrite(".", 0, 0)] * 40), "times as long"),
        (document(reduce(lambda edit, _: Chain((edit,)), range(30), UPPER)), "nests more than"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_explained_kept_and_harmless(store, path, content, says):
    path.write_text(content)
    with pytest.raises(StoreError, match=says):
        store.load("kept")
    with pytest.raises(StoreError, match="not overwritten"):
        store.save("kept", transform(SWAP), "workspace")
    assert path.read_text() == content
    store.save("other", transform(SWAP), "workspace")
    assert list(store.programs()) == ["other"]


def test_random_programs_come_back_the_same(store):
    generator = random.Random(0)
    for rule in [program(rewrite("\udce9", "é")), *(random_program(generator) for _ in range(60))]:
        store.save("kept", Transform.of(rule), "workspace")
        assert repr(store.load("kept").program) == repr(rule)


def test_each_format_loads_and_runs_and_they_cover_every_construct(store, path):
    covered = set()
    for case in KEPT:
        path.write_text(json.dumps(case["file"]))
        loaded = store.load("kept")
        assert loaded.apply(case["before"]) == case["after"]
        covered |= {type(node).__name__ for node in loaded.program.walk()}
    assert covered == set(node_classes()), "add a line to format_2.jsonl for each new construct"


def test_every_construct_exports_for_python_or_names_the_package_it_needs(store, path, tmp_path):
    refusals = []
    for case in KEPT:
        path.write_text(json.dumps(case["file"]))
        try:
            script = store.load("kept").export("python")
        except ExportError as error:
            refusals.append(str(error).partition(": ")[2])
        else:
            assert run_export("python", script, case["before"], tmp_path) == case["after"]
    assert refusals == [
        "it needs the package wcwidth.",
        "it has no way to write a template's lists, optional parts or added lines.",
    ]


def test_a_mutated_file_runs_or_is_refused(store, path):
    generator, loaded = random.Random(0), 0
    for _ in range(2500):
        case = copy.deepcopy(generator.choice(KEPT))
        holder, key = generator.choice(list(slots(case["file"]["program"])))
        holder[key] = generator.choice(ODD_VALUES)
        path.write_text(json.dumps(case["file"]))
        try:
            mutant = store.load("kept")
            assert mutant.explain() and len(mutant.apply(case["before"])) < 100_000
            mutant.doubtful(case["before"])
        except Error:
            continue
        loaded += 1
    assert 100 < loaded < 1000


def slots(data):
    """Each place in the data, as a container and a key."""
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from slots(data[key])


def test_a_name_that_windows_keeps_for_a_device_gets_another_file(store, tmp_path):
    assert store.save("Con", transform(SWAP), "workspace").name == "con_.json"
    assert store.load("con").program == program(SWAP)
    (tmp_path / ".likewise/aux.json").write_text(document(UPPER).replace("kept", "aux"))
    assert store.programs() == {"Con": program(SWAP), "aux": program(UPPER)}
