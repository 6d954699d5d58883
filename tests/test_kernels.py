"""Each kernel gives the same compiled as interpreted, on whatever the miniature wordnet asks."""

import re
from collections import Counter
from copy import deepcopy
from pathlib import Path

import numpy as np
import pytest

import lexpath
from lexpath.queries.measures import MEASURES
from lexpath.runtime.compiler import Kernel

WORDS = ["dog", "cat", "car", "monk", "oracle", "good", "bad", "bank#n#1", "sofa", "river"]
TEXTS = ["the dog is not good", "a bad cat", "two cars by the river"]
CHECKED_CALLS = 3


def assert_alike(compiled, interpreted):
    if isinstance(compiled, tuple):
        for pair in zip(compiled, interpreted, strict=True):
            assert_alike(*pair)
    elif fields := np.asarray(compiled).dtype.names:
        for field in fields:
            assert_alike(compiled[field], interpreted[field])
    elif np.asarray(compiled).dtype.kind == "f":
        np.testing.assert_allclose(compiled, interpreted, rtol=1e-4, atol=1e-5)
    else:
        np.testing.assert_array_equal(compiled, interpreted)


def plain(kernel, arguments):
    """As a command runs it, which only some kernels allow; or else on the arrays themselves."""
    is_flat = all(a.ndim == 1 for a in arguments if isinstance(a, np.ndarray))
    return kernel._interpreted if is_flat else kernel._function


@pytest.fixture
def calls(monkeypatch):
    """Makes each kernel's first calls run both ways, and compares all that they write."""
    made, compile = Counter(), Kernel._compiled.func

    def both_ways(kernel):
        def run(*arguments):
            made[name := kernel._function.__name__] += 1
            copies = deepcopy(arguments) if made[name, kernel] < CHECKED_CALLS else None
            made[name, kernel] += 1
            if "_compiled" not in vars(kernel):
                vars(kernel)["_compiled"] = compile(kernel)
            result = vars(kernel)["_compiled"](*arguments)
            if copies:
                assert_alike((result, arguments), (plain(kernel, copies)(*copies), copies))
            return result

        return run

    monkeypatch.setattr(Kernel, "_compiled", property(both_ways))
    return made


def test_every_kernel_equals_its_plain_python(calls, home, mini_wordnet, tmp_path, monkeypatch):
    monkeypatch.setenv("LEXPATH_THREADS", "1")
    (tmp_path / "corpus.txt").write_text("\n".join(TEXTS * 5))
    net = lexpath.build("kernels", wordnet=mini_wordnet, corpus=tmp_path / "corpus.txt")
    for measure in MEASURES:
        net.matrix(WORDS[:4] + TEXTS[:2], measure=measure)
        net.score([TEXTS[:2], WORDS[:2]], measure=measure)
        net.relate("monk", "oracle", measure=measure, paths=2)
    monkeypatch.setattr("lexpath.queries.stores.embedded.router._PAIRS_PER_SWEEP", 0)
    net.matrix(WORDS[:7])
    for measure in ("weighted", "best"):
        net.near("dog", 3, measure=measure)
    source = "".join(file.read_text() for file in Path(lexpath.__file__).parent.rglob("*.py"))
    assert set(re.findall(r"@\w*Kernel\ndef (\w+)", source)) <= set(calls)
