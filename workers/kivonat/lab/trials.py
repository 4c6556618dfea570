"""Labelled questions as trials: rows of an archive, or decisions that list questions which they answer."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kivonat.ask import archive
from kivonat.ask.adviser import Adviser
from kivonat.ask.ranking import Steps
from kivonat.documents import parsed_rows
from kivonat.errors import OnRefusal, Refused
from kivonat.lab.corpus import Example, example_of
from kivonat.lab.train_asker import Trial
from kivonat.models.asker import Asker, AskWeights
from kivonat.search.backend import Entry
from kivonat.search.entries import entry_of
from kivonat.search.library import Library
from kivonat.search.opening import open_index
from kivonat.stages.pipeline import summarise
from kivonat.stages.segment import settled_text
from kivonat.stages.setup import Setup

_KINDS = ("lay", "lawyer", "keywords")


@dataclass(frozen=True)
class Asked:
    group: str  # questions of one group are never parted between training and scoring
    kind: str
    trial: Trial


@dataclass(frozen=True)
class Questions:
    queries: list[archive.Query]
    examples: list[Example]
    library: Library

    @property
    def language(self) -> str:
        return str(self.queries[0].language) if self.queries else next(iter(self.library.languages()))

    def trials(self, steps: Steps) -> list[Asked]:
        asked = [Asked(str(query.id), "archive", _of_archive(query, steps)) for query in self.queries]
        untrained = AskWeights({}, {}, {})
        adviser = Adviser(self.library, Asker(plain=untrained, with_encoder=untrained), steps)
        return asked + [each for example in self.examples for each in _of_decision(example, adviser)]


@contextmanager
def read_questions(paths: Iterable[Path], on_refusal: OnRefusal) -> Iterator[Questions]:
    """Decisions go into a temporary index, those without questions too."""
    queries, examples, entries = [], [], []
    for found in parsed_rows(paths, _parsed, on_refusal):
        if isinstance(found, archive.Query):
            queries.append(found)
        elif found:
            example, entry = found
            entries.append(entry)
            examples += [example] if example.questions else []
    with tempfile.TemporaryDirectory() as folder, closing(open_index(folder, to_write=True)) as index:
        if bool(queries) == bool(examples):
            raise Refused(
                "wrong_schema", "give either rows with `related` questions, or decisions with `questions`"
            )
        index.write(entries)
        yield Questions(queries, examples, Library(index))


def _parsed(origin: str, row: dict[str, Any]) -> archive.Query | tuple[Example, Entry] | None:
    if "related" in row:
        return _labelled(archive.query_of(row))
    example = example_of(origin, row)
    return (example, entry_of(summarise(copy(example.decision), Setup()))) if example else None


def _labelled(query: archive.Query) -> archive.Query:
    if all(reply.good_for_query is None for related in query.related for reply in related.answers):
        raise Refused("wrong_schema", "no answer of the row is labelled `good_for_query`")
    return query


def _of_archive(query: archive.Query, steps: Steps) -> Trial:
    threads, answers = archive.features_of(query, steps)
    good = [[bool(reply.good_for_query) for reply in related.answers] for related in query.related]
    sound = [
        [
            is_good if reply.good_for_thread is None and any(own) else reply.good_for_thread
            for reply, is_good in zip(related.answers, own, strict=True)
        ]
        for related, own in zip(query.related, good, strict=True)
    ]
    return Trial(threads, list(map(sum, good)), answers, good, sound)


def _of_decision(example: Example, adviser: Adviser) -> Iterator[Asked]:
    _, language = settled_text(example.decision, Setup())
    good = " ".join(" ".join([*example.references, *example.acceptable]).split())
    for number, text in enumerate(example.questions):
        found = adviser.candidates(adviser.question_of(text, language))
        lists = [adviser.shortlist(found.matcher, case) for case in found.cases]
        right = [case.result.id == example.decision.id for case in found.cases]
        right_answers = [
            [is_own and (not good or " ".join(sentence.text.split()) in good) for sentence in sentences]
            for (sentences, _), is_own in zip(lists, right, strict=True)
        ]
        kind = _KINDS[number] if len(example.questions) == len(_KINDS) else "questions"
        sound = [
            [each if is_own else None for each in own]
            for own, is_own in zip(right_answers, right, strict=True)
        ]
        trial = Trial(
            found.features, list(map(int, right)), [rows for _, rows in lists], right_answers, sound
        )
        yield Asked(example.decision.id, kind, trial)
