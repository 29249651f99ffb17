"""Transforms every file of one type in the workspace, or in a folder of it, as one edit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from likewise.editing.buffer import MOST_CHARACTERS, Buffer, State
from likewise.editing.document import Change
from likewise.editing.proposals import Proposal, forecast_for, proposal_of
from likewise.editing.wording import one_line
from likewise.errors import Error, InputError, LimitError, NothingFitsError
from likewise.language.english import counted
from likewise.language.lines import BOM
from likewise.lsp.applying import FileEdit, check_takes_edits, request_edit, text_edit
from likewise.lsp.asking import CancelledByUserError, choose
from likewise.lsp.progress import with_progress
from likewise.lsp.session import OpenFile, Session, path_of
from likewise.lsp.summary import rule_in_a_line
from likewise.lsp.targets import Arguments, Reply, optional, read_target
from likewise.transform.transform import Transform

_MOST_SITES = 10_000
_LABEL = "Transform by example in the workspace"
_ALL, _SURE = "Apply all", "Apply all but the doubtful"


class _Found(NamedTuple):
    uri: str
    file: OpenFile | None
    version: int | None
    proposal: Proposal


@dataclass
class _Search:
    found: list[_Found] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    files: int = 0

    @property
    def sites(self) -> int:
        return sum(entry.proposal.sites for entry in self.found)

    @property
    def doubtful(self) -> int:
        return sum(entry.proposal.doubtful_sites for entry in self.found)

    def status(self) -> str:
        return f"{counted(self.sites, 'place')} in {counted(self.files, 'file')} so far"

    def add(self, uri: str, file: OpenFile | None, state: State, proposal: Proposal | None) -> None:
        self.files += 1
        if proposal and proposal.changes:
            self.found.append(_Found(uri, file, state.version if file else None, proposal))
            if self.sites > _MOST_SITES:
                raise LimitError(
                    f"Over {_MOST_SITES:,} places would change. Use `likewise apply` on the folder."
                )


async def apply_in_workspace(session: Session, arguments: Arguments) -> Reply:
    check_takes_edits(session)
    search = _Search()
    transform = await with_progress(session, _search(session, arguments, search), search.status)
    unread = _unread(search.unread)
    if not search.sites:
        raise NothingFitsError(f"The rule changes nothing in {counted(search.files, 'file')}.{unread}")
    places = f"{counted(search.sites, 'place')} in {counted(len(search.found), 'file')}"
    if unread:
        session.tell(unread.strip(), types.MessageType.Warning)
    if _has_refactor_preview(session):
        applied = await _with_preview(session, search.found, transform)
    else:
        applied = await _with_question(session, search, places)
    if not applied:
        raise CancelledByUserError
    session.remember(transform, arguments.get("uri"))
    counts = {"changed": search.sites, "doubtful": search.doubtful, "files": len(search.found)}
    return {**counts, "message": f"Found {places}, and made the changes that you chose."}


async def _search(session: Session, arguments: Arguments, search: _Search) -> Transform:
    """One file at a time, so that cancelling stops it and other requests get their turn."""
    from likewise.transform.folders import file_type, text_files_under

    source, forecast, transform = None, None, session.last
    if "uri" in arguments or transform is None:
        source, request = read_target(session, arguments)
        request = replace(request, selection_only=False, gaps=())
        forecast = await session.ask(source, lambda advisor: advisor.forecast(advisor.or_elsewhere(request)))
        transform = forecast.origin
    reused = source is None or transform is session.last
    model = path_of((session.last_uri if reused else None) or (source.uri if source else ""))
    folders = [path_of(uri)] if (uri := optional(arguments, "folder", str)) else session.folders
    if model is None or not folders or None in folders:
        raise InputError(
            "This needs an open folder, and a rule from a file that has a name. Save the file first."
        )
    kind, roots = file_type(model), [folder.resolve() for folder in folders if folder]
    opened = {path.resolve(): file for file in session.files.values() if (path := path_of(file.uri))}
    seen, redone = set(), forecast.redoes if forecast else None

    def paths() -> Iterator[Path]:
        for path, file in opened.items():
            if file is source and any(map(path.is_relative_to, roots)):
                yield path
        for folder in filter(None, folders):
            yield from text_files_under(folder)

    def next_path(walk: Iterator[Path]) -> Path | None:
        try:
            return next((path for path in walk if file_type(path) == kind), None)
        except OSError as error:
            raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from error

    def examine(path: Path, file: OpenFile | None, state: State | None) -> None:
        try:
            state = state or _read(session, path)
            state.check_usable()
            own = forecast if forecast and file is source else forecast_for(state, transform, redone)
            proposal = proposal_of(own)
        except (Error, OSError, UnicodeError) as error:
            search.unread.append(
                f"{path.name} ({'it is not UTF-8' if isinstance(error, UnicodeError) else error})"
            )
        else:
            search.add(file.uri if file else path.as_uri(), file, own.state, proposal)

    walk = paths()
    while path := await session.work(lambda: next_path(walk)):
        if (real := path.resolve()) not in seen:
            seen.add(real)
            file = opened.get(real)
            state = file.buffer.snapshot() if file else None
            await session.work(lambda: examine(path, file, state))  # noqa: B023
    return transform


def _read(session: Session, path: Path) -> State:
    """Editors take the BOM off when they open a file."""
    if path.stat().st_size > MOST_CHARACTERS:
        raise LimitError("it is too large")
    return Buffer(path.read_bytes().decode().removeprefix(BOM), 0, session.encoding, str(path)).live


def _unread(files: Sequence[str]) -> str:
    others = f", and {len(files) - 1:,} more" if len(files) > 1 else ""
    return f" Left out {files[0]}{others}. Open such a file to have it transformed too." if files else ""


def _has_refactor_preview(session: Session) -> bool:
    """Neovim claims annotations, and then takes a file's changes all or none."""
    declared = session.capability("workspace.workspace_edit.change_annotation_support")
    return declared is not None and session.takes_versions and session.client_name != "Neovim"


async def _with_preview(session: Session, found: Sequence[_Found], transform: Transform) -> bool:
    edits = []
    _expect(session, found)
    for uri, _, version, proposal in found:
        changes = [
            text_edit(change, "doubtful" if change in proposal.doubtful else "sure")
            for change in proposal.changes
        ]
        edits.append(FileEdit(uri, version, changes))
    annotations = {
        "sure": types.ChangeAnnotation(label=one_line(rule_in_a_line(transform), 200)),
        "doubtful": types.ChangeAnnotation(
            label="In doubt: tick those that are right", needs_confirmation=True
        ),
    }
    if not any(entry.proposal.doubtful for entry in found):
        # The preview opens only for an edit that needs confirming, so here is one that does nothing.
        annotations["doubtful"].label = "Nothing is in doubt"
        end = found[-1].proposal.end
        edits[-1].edits.append(text_edit(Change("", end, end), "doubtful"))
    return await request_edit(session, edits, _LABEL, annotations)


async def _with_question(session: Session, search: _Search, places: str) -> bool:
    doubts = f" {search.doubtful:,} in doubt." if search.doubtful else ""
    answer = await choose(session, f"Change {places}?{doubts}", *[_SURE] * bool(doubts), _ALL, "Cancel")
    if answer not in (_ALL, _SURE):
        return False
    edits = []
    _expect(session, search.found)
    for uri, _, version, proposal in search.found:
        if changes := [
            change for change in proposal.changes if answer == _ALL or change not in proposal.doubtful
        ]:
            edits.append(FileEdit(uri, version, list(map(text_edit, changes))))
    return await request_edit(session, edits, _LABEL)


def _expect(session: Session, found: Sequence[_Found]) -> None:
    for _, file, version, proposal in found:
        if file:
            session.check_version(file, version)
            proposal.announce_to(file.buffer)
    session.awaited = {path_of(entry.uri): entry.proposal for entry in found if not entry.file}
