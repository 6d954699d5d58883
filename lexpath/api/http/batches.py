"""Routes about many words or texts. An unknown word scores null, and the rest are answered."""

from dataclasses import dataclass

from fastapi import Request, Response

from lexpath import limits
from lexpath.api.http.inputs import EmbedBody, MatrixBody, ScoreBody
from lexpath.api.http.routing import answer, router_for
from lexpath.api.network import Network
from lexpath.queries.tasks import batches  # for the schemas of the results
from lexpath.results import Provenance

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


@dataclass(frozen=True)
class Embeddings:
    """A vector of length 1 for each text, in order. An empty text has zeros."""

    network: Provenance
    vectors: list[list[float]]


@router.post("/score", response_model=Scores)
async def score(request: Request, body: ScoreBody) -> Response:
    """A score for each pair of words or texts."""
    limits.REQUEST_PAIRS.check(len(body.pairs))
    return await answer(
        request,
        lambda net: net.score_report(body.pairs, measure=body.measure, reasons=body.reasons),
        body.measure,
        len(body.pairs),
    )


@router.post("/matrix", response_model=Matrix)
async def matrix(request: Request, body: MatrixBody) -> Response:
    """The score of each word with each of the others, or with each other."""
    cells = len(body.words) * len(body.words if body.others is None else body.others)
    limits.REQUEST_CELLS.check(cells)
    return await answer(
        request,
        lambda net: net.matrix_report(body.words, body.others, measure=body.measure),
        body.measure,
        cells,
    )


@router.post("/embed", response_model=Embeddings)
async def embed(request: Request, body: EmbedBody) -> Response:
    """A vector for each word or text, for clustering or for a vector store."""
    limits.REQUEST_VECTORS.check(len(body.texts))

    def work(net: Network) -> dict[str, object]:
        return {"network": net.provenance, "vectors": net.embed(body.texts)}

    return await answer(request, work, pairs=len(body.texts))
