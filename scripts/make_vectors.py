"""Make lexpath/data/vectors.npz: a vector for every synset and for the commonest English words.

    python -m scripts.make_vectors WORK

It needs the default network, and the packages wordfreq, onnx and safetensors. It takes about an
hour of one core. The encoders' raw output is kept in the folder WORK, so a stopped run goes on
where it was, and a later one encodes only what is new. Nothing in it is random.
"""

import re
import sys
from functools import cache
from pathlib import Path

import numpy as np
import wordfreq
from xxhash import xxh3_64_hexdigest

import lexpath
from lexpath.queries.kernels.products import DIMENSIONS
from lexpath.queries.measures.learned.evidence import table
from lexpath.queries.measures.learned.evidence.table import definition_keys, unit
from scripts.batch_encoders import MiniLM, MPNet

WORDS = 110_000
COMMON = 40_000  # words, and as many synsets: they settle the centres and the axes
TWICE_READ = 30_000  # the commonest words, which MPNet reads in a second frame
FULLY_READ = 50_000  # the commonest synsets; MPNet reads less of a rarer one's definition
MPNET_SYNSETS = 56_000  # for rarer ones of WordNet's, MPNet's vector is predicted from MiniLM's
MINILM_SHARE = 0.8  # beside 1 for MPNet
WHITENING = 0.35  # the power of its spread by which an axis is divided
STEP = 0.46  # between two codes, in standard deviations: as fine as the wheel has room for
CHUNK = 2_000


def common_words():
    listed = wordfreq.top_n_list("en", 125_000)
    plain = re.compile(r"[a-z][a-z0-9'.]*(?<!'s)|[0-9]+[a-z]+")
    return list(filter(plain.fullmatch, listed))[:WORDS]


def ranked_synsets(snapshot):
    """WordNet's synsets from the most used down, by a rough guess, and then the supplement's."""
    frequency, ids = wordfreq.get_frequency_dict("en"), snapshot.ids.tolist()
    words = np.repeat([frequency.get(id, 0) for id in ids], np.diff(snapshot.sense_starts))
    uses = words / snapshot.sense_ranks**1.5 + snapshot.sense_counts * 1e-6
    use = np.bincount(snapshot.sense_synsets, uses, len(snapshot))
    synsets = sorted(np.flatnonzero(~snapshot.is_word), key=lambda n: (-use[n], ids[n]))
    nodes = [snapshot.node(number) for number in synsets]
    return ([node for node in nodes if node.source == name] for name in ("WordNet", "supplement"))


def described(synset, lemmas, words):
    definition = " ".join(synset.gloss.split(";")[0].split()[:words])
    return f"{', '.join(synset.lemmas[:lemmas])}: {definition}"


@cache
def opened(model):
    return model()


def encoded(work, model, texts):
    """A unit row for each text, or zeros for None."""
    folder, known = work / model.__name__, {}
    folder.mkdir(parents=True, exist_ok=True)
    for file in sorted(folder.glob("*.npz")):
        with np.load(file) as chunk:
            known.update(zip(chunk["texts"].tolist(), chunk["vectors"], strict=True))
    new = [text for text in dict.fromkeys(texts) if text and text not in known]
    for start in range(0, len(new), CHUNK):
        chunk = new[start : start + CHUNK]
        vectors = unit(opened(model).encode(chunk)).astype(np.float16)
        with (folder / "draft").open("wb") as draft:
            np.savez(draft, texts=chunk, vectors=vectors)
        (folder / "draft").replace(folder / f"{xxh3_64_hexdigest(str(chunk).encode())}.npz")
        known.update(zip(chunk, vectors, strict=True))
        print(f"{model.__name__}: {start + len(chunk):,} of {len(new):,}", flush=True)
    nothing = np.zeros_like(known[texts[0]])
    return np.array([known[text] if text else nothing for text in texts], np.float32)


def linear_map(inputs, outputs):
    return np.linalg.solve(
        inputs.T @ inputs + np.eye(inputs.shape[1], dtype="f4"), inputs.T @ outputs
    )


def joined(large, small):
    """The two encoders' vectors side by side, each less what all words or definitions share."""
    is_read = large.any(axis=1)
    large = unit(large - large[:COMMON][is_read[:COMMON]].mean(axis=0))
    small = unit(small - small[:COMMON].mean(axis=0))
    like = np.flatnonzero(is_read)[-COMMON:]
    large[~is_read] = small[~is_read] @ linear_map(small[like], large[like])
    return np.hstack([large, MINILM_SHARE * small])


def reduced(words, synsets):
    """Both on the same principal axes."""
    common = np.vstack([words[:COMMON], synsets[:COMMON]])
    variances, axes = (
        part[..., ::-1][..., :DIMENSIONS] for part in np.linalg.eigh(common.T @ common)
    )
    axes = axes * (np.sign(axes.sum(axis=0)) * variances ** (-WHITENING / 2))
    return unit(words @ axes), unit(synsets @ axes)


def main(work):
    words = common_words()
    wordnet, supplement = ranked_synsets(lexpath.open().context.store.snapshot())
    synsets = wordnet + supplement
    for_mpnet = [
        described(synset, 2, 12 if rank < FULLY_READ else 9) if rank < MPNET_SYNSETS else None
        for rank, synset in enumerate(wordnet)
    ] + [described(synset, 2, 12) for synset in supplement]
    small_words = encoded(work, MiniLM, [table.FRAME.format(word) for word in words])
    small_synsets = encoded(work, MiniLM, [described(synset, 3, 20) for synset in synsets])
    large_words = encoded(work, MPNet, [f"words related to {word}" for word in words])
    again = encoded(work, MPNet, [table.FRAME.format(word) for word in words[:TWICE_READ]])
    change = again - large_words[:TWICE_READ]
    large_words[:TWICE_READ] += (change - change.mean(axis=0)) / 2  # the mean is the frame's own
    word_rows, synset_rows = reduced(
        joined(large_words, small_words),
        joined(encoded(work, MPNet, for_mpnet), small_synsets),
    )

    def into_table(inputs, outputs):
        centre = inputs[:COMMON].mean(axis=0)
        weights = linear_map(inputs - centre, outputs)
        return np.vstack([weights, -centre @ weights]).astype(np.float16)

    rows, frequency = np.vstack([word_rows, synset_rows]), wordfreq.get_frequency_dict("en")
    steps = STEP * rows.std(axis=0)
    codes = np.floor(rows / steps + 8).clip(0, 15).astype(np.uint8)
    np.savez_compressed(
        table.FILE,
        words=np.frombuffer(" ".join(words).encode(), np.uint8),
        frequencies=np.array([round(frequency[word] * 1e9) for word in words], np.int32),
        synset_keys=definition_keys([s.label for s in synsets], [s.gloss for s in synsets]),
        codes=codes[:, : DIMENSIONS // 2] << 4 | codes[:, DIMENSIONS // 2 :],
        steps=steps,
        word_map=into_table(small_words, word_rows),
        text_map=into_table(small_synsets, synset_rows),
    )
    print(f"{table.FILE}: {table.FILE.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
