"""The best candidates for each query."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexpath.errors import InputError, LimitExceeded
from lexpath.queries.tasks import matching

WORDS = st.sampled_from(["dog", "cat", "car", "auto", "monk", "good", "small dog", "zzz", ""])


@settings(max_examples=60)
@given(st.lists(WORDS, max_size=5), st.lists(WORDS, min_size=1, max_size=9), st.integers(1, 4))
def test_blocks_give_the_best_of_the_whole_matrix(mini, queries, candidates, n):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(matching, "_BLOCK_ROWS", 2)
        patch.setattr(matching, "_BLOCK_COLUMNS", 4)
        results = mini.match_report(queries, candidates, n, measure="path").results
    grid = mini.matrix(queries, candidates, measure="path").to_numpy()
    for scores, result in zip(np.nan_to_num(grid), results, strict=True):
        best = [at for at in np.argsort(-scores, kind="stable")[:n] if scores[at] > 0]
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


def test_texts_are_matched_as_texts_and_words_as_words(net):
    faq = ["When will my order arrive?", "How do I reset my password?", "Can I get a refund?"]
    frame = net.match(["I forgot my password", "How soon is the parcel arriving?"], faq)
    assert (frame.attrs["measure"], frame["candidate_index"].tolist()) == ("align", [1, 0])
    assert "password" in frame["reason"][0]
    assert net.match(["ice cream"], ["food"]).attrs["measure"] == "weighted"


def test_bad_requests_are_refused(mini):
    with pytest.raises(InputError, match="no candidates"):
        mini.match(["dog"], [])
    with pytest.raises(LimitExceeded, match="matches for a query"):
        mini.match(["dog"], ["cat"], 10**9)
