"""Each item's most related among the others of its own collection."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice

from lexpath.graph.manifest import digest
from lexpath.queries.reasons import reasons_for
from lexpath.queries.tasks.shortlist import Shortlist

_EXTRAS = 2, 6  # fewer than for `match`, since every item is a query

Relative = tuple[str, float, str]
"""An item's id, its score and the reason."""


class Relatives:
    """`items` has each one's text by its id. Those texts, each once, are the `shortlist`'s."""

    def __init__(self, shortlist: Shortlist, items: Mapping[str, str], top: int) -> None:
        self._shortlist, self._top = shortlist, top
        holders = defaultdict(list)
        for id, text in sorted(items.items()):
            holders[text].append(id)
        self._holders = [holders[text][: top + 1] for text in shortlist.candidates]

    def lists(self, texts: Sequence[str]) -> dict[str, list[int]]:
        """The places of the texts that are worth scoring with each of these."""
        distinct = list(dict.fromkeys(texts))
        return dict(zip(distinct, self._shortlist(distinct, self._top + 1, _EXTRAS), strict=True))

    def inputs(self, places: Sequence[int]) -> str:
        """A digest that changes if the relatives that come from a list could."""
        texts = self._shortlist.candidates
        return digest([self._top, sorted((texts[at], self._holders[at]) for at in places)])

    def of(self, items: Mapping[str, str], lists: Mapping[str, list[int]]) -> list[list[Relative]]:
        """The best first."""
        shortlist, texts = self._shortlist, list(dict.fromkeys(items.values()))
        ranked = shortlist.ranked(texts, self._top + 1, [lists[text] for text in texts])
        best = {
            text: [
                (id, (text, shortlist.candidates[at]), score)
                for at, score in zip(places.tolist(), scores.tolist(), strict=True)
                for id in self._holders[at]
            ]
            for text, (places, scores) in zip(texts, ranked, strict=True)
        }
        chosen = [
            list(islice((row for row in best[text] if row[0] != id), self._top))
            for id, text in items.items()
        ]
        pairs = list({pair for rows in chosen for _, pair, _ in rows})
        reasons = dict(
            zip(pairs, reasons_for(shortlist.best, pairs, with_facts=False), strict=True)
        )
        return [
            [(id, score, reasons[pair].sentence) for id, pair, score in rows] for rows in chosen
        ]
