"""What the labeller knows of each sentence of the grounds. The rules' answer is one feature among them."""

import numpy as np
from numpy.typing import NDArray

from kivonat.languages.cues import CUE_FEATURES, Cue, Masks, cue_features, having
from kivonat.languages.layout import Bench
from kivonat.messages.internal import Label
from kivonat.models.columns import Columns, Table, convolved, each_named, table_of
from kivonat.models.linear import Features
from kivonat.models.speakers import SPEAKERS
from kivonat.reading.outline import Outline
from kivonat.reading.words import words_of

_FADING = np.append(0, 0.4 * 0.7 ** np.arange(10))
# The rules were written with the labelled decisions in view, so a model must be kept from trusting them.
_RULE_SCALE = 0.3
_NAMED = ("own", "evaluates", "lower court", "authority", "pleads", "party says", "facts", "verdict")
_COUNTED = ("own", "pleads", "lower court")
_SPEAKER_NUMBERS: dict[str, int] = {role: number for number, role in enumerate(SPEAKERS)}


def speaker_features(outline: Outline, bench: Bench, by_rules: list[Label], indexes: list[int]) -> Features:
    count, masks = len(indexes), outline.masks[indexes]
    words = words_of([outline.texts[index] for index in indexes])
    opens = np.array([outline.opens_paragraph(index) for index in indexes])
    sections = _sections(outline)
    places = np.arange(count)
    columns: Columns = {
        "always": np.ones(count),
        each_named("rule says {}", SPEAKERS): _by_speaker([by_rules[at].role for at in indexes])
        * _RULE_SCALE,
        "rule says retold": np.array([by_rules[index].retells is not None for index in indexes]),
        each_named("under the heading of {}", SPEAKERS): 2 * _by_speaker([sections[at] for at in indexes]),
        "opens paragraph": opens,
        "position": places / count,
        "early": np.exp(-places / 5),
        "late": np.exp((places - count) / 5),
        "length": np.log(words.counts / 28) / 2,
        CUE_FEATURES: cue_features(masks),
        **_around(table_of(_signs(masks, bench)), opens),
    }
    return Features(table_of(columns), words.grams, words.bounds)


def _by_speaker(roles: list[str]) -> NDArray[np.bool_]:
    numbers = np.array([_SPEAKER_NUMBERS.get(role, -1) for role in roles])
    return np.asarray(numbers == np.arange(len(SPEAKERS))[:, None])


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


def _around(signs: Table, opens: NDArray[np.bool_]) -> Columns:
    """A sentence that names no speaker belongs to those around it."""
    count = len(opens)
    places = np.arange(count)
    paragraph_start = np.maximum.accumulate(places * opens)
    last_seen = np.maximum.accumulate(signs.block(_NAMED) * (places + 1), axis=1)
    verdicts = signs.block(("verdict",)).cumsum()
    so_far = signs.block(_COUNTED).cumsum(axis=1)
    return {
        each_named("sign {}", signs.names): signs.lines,
        each_named("{} opens paragraph", signs.names): signs.lines * opens,
        each_named("{} opened paragraph", signs.names): signs.lines.take(paragraph_start, axis=1) * ~opens,
        each_named("{} before", signs.names): convolved(signs.lines, _FADING)[:, :count],
        each_named("{} after", signs.names): convolved(signs.lines, _FADING[::-1])[:, -count:],
        each_named("last named {}", _NAMED): last_seen == np.maximum(last_seen.max(axis=0), 1),
        "after a verdict": verdicts > 0,
        "before a verdict": (verdicts == 0) & (verdicts[-1] > 0),
        each_named("share of {} so far", _COUNTED): so_far / (so_far[:, -1:] + 1),
    }
