"""Make a model folder from a corpus."""

import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from kivonat.errors import OnRefusal, Refused, SetupError
from kivonat.lab.cases import prepare
from kivonat.lab.corpus import Example
from kivonat.lab.train_checker import FEWEST_SUMMARIES, train_selector, train_support
from kivonat.lab.train_choosing import ENOUGH_TO_START_AFRESH, train_choosing
from kivonat.lab.train_claims import FEWEST_DECISIONS, train_claims
from kivonat.lab.train_entailment import train_entailment
from kivonat.lab.train_ranker import FEWEST_CASES
from kivonat.lab.train_vectors import FEWEST_WORDS, train_vectors, write_words
from kivonat.languages import DEFAULT_LANGUAGE, LanguageCode
from kivonat.languages.spelling import repaired_text, supported
from kivonat.models.doubts import Doubts
from kivonat.models.entailment import EntailmentWeights
from kivonat.models.folder import (
    MANIFEST,
    copy_model,
    has_default_model,
    load_model,
    model_for,
    write_manifest,
)
from kivonat.models.part import Part, fingerprint
from kivonat.models.purposes import Purposes
from kivonat.models.speakers import Speakers
from kivonat.stages.setup import Setup

Say = Callable[[str], None]
PartName = Literal["vectors", "ranker", "selector", "support", "claims", "entailment"]

MOST_DECISIONS = 10_000
_NEEDS = {
    "ranker": f"{FEWEST_CASES} decisions with references or a headnote",
    "selector": "about ten full decisions",
    "support": f"{FEWEST_SUMMARIES} summaries",
    "claims": f"each kind of mistake in the summaries of {FEWEST_DECISIONS} decisions",
    "entailment": f"each kind of mistake in the summaries of {2 * FEWEST_DECISIONS} decisions",
}


def train(
    examples: Iterable[Example],
    out: Path,
    *,
    language: LanguageCode | None = None,
    base: Path | None = None,
    only: PartName | None = None,
    on_refusal: OnRefusal,
    say: Say,
) -> None:
    """What the corpus cannot teach is kept from the base model."""
    with model_draft(out) as draft:
        kept = list(_in_one_language(examples, language, on_refusal))
        if not kept:
            raise Refused("not_a_decision", "the corpus holds no text to train on")
        spoken = str(kept[0].decision.language)
        is_first = not base and not has_default_model(spoken)
        start = model_for(DEFAULT_LANGUAGE if is_first else spoken, base)
        if is_first:
            start = start.without(Speakers, Purposes, Doubts, EntailmentWeights)  # these know one language
            say(f"There is no model for {spoken} yet, so the default parts are those for {DEFAULT_LANGUAGE}.")
        subword_lengths = copy_model(start, draft)
        anyway = is_first or only == "vectors"
        if anyway or not only:
            subword_lengths = _new_vectors(kept, draft, anyway, say) or subword_lengths
        write_manifest(draft, spoken, subword_lengths)

        decisions = [example for example in kept if example.is_decision]
        decisions.sort(key=lambda example: (not example.references, not example.decision.headnote))
        if len(decisions) > MOST_DECISIONS:
            say(f"Learning from {MOST_DECISIONS:,} of the {len(decisions):,} decisions.")
        model = load_model(draft)
        if sum(bool(each.truth and each.truth.zones) for each in decisions) >= ENOUGH_TO_START_AFRESH:
            model = model.without(Speakers)  # they are replaced, so they need not suit this release
        cases = [prepare(example, Setup(model=draft), model) for example in decisions[:MOST_DECISIONS]]
        cases = [case for case in cases if len(case.candidates)]
        # Sentences that were picked word for word show the check nothing about summaries.
        to_check = [case for case in cases if only or case.example.decision.summary or not case.is_picked]
        trainers: dict[PartName, Callable[[], Sequence[Part | None]]] = {
            "ranker": lambda: train_choosing(cases, start, Setup(model=draft)),
            "selector": lambda: [train_selector(to_check)],
            "support": lambda: [train_support(to_check, load_model(draft).lexicon(spoken))],
            "claims": lambda: [train_claims(cases, model)],
        }
        if only == "entailment":  # it needs the extra, and minutes
            trainers[only] = lambda: [train_entailment(cases, model)]
        for name, trainer in trainers.items():
            if only in (None, name):
                parts = list(filter(None, trainer()))
                for part in parts:
                    part.save(draft)
                learned = {mark for part in parts for mark in part.trained_on}
                count = len(learned & {fingerprint(case.source.text) for case in cases})
                say(
                    f"Trained the {name} on {count:,} decisions."
                    if parts
                    else f"Keeping the default {name}: it takes {_NEEDS[name]}."
                )
        write_manifest(draft, spoken, subword_lengths)


def _new_vectors(examples: Sequence[Example], draft: Path, anyway: bool, say: Say) -> tuple[int, int] | None:
    words = draft.parent / "words.txt"
    texts = dict.fromkeys(example.decision.text for example in examples)
    count = write_words((line for text in texts for line in text.split("\n")), words)
    if count < FEWEST_WORDS and not anyway:
        say(f"Keeping the default word vectors: {count:,} words are fewer than {FEWEST_WORDS:,}.")
        return None
    say(f"Training word vectors on {count:,} words.")
    return train_vectors(words, count, draft)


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
        try:
            stated = supported(decision.language) if decision.language else language
            text, spoken = repaired_text(decision.text, stated)
            wanted = wanted or spoken
            if spoken != wanted:
                raise Refused("unsupported_language", f"the text is in {spoken}, and the model in {wanted}")
        except Refused as refusal:
            on_refusal(example.origin, refusal)
        else:
            decision.language, decision.text = spoken, text
            yield example
