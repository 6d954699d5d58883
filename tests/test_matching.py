"""The best candidates for each query."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexpath.errors import InputError, LimitExceeded
from lexpath.queries.tasks import matching, ranking

WORDS = st.sampled_from(["dog", "cat", "car", "auto", "monk", "good", "small dog", "zzz", ""])


@settings(max_examples=60)
@given(st.lists(WORDS, max_size=5), st.lists(WORDS, min_size=1, max_size=9), st.integers(1, 4))
def test_blocks_give_the_best_of_the_whole_matrix(mini, queries, candidates, n):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(matching, "_BLOCK_ROWS", 2)
        patch.setattr(ranking, "_BLOCK_COLUMNS", 4)
        results = mini.match_report(queries, candidates, n, measure="path").results
    grid = mini.matrix(queries, candidates, measure="path").to_numpy()
    for scores, result in zip(np.nan_to_num(grid), results, strict=True):
        is_other = [candidate != result.query for candidate in candidates]
        best = [at for at in np.lexsort((is_other, -scores))[:n] if scores[at] > 0]
        assert [match.index for match in result.matches] == best
        assert [match.score for match in result.matches] == pytest.approx(scores[best])


def test_a_frame_has_a_row_for_every_query(mini):
    queries = pd.DataFrame({"id": [1, 2, 3, 4], "word": ["mouse", "zzz", None, "good"]})
    frame = mini.match(queries, ["car", "cat", "animal"], 2, measure="path")
    assert frame["status"].tolist() == ["ok", "ok", "unknown: zzz", "empty", "no match"]
    assert frame["query_index"].tolist() == [0, 0, 1, 2, 3]
    assert frame[["candidate", "candidate_index", "rank"]][:2].to_numpy().tolist() == [
        ["animal", 2, 1],
        ["cat", 1, 2],
    ]
    assert frame["score"].tolist() == pytest.approx([1 / 2, 1 / 3, *[np.nan] * 3], nan_ok=True)


def test_texts_are_matched_by_best(net):
    faq = ["When will my order arrive?", "How do I reset my password?", "Can I get a refund?"]
    asked = ["I forgot my password", "When is the delivery of my purchase?"]
    frame = net.match(asked, faq)
    assert (frame.attrs["measure"], frame["candidate_index"].tolist()) == ("best", [1, 0])
    assert "password" in frame["reason"][0]


@pytest.mark.parametrize("measure", [None, "weighted", "align"])
def test_the_exact_item_comes_first(net, measure):
    for items in (["see", "saw"], ["glass", "glasses"]):
        assert net.match(items, items, measure=measure)["candidate"].tolist() == items
    found = net.match(languages := ["C", "C++", "C#"], languages, measure=measure)
    if measure == "weighted":  # which knows only the network's words, and takes none for another
        assert found["status"].tolist() == ["ok", "unknown: C++", "unknown: C#"]
    else:
        assert found["candidate"].tolist() == languages


def test_a_rows_score_does_not_depend_on_other_rows(net):
    words, text = ("monk", "oracle"), ("The test passed", "The test did not pass")
    both = net.score_report([words, text])
    assert both.scores.tolist() == [net.relate(*words).score, net.compare(*text).score]
    assert (both.measure, both.statuses) == ("weighted+best", ["ok", "as texts: best"])
    assert both.scores[1] < 0.7
    assert net.matrix([words[0], text[0]], [words[1], text[1]]).to_numpy().diagonal() == (
        pytest.approx(both.scores)
    )
    alone, beside = (net.match(["monk", *more], ["oracle"]) for more in ([], [text[0]]))
    assert alone["score"][0] == beside["score"][0]


def test_bad_requests_are_refused(mini):
    with pytest.raises(InputError, match="no candidates"):
        mini.match(["dog"], [])
    with pytest.raises(LimitExceeded, match="matches for a query"):
        mini.match(["dog"], ["cat"], 10**9)
