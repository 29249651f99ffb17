"""One request to /chat/completions. It is never repeated or redirected, and every failure is one line."""

import ipaddress
import json
from typing import TYPE_CHECKING

from likewise.errors import ModelError

try:
    import anyio.from_thread
    import httpx2
except ImportError as missing:
    raise ModelError('Asking a model needs the "model" extra: pip install ".[model]".') from missing

if TYPE_CHECKING:
    from likewise.endpoint.settings import Endpoint

MOST_BYTES = 1 << 20
_LONGEST_REASON = 200
_STATUSES = {
    401: "did not accept the key",
    403: "refused access",
    404: "was not found: check the url and the name",
    429: "is over its rate limit or its quota",
}


def blocking_reply(endpoint: "Endpoint", prompt: str) -> str:
    with anyio.from_thread.start_blocking_portal() as portal:
        return portal.call(reply, endpoint, prompt)


async def reply(endpoint: "Endpoint", prompt: str) -> str:
    try:
        with anyio.fail_after(endpoint.timeout):
            status, body = await _posted(endpoint, prompt)
    except TimeoutError:
        raise _failure(endpoint, f"did not answer within {endpoint.timeout:g} seconds") from None
    except (httpx2.ConnectError, httpx2.ProxyError, httpx2.InvalidURL) as error:
        reason = "its certificate is not trusted" if "CERTIFICATE" in str(error) else "is its server running?"
        raise _failure(endpoint, f"could not be reached ({reason})") from None
    except httpx2.HTTPError:
        raise _failure(endpoint, "broke off its reply") from None
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        data = None
    if status != 200:
        problem = "moved, and redirects are not followed" if 300 <= status < 400 else "failed"
        reason = "" if status in (401, 403) else _reason(data, endpoint.key)
        raise _failure(endpoint, f"{_STATUSES.get(status, problem)} (HTTP {status}{reason})")
    return _content(endpoint, data)


async def _posted(endpoint: "Endpoint", prompt: str) -> tuple[int, bytearray]:
    """Only the model and the message are sent: some services refuse a temperature or a limit on tokens."""
    url = httpx2.URL(f"{endpoint.url.rstrip('/')}/chat/completions")
    headers = {"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {}
    request = {"model": endpoint.name, "messages": [{"role": "user", "content": prompt}], "stream": False}
    body = bytearray()
    async with (
        httpx2.AsyncClient(timeout=None, trust_env=not _is_local(url.host)) as client,
        client.stream("POST", url, headers=headers, json=request) as response,
    ):
        async for block in response.aiter_bytes():
            body += block
            if len(body) > MOST_BYTES:
                raise _failure(endpoint, f"sent a reply of over {MOST_BYTES >> 20} MB")
    return response.status_code, body


def _is_local(host: str) -> bool:
    """What is meant for this machine goes through no proxy."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


def _content(endpoint: "Endpoint", data: object) -> str:
    match data:
        case {"choices": [{"finish_reason": "length"}, *_]}:
            raise _failure(endpoint, "had its reply cut off at its limit on length")
        case {"choices": [{"finish_reason": "content_filter"}, *_]}:
            raise _failure(endpoint, "had its reply withheld by a content filter")
        case {"choices": [{"message": {"content": str(content)}}, *_]} if content.strip():
            return content
        case {"choices": list()}:
            raise _failure(endpoint, "sent an empty reply")
    raise _failure(endpoint, f"sent no chat completion{_reason(data, endpoint.key)}")


def _reason(data: object, key: str) -> str:
    """The server's own words, which may quote the key."""
    match data:
        case {"error": {"message": str(message)}} | {"error": str(message)}:
            hidden = message.replace(key, "[key]") if key else message
            return f": {' '.join(hidden.split())[:_LONGEST_REASON].rstrip('.')}"
    return ""


def _failure(endpoint: "Endpoint", problem: str) -> ModelError:
    return ModelError(f"The model {endpoint} {problem}.")
