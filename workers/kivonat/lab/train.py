"""Make a model folder from a corpus."""

import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from kivonat.errors import Refused, SetupError
from kivonat.lab.corpus import Example, OnRefusal
from kivonat.lab.train_vectors import FEWEST_WORDS, train_vectors, write_words
from kivonat.languages import LanguageCode
from kivonat.languages.spelling import clean_characters, detect_language, repair_letters, supported
from kivonat.models.folder import MANIFEST, copy_vectors, default_model, write_manifest


def train(
    examples: Iterable[Example],
    out: Path,
    *,
    language: LanguageCode | None,
    on_refusal: OnRefusal,
    say: Callable[[str], None],
) -> None:
    with model_draft(out) as draft:
        kept = list(_in_one_language(examples, language, on_refusal))
        if not kept:
            raise Refused("not_a_decision", "the corpus holds no text to train on")
        spoken = str(kept[0].decision.language)
        words = draft.parent / "words.txt"
        texts = dict.fromkeys(example.decision.text for example in kept)
        count = write_words((line for text in texts for line in text.split("\n")), words)
        if count >= FEWEST_WORDS:
            say(f"Training word vectors on {count:,} words.")
            subword_lengths = train_vectors(words, count, draft)
        else:
            say(f"Keeping the default word vectors: {count:,} words are fewer than {FEWEST_WORDS:,}.")
            subword_lengths = copy_vectors(default_model(spoken), draft)
        write_manifest(draft, spoken, subword_lengths)


@contextmanager
def model_draft(out: Path) -> Iterator[Path]:
    """An empty folder that replaces `out` only when it is complete."""
    out = out.resolve()
    if out.exists() and not (out / MANIFEST).exists() and (out.is_file() or any(out.iterdir())):
        raise SetupError(f"{out} exists and is not a model folder; give --out a new folder")
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(prefix=".kivonat-", dir=out.parent))
    except OSError as error:
        raise SetupError(f"cannot write {out}: {error.strerror}") from error
    try:
        draft = scratch / "model"
        draft.mkdir()
        yield draft
        out.mkdir(exist_ok=True)
        # The manifest goes last, and files that the user keeps beside a model stay.
        for path in sorted(draft.iterdir(), key=lambda path: path.name == MANIFEST):
            path.replace(out / path.name)
    finally:
        shutil.rmtree(scratch)


def _in_one_language(
    examples: Iterable[Example], language: LanguageCode | None, on_refusal: OnRefusal
) -> Iterator[Example]:
    """The examples with clean text. A model has one language: the one asked for, or the first text's."""
    wanted = language
    for example in examples:
        decision = example.decision
        text = clean_characters(decision.text)
        try:
            spoken = supported(decision.language) if decision.language else language or detect_language(text)
            wanted = wanted or spoken
            if spoken != wanted:
                raise Refused("unsupported_language", f"the text is in {spoken}, and the model in {wanted}")
        except Refused as refusal:
            on_refusal(example.origin, refusal)
        else:
            decision.language, decision.text = spoken, repair_letters(text, spoken)
            yield example
