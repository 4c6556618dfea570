"""What a ruling does, be it this court's own or an earlier one that it retells."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from kivonat.languages.rulings import NO_ACT, Act, Acts, Rulings, has_all
from kivonat.messages import Outcome

_SENTENCE_REACH = 3000
_CLAUSE_REACH = 350
_MOST_VERBS = 12  # in a sentence

LONGEST_RULING = 60  # sentences

WINS = Act.GRANTS | Act.DECLARES
LOSES = Act.DISMISSES | Act.DISMISSES_PART | Act.DISMISSES_REST
UNDOES = Act.CHANGES | Act.SETS_ASIDE
ON_THE_MERITS = WINS | LOSES | Act.LOWERS | Act.RAISES | Act.CONVICTS | Act.ACQUITS
_ON_A_JUDGMENT = ("uphold", "keep", "change", "annul")

Clause = tuple[str, str]  # a verb's name, and the words about it, with @ in its place


def squeezed(text: str) -> str:
    """In lower case and without spaces, since rulings letter-space their verbs."""
    return "".join(text[:_SENTENCE_REACH].lower().split()).replace("@", "")


def clauses_of(sentence: str, rulings: Rulings, *, past: bool = False) -> list[Clause]:
    letters = squeezed(sentence)
    verbs = list(islice(rulings.verb.finditer(letters), _MOST_VERBS))
    if verbs and (quotations := [each.span() for each in rulings.quotation.finditer(letters)]):
        verbs = [verb for verb in verbs if not any(start < verb.start() < end for start, end in quotations)]
    if not verbs or rulings.counterclaim.match(letters):
        return []
    ends = [0, *(verb.end() for verb in verbs)]
    starts = [*(verb.start() for verb in verbs), len(letters)]
    between = [letters[end:start] for end, start in zip(ends, starts, strict=True)]
    return [
        (str(verb.lastgroup).rpartition("_")[0], f"{before[-_CLAUSE_REACH:]}@{after[:_CLAUSE_REACH]}")
        for verb, (before, after) in zip(verbs, pairwise(between), strict=True)
        if not past or rulings.past.search(verb[0])
    ]


def names_a_judgment(clauses: Iterable[Clause], rulings: Rulings) -> bool:
    return any(verb in _ON_A_JUDGMENT and rulings.of_a_judgment.search(words) for verb, words in clauses)


def acts_of(clauses: Iterable[Clause], rulings: Rulings, *, on_review: bool) -> Acts:
    found = before = NO_ACT
    for act in _each_act(clauses, rulings, on_review):
        if act & WINS and found & WINS and not (act | found) & Act.WHOLLY:
            found |= Act.SEVERAL
        # Every ruling settles costs. They count only as what a change is about.
        is_routine = act == Act.COSTS and not before & Act.CHANGES
        found |= NO_ACT if is_routine else act
        before = act
    return found


def _each_act(clauses: Iterable[Clause], rulings: Rulings, on_review: bool) -> Iterator[Acts]:
    for verb, words in clauses:
        if rulings.negated.search(words):
            continue
        for rule in rulings.acts[verb]:
            if rule.on_review in (None, on_review) and all(pattern.search(words) for pattern in rule.when):
                yield rule.does
                break


def outcome_of(acts: Acts, *, on_review: bool) -> Outcome | None:
    return _on_review(acts) if on_review else _at_first_instance(acts)


def _on_review(acts: Acts) -> Outcome | None:
    rules_itself = acts & ON_THE_MERITS
    if acts & Act.UPHOLDS_MAIN and not (acts & Act.DETAIL or has_all(acts, Act.SETS_ASIDE | Act.RESTORES)):
        return "upheld"
    if acts & Act.SETS_ASIDE:
        if acts & (Act.REMANDS | Act.ENDS):
            return "modified" if rules_itself or acts & Act.CHANGES else "quashed"
        return "modified" if rules_itself or acts & (Act.CHANGES | Act.RESTORES) else "quashed"
    if acts & Act.CHANGES:
        only_costs = acts & Act.COSTS and not rules_itself and not acts & Act.DETAIL
        return "upheld" if only_costs else "modified"
    if acts & (Act.LOWERS | Act.RAISES):
        return "modified"
    if acts & Act.UPHOLDS:
        return "upheld"
    if acts & Act.REFUSES:
        return "inadmissible"
    if acts & (Act.CONVICTS | Act.ACQUITS):
        return "modified"
    if acts & (LOSES | Act.DISMISSES_REQUEST | Act.DISMISSES_ASIDE):
        return "dismissed"
    return "other" if acts & (Act.REMANDS | Act.REOPENS | Act.ENDS | Act.MANAGES) else None


def _at_first_instance(acts: Acts) -> Outcome | None:
    if acts & (Act.CONVICTS | Act.ACQUITS):
        return "convicted" if acts & Act.CONVICTS else "acquitted"
    if acts & Act.DISMISSES and not acts & Act.DISMISSES_REST:
        return None if acts & Act.GRANTS else "dismissed"
    if acts & WINS:
        return "partly_granted" if acts & (LOSES | Act.IN_PART) else "granted"
    if acts & Act.DISMISSES_REST:
        # The rest of something: of an award whose verb is not known, unless a part was not judged at all.
        return "dismissed" if acts & (Act.ENDS | Act.REFUSES) else "partly_granted"
    if acts & (Act.DISMISSES_PART | Act.DISMISSES_REQUEST):
        return "dismissed"
    if acts & Act.REFUSES:
        return "inadmissible"
    if acts & (Act.REMANDS | Act.REOPENS | Act.ENDS | Act.MANAGES):
        return "other"
    return "dismissed" if acts & Act.DISMISSES_ASIDE else None
