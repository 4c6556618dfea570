"""Fit and store the weights by which `ask` tells a legal question from an unrelated one.

    python benchmarks/legal_gate.py ../shared/data/hu/written.jsonl

The legal questions are the model-written ones of those fictional decisions, and the others are
`unrelated.json`. Each is put to a large index and to small ones, since a word's rarity depends on the index.
"""

import json
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

import kivonat
from kivonat.ask.adviser import Adviser
from kivonat.ask.fit import GATE_FILE, gate_features
from kivonat.ask.ranking import Steps
from kivonat.lab.fitting import by_name
from kivonat.models.asker import asker_of
from kivonat.search.entries import entry_of
from kivonat.search.library import Library
from kivonat.search.opening import open_index

UNRELATED = json.loads(Path(__file__).with_name("unrelated.json").read_bytes())
SMALL_INDEXES = 5


def samples(rows):
    """Of an index of these decisions: each question's features, whether it is legal, and its group."""
    questions = [(each["text"], True, row["id"]) for row in rows for each in row["truth"]["asked"]]
    questions += [(text, False, text) for text in UNRELATED]
    results = (kivonat.extract(kivonat.Decision(row["id"], row["text"], language="hu")) for row in rows)
    with tempfile.TemporaryDirectory() as folder, closing(open_index(folder, to_write=True)) as index:
        index.write(list(map(entry_of, results)))
        adviser = Adviser(Library(index), asker_of(None), Steps())
        for text, is_legal, group in questions:
            found = adviser.candidates(adviser.question_of(text, "hu"))
            best = max((float(found.matcher.shares_in(case.whole).sum()) for case in found.cases), default=0)
            yield gate_features(found.matcher.question, best), is_legal, group


def main(path):
    rows = [json.loads(line) for line in Path(path).read_bytes().splitlines()]
    indexes = [rows, *(rows[first::SMALL_INDEXES] for first in range(SMALL_INDEXES))]
    features, labels, groups = zip(*(each for index in indexes for each in samples(index)), strict=True)
    values, is_legal = np.array([list(each.values()) for each in features]), np.array(labels)
    model = LogisticRegression(C=100, class_weight="balanced", fit_intercept=False, tol=1e-8, max_iter=1000)
    passed = cross_val_predict(model, values, is_legal, groups=groups, cv=GroupKFold(5))
    print(f"In five folds, {passed[is_legal].mean():.1%} of legal questions pass,", end=" ")
    print(f"and {passed[~is_legal].mean():.1%} of unrelated ones.")
    weights = by_name(list(features[0]), model.fit(values, is_legal).coef_[0].round(2))
    GATE_FILE.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
