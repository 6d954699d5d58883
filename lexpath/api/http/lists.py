"""Routes that match, classify and group lists, and that read and write files for the page."""

import io
from functools import lru_cache
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from fastapi import Request, Response
from pydantic import BaseModel, Field

from lexpath import limits
from lexpath.api.http.inputs import Body, Many, example
from lexpath.api.http.routing import answer, router_for
from lexpath.api.network import Network
from lexpath.errors import InputError
from lexpath.queries.tasks.classifying import Classification
from lexpath.queries.tasks.clustering import Grouping
from lexpath.queries.tasks.matching import Matches, check_candidates
from lexpath.storage.indexes import latest_save
from lexpath.tables import Layout, read_list
from lexpath.tables.writer import write_csv

if TYPE_CHECKING:
    from lexpath.api.index import Index

router = router_for("Lists")
_INDEXES_KEPT = 8
_PAIRS_FOR_A_TEXT = 20  # about what it costs to look one up or to learn from it


class MatchBody(Body):
    model_config = example(queries=["apple", "hammer"], candidates=["fruit", "tool", "animal"])
    queries: Many[str]
    candidates: Many[str] | None = None
    index: str | None = Field(None, description="A saved index, in place of `candidates`.")
    n: int = Field(1, description="How many candidates to give for each query.")
    min_score: float = Field(0, description="Leave out matches that score less.")


class ClassifyBody(BaseModel):
    model_config = example(texts=["apple", "saw"], examples={"fruit": ["pear"], "tool": []})
    texts: Many[str]
    examples: dict[str, Many[str]] = Field(description="Each label's examples, if it has any.")
    cutoff: float | None = Field(None, description="Without it, the examples set it.")


class ClusterBody(BaseModel):
    model_config = example(texts=["dog", "cat", "horse", "car", "bus", "truck"])
    texts: Many[str]
    n: int | None = Field(None, description="How many groups. Without it, as many as fit best.")
    duplicates: bool = Field(False, description="Group only texts that are nearly the same.")


class TableBody(BaseModel):
    rows: Many[list[str | int | float | None]]


@router.post("/match", response_model=Matches)
async def match(request: Request, body: MatchBody) -> Response:
    """The best candidates for each query, with reasons."""
    check_candidates(body.candidates is not None, body.index, body.measure)
    if body.index is not None:
        limits.REQUEST_ROUTED.check(len(body.queries))
    pairs = len(body.queries) * (len(body.candidates or ()) or _PAIRS_FOR_A_TEXT)
    limits.REQUEST_COMPARISONS.check(pairs)

    def work(net: Network) -> Matches:
        options: dict[str, Any] = {"n": body.n, "min_score": body.min_score}
        if body.index is not None:
            return _index(net, latest_save(body.index)).match_report(body.queries, **options)
        return net.match_report(
            body.queries, body.candidates or [], measure=body.measure, **options
        )

    return await answer(request, work, body.measure, pairs)


@lru_cache(_INDEXES_KEPT)
def _index(net: Network, save: Path) -> "Index":
    """Each new save is opened when it is first asked for."""
    return net.open_index(save.parent.name)


@router.post("/classify", response_model=Classification)
async def classify(request: Request, body: ClassifyBody) -> Response:
    """A label for each text, with a confidence and a reason, or the status `none`."""
    size = len(body.texts) + sum(1 + len(some) for some in body.examples.values())
    limits.REQUEST_ROUTED.check(size)
    return await answer(
        request,
        lambda net: net.classifier(body.examples).report(body.texts, body.cutoff),
        pairs=size * _PAIRS_FOR_A_TEXT,
    )


@router.post("/cluster", response_model=Grouping)
async def cluster(request: Request, body: ClusterBody) -> Response:
    """Groups of words or texts, each with a name."""
    limits.REQUEST_ROUTED.check(len(body.texts))
    return await answer(
        request,
        lambda net: net.cluster_report(body.texts, body.n, duplicates=body.duplicates),
        pairs=len(body.texts) * _PAIRS_FOR_A_TEXT,
    )


@router.post("/view/list", include_in_schema=False)
async def view_list(request: Request, name: str = "", column: str = "") -> Response:
    """The items in a file that was dropped on the page. The body is the file."""
    content, suffix = await request.body(), PurePath(name).suffix[1:9]

    def work(_: Network) -> dict[str, list[str]]:
        with TemporaryDirectory() as folder:
            file = Path(folder, f"list.{suffix}" if suffix.isalnum() else "list")
            file.write_bytes(content)
            try:
                items = read_list(file, Layout([column] if column else [])).items
            except InputError as error:
                raise type(error)(str(error).replace(str(file), name[:80])) from None
        limits.REQUEST_TEXTS.check(len(items))
        return {"items": items}

    return await answer(request, work, pairs=len(content) // 100)


@router.post("/view/csv", include_in_schema=False)
async def view_csv(request: Request, body: TableBody) -> Response:
    """Rows as CSV for the page to download, written as the commands write it."""

    def work(_: Network) -> dict[str, str]:
        write_csv(file := io.BytesIO(), body.rows, exact_cells=False)
        return {"csv": file.getvalue().decode()}

    return await answer(request, work, pairs=len(body.rows))
