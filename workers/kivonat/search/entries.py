"""A result as the index holds it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from kivonat.errors import Refused
from kivonat.languages.citations import PRECEDENT_KINDS, act_of, case_key, find_citations, keys_of
from kivonat.languages.spelling import supported
from kivonat.messages import Result, Withdrawn
from kivonat.search.analysis import Analyser, analyser_of
from kivonat.search.attention import attention_marks
from kivonat.search.backend import FACETS, PARTS, VECTOR_SCALE, Entry, Part
from kivonat.search.identity import own_keys
from kivonat.search.keys import broader, day_of, dockets_in, filter_key, year_of
from kivonat.search.parts import Span, gist_of, key_in, parts_of
from kivonat.search.spelled import number_keys, spellings_of
from kivonat.search.vectors import text_vectors
from kivonat.search.warnings import marks_against

_LONGEST_KEY = 200


def entry_of(result: Result | Withdrawn) -> Entry:
    stored = msgspec.json.encode(result)
    if isinstance(result, Withdrawn):
        return Entry(result.id, (result.version, True), stored, {})
    if any(result.text[each.start : each.end] != each.text for each in result.sentences):
        raise Refused("wrong_schema", "the sentences are not where their offsets say")
    analyser = analyser_of(supported(result.language))
    summary = "\n".join(gist_of(result))
    given_headnote = "" if (result.headnote or "")[:60] in result.text else f"\n{result.headnote}"
    titles = "".join(f"\n{each}" for each in _titles_of(result))
    parts = list(parts_of(result))
    whole, stems = analyser.terms_with_stems_of(
        result.text + given_headnote + titles, [at for _, at in parts]
    )
    extract = analyser.terms(summary + titles)
    cited = dict.fromkeys(
        (key, each.kind, each.relation) for each in result.citations for key in keys_of(each)
    )
    keys: dict[str, Sequence[str | None]] = {
        "language": [analyser.language],
        "docket": [
            *dockets_in(result.case_number or ""),
            *own_keys(result),
            *number_keys(result.case_number or ""),
        ],
        "cited": [each for key, _, relation in cited if relation != "own" for each in broader(key)],
        "precedent": [
            case_key(key) for key, kind, relation in cited if kind in PRECEDENT_KINDS and not relation
        ],
        "appealed": [case_key(key) for key, _, relation in cited if relation == "appealed"],
        "marks": [*marks_against(result), *attention_marks(result)],
        "court": [result.court],
        "year": [year_of(result.decided)],
        "area": [result.area],
        "law_area": [result.brief.area] if result.brief else [],
        "merits": [result.brief.merits] if result.brief else [],
        "outcome": [result.outcome],
        "act": [act_of(key) for key, _, _ in cited],
    }
    fields: dict[str, str | list[str]] = {name: _distinct(values) for name, values in keys.items()}
    fields["filters"] = [filter_key(name, value) for name in FACETS for value in fields[name]]
    fields |= whole._asdict() | {"id": result.id, "extract": extract.stems, "gist": extract.roots}
    fields["stems"] = whole.stems + analyser.joined_stems(result.text + given_headnote)
    fields |= _stems_of_parts(result, parts, stems, analyser)
    fields["spelled"] = list(dict.fromkeys(_spellings(result, parts, analyser.language)))
    vector = (VECTOR_SCALE * text_vectors([summary], analyser.language)).round().astype("int8").tobytes()
    return Entry(result.id, (result.version, False), stored, fields, day_of(result.decided), vector)


def _spellings(result: Result, parts: Sequence[tuple[Part, Span]], language: str) -> Iterator[str]:
    starts = [start for _, (start, _) in parts]
    for citation in result.citations:
        spellings = spellings_of(citation, result.text, language)
        yield from spellings
        if at := bisect_right(starts, citation.start):
            part, (_, end) = parts[at - 1]
            yield from (key_in(part, each) for each in spellings if citation.start < end)
    for citation in find_citations(headnote := result.headnote or "", language, result.decided):
        for each in spellings_of(citation, headnote, language):
            yield from (each, key_in("headnote", each))


def _stems_of_parts(
    result: Result, parts: Sequence[tuple[Part, Span]], stems: Sequence[str], analyser: Analyser
) -> dict[str, str]:
    """`stems` has those of each span."""
    runs: dict[Part, list[tuple[str, str]]] = {part: [] for part in PARTS}
    for (part, (start, end)), own in zip(parts, stems, strict=True):
        runs[part].append((result.text[start:end], own))
    if result.headnote:
        runs["headnote"] = [(result.headnote, analyser.stems(result.headnote))]
    return {
        part: " ".join(own for _, own in some if own)
        + analyser.joined_stems("\n".join(text for text, _ in some))
        for part, some in runs.items()
    }


def _titles_of(result: Result) -> list[str]:
    return [*filter(None, [result.brief.subject]), *result.brief.keywords] if result.brief else []


def _distinct(values: Iterable[str | None]) -> list[str]:
    return list(
        dict.fromkeys(
            " ".join(value.split())[:_LONGEST_KEY]
            for value in dict.fromkeys(values)
            if value and value.strip()
        )
    )
