"""Check a written summary against its source, after Chen, Zhang, Sone and Roth (NAACL 2021)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from kivonat.languages.entities import substitute
from kivonat.languages.entity import Entity
from kivonat.languages.wording import CONTRADICTS, wording_of
from kivonat.messages import Outcome
from kivonat.models.checker import Selector, Support, chances, weighted
from kivonat.models.folder import Model
from kivonat.models.vectors import Floats, Indexes
from kivonat.stages.checking import support
from kivonat.stages.checking.contrast import FEATURES, Contrast, contrast, polarity_candidates, slot_at, value_candidates
from kivonat.stages.checking.reading import Reading, signature_of

Edit = tuple[int, int, str]

# Most summaries are right, so a rival must be this many times as likely as the original.
_ODDS_TO_FLAG, _ODDS_TO_REPAIR, _ODDS_TO_REVERSE = 8, 100, 60
_CHANCE_TO_FLAG, _CHANCE_TO_REPAIR = 0.4, 0.9
_ROUNDING = 0.15
_FEWEST_WORDS_TO_DOUBT = 4


@dataclass(frozen=True)
class Fault:
    start: int
    end: int
    type: str
    problem: str
    sentence: int  # of the source
    edit: Edit | None = None


@dataclass(frozen=True)
class Comparison:
    summary: Reading
    source: Reading
    outcome: Outcome | None
    model: Model

    @property
    def selector(self) -> Selector:
        return self.model.part(Selector, self.source.language)

    def faults(self) -> Iterator[Fault]:
        for sentence in range(len(self.summary.sentences)):
            tokens = self.summary.tokens_of(sentence)
            if not len(tokens) or self._is_quoted(tokens):
                continue
            found = [fault for token in tokens.tolist() for fault in self._token_faults(token, tokens)]
            yield from found or self._unsupported(tokens)

    def _is_quoted(self, tokens: Indexes) -> bool:
        return signature_of(self.summary, tokens) in self.source.signature

    def _token_faults(self, token: int, sentence: Indexes) -> Iterator[Fault]:
        if entity := self.summary.entities.get(token):
            yield from self._value_faults(token, entity, sentence)
        if fault := self._reversed_polarity(token):
            yield fault

    def _value_faults(self, token: int, entity: Entity, sentence: Indexes) -> Iterator[Fault]:
        rivals = contrast(slot_at(self.summary, token), value_candidates(entity, self.source), self.source)
        odds = chances(rivals.features, FEATURES, self.selector.values)
        best = 1 + int(odds[1:-1].argmax()) if len(odds) > 2 else 0
        mention = rivals.best_mentions[best] if best else None
        is_likely = mention is not None and odds[best] > _CHANCE_TO_FLAG
        evidence = (
            int(self.source.sentence_of[mention])
            if is_likely and mention
            else support.nearest_sentence(self.summary, sentence, self.source)
        )
        # An entity with no mention of its own is right, if at all, as "none of them".
        own = odds[0] if rivals.mentions[0] else odds[0] + odds[-1]
        edit = self._edit(entity, mention) if mention and odds[best] > _CHANCE_TO_REPAIR else None
        if absent := self._absent_spans(entity):
            yield from (Fault(*span, entity.type, "extrinsic", evidence, edit) for span in absent)
        elif is_likely and odds[best] > _ODDS_TO_FLAG * own:
            problem = "reversed" if entity.type == "outcome" else "intrinsic"
            is_clear = odds[best] > _ODDS_TO_REPAIR * own
            yield Fault(entity.start, entity.end, entity.type, problem, evidence, edit if is_clear else None)
        elif entity.type == "outcome" and (fault := self._against_the_ruling(token, entity, rivals, odds)):
            yield fault

    def _edit(self, entity: Entity, mention: int) -> Edit | None:
        source = self.source
        return substitute(source.language, self.summary.text, entity, source.text, source.entities[mention])

    def _absent_spans(self, entity: Entity) -> list[tuple[int, int]]:
        known = self.source.by_key
        if entity.is_soft or any(key in known for key in entity.accepts) or self._is_rounded(entity):
            return []
        if entity.type != "name":
            return [] if all(key in known for key in entity.keys) else [(entity.start, entity.end)]
        # Only the part of a name that is new: the source may give the surname alone.
        spans: list[tuple[int, int]] = []
        for word in re.compile(r"[^\W\d_]{2,}").finditer(self.summary.text, entity.start, entity.end):
            if not self.source.has_word(word[0]):
                joins = spans and word.start() - spans[-1][1] == 1
                spans.append((spans.pop()[0] if joins else word.start(), word.end()))
        return spans

    def _is_rounded(self, entity: Entity) -> bool:
        roughly = wording_of(self.source.language).roughly
        if not entity.quantity or not roughly.search(self.summary.text, max(0, entity.start - 20), entity.start):
            return False
        others = (self.source.entities[token] for token in self.source.by_type.get(entity.type, ()))
        return any(
            other.unit == entity.unit and abs((other.quantity or 0) / entity.quantity - 1) < _ROUNDING
            for other in others
        )

    def _against_the_ruling(self, token: int, entity: Entity, rivals: Contrast, odds: Floats) -> Fault | None:
        """The summary has the deciding court do what its ruling does not."""
        summary, source = self.summary, self.source
        opening = summary.sentences[summary.sentence_of[token]].start
        if (
            self.outcome not in CONTRADICTS[entity.keys[0]]
            or summary.is_negated[token]
            or wording_of(source.language).other_speaker.search(summary.text, opening, entity.end + 30)
            or rivals.features[0, FEATURES.index("middle")] > 0.75
        ):
            return None
        ruling = [n for n, part in enumerate(source.sentences) if part.role == "disposition"]
        if not ruling or any(source.sentence_of[mention] in ruling for mention in rivals.mentions[0]):
            return None
        orders = [at for at in source.by_type.get("outcome", ()) if source.sentence_of[at] in ruling]
        evidence = int(source.sentence_of[orders[0]]) if orders else ruling[-1]
        return Fault(entity.start, entity.end, "outcome", "reversed", evidence)

    def _reversed_polarity(self, token: int) -> Fault | None:
        summary, source = self.summary, self.source
        is_negated = bool(summary.is_negated[token])
        candidates = polarity_candidates(int(summary.terms[token]), is_negated, source)
        if not candidates[1]:
            return None
        rivals = contrast(slot_at(summary, token), candidates, source)
        own, other, none = chances(rivals.features, FEATURES, self.selector.polarities)
        mention = rivals.best_mentions[1]
        if mention is None or other < _ODDS_TO_REVERSE * (own + none):
            return None
        start, end = summary.spans[token].tolist()
        if is_negated:
            start -= len(summary.text[summary.spans[token - 1, 1] : start].lstrip(" ,;:-–\n"))
        fault = Fault(start, end, "negation", "reversed", int(source.sentence_of[mention]))
        if not rivals.features[1, FEATURES.index("whole")]:
            return fault
        # The words on both sides are the source's, so what stands between them can be too.
        ours, theirs = (slice(text.spans[at - 1, 1], text.spans[at + 1, 0]) for text, at in ((summary, token), (source, mention)))
        if not (summary.terms[token - 1] and summary.terms[token + 1]):
            ours, theirs = slice(start, end), slice(theirs.start, source.spans[mention, 1])
            return replace(fault, edit=(start, end, " ".join(source.text[theirs].lstrip(" ,").split()))) if summary.terms[token - 1] else fault
        return replace(fault, edit=(int(ours.start), int(ours.stop), re.sub(r"\s+", " ", source.text[theirs])))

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
