"""Transforms kept under a name, one JSON file each, for a workspace or for the user."""

import json
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import platformdirs

from likewise.errors import StoreError
from likewise.language.notation.printing import printed
from likewise.language.program import Program
from likewise.transform.codec import MalformedError, decode, encode
from likewise.transform.files import staged
from likewise.transform.transform import Transform
from likewise.transform.validation import validate

Scope = Literal["workspace", "user"]

FORMAT_VERSION = 2
"""Version 2 adds constructs and fields to version 1, so both are read alike."""
WORKSPACE_FOLDER = ".likewise"
MAX_FILE_SIZE = 1 << 20
_MAX_NAME_LENGTH = 60
_SEPARATORS = re.compile(r"[\s_-]+")
_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)[0-9¹²³]")
"""Windows has no file of such a name, whatever its extension, and workspaces are shared with it."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A saved file. It has a `program`, or else a `problem`: a sentence that says why it cannot be used."""

    name: str
    scope: Scope
    path: Path
    program: Program | None = None
    problem: str | None = None


class Store:
    """Names ignore case, and spaces, hyphens and underscores are alike. The workspace's hide the user's."""

    def __init__(self, workspace: Path | None) -> None:
        self._folders: dict[Scope, Path] = {"workspace": workspace / WORKSPACE_FOLDER} if workspace else {}
        self._folders["user"] = platformdirs.user_config_path("likewise", appauthor=False) / "transforms"

    def entries(self) -> list[Entry]:
        """Every file, damaged or not, the workspace's first."""
        return [_read(path, scope) for scope, folder in self._folders.items() for path in _files_in(folder)]

    def programs(self) -> dict[str, Program]:
        """What each name stands for. A damaged file stands for nothing."""
        visible = {_key(entry.path.stem): entry for entry in reversed(self.entries())}
        return {entry.name: entry.program for _, entry in sorted(visible.items()) if entry.program}

    def own(self) -> dict[str, Program]:
        """The user's own. They may be trusted as recipes, which a stranger's in a workspace may not."""
        entries = (_read(path, "user") for path in _files_in(self._folders["user"]))
        return {entry.name: entry.program for entry in entries if entry.program}

    def find(self, name: str, scope: Scope | None = None) -> Entry | None:
        """The file that the name stands for, in that scope or else in the first that has it."""
        for own, folder in self._folders.items():
            if scope in (own, None) and (path := _file_for(name, folder)):
                return _read(path, own)
        return None

    def load(self, name: str, scope: Scope | None = None) -> Transform:
        entry = self._existing(name, scope)
        if entry.program is None:
            raise StoreError(entry.problem)
        return Transform.of(entry.program)

    def save(self, name: str, transform: Transform, scope: Scope) -> Path:
        """Replaces a transform of the same name, unless its file cannot be read. Returns the file."""
        if scope not in self._folders:
            raise StoreError("There is no workspace to save in. Open a folder, or save for the user.")
        path = self._folders[scope] / _file_name(name)
        if existing := self.find(name, scope):
            if existing.problem:
                raise StoreError(f"{existing.problem} It was not overwritten.")
            path = existing.path
        document = {"version": FORMAT_VERSION, "name": " ".join(name.split())}
        text = json.dumps(document | describe(transform.program), indent=2, ensure_ascii=False) + "\n"
        # A stray byte is a lone surrogate, and Python's escape for one is JSON's too.
        content = text.encode(errors="backslashreplace")
        try:
            _parse(content, path)
            path.parent.mkdir(parents=True, exist_ok=True)
            with staged(path, [content]) as draft:
                draft.replace(path)
        except MalformedError as error:
            raise StoreError(f"This transform cannot be saved: {error}.") from error
        except OSError as error:
            raise StoreError(f"Cannot write {path}: {error.strerror}.") from error
        return path

    def delete(self, name: str, scope: Scope | None = None) -> Path:
        """Deletes the file that the name stands for, and returns it."""
        path = self._existing(name, scope).path
        try:
            path.unlink()
        except OSError as error:
            raise StoreError(f"Cannot delete {path}: {error.strerror}.") from error
        return path

    def _existing(self, name: str, scope: Scope | None) -> Entry:
        if entry := self.find(name, scope):
            return entry
        raise StoreError(f'No transform is saved as "{name}".')


def describe(program: Program) -> dict[str, object]:
    return {"rule": printed(program), "description": program.english(), "program": encode(program)}


def _files_in(folder: Path) -> list[Path]:
    try:
        return sorted(folder.glob("*.json"))
    except OSError:
        return []


def _file_for(name: str, folder: Path) -> Path | None:
    """A file that was copied or renamed answers to its own name, even one that could not be saved."""
    files = [path for path in _files_in(folder) if _key(path.stem) == _key(name) or path.name == name]
    return min(files, key=lambda path: name not in (path.stem, path.name), default=None)


def _key(name: str) -> str:
    return "-".join(_SEPARATORS.sub(" ", unicodedata.normalize("NFC", name.casefold())).split())


def _file_name(name: str) -> str:
    key = _key(name)
    letters = key.replace("-", "")
    if not 0 < len(name) <= _MAX_NAME_LENGTH or not letters or not all(map(_may_be_in_name, letters)):
        raise StoreError(f"A name has 1 to {_MAX_NAME_LENGTH} letters, digits, spaces and hyphens.")
    return f"{key}_.json" if _DEVICE.fullmatch(key) else f"{key}.json"


def _may_be_in_name(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" or character in "'’"


def _read(path: Path, scope: Scope) -> Entry:
    try:
        if not path.is_file():
            raise MalformedError("it is not a regular file")
        with path.open("rb") as file:
            name, program = _parse(file.read(MAX_FILE_SIZE + 1), path)
    except MalformedError as error:
        problem = f"{path} is damaged: {error}."
    except OSError as error:
        problem = f"Cannot read {path}: {error.strerror}."
    except StoreError as error:
        problem = str(error)
    else:
        return Entry(name, scope, path, program)
    return Entry(path.stem, scope, path, problem=problem)


def _parse(content: bytes, path: Path) -> tuple[str, Program]:
    if len(content) > MAX_FILE_SIZE:
        raise MalformedError(f"it is larger than {MAX_FILE_SIZE >> 20} MB")
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise MalformedError(f"it is not JSON ({error})") from error
    version = document.get("version") if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise MalformedError("it has no format version")
    if version > FORMAT_VERSION:
        raise StoreError(f"{path} is from a newer Likewise (format {version}). Upgrade to use it.")
    name = document.get("name")
    if not isinstance(name, str) or not _is_named(path, name):
        raise MalformedError("the name in it is not the file's name")
    program = decode(document.get("program"), Program)
    validate(program)
    return name, program


def _is_named(path: Path, name: str) -> bool:
    try:
        return _file_name(name) == _file_name(path.stem)
    except StoreError:
        return False
