"""Reading what the lab learns from and scores against."""

import gzip
import lzma
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Annotated, Any

import msgspec

from kivonat.documents.files import STANDARD_INPUT, Ids
from kivonat.documents.listing import Entry
from kivonat.documents.reading import entries_of, keep_quiet, parsed_rows, scan_entry, to_item
from kivonat.documents.rows import message_in
from kivonat.errors import OnRefusal, Refused, Say
from kivonat.lab.truth import Truth
from kivonat.messages import Decision, Role, converted

_ROW_FILES = (".jsonl", ".ndjson", ".json")
_COMPRESSED: dict[str, Callable[..., IO[Any]]] = {".xz": lzma.open, ".gz": gzip.open}
_PIECE_CHARACTERS = 100_000


@dataclass(frozen=True)
class Example:
    """A text, with summaries of it (one sentence a line) where the row has them."""

    origin: str
    decision: Decision
    references: list[str] = field(default_factory=list)
    acceptable: list[str] = field(default_factory=list)  # further sentences that would do in an extract
    questions: list[str] = field(default_factory=list)  # that the decision answers
    truth: Truth | None = None  # with offsets in the text as `segment` leaves it
    weight: float = 1  # what its labels count for in training
    extract: str = ""  # if the row is a result
    hallucinated: bool | None = None  # whether the decision's `summary` is known to be wrong
    is_decision: bool = True  # False for a piece of running text, which serves the vectors only


class _Label(msgspec.Struct):
    zones: list[tuple[int, int, Role]] = []
    acceptable: list[tuple[int, int]] = []
    questions: list[str] = []


class _Sentence(msgspec.Struct):
    text: str


class _Marks(msgspec.Struct):
    references: list[str] | str | None = None
    hallucinated: bool | None = None
    labels: list[_Label] | None = None
    truth: Truth | None = None
    weight: Annotated[float, msgspec.Meta(gt=0)] = 1


def read_examples(
    paths: Iterable[Path], on_refusal: OnRefusal, listing: Path | None = None, say: Say = keep_quiet
) -> Iterator[Example]:
    ids = Ids()
    for entry in entries_of(paths, 1, listing, say):
        # Such files say all about themselves, and need no row.
        path = entry.path if isinstance(entry, Entry) and not isinstance(entry.listed, Decision) else None
        if path and path.suffix.lower() in _COMPRESSED:
            yield from _running_text(path, on_refusal)
        elif path and (path.suffix.lower() in _ROW_FILES or path == STANDARD_INPUT):
            yield from filter(None, parsed_rows([path], example_of, on_refusal))
        else:
            for origin, content in map(to_item, scan_entry(entry, ids, 1, say)):
                if isinstance(content, Refused):
                    on_refusal(origin, content)
                elif isinstance(content, Decision):
                    yield Example(origin, content)


def example_of(origin: str, row: dict[str, Any]) -> Example | None:
    """A withdrawal is no example."""
    decision = message_in(row)
    marks = converted(row, _Marks)
    if not isinstance(decision, Decision):
        return None
    listed = [marks.references] if isinstance(marks.references, str) else marks.references or []
    labels = marks.labels or []
    truth = marks.truth or next((Truth(label.zones) for label in labels if label.zones), None)
    acceptable = [span for label in labels for span in label.acceptable] + (truth.useful if truth else [])
    if truth and truth.extract and not listed:
        listed = ["\n".join(" ".join(decision.text[start:end].split()) for start, end in truth.extract)]
    return Example(
        origin,
        decision,
        references=[text for text in listed if text.strip()],
        acceptable=[decision.text[start:end] for start, end in acceptable],
        questions=[text for label in labels for text in label.questions],
        truth=truth and truth.in_clean(decision.text, decision.language),
        weight=marks.weight,
        extract=_extract_of(row),
        hallucinated=marks.hallucinated,
    )


def _extract_of(row: dict[str, Any]) -> str:
    try:
        return "\n".join(each.text for each in msgspec.convert(row.get("sentences"), list[_Sentence]))
    except msgspec.ValidationError:  # then it is no result, and the field is the row's own
        return ""


def _running_text(path: Path, on_refusal: OnRefusal) -> Iterator[Example]:
    try:
        with _COMPRESSED[path.suffix.lower()](path, "rt", encoding="utf-8-sig") as file:
            while lines := file.readlines(_PIECE_CHARACTERS):
                yield Example(str(path), Decision(path.name, "".join(lines)), is_decision=False)
    except (OSError, EOFError, UnicodeDecodeError, lzma.LZMAError) as error:
        on_refusal(str(path), Refused("unreadable", f"not compressed UTF-8 text: {error}"))
