"""Whether measures of readability measure it, by the criteria of Redmiles et al. (EMNLP 2019)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from statistics import mean
from typing import Any

import msgspec
import numpy as np
from scipy import stats

from kivonat.errors import Refused
from kivonat.lab.spread import spread_of
from kivonat.messages import Decision, converted, parse_input
from kivonat.messages.internal import Source
from kivonat.readability.formulas import readability_of
from kivonat.search.analysis import analyser_of
from kivonat.stages import segment
from kivonat.stages.setup import Setup

FEWEST_TEXTS = 10
READERS = "comprehension"


class _Response(msgspec.Struct):
    score: float | None = None
    seconds: float | None = None


class _Marks(msgspec.Struct):
    comprehension: float | None = None
    responses: list[_Response] = []
    measures: dict[str, float | None] = {}


@dataclass(frozen=True)
class Text:
    measures: dict[str, float]
    features: dict[str, float]
    seconds: list[float]


def text_of(row: dict[str, Any], setup: Setup) -> Text:
    marks = converted(row, _Marks)
    scores = [each.score for each in marks.responses if each.score is not None]
    if marks.comprehension is None and not scores:
        raise Refused("wrong_schema", f"the row has no `{READERS}`, and no `responses` with a `score`")
    measures: dict[str, float | None] = {
        READERS: mean(scores) if marks.comprehension is None else marks.comprehension
    }
    features = {}
    if "text" in row and isinstance(decision := parse_input(row), Decision):
        source = segment.run(decision, setup)
        measures |= msgspec.structs.asdict(readability_of(source))
        features = _features(source, setup)
    given = {name: value for name, value in (measures | marks.measures).items() if value is not None}
    return Text(given, features, [each.seconds for each in marks.responses if each.seconds is not None])


def _features(source: Source, setup: Setup) -> dict[str, float]:
    """Proxies, made without a parser or a lexicon of norms."""
    sentences = source.texts(range(len(source.segments)))
    encoded = setup.model_for(source.language).lexicon(source.language).encode(sentences)
    roots = [set(analyser_of(source.language).terms(text).roots.split()) for text in sentences]
    neighbours = [float(one @ other) for one, other in pairwise(encoded.vectors)]
    return {
        "syntactic simplicity (few commas a sentence)": -mean(
            text.count(",") + text.count(";") for text in sentences
        ),
        "referential cohesion (neighbours share a word)": mean(
            [bool(a & b) for a, b in pairwise(roots)] or [1]
        ),
        "semantic cohesion (neighbours' cosine)": mean(neighbours or [1]),
        "word familiarity (frequency in the model's corpus)": -float(encoded.rarities.mean()),
    }


def validity(texts: Sequence[Text]) -> dict[str, Any]:
    if len(texts) < FEWEST_TEXTS:
        raise Refused(
            "wrong_schema",
            f"the report needs {FEWEST_TEXTS} texts with readers' scores, and has {len(texts)}",
        )
    measures, features = (
        _columns([each.measures for each in texts]),
        _columns([each.features for each in texts]),
    )
    if READERS not in measures or len(measures) < 2:
        raise Refused(
            "wrong_schema", "the report needs readers' scores and another measure that vary between the texts"
        )
    seconds = [each for text in texts for each in text.seconds]
    return {
        "texts": len(texts),
        "left_out": sorted({name for text in texts for name in text.measures} - set(measures)),
        "correlations": [
            {"measures": [a, b], "spearman": round(float(found.statistic), 3), "p": float(found.pvalue)}
            for a, b in combinations(measures, 2)
            for found in [stats.spearmanr(measures[a], measures[b])]
        ],
        "measures": {
            name: {
                "mean": round(float(values.mean()), 3),
                "deviation": round(float(values.std(ddof=1)), 3),
                "kurtosis": round(float(stats.kurtosis(values)), 2),
                "redundancy": _regress(values, {key: each for key, each in measures.items() if key != name})[
                    "r2"
                ],
                "content": _regress(values, features) if features else None,
            }
            for name, values in measures.items()
        },
        "seconds": spread_of(seconds) if seconds else None,
    }


def _columns(rows: Sequence[Mapping[str, float]]) -> dict[str, Any]:
    """Those that every text has, and that vary."""
    shared = [name for name in rows[0] if all(name in row for row in rows)]
    columns = {name: np.array([row[name] for row in rows], float) for name in shared}
    return {name: values for name, values in columns.items() if np.ptp(values)}


def _regress(wanted: Any, given: Mapping[str, Any]) -> dict[str, Any]:
    """Least squares on standardised values, with the adjusted R²."""
    rows, target = stats.zscore(np.array(list(given.values())).T), stats.zscore(wanted)
    weights, _, rank, _ = np.linalg.lstsq(rows, target)
    freedom = max(len(target) - int(rank) - 1, 1)
    variance = float(np.square(target - rows @ weights).sum()) / freedom
    errors = np.sqrt(np.maximum(variance * np.diag(np.linalg.pinv(rows.T @ rows)), 1e-18))
    chances = 2 * stats.t.sf(np.abs(weights / errors), freedom)
    return {
        "r2": round(1 - variance * (len(target) - 1) / len(target), 3),
        "weights": {
            name: {"beta": round(float(weight), 3), "p": float(p)}
            for name, weight, p in zip(given, weights, chances, strict=True)
        },
    }
