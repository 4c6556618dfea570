"""The exact terms under which case numbers and citations are found."""

import re
from functools import lru_cache

from kivonat.languages.citations import act_of, case_of, section_of
from kivonat.languages.entity import fold

# A register's letters, a panel, the number, the year and a serial, parted by whatever was at hand.
_DOCKET = re.compile(
    r"""(?:(?<![a-z])(?P<register>[a-z]{1,6}?)[\W_]{0,3}(?:(?<=[\W_])(?:[ivx]{1,5}|o|\d)[\W_]{1,3})??)?
    (?<!\d)(?P<number>\d{1,3}[._ ]?\d{3}|\d{1,3})\s?[/_-]\s?(?P<year>(?:19|20)\d\d)(?!\d)
    (?:\s?[/_-]\s?(?P<serial>\d{1,4}))?""",
    re.VERBOSE,
)


def filter_key(name: str, value: str) -> str:
    """A filter's value may be typed in any case, and without accents."""
    return " ".join([name, *fold(value).split()])


def dockets_in(text: str) -> list[str]:
    """The first case number in the text, from its barest form to its fullest."""
    found = _DOCKET.search(fold(text[:200]))
    if not found:
        return []
    bare = f"{re.sub('[^0-9]', '', found['number'])}/{found['year']}"
    forms = [bare, f"{found['register']}.{bare}"][: 1 + bool(found["register"])]
    return forms + [f"{form}/{found['serial']}" for form in forms if found["serial"]]


def without_dockets(text: str) -> str:
    plain = fold(text)
    found = _DOCKET.search(plain) if len(plain) == len(text) else None
    return f"{text[: found.start()]} {text[found.end() :]}" if found else text


@lru_cache(maxsize=50_000)
def broader(key: str) -> tuple[str, ...]:
    """The key, and each that covers it: a point's subsection, section and act, or a document's case."""
    keys = [key, *filter(None, [case_of(key), act_of(key)])]
    if section := section_of(key):
        parts = key[len(section) :].split()
        keys += [" ".join([section, *parts[:depth]]) for depth in range(len(parts))]
        keys.append(section.removeprefix(act_of(key) or "").strip())
    return tuple(keys)
