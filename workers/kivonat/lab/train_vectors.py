"""Skip-gram word vectors with subwords, trained by fastText."""

import os
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from kivonat.errors import Refused
from kivonat.lab.corpus import Example
from kivonat.lab.progress import Progress
from kivonat.models.export import export_vectors
from kivonat.models.lexicon import word_of

# With fewer words than this, the default vectors know the language better than new ones would.
FEWEST_WORDS = 500_000
_FEWEST_POSSIBLE = 1000
_MOST_WORDS = 50_000
_WORDS_TO_SEE = 30_000_000


class WordFile:
    """The corpus as fastText reads it, tokenised as `embed` will."""

    def __init__(self, path: Path) -> None:
        self.path, self.count = path, 0

    def filled_from(self, examples: Iterable[Example]) -> Iterator[Example]:
        """Write each distinct text as it passes, so that none need be kept."""
        word = lru_cache(maxsize=500_000)(word_of)
        seen = set()
        with self.path.open("w", encoding="utf-8") as file:
            for example in examples:
                if (mark := hash(example.decision.text)) not in seen:
                    seen.add(mark)
                    for line in example.decision.text.split("\n"):
                        words = list(filter(None, map(word, line.split())))
                        self.count += len(words)
                        file.write(" ".join(words) + "\n")
                yield example


def train_vectors(words: WordFile, folder: Path, progress: Progress) -> tuple[int, int]:
    import fasttext

    count = words.count
    if count < _FEWEST_POSSIBLE:
        raise Refused("not_a_decision", f"word vectors need {_FEWEST_POSSIBLE:,} words at the very least")
    # A larger corpus is read fewer times, so the time hardly grows until it is read only once.
    epochs = min(12, max(1, round(_WORDS_TO_SEE / count)))
    has_own_bar = sys.stderr.isatty()
    progress.begin("" if has_own_bar else f"Training word vectors on {epochs} × {count:,} words")
    model = fasttext.train_unsupervised(
        str(words.path),
        model="skipgram",
        dim=100,
        minn=4,
        maxn=5,
        # Few buckets keep the model small, and a small corpus could not fill more.
        bucket=min(40_000, max(10_000, count // 100)),
        minCount=3,
        epoch=epochs,
        thread=os.cpu_count() or 1,
        verbose=2 if has_own_bar else 0,
    )
    return export_vectors(model, folder, _MOST_WORDS)
