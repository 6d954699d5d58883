"""Routes about the server and its network."""

from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter, Request, Response

from lexpath.api.http.replies import PROBLEMS
from lexpath.api.http.routing import answer, router_for
from lexpath.api.network import Network
from lexpath.results import Info, MeasureInfo, Provenance

router = router_for("Server")
health = APIRouter(tags=["Server"], responses={503: PROBLEMS[503]})


@dataclass(frozen=True, slots=True)
class Health:
    status: Literal["ok"]
    network: Provenance


@router.get("/measures", response_model=list[MeasureInfo])
async def measures(request: Request) -> Response:
    """The measures, your fitted ones too. Those that most people need come first."""
    return await answer(request, Network.measures)


@router.get("/info", response_model=Info)
async def info(request: Request) -> Response:
    """What the network holds and what it was made from."""
    return await answer(request, Network.info)


@health.get("/healthz", response_model=Health, summary="Health")
async def healthz(request: Request) -> Response:
    """Whether the store answers now. It needs no key."""

    def work(net: Network) -> Health:
        net.ping()
        return Health("ok", net.provenance)

    return await answer(request, work)
