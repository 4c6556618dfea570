"""Which hyphens at a line's end only split a word. The text's other words and the vocabulary tell."""

import re
from functools import cached_property

from kivonat.languages import language_for
from kivonat.languages.card import card_table
from kivonat.languages.characters import SOFT_HYPHEN
from kivonat.languages.folders import word_set
from kivonat.models.morphology import vocabulary_of
from kivonat.reading.mending.edits import Edit
from kivonat.reading.splitter.lines import wrap_width

# One pattern for each, since a pattern with a literal start is found ten times as fast.
_BREAKS = {
    hyphen: re.compile(
        rf"{hyphen}[ \t]{{0,3}}\n\s{{0,40}}(?=(?P<right>[^\W\d_]{{0,40}})(?P<rest>\S{{0,20}} )?)"
    )
    for hyphen in ("-", "¬", SOFT_HYPHEN)  # text recognition writes the second
}
_WORD = re.compile(r"[^\W\d_]+")
_COMPOUND = re.compile(r"(?<![^\W\d_])[^\W\d_]++-(?=([^\W\d_]{1,4}))")
_LONGEST_HALF = 40


def split_words(text: str, language: str) -> list[Edit]:
    breaks = [found for hyphen, each in _BREAKS.items() if hyphen in text for found in each.finditer(text)]
    if not breaks:
        return []
    breaks.sort(key=re.Match.start)
    lefts = [_left_half(text, found.start()) for found in breaks]
    speller = _Speller(text, language, [(a, b["right"]) for a, b in zip(lefts, breaks, strict=True)])
    is_wrapped = wrap_width([line for each in text.split("\n") if (line := each.strip())]) is not None
    edits = []
    for left, found in zip(lefts, breaks, strict=True):
        right, is_typed = found["right"], found[0][0] == "-"
        if left and right and (not is_typed or speller.is_one_word(left, right)):
            doubled = len(left) + len(right) - len(speller.joined(left, right))
            edits.append(Edit(found.start() - doubled, found.end(), ""))
            if is_wrapped and found["rest"]:  # the line ends after the word, so lines keep their length
                edits.append(Edit(found.end("rest") - 1, found.end("rest"), "\n"))
        elif found[0][0] == SOFT_HYPHEN:
            edits.append(Edit(found.start(), found.start() + 1, ""))
    return _without_overlaps(edits)


def _left_half(text: str, end: int) -> str:
    found = _WORD.match(text[max(0, end - _LONGEST_HALF) : end][::-1])
    return found[0][::-1] if found else ""


def _without_overlaps(edits: list[Edit]) -> list[Edit]:
    kept: list[Edit] = []
    for edit in sorted(edits):
        if not kept or kept[-1].end <= edit.start:
            kept.append(edit)
    return kept


class _Speller:
    def __init__(self, text: str, language: str, halves: list[tuple[str, str]]) -> None:
        self._text, self._halves = text, halves
        self._language = language_for(language)
        self._vocabulary = vocabulary_of(language)
        self._after_a_hyphen = word_set(card_table(language).tidying.after_a_hyphen)

    def is_one_word(self, left: str, right: str) -> bool:
        if not self._may_be_one_word(left, right):
            return False
        if self._is_known(self.joined(left, right)) or self._language.wording.prefix.fullmatch(left.lower()):
            return True
        are_words = left.lower() in self._vocabulary and right.lower() in self._vocabulary
        return self._hyphenates or (left.islower() and not are_words)

    def joined(self, left: str, right: str) -> str:
        digraph = right[:2].lower()
        if digraph not in self._language.spelling.digraphs or not left.lower().endswith(digraph):
            return left + right
        doubled = left[:-1] + right
        is_compound = len(right) > 4 and self._is_known(left) and right.lower() in self._vocabulary
        is_plain = self._is_known(left + right) or (is_compound and not self._is_known(doubled))
        return left + right if is_plain else doubled

    def _may_be_one_word(self, left: str, right: str) -> bool:
        """Not a name of two parts, an abbreviation with its ending, or "first- and second-instance"."""
        is_one_case = (left[1:] + right).islower() or (left + right).isupper()
        left, right = left.lower(), right.lower()
        if not is_one_case or min(len(left), len(right)) < 2 or right in self._after_a_hyphen:
            return False
        if left in self._language.splitting.units or left in self._language.splitting.abbreviations:
            return left + right in self._vocabulary
        is_listed = f"{left}-{right}" in self._vocabulary and left + right not in self._vocabulary
        return not is_listed and f"{left}-{right[:4]}" not in self._compounds

    def _is_known(self, word: str) -> bool:
        return word.lower() in self._vocabulary or word.lower() in self._words

    @cached_property
    def _words(self) -> set[str]:
        return set(_WORD.findall(self._text.lower()))

    @cached_property
    def _compounds(self) -> set[str]:
        """The text's hyphenated words, each up to the first letters of its second part."""
        return {found[0] + found[1] for found in _COMPOUND.finditer(self._text.lower())}

    @cached_property
    def _hyphenates(self) -> bool:
        """Most word processors break a line only at a hyphen that the writer typed."""
        joined = [self.joined(*pair) for pair in self._halves if self._may_be_one_word(*pair)]
        return 2 * sum(map(self._is_known, joined)) > len(self._halves)
