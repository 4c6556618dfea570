"""A `not` that a summary drops or adds."""

import re

from kivonat.checking.contrast import FEATURES, contrast, polarity_candidates, slot_at
from kivonat.checking.fault import Fault
from kivonat.checking.parsed import EDGE, ParsedText
from kivonat.languages import language_for
from kivonat.models.checker import ContrastWeights, chances

# The selector expects few words to be negated, so it takes more to doubt one that is.
_ODDS_IF_DROPPED, _ODDS_IF_ADDED = 3, 150
_FOR_AN_ECHO = 4  # the words on both sides are those of the mention, and of none that agrees
_ODDS_TO_REPAIR = 10


def reversed_polarity(
    summary: ParsedText, token: int, source: ParsedText, selector: ContrastWeights
) -> Fault | None:
    if not summary.is_content[token]:
        return None
    candidates = polarity_candidates(summary, token, source)
    if not summary.tells_of_a_dissent:
        candidates = [[at for at in each if source.role_at(at) != "dissent"] for each in candidates]
    if not candidates[1]:
        return None
    rivals = contrast(slot_at(summary, token), candidates, source, {})
    own, other, none = chances(rivals.features, FEATURES, selector.weights["negated"])
    mention = rivals.best_mentions[1]
    if mention is None or _differ_in_mood(summary.word(token), source.word(mention), source.language):
        return None
    frame = summary.frame_of(token)
    is_framed = frame == source.frame_of(mention)
    is_quoted = rivals.feature(1, "whole") > rivals.feature(0, "whole")
    is_echoed = (
        is_framed and EDGE not in frame[:1] and all(frame != source.frame_of(each) for each in candidates[0])
    )
    needed = _ODDS_IF_ADDED if summary.is_negated[token] else _ODDS_IF_DROPPED
    if not is_quoted and (
        other < needed * (own + none) / (_FOR_AN_ECHO if is_echoed else 1) or _is_set_aside(summary, token)
    ):
        return None
    # Where the words on both sides are the source's, what stands between them can be too.
    (start, end), theirs = summary.gap_around(token), source.gap_around(mention)
    is_clear = is_framed and (is_quoted or other > _ODDS_TO_REPAIR * (own + none))
    edit = (start, end, re.sub(r"\s+", " ", source.text[slice(*theirs)])) if is_clear else None
    start = end - len(summary.text[start:end].lstrip(" \n,;:-–)]"))
    end = len(summary.text[:end].rstrip(' \n,;:.!?-–([„”"')) if edit else int(summary.spans[token, 1])
    return Fault(start, end, "negation", "reversed", int(source.sentence_of[mention]), edit)


def _is_set_aside(summary: ParsedText, token: int) -> bool:
    """`not the plan, but…` and `without delay` deny a thing, and not the clause."""
    start = summary.gap_around(token)[0]
    sentence = summary.sentences[summary.sentence_of[token]]
    return bool(language_for(summary.language).wording.sets_aside.match(summary.text, start, sentence.end))


def _differ_in_mood(ours: str, theirs: str, language: str) -> bool:
    """`claimed` is not the opposite of `may not claim`."""
    may = language_for(language).wording.may
    return bool(may.search(theirs)) and not may.search(ours)
