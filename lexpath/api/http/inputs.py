"""The parameters and bodies of requests, with the examples that the OpenAPI page shows."""

from typing import Annotated, Any, TypeVar

from fastapi import Query
from pydantic import BaseModel, ConfigDict, Field

from lexpath.drawing import NARROWEST, WIDEST
from lexpath.queries.measures import DEFAULT_MEASURE, DEFAULT_TEXT_MEASURE

T = TypeVar("T")
Many = Annotated[list[T], Field(fail_fast=True)]

_WORD = "A word or phrase. `bank#v` pins a part of speech, and `bank#n#2` a sense."


def query(description: str, example: Any) -> Any:
    return Query(description=description, openapi_examples={str(example): {"value": example}})


First = Annotated[str, query(_WORD, "monk")]
Second = Annotated[str, query("Another word.", "oracle")]
Word = Annotated[str, query(_WORD, "car")]
NodeId = Annotated[str, query("A word, or a synset's id such as `02961779-n`.", "car")]
MeasureName = Annotated[str, Query(description="One of `/v1/measures`.")]
Paths = Annotated[int, Query(description="Also give this many cheapest paths, and the reverse.")]
Relations = Annotated[list[str], Query(default_factory=list, description="Names of relations.")]
PerRelation = Annotated[int, Query(description="The most edges to give of each relation.")]
Width = Annotated[int | None, Query(description=f"In pixels, from {NARROWEST} to {WIDEST}.")]


def _example(**fields: Any) -> ConfigDict:
    """A misspelt field is refused, or else its default would quietly be used."""
    return ConfigDict(extra="forbid", json_schema_extra={"examples": [fields]})


class CompareBody(BaseModel):
    model_config = _example(a="The test passed.", b="The test did not pass.")
    a: str
    b: str
    measure: str = DEFAULT_TEXT_MEASURE


class ChooseBody(BaseModel):
    model_config = _example(stem="levied", options=["imposed", "believed", "requested"])
    stem: str
    options: Many[str]
    measure: str = DEFAULT_MEASURE


class ScoreBody(BaseModel):
    model_config = _example(pairs=[["car", "automobile"], ["monk", "oracle"]])
    pairs: Many[tuple[str, str]]
    measure: str = DEFAULT_MEASURE


class MatrixBody(BaseModel):
    model_config = _example(words=["cat", "dog", "car"], others=["pet", "vehicle"])
    words: Many[str]
    others: Many[str] | None = Field(None, description="The columns. Without them, `words`.")
    measure: str = DEFAULT_MEASURE


class MatchBody(BaseModel):
    model_config = _example(queries=["apple", "hammer"], candidates=["fruit", "tool", "animal"])
    queries: Many[str]
    candidates: Many[str]
    n: int = Field(1, description="How many candidates to give for each query.")
    measure: str | None = Field(None, description="Without it, the default for words or texts.")


class ViewBody(BaseModel):
    model_config = _example(a="monk", b="oracle", paths=3)
    a: str
    b: str
    measure: str = DEFAULT_MEASURE
    paths: int = 0
    width: int | None = None
