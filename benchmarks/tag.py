"""The tagger: its accuracy on the public sets, and its time beside that of encoding alone."""

import json

import numpy as np

import lexpath
from benchmarks.harness import DATA, random_texts, threads, timed
from lexpath.queries.measures.encoder import open_encoder

LEAST_F1 = {"semeval2007": 0, "senseval2": 75, "senseval3": 73}
MOST_LOST_IF_RAW = 6


def run(report):
    net = lexpath.open()
    if (DATA / "senses").is_dir():
        report.table("Senses in context", ["set", "first sense", "F1, given", "F1, raw", "ECE"])
        for name, least in LEAST_F1.items():
            first, given, raw, error = accuracy(net, DATA / "senses" / f"{name}.jsonl")
            report.cells([name, f"{first:.1f}", f"{given:.1f}", f"{raw:.1f}", f"{error:.3f}"])
            if given < least or raw < given - MOST_LOST_IF_RAW:
                report.missed.append(f"tag on {name}")
    report.section("Tagging fresh texts, on one thread")
    net.tag_each(random_texts(report, net, 200))
    jobs = {
        "1,000 short texts": random_texts(report, net, 1_000),
        **{
            f"one text of {size:,} characters": [". ".join(random_texts(report, net, 3_000))[:size]]
            for size in (10_000, 100_000)
        },
    }
    with threads(1):
        for what, texts in jobs.items():
            ours = timed(lambda texts=texts: net.tag_each(texts))
            theirs = timed(lambda texts=texts: open_encoder().encode(texts))
            report.ratio(what, ours, "encoding", theirs, at_least=0.5)


def accuracy(net, file):
    """F1 of the first sense, with the word given, and on raw text; and the calibration error.

    On raw text, a target is answered by the tag that has exactly its start and end.
    """
    first, given, raw = [], [], []
    for document in map(json.loads, file.read_text("utf-8").splitlines()):
        text, targets = document["text"], document["targets"]
        tags = net.tag(text, [(t["start"], t["end"], t["word"]) for t in targets])
        found = {(tag.start, tag.end): tag for tag in net.tag(text)}
        for target, tag in zip(targets, tags, strict=True):
            right, own = target["synsets"], found.get((tag.start, tag.end))
            if tag.sense:
                first.append(net.senses(target["word"])[0].synset.id in right)
                given.append((tag.sense.synset.id in right, tag.confidence))
            raw.append(own and own.sense.synset.id in right)
    is_right, confidences = np.transpose(given)
    gaps = np.bincount((10 * confidences).astype(int).clip(max=9), is_right - confidences)
    answers = first, is_right, [answer for answer in raw if answer is not None]
    return *(200 * sum(a) / (len(a) + len(raw)) for a in answers), np.abs(gaps).sum() / len(given)
