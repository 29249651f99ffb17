"""The kinds of text that tasks are set in.

`@domain` opens a source. Each line after it is a template, in which `{kind}` or `{kind:name}` is a slot for
one of `values`. A line after `?` is a comment or a near miss, which appears only where it stays as it is.
"""

PROSE = """
@prose
{verb} the {adjective} {word} before the {word} is {adjective}
{given} left the {word} in {city}
the {word} and the {word} are both {adjective}
{phrase}
we {verb} every {word} with {person}
@prose
{given} said the {word} was {adjective}, {adjective} and {adjective}.
Is the {word} {adjective}?
Please {verb} the {word}, then {verb} the {word}.
{SHOUT}: {person} has the {adjective} {word}!
@numbers
{word} {number} {word} {number} {word} {number}
from {number} to {number} in {city}
{given} scored {number}, {number}, {number} and {number}
about {number} per {word}
no {word} today
@numbers
{integer} {word} boxes and {integer} {word} bags in room {integer}
page {integer} of {integer}
{given} needs {integer} more
shelf {integer} holds {integer} by {integer} by {integer}
{phrase}
@numbers
{word} at {decimal} m and {decimal} kg
{decimal} {decimal} {decimal}
mean {decimal}
{phrase}
@finance
{word} was {money}, now {money}
paid {money} to {person}
{word} up {percentage} to {money}
{percentage} of {word} sales, down from {percentage}
{money} + {money} tip = {money}
{word} is free
@finance
{city} sold {grouped} of {grouped}
{grouped} visitors came to the {word}
no data for {city}
@calendar
{person} is away from {date} to {date}
{word} due {date}
on {date} we {verb} the {word}
moved from {date} to {date}, then {date}
{word} has no deadline
@calendar
open {time} to {time}
{given} arrives at {time}
trains at {time}, {time} and {time}
{phrase}
@calendar
{verb} the {word} at {clock}
{city} desk {clock} to {clock}
{given} is off
@contacts
write to {email} or {email}
{person} ({email}) has the {word}
call {phone} or {phone} today
{given}: {phone}, {email}
ask {given} @ the desk
@social
{mention} loved the {word} {hashtag} {hashtag}
thanks {mention} and {mention} for {url}
{hashtag} {phrase} {url} {url}
we are # one
@files
copy {file} to {file}
see {file}, {file} and {file}
attached {file} for {given}
{phrase}
@network
{ip} -> {ip} via {ip}
blocked {ip} on {word}
upgrade {word} from {version} to {version}
read {hex} at {hex}
{word} is down
@prose
{given} said "{phrase}" about the {word} and "{phrase}"
the "{word}, {word}" sign, the {word}
{integer} copies of "{word} {integer} and {integer}" for the {word}
{phrase}
@notes
{word} ({phrase}) and {word} ({adjective}, {integer})
{integer} of the {word} (the {integer} {word})
[{status}] the {word} [{phrase}], row {integer}
{phrase}
@prose
{Word} notes: the {word} is {adjective}
every ticket has a {word}
Ticket {integer} is {status}
TICKET {status}, see the other ticket
@markup
<li>{phrase}</li>
<p>the <b>{word}</b> and the <i>{word}</i></p>
{phrase}<br>
{n} < {n}{d}
"""

RECORDS = """
@names
{given:first name} {surname:last name}
@names
{surname:surname}, {given:given name} ({integer:score})
?# {phrase}
?# TODO {verb} the {word}
@contacts
{person:name} <{email:address}>
?(no address on file)
@contacts
{login:user name}@{host:domain}
?# {phrase}
?# TODO {verb} the {word}
@contacts
({three:area code}) {three:exchange}-{four:line number}
?unlisted
@addresses
{integer:house number} {Word:street} Road, {city:city}, {country:country}
@urls
{scheme:protocol}://{host:host}{route:path}?q={encoded:query}&page={integer:page}
?# {phrase}
?# TODO {verb} the {word}
@urls
{url}
?# {phrase}
?# TODO {verb} the {word}
@paths
{folder:directory}/{stem:base name}.{extension:extension}
@paths
{word:prefix}_{padded:number}_{adjective:label}_{year:year}.{extension:extension}
@ids
{country:region}-{year:year}-{padded:serial number}-{word:suffix}
@log
{date:date} {instant:time} [{level:level}] {word:module}: {phrase:message}
?    at {camel}
@log
{ip:client} {login:user} "{method:method} {route:path}" {response:status} {large:size}
?# {phrase}
?# TODO {verb} the {word}
@log
ts={epoch:timestamp} user={login:user} took={seconds:duration} load={decimal:load}
?-- restart --
@log
{hash:hash} {date:date} {person:author}: {phrase:subject} (#{integer:issue number})
@system
{word:user}:x:{integer:uid}:{person:full name}:{folder:home}
?# {phrase}
?# TODO {verb} the {word}
@system
{host:host}:{integer:port} {status:state} {hex:flags}
?# {phrase}
?# TODO {verb} the {word}
@schedule
{date:date} {time:time time} {title:event} ({minutes:length} min)
?# {phrase}
?# TODO {verb} the {word}
@schedule
{clock:time} - {phrase:task}
?{city}
@shop
{integer:quantity} x {phrase:item} @ {money:price}
?Thank you!
@stats
{city:city}: {large:population} ({number:growth})
?# {phrase}
?# TODO {verb} the {word}
@stats
{word:series}: {series:values}
?# {phrase}
?# TODO {verb} the {word}
@lists
{words}
@lists
{series}
@dates
{date}
?unknown
@titles
{title:title} by {person:author} ({year:year})
@titles
{code:ticket} {shouted:summary}
@text
{integer:id}: {markup:text}
@text
{word:key} = {entities:value}
@text
{given:speaker}: {curly:remark}
@text
{word:name}\t{escaped:message}
@text
{login:author}> {sentences:comment}
@markdown
- [{title:link text}]({url:link})
- {phrase}
?## {Word}
@markdown
## {phrase:heading}
- [ ] {verb} the {word}
- [x] {verb} the {word}
{sentences}
@config
{snake:key} = {integer:value}
{snake:key} = {flag:value}
?; {phrase}
?[{word}]
@config
export {constant:variable}={kebab:value}
?# {phrase}
?# TODO {verb} the {word}
?set -e
@config
{indent}{kebab:key}: {phrase:value}
?# {phrase}
?# TODO {verb} the {word}
?{word}:
@config
{kebab:package}=={version:version}
?# {phrase}
?# TODO {verb} the {word}
?-r {file}
@json
  "{camel:key}": "{phrase:value}",
  "{camel:key}": {number:value},
?{
?}
@python
{indent}{snake:variable} = {verb:function}({argument:first argument}, {word:second argument})
{indent}return {word}
?# {phrase}
?# TODO {verb} the {word}
?import {word}
@python
def {camel:function name}(self, {snake:parameter}={integer:default}):
    self.{word} = {word}
    print("{phrase}", {word})
?# {phrase}
?# TODO {verb} the {word}
@python
from {word:module} import {pascal:class name}
import {word}
?# {phrase}
?# TODO {verb} the {word}
@javascript
{indent}const {snake:variable} = require('{kebab:module}');
{indent}let {word} = {integer};
{indent}console.log('{phrase:message}', {argument});
?{indent}// {phrase}
?{indent}}
@java
    private {pascal:type} {camel:field name} = null;
    {word}.{camel}({argument});
?{indent}// {phrase}
?{indent}}
@c
#define {constant:macro} {hex:value}
{type:type} {snake:name}[{integer:size}];
?/* {phrase} */
@go
\t{pascal:field} {type:type} `json:"{snake:tag}"`
?{indent}// {phrase}
?{indent}}
@rust
    pub fn {snake:function name}(&self) -> {pascal:return type} {
        self.{word}
?{indent}// {phrase}
?{indent}}
@sql
INSERT INTO {word:table} VALUES ({integer:id}, '{person:name}', '{date:date}');
?-- {phrase}
?COMMIT;
@css
.{kebab:class name} { width: {integer:width}px; opacity: {decimal:opacity} }
?/* {phrase} */
@html
{indent}<a href="{url:href}" class="{kebab:class}">{phrase:label}</a>
?<!-- {phrase} -->
?<hr>
"""

COLUMNS = (
    "person:name surname:surname city:city country:country email:email phone:phone code:sku integer:quantity "
    "padded:id decimal:weight money:price large:views number:balance date:date time:time status:status "
    "phrase:description shouted:label note:notes ip:address snake:key seconds:seconds epoch:timestamp "
    "login:user percentage:share word:product"
)
