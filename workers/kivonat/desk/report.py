"""What the feedback adds up to: grades by method and by editor, and how far editors agree."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

from kivonat.desk.feedback import Feedback

_GRADES = range(1, 6)
_REVIEWS = "SELECT method, grade, count(*) FROM reviews GROUP BY 1, 2"
_RATINGS = "SELECT trim(method || ' ' || model), rating, count(*) FROM ratings GROUP BY 1, 2"
_CLOZE = """SELECT count(*) AS sheets, 1.0 * sum(correct) / sum(items) AS correct,
    avg(seconds) AS seconds, avg(ease) AS ease FROM cloze"""

# An editor's grades, by the extract's decision, version, method and model.
Graded = dict[tuple[str, int, str, str], int]


def report_of(feedback: Feedback) -> dict[str, Any]:
    by_editor: dict[str, Graded] = defaultdict(dict)
    with feedback.open() as store:
        reviews, ratings = _by_method(store.execute(_REVIEWS)), _by_method(store.execute(_RATINGS))
        answers = dict(map(tuple, store.execute("SELECT grade, count(*) FROM answers GROUP BY 1")))
        cloze = dict(store.execute(_CLOZE).fetchone())
        for row in store.execute("SELECT * FROM reviews WHERE editor IS NOT NULL ORDER BY editor, method"):
            extract = row["decision"], row["version"], row["method"], row["model"]
            by_editor[row["editor"]][extract] = row["grade"]
    good = answers.get("right", 0) + answers.get("near", 0)
    return {
        "reviews": reviews,
        "editors": {name: _of_an_editor(graded) for name, graded in by_editor.items()},
        "agreement": [
            {"editors": [one, other]} | _agreement(by_editor[one], by_editor[other])
            for one, other in combinations(by_editor, 2)
            if by_editor[one].keys() & by_editor[other].keys()
        ],
        "ratings": ratings,
        "answers": {"counts": answers, "right_or_near": good / sum(answers.values()) if answers else None},
        "cloze": cloze,
    }


def _by_method(rows: Iterable[Sequence[Any]]) -> dict[str, dict[str, Any]]:
    """How often each grade was given, and their mean."""
    counts: dict[str, list[int]] = {}
    for method, grade, count in rows:
        counts.setdefault(method, [0] * len(_GRADES))[grade - 1] += count
    return {
        method: {
            "counts": each,
            "mean": round(sum(n * count for n, count in enumerate(each, 1)) / sum(each), 2),
        }
        for method, each in counts.items()
    }


def _of_an_editor(graded: Graded) -> dict[str, Any]:
    return {
        "decisions": len({decision for decision, *_ in graded}),
        "reviews": _by_method((method, grade, 1) for (_, _, method, _), grade in graded.items()),
    }


def _agreement(one: Graded, other: Graded) -> dict[str, Any]:
    """Cohen's kappa with quadratic weights, over the extracts that both graded."""
    from sklearn.metrics import cohen_kappa_score

    shared = one.keys() & other.keys()
    first, second = [one[each] for each in shared], [other[each] for each in shared]
    kappa = None  # where all grades are the same, chance alone explains it
    if len({*first, *second}) > 1:
        kappa = round(float(cohen_kappa_score(first, second, labels=_GRADES, weights="quadratic")), 2)
    return {"decisions": len({decision for decision, *_ in shared}), "kappa": kappa}
