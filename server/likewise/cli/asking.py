"""The models of `--ask` and `--prompt`."""

import sys
from collections.abc import Callable
from typing import NoReturn

from likewise.cli.output import printable, report, write


def announced_model() -> Callable[[str], str]:
    """The user's model, which says where each prompt goes before it is sent."""
    from likewise.endpoint import configured

    endpoint = configured()

    def model(prompt: str) -> str:
        report(f"asking {endpoint}: {len(prompt.encode()) / 1000:.0f} KB, which explain --prompt shows.")
        return endpoint(prompt)

    return model


def print_prompt(prompt: str) -> NoReturn:
    write(printable(line) + "\n" for line in prompt.split("\n"))
    sys.exit(0)
