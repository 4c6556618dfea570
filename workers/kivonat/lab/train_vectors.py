"""Skip-gram word vectors with subwords, trained by fastText."""

import os
import sys
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from kivonat.errors import Refused
from kivonat.models.export import export_vectors
from kivonat.models.lexicon import word_of

# With fewer words than this, the default vectors know the language better than new ones would.
FEWEST_WORDS = 500_000
_FEWEST_POSSIBLE = 1000
_MOST_WORDS = 50_000
_WORDS_TO_SEE = 30_000_000


def write_words(texts: Iterable[str], path: Path) -> int:
    """Write the texts as fastText reads them, tokenised as `embed` will, and count the words."""
    word = lru_cache(maxsize=500_000)(word_of)
    count = 0
    with path.open("w", encoding="utf-8") as file:
        for text in texts:
            words = list(filter(None, map(word, text.split())))
            count += len(words)
            file.write(" ".join(words) + "\n")
    return count


def train_vectors(words: Path, count: int, folder: Path) -> tuple[int, int]:
    import fasttext

    if count < _FEWEST_POSSIBLE:
        raise Refused("not_a_decision", f"word vectors need {_FEWEST_POSSIBLE:,} words at the very least")
    model = fasttext.train_unsupervised(
        str(words),
        model="skipgram",
        dim=100,
        minn=4,
        maxn=5,
        # Few buckets keep the model small, and a small corpus could not fill more.
        bucket=min(40_000, max(10_000, count // 100)),
        minCount=3,
        epoch=min(12, max(3, _WORDS_TO_SEE // count)),
        thread=os.cpu_count() or 1,
        verbose=2 if sys.stderr.isatty() else 0,
    )
    return export_vectors(model, folder, _MOST_WORDS)
