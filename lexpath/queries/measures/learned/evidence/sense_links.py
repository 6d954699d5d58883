"""The links that `tuned` may take, each in either direction.

A link that touches a word serves only at an end of a path. It has a twin between synsets, in which
each word gives way to the sense that it has there, and the middle of a path takes that.
"""

from typing import NamedTuple

import numpy as np

from lexpath.graph.adjacency import Edges, edge_keys
from lexpath.graph.relations import RELATION_CODES, RELATIONS
from lexpath.graph.snapshot import Snapshot
from lexpath.queries.measures.learned.evidence.collocations import Collocations
from lexpath.queries.measures.learned.evidence.definition_senses import DefinitionSenses
from lexpath.queries.measures.learned.evidence.sense_guesses import likeliest_senses
from lexpath.queries.measures.learned.evidence.vectors import Vectors
from lexpath.runtime.types import Ints

# The way back along a relation that has no inverse says only "is related to".
BACK = np.array([RELATION_CODES[row.inverse or "also_see"] for row in RELATIONS.values()], np.uint8)
_SENSE, _GLOSS, _ASSOCIATION = (RELATION_CODES[name] for name in ("sense", "gloss", "association"))


class Links(NamedTuple):
    """A sense link starts at its word, and a gloss link at its synset."""

    sources: Ints
    targets: Ints
    relations: Ints
    originals: Ints  # the link that each is the twin of, or else itself


def links_of(snapshot: Snapshot, edges: Edges, met: Collocations, vectors: Vectors) -> Links:
    """The corpus's associations come first, in their order, and twins last."""
    is_word, defined = snapshot.is_word, DefinitionSenses(snapshot)
    parts = [
        (met.rarer, met.commoner, np.full(len(met.rarer), _ASSOCIATION)),
        _once(snapshot, edges),
        (defined.synsets, defined.words, np.full(len(defined.words), _GLOSS)),
    ]
    sources, targets, relations = map(np.concatenate, zip(*parts, strict=True))
    twins = np.array([sources, targets])
    twins[1, len(sources) - len(defined.meant) :] = defined.meant
    has_twin = (relations != _SENSE) & (is_word[sources] | is_word[targets])
    for own, others in zip(twins, (targets, sources), strict=True):
        at = np.flatnonzero(has_twin & (relations != _GLOSS) & is_word[own])
        own[at] = likeliest_senses(snapshot, vectors, own[at], others[at])
    at = np.flatnonzero(has_twin & (twins.min(axis=0) >= 0) & (twins[0] != twins[1]))
    first, second = np.where(relations == BACK[relations], np.sort(twins, axis=0), twins)[:, at]
    kept = np.unique(edge_keys(first, second, relations[at]), return_index=True)[1]
    return Links(
        np.append(sources, first[kept]),
        np.append(targets, second[kept]),
        np.append(relations, relations[at[kept]]).astype(np.uint8),
        np.append(np.arange(len(sources)), at[kept]),
    )


def _once(snapshot: Snapshot, edges: Edges) -> tuple[Ints, Ints, Ints]:
    """One link for each edge and its inverse, but for those of definitions."""
    is_other = (edges.relations != _GLOSS) & (edges.relations != BACK[_GLOSS])
    sources, targets, relations = (column[is_other] for column in edges[:3])
    back, is_word = BACK[relations], snapshot.is_word
    is_later = np.where(is_word[sources] == is_word[targets], sources > targets, is_word[targets])
    turn = np.where(back == relations, is_later, (back < relations) & (BACK[back] == relations))
    links = np.where(turn, [targets, sources, back], [sources, targets, relations])
    sources, targets, relations = links[:, np.unique(edge_keys(*links), return_index=True)[1]]
    return sources, targets, relations
