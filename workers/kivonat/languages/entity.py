"""A value that a text names, as every language's grammar reports it."""

import re
from collections.abc import Container, Iterable, Sequence
from decimal import Decimal
from itertools import zip_longest

from msgspec import Struct

from kivonat.languages.marks import normalised
from kivonat.messages import Citation

_CITATION_TYPES = {"case": "case_number", "provision": "provision", "act": "act", "decree": "act"}
_LABEL_PART = re.compile(r"[\w:/§]+(?:\.\d+)?")
_NEVER = re.compile("(?!)")
# The keys of a court that is named by its place in the case.
FIRST_INSTANCE, SECOND_INSTANCE, THIRD_INSTANCE = "instance 1", "instance 2", "instance 3"
OUTCOME_FAMILIES = {
    **dict.fromkeys(("upheld", "quashed", "modified"), "of a judgment"),
    **dict.fromkeys(("granted", "dismissed"), "of a claim"),
    **dict.fromkeys(("admitted", "inadmissible"), "of a complaint"),
    **dict.fromkeys(("convicted", "acquitted"), "of a charge"),
    **dict.fromkeys(("raised", "lowered"), "of a sum"),
}
_ACCENTS = re.compile("[\u0300-\u036f]")


class Entity(Struct, gc=False):
    """A summary's entity stands in the source if each of its `keys` is among some entity's `implies`.

    `May 6, 2020` implies the day, the month and the year. Only `core` changes in a repair, if the
    `unit` after it stays the same.
    """

    type: str
    start: int
    end: int
    keys: tuple[str, ...]
    implies: tuple[str, ...]
    core: tuple[int, int]
    unit: str = ""
    ending: str = ""  # the case ending, or whatever else follows the word itself
    accepts: tuple[str, ...] = ()  # for each key, another that will do in its place
    section: str = ""  # of a provision, without its act and its parts
    family: str = ""  # entities of two named families never stand in for each other
    level: int | None = None  # of a court, from the local ones at 0
    quantity: float | None = None
    is_soft: bool = False  # a paraphrase may bring it in, so its absence is no fault

    def stands_in(self, implied: Container[str]) -> bool:
        return all(key in implied or other in implied for key, other in zip_longest(self.keys, self.accepts))


class KeyForms(Struct, frozen=True):
    """How a language's citation keys are made up."""

    section: re.Pattern[str]  # finds what follows the act in a provision's key
    number_and_year: re.Pattern[str] = _NEVER  # opens a key, and will do for it; its group is the year
    year_of_act: re.Pattern[str] = _NEVER  # opens a key; its group is the year


def fold(text: str) -> str:
    """In lower case, without accents."""
    return text.lower() if text.isascii() else _ACCENTS.sub("", normalised("NFD", text.lower()))


def quantity(
    kind: str, span: tuple[int, int], core: tuple[int, int], value: Decimal, unit: str = "", ending: str = ""
) -> Entity:
    """A bare number matches that value in any unit, and a value with a unit matches the bare number."""
    number = f"{value.normalize():f}"
    key, bare = f"{number} {unit}".strip(), f"{number} bare"
    implies = (key, number) if unit else (number, bare)
    return Entity(kind, *span, (key,), implies, core, unit, ending, (bare,), quantity=float(value))


def date(span: tuple[int, int], core_end: int, year: int, month: int, day: int, ending: str = "") -> Entity:
    """A part that is not given is 0."""
    parts = [(year, month, day), (year, month, 0), (year, 0, 0), (0, month, day), (0, month, 0)]
    implies = [f"date {y}-{m}-{d}" for y, m, d in parts if y or m]
    if year:
        implies.append(str(year))
    if not year:
        implies.append(f"yearless {month}-{day}")
    accepts = (f"yearless {month}-{day}",) if day else () if month else (str(year),)
    return Entity("date", *span, (implies[0],), tuple(implies), (span[0], core_end), "", ending, accepts)


def cited(citation: Citation, forms: KeyForms) -> Entity:
    keys: list[str] = []
    implies: list[str] = []
    accepts: list[str] = []
    sections: list[str] = []
    for key in (citation.key, *citation.also):
        section = forms.section.search(key) if citation.kind == "provision" else None
        if not section:
            keys.append(key)
            implies += [key, key.rpartition("/")[0]] if key.count("/") > 1 else [key]
            short = forms.number_and_year.match(key)
            implies += _short_names(key, forms)
            accepts.append(short[0] if short else key)
            continue
        act, parts = key[: section.start()].strip(), _LABEL_PART.findall(section[0])
        places = [" ".join(parts[:depth]) for depth in range(len(parts), 1, -1)] or [section[0]]
        # A section whose act is not named may be any act's.
        keys.append(f"{act} {places[0]}".strip())
        implies += [*places, *(f"{act or 'some act'} {place}" for place in places), *filter(None, [act])]
        implies += _short_names(act, forms)
        accepts.append(f"some act {places[0]}")
        sections.append(places[-1])
    span = citation.start, citation.end
    kind = _CITATION_TYPES.get(citation.kind, "report")
    return Entity(
        kind,
        *span,
        tuple(keys),
        tuple(implies),
        span,
        accepts=tuple(accepts),
        section=", ".join(dict.fromkeys(sections)),
    )


def _short_names(act: str, forms: KeyForms) -> list[str]:
    """An act goes by its year too, and a decree by its number and year."""
    found = forms.number_and_year.match(act) or forms.year_of_act.match(act)
    return [found[0], found[1]] if found else []


def blanked(text: str, taken: Iterable[Entity]) -> str:
    """The text with these entities, which are in reading order, hidden from later patterns."""
    pieces, at = [], 0
    for entity in taken:
        pieces += [text[at : entity.start], "\0" * (entity.end - entity.start)]
        at = entity.end
    return "".join([*pieces, text[at:]])


def in_order(*found: Sequence[Entity]) -> list[Entity]:
    return sorted((entity for entities in found for entity in entities), key=lambda entity: entity.start)
