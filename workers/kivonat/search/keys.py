"""The exact terms under which dates, case numbers and citations are found."""

import re
from functools import lru_cache

from kivonat.languages import LANGUAGES, language_for
from kivonat.languages.citations import act_of, case_of, section_of
from kivonat.languages.entity import fold

_DATE = re.compile(r"(\d{4})(?:\D{1,2}(\d\d?)\D{1,2}(\d\d?))?")


def filter_key(name: str, value: str) -> str:
    """A filter's value may be typed in any case, and without accents."""
    return " ".join([name, *fold(value).split()])


def day_of(decided: str | None) -> int:
    """YYYYMMDD, with zeros for what is not known."""
    date = _DATE.match(decided or "")
    return int(date[1]) * 10_000 + int(date[2] or 0) * 100 + int(date[3] or 0) if date else 0


def year_of(decided: str | None) -> str | None:
    return date[1] if (date := _DATE.match(decided or "")) else None


def dockets_in(text: str) -> list[str]:
    """The first case number in the text, from its barest form to its fullest."""
    found = _find_docket(fold(text[:200]))
    if not found:
        return []
    bare = f"{re.sub('[^0-9]', '', found['number'])}/{found['year']}"
    forms = [bare, f"{found['register']}.{bare}"][: 1 + bool(found["register"])]
    return forms + [f"{form}/{found['serial']}" for form in forms if found["serial"]]


def without_dockets(text: str) -> str:
    plain = fold(text)
    found = _find_docket(plain) if len(plain) == len(text) else None
    return f"{text[: found.start()]} {text[found.end() :]}" if found else text


def _find_docket(plain: str) -> re.Match[str] | None:
    """In any language's form, since a translated decision keeps its number."""
    patterns = filter(None, (language_for(code).typed_case_number for code in LANGUAGES))
    return next(filter(None, (pattern.search(plain) for pattern in patterns)), None)


@lru_cache(maxsize=50_000)
def broader(key: str) -> tuple[str, ...]:
    """The key, and each that covers it: a point's subsection, section and act, or a document's case."""
    keys = [key, *filter(None, [case_of(key), act_of(key)])]
    if section := section_of(key):
        parts = key[len(section) :].split()
        keys += [" ".join([section, *parts[:depth]]) for depth in range(len(parts))]
        keys.append(section.removeprefix(act_of(key) or "").strip())
    return tuple(keys)
