"""Rebuilding an outdated index from the results that it holds."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice

from kivonat.errors import OnRefusal, Refused, SetupError
from kivonat.messages import Withdrawn
from kivonat.search.backend import Backend, Entry, Say
from kivonat.search.indexer import entry_or_why
from kivonat.search.opening import open_index
from kivonat.search.records import Unreadable, read_result
from kivonat.search.stamps import held_among, outdated_languages, present_stamps

_BATCH_RECORDS = 200


def open_renewed(place: str, on_refusal: OnRefusal, say: Say) -> Backend:
    """The index, to write to. If it is outdated, it is rebuilt first."""
    with closing(open_index(place, to_write=True)) as index:
        outdated = outdated_languages(index)
    if outdated:
        say(f"The stems or word vectors for {', '.join(outdated)} have changed. Rebuilding the index.")
        _renew(place, on_refusal)
        say("The rebuilt index is now in use.")
    return open_index(place, to_write=True)


def _renew(place: str, on_refusal: OnRefusal) -> None:
    with closing(open_index(place, to_write=True, rebuild=True)) as new:
        with closing(open_index(place)) as old:
            if missing := held_among(old, [code for code in old.stamps if code not in present_stamps()]):
                raise SetupError(
                    f"the index has decisions in {', '.join(missing)}, and cannot be rebuilt without "
                    "that language's folder and model"
                )
            entries = _analysed_again(old, on_refusal)
            while batch := list(islice(entries, _BATCH_RECORDS)):
                for name, reason in new.write(batch).items():
                    raise SetupError(f"the index is unchanged, since the new one refused {name!r}: {reason}")
        new.promote()


def _analysed_again(index: Backend, on_refusal: OnRefusal) -> Iterator[Entry]:
    """Every record keeps its rank and its bytes, so what was withdrawn or set aside stays so."""
    for held in index.entries():
        if not held.stored or isinstance(result := read_result(held.stored), Withdrawn):
            yield held
            continue
        found = Unreadable(result) if isinstance(result, Refused) else entry_or_why(result)
        if isinstance(found, Unreadable):
            why = found.refusal
            on_refusal(held.id, Refused(why.cause, f"{why}; it is kept, but no search finds it"))
            yield held
        else:
            yield replace(found, rank=held.rank, stored=held.stored)
