"""Which model to ask. Only the environment and the user's own folder can say, and never a workspace."""

import math
import os
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import platformdirs

from likewise.errors import ModelError

DEFAULT_TIMEOUT = 120
VARIABLES = {
    "url": "LIKEWISE_MODEL_URL",
    "name": "LIKEWISE_MODEL_NAME",
    "key": "LIKEWISE_MODEL_KEY",
    "timeout": "LIKEWISE_MODEL_TIMEOUT",
}


@dataclass(frozen=True)
class Endpoint:
    """A model for `learn`. `url` is what comes before /chat/completions, and `timeout` is in seconds."""

    url: str
    name: str
    key: str = field(default="", repr=False)
    timeout: float = DEFAULT_TIMEOUT

    def __post_init__(self) -> None:
        """No message shows a value, which may be a key in the wrong place."""
        if not _is_plain_address(self.url):
            raise ModelError(
                "The model's url must be like http://localhost:11434/v1, with no password or query in it."
            )
        if not isinstance(self.name, str) or not self.name:
            raise ModelError(f"The model needs a name: set {VARIABLES['name']}, or name in model.toml.")
        if not isinstance(self.key, str) or not re.fullmatch("[!-~]*", self.key):
            raise ModelError("The model's key must be a text of ASCII characters, with no spaces.")
        if not isinstance(self.timeout, int | float) or not 0 < self.timeout < math.inf:
            raise ModelError("The model's timeout must be a number of seconds.")

    def __str__(self) -> str:
        return f"{self.name} at {self.url}"

    def __call__(self, prompt: str) -> str:
        """Blocks, also where an event loop is running. An interrupt closes the connection."""
        from likewise.endpoint.chat import blocking_reply

        return blocking_reply(self, prompt)

    async def reply(self, prompt: str) -> str:
        """Cancelling it closes the connection."""
        from likewise.endpoint.chat import reply

        return await reply(self, prompt)


def settings_path() -> Path:
    return platformdirs.user_config_path("likewise", appauthor=False) / "model.toml"


def is_set_up() -> bool:
    return bool(os.environ.get(VARIABLES["url"])) or os.path.exists(settings_path())


def configured() -> Endpoint:
    """The environment overrides the file. If it gives a url, the file and its key are left out."""
    if not is_set_up():
        raise ModelError(
            f"No model is set up. Set {VARIABLES['url']} and {VARIABLES['name']}, "
            f"or put url and name in {settings_path()}."
        )
    given = {
        name: text for name, variable in VARIABLES.items() if (text := os.environ.get(variable, "").strip())
    }
    values: dict[str, Any] = {"url": "", "name": ""}
    values |= ({} if "url" in given else _in_file(settings_path())) | given
    if re.fullmatch(r"\d+(?:\.\d+)?", given.get("timeout", "")):
        values["timeout"] = float(given["timeout"])
    return Endpoint(**values)


def _in_file(path: Path) -> dict[str, Any]:
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise ModelError(f"{path}: {error.strerror}.") from error
    except ValueError as error:
        place = "".join(re.findall(r" \(at line \d+, column \d+\)$", str(error)))
        raise ModelError(f"{path} is not valid TOML{place}.") from None
    if not values.keys() <= VARIABLES.keys():
        raise ModelError(f"{path} may hold only {', '.join(VARIABLES)}.")
    return values


def _is_plain_address(url: object) -> bool:
    if not isinstance(url, str) or not re.fullmatch(r"https?://[^\x00-\x20\x7f@?#\\]+", url):
        return False
    try:
        return bool(urlsplit(url).hostname) and urlsplit(url).port != 0
    except ValueError:
        return False
