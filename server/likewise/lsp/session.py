"""What the server knows while it runs, and the one thread that does its thinking."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types
from pygls.capabilities import get_capability
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from likewise.editing.advisor import Advisor
from likewise.editing.buffer import Buffer
from likewise.editing.document import Encoding
from likewise.editing.marks import Mark
from likewise.editing.proposals import Proposal
from likewise.errors import Error, InputError
from likewise.lsp.settings import Settings
from likewise.transform.saved import Store
from likewise.transform.transform import Transform

Result = TypeVar("Result")


class StaleError(Error):
    """The buffer has moved on since the question was asked."""

    def __init__(self) -> None:
        super().__init__("The file changed meanwhile, so nothing was done. Try again.")


@dataclass(eq=False)
class OpenFile:
    """`marks` are the published ones, from version `marked`. `changed` is set by each change."""

    uri: str
    buffer: Buffer
    advisor: Advisor | None = None
    marks: list[Mark] = field(default_factory=list)
    marked: int | None = None
    marking: asyncio.Task[None] | None = None
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def previewing(self) -> bool:
        """Whether anything could be on show. If not, a request costs no more than this check."""
        return bool(self.buffer.live.comment_starts or self.buffer.live.preview)


class Session:
    """`awaited` has what was last proposed for closed files, which an editor opens in order to edit them."""

    def __init__(self, server: LanguageServer) -> None:
        self.server = server
        self.settings = Settings()
        self.client_name = ""
        self.client_commands: list[object] = []
        self.client_models = False
        self.trusted_models: set[str] = set()
        self.files: dict[str, OpenFile] = {}
        self.awaited: dict[Path | None, Proposal] = {}
        self.last: Transform | None = None
        self.last_uri: str | None = None
        self.worker = ThreadPoolExecutor(max_workers=1)

    def close(self) -> None:
        self.worker.shutdown(wait=False, cancel_futures=True)

    def file(self, uri: str) -> OpenFile:
        if uri not in self.files:
            raise InputError(
                "Likewise does not have this file's text. Reopen it or, if it is very large, "
                "use `likewise apply`."
            )
        return self.files[uri]

    async def ask(self, file: OpenFile, question: Callable[[Advisor], Result]) -> Result:
        """Answers off the event loop. Raises StaleError if the buffer changes first."""
        state = file.buffer.snapshot()
        if file.advisor is None or file.advisor.state is not state:
            store = self.store(file.uri)
            file.advisor = Advisor(state, store.programs, self.last, store.own)
        advisor = file.advisor

        def answer() -> Result:
            self.check_version(file, state.version)
            state.check_usable()
            return question(advisor)

        result = await self.work(answer)
        self.check_version(file, state.version)
        return result

    async def work(self, job: Callable[[], Result]) -> Result:
        return await asyncio.wrap_future(self.worker.submit(job))

    def check_version(self, file: OpenFile, version: int | None) -> None:
        if self.files.get(file.uri) is not file or version not in (None, file.buffer.live.version):
            raise StaleError

    def remember(self, transform: Transform, uri: str | None) -> None:
        """This transform has been applied, in that file."""
        self.last, self.last_uri = transform, uri or self.last_uri
        self.forget_answers()

    def forget_answers(self) -> None:
        """The saved transforms, or the last one, have changed."""
        for file in self.files.values():
            file.advisor = None

    def store(self, uri: str | None) -> Store:
        return Store(self.workspace_of(uri))

    def workspace_of(self, uri: str | None) -> Path | None:
        """The innermost workspace folder that holds a file, or else the first."""
        file = path_of(uri or "") or Path()
        around = [folder for folder in self.folders if file.is_relative_to(folder)]
        return max(around, key=lambda folder: len(folder.parts), default=next(iter(self.folders), None))

    @property
    def folders(self) -> list[Path]:
        workspace = self.server.workspace
        uris = [folder.uri for folder in workspace.folders.values()] or [workspace.root_uri or ""]
        return [path for uri in uris if (path := path_of(uri))]

    @property
    def encoding(self) -> Encoding:
        return types.PositionEncodingKind(self.server.workspace.position_encoding).value

    @property
    def takes_versions(self) -> bool:
        """Whether an edit may name the version that it is for. Neovim checks it, and does not say so."""
        return (
            bool(self.capability("workspace.workspace_edit.document_changes")) or self.client_name == "Neovim"
        )

    def capability(self, name: str) -> Any:
        return get_capability(self.server.client_capabilities, name)

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.server.window_show_message(types.ShowMessageParams(type=kind, message=without_links(message)))


def path_of(uri: str) -> Path | None:
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path else None


def without_links(message: str) -> str:
    """VS Code turns `[text](command:…)` in a message into a button. A zero-width space prevents that."""
    return message.replace("](", "]\u200b(")
