"""Agreement with people's ratings, and the files in which those were published."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from lexpath.queries.tasks.evaluation import accuracy, pearson, spearman
from lexpath.tables import open_table, questions, rated_pairs, read_list


def test_figures_and_intervals_equal_scipys():
    chance = np.random.default_rng(1)
    scores = chance.integers(0, 8, 50) / 8
    ratings = (scores + chance.normal(0, 0.3, 50)).round(1)
    r, expected = pearson(scores, ratings), stats.pearsonr(scores, ratings)
    assert (r.value, r.low, r.high) == pytest.approx((expected[0], *expected.confidence_interval()))
    rho = spearman(scores, ratings)
    assert rho.low < rho.value == pytest.approx(stats.spearmanr(scores, ratings)[0])
    share, wilson = (
        accuracy([1] * 33 + [0] * 7),
        stats.binomtest(33, 40).proportion_ci(method="wilson"),
    )
    assert (share.value, share.low, share.high) == pytest.approx((33 / 40, *wilson))


def test_an_unknown_word_counts_as_zero_and_is_not_dropped(mini):
    frame = pd.DataFrame([("car", "auto", 4), ("dog", "river", 1), ("zzz", "cat", 3)])
    result = mini.evaluate(frame, measure="path")
    assert (result.rows, result.unknown) == (3, ("zzz",))
    assert result.coverage == pytest.approx(2 / 3)
    assert result.pearson.value == pytest.approx(np.corrcoef([1, 1 / 5, 0], [4, 1, 3])[0, 1])


def test_equal_ratings_have_no_correlation(mini):
    result = mini.evaluate([("car", "auto", 2), ("dog", "river", 2)])
    assert result.pearson is result.spearman is None


def test_ties_share_the_point_and_an_unknown_answer_loses_it(mini):
    asked = [
        ("car", "auto", "dog", "zzz"),
        ("dog", "cat", "mouse", "river"),
        ("dog", "zzz", "good", "well"),
        ("zzz", "cat", "car", "river"),
    ]
    assert mini.evaluate(asked, measure="path").accuracy.value == (1 + 1 / 2 + 0 + 0) / 4


@pytest.mark.parametrize(
    ("published", "clean"),
    [
        ("GM30_EN.csv", "words/gm30.tsv"),
        ("Li2006_sim_sents.csv", "texts/stss65.tsv"),
        ("Rubenstein_Goodenough_dataset.csv", "words/rg65.tsv"),
        ("rubensteinGoodenough65.gold.pos.txt", "words/rg65.tsv"),
        ("SimLex-999.txt", "words/simlex999.tsv"),
        ("combined.csv", "words/ws353.tsv"),
        ("wordsim353.tsv", "words/ws353.tsv"),
        ("word-similarity-dataset", "choice/esl40.tsv"),
    ],
)
def test_a_published_file_holds_what_its_clean_twin_does(data, published, clean):
    def read(path):
        with open_table(path) as table:
            if clean.startswith("choice"):
                return [(q.stem, q.answer, sorted(q.options)) for q in questions(table)]
            return sorted(rated_pairs(table))

    assert read(data / "as-published" / published) == read(data / clean)


def test_the_tagged_lemmas_of_men_are_read_as_words(data, net):
    published = net.evaluate(data / "as-published" / "MEN_dataset_lemma_form.test")
    clean = net.evaluate(data / "words" / "men-test.tsv")
    assert (published.rows, published.coverage) == (clean.rows, clean.coverage)
    assert published.spearman.value == pytest.approx(clean.spearman.value, abs=0.01)


def test_the_published_sts_benchmark_and_banking_categories_are_read(data):
    with (
        open_table(data / "as-published" / "sts-test.csv") as published,
        open_table(data / "texts" / "stsb-test.tsv") as clean,
    ):
        found, expected = (
            [(a.split(), b.split(), rating) for a, b, rating in rated_pairs(table)]
            for table in (published, clean)  # The clean twin has single spaces.
        )
    assert found == expected
    labels = pd.read_csv(data / "intents" / "banking77-test.tsv", sep="\t", quoting=3)["label"]
    categories = read_list(data / "as-published" / "banking77-categories.json").items
    assert sorted(categories) == sorted(set(labels))
