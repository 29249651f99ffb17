"""Template sentences for the distilled pipeline, and the verbs that open an order."""

RULES = {
    "sentence": "{order}|{order}|{order}.|{order} {lines}|{order}, then {order}.|{order} and {order}"
    "|if {test}, {order}.|if {test}, {order}, otherwise {order}|{order} {when} {test}|{lines}, {order}"
    "|please {order}|{order}, but only {lines}|{order}; {order}.|{order}, except {lines}|{wish} {order}",
    "wish": "I want to|can you|could you please|we need to|just|I'd like to",
    "when": "if|unless|when|where|only if|whenever",
    "order": "{act} {thing}|{act} {thing}|{act} {thing} {where}|{act} {thing} {where}|{act} {plural} {which}"
    "|{replace} {thing} with {text}|{change} {thing} to {form}|{change} {text} to {text}"
    "|{put} {text} {where}|{put} {text} {side} {thing}|move {thing} to the {edge}|{act} it|{act} them"
    "|{wrap} {thing} in {pair}|swap {thing} and {thing}|{sort} the {plural} by {thing}|keep only {thing}"
    "|{split} the {plural} {on} {mark}|{scale} {thing} by {count}|round {thing} to {count} decimal places"
    "|leave {thing} alone|make {thing} {case}|{act} everything {side} {thing}|{act} {plural}"
    "|{phrasal} {thing}|pad {thing} with zeros to {count} digits|don't {act} {thing}",
    "act": "remove|delete|drop|strip|trim|keep|extract|copy|uppercase|lowercase|capitalize|capitalise|quote"
    "|unquote|reverse|mask|redact|escape|unescape|encode|decode|double|negate|increment|decrement|indent"
    "|dedent|number|count|list|print|output|show|get|take|grab|find|select|return|duplicate|repeat|erase"
    "|cut|collapse|shorten|truncate|abbreviate|expand|normalise|normalize|clean|tidy|fix|dedupe|align|skip"
    "|ignore|discard|omit|hide|bold|highlight|mark|slugify|flip|format|reformat|uncomment|filter|use|bump",
    "replace": "replace|substitute|swap|exchange|overwrite|prefix|suffix|start|end|fill|surround",
    "change": "change|convert|turn|rename|switch|set|rewrite|translate|transform|map|update|reduce",
    "put": "put|add|insert|append|prepend|place|write|stick|attach",
    "wrap": "wrap|enclose|surround|put",
    "sort": "sort|order|group|arrange|reorder|rank",
    "split": "split|join|separate|break|merge|combine",
    "scale": "multiply|divide|increase|decrease|shift|scale|raise|lower",
    "phrasal": "pull out|cut off|take out|get rid of|comment out|spell out|chop off|throw away|clean up",
    "thing": "the {noun}|the {nth} {noun}|the {nth} {noun}|{each} {noun}|all {plural}|the {plural}|{text}"
    "|the {nth} {count} {plural}|the {quality} {noun}|{quality} {plural}|the {noun} {side} {text}"
    "|the {nth} {text}|the {noun} in {pair}|the {nth} {noun} of {each} {noun}|column {count}|the {mark}",
    "noun": "word|number|field|column|line|character|letter|digit|date|time|name|value|key|price|URL|year"
    "|e-mail address|phone number|file name|extension|domain|tag|comment|argument|string|prefix|item|part"
    "|surname|month|amount|header|path|id|code|text|occurrence|entry|timestamp|version|row|match|quote",
    "plural": "words|numbers|fields|columns|lines|characters|letters|digits|dates|times|names|values|keys"
    "|prices|URLs|addresses|tags|comments|arguments|strings|items|entries|rows|spaces|commas|duplicates"
    "|zeros|quotes|matches|dashes|slashes|tabs|vowels|initials|cells|paths|categories|prefixes|accents",
    "quality": "leading|trailing|empty|blank|quoted|negative|longest|shortest|repeated|whole|capitalised"
    "|remaining|extra|duplicate|numeric|largest|following|same|other",
    "nth": "first|first|last|last|second|third|fourth|fifth|2nd|3rd|1st|final|penultimate|next",
    "each": "each|every|any|a|every other",
    "count": "two|three|four|one|2|3|4|5|10|100",
    "text": "X|X|X|X|X|X|foo|TODO|DEBUG|a {mark}|N/A|0|bar",
    "mark": "comma|space|colon|dash|tab|semicolon|slash|dot|underscore|hyphen|pipe|period|equals sign",
    "pair": "quotes|brackets|parentheses|double quotes|square brackets|braces|backticks",
    "case": "uppercase|lowercase|bold|upper case|negative",
    "form": "{case}|snake case|title case|camelCase|ISO format|hex|a percentage|{plural}|{text}",
    "edge": "end|front|start|beginning|end of the line|start of each line",
    "side": "before|after|after|following|in front of|around|behind|up to",
    "on": "on a|with a|at each|by|using a",
    "where": "at the {edge}|{side} {thing}|inside {pair}|outside the {pair}|between {text} and {text}"
    "|from {thing}|in {thing}|on each line",
    "lines": "on lines {which}|in rows {which}|for every line|on each line|in {thing}",
    "which": "containing {text}|starting with {text}|ending in {text}|that contain {thing}|without {plural}"
    "|that start with {text}|which have {plural}|that don't end with {text}|matching {text}|with {plural}"
    "|longer than {count} characters|where {test}|that are empty|that mention {text}|having {plural}",
    "test": "{subject} {verb} {text}|{subject} {verb} {thing}|{subject} is {state}|there is a {noun}"
    "|{subject} does not contain {text}|there are no {plural}|{subject} has more than {count} {plural}",
    "subject": "it|it|the line|a line|the {noun}|the {nth} {noun}",
    "verb": "contains|has|starts with|ends with|begins with|equals|includes|matches|is|ends in",
    "state": "empty|blank|negative|missing|quoted|greater than {count}|less than {count}|followed by {text}",
}

_VERB_RULES = ("act", "replace", "change", "put", "wrap", "sort", "split", "scale", "phrasal")
_OTHER_VERBS = (
    "move keep round leave make pad do give subtract sum total bring push pick retain preserve flatten "
    "unwrap rotate invert toggle standardise standardize upgrade squeeze compute calculate apply say call "
    "pass lose kill parenthesize bracket center centre display spell interleave transpose deduplicate"
)
VERBS = frozenset(_OTHER_VERBS.split()) | {
    choice.split()[0] for rule in _VERB_RULES for choice in RULES[rule].split("|")
}
