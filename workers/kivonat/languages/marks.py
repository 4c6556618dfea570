"""Unicode normalisation in linear time."""

import re
import unicodedata
from itertools import pairwise
from typing import Literal

# No writing puts more than 30 marks on a letter (UAX 15). Python counts no mark as a word's character.
_PILE = re.compile(r"[\u0300-\U0010ffff][^\x00-\u02ff\w\s]{30}")


def normalised(form: Literal["NFC", "NFD"], text: str) -> str:
    """Sorting a pile of combining marks takes quadratic time, so a high one is sorted in parts."""
    if not _PILE.search(text):
        return unicodedata.normalize(form, text)
    cuts = [0, *(pile.end() for pile in _PILE.finditer(text)), len(text)]
    return "".join(unicodedata.normalize(form, text[start:end]) for start, end in pairwise(cuts))
