"""United States citations: codes, reporters and public laws."""

import re

from kivonat.languages.aliases import Alias
from kivonat.messages import Citation

_CODE_KEY = r"\d+ (?:U\.S\.C\.|C\.F\.R\.)"
ACT_KEY = re.compile(rf"{_CODE_KEY}|Pub\. L\. \S+")
SECTION_KEY = re.compile(rf"{_CODE_KEY} § [^(]+")
CASE_KEY = re.compile(r"No\. \d+-\d+$")

_SOURCES = ("U.S.C.", "C.F.R.", "Vet. App.", "F.2d", "F.3d", "F.4th", "U.S.", "S. Ct.", "Fed. Reg.", "Stat.")
_SECTION = r"\d{1,5}(?:\.\d{1,4})?[A-Za-z]?\b(?:\s?\((?:\d{1,2}|[A-Za-z]|[ivx]{2,4})\)){0,5}"
# A number before a source's name is the next citation's volume, not one more section.
_NEXT = r"(?:,\s*and|,|\s+and|\s?[-–])\s{0,3}(?!\d+\s*(?:[UCFS]\.|Vet|Fed|Stat|USC|CFR))"
_GRAMMAR = (
    r"(?P<volume>[0-9](?<![\w.].)[0-9]{0,3})\s{0,3}(?:"
    r"(?P<code>U\.?\s?S\.?\s?C\b\.?(?:\s?A\b\.?)?|USCA|C\.?\s?F\.?\s?R\b\.?)\s{0,3}(?:[§\ufffd]\s{0,3}){0,4}"
    rf"(?P<sections>{_SECTION}(?:{_NEXT}{_SECTION}){{0,30}})"
    r"|(?P<reporter>Vet\.?\s?App|F\.?\s?(?:[23]d|4th)|U\.?\s?S|S\.?\s?Ct|Fed\.?\s?Reg|Stat)\.?\s{0,3}"
    r"(?P<page>\d{1,3},\d{3}|\d{1,6})\b)"
)
_LAW = r"Pub(?:lic|\.)?\s?L(?:aw|\.)?\s{0,3}(?:No\.?\s?)?(\d{2,3})\s?[-–]\s?(\d{1,4})\b"
_DOCKET = r"No\.\s?(?<!L\. No\. )(\d\d)[-–](\d{3,5})\b"
_WRITTEN = [re.compile(pattern) for pattern in (_GRAMMAR, _LAW, _DOCKET)]
_TYPED = [re.compile(pattern, re.IGNORECASE | re.ASCII) for pattern in (_GRAMMAR, _LAW, _DOCKET)]
_SECTIONS = re.compile(_SECTION)
_DEFINITION = re.compile(
    r"\((?:hereinafter,?:?\s(?:referred to as\s)?(?:the\s)?[\"“]?([^()\"”]{1,50})[\"”]?"
    r"|(?:the\s)?[\"“]([^()\"”]{1,50})[\"”]|([A-Z]{2,8}|[A-Z][a-z]{2,12}))\)"
)
_NAME_BEFORE = re.compile(r"(?:[A-Z][\w'’.-]* +(?:(?:of|for|and) (?:the )?)?|(?<=of )\d{4} +)+$")


def _letters(name: str) -> str:
    return re.sub(r"[\s.]", "", name).lower()


_SOURCE_BY_LETTERS = {_letters(name): name for name in _SOURCES} | {"usca": "U.S.C."}


def find(text: str, year: int | None = None, patterns: list[re.Pattern[str]] = _WRITTEN) -> list[Citation]:
    volumes, laws, dockets = (pattern.finditer(text) for pattern in patterns)
    found = [_in_volume(match) for match in volumes]
    found += [Citation("act", f"Pub. L. {match[1]}-{match[2]}", *match.span()) for match in laws]
    found += [Citation("case", f"No. {match[1]}-{match[2]}", *match.span()) for match in dockets]
    kept: list[Citation] = []
    for citation in sorted(found, key=lambda citation: citation.start):
        if not kept or kept[-1].end <= citation.start:
            kept.append(citation)
    return kept


def _in_volume(match: re.Match[str]) -> Citation:
    source = f"{match['volume']} {_SOURCE_BY_LETTERS[_letters(match['code'] or match['reporter'])]}"
    if match["reporter"]:
        return Citation("report", f"{source} {match['page'].replace(',', '')}", *match.span())
    keys = [f"{source} § {''.join(part.split()).lower()}" for part in _SECTIONS.findall(match["sections"])]
    return Citation("provision", keys[0], *match.span(), also=tuple(keys[1:]))


def query_keys(query: str) -> list[str]:
    return [key for found in find(query, None, _TYPED) for key in (found.key, *found.also)]


def aliases(text: str) -> list[Alias]:
    found = []
    for match in _DEFINITION.finditer(text):
        name = match[1] or match[2] or match[3]
        floor = max(0, match.start() - 100)
        before = text[floor : match.start()]
        start = _spelled_out(name, before)
        if start is None and (proper := _NAME_BEFORE.search(before)):
            start = proper.start() if not match[3] or name.isupper() or name in proper[0] else None
        if start is not None:
            found.append(Alias(name, " ".join(before[start:].split()), floor + start, match.end()))
    return found


def _spelled_out(name: str, before: str) -> int | None:
    """Where the words that an acronym abbreviates begin."""
    if name.isupper():
        for word in reversed(list(re.finditer(r"\w+", before))[-len(name) - 2 : -1]):
            letters = iter(before[word.start() :].upper())
            if word[0][0].upper() == name[0] and all(letter in letters for letter in name):
                return word.start()
    return None
