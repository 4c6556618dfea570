"""`kivonat ask` and `kivonat rerank`."""

from pathlib import Path

import msgspec
import numpy as np
from threadpoolctl import threadpool_limits

from kivonat.ask import archive
from kivonat.ask.adviser import Adviser, Reply
from kivonat.ask.question import cleaned
from kivonat.ask.ranking import Steps, answer_scores
from kivonat.cli.cards import print_card
from kivonat.cli.options import AsJson, NoEncoder, Paths, required
from kivonat.cli.output import Refusals, out, plain, print_heading, print_json, say, with_progress
from kivonat.cli.search import Count
from kivonat.cli.search_options import DEFAULT_INDEX, IndexPlace
from kivonat.display.card import lines_of
from kivonat.documents import parsed_rows
from kivonat.models.asker import asker_of
from kivonat.models.encoder import has_encoder
from kivonat.search.library import Library
from kivonat.search.renewal import open_to_read


def ask(
    *question: str,
    place: IndexPlace = DEFAULT_INDEX,
    as_json: AsJson = False,
    after: str = "",
    limit: Count = 5,
    related: bool = False,
    by_intent: bool = False,
    by_vectors: bool = False,
    model: Path | None = None,
    no_encoder: NoEncoder = False,
) -> None:
    """Answer a question in everyday words with the courts' own sentences. This is research, not legal advice.

    Parameters
    ----------
    after
        The question that this one follows up.
    limit
        The most decisions for each thing that is asked.
    related
        With --json, add a row with the decisions that are only `related` to each thing that is asked.
    by_intent
        Prefer decisions in the area of law that the question is about.
    by_vectors
        Also fetch the decisions whose extracts have the nearest vectors.
    no_encoder
        Changes nothing, since questions are answered without the encoder.
    model
        A folder made by `kivonat train --qa`.
    """
    typed = cleaned(" ".join(question))
    threadpool_limits(1, "blas")  # the matrices are small: more threads only spin
    steps = Steps(intent=by_intent, vectors=by_vectors)
    parts = Adviser(Library(open_to_read(place, say)), asker_of(model), steps).ask(typed, after, limit)
    for number, part in enumerate(parts, 1):
        if not as_json and len(parts) > 1:
            out.print(plain(part.point), style="bold underline")
        if not part.answers:
            say("No decision in the index answers this.")
        for reply in part.answers:
            if as_json:
                print_json(msgspec.to_builtins(reply) | {"part": number, "point": part.point})
            else:
                _print_reply(reply)
        if part.related and not as_json:
            out.print("Related, but no answer:", style="bold underline")
            for reply in part.related:
                _print_reply(reply)
        elif part.related and related:
            print_json({"part": number, "point": part.point, "related": part.related})
    if not as_json and any(part.answers or part.related for part in parts):
        say("These are the courts' own words. This is research, not legal advice.")


def _print_reply(reply: Reply) -> None:
    print_card(reply, lines_of(reply, reply.shown(), reply.language, reply.aliases))


def rerank(*paths: Paths, model: Path, as_json: AsJson = False, no_encoder: NoEncoder = False) -> int:
    """Order the answers of each row's `related` questions by how well they answer its own question.

    Parameters
    ----------
    model
        A folder made by `kivonat train --qa`.
    """
    asker, refusals = asker_of(model), Refusals()
    encoded = asker.with_encoder if has_encoder() and not no_encoder else None
    threadpool_limits(1, "blas")
    queries = parsed_rows(required(paths), lambda _, row: archive.query_of(row), refusals.report)
    for query in with_progress(queries, "Ranking"):
        scores = answer_scores(
            *archive.features_of(query, Steps(encoder=bool(encoded))), encoded or asker.plain
        )
        names = [reply.id for related in query.related for reply in related.answers]
        best = [names[at] for at in np.argsort(-scores, kind="stable").tolist()]
        if as_json:
            print_json({"id": query.id, "answers": best})
        else:
            print_heading(str(query.id), *map(str, best[:10]))
    return refusals.status
