"""Routes about two words or texts."""

from fastapi import Request, Response

from lexpath.api.http.inputs import ChooseBody, CompareBody, First, MeasureName, Paths, Second
from lexpath.api.http.routing import answer, router_for
from lexpath.results import Choice, Relatedness, Structure

router = router_for("Pairs")


@router.get("/relate", response_model=Relatedness)
async def relate(
    request: Request, a: First, b: Second, measure: MeasureName = None, paths: Paths = 0
) -> Response:
    """How related two words are, from 0 to 1, and the path that shows why."""
    return await answer(
        request, lambda net: net.relate(a, b, measure=measure, paths=paths), measure
    )


@router.post("/compare", response_model=Relatedness)
async def compare(request: Request, body: CompareBody) -> Response:
    """How related two short texts are, from 0 to 1, and why."""
    return await answer(
        request, lambda net: net.compare(body.a, body.b, measure=body.measure), body.measure
    )


@router.post("/choose", response_model=Choice)
async def choose(request: Request, body: ChooseBody) -> Response:
    """The option that is most related to the stem, as in a synonym test."""
    return await answer(
        request,
        lambda net: net.choose(body.stem, body.options, measure=body.measure),
        body.measure,
        len(body.options),
    )


@router.get("/ssi", response_model=Structure, summary="SSI")
async def ssi(request: Request, a: First, b: Second) -> Response:
    """The Semantic Structural Information of two words, with its GSSI and LSSI."""
    return await answer(request, lambda net: net.ssi(a, b))
