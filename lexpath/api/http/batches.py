"""Routes about many words or texts. An unknown word gives null, and the rest are answered."""

from dataclasses import dataclass

from fastapi import Request

from lexpath import limits
from lexpath.api.http.inputs import MatchBody, MatrixBody, ScoreBody
from lexpath.api.http.replies import Reply
from lexpath.api.http.routing import answer, router_for
from lexpath.queries.tasks import batches, matching

router = router_for("Batches")


# The library's results hold arrays, which a schema must describe as the lists that they become.
@dataclass(frozen=True)
class Scores(batches.Scores):
    """A score for each pair, in order. `unscored` counts the nulls."""

    scores: list[float | None]  # type: ignore[assignment]


@dataclass(frozen=True)
class Matrix(batches.Matrix):
    """`scores[i][j]` is for `rows[i]` and `columns[j]`."""

    scores: list[list[float | None]]  # type: ignore[assignment]


@router.post("/score", response_model=Scores)
async def score(request: Request, body: ScoreBody) -> Reply:
    """A score for each pair of words or texts."""
    limits.REQUEST_PAIRS.check(len(body.pairs))
    return await answer(
        request,
        lambda net: batches.score_pairs(net.context.measure(body.measure), body.pairs),
        len(body.pairs),
    )


@router.post("/matrix", response_model=Matrix)
async def matrix(request: Request, body: MatrixBody) -> Reply:
    """The score of each word with each of the others, or with each other."""
    cells = len(body.words) * len(body.words if body.others is None else body.others)
    limits.REQUEST_CELLS.check(cells)
    return await answer(
        request,
        lambda net: batches.score_matrix(
            net.context.measure(body.measure), body.words, body.others
        ),
        cells,
    )


@router.post("/match", response_model=matching.Matches)
async def match(request: Request, body: MatchBody) -> Reply:
    """The best candidates for each query, with reasons."""
    pairs = len(body.queries) * len(body.candidates)
    limits.REQUEST_COMPARISONS.check(pairs)
    return await answer(
        request,
        lambda net: matching.match(
            net.context, body.queries, body.candidates, body.n, body.measure
        ),
        pairs,
    )
