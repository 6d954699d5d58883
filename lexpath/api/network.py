"""An open network: the Python way in, which the command line and HTTP also use."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

from lexpath import __version__, limits
from lexpath.api.arguments import pairs_of, text_of, texts_of
from lexpath.api.reference import Folder, Server
from lexpath.graph.relations import allowed_relations
from lexpath.graph.store import Store
from lexpath.queries.measures import DEFAULT_MEASURE, DEFAULT_TEXT_MEASURE
from lexpath.queries.measures.context import Context
from lexpath.queries.tasks.choosing import choose
from lexpath.results import Choice, Info, Neighbour, Neighbourhood, Provenance, Relatedness, Sense
from lexpath.runtime.types import Floats
from lexpath.text.lexicon import pos_named

if TYPE_CHECKING:
    import pandas as pd

    from lexpath.queries.tasks.evaluation import Evaluation
    from lexpath.queries.tasks.fitting import Fit
    from lexpath.results import Depths, Structure
    from lexpath.tables import Layout, Source


def _drawn(result: Relatedness) -> str:
    from lexpath.drawing import to_svg

    return to_svg(result)


Relatedness._repr_svg_ = _drawn  # type: ignore[attr-defined]  # Jupyter draws what has this


class Network:
    """Made by `lexpath.open`. It is safe to share between threads, and pickles as a reference."""

    def __init__(self, reference: Folder | Server, store: Store | None = None) -> None:
        self._reference = reference
        self._context = Context(store) if store else None

    @property
    def context(self) -> Context:
        """The store as it is now, with its lexicon and measures."""
        context = self._context
        store = context.store.latest() if context else self._reference.connect()
        if context is None or store is not context.store:
            context = self._context = Context(store)
        return context

    @property
    def provenance(self) -> Provenance:
        """The wordnet, weights and corpus behind every result."""
        return self.context.store.manifest.provenance

    @property
    def is_embedded(self) -> bool:
        return isinstance(self._reference, Folder)

    def relate(
        self, a: str, b: str, *, measure: str = DEFAULT_MEASURE, paths: int = 0
    ) -> Relatedness:
        """How related two words are, and why. `paths` asks for that many cheapest paths."""
        limits.PATHS.check_count(paths, least=0)
        return self.context.measure(measure).explain(text_of(a), text_of(b), paths)

    def compare(self, a: str, b: str, *, measure: str = DEFAULT_TEXT_MEASURE) -> Relatedness:
        """How related two short texts are, and why."""
        return self.relate(a, b, measure=measure)

    def score(self, pairs: Iterable[Any], *, measure: str = DEFAULT_MEASURE) -> Floats:
        """A score for each pair or DataFrame row, on all cores. An unknown word gives NaN."""
        return self.context.measure(measure).scores(pairs_of(pairs))

    def matrix(
        self,
        words: Iterable[str],
        others: Iterable[str] | None = None,
        *,
        measure: str = DEFAULT_MEASURE,
    ) -> pd.DataFrame:
        """The score of each word with each of `others`, or with each other."""
        import pandas as pd

        rows = texts_of(words, "words")
        columns = rows if others is None else texts_of(others, "others")
        limits.MATRIX_CELLS.check(len(rows) * len(columns))
        chosen = self.context.measure(measure)
        frame = pd.DataFrame(chosen.matrix(rows, columns), rows, columns, copy=False)
        frame.attrs = {"measure": measure, "network": chosen.store.manifest.provenance.id}
        return frame

    def near(
        self,
        word: str,
        n: int = 20,
        *,
        measure: str = DEFAULT_MEASURE,
        pos: str | None = None,
        use: Iterable[str] = (),
        avoid: Iterable[str] = (),
    ) -> list[Neighbour]:
        """The n most related words with their paths, which `use` or `avoid` those relations."""
        limits.NEIGHBOURS.check_count(n)
        letter, relations = pos_named(pos) if pos else None, allowed_relations(use, avoid)
        return self.context.measure(measure).near(text_of(word), n, letter, relations)

    def choose(
        self, stem: str, options: Iterable[str], *, measure: str = DEFAULT_MEASURE
    ) -> Choice:
        """The option that is most related to `stem`."""
        return choose(self.context.measure(measure), text_of(stem), texts_of(options, "options"))

    def match(
        self,
        queries: Iterable[str],
        candidates: Iterable[str],
        n: int = 1,
        *,
        measure: str | None = None,
    ) -> pd.DataFrame:
        """The n best candidates for each query, with reasons."""
        from lexpath.queries.tasks.matching import match_frame

        texts = texts_of(queries, "queries"), texts_of(candidates, "candidates")
        return match_frame(self.context, *texts, n, measure)

    def evaluate(
        self, source: Source, *, measure: str = DEFAULT_MEASURE, layout: Layout | None = None
    ) -> Evaluation:
        """How well a measure agrees with a file or DataFrame of rated pairs or questions."""
        from lexpath.queries.tasks.evaluation import evaluate

        return evaluate(self.context.measure(measure), source, layout)

    def fit(
        self, source: Source, name: str, *, like: str | None = None, layout: Layout | None = None
    ) -> Fit:
        """Refit `like`, by default blend or align, to rated pairs, and save it as `name`."""
        from lexpath.queries.tasks.fitting import fit

        return fit(self.context, source, name, like, layout)

    def senses(self, word: str) -> list[Sense]:
        """The senses of a word's base forms, or those that it is pinned to."""
        return self.context.lexicon.senses(text_of(word))

    def around(self, node: str, per_relation: int = 8) -> Neighbourhood:
        """The cheapest few edges of each relation out of a word, or a synset's id."""
        limits.NEIGHBOURS.check_count(per_relation)
        context = self.context
        if node not in context.store.nodes([text_of(node)]):
            node = context.lexicon.phrase(node)[0].words[0]
        return context.store.around(node, per_relation)

    def complete(self, prefix: str, n: int = 10) -> list[str]:
        """The shortest words that begin with `prefix`."""
        limits.NEIGHBOURS.check_count(n)
        limits.WORD_LENGTH.check(len(text_of(prefix)))
        return self.context.lexicon.completions(prefix, n)

    def depth(self, word: str) -> Depths:
        """Each sense's depth in the hierarchy, and its chain of hypernyms."""
        from lexpath.queries.measures.icgr.ssi import depths

        return depths(self.context, text_of(word))

    def ssi(self, a: str, b: str) -> Structure:
        """The Semantic Structural Information of two words."""
        from lexpath.queries.measures.icgr.ssi import structure

        return structure(self.context, text_of(a), text_of(b))

    def info(self) -> Info:
        """What the network holds and what it was made from."""
        store = self.context.store
        size, weights = store.size(), store.manifest.weights.in_full()
        counts = size["words"] + size["synsets"], size["words"], size["synsets"], size["edges"]
        return Info(store.manifest.provenance, self._reference.place, *counts, weights, __version__)

    def close(self) -> None:
        """Let go of the store. A later query would open it again."""
        context, self._context = self._context, None
        if context:
            context.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self._reference,)

    def __repr__(self) -> str:
        return f"<lexpath.Network at {self._reference.place}>"


@lru_cache(maxsize=4)
def _unpickled(reference: Folder | Server) -> Network:
    """A worker opens it once, at its first query: an error while unpickling would hang a pool."""
    return Network(reference)
