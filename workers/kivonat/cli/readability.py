"""`kivonat readability` and `cloze`."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from cyclopts import Parameter, validators

from kivonat.cli.options import AsJson, Paths, required
from kivonat.cli.output import Refusals, out, plain, print_heading, print_json, print_table, with_progress
from kivonat.errors import Refused, SetupError
from kivonat.lab.corpus import Example, read_examples
from kivonat.languages import LanguageCode
from kivonat.messages import Readability
from kivonat.readability.cloze.corpus import Corpus
from kivonat.readability.cloze.items import DEFAULT_SEED, plain_cloze, require_enough, smart_cloze, with_gaps
from kivonat.readability.formulas import readability_of
from kivonat.stages import segment
from kivonat.stages.setup import Setup

Value = TypeVar("Value")


def readability(*paths: Paths, as_json: AsJson = False, language: LanguageCode | None = None) -> int:
    """Print the readability formulas of each text.

    Parameters
    ----------
    language
        The language of texts that do not state theirs.
    """
    refusals, setup, table = Refusals(), Setup(language=language), []
    for example, found in _each(
        paths, lambda each: readability_of(segment.run(each.decision, setup)), refusals
    ):
        if as_json:
            print_json({"id": example.decision.id} | msgspec.structs.asdict(found))
        else:
            values = msgspec.structs.astuple(found)
            table.append(
                [example.decision.id, *("" if value is None else f"{value:.1f}" for value in values)]
            )
    if table:
        print_table(["id", *(name.replace("_", " ") for name in Readability.__struct_fields__)], table)
    return refusals.status


def cloze(
    *paths: Paths,
    corpus: Path | None = None,
    seed: int = DEFAULT_SEED,
    gaps: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=200))] = 5,
    every: Annotated[int | None, Parameter(name="--plain", validator=validators.Number(gte=2))] = None,
    language: LanguageCode | None = None,
    as_json: AsJson = False,
) -> int:
    """Blank words of each text, and offer four distractors for each. Of a result, its extract is the text.

    Parameters
    ----------
    corpus
        A file or folder of texts from the same field.
    gaps
        The most words to blank in a text.
    every
        Plain Cloze, to compare: blank every so many words, and offer nothing.
    language
        The language of texts that do not state theirs.
    """
    if not corpus and not every:
        raise SetupError("Smart Cloze needs --corpus")
    refusals, setup = Refusals(), Setup(language=language)

    def whole(example: Example) -> tuple[str, str]:
        return segment.settled_text(example.decision, setup)

    texts = [found for _, found in _each((corpus,), whole, refusals)] if corpus and not every else []
    if not texts and not every:
        raise SetupError(f"--corpus {corpus} has no text that can be read")

    @cache
    def corpus_in(wanted: str) -> Corpus:
        return require_enough(Corpus((text for text, spoken in texts if spoken == wanted), wanted))

    def sheet(example: Example) -> dict[str, Any]:
        shown = msgspec.structs.replace(example.decision, text=example.extract or example.decision.text)
        text, spoken = segment.settled_text(shown, setup)
        items = (
            plain_cloze(text, spoken, every) if every else smart_cloze(text, corpus_in(spoken), seed, gaps)
        )
        return {"id": example.decision.id, "text": text, "items": items}

    for _, row in _each(paths, sheet, refusals):
        (print_json if as_json else _print_sheet)(row)
    return refusals.status


def _print_sheet(row: dict[str, Any]) -> None:
    print_heading(row["id"])
    first, *others = with_gaps(row["text"], row["items"])
    out.print(plain(first + "".join(f"({number})_____{text}" for number, text in enumerate(others, 1))))
    for number, item in enumerate(row["items"], 1):
        out.print(f"  ({number}) " + " | ".join(item.options))
    out.print(f"  Answers: {', '.join(item.answer for item in row['items'])}\n", style="dim")


def _each(
    paths: tuple[Path, ...], action: Callable[[Example], Value], refusals: Refusals
) -> Iterator[tuple[Example, Value]]:
    for example in with_progress(read_examples(required(paths), refusals.report), "Reading"):
        try:
            yield example, action(example)
        except Refused as refusal:
            refusals.report(example.origin, refusal)
