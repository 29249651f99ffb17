"""The words of instructions, grouped by what they mean. Inflections are found by their stems."""

VERBS = {
    "delete": "delete, remove, erase, drop, strip, strip out, strip off, strip away, cut, cut out, cut off, "
    "chop, chop off, lose, discard, eliminate, omit, ignore, exclude, skip, kill, nuke, zap, purge, wipe, "
    "wipe out, clear, clear out, get rid of, rid of, take away, take out, take off, throw away, throw out, "
    "filter out, weed out, leave out, suppress, hide, ditch, scrap, lop off, trim off, trim away, del, rm, "
    "do not print, do not show, do not display, do not output, do not keep, do not include, do not want, "
    "expunge, dump, get rid off, shave off, scrub, prune, toss, disappear, go away, blank out, cut away, "
    "chuck, chuck out, bin, axe, trash, junk, yeet, knock off, knock out, rip out, rip off, cross out, edit "
    "out, toss out, do away with, dispose of, clean out, clean off, clean away, snip, snip off, slice off, "
    "peel off, excise, cull, exterminate, destroy, obliterate, eradicate, sweep away",
    "print": "print, print out, show, display, output, list, list out, echo, return, report, grep, grep "
    "for, write out, emit, view, give, give back, printout, tell, spit out, gimme, dump out",
    "extract": "extract, pull out, pull, grab, get, fetch, retrieve, isolate, pick, pick out, copy, "
    "collect, capture, parse out, filter, filter for, obtain, fish out, single out, gather, remain, copy "
    "out, yank, harvest, scrape, lift, lift out, dig out, pluck, pluck out, snag, cherry pick",
    "keep": "keep, retain, preserve, leave, leave behind",
    "reduce": "reduce, truncate, shorten, cut down, trim down, limit, crop, clip, boil down, strip down, "
    "pare down, whittle down, narrow down, slim down",
    "cut": "cut, cut off, chop, chop off, truncate, crop, clip, end, stop",
    "copy": "copy, repeat, duplicate",
    "take": "take",
    "find": "find, match, search, search for, look for, locate, select, identify, detect, look at, "
    "find out, go to",
    "replace": "replace, change, substitute, convert, turn, rename, become, switch, swap, swap out, set, "
    "transform, translate, rewrite, update, modify, alter, make, exchange, overwrite, map, correct, sub, "
    "normalize, normalise, standardize, standardise, redact, censor, mask, fix, hide",
    "use": "use",
    "count": "count, count up",
    "write": "write",
    "substitute": "substitute",
    "mask": "mask, hide, star out, censor, obscure, x out, redact, obfuscate, black out, asterisk out",
    "insert": "insert, add, put, place, attach, write, stick, type, introduce, include, inject, tack, tack "
    "on, concatenate, mark, affix, slap, get, need, give, fill, pop, chuck in, throw in, slip, slip in, add "
    "on, stick on, drop in, shove, plop",
    "prepend": "prepend, prefix, precede, preface, start, begin, pre pend, lead",
    "append": "append, suffix, end, terminate, finish, follow, postfix, close, tack on",
    "wrap": "wrap, surround, enclose, encase, bracket, embed, sandwich, frame, envelop, enclosed, "
    "enclosed in, enclosed by, enclosed with, enclosed within, surrounded by, surrounded with, wrapped in",
    "quote": "quote, double quote, single quote, parenthesize, parenthesise, backtick",
    "unwrap": "unquote, dequote",
    "swap": "swap, exchange, switch, interchange, transpose, flip, swop, swap around, switch around, trade",
    "move": "move, shift, send, bring, relocate, put, place, push, drag, hoist, promote",
    "split": "split, break, break up, explode, divide, separate, tokenize, split up, break down",
    "join": "join, concatenate, merge, combine, glue, rejoin, connect, separate, join up, delimit, fuse, "
    "stitch, concat, string together",
    "reorder": "reorder, rearrange, arrange, order, permute, re order",
    "trim": "trim, strip",
    "collapse": "collapse, squeeze, compress, condense, squash, reduce, shrink, normalize, normalise, "
    "compact, consolidate, minimize",
    "transpose": "transpose, swap rows and columns, turn rows into columns, rows to columns",
    "line count": "line count, row count",
    "absolute": "absolute value, abs, take absolute value, take the absolute value, use the absolute value",
    "indent": "indent",
    "dedent": "dedent, unindent, outdent, deindent, de indent, un indent",
    "repeat": "duplicate, repeat, double, double up, clone",
    "comment out": "comment out, comment",
    "uncomment": "uncomment, un comment",
}

_NEGATIVE_ECHOES = "if it does not, if it is not, if there is none, if there is not, if it has none"

GRAMMAR = {
    "only closing": _NEGATIVE_ECHOES,
    "if": "if, when, whenever, in case, provided, provided that, as long as, so long as, only if, only when, "
    "wherever, iff, in the case that, in cases where, only where, given that, every time, each time, anytime",
    "unless": "unless, except if, except when, except where, but not if, but not when, not if, not when, "
    "but not where",
    "else": "otherwise, else, or else, if not, failing that, " + _NEGATIVE_ECHOES,
    "then": "then, afterwards, afterward, after that, finally, lastly, subsequently, after which, and also",
    "and": "and, as well as, plus, along with, together with, and then",
    "or": "or, nor, and or",
    "but": "but, however, while, whereas",
    "not": "not, no, never, non, neither, none of, no longer",
    "without": "without, no, do not include, does not include, lack, missing, free of, with no, minus, "
    "sans, devoid of",
    "no": "no, without",
    "except": "except, except for, but, but not, other than, apart from, excluding, aside from, besides, "
    "save for, with the exception of, skipping, ignoring, barring, not counting, sparing",
    "only": "only, but only, and only, just, solely, nothing but, exclusively, merely, purely",
    "that": "that, which, who",
    "where": "where, in which, for which, wherein, on which, such that",
    "whose": "whose",
    "be": "is, are, be, being, was, were, been",
    "do": "do, does, did",
    "there": "there is, there are, there exist, you find, you see, you encounter, there, we have",
    "all": "all, every, each, any, each and every, all of, each of, any of, every one of, every single, per, "
    "some, either, one of",
    "both": "both, both of",
    "it": "it, them, they, that, this, result, what is left, what remains, outcome, itself, these, those, "
    "themselves, that one",
    "its": "its, their",
    "one": "one, ones",
    "rest": "rest, remainder, others, everything else, anything else, all else, other, remaining, all other",
    "out of": "out of, off, off of, away from",
    "in": "in, on, within, inside, inside of, across, throughout, at, among, under, over",
    "inside": "inside, within, inside of, in, enclosed in, enclosed by, enclosed within, surrounded by, "
    "wrapped in, contained in, surrounded with, enclosed with, delimited by, bounded by",
    "outside": "outside, outside of",
    "of": "of",
    "for": "for",
    "from": "from, out of, off, off of, starting from, starting at, beginning at, beginning from",
    "to": "to, into, onto, so that it is, so it is, in to, down to, to be, to read, to say",
    "as": "as",
    "with": "with, using, via",
    "by": "by, based on, according to",
    "instead": "instead of, in place of, rather than, in lieu of",
    "until": "until, till, up to, upto, through, thru, up until, up till, as far as, to",
    "through": "through, thru",
    "onward": "onward, onwards, forward, and beyond, and onwards",
    "before": "before, in front of, ahead of, prior to, preceding, precede, to the left of, left of, "
    "infront of, in the front of, on the left of, previous to",
    "after": "after, behind, following, follow, past, to the right of, right of, subsequent to, beyond, "
    "on the right of",
    "beside": "next to, beside, adjacent to, alongside",
    "above": "above, on top of, over",
    "below": "below, under, beneath, underneath",
    "between": "between, in the middle of, in between, inbetween, amid",
    "around": "around, round, on both sides of, on either side of, on each side of, surrounding",
    "followed": "followed by, succeeded by, followed with",
    "preceded": "preceded by, prefixed by, prefixed with, preceded with, led by",
    "somewhere": "somewhere, anywhere, later, eventually, earlier, later on",
    "start": "start, beginning, front, head, starting, begin, outset, left, left side, starting position",
    "end": "end, back, tail, ending, rear, right side, right end, final position, last position",
    "top": "top",
    "bottom": "bottom",
    "both ends": "both ends, both sides, either end, either side, each end, each side, two sides, two ends",
    "starts": "start with, begin with, start by, begin by, start in, begin in, open with, lead with, "
    "commence with, began with, start off with, prefixed with, prefixed by, startswith",
    "ends": "end with, end in, end by, end on, finish with, finish in, terminate with, terminate in, "
    "terminate by, close with, conclude with, suffixed with, endswith",
    "contains": "contain, including, have, has, having, had, include, mention, hold, match, with, carry, "
    "feature, got, comprise, say, involve, talk about, refer to, reference",
    "consists": "consist of, made of, made up of, composed of, consist only of, consist entirely of",
    "appears": "appear, occur, exist, present, found, show up, mentioned, encountered, seen",
    "comes": "come, come next, go, lie, sit, stand, appear, occur, located, placed, situated, found, "
    "written, fall, came",
    "equals": "equal, equals, equal to, same as, identical to, read, exactly equal to",
    ">": "more than, greater than, larger than, bigger than, higher than, over, above, exceed, in excess of",
    "<": "less than, fewer than, smaller than, lower than, under, below, lesser than",
    ">=": "at least, no less than, no fewer than, not less than, greater than or equal to, minimum of, "
    "minimum",
    "<=": "at most, no more than, not more than, up to, less than or equal to, maximum of, maximum",
    "longer": "longer than",
    "shorter": "shorter than",
    "or more": "or more, or greater, or higher, or above, or longer, and above, and up, or over, or larger",
    "or less": "or less, or fewer, or lower, or below, or shorter, and below, or under, or smaller",
    "exactly": "exactly, precisely",
    "long": "long, in length, wide",
    "length": "length",
    "times": "times, time",
    "occurrence": "occurrence, instance, appearance, occurence, occurance, match, use of, pair of, set of, "
    "copy of",
    "run": "sequence, run, series, group, string of, block, stretch, cluster, streak, chain",
    "repeated": "repeated, consecutive, multiple, successive, in a row, contiguous, continuous, adjacent, "
    "extra, duplicate, excess, redundant, several, duplicated, doubled, repeating, excessive",
    "double": "double",
    "single": "single",
    "iso": "iso, iso format, iso form, iso date, iso date format",
    "whole": "same, new, whole, entire, full, complete",
    "leading": "leading, initial, starting, beginning, opening",
    "trailing": "trailing, terminal, ending, terminating, closing, final, dangling",
    "surrounding": "surrounding, enclosing, outer, outermost, wrapping",
    "alternate": "every other, alternate, alternating, every alternate",
    "odd": "odd, odd numbered",
    "even": "even, even numbered",
    "numbered": "numbered, at position, at index, in position",
    "named": "named, called, titled, labelled, labeled, headed, saying, reading, that says",
    "separated": "separated, delimited, joined, divided, seperated",
    "separator": "separator, delimiter, seperator, delimeter",
    "own line": "own line, separate line, one per line, one a line, line of its own, line by itself, "
    "different line, individual line, line of their own, one on each line, one to a line, multiple lines",
    "inclusive": "inclusive, inclusively, included, including, and including, inclusive of",
    "exclusive": "exclusive, excluded, not including, but not including, not included, without including",
    "regex": "regex, regexp, regular expression, regular expression pattern, regex pattern",
    "sign": "sign, symbol, character, char, mark",
    "apposed": "word, string, text, character, char, letter, phrase, symbol, sign, pattern, substring, term, "
    "keyword, prefix, suffix, title, expression, value, name, literal, number, digit, tag, label, sequence, "
    "token, marker, message, heading, header, extension, punctuation, mark, comment, note, placeholder",
    "line": "line, row, sentence, record, entry, paragraph, statement, input line, text line, line of text, "
    "log line, log entry, data row, data line",
    "new line": "new line, newline, line break, linebreak, line feed, carriage return",
    "header": "header, header row, header line, heading row, title row, headers, column names",
    "file": "file, whole text, entire text, document, input, buffer, doc, text, input file, text file, "
    "selection, list, table, data, page, output, csv, tsv",
    "text": "text, what was, everything, anything, whatever, what, part, portion, content, stuff, bit, "
    "substring, string, section, segment, thing, data, all that, every thing, something, remainder, rest",
    "field": "field, column, col, cell, item, piece, element, part, value, segment, entry, component, chunk",
    "nothing": "nothing, empty string, blank string",
    "alone": "alone, as is, as it is, as they are, unchanged, untouched, intact, in place, as are, "
    "unmodified, where it stands, as it was, where it is, unaffected",
    "stays": "stay, remain",
    "touch": "touch, change, modify, alter",
    "any case": "ignoring case, ignore case, case insensitive, case insensitively, regardless of case, "
    "in any case, any case, whatever the case, irrespective of case, ignoring capitalization, "
    "in either case, ignoring capitalisation, ignoring the case, no matter the case",
    "whole word": "whole word, as a whole word, as a word, standalone, as whole words, exact word",
    "everywhere": "everywhere, globally, wherever it appears, wherever it occurs, wherever they appear",
    "for example": "like, like this, like so, such as, for example, for instance, e.g, eg, as in, i.e",
    "and so on": "and so on, etc, and so forth, et cetera",
    "closing noise": "if present, if there is one, if it exists, if there are any, if it has one, if any, "
    "in any order, in either order, if needed, if necessary, where needed, where present, "
    "exactly as written, as written, in that order, in this order, in between, between them, in its place, "
    "in place, in their place, one by one, in turn, if there is any, if they exist, in order",
    "position": "position, place, index, offset",
    "previous": "previous, preceding, prior",
    "next": "next, following, subsequent, nearest",
    "twice": "twice",
    "gets": "gets, get",
    "once": "once",
    "middle": "middle, central",
    "divisible": "divisible by, evenly divisible by",
    "item": "item, value, element, entry",
    "longest": "longest, lengthiest, widest",
    "shortest": "shortest",
    "largest": "largest, biggest, highest, greatest, max, most expensive",
    "smallest": "smallest, lowest, min, cheapest",
    "latest": "latest, newest, most recent",
    "earliest": "earliest, oldest",
    "earlier": "earlier than, older than, before",
    "later": "later than, newer than, more recent than, after",
    "no earlier": "on or after, since, no earlier than",
    "no later": "on or before, no later than",
}

NOISE = (
    "please, back together, pls, plz, kindly, i want to, i want, i need to, i need, i would like to, "
    "i would like, we need to, we want to, i wish to, i have to, how do i, how to, how can i, how would i, "
    "can you, could you, would you, can i, want to, need to, needs to, is there a way to, help me, let us, "
    "try to, go ahead and, me, thanks, thank you, already, also, immediately, directly, right, simply, "
    "current, currently, existing, additional, should, must, has to, have to, shall, will, ought to, now, "
    "very, actually, really, always, given, specified, particular, following string, following text, my, "
    "our, such, still, again, completely, entirely, altogether, totally, instead, too, as well, at all, "
    "make sure, ensure, automatically, itself, respectively, together, corresponding, individual, "
    "possible, another, is to be, are to be, yet, simple, literally, quickly, basically, ok, okay, hey, "
    "hi, themselves, hello, cheers, thx, ty, for me, if possible, if you can, "
    "i want that, so that, i guess, maybe, it is okay to"
)

ORDINALS = {
    "last": -1,
    "final": -1,
    "rightmost": -1,
    "leftmost": 1,
    "initial": 1,
    "penultimate": -2,
    "next to last": -2,
    "last but one": -2,
    "eleventh": 11,
    "twelfth": 12,
    "fifteenth": 15,
    "twentieth": 20,
    "ist": 1,
}
CARDINALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)

ROUND_NUMBERS = {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "hundred": 100, "thousand": 1000}

MARKS = {
    " ": "space, blank space, single space, empty space",
    "\t": "tab, tab stop, tabulator",
    "\n": "new line, newline, line break, linebreak, line feed, carriage return",
    ",": "comma",
    ".": "period, dot, full stop, point, fullstop, decimal point",
    ";": "semicolon, semi colon",
    ":": "colon",
    "-": "hyphen, dash, minus, minus sign",
    "_": "underscore, under score",
    "/": "slash, forward slash",
    "\\": "backslash, back slash, backward slash",
    "|": "pipe, vertical bar",
    "*": "asterisk, star, asterix",
    "#": "hash, pound sign, number sign, hash sign, octothorpe",
    "@": "at sign, at symbol",
    "&": "ampersand",
    "%": "percent sign, percent symbol, percentage sign",
    "$": "dollar sign, dollar symbol",
    "€": "euro sign, euro symbol",
    "+": "plus sign, plus symbol",
    "=": "equals sign, equal sign, equals symbol, equals",
    "?": "question mark",
    "!": "exclamation mark, exclamation point, exclamation, bang",
    "~": "tilde",
    "^": "caret",
    "'": "apostrophe",
    "...": "ellipsis",
    "(": "opening parenthesis, open parenthesis, left parenthesis, opening paren, open paren",
    ")": "closing parenthesis, close parenthesis, right parenthesis, closing paren, close paren",
    "[": "opening bracket, open bracket, left bracket, opening square bracket",
    "]": "closing bracket, close bracket, right bracket, closing square bracket",
    "{": "opening brace, open brace, left brace",
    "}": "closing brace, close brace, right brace",
}

PAIRS = {
    ('""', "''"): "quote, quotation mark, quote mark, quotation, inverted comma, speech mark",
    ('""',): "double quote, double quotation mark",
    ("''",): "single quote, single quotation mark",
    ("``",): "backtick, back tick, backquote",
    ("()",): "parenthesis, parentheses, paren, round bracket, parenthesize, parenthesise, parens",
    ("[]", "()"): "bracket",
    ("[]",): "square bracket",
    ("{}",): "brace, curly brace, curly bracket, curlies",
    ("<>",): "angle bracket, angled bracket, chevron, pointy bracket",
}
"""A word for several pairs means the first that the text holds."""
