"""The parameters and bodies of requests, with the examples that the OpenAPI page shows."""

from typing import Annotated, Any, TypeVar

from fastapi import Query
from pydantic import BaseModel, ConfigDict, Field

from lexpath.drawing import NARROWEST, WIDEST

T = TypeVar("T")
Many = Annotated[list[T], Field(fail_fast=True)]

_WORD = "A word or phrase. `bank#v` pins a part of speech, and `bank#n#2` a sense."
_MEASURE = "One of `/v1/measures`. Without it, the default of the command of the same name."


def query(description: str, example: Any) -> Any:
    return Query(description=description, openapi_examples={str(example): {"value": example}})


First = Annotated[str, query(_WORD, "monk")]
Second = Annotated[str, query("Another word.", "oracle")]
Word = Annotated[str, query(_WORD, "car")]
NodeId = Annotated[str, query("A word, or a synset's id such as `02961779-n`.", "car")]
Words = Annotated[
    list[str], Query(description=f"{_WORD} Repeat it for several.", examples=[["car"]])
]
MeasureName = Annotated[str | None, Query(description=_MEASURE)]
Paths = Annotated[int, Query(description="Also give this many cheapest paths, and the reverse.")]
Relations = Annotated[list[str], Query(default_factory=list, description="Names of relations.")]
PerRelation = Annotated[int, Query(description="The most edges to give of each relation.")]
Width = Annotated[int | None, Query(description=f"In pixels, from {NARROWEST} to {WIDEST}.")]


def example(**fields: Any) -> ConfigDict:
    """A misspelt field is refused, or else its default would quietly be used."""
    return ConfigDict(extra="forbid", json_schema_extra={"examples": [fields]})


class Body(BaseModel):
    measure: str | None = Field(None, description=_MEASURE)


class CompareBody(Body):
    model_config = example(a="The test passed.", b="The test did not pass.")
    a: str
    b: str


class ChooseBody(Body):
    model_config = example(stem="levied", options=["imposed", "believed", "requested"])
    stem: str
    options: Many[str]


class ScoreBody(Body):
    model_config = example(pairs=[["car", "automobile"], ["monk", "oracle"]])
    pairs: Many[tuple[str, str]]
    reasons: bool = Field(False, description="Add a sentence for each pair.")


class MatrixBody(Body):
    model_config = example(words=["cat", "dog", "car"], others=["pet", "vehicle"])
    words: Many[str]
    others: Many[str] | None = Field(None, description="The columns. Without them, `words`.")


class EmbedBody(BaseModel):
    model_config = example(texts=["car", "ice cream"])
    texts: Many[str]


class ViewBody(Body):
    model_config = example(a="monk", b="oracle", paths=3)
    a: str
    b: str
    paths: int = 0
    width: int | None = None


class TagBody(BaseModel):
    model_config = example(text="We fished from the bank.")
    text: str
    targets: Many[tuple[int, int, str]] | None = Field(
        None, description="Tag just these. Each is a start, an end and a word, such as `bank#n`."
    )


class TagEachBody(BaseModel):
    model_config = example(texts=["I caught a bass.", "I play the bass."])
    texts: Many[str]
