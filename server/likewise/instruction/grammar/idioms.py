"""Idioms and shorthands, put into the plain words that the grammar reads.

In a pattern, `<` and `>` are the ends of a clause, `…` captures some words within one, and `“` is a
quotation. Words in capitals are the `_SHORTHANDS`. Quotations and saved names are hidden while
the patterns run.
"""

import re
from collections.abc import Collection
from functools import cache

_QUOTATION = r"""(?<![^\s(])(?:".*?"(?!["\w])|'.*?'(?!['\w])|`.+?`|[“„”].*?[”“"]|‘.*?’(?!\w))"""
_HIDDEN = re.compile("[\U000f0000-\U000f0fff]")
_FIRST_HIDDEN = 0xF0000
_SED = re.compile(r"(?:sed )?%?s/([^/\\\"&]+)/([^/\\\"&]*)/(g?)")
_SHORTHANDS = {
    "…": r"((?:(?! and then | then )[^,.;])+?)",
    "“": _HIDDEN.pattern,
    "MUST": "(?:should|must|needs? to|ha(?:s|ve) to|ought to|shall)",
    "MAKE": "(?:make|turn|convert|change|format|reformat|transform|put|write|rewrite|render)",
    "ALL": "(?: it| this| them| these| everything| (?:the |each |every |all |all the )?"
    "(?:whole )?(?:lines?|rows?|text|file|list|items?|entry|entries|data))",
    "LINES": "(?:lines?|rows?|entry|entries|records?)",
    "FIELD": "(?:columns?|fields?|cells?)",
    "MARK": "(?:comma|tab|pipe|semicolon|space|colon)",
    "SHOW": "(?:keep|show|print|list|find|output|leave|give me|get|display)",
    "DROP": "(?:remove|delete|drop|strip|get rid of|erase|discard|kill)",
    "NOT": "(?:do not|don'?t|no longer)",
    "SUPERLATIVE": "(?:(?:long|short|larg|small|bigg|high|low|new|old|lat|earli)est|most recent)",
    "MONTH": "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*",
    "LACKING": r",? \(?(?:(?:if|where|when) (?:it is |it's |its )?(?:missing|absent|not (?:already )?"
    r"(?:there|present))|unless (?:there(?: already)?(?: is|'s)(?: already)? one|it(?: is|'s) (?:already )?"
    r"there)|if there is(?:n'?t| not) one)(?: there| already| yet)*(?: at the (?:end|start))?\)?",
    "NUMBER": r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten)",
}

_FRAMING = (
    (r"^(?:i|we)(?: have|'ve got| got) (?:an? |some )?(?:list|bunch|file|column|set) of \w+(?: \w+)?[,.;:]"
     r"(?: and| so)? ", ""),
    (r"^(?:these|the lines) are \w+(?: \w+)?(?<!ed)[.;:] ", ""),
    (r"^(?:from|in|for) (?:these|this) (?!LINES)\w+,? (?=(?:i|we|please|SHOW|DROP|extract)\b)", ""),
    (r"^(?:(?:the|my) (?:goal|task|aim|idea|job) is to|(?:your )?(?:task|goal|todo):"
     r"|what i (?:want|need) is to) ", ""),
    (r"^(?:what i (?:want|need) is|what(?:'s| is| are)(?= the ))\s*([^?]+)\??$", r"extract \1"),
    (r"^which (LINES) ([^?]+)\?(?: SHOW (?:only )?(?:them|those)\.?)?$", r"keep \1 that \2"),
    (r"^which ([\w ]+) is it\?(?: SHOW (?:only |just )?(?:it|that)\.?)?$", r"extract the \1"),
    (r"<i(?:'d| would) like to have ", "make "),
    (r"<step \d[:.)] ", ""),
    (r"^(?:need|how|want|must) (?=put|add|DROP|keep|replace|change|make|get|extract)", ""),
    (r"\b(before|after|around) (?:of )?each>", r"\1 each line"),
    (r",? but (“|the \w+) (?:MUST (?:stay|remain)|stays|remains)>", r" but keep \1"),
    (r"(<DROP [^,.;]*?\b(?:after|before) (?:the )?(?:first |last )?(“|\w+)),? (?:but keep|keeping)"
     r" (?:the )?\2>",
     r"\1 exclusive"),
    (r"(\b(?:after|before) (?:the )?(?:\w+ )?(“|\w+)),? and (?:that|this) \2(?: also| too| as well)?>",
     r"\1 inclusive"),
    (r"(white ?space) \((?:spaces|tabs|blanks)(?:,| and| or) (?:spaces|tabs)\)", r"\1"),
    (r"(extension),? (?:(?:the )?dot included|including (?:the|its) dot|with (?:the|its) dot)>", r"\1"),
    (r"(octal|hex\w*|binary),? \(?(?:with )?(?:no|without(?: a| the| any)?) (?:0[xob] )?prefix\)?>", r"\1"),
    (r"\bmonth([/-])day\1year\b", r"MM\1DD\1YYYY"),
    (r"\bday([/.-])month\1year\b", r"DD\1MM\1YYYY"),
    (r"\byear([/-])month\1day\b", r"YYYY\1MM\1DD"),
    (r"(?<=[a-z]{4}) (?:\+|\x3e|-\x3e) (?=trim|sort|dedupe|reverse|(?:upper|lower|title) ?case)", ", then "),
    (r"( NOT (?:need|want) [^,.;]+)[,;.] (?:so )?DROP (?:it|them)>", r"\1"),
    (r"(\bonly\b[^,.;]+?),? (?:and |but )?not (?:the )?(?:others?|other ones|rest)>", r"\1"),
    (r" (?:present|found|contained) (?=(?:in|on) (?:each|every|the) line)", " "),
    (r"\b(before|after) of\b", r"\1"),
    (r"\b(with|add|prepend|append|put|insert) ([A-Za-z]+:)(?=$| (?:and|plus|followed by) a space| at the"
     r"| in front| to )", r'\1 "\2"'),
    (r"(?<!\S)([\[{(]) ([\]})])(?![^\s,.])", r"\1\2"),
    (r"(?:square |curly |angle )?(?:brackets|braces|parentheses) (\[\]|\{\}|\(\))(?=$|[,.] )", r"\1"),
    (r"(?<!\S)([|/:;,_])-(separated|delimited)", r'"\1" \2'),
    (r"\b(first|second|third|fourth|last|\d(?:st|nd|rd|th)) ([|/:;]) (FIELD)", r'\1 "\2" separated \3'),
    (r"\((MARK)s\)$", r"(\1 separated)"),
    (r"\b(\d\d? MONTH \d{4}|MONTH \d\d?, \d{4})\b", r'"\1"'),
)  # fmt: skip

_WISHES = (
    (r"<NOT (?:touch|change|modify|alter) …>", r"leave \1 alone"),
    (r"<((?:append |[^,.;]*\b(?:trailing|final|end)\b)[^,.;]*?)LACKING>", r"\1 unless it ends with one"),
    (r"<((?:prepend |[^,.;]*\b(?:leading|start|front|beginning)\b)[^,.;]*?)LACKING>",
     r"\1 unless it starts with one"),
    (r"<(write|print|say|output) (“) if ([^,.;]+?),? (?:and|or) (“) (?:if not|otherwise)>",
     r"if \3, write \2, otherwise write \4"),
    (r"^((?:over|under|above|below|more than|less than) \d+):", r"if the number is \1,"),
    (r"<(?:i|we) NOT (?:need|want|care about|like) ", "delete "),
    (r"<(?:i|we)(?: only| just) (?:need|want|care about) (?!to )", "keep only "),
    (r"<all (?:i|we) (?:need|want) (?:is|are) ", "keep only "),
    (r"<(?:i|we)(?:'d like| would like| want| need) … (?:gone|removed|deleted|out)>", r"delete \1"),
    (r"<((?:[^,.;]|\.\w)+?) (?:MUST|can) go>", r"delete \1"),
    (r"<… (?:is|are) (?:not needed|unnecessary|unwanted|junk|noise)>", r"delete \1"),
    (r"<there MUST(?: be no| not be any)", "delete all"),
    (r"<(?:make sure|ensure) (?:that )?… (start|begin|end|finish)(?:e?s)? (with|in) ", r"\1 must \2 \3 "),
    (r"<make ((?:each|every|all|the) [\w ]+?) (start|begin|end|finish) (with|in) ", r"\1 must \2 \3 "),
    (r"<… MUST (?:start|begin) with an? (?:capital|upper ?case)(?: letter)?>", r"capitalize \1"),
    (r"<… MUST (?:start|begin) with …>", r"prepend \2 to \1 unless it starts with \2"),
    (r"<… MUST (?:end|finish) (?:with|in) …>", r"append \2 to \1 unless it ends with \2"),
    (r"<… MUST (?:be|go) (?:in|inside) ([\w ]*(?:brackets|quotes|parens|parentheses|braces|backticks))>",
     r"wrap \1 in \2"),
    (r"<((?:the )?(?:first|last|second|third|final) \w+) (?:MUST )?(?:goes |comes |go |come )?(first|last)>",
     r"move \1 \2"),
    (r"<(the [\w ]+?) (?:MUST (?:go|come|be)|goes|comes|belongs) "
     r"(first|last|(?:to|at) the (?:end|front|start))>",
     r"move \1 \2"),
    (r"<((?:the )?LINES (?:with|without|that|which|where|containing|starting|ending) [^,.;]+?) only>",
     r"keep only \1"),
    (r"<where(?:ver)? (?:it says|you see|there is) …,? (?:put|write|use) …(?: instead)?>",
     r"replace \1 with \2"),
    (r"<(?:swap|switch|trade|exchange)(?: out)? (\S+) for (\S+)>", r"replace \1 with \2"),
    (r"<(\w+) (?:becomes|MUST become|MUST be|turns into) (?!\w+ed\b|\w*case\b)(\w+)>", r"replace \1 with \2"),
    (r"<(take|cut|throw|leave|pull|strip|filter|chop|weed|wipe|comment|blank|star|pick|lop|trim|shave|fish"
     r"|clear|print|knock|rip|cross|toss|edit) (?![\d$]|out |off |away )… (out|off|away)>", r"\1 \3 \2"),
)  # fmt: skip

_LINES = (
    (r"^head (?:-n ?|-)?(\d+)$", r"keep the first \1 lines"),
    (r"^tail (?:-n ?|-)?(\d+)$", r"keep the last \1 lines"),
    (r"^tac$", "reverse the lines"),
    (r"^sort -u$", "sort, then dedupe"),
    (r"^sort -r$", "sort descending"),
    (r"^sort -n$", "sort numerically"),
    (r"^sort -(?:rn|nr)$", "sort numerically descending"),
    (r"^grep -v ", "delete lines that contain "),
    (r"^grep (?:for )?(\S+)$", r"keep lines that contain \1"),
    (r"<(?:ltrim|lstrip|left[- ]trim|trim(?: the)? left)ALL?>", "remove leading whitespace"),
    (r"<(?:rtrim|rstrip|right[- ]trim|trim(?: the)? right)ALL?>", "remove trailing whitespace"),
    (r"\b(indent|dedent|unindent|outdent|comment out|uncomment|quote|wrap|prefix|number) everything\b"
     r"(?! (?:after|before|between|from|up|in|inside)\b)", r"\1 each line"),
    (r"(dent\b[^,.;]*?) (?:by )?(?:one|1|a) (?:more )?(?:level|step)(?: deeper| more)?", r"\1"),
    (r"<DROP (?:one|1|a) level of indent(?:ation)?", "dedent"),
    (r"<(?:flip|invert) (?=the (?:\w+ )?order)", "reverse "),
    (r"\b(dup\w+|dedup\w*|repeat\w*|uniq\w*)\b([^,.;]*?)(?:[,;.]| and| but|, but)? \(?(?:keep|keeping|leave"
     r"|leaving|retain\w*)(?: only| just)? (?:the )?(first|last)(?: ones?| occurrences?| cop(?:y|ies)"
     r"| instances?| seen)?(?: of each(?: one)?)?\)?>", r"\1\2 keeping the \3"),
    (r"\b(dup\w+|dedup\w*|repeat\w*|uniq\w*)\b([^,.;]*?)(?:[,;.]| and| but|, but)? \(?(?:keep|preserv"
     r"|maintain)\w* (?:the |their )?(?:original )?order\)?>", r"\1\2"),
    (r"<(?:only |just )?(?:the )?(?:unique|distinct) (\w+)(?: only)?>", r"dedupe the \1"),
    (r"<(?:get rid of|remove|delete|drop) (?:the |all |any )?(?:repeats|doubles)>", "dedupe"),
    (r"\b(SUPERLATIVE(?: \w+)?) (?:on|at the) top>", r"\1 first"),
    (r"^(?:put )?(?:the )?(SUPERLATIVE)(?: LINES| ones?| dates?| numbers?| values?)? first>",
     r"sort, \1 first"),
    (r"\banything (?=(?:that|which) (?:says|has|contains|mentions|does|starts|begins|ends)|containing"
     r"|mentioning)", "lines "),
    (r"\b(?:short|long) (LINES) \(([^()]+)\)", r"\1 that are \2"),
    (r"\btoo (?:short|long) \(([^()]+)\)", r"\1"),
    (r"( and the LINES (?:before|after|above|below))>", r"\1 it"),
    (r"<(?:(?:put|start) (?:each|every) sentence on (?:its own|a new|a separate) line"
     r"|one sentence per line)>",
     r'replace the regex "(?<=[.!?]) +" with "\\n"'),
    (r"<MAKEALL? (?:(?:in)?to )?a (?:bullet|list item) (?:with|using) ", "prepend "),
    (r"\bLINES (?:that|which) (?:appear|occur|show up|are there) (?:more than once|at least twice|multiple"
     r" times)", "duplicate lines"),
    (r"<SHOW (?:only |just )?(?:the )?(?:duplicated?|repeated) LINES(?: only)?>", "isolate the duplicates"),
    (r"<SHOW (?:only |just )?(?:the )?LINES (?:that|which) (?:appear|occur) (?:only |just |exactly )?once>",
     "isolate the singletons"),
    (r"<swap (?:each|every) (?:pair of|two|2)(?: adjacent)? LINES>", "swap the lines pairwise"),
    (r"<(?:count (?:the |all )?(?:number of )?|how many |(?:the )?number of )LINES(?: are there)?>",
     "line count"),
    (r"<(?:squash|collapse|flatten|squeeze|compress|MAKE)ALL? (?:(?:in|on)?to |on |as )?"
     r"(?:one|a single) line",
     "join the lines"),
    (r"<(?:MAKE|join|merge|combine|collapse)ALL? (?:(?:in)?to |as )?(?:one|a|a single) (MARK)[- ]"
     r"(?:separated|delimited) (?:line|list|string)>", r"join the lines with a \1"),
    (r"<MAKEALL? (?:(?:in)?to |as )?(?:an? )?(?:markdown )?(?:bullet(?:ed)?(?: point)?(?: list| item)?s?"
     r"|(?<=markdown )list(?: items?)?)>", 'prepend "- "'),
    (r"<MAKEALL? (?:(?:in)?to |as )?(?:an? )?(?:markdown )?block ?quote>", 'prepend "> "'),
    (r"<(?:add|insert|put|prepend) (?:a|the) (?:header|title|heading)(?: line| row)?(?: saying)?:? (“)"
     r"(?: (?:at|on|to)(?: the)? top)?>", r"add the line \1 at the top"),
    (r"<(?:add|insert|put|append) (?:a|the) (?:footer|last|final)(?: line| row)?(?: saying)?:? (“)>",
     r"add the line \1 at the bottom"),
    (r"(<number\b[^,.;]*?),? (?:like|in the form|in the format|using the format):? (“)>", r"\1 as \2"),
    (r"<(prefix|suffix)ALL with (its (?:length|word count|character count))", r"\1 \2"),
    (r"<prefix (?=its )", "prepend "),
    (r"<suffix (?=its )", "append "),
    (r"\bdated (?=before|after|on|earlier|later|since)", ""),
)  # fmt: skip

_COLUMNS = (
    (r"<MAKE(?:ALL| the CSV| CSV)? (?:(?:in)?to |as )?(MARK)[- ](?:separated|delimited)(?: values)?>",
     r"change the delimiter to a \1"),
    (r"<(?:empty|clear|blank|wipe)(?: out)? (?!FIELD |LINES )((?:the )?(?:\w+ |“ )*FIELD(?: \d+)?)>",
     r"replace \1 with nothing"),
    (r"<(?:empty|clear|blank|wipe)(?: out)? (FIELD \d+)>", r"replace \1 with nothing"),
    (r"<fill (?:in )?((?:the |all |any |every )?(?:empty|blank) FIELD[^,.;]*?) with (?!the )",
     r"replace \1 with "),
    (r"\b(?:an |a new )(?:empty|blank) (column|field)\b(?= at| to| after| before|$)", r'a \1 containing ""'),
    (r"<rename (?:the )?(?:(?:column|header) (\w+)|(\w+) (?:column|header)) (?:to|as) (\w+)>",
     r'replace the word "\1\2" with "\3" in the first line'),
    (r"<rename (?:the )?(?:(?:column|header) (“)|(“) (?:column|header)) (?:to|as) (“)>",
     r"replace the word \1\2 with \3 in the first line"),
    (r"<(append|add) (?:a )?(?:new )?FIELD (?:at the end )?(?:with|holding|containing|for) (?=the (?:sum"
     r"|total|product|average|mean|difference)\b)", "append "),
    (r"\b(an? (?:new |extra )?(?:\w+ )?(?:column|field)),? (?:(?:with|holding|set to) (?:the value )?)?(“)",
     r"\1 containing \2"),
    (r"<(?:add|append|insert|put) (“) as (?:an?|the)(?: new| extra)?(?: last| final)? (?:column|field)>",
     r"add a column containing \1 at the end"),
    (r"<(?:add|prepend|insert|put) (“) as (?:an?|the)(?: new)? (\w+) (?:column|field)>",
     r"add a \2 column containing \1"),
    (r"<add (?:the|a|their) (?:line |row )?(total|sum|average|mean)(?: column)?>", r"append the \1"),
    (r" as (?:a|an|the) (?:new|extra)(?: last| final)? FIELD>", " at the end"),
    (r"<(?:append|add|put) a copy of ", "copy "),
    (r",? \(?(?:the )?headers? (?:too|as well)\)?>", ", header included"),
)  # fmt: skip

_SPANS = (
    (r"<(?:SHOW the number of|count the number of|how many) (?!words|char|LINES|days|times)(\w+|“)"
     r"(?: are there| does it have)?(?= in | on | per |\??$|[,.] ?)\??", r"count the \1"),
    (r"<SHOW (?=the number of (?:words|char))", ""),
    (r"<(SHOW the \w+(?: \w+)?),? (?:followed by|and then|then) (the \w+)", r"\1 and \2"),
    (r"<DROP the seconds(?: (?:from|of) (?:the|each) time(?:stamp)?s?)?>", "delete the seconds suffix"),
    (r"<((?:(?:SHOW|extract|only|just) )+the) (hour|minute)s?(?= (?:from|of) the time|$|[,.])",
     r"\1 clock \2"),
    (r"\b(?:path (?:segment|component|part|element)|(?:segment|component) of the path)(s?)",
     r'"/" separated field\1'),
    (r"(,|and|,? but) (?:keep(?:ing)?|show(?:ing)?) (NUMBER) decimals?(?: places?)?>",
     r"\1 round it to \2 decimal places"),
    (r"(round to NUMBER) places", r"\1 decimal places"),
    (r"\b(12|24) ?(?:h|hr)\b", r"\1-hour"),
    (r"<make (the dates?|dates) look like ", r"write \1 as "),
    (r"\b(dates?\b[^,.;]*?) (?:in|to|into) (?:the )?(?:US|American) (?:format|style)", r"\1 to MM/DD/YYYY"),
    (r"\b(dates?\b[^,.;]*?) (?:in|to|into) (?:the )?(?:UK|British) (?:format|style)", r"\1 to DD/MM/YYYY"),
    (r"\bto the (?:style|form|format) (?=“|\"|\d)", "to "),
    (r"(\bwith (?:an? \w+|“)) between>", r"\1"),
    (r"(<swap [^,.;]+) a?round>", r"\1"),
    (r"(each line,? and) (an? \w+|“) after(?: it| that)?>", r"\1 append \2"),
    (r"(?:except|unless|but not) (?:when |if )?it(?: is|'s) (?:the )?first (?:character|letter)>",
     "except at the start"),
    (r"<(?:cap|clamp|limit) ((?:the |each |all )?(?:number|value)s?) (?:at|to) (\d+)>",
     r"replace numbers over \2 with \2"),
    (r"\b(is|are)( not)? (?:a )?multiples? of\b", r"\1\2 divisible by"),
    (r"(?<!nearest )(?<!to )\bmultiples of\b", "numbers divisible by"),
    (r"(<(?:DROP|SHOW)(?: only)?(?: the| all)?) (negative|positive|odd|even)(?:s| ones)>", r"\1 \2 numbers"),
    (r"<add (?:them|everything|it)(?: all)? up>", "sum the numbers"),
    (r"^(?:x|\*) ?(\d+)$", r"multiply by \1"),
    (r"^\+ ?(\d+)$", r"increase by \1"),
    (r"<(?:trim|DROP|chop) (NUMBER) (char\w*|letters?) (?:from|off) (?:each|either|both) (?:end|side)s?>",
     r"delete the first \1 \2, then delete the last \1 \2"),
    (r"<split (?:it |each line )?(?:at|on) (the (?:first|last) \S+),? and (?:keep|take) the (?:right|second)"
     r" (?:side|half|part)>", r"keep everything after \1"),
    (r"<split (?:it |each line )?(?:at|on) (the (?:first|last) \S+),? and (?:keep|take) the (?:left|first)"
     r" (?:side|half|part)>", r"keep everything before \1"),
    (r"(?:nearest|the) half[- ]hour\b", "nearest 30 minutes"),
    (r"(?:nearest|the) quarter[- ](?:of an )?hour\b", "nearest 15 minutes"),
    (r"nearest minute\b", "nearest 1 minutes"),
    (r"<trim (?=(?:the )?(?:trailing|leading) zero)", "strip "),
    (r"<(?:max(?:imum)?|at most|no more than) (?:one|1) (?:blank|empty) line(?: in a row)?>",
     "collapse repeated blank lines"),
    (r"\b(?:the )?(?:(?:text|part) (?:on|to) the )?left(?:[- ]hand)? side of (?!the line|each|every)",
     "the text before "),
    (r"\b(?:the )?(?:(?:text|part) (?:on|to) the )?right(?:[- ]hand)? side of (?!the line|each|every)",
     "the text after "),
    (r"\b(?:the )?value after (?:the )?(?:=|equals?)(?: sign)?>", "the assigned value"),
    (r"\bvalue (?=after (?:the )?(?:=|:|“|equal|colon))", "text "),
    (r"<(?:(?:make sure|ensure) there(?: is|'s) |put |use )(?:exactly )?(?:one|a single) space "
     r"(?:on (?:each|either) side of|on both sides of|around) ", "put a space around "),
    (r"\b(swap|switch|flip) (?:the )?first(?: name)? and (?:the )?last names?",
     "swap the first and last word"),
    (r"\b(?:all(?: the)?|every) (words?|FIELD) after the first>", r"all \1 except the first"),
    (r"<escape (?:the |all |each |every )*… with (?:a )?(?:backslash(?:es)?|\\)>",
     r"put a backslash before all \1"),
    (r"<(?:copy|print|write|output)(ALL) twice>", r"duplicate\1"),
    (r"<DROP (?:the |any )?(?:doubled|stuttered) words>", "remove adjacent duplicate words"),
    (r"<DROP (?:the |any )?repeated words>", "remove duplicate words"),
    (r"(case),? with (\w+) instead of (\w+)>", r"\1, then replace \3 with \2"),
    (r"(\b(?:sort|order)\b[^,.;]*? by) (?:the |their )?(?:(\w+) count|(?:number of|how many) (\w+))",
     r"\1 tally \2\3"),
    (r"\bthe line's (?=length|word count)", "its "),
    (r"<(?:put|add) (its (?:length|word count)) at the end", r"append \1"),
    (r"<abbreviate (?=[^,.;]+ to its )", "shorten "),
    (r"<(?:bold|embolden) …>", r'wrap \1 in "**"'),
    (r"<make … bold>", r'wrap \1 in "**"'),
    (r"<italici[sz]e …>", r'wrap \1 in "*"'),
    (r"(\x3c\w+\x3e|“) element(s?)\b", r"\1 tag\2"),
    (r"\b(?:anything|everything|whatever) (?:that|which)(?: is not| isn'?t|'s not) (?=(?:an? )?"
     r"(?:letter|digit|alpha|vowel|ascii))", "every character that is not "),
    (r"\b(?:anything|everything|whatever) (?:that|which)(?: is not| isn'?t|'s not) a number",
     "every character that is not a digit"),
    (r"(case|capitali[sz]e|mask|hide) everything (?:except|but|apart from)(?: for)? the (first|last)"
     r" (word|letter|character|FIELD)", r"\1 every \3 except the \2"),
    (r"\b(keep|leave)(?: only)? (?:at most|no more than|up to|a maximum of) (NUMBER) ", r"\1 the first \2 "),
    (r"\b(limit|truncate|shorten|cut|trim|crop)(ALL?)(?: down)? to (NUMBER) (words|FIELD|LINES)",
     r"keep the first \3 \4"),
    (r"\b(in|into|to) caps\b", r"\1 upper case"),
    (r"\bparentheticals?(?: remarks?| text| asides?)?", "parenthesized text"),
    (r"<make … (?:positive|non-negative)>", r"absolute value of \1"),
    (r"<(?:the )?first letter (?:in )?(?:upper ?case|capital\w*),? (?:and )?(?:the rest|everything else)"
     r" (?:in )?lower ?case>", "sentence case"),
    (r"\bfirst letter of (?:each|every) sentence", "each sentence"),
    (r" (?:in|to) UTC\b|(?<= a) UTC(?= date)| \(UTC\)", ""),
    (r"\bin the (?:form|format|style)(?: of)? (?=[YMDH]{2})", "as "),
)  # fmt: skip


def in_plain_words(instruction: str, saved: Collection[str] = ()) -> str:
    if found := _SED.fullmatch(instruction.strip()):
        old, new, everywhere = found.groups()
        if not re.search(r"[(){}|+?]", old):  # These differ between the dialects of sed.
            regex = "regex " * bool(re.search(r"[.*^$\[]", old))
            return f'replace {"every" if everywhere else "the first"} {regex}"{old}" with "{new}"'
    if _HIDDEN.search(instruction):
        return instruction
    hidden: list[str] = []

    def hide(found: re.Match[str]) -> str:
        if found[0] not in hidden:
            hidden.append(found[0])
        return chr(_FIRST_HIDDEN + hidden.index(found[0]))

    names = (rf"(?i:\b{re.escape(name)}\b)" for name in saved if name.lower() in instruction.lower())
    text = re.sub("|".join((_QUOTATION, *names)), hide, instruction.strip())
    for pattern, plain in _idioms():
        text = pattern.sub(plain, text)
    return _HIDDEN.sub(lambda found: hidden[ord(found[0]) - _FIRST_HIDDEN], text)


@cache
def _idioms() -> list[tuple[re.Pattern[str], str]]:
    return [
        (_compiled(pattern), plain) for pattern, plain in (*_FRAMING, *_WISHES, *_LINES, *_COLUMNS, *_SPANS)
    ]


def _compiled(pattern: str) -> re.Pattern[str]:
    opening = r"(?<!\S)(?:^|(?<=[,.;] )|(?<=then )|(?<=and )|(?<=please ))"
    opening += "(?!and |then |please |if |when |unless )"
    source = re.sub(r"(?<!\?)<", lambda _: opening, pattern)
    source = source.replace(">", r"(?=$|[,.;!](?: |$)| and | then | please)")
    for name, meaning in _SHORTHANDS.items():
        source = source.replace(name, meaning)
    return re.compile(source, re.IGNORECASE)
