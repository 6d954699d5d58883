"""Routes about one word."""

from typing import Annotated

from fastapi import Query, Request, Response

from lexpath.api.http.inputs import MeasureName, NodeId, PerRelation, Relations, Word, Words, query
from lexpath.api.http.routing import answer, router_for
from lexpath.api.network import Network
from lexpath.results import Depths, Neighbourhood, Neighbours, Sense

router = router_for("Words")
Count = Annotated[int, Query(description="How many words.")]


@router.get("/near", response_model=Neighbours)
async def near(
    request: Request,
    word: Words,
    use: Relations,
    avoid: Relations,
    n: Count = 20,
    pos: Annotated[str | None, Query(description="noun, verb, adjective or adverb")] = None,
    measure: MeasureName = None,
    rare: Annotated[bool, Query(description="Include rare and archaic words.")] = False,
    offensive: Annotated[bool, Query(description="Include slurs and obscenities.")] = False,
) -> Response:
    """The most related words, with paths that `use` only some relations or `avoid` some."""

    def work(net: Network) -> Neighbours:
        options = {"pos": pos, "use": use, "avoid": avoid, "rare": rare, "offensive": offensive}
        return net.near_report(word, n, measure=measure, **options)

    return await answer(request, work, measure, n)


@router.get("/senses", response_model=list[Sense])
async def senses(request: Request, word: Word) -> Response:
    """A word's senses. To pin one, write the word, `#` and the synset's id."""
    return await answer(request, lambda net: net.senses(word))


@router.get("/around", response_model=Neighbourhood)
async def around(request: Request, node: NodeId, per_relation: PerRelation = 8) -> Response:
    """The cheapest few edges of each relation out of a node, and how many there are in all."""
    return await answer(request, lambda net: net.around(node, per_relation))


@router.get("/depth", response_model=Depths)
async def depth(request: Request, word: Word) -> Response:
    """Each sense's depth in the hierarchy, and its chain of hypernyms."""
    return await answer(request, lambda net: net.depth(word))


@router.get("/complete", response_model=list[str])
async def complete(
    request: Request, prefix: Annotated[str, query("What was typed.", "ora")], n: Count = 10
) -> Response:
    """The shortest words that begin with the prefix."""
    return await answer(request, lambda net: net.complete(prefix, n))
