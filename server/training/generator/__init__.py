"""Seeded training tasks: a random program, text for it, and the words that a person would use.

`sources` makes lines whose typed slots are known. `recipes`, `records` and `lists` compose a program from
`targets`, `changes` and `guards`. Each part comes with its words and with the other things that those words
might mean, and `tasks` keeps only the rows on which every meaning that fits the example agrees.
"""

from training.generator.tasks import generate, programs

__all__ = ["generate", "programs"]
