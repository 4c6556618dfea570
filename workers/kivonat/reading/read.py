"""One pass over a decision, in which each judgement about it is made once."""

from collections.abc import Callable

from msgspec.structs import replace

from kivonat.languages.citations import find_citations
from kivonat.languages.cues import find_cues
from kivonat.languages.layout import Bench
from kivonat.messages.internal import Label, Reading, Source
from kivonat.reading import particulars
from kivonat.reading.notes import end_of_decision
from kivonat.reading.outline import Outline, outline_of
from kivonat.reading.points import stated_holdings
from kivonat.reading.relations import with_known_relations, with_relations
from kivonat.reading.standing import find_standing
from kivonat.reading.treatments import with_treatments
from kivonat.reading.usable import usable_sentences
from kivonat.reading.voices import with_named_voices
from kivonat.reading.zones import Zones, find_zones

# Says who speaks in each segment. Choosing, checking and asking all use its answer.
Labeller = Callable[[Outline, Zones, Bench], list[Label]]


def read(source: Source, labeller: Labeller) -> Reading:
    """Notes are no part of the frame: none can be the ruling, the date or a dissent's heading."""
    end = end_of_decision(source.text)
    own = [part for part in source.segments if part.start < end]
    typed, accented = source.decision.text[:end], source.accented and source.accented[:end]
    decision = Source(replace(source.decision, text=typed), source.language, own, accented)
    reading = _read_decision(decision, labeller)
    if end == len(source.text):
        return reading
    # From the whole text, since a note uses the short titles that the decision defines.
    cited = find_citations(source.text, source.language, reading.particulars.decided)
    notes = source.texts(range(len(own), len(source.segments)))
    return replace(
        reading,
        labels=reading.labels + [Label("closing")] * len(notes),
        cues=reading.cues + find_cues(notes, source.language).tolist(),
        citations=reading.citations
        + with_known_relations([c for c in cited if c.start > end], reading.citations),
    )


def _read_decision(source: Source, labeller: Labeller) -> Reading:
    if not source.segments:
        return Reading([], [], [], [], [], particulars.as_given(source.decision), [], None)
    outline = outline_of(source)
    zones = find_zones(outline)
    bench = particulars.find_bench(outline, zones)
    labels = with_named_voices(labeller(outline, zones, bench), outline, zones)
    roles = [label.role for label in labels]
    found, citations = particulars.read_particulars(source, outline, zones, bench, roles)
    usable = usable_sentences(outline, roles)
    numbers = find_citations(found.case_number or "", source.language)
    standing = find_standing(outline, zones, roles, bench, numbers, citations)
    related = with_relations(citations, numbers, outline, roles)
    return Reading(
        labels=labels,
        cues=outline.cues,
        headings=list(outline.headings),
        usable=usable,
        candidates=usable,
        stated_holdings=stated_holdings(outline, roles),
        particulars=found,
        citations=with_treatments(related, outline, labels, standing),
        outcome=standing.outcome,
        history=standing.history,
        merits=standing.merits,
        area=standing.area,
    )
