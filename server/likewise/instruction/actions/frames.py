"""The declarations of the actions that work on spans of text. Cues are concepts; "" is no preposition."""

from likewise.instruction.actions import arranging, changing, decorating, extracting, inserting
from likewise.instruction.actions.effects import Frame
from likewise.language.node import Parameter


def _target(*cues: str) -> Parameter:
    return Parameter("target", "noun", False, ("", *cues))


def _object(*cues: str) -> Parameter:
    return Parameter("target", "noun", True, ("", *cues))


_JOINER = Parameter("joiner", "constant", False, ("separated", "separated by|with", "with"))
_GAP = Parameter("joiner", "constant", False, ("followed", "preceded", *_JOINER.cues))
_OWN_LINE = Parameter("own_line", "own line", False)
_POSITION = Parameter("position", "position", False)
_AMOUNT = Parameter("text", "constant", False, ("by", "with", ""))

FRAMES = (
    Frame(
        "delete", "delete", "Delete spans of text, or whole lines.",
        ("delete {target}", "remove {target} from each line", "drop the lines that contain {text}",
         "strip the last word", "get rid of everything after {text}"),
        {"delete": 0, "no": 0.6}, changing.delete, (_target(),),
    ),
    Frame(
        "extract", "extract", "Keep only some spans of each line, or only some lines.",
        ("extract {target}", "print {target}", "keep only {target}", "show the lines that contain {text}",
         "get the first word", "list {target} separated by {joiner}"),
        {"extract": 0, "print": 0, "keep": 0, "": 1.0}, changing.extract_with,
        (_object(), _JOINER, _OWN_LINE, Parameter("one_line", "one line", False),
         Parameter("including", "noun", False, ("inclusive", "with")),
         Parameter("without", "noun", False, ("without|exclusive", "but without"))),
    ),
    Frame(
        "spare", "extract", "Leave some lines as they are.",
        ("leave {target} alone", "{target} stay unchanged"),
        {"keep": 0, "stays": 0, "": 0.5}, extracting.spare, (_object(), Parameter("alone", "alone", False)),
    ),
    Frame(
        "find", "extract", "Pick out spans for the next action to work on.",
        ("find {target}", "take {target}", "search for {target}"),
        {"find": 0, "take": 0}, changing.find, (_object("for"), _JOINER, _OWN_LINE),
    ),
    Frame(
        "reduce", "extract", "Cut a line or a span down to a part of it.",
        ("reduce each line to {kept}", "shorten {target} to {kept}"),
        {"reduce": 0, "trim": 0.2, "delete": 0.4}, extracting.reduce,
        (_target(), Parameter("kept", "noun", True, ("to",))),
    ),
    Frame(
        "count", "extract", "Replace each line with how many of some spans it holds.", ("count {target}",),
        {"count": 0.2}, extracting.count, (_object(),),
    ),
    Frame(
        "count lines", "extract", "Replace the text with how many lines it has.", ("line count",),
        {"line count": 0}, extracting.count_lines,
    ),
    Frame(
        "transpose", "reshape", "Turn rows into columns.", ("transpose the table",),
        {"transpose": 0}, arranging.transpose, (_target(),),
    ),
    Frame(
        "cut", "delete", "Cut each line off at a point.",
        ("cut each line after {point}", "truncate at {point}"),
        {"cut": -0.2}, changing.cut, (_target(), Parameter("point", "point")),
    ),
    Frame(
        "replace", "replace", "Replace spans of text with another text.",
        ("replace {target} with {new}", "change {target} to {new}", "substitute {target} by {new}",
         "turn {target} into {new}", "{target} should become {new}", "rename {target} to {new}"),
        {"replace": 0, "": 0.8}, changing.replace,
        (_target("from"), Parameter("new", "noun", True, ("with", "to", "by", "as", "for", "verb"))),
    ),
    Frame(
        "use instead", "replace", "Use a text instead of some spans.",
        ("use {new} instead of {target}", "put {new} in place of {target}"),
        {"use": 0, "substitute": -0.2, "insert": 0.6, "replace": 0.5, "": 1.0}, changing.replace,
        (Parameter("target", "noun", True, ("instead", "as", "for")),
         Parameter("new", "constant", True, ("",))),
    ),
    Frame(
        "write", "replace", "Write a text in place of the lines that meet a condition.",
        ("otherwise print {new}", "if it is blank, write {new}"),
        {"print": 0.1, "write": -0.1}, changing.write, (Parameter("new", "constant", True, ("",)),),
    ),
    Frame(
        "mask", "replace", "Hide each character of some spans.",
        ("mask {target}", "mask {target} with {new}", "star out {target}"),
        {"mask": -0.1}, changing.mask, (_object(), Parameter("new", "constant", False, ("with", "by", "as"))),
    ),
    Frame(
        "collapse", "replace", "Shorten each run of a character to one.",
        ("collapse repeated spaces", "squeeze {target} into {new}"),
        {"collapse": 0}, changing.collapse, (_object(), Parameter("new", "noun", False, ("to", "with"))),
    ),
    Frame(
        "trim ends", "delete", "Delete white space, or a character, at the ends.",
        ("trim the line", "trim both ends", "trim {target} from the end"),
        {"trim": 0.05}, changing.trim,
        (_target(), Parameter("edge", "position", False), Parameter("both_ends", "both ends", False)),
    ),
    Frame(
        "absolute value", "delete", "Drop the sign of numbers.", ("absolute value of {target}",),
        {"absolute": 0}, changing.absolute, (_target("of"),),
    ),
    Frame(
        "unwrap", "delete", "Delete the quotes around a span.", ("unquote {target}",),
        {"unwrap": 0}, changing.unwrap, (_target(),),
    ),
    Frame(
        "delete around", "delete", "Delete the quotes or brackets around a span.",
        ("remove the quotes around {target}",),
        {"delete": 0}, changing.unwrap,
        (Parameter("marks", "pair", True, ("",)), Parameter("target", "noun", True, ("around",))),
    ),
    Frame(
        "insert", "insert", "Add a text before, after or between spans, or at an end of the line.",
        ("insert {text} after {target}", "add {text} at the end of each line", "put {text} before {target}",
         "append {text}", "prepend {text} to {target}", "prefix each line with {text}"),
        {"insert": 0, "prepend": 0, "append": 0, "followed": 0.5, "preceded": 0.5, "": 1.0}, inserting.insert,
        (Parameter("text", "addition", True, ("", "with", "by")), _target("to", "with"),
         _POSITION, _OWN_LINE),
    ),
    Frame(
        "wrap", "insert", "Put a text on both sides of spans.",
        ("wrap {target} in {marks}", "surround {target} with {marks}", "enclose {target} in quotes",
         "quote {target}"),
        {"wrap": 0, "quote": 0, "insert": 0.4}, decorating.wrap,
        (_target(), Parameter("marks", "marks", True, ("in|inside", "with", "by", "between", "to", "verb"))),
    ),
    Frame(
        "put around", "insert", "Put a text on both sides of spans.",
        ("put {marks} around {target}", "add {marks} before and {marks} after {target}"),
        {"insert": 0, "wrap": 0, "": 1.0}, decorating.wrap,
        (Parameter("marks", "marks around", True, ("",)), _target("of")),
    ),
    Frame(
        "indent", "insert", "Indent lines.", ("indent by {text}", "indent the lines"),
        {"indent": 0}, decorating.indent, (_target(), _AMOUNT),
    ),
    Frame(
        "dedent", "delete", "Take one level off the indentation.", ("dedent by {text}", "unindent the lines"),
        {"dedent": 0}, decorating.dedent, (_target(), _AMOUNT),
    ),
    Frame(
        "repeat", "insert", "Write spans or lines twice.", ("duplicate each line", "repeat {target}"),
        {"repeat": 0.1}, decorating.repeat, (_object(), _JOINER, Parameter("times", "times", False)),
    ),
    Frame(
        "copy span", "insert", "Add a copy of a span at an end of the line.", ("copy {target} to the end",),
        {"copy": 0.1, "append": 0.3, "prepend": 0.3, "insert": 0.5}, decorating.copy,
        (_object(), _POSITION, _GAP),
    ),
    Frame(
        "comment out", "insert", "Turn lines into comments.", ("comment out {target}",),
        {"comment out": 0}, decorating.comment_out,
        (_target(), Parameter("text", "constant", False, ("with",))),
    ),
    Frame(
        "uncomment", "delete", "Take the comment mark off lines.", ("uncomment {target}",),
        {"uncomment": 0}, decorating.uncomment, (_target(),),
    ),
    Frame(
        "swap spans", "order", "Exchange two spans, fields, words or lines.",
        ("swap {target} and {other}", "exchange {target} with {other}", "swap the two sides of {pivot}"),
        {"swap": 0.1}, arranging.swap,
        (_target(), Parameter("other", "noun", False, ("with",)),
         Parameter("pivot", "constant", False, ("both_ends of", "around", "text|field around",
                                                "text|field before and after"))),
    ),
    Frame(
        "move span", "order", "Move a span, field, word or line to another place.",
        ("move {target} to the front", "move {target} to the end", "put {target} first"),
        {"move": 0.1}, arranging.move,
        (_object(), Parameter("position", "destination"), _GAP),
    ),
    Frame(
        "reorder", "order", "Put fields or words in a given order.", ("reorder the columns as {order}",),
        {"reorder": 0, "move": 0.3}, arranging.reorder, (_object(), Parameter("order", "places")),
    ),
    Frame(
        "split into pieces", "reshape", "Split each line into pieces.",
        ("split on {mark}", "split each line at {mark}", "put each item on its own line"),
        {"split": 0, "insert": 0.6, "": 1.0}, arranging.split,
        (_target(), Parameter("mark", "constant", False, ("in", "by", "with")), _OWN_LINE,
         Parameter("pieces", "pieces", False)),
    ),
    Frame(
        "join pieces", "reshape", "Join the fields or words of each line with a text.",
        ("join them with {joiner}", "separate the words with {joiner}"),
        {"join": 0}, arranging.join,
        (_target(), Parameter("joiner", "constant", True, ("by", *_JOINER.cues))),
    ),
)  # fmt: skip
