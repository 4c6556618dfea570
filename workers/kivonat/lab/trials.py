"""Labelled questions as trials: rows of an archive, or decisions that list questions which they answer."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kivonat.ask import archive
from kivonat.ask.ranking import Steps
from kivonat.documents import parsed_rows
from kivonat.errors import OnRefusal, Refused
from kivonat.lab.corpus import Example, example_of
from kivonat.lab.hearings import Docket, has_questions
from kivonat.lab.train_asker import Trial
from kivonat.messages import Result
from kivonat.search.entries import entry_of
from kivonat.search.opening import open_index
from kivonat.stages.pipeline import summarise
from kivonat.stages.setup import Setup


@dataclass(frozen=True)
class Questions:
    """One of the two is empty."""

    queries: list[archive.Query]
    docket: Docket

    @property
    def language(self) -> str:
        return str(self.queries[0].language) if self.queries else self.docket.decisions[0][1].language

    def trials(self, steps: Steps) -> list[Trial]:
        return [_of_archive(query, steps) for query in self.queries]


@contextmanager
def read_questions(paths: Iterable[Path], on_refusal: OnRefusal) -> Iterator[Questions]:
    """Decisions go into a temporary index, those without questions too."""
    queries, decisions = [], []
    for found in parsed_rows(paths, _parsed, on_refusal):
        if isinstance(found, archive.Query):
            queries.append(found)
        elif found:
            decisions.append(found)
    with tempfile.TemporaryDirectory() as folder, closing(open_index(folder, to_write=True)) as index:
        if bool(queries) == any(has_questions(example) for example, _ in decisions):
            raise Refused(
                "wrong_schema", "give either rows with `related` questions, or decisions with `questions`"
            )
        index.write([entry_of(result) for _, result in decisions])
        yield Questions(queries, Docket(index, decisions))


def _parsed(origin: str, row: dict[str, Any]) -> archive.Query | tuple[Example, Result] | None:
    if "related" in row:
        return _labelled(archive.query_of(row))
    example = example_of(origin, row)
    return (example, summarise(copy(example.decision), Setup())) if example else None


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
