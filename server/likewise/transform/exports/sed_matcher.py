r"""A pattern that POSIX cannot say, as sed commands that match it term by term and backtrack as Perl does.

The pattern space holds the state in three lines: the output so far, the text to the left of the cursor
and the text to its right. Under it is a stack of saved states, each after the number of the label at
which to go on from it. In the output, `\r1<` and `\r1>` enclose what group 1 took.

Every `s` is followed by a `t` or `T`, so that the next one starts with sed's flag cleared.
"""

from dataclasses import replace
from itertools import count, groupby

from likewise.language.pattern_tree import (
    END,
    SKIP,
    START,
    Characters,
    Group,
    Mark,
    Repeat,
    Term,
    Terms,
    is_anchored,
    plain,
    rebuilt,
    shortest,
    walk,
)
from likewise.language.rewrite import Capture, Piece
from likewise.transform.exports import common, posix
from likewise.transform.exports.common import InexpressibleError
from likewise.transform.exports.sed_syntax import MARKER, Printer

_LINE = r"[^\n]*"
_STATE = rf"({_LINE}\n){{3}}"
_FRAMES = rf"(({_LINE}\n){{4}})*"
_TO_CURSOR = rf"^{_LINE}\n{_LINE}\n"
_GROUP_MARK = r"\r[0-9]+[<>]"
_MOST_COMMANDS = 2_000


def replacing(tree: Group, pieces: tuple[Piece, ...], every: bool, context: str, name: str) -> list[str]:
    """Commands that replace the first match in the line, or every one. `name` starts their labels."""
    used = {piece.group for piece in pieces if isinstance(piece, Capture)}
    if every and common.prefers_empty(tree):
        raise InexpressibleError("it goes on differently after an empty match")
    return _Matcher(context, name, used, every).search(tree, pieces)


def flagging(tree: Group, context: str, name: str) -> list[str]:
    """Commands that put a line feed before a line that holds a match."""
    return _Matcher(context, name, set(), every=False).search(tree, None)


class _Matcher:
    def __init__(self, context: str, name: str, used: set[int], every: bool) -> None:
        self._context, self._name, self._used, self._every = context, name, used, every
        self._numbers = count(1)
        self._commands: list[str] = []
        self._retries: list[int] = []
        self._open = {0} if every or 0 in used else set()

    def search(self, tree: Group, pieces: tuple[Piece, ...] | None) -> list[str]:
        common.refuse_misread(self._context, common.STRAY_BYTES, "which its patterns never match")
        self._change(r".*", r"\n\n&\n")
        self._label("scan")
        advance = self._save()
        self._append(r"\r0<")
        self._term(tree)
        self._end_match()
        self._on_match(pieces)
        if SKIP in walk(tree):
            self._label("skip")
            self._end_match()
            self._go_on(advance)
        self._label("fail")
        self._emit(rf"s/^{_STATE}//;T{self._name}done")
        self._emit(*(rf"s/^{retry}\n//;t{self._name}{retry}" for retry in self._retries))
        self._emit(rf"s/^[0-9]+\n//;t{self._name}fail")
        self._label(advance)
        if not is_anchored(tree):
            self._emit(self._taking(r"[^\n]") + f";t{self._name}scan")
        self._label("done")
        self._emit(rf"s/^({_LINE})\n{_LINE}\n({_LINE})\n/\1\2/", r"s/\rn/\n/g")
        about = "# One regex of sed's cannot say this, so these commands match it term by term."
        return [about, r"/^[^\r]*$/{", *(f"  {command}" for command in self._commands), "}"]

    def _end_match(self) -> None:
        """Empties the stack, and leaves an `e` there if the match took no text."""
        self._change(rf"^({_LINE})(\n{_LINE}\n{_LINE}\n).*", r"\1\r0>\2")
        self._emit(rf"/\r0<({_GROUP_MARK})*\r0>/s/$/e/")

    def _on_match(self, pieces: tuple[Piece, ...] | None) -> None:
        if pieces is None:
            self._emit(r"s/^/\rn/")
        else:
            for piece in pieces:
                self._emit(self._appending(piece))
            self._emit(rf"s/\r0<{_LINE}\r0>//")
        if self._every:
            self._go_on(self._retries[0])
        else:
            self._emit(f"s/{_GROUP_MARK}//g", r"s/\ne$/\n/", f"b{self._name}done")

    def _appending(self, piece: Piece) -> str:
        if isinstance(piece, str):
            text = r"\rn".join(Printer(self._context).replacement((part,)) for part in piece.split("\n"))
            return f"s/^{_LINE}/&{text}/"
        copy = rf"\{common.case_of(piece.edit)[0].upper()}\1\E" if piece.edit else r"\1"
        # The copies that follow the match hold marks too.
        in_match = rf"{_LINE}\r0>" if piece.group else ""
        return rf"s/^{_LINE}\r{piece.group}<({_LINE})\r{piece.group}>{in_match}{_LINE}/&{copy}/"

    def _go_on(self, advance: int) -> None:
        self._emit(f"s/{_GROUP_MARK}//g;T{self._name}done", rf"s/\ne$/\n/;t{self._name}{advance}")
        self._jump("scan")

    def _terms(self, terms: Terms) -> None:
        for fixed, run in groupby(terms, _is_fixed):
            if fixed:
                self._take(tuple(run))
            else:
                for term in run:
                    self._term(term)

    def _term(self, term: Term) -> None:
        match term:
            case Characters():
                self._take((term,))
            case Mark() if term == SKIP:
                self._jump("skip")
            case Mark() if term in (START, END):
                self._require(rf"^{_LINE}\n\n" if term == START else rf"{_TO_CURSOR}\n", wanted=True)
            case Mark():
                self._term(common.boundary(term))
            case Repeat():
                self._repeat(term)
            case Group("?<=" | "?<!" | "?=" | "?!"):
                self._look(term)
            case Group("?>", branches):
                barrier = self._push(next(self._numbers))
                self._alternatives(branches)
                self._change(rf"^({_STATE}){_FRAMES}{barrier}\n{_STATE}", r"\1")
            case Group(_, branches, number) if number and number in self._used:
                self._append(rf"\r{number}<")
                self._open.add(number)
                self._alternatives(branches)
                self._open.discard(number)
                self._append(rf"\r{number}>")
            case Group(_, branches):
                self._alternatives(branches)
            case _:
                raise InexpressibleError("it cannot both repeat a group and look around or backtrack")

    def _alternatives(self, branches: tuple[Terms, ...]) -> None:
        end = next(self._numbers)
        for branch in branches[:-1]:
            following = self._save()
            self._terms(branch)
            self._jump(end)
            self._label(following)
        self._terms(branches[-1])
        if branches[1:]:
            self._label(end)

    def _repeat(self, repeat: Repeat) -> None:
        inner, least, most = repeat.term, repeat.least, repeat.most
        if most is None and not shortest(inner):
            raise InexpressibleError("its pattern repeats what may be empty")
        if isinstance(inner, Characters) and repeat.mode == "+":
            self._take((replace(repeat, mode=""),))
        elif repeat.mode == "+":
            self._term(common.look("?>", replace(repeat, mode="")))
        else:
            self._terms(
                (Repeat(inner, least, least),) if least > 1 and _is_fixed(inner) else (inner,) * least
            )
            if isinstance(inner, Characters) and not repeat.mode:
                self._greedy_run(Repeat(inner, 0, most and most - least))
            else:
                self._rounds(inner, None if most is None else most - least, lazy=bool(repeat.mode))

    def _greedy_run(self, run: Repeat) -> None:
        r"""A `\r` marks how far to go, and each retry moves it back by one character."""
        attempt, retry = next(self._numbers), next(self._numbers)
        self._change(_TO_CURSOR + self._pattern((run,)), r"&\r")
        self._jump(attempt)
        self._label(retry)
        self._change(rf"({_TO_CURSOR}{_LINE})([^\n])\r", r"\1\r\2")
        self._label(attempt)
        self._save(retry)
        self._change(rf"^({_LINE})\n({_LINE})\n({_LINE})\r", r"\1\3\n\2\3\n")

    def _rounds(self, body: Term, most: int | None, *, lazy: bool) -> None:
        start, end = next(self._numbers), next(self._numbers)
        self._label(start)
        for _ in range(1 if most is None else min(most, _MOST_COMMANDS)):
            if lazy:
                another = self._save()
                self._jump(end)
                self._label(another)
            else:
                self._save(end)
            self._term(body)
        if most is None:
            self._jump(start)
        self._label(end)

    def _look(self, look: Group) -> None:
        wanted, body = look.kind.endswith("="), Group("?:", look.branches)
        captures = any(isinstance(term, Group) and term.number in self._used - {0} for term in walk(body))
        ahead = "<" not in look.kind
        if not captures and all(_is_plain(term) or (ahead and term == END) for term in walk(body)):
            pattern = self._pattern(
                (rebuilt(posix.greedy(body), lambda term: MARKER if term == END else term),)
            )
            self._require(_TO_CURSOR + pattern if ahead else rf"^{_LINE}\n{_LINE}{pattern}\n", wanted)
            return
        if not ahead or (captures and self._open):
            raise InexpressibleError("its patterns have no lookarounds")
        barrier = self._push(next(self._numbers)) if wanted else self._save()
        self._alternatives(look.branches)
        if not wanted:
            self._change(rf"^{_STATE}{_FRAMES}{barrier}\n", "")
            self._jump("fail")
            self._label(barrier)
        elif captures:
            self._change(rf"^({_LINE}\n){_LINE}\n{_LINE}\n{_FRAMES}{barrier}\n{_LINE}\n", r"\1")
        else:
            self._change(rf"^{_STATE}{_FRAMES}{barrier}\n", "")

    def _save(self, number: int = 0) -> int:
        """Pushes the state, to be tried again from the label of its number."""
        number = self._push(number or next(self._numbers))
        if number not in self._retries:
            self._retries.append(number)
        return number

    def _push(self, number: int) -> int:
        self._change(f"^{_STATE}", rf"&{number}\n&")
        return number

    def _take(self, terms: Terms) -> None:
        self._emit(self._taking(self._pattern(terms)) + f";T{self._name}fail")

    def _taking(self, pattern: str) -> str:
        return rf"s/^({_LINE})\n({_LINE})\n({pattern})/\1\3\n\2\3\n/"

    def _pattern(self, terms: Terms) -> str:
        return Printer(self._context, marked=True).pattern((plain(*terms),))

    def _append(self, text: str) -> None:
        self._change(f"^{_LINE}", f"&{text}")

    def _change(self, pattern: str, replacement: str) -> None:
        self._emit(f"s/{pattern}/{replacement}/;T{self._name}fail")

    def _require(self, pattern: str, wanted: bool) -> None:
        self._emit(f"/{pattern}/{'!' * wanted}b{self._name}fail")

    def _label(self, label: int | str) -> None:
        self._emit(f":{self._name}{label}")

    def _jump(self, label: int | str) -> None:
        self._emit(f"b{self._name}{label}")

    def _emit(self, *commands: str) -> None:
        self._commands += commands
        if len(self._commands) > _MOST_COMMANDS:
            raise InexpressibleError("its pattern is too large to be matched term by term")


def _is_fixed(term: Term) -> bool:
    """Whether it takes a set number of characters and leaves nothing to retry."""
    if isinstance(term, Repeat):
        return term.least == term.most and not term.mode and isinstance(term.term, Characters)
    return isinstance(term, Characters)


def _is_plain(term: Term) -> bool:
    """Whether POSIX can say which texts it matches."""
    if isinstance(term, Group):
        return term.kind in ("", "?:")
    return isinstance(term, Characters) or (isinstance(term, Repeat) and term.mode != "+")
