import json

import numpy as np
import pytest
from scipy import stats

from kivonat.lab.validity import Text, validity
from tests.support import kivonat, shared_path, write_rows


def test_any_set_of_measures():
    one, other, noise = np.random.default_rng(0).normal(size=(3, 200))
    texts = [
        Text(
            {"comprehension": a + n, "twin": 2 * a, "same": a, "unrelated": b, "flat": 1},
            {"feature": a},
            [10, 20],
        )
        for a, b, n in zip(one, other, noise, strict=True)
    ]
    report = validity(texts)
    pairs = {tuple(each["measures"]): each for each in report["correlations"]}
    assert pairs["comprehension", "twin"]["p"] < 0.001 < 0.05 < pairs["comprehension", "unrelated"]["p"]
    assert report["measures"]["twin"]["redundancy"] == 1
    assert report["measures"]["unrelated"]["redundancy"] < 0.05
    line = stats.linregress(one, other)
    assert report["measures"]["unrelated"]["content"]["weights"]["feature"] == pytest.approx(
        {"beta": line.rvalue, "p": line.pvalue}, abs=0.001
    )
    assert (report["left_out"], report["seconds"].mean) == (["flat"], 15)


def test_too_few_texts(tmp_path):
    done = kivonat("validity", write_rows(tmp_path / "rows.jsonl", [{"comprehension": 1}, {"id": "a"}]))
    assert done.returncode == 1
    assert "rows.jsonl:2: the row has no `comprehension`" in done.stderr
    assert "needs 10 texts" in done.stderr


def test_the_formulas_correlate_with_readers_as_published():
    report = json.loads(kivonat("validity", shared_path("en/readability.jsonl"), "--json").stdout)
    found = {tuple(each["measures"]): each["spearman"] for each in report["correlations"]}
    assert found["comprehension", "flesch"] == pytest.approx(0.23, abs=0.05)
    assert found["comprehension", "lix"] == pytest.approx(-0.23, abs=0.05)
