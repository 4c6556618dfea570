"""A summary that has the deciding court do what its ruling does not."""

from kivonat.languages.wording import wording_of
from kivonat.messages import Outcome
from kivonat.stages.checking.reading import Reading

_ON_APPEAL = ("upheld", "quashed", "modified")
# By what the summary says: the outcomes of which that cannot be true.
_CONTRADICTS: dict[str, tuple[Outcome, ...]] = {
    "upheld": ("quashed", "modified", "granted"),
    "quashed": ("upheld", "dismissed", "inadmissible"),
    "modified": ("upheld", "dismissed", "inadmissible"),
    "dismissed": ("granted",),
    "granted": ("dismissed", "inadmissible"),
    "dismissed the appeal": ("granted", "quashed"),
    "granted the appeal": ("dismissed", "inadmissible", "upheld"),
    "convicted": ("acquitted",),
    "acquitted": ("convicted",),
}
_OBJECT_REACH = 40


def contradiction(
    summary: Reading, token: int, source: Reading, outcome: Outcome | None
) -> tuple[int, int | None] | None:
    """The ruling's sentence that the verb at `token` contradicts, and the one verb that belongs there."""
    verb, wording = summary.entities[token], wording_of(source.language)
    sentence = summary.sentences[summary.sentence_of[token]]
    end = min(sentence.end, verb.end + _OBJECT_REACH)
    said = verb.keys[0]
    if said in ("granted", "dismissed") and wording.appeal.search(
        summary.text, max(sentence.start, verb.start - _OBJECT_REACH), end
    ):
        said += " the appeal"
    if (
        outcome not in _CONTRADICTS[said]
        or summary.is_negated[token]
        or wording.other_speaker.search(summary.text, sentence.start, end)
    ):
        return None
    ruling = [number for number, part in enumerate(source.sentences) if part.role == "disposition"]
    orders = {
        source.entities[at].keys[0]: at
        for at in source.by_type.get("outcome", ())
        if source.sentence_of[at] in ruling
    }
    if not ruling or verb.keys[0] in orders:
        return None
    first = next(iter(orders.values()), None)
    is_alike = len(orders) == 1 and all(name in _ON_APPEAL for name in (said, *orders))
    return ruling[-1] if first is None else int(source.sentence_of[first]), first if is_alike else None
