"""`kivonat train`."""

from pathlib import Path

from kivonat.cli.options import ListingFile, NoEncoder, Paths, required
from kivonat.cli.output import Refusals, say, with_progress
from kivonat.errors import SetupError
from kivonat.lab.corpus import read_examples
from kivonat.lab.train import PartName
from kivonat.lab.train import train as train_model
from kivonat.lab.train_qa import train_qa
from kivonat.lab.trials import read_questions
from kivonat.languages import LanguageCode
from kivonat.models.encoder import has_encoder


def train(
    *corpus: Paths,
    out: Path,
    listing: ListingFile = None,
    language: LanguageCode | None = None,
    base: Path | None = None,
    only: PartName | None = None,
    qa: bool = False,
    no_encoder: NoEncoder = False,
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
    qa
        The corpus is labelled questions: train the ranking of `ask` and `rerank`.
    """
    if qa and listing:
        raise SetupError("--listing is for decisions, and --qa reads questions; leave one out")
    refusals = Refusals()
    if qa:
        with read_questions(required(corpus), refusals.report) as questions:
            train_qa(questions, out, base, say, with_encoder=has_encoder() and not no_encoder)
    else:
        examples = with_progress(read_examples(required(corpus), refusals.report, listing, say), "Reading")
        train_model(
            examples, out, language=language, base=base, only=only, on_refusal=refusals.report, say=say
        )
    say(f"Wrote {out}. Use it with --model {out}")
    return refusals.status
