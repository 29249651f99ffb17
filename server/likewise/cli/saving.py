"""`likewise save`, `list` and `delete`."""

from collections.abc import Sequence
from typing import Any

import click

from likewise.cli.output import printable, report, write
from likewise.cli.rule import job_for, open_store, rule_options
from likewise.cli.showing import described, on_one_line


@click.command()
@click.argument("name")
@rule_options
@click.option("--user", is_flag=True, help="Save for every workspace, not just this one.")
def save(name: str, user: bool, **rule: Any) -> None:
    """Learn a transform, with the files as its context, and keep it under a name."""
    with job_for(**rule) as job:
        path = open_store().save(name, job.transform, "user" if user else "workspace")
        write(printable(line) + "\n" for line in (*described(job.transform), f"Saved in {path}"))
    from likewise.instruction.reading import is_built_in  # The grammar takes a while to load.

    if is_built_in(name):
        report(f'"{name}" is also a built-in instruction. For yours, say "run {name}", or give --saved.')


@click.command("list")
@click.option("--recipes", is_flag=True, help="List the recipe book instead: those with all the WORDS.")
@click.argument("words", nargs=-1)
def list_saved(recipes: bool, words: Sequence[str]) -> None:
    """List the saved transforms: name, scope and rule, separated by tabs."""
    if recipes:
        from likewise.recipes.finding import matching

        found = [entry for entry, _ in matching(" ".join(words))]
        write(printable(f"{name}\t" + rule.replace("\n", " ;; ")) + "\n" for name, rule, _ in found)
        if not found:
            report("No recipe has all these words.")
        return
    if words:
        raise click.UsageError("WORDS go with --recipes.")
    for entry in open_store().entries():
        if entry.program:
            write([printable(f"{entry.name}\t{entry.scope}\t{on_one_line(entry.program)}"), "\n"])
        elif entry.problem:
            report(entry.problem)


@click.command()
@click.argument("name")
def delete(name: str) -> None:
    """Delete a saved transform. If both scopes have the name, the workspace's goes."""
    write([printable(f"Deleted {open_store().delete(name)}"), "\n"])
