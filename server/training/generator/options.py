"""A conversion that a task may use. In its phrasings, `@` stands for the span."""

from typing import NamedTuple

from likewise.language.node import Edit


class Option(NamedTuple):
    """`evident` says that one example can show it with no words."""

    kinds: str
    edit: Edit
    phrasings: str
    evident: bool = True

    def suits(self, kind: str) -> bool:
        return kind in self.kinds.split()


def named(names: str) -> str:
    """Phrasings for a conversion to a form that has these names."""
    forms = [f"{{convert}} @ to {name}|write @ in {name}" for name in names.split("|")]
    return "|".join(forms) + " ~ " + "|".join(f"@ to {name}|{name} @" for name in names.split("|"))
