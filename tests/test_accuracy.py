"""The least that each measure must reach on the public sets. docs/accuracy.md has the figures."""

import pytest

FLOORS = {
    ("weighted", "pearson"): {"mc30": 0.89, "rg65": 0.84},
    ("weighted", "spearman"): {"ws353": 0.52},
    ("weighted", "accuracy"): {"toefl80": 0.9125, "esl40": 0.80},
    ("icgr", "pearson"): {"li30": 0.85},
    ("icgr", "spearman"): {"ws353": 0.65, "rg65": 0.78, "gm30": 0.78, "stsb-test": 0.68},
    ("tuned", "spearman"): {"ws353": 0.72, "men-test": 0.76},
    ("blend", "spearman"): {"ws353": 0.78, "men-test": 0.84},
    ("blend-neural", "spearman"): {"ws353": 0.83, "men-test": 0.88},
    ("similar", "spearman"): {"simlex999": 0.62},
    ("similar-neural", "spearman"): {"simlex999": 0.72},
    ("align", "spearman"): {"stsb-test": 0.77},
    ("align-neural", "spearman"): {"stsb-test": 0.84},
}


@pytest.mark.parametrize(
    ("measure", "figure", "name", "floor"),
    [(*key, *floor) for key, floors in FLOORS.items() for floor in floors.items()],
)
def test_accuracy(net, data, measure, figure, name, floor):
    result = net.evaluate(next(data.glob(f"*/{name}.tsv")), measure=measure)
    assert getattr(result, figure).value >= floor
