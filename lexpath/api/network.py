"""An open network: the Python way in, which the command line and HTTP also use."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from lexpath import __version__, limits
from lexpath.api.arguments import examples_of, pairs_of, text_of, texts_of
from lexpath.api.reference import Folder, Server
from lexpath.graph.store import Store
from lexpath.queries.measures import BEST, LEADING, PUBLISHED, available_measures
from lexpath.queries.measures.base import Measure
from lexpath.queries.measures.context import Context
from lexpath.queries.reasons import explained
from lexpath.queries.tasks import batches, matching
from lexpath.queries.tasks.batches import Matrix, Scores
from lexpath.queries.tasks.choosing import choose
from lexpath.queries.tasks.matching import Matches, QueryMatches
from lexpath.results import (
    Choice,
    Info,
    MeasureInfo,
    Neighbour,
    Neighbourhood,
    Neighbours,
    Provenance,
    Relatedness,
    Sense,
)
from lexpath.runtime.types import Floats

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import pandas as pd

    from lexpath.api.index import Index
    from lexpath.queries.tasks.classifying import Classifier
    from lexpath.queries.tasks.clustering import Grouping
    from lexpath.queries.tasks.evaluation import Evaluation
    from lexpath.queries.tasks.fitting import Fit
    from lexpath.results import Depths, Structure, Tag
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

    def relate(self, a: str, b: str, *, measure: str | None = None, paths: int = 0) -> Relatedness:
        """How related two words are, from 0 to 1, and why.

        Args:
            a: A word, an entry such as "ice cream", or a pinned sense such as "bank#n#2".
            b: Another.
            measure: By default `weighted` for two words or entries, and `best` for anything else.
            paths: How many of the cheapest paths to add.
        """
        limits.PATHS.check_count(paths, least=0)
        return explained(self._measure(measure), text_of(a), text_of(b), paths)

    def compare(self, a: str, b: str, *, measure: str | None = None) -> Relatedness:
        """How related two short texts are, from 0 to 1, and why.

        Args:
            a: A word, a sentence or a paragraph.
            b: Another.
            measure: By default `best`.
        """
        return self.relate(a, b, measure=measure or BEST)

    def score(self, pairs: Iterable[Any], *, measure: str | None = None) -> Floats:
        """An array with a score for each pair, made on all cores. An unknown word gives NaN.

        Args:
            pairs: Pairs of words or texts, or a DataFrame with two such columns.
            measure: By default as for `relate`, pair by pair.
        """
        return self._measure(measure).scores(pairs_of(pairs))

    def score_report(
        self, pairs: Iterable[Any], *, measure: str | None = None, reasons: bool = False
    ) -> Scores:
        """As `score`, with each pair's status, the unknown words, and on request the `reasons`."""
        return batches.score_pairs(self._measure(measure), pairs_of(pairs), reasons)

    def matrix(
        self,
        words: Iterable[str],
        others: Iterable[str] | None = None,
        *,
        measure: str | None = None,
    ) -> pd.DataFrame:
        """A DataFrame with the score of each word with each other.

        Args:
            words: The words or texts of the rows.
            others: Those of the columns; by default, `words` again.
            measure: By default as for `relate`, cell by cell.
        """
        import pandas as pd

        found = self.matrix_report(words, others, measure=measure)
        frame = pd.DataFrame(found.scores, [*found.rows], [*found.columns], copy=False)
        frame.attrs = {"measure": found.measure, "network": found.network.id}
        return frame

    def matrix_report(
        self,
        words: Iterable[str],
        others: Iterable[str] | None = None,
        *,
        measure: str | None = None,
    ) -> Matrix:
        """As `matrix`, with the unknown words, as HTTP gives it."""
        return batches.score_matrix(self._measure(measure), *_sides(words, others))

    def matrix_rows(
        self,
        words: Iterable[str],
        others: Iterable[str] | None = None,
        *,
        measure: str | None = None,
    ) -> Iterator[Floats]:
        """As `matrix`, one row at a time, in bounded memory."""
        return batches.matrix_rows(self._measure(measure), *_sides(words, others))

    def statuses(self, items: Iterable[str], *, measure: str | None = None) -> dict[str, str]:
        """The status of each item that is empty, unknown, or not read as it stands.

        Args:
            items: Words or texts.
            measure: By default as for `relate`.
        """
        return batches.statuses(self._measure(measure), texts_of(items, "items"))

    def near(
        self,
        word: str | Iterable[str],
        n: int = 20,
        *,
        measure: str | None = None,
        pos: str | None = None,
        use: Iterable[str] = (),
        avoid: Iterable[str] = (),
        rare: bool = False,
        offensive: bool = False,
        reasons: bool = True,
    ) -> list[Neighbour]:
        """The most related words, the best first.

        Args:
            word: A word, or a list of words whose common neighbours are wanted.
            n: How many.
            measure: By default `best`.
            pos: Only "noun", "verb", "adjective" or "adverb".
            use: Only words that these relations lead to, such as ["hypernym"] for ancestors.
            avoid: Only words that are reached without these relations.
            rare: Whether to include rare and archaic words.
            offensive: Whether to include slurs and obscenities.
            reasons: Whether each neighbour gets its reason. Without, the call is quicker.
        """
        options = {"pos": pos, "use": use, "avoid": avoid, "rare": rare, "offensive": offensive}
        return list(
            self.near_report(word, n, measure=measure, reasons=reasons, **options).neighbours
        )

    def near_report(
        self, word: str | Iterable[str], n: int = 20, *, measure: str | None = None, **options: Any
    ) -> Neighbours:
        """As `near`, with the measure and any notes, as HTTP gives them."""
        from lexpath.queries.tasks.near import near

        words = [word] if isinstance(word, str) else texts_of(word, "word")
        return near(self._measure(measure or BEST), words, n, **options)

    def choose(self, stem: str, options: Iterable[str], *, measure: str | None = None) -> Choice:
        """The option that is most related to a stem, as in a synonym test.

        Args:
            stem: A word or text.
            options: The words or texts to choose from.
            measure: By default `best`.
        """
        return choose(self._measure(measure or BEST), text_of(stem), texts_of(options, "options"))

    def match(
        self,
        queries: Iterable[str],
        candidates: Iterable[str],
        n: int = 1,
        *,
        measure: str | None = None,
        min_score: float = 0.0,
    ) -> pd.DataFrame:
        """A DataFrame with a row for each match, and its reason.

        Args:
            queries: The words or texts that need a match.
            candidates: Those to match them to.
            n: How many matches for each query.
            measure: By default `best`.
            min_score: Leave out matches that score less.
        """
        return matching.match_frame(*self._to_match(queries, candidates, measure), n, min_score)

    def match_report(
        self,
        queries: Iterable[str],
        candidates: Iterable[str],
        n: int = 1,
        *,
        measure: str | None = None,
        min_score: float = 0.0,
    ) -> Matches:
        """As `match`, with each match's whole explanation, as HTTP gives them."""
        return matching.match(*self._to_match(queries, candidates, measure), n, min_score)

    def match_rows(
        self,
        queries: Iterable[str],
        candidates: Iterable[str],
        n: int = 1,
        *,
        measure: str | None = None,
        min_score: float = 0.0,
    ) -> Iterator[QueryMatches]:
        """As `match_report`, one query at a time, in bounded memory."""
        return matching.each_match(*self._to_match(queries, candidates, measure), n, min_score)

    def index(self, candidates: Iterable[str], *, executor: Executor | None = None) -> Index:
        """Prepare candidates once, so that each later match is quick.

        Args:
            candidates: Words or texts, or a DataFrame, whose other columns are kept.
            executor: What encodes them, such as a process pool or a Dask client. By
                default, all cores.
        """
        from lexpath.api.index import Index

        return Index(self).add(candidates, executor=executor)

    def open_index(self, name: str) -> Index:
        """An index that was saved.

        Args:
            name: The name that it was saved under.
        """
        from lexpath.api.index import Index

        return Index(self, name)

    def classify(
        self, texts: Iterable[str], examples: Any, *, cutoff: float | None = None
    ) -> pd.DataFrame:
        """A DataFrame with each text's likeliest label, a confidence, a status and a reason.

        Args:
            texts: The words or texts that need a label.
            examples: A dict from each label to its examples, a list of labels, or a DataFrame of
                texts and labels.
            cutoff: The least cosine with an example for the status "ok". By default the examples
                set it, and 0 refuses only empty texts.
        """
        return self.classifier(examples).classify(texts_of(texts, "texts"), cutoff)

    def classifier(self, examples: Any) -> Classifier:
        """What `classify` learns, to keep for many calls of its own `classify(texts)`.

        Args:
            examples: As for `classify`.
        """
        from lexpath.queries.tasks.classifying import Classifier

        return Classifier(self.context, examples_of(examples))

    def cluster(
        self, texts: Iterable[str], n: int | None = None, *, duplicates: bool = False
    ) -> pd.DataFrame:
        """A DataFrame with each text's group, the group's name, and a reason.

        Args:
            texts: Words or texts.
            n: How many groups. By default, as many as fit best.
            duplicates: Whether to group only texts that are nearly the same.
        """
        return self.cluster_report(texts, n, duplicates=duplicates).frame()

    def cluster_report(
        self, texts: Iterable[str], n: int | None = None, *, duplicates: bool = False
    ) -> Grouping:
        """As `cluster`, group by group, as HTTP gives it."""
        from lexpath.queries.tasks.clustering import cluster

        return cluster(self.context, texts_of(texts, "texts"), n, duplicates)

    def embed(self, texts: Iterable[str]) -> Floats:
        """An array with a vector of length 1 for each word or text, all in one space.

        Args:
            texts: Words or texts. An empty one gives a row of zeros.
        """
        from lexpath.queries.measures.best import Best

        best = self._measure(BEST)
        assert isinstance(best, Best)
        return best.embed(texts_of(texts, "texts"))

    def evaluate(
        self,
        source: Source,
        *,
        measure: str | None = None,
        layout: Layout | None = None,
        examples: Any = None,
    ) -> Evaluation:
        """How well a measure agrees with people.

        Args:
            source: A file or DataFrame of rated pairs, synonym questions, or texts with labels.
            measure: By default as for `relate`, pair by pair.
            layout: How to read the file, where that cannot be told from it.
            examples: For texts with labels, what `classify` learns from. By default, the others.
        """
        measures = [measure] if measure else []
        return self.evaluate_each(source, measures, layout=layout, examples=examples)[0]

    def evaluate_each(
        self,
        source: Source,
        measures: Iterable[str],
        *,
        layout: Layout | None = None,
        examples: Any = None,
    ) -> list[Evaluation]:
        """As `evaluate`, for each of `measures`, reading the source once."""
        from lexpath.queries.tasks.evaluation import evaluate_each

        known = None if examples is None else examples_of(examples)
        return evaluate_each(self.context, list(measures), source, layout, known)

    def fit(
        self, source: Source, name: str, *, like: str | None = None, layout: Layout | None = None
    ) -> Fit:
        """Fit a measure to your own ratings, and save it.

        Args:
            source: A file or DataFrame of rated pairs.
            name: The name of the new measure.
            like: The measure to start from: by default `blend`, or `align` for texts.
            layout: How to read the file, where that cannot be told from it.
        """
        from lexpath.queries.tasks.fitting import fit

        return fit(self.context, source, name, like, layout)

    def senses(self, word: str) -> list[Sense]:
        """The senses that a word can have. Each can be pinned.

        Args:
            word: A word in any inflection, or a pinned one.
        """
        return self.context.lexicon.senses(text_of(word))

    def tag(self, text: str, targets: Iterable[tuple[int, int, str]] | None = None) -> list[Tag]:
        """The sense of each content word and entry of a text, in order.

        Args:
            text: A sentence, or a longer text.
            targets: Tag just these. Each is a start, an end and a word, such as "bank#n".
        """
        from lexpath.queries.tasks.tagger.tagger import tagger_of

        tagger, text = tagger_of(self.context), text_of(text)
        return tagger.tag([text])[0] if targets is None else tagger.tag_targets(text, targets)

    def tag_each(self, texts: Iterable[str]) -> list[list[Tag]]:
        """As `tag`, for many texts, on all cores.

        Args:
            texts: Each is read by itself.
        """
        from lexpath.queries.tasks.tagger.tagger import tagger_of

        return tagger_of(self.context).tag(texts_of(texts, "texts"))

    def around(self, node: str, per_relation: int = 8) -> Neighbourhood:
        """The cheapest edges out of a node.

        Args:
            node: A word, or a synset's id.
            per_relation: How many edges of each relation.
        """
        limits.NEIGHBOURS.check_count(per_relation)
        context = self.context
        if node not in context.store.nodes([text_of(node)]):
            node = context.lexicon.phrase(node)[0].words[0]
        return context.store.around(node, per_relation)

    def complete(self, prefix: str, n: int = 10) -> list[str]:
        """The shortest words that begin in some way.

        Args:
            prefix: Their first letters.
            n: How many.
        """
        limits.NEIGHBOURS.check_count(n)
        limits.WORD_LENGTH.check(len(text_of(prefix)))
        return self.context.lexicon.completions(prefix, n)

    def depth(self, word: str) -> Depths:
        """Each sense's depth in the hierarchy, and its chain of hypernyms.

        Args:
            word: A word or entry, pinned or not.
        """
        from lexpath.queries.measures.icgr.ssi import depths

        return depths(self.context, text_of(word))

    def ssi(self, a: str, b: str) -> Structure:
        """The Semantic Structural Information of two words, as ICGR uses it.

        Args:
            a: The word of a gloss.
            b: The associate that the gloss is about.
        """
        from lexpath.queries.measures.icgr.ssi import structure

        return structure(self.context, text_of(a), text_of(b))

    def info(self) -> Info:
        """What the network holds and what it was made from."""
        store = self.context.store
        size, weights = store.size(), store.manifest.weights.in_full()
        counts = size["words"] + size["synsets"], size["words"], size["synsets"], size["edges"]
        return Info(store.manifest.provenance, self._reference.place, *counts, weights, __version__)

    def measures(self) -> list[MeasureInfo]:
        """The measures, your fitted ones too. Those that most people need come first."""
        known = available_measures()
        names = dict.fromkeys([*(name for name in LEADING if name in known), *known])
        return [
            MeasureInfo(name, *known[name][1:], name in (PUBLISHED, BEST), name in LEADING)
            for name in names
        ]

    def export(self, folder: str | PathLike[str], *, exact_cells: bool = False) -> tuple[int, int]:
        """Write the network as nodes.csv and edges.csv, and return how many rows each has.

        Args:
            folder: Where to write them.
            exact_cells: Whether to leave as it is a cell that a spreadsheet would run as a formula.
        """
        from lexpath.loader.export import export

        return export(self.context.store.snapshot(), Path(folder), exact_cells=exact_cells)

    def browser_link(self, cypher: str) -> str | None:
        """The address at which Neo4j Browser opens with a query, if this network is in Neo4j.

        Args:
            cypher: The query.
        """
        from lexpath.api.browser import browser_link

        return browser_link(cypher, self.context.store)

    def ping(self) -> None:
        """Raise `Unavailable` unless the store answers."""
        self.context.store.nodes(["entity"])

    def close(self) -> None:
        """Let go of the store. A later query would open it again."""
        context, self._context = self._context, None
        if context:
            context.store.close()

    def _measure(self, name: str | None) -> Measure:
        return self.context.measure(name)

    def _to_match(
        self, queries: Iterable[str], candidates: Iterable[str], measure: str | None
    ) -> tuple[Measure, list[str], list[str]]:
        texts = texts_of(queries, "queries"), texts_of(candidates, "candidates")
        return self._measure(measure or BEST), *texts

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self._reference,)

    def __repr__(self) -> str:
        return f"<lexpath.Network at {self._reference.place}>"


def _sides(words: Iterable[str], others: Iterable[str] | None) -> tuple[list[str], list[str]]:
    rows = texts_of(words, "words")
    return rows, rows if others is None else texts_of(others, "others")


@lru_cache(maxsize=4)
def _unpickled(reference: Folder | Server) -> Network:
    """A worker opens it once, at its first query: an error while unpickling would hang a pool."""
    return Network(reference)
