"""Whether a court did what a summary says. None stands for not known."""

from kivonat.checking.lawsuit import Lawsuit
from kivonat.checking.requests import goes_on_about_the_petition, on_a_request, on_the_claim
from kivonat.checking.statements import Statement
from kivonat.languages import language_for
from kivonat.languages.rulings import Act, has_all
from kivonat.messages import Outcome
from kivonat.reading.outcome import UNDOES, WINS

ON_A_JUDGMENT = ("upheld", "quashed", "modified")
_AS_GRANTED = {"succeeded": "granted", "failed": "dismissed"}
_OPPOSITES = {"raised": "lowered", "lowered": "raised", "convicted": "acquitted", "acquitted": "convicted"}


def this_court_did(said: Statement, case: Lawsuit) -> bool | None:
    verb = _AS_GRANTED.get(said.says, said.says)
    if verb in ("granted", "dismissed"):
        return on_a_request(said, (verb == "granted") != said.is_negated, case)
    truth = _did(verb, said, case)
    if not said.is_negated or truth is None:
        return truth
    return None if truth and said.is_partial else not truth


def some_court_did(said: Statement, case: Lawsuit) -> bool | None:
    """With no court named, it may be told of any."""
    truth, history, patterns = this_court_did(said, case), case.reading.history, said.patterns
    if truth is not False or said.says in ("stands", "falls"):
        return truth
    if case.reading.area == "constitutional":
        return False if said.has(patterns.petition) or goes_on_about_the_petition(said) else None
    if said.has(patterns.remedy) or said.has(patterns.petition):
        return False if len(history) < 2 or said.has(patterns.review) or said.has(patterns.petition) else None
    if said.says in ON_A_JUDGMENT and not said.has(patterns.judgment) and case.reading.area:
        return None  # an authority may have done so
    if not history:
        is_told = any(case.source.entities[at].keys[0] == said.says for at in case.told_verbs)
        return None if is_told and said.says in ON_A_JUDGMENT else False
    if said.says == "awarded":
        return False if all(each.outcome in ("dismissed", "upheld") for each in history) else None
    earlier = history[1:] if said.says in (*ON_A_JUDGMENT, "remanded") else history
    return False if all(a_lower_court_did(said, each.outcome) is False for each in earlier) else None


def a_lower_court_did(said: Statement, outcome: Outcome | None) -> bool | None:
    verb = _AS_GRANTED.get(said.says, said.says)
    if said.is_negated or outcome in (None, "other"):
        return None
    if verb in ("granted", "dismissed"):
        return on_the_claim(said, verb == "granted", outcome) if said.is_of_the_claim else None
    if verb == outcome:
        return True
    if verb in ON_A_JUDGMENT and outcome in ON_A_JUDGMENT and said.has(said.patterns.judgment):
        return False if "upheld" in (verb, outcome) and not said.is_partial else None
    return False if (verb, outcome) == ("convicted", "acquitted") else None


def _did(verb: str, said: Statement, case: Lawsuit) -> bool | None:
    outcome, acts = case.reading.outcome, case.acts
    if verb in ON_A_JUDGMENT:
        return _on_a_judgment(verb, said, case)
    if verb in ("stands", "falls"):
        stands = _stands(said, case)
        return None if stands is None else stands == (verb == "stands")
    if verb in ("had dismissed", "had granted"):
        return _had_ended(verb.removeprefix("had "), said, case)
    if verb == "restored" and said.has(said.patterns.first_judgment):
        return (
            False
            if case.has_remedy_succeeded is False
            else has_all(acts, Act.SETS_ASIDE | Act.RESTORES) or None
        )
    if verb == "awarded":
        is_lost = case.reading.merits == "dismissed" and not (case.has_counterclaim or said.is_of_costs)
        return False if is_lost and case.reading.area != "constitutional" else None
    if verb == "remanded":
        return _remanded(said, case)
    if verb == "spared a retrial":
        return False if acts & Act.REMANDS and not said.is_partial else None
    if verb == "unconstitutional":
        is_lost = case.reading.area == "constitutional" and outcome in ("dismissed", "inadmissible")
        return False if is_lost and not (acts & WINS or said.has(said.patterns.earlier_round)) else None
    if verb == "admitted":
        return False if outcome == "inadmissible" else None
    if verb == "inadmissible":
        if outcome == "inadmissible" or verb in case.orders:
            return True
        return False if outcome in ("granted", "dismissed") and not acts & Act.REFUSES else None
    if verb in ("raised", "lowered") and outcome in ("upheld", "inadmissible"):
        return None if said.is_of_costs or said.has(said.patterns.side_issue) else False
    if verb in case.orders:
        return None if _OPPOSITES.get(verb) in case.orders or said.is_partial else True
    if verb in ("raised", "lowered"):
        return False if _OPPOSITES[verb] in case.orders and not said.is_of_costs else None
    if verb in ("convicted", "acquitted") and case.reading.merits in ("convicted", "acquitted"):
        if case.reading.merits == verb:
            return None if acts & Act.ACQUITS and acts & Act.CONVICTS else True
        return None if acts & (Act.ACQUITS if verb == "acquitted" else Act.CONVICTS) else False
    return None


def _had_ended(told: str, said: Statement, case: Lawsuit) -> bool | None:
    """Only a final judgment that stands is known well enough to contradict a summary."""
    fate, patterns = _fate_below(said, case), said.patterns
    if said.has(patterns.in_part):
        return None
    if told == fate:
        return True
    is_final = case.reading.outcome == "upheld" and said.has(patterns.final_judgment)
    is_another = said.is_partial or said.has(patterns.first_instance) or said.has(patterns.earlier_round)
    return False if is_final and not is_another and fate in ("granted", "dismissed") else None


def _fate_below(said: Statement, case: Lawsuit) -> str | None:
    """Of the claim, in the judgment that the clause is about."""
    outcomes = [each.outcome for each in case.reading.history if each.outcome != "upheld"]
    if said.has(said.patterns.first_instance):
        return outcomes[0] if outcomes else None
    if case.has_remedy_succeeded is False and case.is_on_review:
        return case.reading.merits
    return outcomes[-1] if outcomes else None


def _remanded(said: Statement, case: Lawsuit) -> bool | None:
    pattern = language_for(case.source.language).retelling.says["remanded"]
    if case.acts & Act.REMANDS or case.orders_it(pattern):
        return True
    is_ended = case.reading.outcome in ("upheld", "dismissed", "inadmissible")
    is_of_an_authority = case.reading.area in ("administrative", "constitutional") and not said.has(
        said.patterns.court_told
    )
    if is_of_an_authority and case.reading.merits != "dismissed":
        return None  # an authority may have to start again without being told to
    return False if case.reading.merits != "open" and (is_ended or case.is_on_review) else None


def _on_a_judgment(verb: str, said: Statement, case: Lawsuit) -> bool | None:
    outcome, acts, patterns = case.reading.outcome, case.acts, said.patterns
    is_of_a_judgment = said.has(patterns.judgment) or said.token in said.summary.entities
    if not is_of_a_judgment and not said.has(patterns.challenged_act):
        return None
    if verb != "upheld":
        if len(case.reading.history) > 1 and said.has(patterns.first_judgment) and outcome != "upheld":
            return False if has_all(acts, Act.SETS_ASIDE | Act.RESTORES) and not acts & Act.IN_PART else None
        if verb in case.orders or verb == outcome:
            return None if outcome == "upheld" else True
        if (
            verb == "quashed"
            and outcome == "modified"
            and case.orders
            and not said.has(patterns.challenged_act)
        ):
            return None if acts & Act.SETS_ASIDE else False
        return False if outcome in ("upheld", "dismissed", "inadmissible") else None
    if outcome == "upheld" and len(case.reading.history) > 1 and said.has(patterns.first_judgment):
        return False if case.reading.history[-1].outcome == "modified" and not said.is_partial else None
    if outcome == "upheld" or (outcome == "dismissed" and verb in case.orders):
        return True
    if not acts & Act.UPHOLDS and verb not in case.orders:
        is_undone = outcome in ("quashed", "modified", "granted") and not acts & Act.IN_PART
        is_whole = said.has(patterns.judgment) and not said.is_partial
        is_of_the_act = case.reading.merits == "dismissed" and said.has(patterns.challenged_act)
        return False if (is_undone or (is_whole and acts & UNDOES)) and not is_of_the_act else None
    if has_all(acts, Act.SETS_ASIDE | Act.RESTORES) and not acts & Act.IN_PART:
        return False if said.has(patterns.final_judgment) else said.has(patterns.first_judgment) or None
    is_whole = said.has(patterns.whole_judgment) or said.is_wholly
    return False if is_whole and acts & UNDOES and not said.is_partial else None


def _stands(said: Statement, case: Lawsuit) -> bool | None:
    """Whether the judgment, or the act that was challenged, is still in force."""
    reading, patterns = case.reading, said.patterns
    if said.has(patterns.earlier_round):
        return None
    if said.has(patterns.challenged_act) and reading.area in ("administrative", "constitutional"):
        if reading.merits == "dismissed":
            return True
        return False if reading.merits == "granted" and not said.is_partial else None
    if not said.has(patterns.judgment) or said.has(patterns.first_judgment):
        return None
    if case.has_remedy_succeeded is False:
        return True
    return False if reading.outcome == "quashed" and not case.acts & (Act.IN_PART | Act.UPHOLDS) else None
