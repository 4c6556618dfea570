"""`kivonat train`."""

from pathlib import Path

from kivonat.cli.options import Paths, required
from kivonat.cli.output import Refusals, say, with_progress
from kivonat.lab.corpus import read_examples
from kivonat.lab.train import PartName
from kivonat.lab.train import train as train_model
from kivonat.languages import LanguageCode


def train(
    *corpus: Paths,
    out: Path,
    language: LanguageCode | None = None,
    base: Path | None = None,
    only: PartName | None = None,
) -> int:
    """Make a model folder from a corpus.

    Parameters
    ----------
    corpus
        Decisions in any form that `extract` reads, and running text as `.txt.xz` or `.txt.gz`.
    out
        The folder to write.
    language
        The model's language. Without it, that of the first text.
    base
        The model that supplies what the corpus cannot teach. Without it, the language's default.
    only
        Train this part alone. Vectors are then trained however small the corpus is.
    """
    refusals = Refusals()
    examples = with_progress(read_examples(required(corpus), refusals.report), "Reading")
    train_model(examples, out, language=language, base=base, only=only, on_refusal=refusals.report, say=say)
    say(f"Wrote {out}. Use it with --model {out}")
    return refusals.status
