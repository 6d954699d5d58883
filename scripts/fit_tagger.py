"""Make lexpath/data/tagger.npz and tagger.json, the tagger's weights, from SemCor.

    python scripts/fit_tagger.py DATA

DATA/senses holds semcor.jsonl.xz. It needs the default network and the encoder, and takes about
ten minutes of one core. docs/senses.md describes the model.
"""

import json
import lzma
import re
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, eye_array

import lexpath
from lexpath.loader.sources.wordnet import wordnet_files
from lexpath.queries.measures.encoder import DIMENSIONS, open_encoder
from lexpath.queries.measures.learned.evidence import groups
from lexpath.queries.measures.learned.evidence.matrices import EdgeMatrices, spread
from lexpath.queries.measures.learned.evidence.synset_keys import packed_keys, synset_keys
from lexpath.queries.measures.learned.evidence.vectors import Vectors
from lexpath.queries.tasks.tagger import weights
from lexpath.queries.tasks.tagger.candidates import NO_SENSE, Inventory, form_of
from lexpath.queries.tasks.tagger.evidence import in_table
from lexpath.queries.tasks.tagger.mentions import Finder, Mention
from lexpath.queries.tasks.tagger.surroundings import PASSAGE, surroundings
from lexpath.queries.tasks.tagger.tagger import Tagger
from lexpath.text.stopwords import STOP_WORDS
from lexpath.text.words import POS
from scripts.tagger_training import PROFILE, Batch, Model

NAMES = ("person#n", "group#n", "location#n")  # SemCor's tags for any name
FULLY_TAGGED = 186  # documents; the rest have only their verbs tagged
PLAIN = {"a", "an", "in", "it", "he", "i", "at", "as", "on", "by", "or", "but", "who"}
KEPT_PLAIN = 0.15  # the share of their untagged uses to learn from
STEP = 0.5  # between two codes of a profile, in standard deviations
AXES = (256, 192, 64, 64)  # of each block of a mention's states
EXAMPLE_AXES = 192
rng = np.random.default_rng(0)


class Cases(NamedTuple):
    """Mentions with their candidates, as `Candidates` has them."""

    states: np.ndarray
    sizes: np.ndarray  # how many candidates each mention has
    weights: np.ndarray
    documents: np.ndarray
    synsets: np.ndarray  # this and the rest are by candidate
    pos: np.ndarray
    traits: np.ndarray
    is_right: np.ndarray
    is_given: np.ndarray  # whether it has the right word and part of speech


def labelled(context, finder, inventory, document, is_full):
    """Each mention that teaches something, with its right senses."""
    text, snapshot = document["text"], context.store.snapshot()
    terms = context.lexicon.entries(target["word"] for target in document["targets"])
    found = {(m.start, m.end): m for m in finder.mentions([text])[0]}
    covered = np.zeros(len(text), int)  # 1 inside a target, 2 inside a name
    for target in document["targets"]:
        span, term = (target["start"], target["end"]), terms[target["word"]]
        is_name = target["word"] in NAMES and text[span[0]].isupper()
        covered[slice(*span)] = 1 + is_name
        if term and not is_name:
            synsets = {snapshot.number(id) for id in target["synsets"]}
            right = [s for s in inventory.senses(term) if snapshot.sense_synsets[s] in synsets]
            mention = found.pop(span, None)
            if right and mention and is_full and right[0] in inventory.senses(mention.term):
                yield mention, right
            elif right:
                yield Mention(*span, term, is_given=True), right
    for (start, end), mention in found.items() if is_full else ():
        is_grammar = not covered[start] and form_of(text, mention) in STOP_WORDS
        in_name = covered[start] == 2 and not mention.is_phrase and not text[start:end].islower()
        if is_grammar or in_name or (mention.is_phrase and covered[start:end].min() < 1):
            yield mention, [NO_SENSE]


def uses_in(inventory, text, labels):
    return Counter(
        inventory.use(form_of(text, mention), right[0])
        for mention, right in labels
        if not mention.is_given
    )


def unseen_inventory(snapshot, inventory, uses, labels):
    """WordNet's counts and ranks come from SemCor, so a document's own share is taken out."""
    own = np.array([right[0] for _, right in labels if right[0] != NO_SENSE], int)
    counts = (snapshot.sense_counts - np.bincount(own, minlength=len(inventory.words))).clip(0)
    ranks = snapshot.sense_ranks.copy()
    at = np.flatnonzero(np.isin(inventory.readings, inventory.readings[own], kind="table"))
    at = at[np.lexsort((rng.random(len(at)), -counts[at], inventory.readings[at]))]
    ranks[at] = 1 + np.arange(len(at)) - np.searchsorted(*[inventory.readings[at]] * 2)
    return Inventory(snapshot, uses, counts, ranks)


def cases_of(snapshot, inventory, vectors, encoder, reduce, text, labels, number):
    is_plain = np.array([r == [NO_SENSE] and form_of(text, m) in PLAIN for m, r in labels])
    kept = np.flatnonzero(~is_plain | (rng.random(len(labels)) < KEPT_PLAIN))
    mentions, rights = zip(*(labels[at] for at in kept), strict=True)
    candidates = _, owners, senses, traits = inventory.candidates(text, mentions)
    seen = surroundings(encoder, text, np.array([mention[:2] for mention in mentions]))
    rows = vectors.rows(snapshot.sense_synsets[senses]) * (senses != NO_SENSE)[:, None]
    traits = np.hstack([traits, np.einsum("ij,ikj->ik", rows, in_table(seen.topics)[owners])])
    shares = np.where(is_plain[kept], 1 / KEPT_PLAIN, 1)
    return cases_from(
        snapshot, inventory, candidates, rights, reduce(seen.states), traits, shares, number
    )


def cases_from(snapshot, inventory, candidates, rights, states, traits, shares, document):
    _, owners, senses, _ = candidates
    first, last = (np.array([right[at] for right in rights])[owners] for at in (0, -1))
    return Cases(
        states.astype(np.float16),
        np.bincount(owners),
        shares.astype(np.float32),
        np.full(len(rights), document),
        np.where(senses == NO_SENSE, -1, snapshot.sense_synsets[senses]),
        inventory.pos[senses],
        traits.astype(np.float32),
        (senses == first) | (senses == last),
        (inventory.readings[senses] == inventory.readings[first]) & (senses >= 0) & (first >= 0),
    )


def principal_axes(states):
    """A layer that brings each block of the states down to its main axes, partly whitened."""
    centre, layer = states.mean(axis=0), np.zeros((states.shape[1], sum(AXES)), np.float32)
    for block, kept in enumerate(AXES):
        rows = slice(block * DIMENSIONS, (block + 1) * DIMENSIONS)
        variances, axes = np.linalg.eigh(np.cov(states[:, rows].T))
        axes = axes[:, ::-1][:, :kept] * variances[::-1][:kept] ** -0.35
        column = sum(AXES[:block])
        layer[rows, column : column + kept] = axes / (states[:, rows] @ axes).std(axis=0).mean()
    return np.vstack([layer, -centre @ layer])


def descriptions(snapshot, finder, encoder, vectors, reduce):
    """What WordNet says of each synset: its vector, file, verb frames and words in examples."""
    kinds, examples = np.zeros((len(snapshot), 45 + 36), np.float32), []
    files, ambiguous = wordnet_files(None), ambiguous_synsets(snapshot)
    for part, pos in {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}.items():
        for offset, file, head, gloss in re.findall(
            r"^(\d{8}) (\d\d) (.*?)\|(.*)", files[f"data.{part}"].decode(), re.MULTILINE
        ):
            synset = snapshot.numbers[f"{offset}-{pos}"]
            frames = [45 + int(frame) for frame in re.findall(r"\+ (\d\d) \w\w ", head)]
            kinds[synset, [int(file), *frames]] = 1
            if ambiguous[synset]:
                examples += [(synset, text) for text in re.findall(r'"(.+?)"', gloss)]
    width = sum(AXES[:2])
    shown = np.zeros((len(snapshot), width), np.float32)
    counts = np.zeros((len(snapshot), 1), np.float32)
    ids, inventory = snapshot.ids.tolist(), Inventory(snapshot, {})
    words = csr_array((np.ones(len(inventory.words)), (snapshot.sense_synsets, inventory.words)))
    texts = [text for _, text in examples]
    for (synset, text), mentions in zip(examples, finder.mentions(texts), strict=True):
        own = {ids[word] for word in words.indices[slice(*words.indptr[synset : synset + 2])]}
        if spans := [m[:2] for m in mentions if own.intersection(m.term.words)]:
            shown[synset] += reduce(surroundings(encoder, text, np.array(spans[:1])).states)[
                0, :width
            ]
            counts[synset] += 1
    shown /= counts + 0.5
    axes = np.linalg.eigh(shown.T @ shown)[1][:, -EXAMPLE_AXES:]
    return np.hstack(
        [
            16 * vectors.rows(np.arange(len(snapshot))),
            kinship(snapshot) @ (shown @ axes),
            3 * kinds,
            counts > 0,
        ]
    )


def ambiguous_synsets(snapshot):
    senses = np.diff(snapshot.sense_starts)
    synsets = snapshot.sense_synsets[np.repeat(senses > 1, senses)]
    return np.bincount(synsets, minlength=len(snapshot)) > 0


def kinship(snapshot):
    """How much of what SemCor teaches about each synset, by column, holds for each, by row."""
    edges = EdgeMatrices(snapshot)
    above = spread(edges.of(*groups.BROADER))
    beside = spread(edges.of(*groups.ALIKE, "derivation", "pertainym", "antonym"), 0.75)
    itself = eye_array(len(snapshot), dtype=np.float32, format="csr")
    line = itself + 0.6 * above @ (itself + 0.7 * above @ (itself + 0.7 * above))
    return csr_array(line + 0.4 * beside, dtype=np.float32)


def write_weights(snapshot, model, axes, uses):
    """What a synset's vector foretells of its profile is kept apart: it holds for new ones too."""
    is_tagged = np.bincount(snapshot.sense_synsets, snapshot.sense_counts, len(snapshot)) > 0
    keys, firsts = np.unique(synset_keys(snapshot), return_index=True)
    is_kept = (ambiguous_synsets(snapshot) | is_tagged)[firsts]
    keys, synsets = keys[is_kept], firsts[is_kept]
    profiles, pos = (
        model.profiles(synsets),
        snapshot.pos_bits[synsets, None] >> np.arange(len(POS)) & 1,
    )
    known = np.hstack([Vectors(snapshot).rows(synsets), pos], dtype=np.float32)
    foretold = np.linalg.lstsq(known.T @ known, known.T @ profiles)[0]
    rest = profiles - known @ foretold
    scales = STEP * rest.std(axis=1, keepdims=True)
    codes = np.floor(rest / scales + 8).clip(0, 15).astype(np.uint8)

    output, hidden = model.dense["output"].copy(), axes @ model.dense["hidden"][:-1]
    output[:, PROFILE:-1] += output[:, :PROFILE] @ foretold[-len(POS) :].T
    step = 2 ** np.floor(np.log2(hidden[:-1].std() / 16))  # few different values compress well
    hidden[:-1], hidden[-1] = (
        np.rint(hidden[:-1] / step) * step,
        hidden[-1] + model.dense["hidden"][-1],
    )
    layers = hidden, output, foretold[: -len(POS)].T
    forms = sorted(form for form, count in uses.items() if count)
    np.savez_compressed(
        weights.FILE,
        **{n: w.astype(np.float16) for n, w in zip(weights.Weights._fields, layers, strict=True)},
        keys=packed_keys(keys),
        codes=codes[:, : PROFILE // 2] << 4 | codes[:, PROFILE // 2 :],
        scales=scales[:, 0].astype(np.float16),
        forms=np.frombuffer("\n".join(forms).encode(), np.uint8),
        uses=np.array([uses[form] for form in forms], np.uint16),
    )
    print(f"{weights.FILE}: {weights.FILE.stat().st_size / 1e6:.1f} MB")


def alone(text, labels):
    """Each passage as a text of its own."""
    for passage in PASSAGE.finditer(text):
        start, end = passage.span()
        own = [
            (m._replace(start=m.start - start, end=m.end - start), right)
            for m, right in labels
            if start <= m.start and m.end <= end
        ]
        if own:
            yield passage[0], own


def write_factors(tagger, snapshot, uses, documents):
    """Weigh all the evidence, on documents that the profiles have not seen."""
    parts = []
    for whole in documents:
        others = uses - uses_in(tagger.inventory, *whole)
        unseen = unseen_inventory(snapshot, tagger.inventory, others, whole[1])
        for text, labels in [whole, *alone(*whole)]:
            mentions, rights = zip(*labels, strict=True)
            candidates = unseen.candidates(text, mentions)
            evidence = tagger.evidence.of(text, mentions, candidates)
            blank = np.zeros(len(mentions))
            parts.append(
                cases_from(snapshot, unseen, candidates, rights, blank, evidence, blank + 1, 0)
            )
    cases = Cases(*map(np.concatenate, zip(*parts, strict=True)))
    batch = Batch(cases, np.flatnonzero(cases.sizes > 1))
    weights.FACTORS.write_text(
        json.dumps(batch.best_factors(batch.traits).round(3).tolist()) + "\n"
    )


def main(data):
    context, encoder = lexpath.open().context, open_encoder()
    snapshot = context.store.snapshot()
    finder, inventory, vectors = (
        Finder(snapshot, context.lexicon),
        Inventory(snapshot, {}),
        Vectors(snapshot),
    )
    with lzma.open(data / "senses" / "semcor.jsonl.xz") as lines:
        documents = [
            (
                document["text"],
                list(labelled(context, finder, inventory, document, n < FULLY_TAGGED)),
            )
            for n, document in enumerate(map(json.loads, lines))
        ]
    sample = [
        surroundings(encoder, text, np.array([m[:2] for m, right in labels if right != [NO_SENSE]]))
        for text, labels in documents[:FULLY_TAGGED:9]
    ]
    axes = principal_axes(np.vstack([seen.states for seen in sample]))

    def reduce(states):
        return states @ axes[:-1] + axes[-1]

    uses, parts = sum((uses_in(inventory, *document) for document in documents), Counter()), []
    for number, (text, labels) in enumerate(documents):
        unseen = unseen_inventory(
            snapshot, inventory, uses - uses_in(inventory, text, labels), labels
        )
        parts.append(cases_of(snapshot, unseen, vectors, encoder, reduce, text, labels, number))
    cases = Cases(*map(np.concatenate, zip(*parts, strict=True)))
    is_held = (cases.documents < FULLY_TAGGED) & (cases.documents % 9 == 4)
    held = Batch(cases, np.flatnonzero(is_held))
    model = Model(
        cases, descriptions(snapshot, finder, encoder, vectors, reduce), kinship(snapshot)
    )
    for _ in model.fit(cases, np.flatnonzero(~is_held & (cases.sizes > 1))):
        print("Accuracy on the documents held out:", held.accuracy(model.scores(held)))
    write_weights(snapshot, model, axes, uses)
    write_factors(Tagger(snapshot, context.lexicon), snapshot, uses, documents[4:FULLY_TAGGED:9])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
