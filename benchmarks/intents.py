"""The accuracy of `match`, `classify` and `cluster` on Banking77's test set."""

import csv

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

import lexpath
from benchmarks.harness import DATA, duration, timed


def banking77(part):
    return _table(f"intents/banking77-{part}.tsv")


def _table(name):
    return pd.read_csv(DATA / name, sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False)


def run(report):
    net, train, test = lexpath.open(), banking77("train"), banking77("test")
    others = _table("texts/stsb-test.tsv").iloc[:, 0].drop_duplicates().tolist()
    report.section("Banking77")
    ten = train.groupby("label").head(10)
    for name, examples, targets in (("ten", ten, (0.82, 0.87)), ("all", train, (0.925, 0.945))):
        matched = net.match(test["text"], examples["text"])
        right = examples["label"].to_numpy()[matched["candidate_index"]] == test["label"]
        _share(report, f"`match`, {name} examples", right.mean(), targets[0])
        strays = net.match(others, examples["text"])["score"]
        for least in (0.3, 0.4, 0.5, 0.6):
            kept, refused = (matched["score"][right] >= least).mean(), (strays < least).mean()
            report.value(f"--min-score {least}", f"keeps {kept:.1%}, refuses {refused:.1%}")
        _classify(report, net, name, examples, test, others, targets[1])
    for n in (77, None):
        groups = net.cluster(test["text"], n)["cluster"]
        fit = adjusted_rand_score(test["label"], groups)
        what = f"`cluster` into {groups.nunique()}{'' if n else ' (found)'}, adjusted Rand index"
        report.value(what, f"{fit:.3f}", "0.58" if n else "", not n or fit >= 0.58)


def _classify(report, net, name, examples, test, others, target):
    classifier = net.classifier(examples)
    seconds = timed(lambda: classifier.guesses(others[:1]))
    found = classifier.classify(test["text"])
    right = found["label"] == test["label"]
    _share(report, f"`classify`, {name} examples", right.mean(), target)
    report.value("learning, after encoding", duration(seconds))
    bins = (right - found["confidence"]).groupby(np.floor(10 * found["confidence"]))
    report.value("expected calibration error", f"{bins.sum().abs().sum() / len(test):.3f}")
    _share(report, "right answers kept", (found["status"][right] == "ok").mean(), 0.9)
    strays = classifier.guesses(others)
    _share(report, "other subjects refused", (strays.closeness < strays.cutoffs).mean(), 0.9)
    withheld = sorted(set(test["label"]))[::4]
    result = net.evaluate(test, examples=examples[~examples["label"].isin(withheld)])
    for cutoff in result.cutoffs:
        if cutoff.is_default or cutoff.cutoff >= 0.7:
            figures = f"keeps {cutoff.right_kept:.1%}, refuses {cutoff.others_refused:.1%}"
            report.value(f"a quarter of the labels withheld, cut-off {cutoff.cutoff}", figures)


def _share(report, what, share, target):
    report.value(what, f"{share:.2%}", f"{target:.1%}", share >= target)
