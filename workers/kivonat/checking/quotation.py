"""A summary's sentence that is the decision's own, however its values are spelled."""

from collections import defaultdict
from functools import cached_property

from kivonat.checking.parsed import ParsedText, signature_of
from kivonat.languages import language_for
from kivonat.languages.cues import Cue, find_cues
from kivonat.languages.entity import fold
from kivonat.messages import Role
from kivonat.messages.internal import Reading

_A_COURT = Cue.FIRST_INSTANCE | Cue.SECOND_INSTANCE | Cue.COUNTY_COURT | Cue.APPEAL_COURT | Cue.AUTHORITY
_PLEADS = Cue.PLEADING | Cue.CLAIM | Cue.ARGUES | Cue.REPORTS


class Quotations:
    def __init__(self, source: ParsedText, reading: Reading) -> None:
        self._source, self._labels = source, reading.labels
        self._has_history = bool(reading.history)

    def originals(self, summary: ParsedText, sentence: int) -> list[int]:
        """Whole sentences only, since a part may be what the rest denies."""
        alike = self._by_signature.get(signature_of(summary, summary.tokens_of(sentence)), [])
        words = _words(summary, sentence)
        return [number for number in alike if _words(self._source, number) == words]

    def speaks_for_itself(self, original: int) -> bool:
        """Whether it is the court's, or else says whose it is. Alone, any other would read as the court's."""
        speaker: Role = self._labels[original].speaker
        cues = int(find_cues([self._source.text_of(original)], self._source.language)[0])
        if cues & Cue.THE_COURT and speaker != "dissent" and not self._has_history:
            return True
        if speaker == "party":
            return bool(cues & (Cue.PARTY | Cue.AUTHORITY) and cues & _PLEADS)
        if speaker == "lower_court":
            return bool(cues & _A_COURT)
        return speaker != "dissent"

    @cached_property
    def _by_signature(self) -> dict[bytes, list[int]]:
        sentences = defaultdict(list)
        for number in range(len(self._source.sentences)):
            sentences[signature_of(self._source, self._source.tokens_of(number))].append(number)
        return sentences


def _words(parsed: ParsedText, sentence: int) -> list[str]:
    """What a signature leaves out: the words' endings, and the parties', which tell who did it to whom."""
    same = language_for(parsed.language).wording.same
    words = []
    for token in parsed.tokens_of(sentence).tolist():
        if not (entity := parsed.entities.get(token)):
            word = parsed.word(token).lower()
            words.append(fold(same.get(word, word)))
        elif entity.type == "party":
            words.append(fold(entity.ending))
    return words
