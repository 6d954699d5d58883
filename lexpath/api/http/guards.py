"""What is refused before a route sees it: a foreign host, a wrong key, and too much input."""

from functools import lru_cache
from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import HTTPException, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lexpath.api.http.replies import problem
from lexpath.limits import BODY_BYTES, REQUEST_PAIRS, REQUEST_TEXTS, TEXT_LENGTH

KEY_VARIABLE = "LEXPATH_API_KEY"
_OTHER_STRINGS = 8  # a body's field names, and its measure
_BYTES_PER_CHARACTER = 12  # an emoji, as two escapes


@lru_cache(64)
def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower().rstrip(".").rpartition(".")[2] == "localhost"


class Guard:
    """With a key, the API answers whoever has it. Without one, it answers only this machine."""

    def __init__(self, app: ASGIApp, key: str | None) -> None:
        self._app = app
        self._key = key.encode() if key else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (refusal := self._refusal(scope)):
            await refusal(scope, receive, send)
        else:
            metered = Meter(receive) if scope.get("method") == "POST" else receive
            await self._app(scope, metered, send)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = dict(scope["headers"])
        if self._key is None:
            # Another site can point its own name at 127.0.0.1, and then read what a browser gets.
            if not _names_this_machine(headers.get(b"host", b"localhost")):
                detail = f"Ask at localhost. Other host names need a server with {KEY_VARIABLE}."
                return problem(400, detail)
        elif scope["path"].startswith("/v1/"):
            scheme, _, token = headers.get(b"authorization", b"").partition(b" ")
            given = headers.get(b"x-api-key") or token.strip() * (scheme.lower() == b"bearer")
            if not compare_digest(given, self._key):
                detail = "Send this server's API key, as Authorization: Bearer KEY."
                return problem(401, detail, {"WWW-Authenticate": "Bearer"})
        if int(headers.get(b"content-length", 0)) > BODY_BYTES.most:
            return problem(413, f"The limit is {BODY_BYTES.most:,} {BODY_BYTES.what}.")
        return None


@lru_cache(64)
def _names_this_machine(header: bytes) -> bool:
    try:
        return is_loopback(urlsplit(f"//{header.decode()}").hostname or "")
    except ValueError:
        return False


class Meter:
    """Counts a JSON body's bytes and strings as they arrive, and stops at the first too many."""

    def __init__(self, receive: Receive) -> None:
        self._receive = receive
        self._bytes = self._quotes = self._since_quote = 0
        self._escape = b""  # a backslash whose partner is in the next chunk

    async def __call__(self) -> Message:
        message = await self._receive()
        chunk = message.get("body", b"")
        bare = (self._escape + chunk).replace(b"\\\\", b"").replace(b'\\"', b"")
        self._escape = b"\\" * bare.endswith(b"\\")
        self._bytes += len(chunk)
        self._quotes += bare.count(b'"')
        _, quote, rest = bare.rpartition(b'"')
        self._since_quote = len(rest) + (0 if quote else self._since_quote)

        if self._bytes > BODY_BYTES.most:
            past = BODY_BYTES
        elif self._quotes // 2 > REQUEST_TEXTS.most + _OTHER_STRINGS:
            both = f"{REQUEST_PAIRS.most:,} pairs, or {REQUEST_TEXTS.most:,} {REQUEST_TEXTS.what}"
            raise HTTPException(413, f"The limit is {both}.")
        elif self._quotes % 2 and self._since_quote > _BYTES_PER_CHARACTER * TEXT_LENGTH.most:
            past = TEXT_LENGTH
        else:
            return message
        raise HTTPException(413, f"The limit is {past.most:,} {past.what}.")
