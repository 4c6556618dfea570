"""The earlier decisions of a case's latest round, from its header and the story that it tells."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from kivonat.languages.citations import case_of
from kivonat.languages.cues import Cue
from kivonat.languages.rulings import NO_ACT, Act, Acts, Rulings
from kivonat.messages import Citation, Outcome, Role
from kivonat.reading.outcome import (
    LOSES,
    ON_THE_MERITS,
    UNDOES,
    WINS,
    Clause,
    acts_of,
    clauses_of,
    names_a_judgment,
    outcome_of,
    squeezed,
)
from kivonat.reading.outline import Outline
from kivonat.reading.zones import Zones

FIRST, APPEAL, REVIEW = 1, 2, 4  # levels; between the last two lies a criminal case's third instance
_SUBJECT_REACH = 400
_SENTENCE_REACH = 3000
_ADVERB_REACH = 40
_NAME_REACH = 130
_LONGEST_TELLING = 30  # sentences
_AWARD_REACH = 3  # sentences
_MOST_TELLINGS = 200
_START = attrgetter("start")
_STORY = ("facts", "lower_court")
_NAMES_A_COURT = (
    Cue.TOP_COURT
    | Cue.APPEAL_COURT
    | Cue.COUNTY_COURT
    | Cue.SECOND_INSTANCE
    | Cue.FIRST_INSTANCE
    | Cue.THE_COURT
    | Cue.RULED
)
_NOT_THE_STORY = Cue.PLEADING | Cue.ARGUES | Cue.SUMS_UP | Cue.PRACTICE
_OWN_WORDS = _NOT_THE_STORY | Cue.VERDICT
_IN_PART = Act.DISMISSES_REST | Act.DISMISSES_PART
_OPPOSITES = {"granted", "dismissed"}
_TURNS_AWAY = Act.REFUSES | Act.ENDS | Act.DISMISSES_REQUEST | Act.DISMISSES_ASIDE
_DECIDES = ON_THE_MERITS | UNDOES | Act.UPHOLDS | Act.REMANDS | _TURNS_AWAY


@dataclass
class Step:
    """One court's decision."""

    level: int
    acts: Acts = NO_ACT
    court: str | None = None
    case_number: str | None = None
    is_background: bool = False  # told among the facts, where other suits are told too
    is_doubtful: bool = False
    words: str = ""  # where its awards stand

    @property
    def outcome(self) -> Outcome | None:
        return outcome_of(self.acts, on_review=self.level > FIRST)


class _Opening(NamedTuple):
    """A sentence in which a court did something."""

    at: int
    subject: str  # its words up to that court
    clauses: list[Clause]


@dataclass
class _Round:
    steps: dict[int, Step] = field(default_factory=dict)  # by level
    is_over: bool = False  # sent back, or reviewed at this court's own level

    @property
    def had_a_sequel(self) -> bool:
        goes_on = Act.REMANDS | Act.INTERIM | Act.SETS_ASIDE
        return self.is_over or any(step.is_background or step.acts & goes_on for step in self.steps.values())


def register_of(key: str) -> str:
    return key.partition(".")[0]


def level_of(key: str, rulings: Rulings) -> int | None:
    register = register_of(key)
    return next(
        (level for level, signs in rulings.levels.items() if signs.register.fullmatch(register)), None
    )


@dataclass(frozen=True)
class Story:
    """A decision on review, as far as the history needs it."""

    outline: Outline
    zones: Zones
    roles: list[Role]
    cases: list[Citation]  # the case numbers other than its own, in order
    level: int
    is_interlocutory: bool  # it reviews an order made in the course of the suit
    rulings: Rulings

    def cases_in(self, start: int, end: int) -> list[Citation]:
        cases = self.cases
        return cases[bisect_left(cases, start, key=_START) : bisect_left(cases, end, key=_START)]


def find_history(story: Story, *, has_appeal: bool) -> list[Step]:
    """A step that must have been, but is not told, has no acts. `has_appeal`: such cases usually had one."""
    named = _named_below(story)
    told = _latest_round(story, named)
    levels = {FIRST, *named, *told}
    if has_appeal and story.level > APPEAL and not (named and story.level == REVIEW):
        levels.add(APPEAL)
    steps = [told.get(level) or Step(level) for level in sorted(levels)]
    for step in steps:
        if cited := named.get(step.level):
            step.court = _court_of(story, cited) or step.court
            if not step.case_number or case_of(cited.key) != cited.key:
                step.case_number = _as_printed(story, cited)
    return steps


def _named_below(story: Story) -> dict[int, Citation]:
    """The decisions that the header and the ruling name, by level. A number with its serial is preferred."""
    segments = story.outline.segments
    end = segments[story.zones.grounds - 1].end if story.zones.grounds else 0
    cases = sorted(story.cases_in(0, end), key=lambda cited: case_of(cited.key) != cited.key)
    levels = ((level_of(cited.key, story.rulings), cited) for cited in cases)
    return {level: cited for level, cited in levels if level and level < story.level}


def _latest_round(story: Story, named: dict[int, Citation]) -> dict[int, Step]:
    rounds = [_Round()]
    for step, is_new in _tellings(story, named):
        latest = rounds[-1]
        known = latest.steps.get(step.level)
        if step.level >= story.level:
            latest.is_over = latest.is_over or bool(step.acts & (UNDOES | Act.UPHOLDS))
        elif step.acts in (Act.DISMISSES_ASIDE, Act.DISMISSES_REQUEST) and step.level in latest.steps:
            continue
        elif step.level == FIRST and latest.steps and (is_new or _starts_anew(latest, step)):
            latest.is_over = latest.is_over or is_new
            rounds.append(_Round({FIRST: step}))
        elif known and (latest.is_over or is_new):
            # Only the appeal was heard again.
            latest.is_over = True
            below = {level: each for level, each in latest.steps.items() if level < step.level}
            rounds.append(_Round(below | {step.level: step}))
        elif known:
            _retell(known, step)
        else:
            latest.steps[step.level] = step
            latest.is_over = False
    last = rounds.pop()
    while rounds and not rounds[-1].had_a_sequel:
        # Nothing led to a new round, so the same one came up again.
        before = rounds.pop()
        for level, step in last.steps.items():
            _retell(before.steps.setdefault(level, step), step)
        last = before
    return {} if last.is_over else last.steps


def _starts_anew(latest: _Round, step: Step) -> bool:
    first = latest.steps.get(FIRST)
    if latest.is_over or not first or len(latest.steps) > 1:
        return True
    return first.is_background or bool(first.acts & Act.INTERIM and step.acts & Act.GRANTS)


def _retell(known: Step, again: Step) -> None:
    """A second telling replaces a vague first one. If the two name different winners, neither is believed."""
    if known.is_doubtful:
        return
    if not known.acts & _DECIDES & ~(Act.DECLARES | _TURNS_AWAY):
        known.acts |= again.acts
    elif known.level == FIRST and known.acts & WINS and again.acts & _IN_PART:
        known.acts |= Act.DISMISSES_REST
    elif again.acts & (Act.GRANTS | Act.DISMISSES) and {known.outcome, again.outcome} == _OPPOSITES:
        known.acts, known.is_doubtful = NO_ACT, True


def _tellings(story: Story, named: dict[int, Citation]) -> Iterator[tuple[Step, bool]]:
    """Each passage that tells what a court ruled in this case, and whether it speaks of a new round."""
    openings = list(islice(_openings(story), _MOST_TELLINGS))
    ends = [*(opening.at for opening in openings), story.zones.closing][1:]
    told: set[int] = set()
    for opening, end in zip(openings, ends, strict=True):
        step = _step_told(story, opening, end, named)
        if not step:
            continue
        # Outside the story, a ruling may be this court's own. It only fills a gap.
        fills_a_gap = step.level < story.level and step.level not in told
        is_a_reason = story.roles[opening.at] == "reasoning" and not step.acts & _DECIDES & ~Act.DECLARES
        if story.roles[opening.at] in _STORY or (fills_a_gap and not is_a_reason):
            told |= set() if step.is_background else {step.level}
            yield step, bool(story.rulings.new_round.search(opening.subject))


def _step_told(story: Story, opening: _Opening, end: int, named: dict[int, Citation]) -> Step | None:
    index, subject, clauses = opening
    text, rulings = story.outline.texts[index], story.rulings
    level = _told_level(story, opening, named)
    begun = acts_of(clauses, rulings, on_review=level > FIRST)
    if not begun & _DECIDES or (story.is_interlocutory and rulings.by_judgment.search(text)):
        return None
    later = list(_goes_on(story, index, end, begun))
    acts = acts_of([*clauses, *later], rulings, on_review=level > FIRST) if later else begun
    if level == FIRST and acts & Act.REMANDS and not acts & ON_THE_MERITS:
        return None
    if not acts & _DECIDES & ~Act.DECLARES and rulings.gives_reasons.search(text):
        return None
    cited = _number_told(story, index, level)
    is_named = bool(cited and level in named and case_of(cited.key) == case_of(named[level].key))
    if cited and level in named and not is_named and not acts & Act.REMANDS:
        return None  # another suit, or an earlier round
    if not is_named and _is_under_the_facts(story, index):
        return None
    if level == FIRST and not is_named and _is_another_court(story, subject, named):
        return None
    name = rulings.court_name.search(subject)
    return Step(
        level,
        acts | Act.INTERIM if rulings.interim.search(squeezed(text)) else acts,
        court=" ".join(name[0].split()) if name else None,
        case_number=_as_printed(story, cited) if cited else None,
        is_background=story.roles[index] == "facts" and not is_named,
        words=" ".join(story.outline.texts[index : min(end, index + _AWARD_REACH)]) or text,
    )


def _is_another_court(story: Story, subject: str, named: dict[int, Citation]) -> bool:
    """If a county court tried this case, a local court's ruling is an earlier conviction or another suit."""
    if FIRST not in named or not story.rulings.local_court.search(subject):
        return False
    return bool(story.rulings.county_court.search(_court_of(story, named[FIRST]) or ""))


def _is_under_the_facts(story: Story, index: int) -> bool:
    """Where the judgments below have a heading of their own, those in the facts belong to other suits."""
    headings = sorted(story.outline.headings)
    at = bisect_left(headings, index)
    is_in_facts = at > 0 and story.roles[headings[at - 1]] == "facts"
    return is_in_facts and any(story.roles[later] == "lower_court" for later in headings[at:])


def _number_told(story: Story, index: int, level: int) -> Citation | None:
    part, rulings = story.outline.segments[index], story.rulings
    for cited in story.cases_in(part.start, part.end):
        is_a_decision = rulings.numbers_a_decision.match(story.outline.text, cited.end)
        if is_a_decision and level_of(cited.key, rulings) == level:
            return cited
    return None


def _openings(story: Story) -> Iterator[_Opening]:
    outline, rulings = story.outline, story.rulings
    has_judged = False
    for index in range(story.zones.grounds, story.zones.closing):
        role, cues, text = story.roles[index], outline.cues[index], outline.texts[index]
        has_judged = has_judged or (role == "reasoning" and bool(cues & Cue.VERDICT))
        if not cues & _NAMES_A_COURT:
            continue
        if cues & Cue.FIRST_INSTANCE and cues & Cue.RULED and not cues & Cue.PARTY:
            cues &= ~Cue.PLEADING  # a court ruled on the pleading, as on a counterclaim
        if role not in _STORY and (has_judged or cues & _NOT_THE_STORY):
            continue
        for part in _by_court(text[:_SENTENCE_REACH], rulings):
            clauses = clauses_of(part, rulings, past=True)
            court = rulings.court_acts.search(part, 0, _SUBJECT_REACH) if clauses else None
            if not court or not rulings.verb.search(squeezed(part[court.start() :])):
                continue
            # To the end of a word, or its first letters would pass for another word.
            reach = f"{part} ".find(" ", min(court.end() + _ADVERB_REACH, len(part)))
            if rulings.not_a_telling.search(part, 0, reach):
                break
            if rulings.other_suit.search(part, 0, _SUBJECT_REACH):
                break
            yield _Opening(index, part[: court.end()], clauses)


def _by_court(sentence: str, rulings: Rulings) -> list[str]:
    """One sentence may tell the first judgment, and then the appeal."""
    turn = rulings.then_on_appeal.search(sentence)
    if turn and clauses_of(sentence[: turn.start()], rulings, past=True):
        return [sentence[: turn.start()], sentence[turn.start() :]]
    return [sentence]


def _told_level(story: Story, opening: _Opening, named: dict[int, Citation]) -> int:
    index, subject, clauses = opening
    text, rulings = story.outline.texts[index], story.rulings
    level = next((level for level, signs in rulings.levels.items() if signs.words.search(subject)), None)
    if names_a_judgment(clauses, rulings):
        return max(level or APPEAL, APPEAL)
    if level is None and rulings.final.search(text):
        return max(named, default=FIRST)
    return level or _level_by_name(story, subject, named) or FIRST


def _level_by_name(story: Story, subject: str, named: dict[int, Citation]) -> int | None:
    """A county court may be either instance. The header shows which it was."""
    courts = {level: (_court_of(story, cited) or "").lower() for level, cited in named.items()}
    for length in (2, 1):
        kind = " ".join(subject.lower().split()[-length:])
        levels = [level for level, court in courts.items() if court.endswith(kind)]
        if len(levels) == 1 and courts.get(FIRST):
            return levels[0]
    return None


def _goes_on(story: Story, index: int, until: int, begun: Acts) -> Iterator[Clause]:
    """A ruling is told in several sentences. What seemed a win may be dismissed after the reasons."""
    rulings, is_ruling = story.rulings, True
    for at in range(index + 1, min(until, index + _LONGEST_TELLING)):
        text = story.outline.texts[at]
        is_told = story.roles[at] in (*_STORY, "routine")
        # A sentence without a subject may be taken for this court's, but not before its verdict.
        may_be_told = story.roles[at] == "reasoning" and not story.outline.cues[at] & _OWN_WORDS
        is_ruling = is_ruling and is_told
        if not (is_told or may_be_told) or not (is_ruling or begun & WINS):
            return
        clauses = clauses_of(text, rulings, past=True)
        is_ruling = is_ruling and bool(clauses) and not rulings.gives_reasons.search(text)
        for clause in clauses:
            act = acts_of([clause], rulings, on_review=False)
            if (is_ruling and act != Act.DECLARES) or (
                begun & WINS and act & (LOSES if is_told else _IN_PART)
            ):
                yield clause


def _as_printed(story: Story, cited: Citation) -> str:
    return " ".join(story.outline.text[cited.start : cited.end].split())


def _court_of(story: Story, cited: Citation) -> str | None:
    """The court is named before the number, or before an earlier number of the same case."""
    start = max(0, cited.start - _NAME_REACH)
    for other in story.cases_in(start, cited.start):
        if case_of(other.key) == case_of(cited.key):
            start = max(0, other.start - _NAME_REACH)
    others = (c.end for c in story.cases_in(start, cited.start) if case_of(c.key) != case_of(cited.key))
    names = story.rulings.court_name.compiled.findall(story.outline.text[max([start, *others]) : cited.start])
    return " ".join(names[-1].split()) if names else None
