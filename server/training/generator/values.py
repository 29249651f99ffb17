"""The kinds of value that fill a source's slots, as rules for `training.grammar`."""

from collections.abc import Iterable


def _any(choices: Iterable[object], format: str = "") -> str:
    return "|".join(f"{choice:{format}}" for choice in choices)


_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"

DATE_STYLES = (
    "{year}-{MM}-{DD}",
    "{year}-{MM}-{DD}",
    "{DD}/{MM}/{year}",
    "{MM}/{DD}/{year}",
    "{DD}.{MM}.{year}",
    "{month} {D}, {year}",
    "{D} {mon} {year}",
    "{year}-{MM}-{DD}|{month} {D}, {year}|{D} {mon} {year}|{year}/{MM}/{DD}",
)
"""A buffer writes all its dates in one of these."""

VALUES = {
    "d": _any(range(10)),
    "n": _any(range(1, 10)),
    "x": _any("0123456789abcdef"),
    "A": _any("ABCDEFGHKLMNPRSTVWXZ"),
    "D": _any(range(1, 29)),
    "DD": _any(range(1, 29), "02"),
    "MM": _any(range(1, 13), "02"),
    "hour": _any(range(24), "02"),
    "minute": _any(range(60), "02"),
    "year": _any(range(1987, 2032)),
    "month": _MONTHS,
    "mon": _any(month[:3] for month in _MONTHS.split("|")),
    "time": "{hour}:{minute}",
    "instant": "{hour}:{minute}:{minute}",
    "clock": "{n}:{minute} AM|{n}:{minute} PM|12:{minute} PM|12:{minute} AM|11:{minute} PM|10:{minute} AM",
    "epoch": "1{n}{d}{d}{d}{d}{d}{d}{d}{d}",
    "seconds": "{n}{d}|{n}{d}{d}|{n}{d}{d}|{n}{d}{d}{d}",
    "minutes": "{n}{d}|{n}{d}|{n}{d}{d}",
    "integer": "{n}|{n}{d}|{n}{d}|{n}{d}{d}|{n}{d}{d}{d}",
    "decimal": "{d}.{d}{d}|{n}{d}.{d}|{n}{d}.{d}{d}{d}|{n}{d}{d}.{d}{d}|{d}.{d}{d}{d}{d}|{n}.{n}00",
    "number": "{integer}|{integer}|{decimal}|-{n}{d}|-{n}.{d}{n}",
    "large": "{n}{d}{d}|{n}{d}{d}{d}{d}|{n}{d}{d}{d}{d}{d}|{n}{d}{d}{d}{d}{d}{d}{d}",
    "grouped": "{n},{d}{d}{d}|{n}{d}{d},{d}{d}{d}|{n}{d},{d}{d}{d},{d}{d}{d}|{n}{d}{d}",
    "padded": "000{n}{d}|00{n}{d}{d}|0000{n}|0{n}{d}{d}0",
    "money": "${n}.{d}{d}|${n}{d}.{d}{d}|${n}{d}{d}.{d}0",
    "percentage": "{n}%|{n}{d}%|{n}{d}.{n}%",
    "hex": "0x{x}{x}|0x{n}{x}{x}|0x{n}{x}{x}{x}",
    "hash": "{x}{x}{x}{x}{x}{x}{x}",
    "version": "{d}.{d}.{d}|{n}.{n}{d}.{d}|{n}{d}.{d}.{n}{d}",
    "three": "{n}{d}{d}",
    "four": "{d}{d}{d}{d}",
    "code": "{A}{A}-{n}{d}{d}|{A}{A}{A}-{n}{d}{d}{d}|{A}{A}-{n}{d}",
    "phone": "({n}{d}{d}) 555-01{d}{d}|{n}{d}{d}-555-01{d}{d}|{n}{d}{d}.555.01{d}{d}",
    "ip": "10.{d}.{n}{d}.1{d}{d}|192.168.{d}.{n}{d}|203.0.113.{n}|172.16.{n}{d}.{n}",
    "given": "Amara|Björn|Chen|Dalia|Émile|Farid|Greta|Hiro|Inés|Jo|Kwame|Leonie|Mateo|Noor|Oskar|Priya"
    "|Quentin|Renée|Sven|Thandiwe|Umar|Vera|Wes|Ximena|Yusuf|Zoë|Al|Bartholomew",
    "surname": "Abara|Brandt|Castaño|Dubois|Eze|Fujita|García|Haddad|Ivanova|Jensen|Kowalczyk|Li|Müller|Nair"
    "|Osei|Petrov|Quiroga|Rossi|Sørlie|Tanaka|Ueda|Varga|Whitfield|Yilmaz|Ng|Novák",
    "person": "{given} {surname}",
    "city": "Leeds|São Paulo|Oslo|Nairobi|San Diego|Kraków|Lyon|Osaka|Cape Town|Zürich|Quito|Perth|Málaga"
    "|Rio de Janeiro|Turin|Accra|New Delhi|Cork",
    "country": "DE|FR|JP|BR|KE|NO|US|IN|PL|CA",
    "login": "akhan|bwong|carla|dev.ops|erik|fatima|g.rossi|hana|ivo|jmoreau|kim|lars.berg|maya|noc|oliver",
    "word": "basket|cable|ledger|window|garden|pencil|river|ticket|engine|folder|harbor|jacket|kettle|lamp"
    "|mirror|orange|parcel|socket|tunnel|valve|wallet|map|key|invoice|report|sensor|bridge|photo",
    "adjective": "small|blue|spare|broken|final|quiet|early|heavy|new|old|shared|empty|yellow|local|daily",
    "verb": "check|load|send|update|find|close|build|parse|fetch|move|count|save|clean|open",
    "Word": "Basket|Ledger|Window|Ticket|Engine|Folder|Parcel|Socket|Invoice|Report|Sensor|Item|Name|Size",
    "phrase": "{adjective} {word}|{verb} the {word}|{adjective} {word} in the {word}|{word} and {word}"
    "|the {adjective} {word} of the {word}|{verb} {adjective} {word}",
    "SHOUT": "URGENT|PARCEL|FINAL|NOTICE|SPARE|VALVE|ROAD|CLOSED|NIGHT|SHIFT|WET|PAINT",
    "shouted": "{SHOUT} {SHOUT}|{SHOUT} {SHOUT} {SHOUT}",
    "title": "The {Word} of {city}|{Word} & {Word}|{given}'s {Word}|A {Word} for {given}|Café {surname}",
    "sentences": "{verb} the {word}. it is {adjective}.|is the {word} {adjective}? {verb} it. thanks!",
    "markup": '{word} & {word}|{word} < {n}|<b>{word}</b> & more|a > b && c|the "{adjective}" {word}',
    "entities": "{word} &amp; {word}|{word} &lt; {n}|&quot;{word}&quot; sold|&lt;b&gt;{word}&lt;/b&gt;",
    "encoded": "{adjective}%20{word}|{word}%2F{word}|caf%C3%A9%20{word}|{word}%20%26%20{word}",
    "escaped": r"the \"{adjective}\" {word}|say \"{word}\"|C:\\{word}\\{word}",
    "curly": "the “{adjective}” {word}|{given}’s {word}|‘{word}’ isn’t “{word}”",
    "snake": "{word}_{word}|{verb}_{word}|{adjective}_{word}_count|{word}_id|max_{word}_size",
    "camel": "{word}{Word}|{verb}{Word}|{adjective}{Word}{Word}|{verb}{Word}ById",
    "pascal": "{Word}{Word}|{Word}Service|{Word}{Word}Error",
    "kebab": "{word}-{word}|{adjective}-{word}|{adjective}-{word}-list",
    "constant": "{SHOUT}_{SHOUT}|MAX_{SHOUT}|{SHOUT}_{SHOUT}_LIMIT",
    "host": "example.com|example.org|mail.example.net|{word}.example.com|api.{word}.example.org",
    "email": "{login}@{host}",
    "scheme": "https|https|http",
    "route": "/{word}|/{word}/{integer}|/api/{word}/{kebab}|/docs/{adjective}/{word}",
    "url": "{scheme}://{host}{route}|{scheme}://{host}",
    "extension": "txt|png|csv|pdf|json|md|jpeg|py",
    "stem": "{word}|{snake}|{kebab}",
    "file": "{stem}.{extension}",
    "folder": "/srv/{word}|/home/{login}/{word}|src/{word}|/var/lib/{word}/{adjective}|docs",
    "hashtag": "#{word}|#{camel}",
    "mention": "@{word}|@{snake}",
    "level": "INFO|INFO|WARN|ERROR|DEBUG",
    "method": "GET|GET|POST|PUT|DELETE",
    "response": "200|200|301|404|500",
    "status": "open|closed|pending|failed",
    "flag": "true|false",
    "type": "int|long|bool|float|char",
    "note": '||{word}|{phrase}|"{word}, {adjective}"',
    "argument": '{word}|{integer}|{snake}|{verb}({word}, {n})|"{phrase}"|{word}[{d}]',
    "indent": "|    |    |        ",
    "words": "{word}, {word}|{word}, {word}, {word}|{word}, {word}, {word}, {word}, {word}",
    "series": "{integer} {integer} {integer}|{integer} {integer}|{integer} {integer} {integer} {integer}",
}
