"""Rebuilding an outdated index from the results that it holds."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice

from kivonat.errors import OnRefusal, Refused, SetupError
from kivonat.messages import Withdrawn
from kivonat.search.backend import FORMAT, Backend, Busy, Entry, NoIndex, Outdated, Say, Unavailable
from kivonat.search.opening import open_index, renewal_turn
from kivonat.search.records import Unreadable, read_result
from kivonat.search.stamps import held_among, outdated_languages, present_stamps

_BATCH_RECORDS = 200
_RECORDS_A_LINE = 5000


def open_renewed(place: str, on_refusal: OnRefusal, say: Say) -> Backend:
    """The index, to write to. If it is outdated, it is rebuilt first."""
    with suppress(NoIndex):
        _renew_in_turn(place, _why_outdated(place), on_refusal, say)
    return open_index(place, to_write=True)


def open_to_read(place: str, say: Say) -> Backend:
    """If the index is outdated, it is rebuilt first. Only that needs the right to write."""
    if why := _why_outdated(place):
        try:
            _renew_in_turn(place, why, lambda name, refusal: say(f"{name}: {refusal}"), say)
        except Unavailable:
            raise
        except Busy as error:
            raise Outdated(f"{error}, so it cannot be rebuilt; stop that indexer, and try again") from None
        except SetupError as error:
            advice = "`kivonat index --renew` rebuilds it, for a user who may write to it"
            raise Outdated(f"the index is outdated, and {advice}. This command could not: {error}") from None
    return open_index(place)


def _why_outdated(place: str) -> str | None:
    with closing(open_index(place)) as index:
        if index.format < FORMAT:
            return "An earlier release made this index."
        if outdated := outdated_languages(index):
            return f"The stems or word vectors for {', '.join(outdated)} have changed."
    return None


def _renew_in_turn(place: str, why: str | None, on_refusal: OnRefusal, say: Say) -> None:
    """With nothing to do, this still waits until a command that has just renewed the index lets go of it."""
    if why:
        say(f"{why} Rebuilding it from the results that it holds.")
    with renewal_turn(place):
        try:
            if why and _why_outdated(place):
                _renew(place, on_refusal, say)
        except SetupError:
            if _why_outdated(place):  # or another command finished first
                raise
    if why:
        say("The rebuilt index is now in use.")


def _renew(place: str, on_refusal: OnRefusal, say: Say) -> None:
    with closing(open_index(place, to_write=True, rebuild=True, renew=True)) as new:
        with closing(open_index(place)) as old:
            if missing := held_among(old, [code for code in old.stamps if code not in present_stamps()]):
                raise SetupError(
                    f"the index has decisions in {', '.join(missing)}, and cannot be rebuilt without "
                    "that language's folder and model"
                )
            entries, done = _analysed_again(old, on_refusal), 0
            while batch := list(islice(entries, _BATCH_RECORDS)):
                for name, reason in new.write(batch).items():
                    raise SetupError(f"the index is unchanged, since the new one refused {name!r}: {reason}")
                if (done := done + len(batch)) % _RECORDS_A_LINE == 0:
                    say(f"{done:,} records are done.")
        new.promote()


def _analysed_again(index: Backend, on_refusal: OnRefusal) -> Iterator[Entry]:
    """Every record keeps its rank and its bytes, so what was withdrawn or set aside stays so."""
    from kivonat.search.indexer import entry_or_why  # it loads the stages, which a search does not need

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
