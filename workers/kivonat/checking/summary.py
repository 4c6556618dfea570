"""Check a written summary against its source, after Chen, Zhang, Sone and Roth (NAACL 2021)."""

from collections.abc import Iterator
from dataclasses import dataclass

from kivonat.checking import support
from kivonat.checking.account import Account
from kivonat.checking.fault import Fault
from kivonat.checking.parsed import ParsedText
from kivonat.checking.payments import Payments
from kivonat.checking.polarity import reversed_polarity
from kivonat.checking.values import exchanged, faults_at, places_in, without_anothers_fate
from kivonat.messages import Merits
from kivonat.models.checker import ContrastWeights, Support, weighted
from kivonat.models.folder import Model
from kivonat.models.vectors import Indexes

_QUOTED = 0.75
_FEWEST_WORDS_TO_DOUBT = 4


@dataclass(frozen=True)
class Comparison:
    summary: ParsedText
    source: ParsedText
    merits: Merits | None
    account: Account
    model: Model

    def faults_by_sentence(self, sentences: dict[int, Indexes]) -> dict[int, list[Fault]]:
        payments = Payments(self.summary, self.source, self.merits)
        return {
            sentence: list(self._faults(tokens, payments, self.account.faults_in(sentence)))
            or list(payments.faults_in(sentence))
            or list(self._unsupported(self.account.tokens_left(sentence)))
            for sentence, tokens in sentences.items()
        }

    def _faults(
        self, tokens: Indexes, payments: Payments, of_the_outcome: dict[int, Fault]
    ) -> Iterator[Fault]:
        summary, source = self.summary, self.source
        selector = self.model.part(ContrastWeights, source.language)
        places = {place.token: place for place in places_in(summary, tokens, source, selector)}
        doubted = {
            token: place
            for token, place in places.items()
            if not payments.bears_out(token) or place.is_in_a_long_quotation
        }
        exchanges = exchanged(list(doubted.values()))
        of_values = without_anothers_fate(
            {
                token: exchanges.get(token) or list(faults_at(place, tokens))
                for token, place in doubted.items()
            }
        )
        for token in tokens.tolist():
            place, found = places.get(token), of_values.get(token, [])
            is_quoted = (
                place and place.rivals.feature(0, "middle") > _QUOTED and not summary.is_negated[token]
            )
            if fault := reversed_polarity(summary, token, source, selector):
                found.append(fault)
            if not found and not is_quoted and (fault := of_the_outcome.get(token)):
                found.append(fault)
            yield from found

    def _unsupported(self, tokens: Indexes) -> Iterator[Fault]:
        summary, source = self.summary, self.source
        new = support.new_words(summary, tokens, source)
        if not len(new) or summary.is_content[tokens].sum() < _FEWEST_WORDS_TO_DOUBT:
            return
        lexicon = self.model.lexicon(source.language)
        weights = self.model.part(Support, source.language).weights
        features = support.features(summary, tokens, source, lexicon)
        if weighted(features, support.FEATURES, weights, "support") > 0:
            start, end = summary.spans[new[support.rarities(summary, new, lexicon).argmax()]].tolist()
            yield Fault(start, end, "wording", "extrinsic", support.nearest_sentence(summary, tokens, source))
