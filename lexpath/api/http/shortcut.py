"""The commonest request, answered at once.

Routing, validation and the hop to a thread would take several times as long as its one search.
"""

from contextlib import suppress
from urllib.parse import parse_qsl

from starlette.types import ASGIApp, Receive, Scope, Send

from lexpath.api.http.replies import Reply
from lexpath.api.network import Network
from lexpath.errors import LexpathError
from lexpath.queries.measures import DEFAULT_MEASURE


class Shortcut:
    """Takes `/v1/relate` for two entries of a snapshot. All else goes on to the routes."""

    def __init__(self, app: ASGIApp, network: Network) -> None:
        self._app = app
        self._network = network

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_relate = scope.get("path") == "/v1/relate" and scope["method"] == "GET"
        reply = self._reply(scope["query_string"].decode("latin-1")) if is_relate else None
        await (reply or self._app)(scope, receive, send)

    def _reply(self, query: str) -> Reply | None:
        match dict(parse_qsl(query, keep_blank_values=True)):
            case {"a": a, "b": b, **rest} if rest in ({}, {"measure": DEFAULT_MEASURE}):
                with suppress(LexpathError, OSError):  # the route will name the cause
                    context = self._network.context
                    if all(len(terms) == 1 for terms in context.lexicon.phrases((a, b)).values()):
                        return Reply(context.measure(DEFAULT_MEASURE).explain(a, b))
        return None
