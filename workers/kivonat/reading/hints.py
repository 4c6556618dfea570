"""What the rest of a decision shows of an earlier ruling that is told badly, or not at all."""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from operator import or_

from kivonat.languages.cues import Cue
from kivonat.languages.rulings import Act, Acts, Rulings
from kivonat.reading.history import APPEAL, FIRST, Step, Story
from kivonat.reading.outcome import LOSES, UNDOES, WINS, acts_of, clauses_of, squeezed

_BEFORE_AN_EPITHET = 60
_MOST_SENTENCES = 300
_SENTENCE_REACH = 1000
_ON_A_JUDGMENT = UNDOES | Act.UPHOLDS | Act.REMANDS


def fill_in(story: Story, history: list[Step]) -> None:
    """A ruling that no sentence tells in full is taken from its mentions, if they all agree."""
    untold = [step for step in history if not step.acts and not step.is_doubtful]
    if untold and not story.is_interlocutory:
        mentions = set(_mentions(story, is_one_court=len(history) == 1))
        for step in untold:
            found = [Step(level, acts) for level, acts in mentions if level == step.level]
            if len({each.outcome for each in found}) == 1:
                step.acts = reduce(or_, (each.acts for each in found))
    for below, step in pairwise(history):
        # "The appeal court dismissed the claim" leaves unsaid what became of the judgment.
        says_only_who_won = step.acts & (Act.DISMISSES | Act.GRANTS) and not step.acts & _ON_A_JUDGMENT
        if says_only_who_won and below.level == FIRST and below.outcome:
            is_the_same = Step(FIRST, step.acts).outcome == below.outcome
            step.acts = Act.UPHOLDS if is_the_same else step.acts | Act.CHANGES


def _mentions(story: Story, *, is_one_court: bool) -> Iterator[tuple[int, Acts]]:
    """Each with the level of its court."""
    outline, rulings = story.outline, story.rulings
    is_about_the_first = False
    for index in range(story.zones.ruling, story.zones.closing)[:_MOST_SENTENCES]:
        text, part, cues = (
            outline.texts[index][:_SENTENCE_REACH],
            outline.segments[index],
            outline.cues[index],
        )
        if cues & Cue.PRACTICE or story.cases_in(part.start, part.end) or rulings.other_suit.search(text):
            is_about_the_first = False
            continue
        if rulings.new_round.search(text):
            continue
        if rulings.both_dismissed.search(text):
            yield from ((FIRST, Act.DISMISSES), (APPEAL, Act.UPHOLDS))
        elif rulings.was_upheld.search(text):
            yield APPEAL, Act.UPHOLDS
        elif epithet := rulings.epithet.search(text):
            words = text[max(0, epithet.start() - _BEFORE_AN_EPITHET) : epithet.end()]
            acts = acts_of([("decide", f"{squeezed(words)}@")], rulings, on_review=False)
            court = rulings.court_acts.search(words)
            is_first = rulings.levels[FIRST].words.search(epithet[0]) or _is_the_first(court, rulings)
            if acts & Act.UPHOLDS or (acts and (is_first or is_one_court)):
                yield APPEAL if acts & Act.UPHOLDS else FIRST, acts
        elif court := rulings.court_acts.search(text):
            is_about_the_first = _is_the_first(court, rulings)
        elif is_about_the_first and cues & Cue.RULED and not cues & Cue.PLEADING:
            # The court was named a few sentences ago.
            acts = acts_of(clauses_of(text, rulings, past=True), rulings, on_review=False)
            if acts & (Act.DISMISSES | Act.WHOLLY | Act.DISMISSES_REST) and story.roles[index] != "facts":
                yield FIRST, acts


def _is_the_first(court: re.Match[str] | None, rulings: Rulings) -> bool:
    return bool(court and rulings.levels[FIRST].words.search(court.string, 0, court.end()))


def note_shortfall(story: Story, first: Step) -> None:
    """What is retold as a plain award may show elsewhere to have been a partial one."""
    if first.outcome != "granted" or first.acts & Act.WHOLLY:
        return
    outline, zones, rulings = story.outline, story.zones, story.rulings
    ruling = outline.texts[zones.ruling : zones.grounds] if story.level == APPEAL else []
    if any(map(rulings.dismissing_part.search, ruling)):
        first.acts |= Act.IN_PART
    for index in range(zones.grounds, zones.closing)[:_MOST_SENTENCES]:
        role, cues = story.roles[index], outline.cues[index]
        # From here on, a shared loss or shared costs may be a later court's doing.
        if role == "reasoning" or (story.level > APPEAL and cues & Cue.SECOND_INSTANCE):
            return
        if role != "facts" and rulings.fell_short.search(outline.texts[index]):
            first.acts |= Act.IN_PART


def compare_sums(story: Story, steps: list[Step]) -> None:
    """A ruling may not say whether it gave all that was asked. Then the sums show it."""
    has_won = False
    for step in steps:
        # A further award comes on top of an earlier one, while a raised one replaces it.
        is_the_total = step.acts & Act.RAISES or (step.acts & Act.GRANTS and not has_won)
        has_won = has_won or bool(step.acts & WINS)
        if not is_the_total or step.acts & (Act.WHOLLY | LOSES | Act.INTERIM):
            continue
        awarded = _sums(step.words, story.rulings)
        claimed = _claimed(story) if awarded else []
        if not claimed:
            continue
        if sum(awarded) < min(claimed):
            step.acts |= Act.DISMISSES_REST
        elif awarded == claimed and step.acts & Act.RAISES:
            step.acts |= Act.WHOLLY


def _claimed(story: Story) -> list[int]:
    """The sums of the claim. There are none if it changed, or if several claims are told."""
    outline, rulings = story.outline, story.rulings
    indexes = range(story.zones.grounds, story.zones.closing)[:_MOST_SENTENCES]
    claims = (outline.texts[i] for i in indexes if outline.cues[i] & Cue.CLAIM)
    told = [sums for text in claims if rulings.asks_to_pay.search(text) and (sums := _sums(text, rulings))]
    retold = (outline.texts[i] for i in indexes if story.roles[i] != "reasoning")
    return told[0] if len(told) == 1 and not any(map(rulings.claim_changes.search, retold)) else []


def _sums(text: str, rulings: Rulings) -> list[int]:
    return [int("".join(filter(str.isdigit, each[1]))) for each in rulings.sum.finditer(text)]
