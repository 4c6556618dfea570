"""Short names that a decision introduces: `(a továbbiakban: Tbj.)` and `(Ptk.)`."""

import re

from kivonat.languages.aliases import Alias

_UPPER = "A-ZÁÉÍÓÖŐÚÜŰ"
_HEREAFTER = r"(?:[Aa]\s{1,3})?továbbiakban(?:\s(?:együtt(?:esen)?|röviden|úgy\smint))?\s?[:.,]?\s{0,3}"
_NAME = r"(?:az?\s)?[„\"]?(?P<name>[^()\[\]„”\";,]{1,60}?)[”\"]?(?:[,;][^()\[\]]{1,60})?\s?[)\]]"
_SHORT = (
    rf"(?P<short>(?:régi\s|új\s|r)?[{_UPPER}](?:[^\W\d]{{1,9}}\d?\.|\w{{0,6}}[{_UPPER}])"
    r"|(?<=[„\"])[^()”\"]{2,40})"
)
_INSIDE = rf"(?:{_HEREAFTER}{_NAME}|[„\"]?(?:az?\s)?{_SHORT}[”\"]?[)\]])"
_AFTER_ACT = re.compile(rf"\s{{0,3}}[(\[]{_INSIDE}")
_IN_BRACKETS = [re.compile(rf"{bracket}(?=[^\W\d]|[„\"]){_INSIDE}") for bracket in (r"\(", r"\[")]
_ROMAN = re.compile(r"[IVXLC]+\.?")
_LONGEST_MEANING = 200
# These two read backwards from the bracket.
_PROPER_NAME = re.compile(rf"\s*(?:[\w.-]*[{_UPPER}]\b(?<!\sA)(?:\s+(?:sé\s+|,)?|$))+")
_TITLE_GOES_ON = r"\s(?:(?:sé|tnimalav)\s)?,?l[óő]r"  # "…ról és a …" is still one title
_PHRASE = re.compile(
    rf"(?s).+?(?=\s+z?[aA](?!{_TITLE_GOES_ON})(?:[\s(\[{{]|$)|\s[;:\]]|[\[{{]|\n\n|\s\.[a-zé]{{5}}|$)"
)


def name_defined_at(text: str, position: int) -> tuple[str, int] | None:
    match = _AFTER_ACT.match(text, position)
    return (match["name"] or match["short"], match.end()) if match else None


def aliases(text: str) -> list[Alias]:
    matches = sorted(
        (match for pattern in _IN_BRACKETS for match in pattern.finditer(text)), key=re.Match.start
    )
    found: list[Alias] = []
    for match in matches:
        name, bracket = " ".join((match["name"] or match["short"]).split()), match.start()
        floor = max(found[-1].end if found else 0, bracket - _LONGEST_MEANING)
        before = text[floor:bracket][::-1]
        phrase = _PROPER_NAME.match(before) or _PHRASE.match(before)
        written = phrase[0][::-1].lstrip(" \n,") if phrase else ""
        meaning = " ".join(written.split())
        if name and meaning and (match["name"] or _may_abbreviate(name, meaning)):
            found.append(Alias(name, meaning, bracket - len(written), match.end()))
    return found


def _may_abbreviate(name: str, meaning: str) -> bool:
    """A bare bracket also holds asides, so it must follow a law or share a capital with the name before."""
    if _ROMAN.fullmatch(name):
        return False
    last_word = meaning.rpartition(" ")[2]
    return last_word.startswith(("törvény", "tv", "rendelet", "irányelv")) or name[0] in meaning
