"""Routes about the server and its network."""

from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter, Request

from lexpath.api.http.replies import PROBLEMS, Reply
from lexpath.api.http.routing import answer, router_for
from lexpath.api.network import Network
from lexpath.queries.measures import DEFAULT_MEASURE, DEFAULT_TEXT_MEASURE, available_measures
from lexpath.results import Info, Provenance

router = router_for("Server")
health = APIRouter(tags=["Server"], responses={503: PROBLEMS[503]})


@dataclass(frozen=True, slots=True)
class Listed:
    """A measure. One that takes texts takes words too."""

    name: str
    takes: Literal["words", "texts"]
    summary: str
    default: bool


@dataclass(frozen=True, slots=True)
class Health:
    status: Literal["ok"]
    network: Provenance


@router.get("/measures", response_model=list[Listed])
def measures() -> Reply:
    """The built-in measures, and those that `lexpath fit` has saved."""
    defaults = DEFAULT_MEASURE, DEFAULT_TEXT_MEASURE
    rows = available_measures().items()
    return Reply([Listed(name, row.takes, row.summary, name in defaults) for name, row in rows])


@router.get("/info", response_model=Info)
async def info(request: Request) -> Reply:
    """What the network holds and what it was made from."""
    return await answer(request, Network.info)


@health.get("/healthz", response_model=Health, summary="Health")
async def healthz(request: Request) -> Reply:
    """Whether the store answers now. It needs no key."""

    def work(net: Network) -> Health:
        net.context.store.nodes(["entity"])
        return Health("ok", net.provenance)

    return await answer(request, work)
