"""Routes about one word."""

from typing import Annotated

from fastapi import Query, Request

from lexpath.api.http.inputs import MeasureName, NodeId, PerRelation, Relations, Word, query
from lexpath.api.http.replies import Reply
from lexpath.api.http.routing import answer, router_for
from lexpath.api.network import Network
from lexpath.queries.measures import DEFAULT_MEASURE
from lexpath.results import Depths, Neighbourhood, Neighbours, Sense

router = router_for("Words")
Count = Annotated[int, Query(description="How many words.")]


@router.get("/near", response_model=Neighbours)
async def near(
    request: Request,
    word: Word,
    use: Relations,
    avoid: Relations,
    n: Count = 20,
    pos: Annotated[str | None, Query(description="noun, verb, adjective or adverb")] = None,
    measure: MeasureName = DEFAULT_MEASURE,
) -> Reply:
    """The most related words, with paths that `use` only some relations or `avoid` some."""

    def work(net: Network) -> Neighbours:
        found = net.near(word, n, measure=measure, pos=pos, use=use, avoid=avoid)
        note = net.context.lexicon.fallback_note(word)
        return Neighbours(word, measure, tuple(found), net.provenance, (note,) if note else ())

    return await answer(request, work, n)


@router.get("/senses", response_model=list[Sense])
async def senses(request: Request, word: Word) -> Reply:
    """A word's senses. To pin one, write the word, `#` and the synset's id."""
    return await answer(request, lambda net: net.senses(word))


@router.get("/around", response_model=Neighbourhood)
async def around(request: Request, node: NodeId, per_relation: PerRelation = 8) -> Reply:
    """The cheapest few edges of each relation out of a node, and how many there are in all."""
    return await answer(request, lambda net: net.around(node, per_relation))


@router.get("/depth", response_model=Depths)
async def depth(request: Request, word: Word) -> Reply:
    """Each sense's depth in the hierarchy, and its chain of hypernyms."""
    return await answer(request, lambda net: net.depth(word))


@router.get("/complete", response_model=list[str])
async def complete(
    request: Request, prefix: Annotated[str, query("What was typed.", "ora")], n: Count = 10
) -> Reply:
    """The shortest words that begin with the prefix."""
    return await answer(request, lambda net: net.complete(prefix, n))
