"""What the labeller knows of each sentence of the grounds. The rules' answer is one feature among them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from kivonat.languages.cues import Cue, Masks, cue_columns, having
from kivonat.languages.layout import Bench
from kivonat.messages.internal import Label
from kivonat.models.linear import Features
from kivonat.models.speakers import SPEAKERS
from kivonat.reading.outline import Outline
from kivonat.reading.words import words_of

Columns = dict[str, NDArray[Any]]

_FADING = 0.4 * 0.7 ** np.arange(10)
# The rules were written with the labelled decisions in view, so a model must be kept from trusting them.
_RULE_SCALE = 0.3
_NAMED = ("own", "evaluates", "lower court", "authority", "pleads", "party says", "facts", "verdict")


def speaker_features(outline: Outline, bench: Bench, by_rules: list[Label], indexes: list[int]) -> Features:
    count, masks = len(indexes), outline.masks[indexes]
    words = words_of([outline.texts[index] for index in indexes])
    opens = np.array([outline.opens_paragraph(index) for index in indexes])
    roles = np.array([by_rules[index].role for index in indexes])
    sections = np.array(_sections(outline))[indexes]
    places = np.arange(count)
    columns: Columns = {
        "always": np.ones(count),
        **{f"rule says {role}": (roles == role) * _RULE_SCALE for role in SPEAKERS},
        "rule says retold": np.array([by_rules[index].retells is not None for index in indexes]),
        **{f"under the heading of {role}": 2 * (sections == role) for role in SPEAKERS},
        "opens paragraph": opens,
        "position": places / count,
        "early": np.exp(-places / 5),
        "late": np.exp((places - count) / 5),
        "length": np.log(words.counts / 28) / 2,
        **cue_columns(masks),
        **_around(_signs(masks, bench), opens),
    }
    values = np.array(list(columns.values()), np.float32).T
    return Features(tuple(columns), values, words.grams, words.bounds)


def _sections(outline: Outline) -> list[str]:
    section = ""
    return [section := outline.headings.get(index, section) for index in range(len(outline.texts))]


def _signs(masks: Masks, bench: Bench) -> Columns:
    """Cues put together, and read from where this court stands."""
    argues, speech = having(masks, Cue.ARGUES), having(masks, Cue.REPORTS | Cue.RULED)
    own, evaluates = having(masks, bench.own), having(masks, Cue.EVALUATES) & ~argues
    return {
        "own": own & ~argues,
        "own view": own & having(masks, Cue.OWN_VOICE | Cue.OPINION | Cue.QUESTION),
        "evaluates": evaluates,
        "lower court": having(masks, bench.lower & ~Cue.AUTHORITY) & speech & ~evaluates,
        "authority": having(masks, Cue.AUTHORITY) & speech,
        "pleads": having(masks, Cue.PLEADING | Cue.ARGUES) & ~evaluates & ~own,
        "party says": having(masks, Cue.PARTY) & speech & ~evaluates,
        "retells": having(masks, Cue.RETELLS) & ~having(masks, bench.own | Cue.EVALUATES | Cue.REBUTS),
        "facts": having(masks, Cue.FACTS),
        "narrates": having(masks, Cue.NARRATES) & ~speech,
        "verdict": having(masks, Cue.VERDICT) & ~argues,
        "routine": having(masks, Cue.COSTS | Cue.REMEDY | Cue.PROCEDURE),
        "statute": having(masks, Cue.STATUTE),
    }


def _around(signs: Columns, opens: NDArray[np.bool_]) -> Columns:
    """A sentence that names no speaker belongs to those around it."""
    count = len(opens)
    places = np.arange(count)
    paragraph_start = np.maximum.accumulate(places * opens)
    columns: Columns = {}
    for name, sign in signs.items():
        columns |= {
            f"sign {name}": sign,
            f"{name} opens paragraph": sign & opens,
            f"{name} opened paragraph": sign[paragraph_start] & ~opens,
            f"{name} before": np.convolve(sign, [0, *_FADING])[:count],
            f"{name} after": np.convolve(sign, [*_FADING[::-1], 0])[-count:],
        }
    last_seen = np.maximum.accumulate(np.array([signs[name] for name in _NAMED]) * (places + 1), axis=1)
    is_latest = (last_seen == last_seen.max(axis=0)) & (last_seen > 0)
    columns |= {f"last named {name}": latest for name, latest in zip(_NAMED, is_latest, strict=True)}
    verdicts = signs["verdict"].cumsum()
    columns |= {"after a verdict": verdicts > 0, "before a verdict": (verdicts == 0) & (verdicts[-1] > 0)}
    for name in ("own", "pleads", "lower court"):
        columns[f"share of {name} so far"] = signs[name].cumsum() / (signs[name].sum() + 1)
    return columns
