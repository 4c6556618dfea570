"""How one of several numbered parties fared, such as the second accused, where the others fared otherwise."""

from kivonat.checking.clauses import clause_span
from kivonat.checking.lawsuit import Lawsuit
from kivonat.checking.parsed import ParsedText
from kivonat.checking.statements import Span, Statement
from kivonat.languages import language_for
from kivonat.languages.entity import Entity
from kivonat.languages.rulings import NO_ACT, Act, Acts

_VERDICTS = {"convicted": Act.CONVICTS, "acquitted": Act.ACQUITS}


def is_anothers_fate(said: Statement, case: Lawsuit) -> bool:
    """Whether the ruling says the opposite of a numbered party in its clause."""
    parties = _numbered(said.summary, said.token, (said.clause[0], said.end))
    if not parties or said.is_negated or said.has(said.patterns.earlier_round):
        return False
    keys = parties[-1].keys
    if said.says in _VERDICTS:
        opposite = (Act.CONVICTS | Act.ACQUITS) ^ _VERDICTS[said.says]
        # On review, the ruling tells only of the charges on which it changes the judgment.
        return not case.is_on_review and any(_verdicts_on(key, case) == opposite for key in keys)
    is_granted = said.says == "granted" and said.is_of_the_claim and not said.has(said.patterns.side_issue)
    return is_granted and not _dismissed(case).isdisjoint(keys)


def _numbered(text: ParsedText, token: int, span: Span) -> list[Entity]:
    parties = text.entities_in(int(text.sentence_of[token]), "party").values()
    return [each for each in parties if span[0] <= each.start < span[1] and each.keys[0][0].isdigit()]


def _verdicts_on(accused: str, case: Lawsuit) -> Acts:
    found = NO_ACT
    for sentence in case.ruling:
        named = {key for each in case.source.entities_in(sentence, "party").values() for key in each.keys}
        if accused in named or not named:  # a sentence that names nobody may go on about anybody
            found |= case.acts_in([sentence])
    return found & (Act.CONVICTS | Act.ACQUITS)


def _dismissed(case: Lawsuit) -> set[str]:
    """The parties whose claim, or the claim against whom, is dismissed as a whole."""
    source, language = case.source, language_for(case.source.language)
    patterns, found = language.retelling.patterns, set[str]()
    for sentence in case.ruling:
        for token, verb in source.entities_in(sentence, "outcome").items():
            span = clause_span(source, token)
            words, parties = source.text[slice(*span)], _numbered(source, token, span)
            is_a_part = any(
                each.search(words)
                for each in (language.verdicts.partly, patterns.one_head, patterns.side_issue)
            )
            if verb.keys[0] == "dismissed" and len(parties) == 1 and not is_a_part:
                found.update(parties[0].keys if patterns.claim.search(words) else ())
    return found
