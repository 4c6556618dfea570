"""What a hyphen or a slash at the end of a wrapped line means. The document's other words tell."""

import re
from collections import Counter
from itertools import pairwise

_WORD = re.compile(r"\w+(?:-\w+)*")
_BEFORE_HYPHEN = re.compile(r"[^\W\d]+(?=-$)")
_LONGEST_WORD = 60


class LineJoiner:
    def __init__(self, lines: list[str]) -> None:
        self._words = Counter(_WORD.findall(" ".join(lines).lower()))
        breaks = [halves for pair in pairwise(lines) if (halves := _halves(*pair))]
        whole_elsewhere = sum(self._words[before + after] > 0 for before, after in breaks)
        # Most word processors break only at hyphens that the writer typed.
        self._hyphenates = whole_elsewhere * 5 > len(breaks)

    def continued(self, line: str, following: str) -> str:
        """The line as it joins the next."""
        if halves := _halves(line, following):
            return line[:-1] + self._between(*halves)
        last = line.rpartition(" ")[2]
        if last.endswith("/"):  # "20.197/" and "and/" go on; "a/" and "/4/" are whole
            goes_on = following[0].isdigit() or (len(last) > 2 and last[:-1].isalpha())
            return line if goes_on and not last.startswith("/") else line + " "
        if len(last) > 1 and last.endswith(("-", "–", "\xad")) and not last.endswith((".-", ",-")):
            return line
        return line if last.endswith(".-") and following[0].islower() else line.rstrip() + " "

    def _between(self, before: str, after: str) -> str:
        if self._words[f"{before}-{after}"]:
            return "-"
        if self._hyphenates and self._words[before + after]:
            return ""
        if 2 <= len(after) <= 4 and self._words[after] > 3:  # "first- and second-instance"
            return "- "
        return "" if self._hyphenates else "-"


def _halves(line: str, following: str) -> tuple[str, str] | None:
    """The two parts of a word that may have been hyphenated."""
    before = line.endswith("-") and _BEFORE_HYPHEN.search(line[-_LONGEST_WORD:])
    after = _WORD.match(following)
    if before and after and after[0].islower() and not line[-2].isupper():
        return before[0].lower(), after[0]
    return None
