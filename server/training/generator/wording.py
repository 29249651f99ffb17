"""The words that people use for places, marks and common verbs, and their voices."""

import re
from random import Random

from likewise.language.conversions.numerals import ordinal_suffix
from likewise.language.english import ORDINALS
from training.grammar import expand

VOICES = {"precise": 36, "terse": 30, "chatty": 10, "misspelt": 10, "vague": 8, "empty": 6}
"""How often each is drawn."""
CARDINALS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

SYNONYMS = {
    "remove": "remove|remove|delete|delete|drop|strip|get rid of|cut|take out|erase",
    "extract": "extract|keep only|pull out|output just|keep just|print only|grab|give me only|copy out",
    "add": "add|add|put|insert|write|place",
    "convert": "convert|change|turn|switch|reformat",
    "wrap": "wrap|wrap|put|enclose",
    "each": "each|every",
    "lines": "lines|lines|lines|rows",
    "start": "start|beginning|front",
}

MARKS = {
    " ": "space|space|blank",
    "\t": "tab",
    ",": "comma",
    ";": "semicolon",
    ":": "colon",
    ".": "dot|period|full stop",
    "-": "dash|hyphen",
    "_": "underscore",
    "/": "slash|forward slash",
    "|": "pipe|vertical bar",
    "=": "equals sign|equal sign",
    "@": "at sign|@ sign",
    "#": "hash|hash sign",
    "*": "star|asterisk",
    "+": "plus|plus sign",
    "?": "question mark",
}
PAIRS = {
    "()": "parentheses|parens|round brackets",
    "[]": "square brackets|brackets",
    "{}": "braces|curly brackets",
    "<>": "angle brackets",
    '""': "quotes|double quotes|quotation marks",
    "''": "single quotes",
    "``": "backticks",
}

_VAGUE = (
    "same for the rest|like this|do the others too|fix these|clean up|reformat|tidy this up|as in the example"
    "|make them all like that|apply everywhere|you get the idea|same again pls|cleanup|make consistent"
)
_FRAMES = {
    "precise": "{Order}.|{Order}.|{order}|{Order}",
    "terse": "{order}|{order}|{order}|{order}|{order} pls|chore: {order}|{Order}",
    "chatty": "Could you {order}?|I need to {order}, thanks|please {order}|Hi, I want to {order}. Thanks!"
    "|ok now {order}|How do I {order}?|I am needing to {order} in my file|{Order}, like I did here."
    "|We have to {order} before the import.",
    "misspelt": "{order}",
    "vague": _VAGUE,
    "empty": "",
}
_QUOTED_OR_WORD = re.compile(r"""(["'`]).*?\1|(?<!\S)[a-z]{5,}(?!\S)""")


def ordinals(place: int) -> str:
    """The ways to name a place, which counts from 1, and from -1 at the end."""
    if place == -1:
        return "last|last|last|final"
    word, figure = ORDINALS[abs(place) - 1], f"{abs(place)}{ordinal_suffix(abs(place))}"
    if place > 0:
        return f"{word}|{word}|{figure}"
    return f"{word} to last|{word}-to-last|{figure} last" + "|penultimate|next-to-last" * (place == -2)


def voiced(order: str, voice: str, buffer: str, random: Random) -> str:
    """The instruction that a person with this voice would type for an order."""

    def slipped(found: re.Match[str]) -> str:
        word = found[0]
        if found[1] or word in buffer or random.random() < 0.5:
            return word
        place = random.randrange(2, len(word) - 2)
        head, letter, following, tail = word[:place], word[place], word[place + 1], word[place + 2 :]
        return head + random.choice((following + letter, following, letter * 2 + following)) + tail

    if voice == "misspelt":
        order = _QUOTED_OR_WORD.sub(slipped, order)
    opens_with_a_word = order.split(" ")[0].islower() and order.split(" ")[0] not in buffer
    capitalised = order[0].upper() + order[1:] if opens_with_a_word else order
    return expand(_FRAMES[voice], {}, random, order=order, Order=capitalised)
