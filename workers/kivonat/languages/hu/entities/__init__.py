"""The values that a Hungarian text names."""

import re
from collections.abc import Sequence

from kivonat.languages.entity import Entity, KeyForms, blanked, cited, in_order
from kivonat.languages.hu.endings import article_for, inflect, inflect_day
from kivonat.languages.hu.entities import actors, quantities
from kivonat.messages import Citation

_KEY_FORMS = KeyForms(
    section=re.compile(r"(?:(?<=\s)|^)(?:[\w:/]+[.)] (?:§|cikk)|§ \S+?(?=\(|$)).*"),
    number_and_year=re.compile(r"\d+/(\d{4})"),
    year_of_act=re.compile(r"(\d{4})(?=\. évi)"),
)
_SECTION = re.compile(
    r"((?:[\d:/A-Z.–-]+[.)]?(?:,|\sés)\s){0,6}(?:\d[\d:/A-Z.–-]*|[IVXLC]+\.|[A-Z]\)))\s*\.?\s*(?:§|[Cc]ikk)"
)
_LAST_UNIT = re.compile(
    r"(?P<unit>§|[Cc]ikk|bek(?:ezdés)?|(?:al)?pont|törvény|rendelet|határozat)(?P<ending>\.?-?[^\W\d]*)$"
)
_POSSESSED = {"§": "§-a", "cikk": "cikke", "bekezdés": "bekezdése", "pont": "pontja", "alpont": "alpontja"}
_RESTATED = re.compile(quantities.RESTATED, re.IGNORECASE)
_PAST = re.compile(r"(?:t[ae]|ott)\b")
_ARTICLE = re.compile(r"(?<![^\W_])([Aa])z?(\s+)$")


def find(text: str, citations: Sequence[Citation]) -> list[Entity]:
    found = [_citation(text, citation) for citation in citations]
    for finder in (actors.find, quantities.find, actors.find_names):
        found = in_order(found, finder(blanked(text, found)))
    return found


def _citation(text: str, citation: Citation) -> Entity:
    entity = cited(citation, _KEY_FORMS)
    if last := _LAST_UNIT.search(text, entity.start, entity.end):
        entity.unit, entity.ending = last["unit"].lower(), last["ending"]
        entity.core = entity.start, last.start()
    return entity


def substitute(text: str, old: Entity, source: str, new: Entity) -> tuple[int, int, str] | None:
    start, end, new_start = old.core[0], old.core[1], new.core[0]
    new_end, keeps_unit = new.core[1], bool(old.unit) and old.unit == new.unit
    if old.type == "provision" and (not _acts(old) or _acts(old) >= _acts(new)):
        # The summary's own name for the act stays, and so do its parts if the source gives others.
        ours, theirs = _SECTION.search(text, old.start, old.end), _SECTION.search(source, new.start, new.end)
        if ours and theirs:
            start, new_start = ours.start(), theirs.start()
            if old.section != new.section and (
                _parts(old) == _parts(new) or len(_parts(old)) != len(_parts(new))
            ):
                end, new_end, keeps_unit = ours.end(1), theirs.end(1), True
    if ours := _RESTATED.match(text, end, old.end):
        theirs = _RESTATED.match(source, new_end, new.end)
        end, new_end = ours.end(), theirs.end() if theirs and keeps_unit else new_end
    written: str | None = source[new_start:new_end]
    if not keeps_unit:
        written, end = _with_ending(str(written), text, old, source, new), old.end
        start = old.start if old.type == "amount" else start  # its currency may stand first
    if not written:
        return None
    written = re.sub(r"\s+", " ", written)
    if old.type in ("party", "outcome", "court") and not re.match(r"[IVX]+\b|\w+ [A-ZÍ]|Kúr|Alk", written):
        opens = text[start].isupper() and not text[:start].rstrip()[-1:].isalpha()
        written = (written[0].upper() if opens else written[0].lower()) + written[1:]
    if article := _ARTICLE.search(text, max(0, start - 8), start):
        return article.start(), end, article[1] + article_for(written)[1:] + article[2] + written
    return start, end, written


def _parts(provision: Entity) -> list[str]:
    """What follows the section: its subsection and point."""
    return provision.keys[0].partition(provision.section)[2].split() if provision.section else []


def _acts(provision: Entity) -> set[str]:
    """The acts that a provision names: its keys without a section."""
    return {key for key in provision.implies if "§" not in key and "cikk" not in key}


def _with_ending(written: str, text: str, old: Entity, source: str, new: Entity) -> str | None:
    if old.type == "outcome":
        # `helyt ad` takes its object in another case, and `részben` would stay behind.
        if "helyt" in written + text[old.start : old.end] or text.endswith("részben ", 0, old.start):
            return None
        return (_in_the_past(written) if _PAST.search(text, *old.core) else written) + old.ending
    if old.ending == new.ending and new.start == new.core[0]:
        return written + source[new.core[1] : new.end]
    if old.type == "date":
        return _date_with_ending(written, old, new)
    if new.unit in _POSSESSED:
        case = re.sub(r"^\.?-?(?:j?[aáeé]i?)?", "", old.ending)
        inflected = inflect(_POSSESSED[new.unit].replace("§-", "paragrafus"), case)
        return inflected and written + inflected.replace("paragrafus", "§-")
    if new.unit:
        written = f"{written.rstrip()} {new.unit}"
    return inflect(re.sub("(Kúri|tábl)á$", r"\1a", written), old.ending)


def _date_with_ending(written: str, old: Entity, new: Entity) -> str | None:
    old_month, old_day = map(int, old.keys[0].split("-")[1:])
    month, day = map(int, new.keys[0].split("-")[1:])
    if (bool(old_month), bool(old_day)) != (bool(month), bool(day)):
        return None
    if not old.ending or " " in old.ending:
        return written + old.ending
    if day:
        ending = inflect_day(day, old.ending.lstrip("."))
        return ending and written + ending
    if month and old.ending[0] in "áé":
        return inflect(written + ("e" if written.endswith("ber") else "a"), old.ending[1:])
    return inflect(written, old.ending)


def _in_the_past(verb: str) -> str:
    """A ruling speaks in the present, and a summary of it in the past."""
    for present, past in (
        ("(tart|ít)ja", r"\1otta"),
        ("ja\\b", "ta"),
        ("(ít|ment)i\\b", r"\1ette"),
        ("(z|él)i\\b", r"\1te"),
    ):
        verb = re.sub(present, past, verb)
    return re.sub(r"\bad\b", "adott", verb)
