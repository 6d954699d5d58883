"""What routes share: the network, the reading of bodies, and threads to work on."""

from collections.abc import Callable, Coroutine
from typing import Any

import orjson
from anyio import to_thread
from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute

from lexpath.api.http.replies import PROBLEMS, Reply
from lexpath.api.network import Network

LARGE_AT_ONCE = 2
_MOST_PAIRS_IF_SMALL = 200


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


def network(request: Request) -> Network:
    opened: Network = request.app.state.network
    return opened


async def answer(request: Request, work: Callable[[Network], object], pairs: int = 1) -> Reply:
    """Work on a thread. Large jobs queue among themselves, so that small ones always find one."""
    queue = request.app.state.large_jobs if pairs > _MOST_PAIRS_IF_SMALL else None
    return await to_thread.run_sync(
        lambda: Reply(work(network(request))), limiter=queue, abandon_on_cancel=True
    )
