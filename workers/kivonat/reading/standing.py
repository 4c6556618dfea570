"""Who won: this court's outcome, the history behind it, and where the claim now stands."""

from dataclasses import dataclass, field

from kivonat.languages import language_for
from kivonat.languages.citations import case_of, find_citations, first_document
from kivonat.languages.cues import Cue
from kivonat.languages.layout import Bench
from kivonat.languages.rulings import NO_ACT, Act, Acts, Rulings
from kivonat.messages import Area, Citation, Instance, Merits, Outcome, Role
from kivonat.reading.area import find_area
from kivonat.reading.doubts import is_belied_by_costs, is_belied_by_verdict
from kivonat.reading.hints import compare_sums, fill_in, note_shortfall
from kivonat.reading.history import APPEAL, FIRST, REVIEW, Step, Story, find_history, level_of, register_of
from kivonat.reading.merits import merits_after
from kivonat.reading.outcome import (
    LONGEST_RULING,
    LOSES,
    WINS,
    Clause,
    acts_of,
    clauses_of,
    names_a_judgment,
    squeezed,
)
from kivonat.reading.outline import Outline
from kivonat.reading.strasbourg import fate_of_application
from kivonat.reading.zones import Zones

_OPENING = 700
_TITLE = 80
_HEADER_REACH = 4000


@dataclass(frozen=True)
class Standing:
    outcome: Outcome | None = None
    merits: Merits | None = None
    area: Area | None = None
    history: list[Instance] = field(default_factory=list)
    documents: list[str | None] = field(default_factory=list)  # the key of each decision in the history


def find_standing(
    outline: Outline,
    zones: Zones,
    roles: list[Role],
    bench: Bench,
    numbers: list[Citation],
    citations: list[Citation],
) -> Standing:
    """`numbers` are those in the decision's own case number."""
    rulings = language_for(outline.language).rulings
    header = " ".join(outline.texts[: zones.ruling])[:_HEADER_REACH]
    own = next((c.key for c in numbers if c.kind == "case"), "")
    opening = outline.text[:_OPENING]
    if rulings.strasbourg.search(opening):
        fate = fate_of_application(outline, roles, rulings)
        return Standing(fate, fate)
    ruling = _ruling(outline, zones, roles, bench)
    clauses = [each for text in ruling for each in clauses_of(text, rulings)]
    if not own and rulings.petition.search(opening):
        return _of_petition(acts_of(clauses, rulings, on_review=False))

    registers = [register_of(own)] if own else []
    if rulings.uniformity.search(header or opening[:200]) and level_of(own, rulings) in (None, REVIEW):
        return Standing("other", area=find_area(registers, header, outline.text, rulings))
    if not own and rulings.no_case.search(opening):
        return Standing(area=find_area(registers, header, outline.text, rulings))

    step = _own_step(own, header, clauses, rulings)
    is_interlocutory = _is_interlocutory(step, header, ruling, rulings)
    history = []
    if step.level > FIRST and rulings.levels:
        own_case = case_of(own)
        cases = [c for c in citations if c.kind == "case" and case_of(c.key) != own_case]
        story = Story(outline, zones, roles, cases, step.level, is_interlocutory, rulings)
        history = find_history(story, has_appeal=not rulings.skips_appeal.match(own))
        fill_in(story, history)
        step.words = " ".join(ruling)
        compare_sums(story, [*history, step])
        note_shortfall(story, history[0])
        _weigh(history, step, header, ruling, rulings)
    elif step.outcome == "granted" and _is_partly_won(outline, roles, rulings):
        step.acts |= Act.IN_PART
    below = [
        find_citations(each.case_number, outline.language) if each.case_number else [] for each in history
    ]
    registers += [register_of(cited.key) for found in below for cited in found]
    area = find_area(registers, header, outline.text, rulings)
    merits = merits_after([*history, step])
    if is_belied_by_verdict(merits, [*history, step], outline, roles, rulings):
        merits = None
    if merits is None and step.outcome == "modified":
        merits = _as_summed_up(outline, roles, bench, rulings)
    outcome = step.outcome
    if is_belied_by_costs(merits, step, header, ruling, rulings):
        # At first instance the outcome names the winner too.
        merits, outcome = None, outcome if step.level > FIRST else None
    # A civil suit may retell a conviction, and a criminal case may award damages.
    is_of_another_kind = area and (area == "criminal") != (merits in ("convicted", "acquitted"))
    if merits != "open" and (is_interlocutory or is_of_another_kind):
        merits = None
    is_known = any(each.acts or each.case_number for each in history)
    instances = [Instance(each.court, each.case_number, each.outcome) for each in history if is_known]
    documents = [first_document(found) for found in below if is_known]
    return Standing(outcome, merits, area, instances, documents)


def _is_interlocutory(step: Step, header: str, ruling: list[str], rulings: Rulings) -> bool:
    """The top court also refuses or quashes a judgment by an order, so there the order below must show."""
    letters = squeezed(header)
    if not rulings.interlocutory.match(letters):
        return False
    return step.level <= APPEAL or bool(rulings.of_an_order.search(letters + squeezed("".join(ruling[:1]))))


def _weigh(history: list[Step], step: Step, header: str, ruling: list[str], rulings: Rulings) -> None:
    """Set the history, as it is told, against what the header and the ruling show of it."""
    if ruling and rulings.interim.search(squeezed(ruling[0])):
        for each in history:
            each.acts |= Act.INTERIM if each.acts & WINS else NO_ACT
    for each in (*history, step):
        if each.acts & Act.ACQUITS:
            charge = f"{header} {step.words} {history[0].words}"
            each.acts |= Act.SEVERAL if rulings.several_counts.search(charge) else NO_ACT
            each.acts |= Act.IN_PART if rulings.several_accused.search(charge) else NO_ACT
    if _is_appealed_by_the_winner(history, step, header, rulings):
        history[-1].acts = NO_ACT


def _ruling(outline: Outline, zones: Zones, roles: list[Role], bench: Bench) -> list[str]:
    if "disposition" in roles:
        indexes = [
            i for i, role in enumerate(roles) if role == "disposition" or zones.ruling <= i < zones.grounds
        ]
        return [outline.texts[index] for index in indexes[:LONGEST_RULING] if index not in outline.headings]
    return _last_words(outline, roles, Cue.RULED, Cue.SUMS_UP, bench.own)


def _last_words(outline: Outline, roles: list[Role], *wanted: int) -> list[str]:
    """The reasons end with the result, even in a report without the operative part."""
    reasons = [index for index, role in enumerate(roles) if role == "reasoning"][-2:]
    return [outline.texts[i] for i in reasons if all(outline.cues[i] & cue for cue in wanted)][-1:]


def _as_summed_up(outline: Outline, roles: list[Role], bench: Bench, rulings: Rulings) -> Merits | None:
    """A change may not show how much of the claim it leaves, while the reasons' last words do."""
    last_words = _last_words(outline, roles, Cue.RULED, bench.own)
    clauses = [each for text in last_words for each in clauses_of(text, rulings)]
    acts = acts_of(clauses, rulings, on_review=True)
    if not acts & Act.WHOLLY or acts & (Act.UPHOLDS | Act.REMANDS | Act.DISMISSES_PART):
        return None
    return merits_after([Step(FIRST, acts & (WINS | LOSES))])


def _own_step(own: str, header: str, clauses: list[Clause], rulings: Rulings) -> Step:
    level = _level(own, header, clauses, rulings)
    acts = acts_of(clauses, rulings, on_review=level > FIRST)
    if rulings.interim.search(squeezed(header[:_TITLE] + header[-_TITLE:])):
        acts |= Act.INTERIM
    # A retrial looks back on every instance, whichever court orders it.
    return Step(REVIEW if acts & Act.REOPENS else level, acts)


def _level(own: str, header: str, clauses: list[Clause], rulings: Rulings) -> int:
    if level := level_of(own, rulings):
        return level
    verbs = {verb for verb, _ in clauses}
    if "keep" in verbs:
        return REVIEW
    if names_a_judgment(clauses, rulings) or rulings.reviews.search(header):
        return REVIEW if rulings.levels and rulings.levels[REVIEW].words.search(header[:200]) else APPEAL
    return FIRST


def _of_petition(acts: Acts) -> Standing:
    """A petition to the Constitutional Court is a claim of its own."""
    is_dismissed = acts & (LOSES | Act.DISMISSES_REQUEST)
    if acts & WINS:
        # The court may find an omission of its own motion while it dismisses the petition.
        if is_dismissed and not acts & Act.GRANTS:
            return Standing(area="constitutional")
        return Standing("granted", "partly_granted" if is_dismissed else "granted", "constitutional")
    if is_dismissed or acts & Act.REFUSES:
        return Standing("dismissed" if is_dismissed else "inadmissible", "dismissed", "constitutional")
    return Standing("other" if acts else None, area="constitutional")


def _is_partly_won(outline: Outline, roles: list[Role], rulings: Rulings) -> bool:
    reasons = (text for text, role in zip(outline.texts, roles, strict=True) if role == "reasoning")
    return any(map(rulings.partly_won.search, reasons))


def _is_appealed_by_the_winner(history: list[Step], step: Step, header: str, rulings: Rulings) -> bool:
    """Who won outright does not appeal, except on costs. If it seems so, the history was misread."""
    by_claimant = bool(rulings.claimant_appeals.search(header))
    if by_claimant == bool(rulings.defendant_appeals.search(header)) or step.acts & Act.COSTS:
        return False
    return merits_after(history) == ("granted" if by_claimant else "dismissed")
