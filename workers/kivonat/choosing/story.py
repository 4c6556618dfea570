"""The sentences that tell a case: dispute, question, holdings, and a ruling that says something."""

import re
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kivonat.choosing.candidates import Candidates, first
from kivonat.choosing.choose import LEAST_NOVELTY, novelty_of
from kivonat.choosing.purpose_features import REFUSALS
from kivonat.choosing.purposes import Prospects
from kivonat.choosing.swapping import replacement
from kivonat.languages.cues import Cue, having
from kivonat.messages import Purpose
from kivonat.models.vectors import Floats

# These weights are set by hand, with `benchmarks/cards.py` as the measure.
# A card should be read at a glance, so words past these count against a sentence.
_FULL_WORDS = 55
_LIKELY = 0.5
# What it is worth, beside an editor's liking, to be the one that tells the dispute or gives a holding.
_FOR_THE_DISPUTE, _FOR_A_HOLDING = 7, 4
# The power of the speaker's certainty, where a mistake would give another's words as the court's.
_CAUTION = 2
_FOR_A_DANGLING_OPENING = 0.8
_WORTH_A_RULING = 0.35
_FEWEST_FOR_A_RULING = 3
_OPENING = 8  # sentences
_QUOTED_QUESTION = re.compile(r"[„“\"][^„“”\"]{20,600}\?[”\"]")


class Story(NamedTuple):
    rows: list[int]
    swapped: list[str]


def tell(candidates: Candidates, prospects: Prospects, count: int) -> Story:
    """Fill the places that a reader needs most, then take whatever adds most to them."""
    story = Story([], [])
    is_ruling = candidates.spoken_by("disposition")
    dispute, holding = chances_of_telling(candidates, prospects)
    ease = _ease(candidates)

    def take(worth: Floats) -> None:
        if len(story.rows) >= count or not worth.any():
            return
        novelty = novelty_of(candidates, story.rows)
        worth = np.where(novelty >= LEAST_NOVELTY, worth * ease * np.sqrt(novelty), 0)
        if worth.any():
            best = int(worth.argmax())
            flaw = candidates.flaw_of(best, story.rows)
            better = replacement(candidates, worth.tolist(), story.rows, best, flaw) if flaw else None
            if flaw and better is not None:
                story.swapped.append(flaw.problem)
            story.rows.append(best if better is None else better)

    # What the decision itself lays down comes first. It leaves a place for a reason, and for any dispute.
    places = count - 1 - int(candidates.spoken_by("facts", "party", "lower_court").any())
    if stated := candidates.reading.stated_holdings:
        is_stated = np.isin(candidates.reading.candidates, stated)
        for _ in range(min(is_stated.sum(), max(1, places))):
            take((1 + prospects.useful) * is_stated / np.maximum(is_stated.cumsum(dtype=np.float32), 1))
    if len(story.rows) < max(1, count - 1):
        take(holding * ~is_ruling)
    take(dispute * ~is_ruling)
    if count >= _FEWEST_FOR_A_RULING:
        convictions = _convictions(candidates)
        if convictions and count - len(story.rows) >= len(convictions[0]):
            story.rows.extend(convictions[0])
        else:
            take(prospects.useful * _says_something(candidates, prospects))
    is_question = candidates.spoken_by("reasoning") & (prospects.question > _LIKELY)
    if not is_question[story.rows].any() and count - len(story.rows) > 1:
        take(prospects.question * is_question)
    for _ in range(count - len(story.rows)):
        lacks_dispute, lacks_holding = ((1 - each[story.rows]).prod() for each in (dispute, holding))
        worth = _FOR_THE_DISPUTE * lacks_dispute * dispute + (1 + _FOR_A_HOLDING * lacks_holding) * holding
        take(np.maximum(prospects.useful + worth, 1e-4) * np.where(is_ruling, 1e-3, 1))
    story.rows.sort()
    return story


def chances_of_telling(candidates: Candidates, prospects: Prospects) -> tuple[Floats, Floats]:
    """Of the dispute, and of a holding. Only the deciding court can hold anything."""
    dispute = prospects.dispute.copy()
    # A case that opens by quoting a question, such as a referendum's, is about that question.
    for row, text in enumerate(candidates.texts[:_OPENING]):
        if "?" in text and _QUOTED_QUESTION.search(text) and candidates.labels[row].speaker != "reasoning":
            dispute[row] = max(dispute.max(), 0.9)
            break
    return dispute, prospects.holding * candidates.spoken_by("reasoning", "disposition")


def purpose_of(candidates: Candidates, prospects: Prospects | None, row: int) -> Purpose:
    if candidates.reading.candidates[row] in candidates.reading.stated_holdings:
        return "holding"
    speaker = candidates.labels[row].speaker
    if speaker != "reasoning":
        return "ruling" if speaker == "disposition" else "dispute"
    if not prospects:
        return "question" if candidates.cues[row] & Cue.QUESTION else "holding"
    if prospects.question[row] > _LIKELY:
        return "question"
    return "dispute" if prospects.dispute[row] > 2 * prospects.holding[row] else "holding"


def _says_something(candidates: Candidates, prospects: Prospects) -> NDArray[np.bool_]:
    """Rulings that give a sum, a punishment or a rule. The card has already said who won."""
    has = partial(having, candidates.cues)
    is_concrete = has(Cue.SUM | Cue.PUNISHES) & has(Cue.ORDERS) & ~has(Cue.REJECTS | Cue.COSTS)
    is_wanted = prospects.useful > _WORTH_A_RULING
    is_ruling = candidates.spoken_by("disposition") & (candidates.reading.outcome not in REFUSALS)
    # "Partly granted" does not tell which part this court changed.
    is_split = (candidates.reading.outcome, candidates.reading.merits) == ("modified", "partly_granted")
    return np.asarray(is_ruling & (is_concrete | is_wanted | (is_split & first(is_ruling))))


def _convictions(candidates: Candidates) -> list[tuple[int, int]]:
    """Guilt and "therefore the court sentences" in two sentences, neither of which tells enough alone."""
    has = partial(having, candidates.cues)
    punishes = candidates.spoken_by("disposition") & has(Cue.PUNISHES)
    is_pair = punishes[:-1] & (punishes & has(Cue.REFERS_BACK))[1:]
    return [(row, row + 1) for row in np.flatnonzero(is_pair).tolist()]


def _ease(candidates: Candidates) -> Floats:
    """Less for a long or dangling sentence and a doubtful speaker, and next to nothing for a concession."""
    brevity = 1 / np.sqrt(np.maximum(candidates.lengths / _FULL_WORDS, 1))
    return np.asarray(
        brevity
        * candidates.certainties ** np.where(candidates.spoken_by("reasoning", "facts"), _CAUTION, 0)
        * np.where(having(candidates.cues, Cue.REFERS_BACK), _FOR_A_DANGLING_OPENING, 1)
        * np.where(candidates.only_concedes, 0.01, 1),
        np.float32,
    )
