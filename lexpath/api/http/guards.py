"""What is refused before a route sees it: a foreign host, a wrong key, too much or too slow."""

import asyncio
import time
from functools import lru_cache
from hmac import compare_digest
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from fastapi import HTTPException, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from lexpath.api.http.replies import busy, problem
from lexpath.api.http.routing import MOST_BYTES_IF_SMALL
from lexpath.limits import (
    BODY_BYTES,
    HEAD_BYTES,
    HELD_BYTES,
    REQUEST_PAIRS,
    REQUEST_TEXTS,
    TEXT_LENGTH,
    UPLOAD_SECONDS,
)

KEY_VARIABLE = "LEXPATH_API_KEY"
_OTHER_STRINGS = 8  # a body's field names, and its measure
_BYTES_PER_CHARACTER = 12  # an emoji, as two escapes
_SLOWEST_UPLOAD = 5_000  # bytes a second


@lru_cache(64)
def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower().rstrip(".").rpartition(".")[2] == "localhost"


class TimedConnection(H11Protocol):
    """Closes if a request's headers do not come in time. Uvicorn would wait for them forever."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._await_request()

    def on_response_complete(self) -> None:
        self._timer.cancel()
        self._await_request()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def _await_request(self) -> None:
        last = self.cycle

        def close_if_none_came() -> None:
            if self.cycle is last:
                self.transport.close()

        self._timer = self.loop.call_later(UPLOAD_SECONDS.most, close_if_none_came)


class Guard:
    """With a key, the API answers whoever has it. Without one, it answers only this machine."""

    def __init__(self, app: ASGIApp, key: str | None) -> None:
        self._app = app
        self._key = key.encode() if key else None
        self._uploads: set[Upload] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (refusal := self._refusal(scope)):
            await refusal(scope, receive, send)
        elif scope.get("method") == "POST":
            is_json = not scope["path"].endswith("/view/list")  # whose body is a user's file
            self._uploads.add(upload := Upload(receive, self._uploads, is_json))
            try:
                await self._app(scope, upload, send)
            finally:
                self._uploads.remove(upload)
        else:
            await self._app(scope, receive, send)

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
        head = len(scope["query_string"]) + len(scope["path"]) + sum(map(len, headers.values()))
        body = int(headers.get(b"content-length", 0))
        for limit, size in ((HEAD_BYTES, head), (BODY_BYTES, body)):
            if size > limit.most:
                return problem(413, f"The limit is {limit.most:,} {limit.what}.")
        return None


@lru_cache(64)
def _names_this_machine(header: bytes) -> bool:
    try:
        return is_loopback(urlsplit(f"//{header.decode()}").hostname or "")
    except ValueError:
        return False


class Upload:
    """Receives a body, and stops as soon as it stalls or has too many bytes or JSON strings."""

    def __init__(self, receive: Receive, unanswered: "set[Upload]", is_json: bool) -> None:
        self._is_json = is_json
        self._receive = receive
        self._unanswered = unanswered
        self._seconds_left: float | None = UPLOAD_SECONDS.most  # None once the body has come
        self._bytes = self._quotes = self._since_quote = 0
        self._escape = b""  # a backslash whose partner is in the next chunk

    async def __call__(self) -> Message:
        if self._seconds_left is None:
            return await self._receive()
        deadline = time.monotonic() + self._seconds_left
        try:
            message = await asyncio.wait_for(self._receive(), self._seconds_left)
        except TimeoutError:
            detail = f"The body came too slowly, or stalled for {UPLOAD_SECONDS.most} seconds."
            raise HTTPException(408, detail, {"Connection": "close"}) from None
        chunk = message.get("body", b"")
        # Each byte earns a little time, so that a trickle ends as a stall does.
        earned = deadline - time.monotonic() + len(chunk) / _SLOWEST_UPLOAD
        self._seconds_left = min(earned, UPLOAD_SECONDS.most) if message.get("more_body") else None
        self._count(chunk)
        return message

    def _count(self, chunk: bytes) -> None:
        bare = (self._escape + chunk).replace(b"\\\\", b"").replace(b'\\"', b"")
        self._escape = b"\\" * bare.endswith(b"\\")
        self._bytes += len(chunk)
        self._quotes += bare.count(b'"') if self._is_json else 0
        _, quote, rest = bare.rpartition(b'"')
        self._since_quote = len(rest) + (0 if quote else self._since_quote)

        if self._bytes > BODY_BYTES.most:
            past = BODY_BYTES
        elif self._quotes // 2 > REQUEST_TEXTS.most + _OTHER_STRINGS:
            both = f"{REQUEST_PAIRS.most:,} pairs, or {REQUEST_TEXTS.most:,} {REQUEST_TEXTS.what}"
            raise HTTPException(413, f"The limit is {both}.")
        elif self._quotes % 2 and self._since_quote > _BYTES_PER_CHARACTER * TEXT_LENGTH.most:
            past = TEXT_LENGTH
        elif (
            self._bytes > MOST_BYTES_IF_SMALL
            and sum(u._bytes for u in self._unanswered) > HELD_BYTES.most
        ):
            self._bytes = 0
            raise busy(HELD_BYTES)
        else:
            return
        raise HTTPException(413, f"The limit is {past.most:,} {past.what}.")
