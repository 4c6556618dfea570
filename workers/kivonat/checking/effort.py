"""How much work a summary's check would be. It grows with the product of the two texts, so it has a limit."""

import numpy as np

from kivonat.checking.contrast import MOST_MENTIONS
from kivonat.checking.parsed import ParsedText, signature_of
from kivonat.models.vectors import Indexes

MAX_COMPARISONS = 1_000_000
# These are measured in the time that one comparison takes.
_FOR_A_PLACE = 300  # a sentence, a value or a word, before any rival
_FOR_A_CLOSE_LOOK = 4  # at the words around a rival
_WORDS_READ_IN_A_COMPARISON = 100


def sentences_to_check(summary: ParsedText, source: ParsedText) -> dict[int, Indexes] | None:
    """The tokens of each sentence that the source lacks word for word. None if they are past the limit."""
    for_a_place = _FOR_A_PLACE + len(source.terms) // _WORDS_READ_IN_A_COMPARISON
    sentences, comparisons = {}, 0
    for sentence in range(len(summary.sentences)):
        tokens = summary.tokens_of(sentence)
        if not len(tokens) or signature_of(summary, tokens) in source.signature:
            continue
        sentences[sentence] = tokens
        comparisons += for_a_place
        for token in tokens[summary.is_content[tokens]].tolist():
            for rivals in _contrasts_at(summary, token, source):
                comparisons += for_a_place + rivals + _FOR_A_CLOSE_LOOK * min(rivals, MOST_MENTIONS)
            if comparisons > MAX_COMPARISONS:
                break
        if comparisons > MAX_COMPARISONS:
            return None
    return sentences


def _contrasts_at(summary: ParsedText, token: int, source: ParsedText) -> list[int]:
    """How many rivals it has as a value, and how many as a word that the source also has the other way."""
    entity, uses = summary.entities.get(token), source.uses(summary.terms[token : token + 1])
    as_a_value = [len(entity.keys) * len(source.by_type.get(entity.type, ()))] if entity else []
    is_disputed = np.any(source.is_negated[uses] != summary.is_negated[token])
    return [*as_a_value, len(uses)] if is_disputed else as_a_value
