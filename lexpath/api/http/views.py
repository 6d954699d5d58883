"""Routes that draw, for the page and for anyone who wants a picture."""

from dataclasses import dataclass

from fastapi import Request, Response

from lexpath.api.browser import cypher_for
from lexpath.api.http.inputs import (
    First,
    MeasureName,
    NodeId,
    Paths,
    PerRelation,
    Second,
    ViewBody,
    Width,
)
from lexpath.api.http.routing import answer, router_for
from lexpath.api.network import Network
from lexpath.drawing import to_svg
from lexpath.results import Neighbourhood, Relatedness

router = router_for("Drawings")
_SVG = "image/svg+xml"


@dataclass(frozen=True, slots=True)
class PairView:
    """`browser` opens `cypher` in Neo4j Browser. It is null if no Neo4j server is known."""

    result: Relatedness
    svg: str
    cypher: str
    browser: str | None


@dataclass(frozen=True, slots=True)
class NodeView:
    result: Neighbourhood
    svg: str


@router.get("/draw", response_class=Response, responses={200: {"content": {_SVG: {}}}})
async def draw(
    request: Request,
    a: First,
    b: Second,
    measure: MeasureName = None,
    paths: Paths = 0,
    width: Width = None,
) -> Response:
    """The result of `/v1/relate` as an SVG picture."""

    def work(net: Network) -> Response:
        result = net.relate(a, b, measure=measure, paths=paths)
        return Response(to_svg(result, width), media_type=_SVG)

    return await answer(request, work, measure)


@router.post("/view/pair", response_model=PairView)
async def view_pair(request: Request, body: ViewBody) -> Response:
    """What the page shows for two words or texts: the result, its drawing and its Cypher."""

    def work(net: Network) -> PairView:
        result = net.relate(body.a, body.b, measure=body.measure, paths=body.paths)
        cypher = cypher_for(result)
        return PairView(result, to_svg(result, body.width), cypher, net.browser_link(cypher))

    return await answer(request, work, body.measure)


@router.get("/view/around", response_model=NodeView)
async def view_around(
    request: Request, node: NodeId, per_relation: PerRelation = 8, width: Width = None
) -> Response:
    """What the page shows for one node: its neighbourhood, and the drawing of that."""

    def work(net: Network) -> NodeView:
        result = net.around(node, per_relation)
        return NodeView(result, to_svg(result, width))

    return await answer(request, work)
