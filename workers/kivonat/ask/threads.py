"""Step 3: a decision as a thread, whose answers are only what the deciding court itself holds."""

from dataclasses import dataclass
from functools import cached_property

from kivonat.ask.matching import Bag
from kivonat.ask.question import Question, rewrite
from kivonat.ask.ranking import Answer, Thread
from kivonat.languages.cues import Cue, find_cues
from kivonat.messages import Result, Sentence
from kivonat.search.entries import gist_of
from kivonat.stages.pipeline import sentences_of

_FEWEST_WORDS = 8
_LONGEST_TEXT = 200_000
_BOILERPLATE = Cue.COSTS | Cue.REMEDY | Cue.PROCEDURE
_TRAITS = {
    "concludes": Cue.CONCLUDES | Cue.BECAUSE,
    "own voice": Cue.OPINION | Cue.OWN_VOICE,
    "principle": Cue.PRINCIPLE | Cue.NEGATION,
    "aside": Cue.ASIDE | Cue.EVIDENCE,
    "quotes a statute": Cue.STATUTE,
    "refers back": Cue.REFERS_BACK,
    "asks": Cue.QUESTION,
}


@dataclass(frozen=True)
class Precedent:
    result: Result
    filtered: bool = True

    @cached_property
    def whole(self) -> Bag:
        return Bag(self.result.text[:_LONGEST_TEXT], self.result.language)

    @cached_property
    def about(self) -> Question:
        """For its area of law and its remedies."""
        return rewrite(
            " ".join(gist_of(self.result))[:1500], self.result.language, is_plain=True, bridges=False
        )

    @cached_property
    def sentences(self) -> dict[str, Sentence]:
        """By answer id."""
        return {str(sentence.start): sentence for sentence, _ in self._read}

    @cached_property
    def thread(self) -> Thread:
        result, language = self.result, self.result.language
        chosen = {sentence.start for sentence in result.sentences}
        answers = [
            Answer(str(each.start), Bag(each.text, language), _traits(each, cues, each.start in chosen))
            for each, cues in self._read
            if not self.filtered or _is_holding(each, cues)
        ]
        asked = [
            each.text
            for each, cues in self._read
            if each.role == "facts" or cues & (Cue.CLAIM | Cue.QUESTION)
        ]
        bags = {
            "question": Bag(" ".join(asked), language),
            "gist": Bag(" ".join(gist_of(self.result)), language),
        }
        return Thread(
            result.id, bags | {"whole": self.whole}, answers, passages=[*gist_of(self.result), *asked[:2]]
        )

    @cached_property
    def _read(self) -> list[tuple[Sentence, int]]:
        return _sentences(self.result)


def _sentences(result: Result) -> list[tuple[Sentence, int]]:
    """With their cues. Of a very long decision only the extract, or the asker would be kept waiting."""
    sentences = result.sentences if len(result.text) > _LONGEST_TEXT else sentences_of(result)
    cues = find_cues([sentence.text for sentence in sentences], result.language)
    return list(zip(sentences, cues.tolist(), strict=True))


def _is_holding(sentence: Sentence, cues: int) -> bool:
    is_the_courts = sentence.role in ("reasoning", "headnote")
    return is_the_courts and len(sentence.text.split()) >= _FEWEST_WORDS and not cues & _BOILERPLATE


def _traits(sentence: Sentence, cues: int, is_in_extract: bool) -> dict[str, float]:
    traits: dict[str, float] = {name: bool(cues & cue) / 2 for name, cue in _TRAITS.items()}
    return traits | {
        "in the extract": is_in_extract or sentence.role == "headnote",
        "long": len(sentence.text) > 500,
    }
