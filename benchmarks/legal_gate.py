"""Fit and store the weights by which `ask` tells a legal question from an unrelated one.

    python benchmarks/legal_gate.py

The questions of `legal.json` and `unrelated.json` are model-written, and belong to no decision.
"""

import json
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from kivonat.ask.question import rewrite
from kivonat.ask.topic import GATE_FILE, topic_features

# The share of legal questions that should pass. A first question must then match a decision too.
PASSING = {"first": 0.998, "follow-up": 0.85}
LEAST_WEIGHT = 0.05


def features_in(name):
    questions = (rewrite(text, "hu") for text in json.loads(Path(__file__).with_name(name).read_bytes()))
    return [topic_features(each) for each in questions if each.keywords]


def main():
    legal, unrelated = features_in("legal.json"), features_in("unrelated.json")
    is_legal = np.repeat([True, False], [len(legal), len(unrelated)])
    columns = DictVectorizer(sparse=False)
    values = columns.fit_transform(legal + unrelated)
    model = LogisticRegression(C=2, class_weight="balanced", fit_intercept=False, max_iter=1000)
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    scores = cross_val_predict(model, values, is_legal, cv=folds, method="decision_function")
    least = {kind: round(np.quantile(scores[is_legal], 1 - share), 2) for kind, share in PASSING.items()}
    for kind, limit in least.items():
        print(f"{kind}: in folds, {np.mean(scores[~is_legal] >= limit):.0%} of unrelated questions pass")
    fitted = zip(columns.feature_names_, model.fit(values, is_legal).coef_[0].round(2), strict=True)
    weights = {name: weight for name, weight in fitted if abs(weight) >= LEAST_WEIGHT}
    GATE_FILE.write_text(json.dumps({"hu": {"least": least, "weights": weights}}) + "\n")


if __name__ == "__main__":
    main()
