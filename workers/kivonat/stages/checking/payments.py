"""The two errors about money that mislead most: who pays whom, and a claim told as an award."""

from collections.abc import Iterator

from kivonat.languages.wording import wording_of
from kivonat.messages import Outcome
from kivonat.models.vectors import Indexes
from kivonat.stages.checking.fault import Fault
from kivonat.stages.checking.reading import Reading
from kivonat.stages.checking.ruling import is_the_deciding_courts


def payment_faults(
    summary: Reading, tokens: Indexes, source: Reading, outcome: Outcome | None
) -> Iterator[Fault]:
    wording, sentence = wording_of(source.language), int(summary.sentence_of[tokens[0]])
    said = summary.text_of(sentence)
    if not wording.awards.search(said) or wording.demands.search(said):
        return
    for token in tokens.tolist():
        amount = summary.entities.get(token)
        if not amount or amount.type != "amount":
            continue
        told_in = sorted({int(source.sentence_of[at]) for at in source.by_key.get(amount.keys[0], ())})
        orders = [each for each in told_in if not wording.demands.search(source.text_of(each))]
        if told_in and not orders and outcome in ("partly_granted", "dismissed"):
            if is_the_deciding_courts(summary, token, source):
                yield Fault(amount.start, amount.end, "amount", "intrinsic", told_in[0])
        elif swapped := list(_swapped_parties(summary, sentence, source, orders)):
            yield from swapped
            return


def _swapped_parties(summary: Reading, sentence: int, source: Reading, orders: list[int]) -> Iterator[Fault]:
    """Two parties, each with the case ending that the other has wherever the source tells of this amount."""
    ours = _parties_by_ending(summary, sentence)
    if len(ours) != 2 or "" in ours:
        return
    (one, first), (other, second) = ((ending, summary.entities[token]) for ending, token in ours.items())
    sides = {
        (source.entities[theirs[one]].keys, source.entities[theirs[other]].keys): order
        for order in orders
        if (theirs := _parties_by_ending(source, order)).keys() >= ours.keys()
    }
    if (first.keys, second.keys) not in sides and (order := sides.get((second.keys, first.keys))) is not None:
        yield from (Fault(party.start, party.end, "party", "intrinsic", order) for party in (first, second))


def _parties_by_ending(reading: Reading, sentence: int) -> dict[str, int]:
    tokens = (token for token in reading.tokens_of(sentence).tolist() if token in reading.entities)
    parties = [token for token in tokens if reading.entities[token].type == "party"]
    return {reading.entities[token].ending: token for token in reversed(parties)}
