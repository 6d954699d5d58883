"""The registry. A measure is one module here and one line below."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from lexpath.errors import LexpathError
from lexpath.storage.home import measures_folder

if TYPE_CHECKING:
    from lexpath.queries.measures.base import Measure

PUBLISHED, BEST = "weighted", "best"  # `default.py` tells when each is the default


class Registered(NamedTuple):
    where: str  # module:class, imported when first used
    takes: Literal["words", "texts"]  # a measure of texts takes words too
    summary: str


LEADING = ("best", "weighted", "similar", "align")  # what most people need, so menus lead with them


MEASURES = {
    "best": Registered("best:Best", "texts", "the most accurate, for any words or texts"),
    "weighted": Registered("paths:CheapestPath", "words", "cheapest path, by the paper's weights"),
    "tuned": Registered("learned.tuned:Tuned", "words", "cheapest path, with learned weights"),
    "blend": Registered("learned.blend:Blend", "words", "shipped vectors and graph walks"),
    "similar": Registered("learned.similar:Similar", "words", "likeness rather than association"),
    "blend-neural": Registered("learned.blend:BlendNeural", "words", "blend, with encoder"),
    "similar-neural": Registered("learned.similar:SimilarNeural", "words", "similar, with encoder"),
    "align": Registered("align.measure:Align", "texts", "words matched by relatedness and rarity"),
    "align-neural": Registered("align.measure:AlignNeural", "texts", "align, with encoder"),
    "epmi": Registered("icgr.epmi:Epmi", "texts", "overlap of Extended-PMI associates"),
    "icgr": Registered("icgr.icgr:Icgr", "texts", "overlap of associates and their best glosses"),
    "path": Registered("classic.hierarchy:Path", "words", "shortest path through hypernyms"),
    "wup": Registered("classic.hierarchy:WuPalmer", "words", "Wu and Palmer"),
    "lch": Registered("classic.hierarchy:LeacockChodorow", "words", "Leacock and Chodorow"),
    "res": Registered("classic.hierarchy:Resnik", "words", "Resnik"),
    "lin": Registered("classic.hierarchy:Lin", "words", "Lin"),
    "jcn": Registered("classic.hierarchy:JiangConrath", "words", "Jiang and Conrath"),
    "lesk": Registered("classic.lesk:Lesk", "words", "overlap of definitions"),
}


def measure_class(name: str | None) -> Callable[..., Measure]:
    where = "default:Default" if name is None else MEASURES[name].where
    module, _, kind = where.partition(":")
    found: Callable[..., Measure] = getattr(import_module(f"{__name__}.{module}"), kind)
    return found


def available_measures() -> dict[str, Registered]:
    """The built-in measures, and those that `lexpath fit` has saved."""
    return MEASURES | {name: _fitted(file) for name, file in saved_files().items()}


def saved_files() -> dict[str, Path]:
    """By the measure's name. One whose name a built-in measure has since taken gains "-fitted"."""
    files = sorted(measures_folder().glob("*.json"))
    return {file.stem + "-fitted" * (file.stem in MEASURES): file for file in files}


def _fitted(file: Path) -> Registered:
    from lexpath.queries.measures.model import read_model

    with suppress(LexpathError, KeyError):  # it is listed all the same, and fails when it is used
        like = read_model(file).like
        return MEASURES[like]._replace(summary=f"{like}, fitted to your own ratings")
    return Registered("", "words", "fitted, but its file cannot be read")
