"""Make a model folder from a corpus."""

import heapq
import itertools
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from kivonat.errors import OnRefusal, Refused, SetupError
from kivonat.lab.cases import prepare
from kivonat.lab.corpus import Example
from kivonat.lab.progress import Progress
from kivonat.lab.train_checker import FEWEST_SUMMARIES, train_selector, train_support
from kivonat.lab.train_choosing import ENOUGH_TO_START_AFRESH, train_choosing
from kivonat.lab.train_claims import FEWEST_DECISIONS, train_claims
from kivonat.lab.train_entailment import train_entailment
from kivonat.lab.train_ranker import FEWEST_CASES
from kivonat.lab.train_vectors import FEWEST_WORDS, WordFile, train_vectors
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
    progress = Progress()
    with model_draft(out) as draft, progress.shown(say):
        kept = _in_one_language(progress.counted(examples, "Reading"), language, on_refusal)
        if not (first := next(kept, None)):
            raise Refused("not_a_decision", "the corpus holds no text to train on")
        spoken = str(first.decision.language)
        is_first = not base and not has_default_model(spoken)
        start = model_for(DEFAULT_LANGUAGE if is_first else spoken, base)
        if is_first:
            start = start.without(Speakers, Purposes, Doubts, EntailmentWeights)  # these know one language
            say(f"There is no model for {spoken} yet, so the default parts are those for {DEFAULT_LANGUAGE}.")
        subword_lengths = copy_model(start, draft)
        anyway = is_first or only == "vectors"
        wants_vectors = anyway or not only
        words, corpus = WordFile(draft.parent / "words.txt"), itertools.chain([first], kept)
        decisions = _best_decisions(words.filled_from(corpus) if wants_vectors else corpus, say)
        if wants_vectors:
            subword_lengths = _new_vectors(words, draft, anyway, say, progress) or subword_lengths
        write_manifest(draft, spoken, subword_lengths)
        if only == "vectors":
            return

        model = load_model(draft)
        if sum(bool(each.truth and each.truth.zones) for each in decisions) >= ENOUGH_TO_START_AFRESH:
            model = model.without(Speakers)  # they are replaced, so they need not suit this release
        setup = Setup(model=draft)
        cases = [prepare(each, setup, model) for each in progress.counted(decisions, "Preparing decisions")]
        cases = [case for case in cases if len(case.candidates)]
        # Sentences that were picked word for word show the check nothing about summaries.
        sorted_out = progress.counted(cases, "Looking for summaries")
        to_check = [
            case for case in sorted_out if only or case.example.decision.summary or not case.is_picked
        ]
        prints = {fingerprint(case.source.text) for case in cases}
        trainers: dict[PartName, Callable[[], Sequence[Part | None]]] = {
            "ranker": lambda: train_choosing(cases, start, setup, progress),
            "selector": lambda: [train_selector(to_check)],
            "support": lambda: [train_support(to_check, load_model(draft).lexicon(spoken))],
            "claims": lambda: [train_claims(cases, model)],
        }
        if only == "entailment":  # it needs the extra, and minutes
            trainers[only] = lambda: [train_entailment(cases, model)]
        for name, trainer in trainers.items():
            if only in (None, name):
                progress.begin(f"Training the {name}")
                parts = list(filter(None, trainer()))
                for part in parts:
                    part.save(draft)
                learned = {mark for part in parts for mark in part.trained_on}
                count = len(learned & prints)
                say(
                    f"Trained the {name} on {count:,} decisions."
                    if parts
                    else f"Keeping the default {name}: it takes {_NEEDS[name]}."
                )
        write_manifest(draft, spoken, subword_lengths)


def _best_decisions(examples: Iterable[Example], say: Say) -> list[Example]:
    """Those with references come first, and then those with a headnote. The rest are not held in memory."""
    numbers = itertools.count()
    numbered = zip((each for each in examples if each.is_decision), numbers, strict=False)
    best = heapq.nsmallest(
        MOST_DECISIONS,
        (each for each, _ in numbered),
        key=lambda each: (not each.references, not each.decision.headnote),
    )
    if (total := next(numbers)) > len(best):
        say(f"Learning from {len(best):,} of the {total:,} decisions.")
    return best


def _new_vectors(
    words: WordFile, draft: Path, anyway: bool, say: Say, progress: Progress
) -> tuple[int, int] | None:
    if words.count < FEWEST_WORDS and not anyway:
        say(f"Keeping the default word vectors: {words.count:,} words are fewer than {FEWEST_WORDS:,}.")
        return None
    say(f"Training word vectors on {words.count:,} words.")
    return train_vectors(words, draft, progress)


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
