"""Read citations as people type them, by respelling the query as a court would write it."""

import re
from collections.abc import Callable

from kivonat.languages.entity import fold
from kivonat.languages.hu.citations.acts import AMBIGUOUS, KNOWN, possible_acts, read_name
from kivonat.languages.hu.citations.provisions import find

_NAMES = "|".join(r"\s?".join(name) for name in sorted(KNOWN, key=len, reverse=True))
_SECTION = r"(\d{1,3}(?::\d{1,3})?(?:/[a-z])?(?:-[\d:]{1,5})?)(?![\d/])\.? ?(?:§|par\w*|szakasz\w*)?"
_AGES = {None: "", "r": "régi ", "regi": "régi ", "uj": "új "}
_WORDS = {
    "bekezdes": "bekezdés",
    "velemeny": "vélemény",
    "jogegysegi": "jogegységi",
    "polgari": "polgári",
    "bunteto": "büntető",
    "kozigazgatasi": "közigazgatási",
    "munkaugyi": "munkaügyi",
    "iranyelv": "irányelv",
    "onkormanyzati": "önkormányzati",
    "szamu": "számú",
    " es ": " és ",
}


def _named(match: re.Match[str]) -> str:
    return f"{_AGES[match[1]]}{KNOWN[match[2].replace(' ', '')]} "


_RESPELLINGS: list[tuple[str, Callable[[re.Match[str]], str]]] = [
    (
        r"\b(\d{4})\.? ?evi ?([ivxlcdm]+)\b\.? ?(?:torveny\w*|tv\b\.?)?",
        lambda m: f"{m[1]}. évi {m[2].upper()}. törvény ",
    ),
    (rf"\b(?:(regi|uj|r)\.? ?)?({_NAMES})\.? ?(?=\d|[ivxl]+\.? ?cikk|[a-z]\) ?cikk)", _named),
    (
        rf"((?:\b[r]?[A-ZÁÉ]\w+\.|Alkotmány|törvény) +){_SECTION}(?! ?\.? ?cikk)",
        lambda m: f"{m[1]}{m[2].upper()}. §",
    ),
    (r"\b([a-z]{1,8}tv|[a-z]{2,5}(?=\.))\.? ?(?=[\d/a-z]{1,5}\.? ?§)", lambda m: f"{m[1].capitalize()}. "),
    (r"(?<![\d-])([1-8]:\d{1,3})(?![\d/:-]|\.? ?§)\.?", lambda m: f"{m[1]}. §"),
    (r"\b([ivxl]+|[a-z]\))\.? ?(?=cikk)", lambda m: m[0].upper()),
    (r"\b(e?bh|abh|ih|ebd|bdt|kgd)[. ]*(\d{4})[. /]*([bgkmp](?=[. ]*\d))?", lambda m: m[0].upper()),
    (
        r"\([ivx]+\.? ?\d+\.?\)|/(?:eu|ek|egk)\b|\b[ct]-(?=\d)|/[a-z]/|\b[ivx]+/(?=\d)|/[ivx]+\b",
        lambda m: m[0].upper(),
    ),
    (r"\b(?:ab|[bkmpg]{0,4}je|[bkmpg]{1,3}k)\b(?![. ]*[\d.]+/)", lambda m: m[0].upper()),
    (r"(?<=[\d.)] )korm(?:any|\.)? ?(?:rendelet|r\b\.?)?", lambda m: "Korm. rendelet"),
    (r"(?<=[\d.)] )([a-z]{2,5}) rendelet", lambda m: f"{m[1].upper()} rendelet"),
    (
        r"(?<![^\W\d])([a-z]{1,5})[. ]*(?:(?<=[. ])[ivx]{1,4}[. ]*)?(\d{1,3}[. ]?\d{3}|\d{1,3}) ?/ ?(\d{4})",
        lambda m: f"{m[1].capitalize()}.{m[2].replace(' ', '')}/{m[3]}",
    ),
    ("|".join(_WORDS), lambda m: _WORDS[m[0]]),
]
_PROVISION_KEY = re.compile(r"(.+?) (\S+[.)] (?:§|cikk).*)")


def query_keys(query: str) -> list[str]:
    written = " ".join(fold(query).replace("–", "-").split())
    namesakes = [AMBIGUOUS[word] for word in re.findall("[a-z]+", written) if word in AMBIGUOUS]
    for pattern, respell in _RESPELLINGS:
        written = re.sub(pattern, respell, written)
    keys = []
    for citation in find(written, None):
        for key in (citation.key, *citation.also):
            if match := _PROVISION_KEY.match(key):
                acts = possible_acts(read_name(match[1]), None, ":" in match[2])
                keys += [f"{act} {match[2]}" for act in acts]
                keys += [f"{name} {match[2]}" for name in namesakes]
            keys.append(key)
    return keys
