"""What routes share: the reading of bodies, and the way to the network."""

from collections.abc import Callable, Coroutine
from typing import Any

import orjson
from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute

from lexpath.api.http.queues import Queues
from lexpath.api.http.replies import PROBLEMS, Reply
from lexpath.api.network import Network

_MOST_PAIRS_IF_SMALL, MOST_BYTES_IF_SMALL = 200, 250_000


class _StrictRequest(Request):
    async def json(self) -> Any:
        """orjson is quick, and refuses half a surrogate pair, which is no text."""
        return orjson.loads(await self.body())


class _Route(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def strictly(request: Request) -> Response:
            return await handler(_StrictRequest(request.scope, request.receive))

        return strictly if self.body_field else handler


def router_for(tag: str) -> APIRouter:
    return APIRouter(prefix="/v1", tags=[tag], responses=PROBLEMS, route_class=_Route)


async def answer(
    request: Request, work: Callable[[Network], object], measure: str | None = None, pairs: int = 1
) -> Response:
    """The result of `work`, as JSON unless it is a response already.

    A measure's first use may be slow, so small requests queue by route and measure.
    """
    queues: Queues = request.app.state.queues
    is_batch = pairs > _MOST_PAIRS_IF_SMALL or (
        request.method == "POST" and len(await request.body()) > MOST_BYTES_IF_SMALL
    )

    def respond() -> Response:
        result = work(request.app.state.network)
        return result if isinstance(result, Response) else Reply(result)

    queue = queues.batches if is_batch else queues.small((request.scope["path"], measure))
    return await queue.run(respond, request.receive)
