"""Check a written summary against its source, after Chen, Zhang, Sone and Roth (NAACL 2021)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kivonat.languages.entities import substitute
from kivonat.languages.entity import Entity
from kivonat.messages import Outcome
from kivonat.models.checker import Selector, Support, chances, weighted
from kivonat.models.folder import Model
from kivonat.models.vectors import Indexes
from kivonat.stages.checking import support
from kivonat.stages.checking.absence import absent_spans, is_rounded
from kivonat.stages.checking.contrast import (
    FEATURES,
    Contrast,
    contrast,
    polarity_candidates,
    slot_at,
    value_candidates,
)
from kivonat.stages.checking.reading import Reading, signature_of
from kivonat.stages.checking.ruling import contradiction

Edit = tuple[int, int, str]

# Most summaries are right, so a rival must be this many times as likely as the original.
_ODDS_TO_FLAG, _ODDS_TO_REVERSE = 8, 60
_ODDS_TO_REPAIR = {"quoted": 100, "paraphrased": 300}
_CHANCE_TO_FLAG, _CHANCE_TO_REPAIR = 0.4, 0.8
_CLOSE, _QUOTED = 0.45, 0.75
_FEWEST_WORDS_TO_DOUBT = 4


@dataclass(frozen=True)
class Fault:
    start: int
    end: int
    type: str
    problem: str
    sentence: int  # of the source
    edit: Edit | None = None


def _moves_freely(entity: Entity) -> bool:
    """In a paraphrase; so only a near quotation shows that it is misplaced."""
    has_no_day = entity.type == "date" and not re.search(r"\d-\d+-[1-9]", entity.keys[0])
    return entity.is_soft or entity.type in ("name", "number") or has_no_day


@dataclass(frozen=True)
class Comparison:
    summary: Reading
    source: Reading
    outcome: Outcome | None
    model: Model

    @property
    def selector(self) -> Selector:
        return self.model.part(Selector, self.source.language)

    def faults_by_sentence(self) -> Iterator[list[Fault]]:
        for sentence in range(len(self.summary.sentences)):
            tokens = self.summary.tokens_of(sentence)
            if not len(tokens) or self._is_quoted(tokens):
                continue
            found = [fault for token in tokens.tolist() for fault in self._token_faults(token, tokens)]
            yield found or list(self._unsupported(tokens))

    def _is_quoted(self, tokens: Indexes) -> bool:
        return signature_of(self.summary, tokens) in self.source.signature

    def _token_faults(self, token: int, sentence: Indexes) -> Iterator[Fault]:
        entity = self.summary.entities.get(token)
        if entity and not is_rounded(entity, self.summary.text, self.source):
            yield from self._value_faults(token, entity, sentence)
        if fault := self._reversed_polarity(token):
            yield fault

    def _value_faults(self, token: int, entity: Entity, sentence: Indexes) -> Iterator[Fault]:
        source, slot = self.source, slot_at(self.summary, token)
        rivals = contrast(slot, value_candidates(entity, source), source, self.selector.glosses)
        odds = chances(rivals.features, FEATURES, self.selector.weights[rivals.question])
        best = 1 + int(odds[1:-1].argmax()) if len(odds) > 2 else 0
        is_close = min(rivals.feature(best, "near, same side"), rivals.feature(best, "far")) > _CLOSE
        mention = rivals.best_mentions[best] if best and (is_close or not _moves_freely(entity)) else None
        # An entity with no mention of its own is right, if at all, as "none of them".
        own = odds[0] if rivals.mentions[0] else odds[0] + odds[-1]
        absent = absent_spans(entity, self.summary, source)
        is_misplaced = (
            mention
            and odds[1:-1].sum() > max(_ODDS_TO_FLAG * own, _CHANCE_TO_FLAG)
            and not self._has_an_excuse(entity, rivals, best, is_close)
        )
        if not absent and not is_misplaced:
            is_doubtful = entity.type == "outcome" and rivals.feature(0, "middle") < _QUOTED
            if is_doubtful and (found := contradiction(self.summary, token, source, self.outcome)):
                edit = self._edit(entity, found[1]) if found[1] else None
                yield Fault(entity.start, entity.end, "outcome", "reversed", found[0], edit)
            return

        if mention and (is_misplaced or odds[best] > _CHANCE_TO_FLAG):
            evidence = int(source.sentence_of[mention])
        else:
            evidence = support.nearest_sentence(self.summary, sentence, source)
        is_clear = odds[best] > _CHANCE_TO_REPAIR and (
            absent or odds[best] > _ODDS_TO_REPAIR[rivals.question] * own
        )
        # In a paraphrase, a list may be the writer's own, and an unknown party just another word for one.
        is_own_wording = len(entity.keys) > 1 or (entity.type == "party" and absent)
        edit = (
            self._edit(entity, mention) if mention and is_clear and (is_close or not is_own_wording) else None
        )
        problem = "extrinsic" if absent else "reversed" if entity.type == "outcome" else "intrinsic"
        yield from (
            Fault(*span, entity.type, problem, evidence, edit)
            for span in absent or [(entity.start, entity.end)]
        )

    def _has_an_excuse(self, entity: Entity, rivals: Contrast, best: int, is_close: bool) -> bool:
        # A decision names its own court and number once, at the top, and a summary may put them anywhere.
        if (
            entity.type in ("court", "case_number")
            and self.source.by_type[entity.type][0] in rivals.mentions[0]
        ):
            return not rivals.feature(best, "whole")
        # The next word may speak for the rival while the sentence as a whole does not.
        return not is_close and not entity.section and rivals.feature(0, "far") > rivals.feature(best, "far")

    def _edit(self, entity: Entity, mention: int) -> Edit | None:
        source = self.source
        return substitute(source.language, self.summary.text, entity, source.text, source.entities[mention])

    def _reversed_polarity(self, token: int) -> Fault | None:
        summary, source = self.summary, self.source
        is_negated = bool(summary.is_negated[token])
        candidates = polarity_candidates(int(summary.terms[token]), is_negated, source)
        if not candidates[1] or not summary.is_content[token]:
            return None
        rivals = contrast(slot_at(summary, token), candidates, source, {})
        own, other, none = chances(rivals.features, FEATURES, self.selector.weights["negated"])
        mention = rivals.best_mentions[1]
        is_quoted = rivals.feature(1, "whole") > rivals.feature(0, "whole")
        if mention is None or (other < _ODDS_TO_REVERSE * (own + none) and not is_quoted):
            return None
        # Where the words on both sides are the source's, what stands between them can be too.
        is_framed = summary.frame_of(token) == source.frame_of(mention)
        (start, end), theirs = summary.gap_around(token), source.gap_around(mention)
        edit = (start, end, re.sub(r"\s+", " ", source.text[slice(*theirs)])) if is_framed else None
        start = end - len(summary.text[start:end].lstrip(" \n,;:-–)]"))
        return Fault(
            start,
            int(summary.spans[token, 1]),
            "negation",
            "reversed",
            int(source.sentence_of[mention]),
            edit,
        )

    def _unsupported(self, tokens: Indexes) -> Iterator[Fault]:
        summary, source = self.summary, self.source
        new = support.new_words(summary, tokens, source)
        if not len(new) or summary.is_content[tokens].sum() < _FEWEST_WORDS_TO_DOUBT:
            return
        lexicon = self.model.lexicon(source.language)
        weights = self.model.part(Support, source.language).weights
        if weighted(support.features(summary, tokens, source, lexicon), support.FEATURES, weights) > 0:
            start, end = summary.spans[new[support.rarities(summary, new, lexicon).argmax()]].tolist()
            yield Fault(start, end, "wording", "extrinsic", support.nearest_sentence(summary, tokens, source))
