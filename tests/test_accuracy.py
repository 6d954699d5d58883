"""The least that each measure must reach on the public sets. docs/accuracy.md has the figures."""

import pytest

# Each is just under the measured figure.
FLOORS = {
    ("weighted", "pearson"): {"mc30": 0.89, "rg65": 0.84},
    ("weighted", "spearman"): {"ws353": 0.525},
    ("weighted", "accuracy"): {"toefl80": 0.975, "esl40": 0.87},
    ("icgr", "pearson"): {"li30": 0.9},
    ("icgr", "spearman"): {"ws353": 0.785, "rg65": 0.86, "gm30": 0.78, "stsb-test": 0.718},
    ("tuned", "spearman"): {"ws353": 0.773, "men-test": 0.837},
    ("blend", "spearman"): {"ws353": 0.847, "men-test": 0.895, "rg65": 0.917},
    ("similar", "spearman"): {"simlex999": 0.78},
    ("align", "spearman"): {"stsb-test": 0.793},
    ("best", "spearman"): {"ws353": 0.85, "men-test": 0.895, "rg65": 0.92, "stsb-test": 0.84},
}


@pytest.mark.parametrize(
    ("measure", "figure", "name", "floor"),
    [(*key, *floor) for key, floors in FLOORS.items() for floor in floors.items()],
)
def test_accuracy(net, data, measure, figure, name, floor):
    result = net.evaluate(next(data.glob(f"*/{name}.tsv")), measure=measure)
    assert getattr(result, figure).value >= floor
