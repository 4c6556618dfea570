"""Citations that a number identifies: cases, reports, acts, decrees and the high courts' rulings."""

import re
from collections.abc import Iterator
from operator import attrgetter

from kivonat.messages import Citation

_ENDING = r"(?:-[a-záéíóöőúüű]{1,8}\b)?"
_NUMBERED = r"(?:(?:számú|sz\.)\s{0,3})?"
_ACT = re.compile(
    rf"évi\s{{0,3}}([IVXLCDM]{{1,12}})\b\.?\s{{0,3}}{_NUMBERED}"
    rf"(?:(törvényerejű\s+rendelet\w*|tvr\b\.?)|[Tt]örvénn?y\w*|[Tt]v\b\.?){_ENDING}"
)
_YEAR_BEFORE = re.compile(r"(?<!\d)([12]\d{3})\.?\s{0,3}\Z")

_DAY = r"[(/\[]?\s?[IVX]{1,4}\.?\s{0,2}[\dl]{1,2}\.?\s?[)/\]]\.?"
_COLLEGES = {"polgári": "P", "büntető": "B", "közigazgatási": "K", "munkaügyi": "M", "gazdasági": "G"}
_RULING = r"(?:\s{1,3}(?:határozat|végzés)\w*)?"
_AFTER_SLASH = re.compile(
    r"/\s?(?:(?P<letter>[A-Z])/)?(?P<year>(?:19|20)\d\d)(?!\d|/(?:19|20)\d\d)(?:"
    rf"\.?\s{{0,3}}(?P<day>{_DAY})?\s{{0,3}}{_NUMBERED}(?:"
    rf"(?P<constitutional>AB\b|Ab\b|[Aa]lkotmánybírósági){_RULING}"
    rf"|(?P<unity>[BKMPG]{{0,4}}JEH?|JPE)\b{_RULING}"
    rf"|(?P<college>(?:[\w-]{{5,30}}\s{{1,3}})?)[Jj]ogegységi{_RULING}"
    r"|(?P<opinion>[BKMPG]{1,3}K)(?:v\b|\b)(?:\.?\s{1,3}(?:vélemény|állásfoglalás)\w*)?"
    r"|(?P<issuer>(?:[A-ZÁÉÖ][\w–-]{0,24}\.?\s{0,3}|önkormányzati\s{1,3})?)"
    rf"(?:együttes\s)?{_NUMBERED}(?:rendelet\w*|r\.(?!\w))"
    r")|(?P<serial>\.?/\s?\d{1,4}(?!\d)(?:\.?[/–-](?:[IVX]{1,4}|\d{1,2})\b)?)?\.?"
    rf"){_ENDING}"
)
# Backwards from the slash: the number, then a chamber, the register's letters and a panel.
_BEFORE_SLASH = re.compile(
    r"\s?\.?(?P<number>\d{3}\s?\.\d{1,3}|\d{3}\s\d{2,3}(?=\s?\.[^\W\d])|\d{1,6})(?!\d)(?:(?P<docket>/[IVX]{1,3}\b)"
    r"|(?:\s{0,2}\.?[IVX]{1,4}(?=\s{0,2}\.))?\s{0,2}\.(?P<register>[a-zéöü]{0,5}[A-Z]{1,2})(?![^\W\d])"
    r"(?:\s?\.\d{1,3}(?![\w.]))?)?"
)
_EUROPEAN_ACT = re.compile(
    r"/(?:(?P<second>\d{1,4})/(?P<union>EU|EK|EGK)\b(?:\s{1,3}(?:számú|európai|parlamenti|és|tanácsi|bizottsági"
    r"|végrehajtási)){0,6}\s{1,3}(?P<form>rendelet|irányelv)\w*"
    r"|(?P<plain>\d{1,4})\s{1,3}(?:európai\sparlamenti\sés\stanácsi\s)?(?P<plain_form>rendelet|irányelv)\w*"
    r"|(?P<year>\d\d)(?![\d/]))"
)
_BEFORE_EUROPEAN = re.compile(r"(\d{1,5})(?![\d/.:])(?:\s?[-–]\s?([CT])\b|\s\)(UE)\()?")

_REPORT_NUMBER = (
    r"\.?\s{0,2}(?P<year>(?:19|20)\d\d)\s?[.,/]?\s{0,2}(?:\d{1,2}\s?[./]\s?(?=\d))?"
    rf"(?:(?P<branch>[BGKMP])\.?\s?)?(?P<number>\d{{1,4}})(?![\d/])\.?{_ENDING}"
)
_REPORTS = [re.compile(last + _REPORT_NUMBER) for last in ("H", "DT?")]
_SERIES = re.compile(r"\b(?:EBH|ABH|BH|ÍH|IH|EBD|BDT|KGD)\Z")
_OPINION = re.compile(
    rf"K(?<=\b[BGKMP]K)v?\.?\s{{0,2}}(\d{{1,3}})(?![\d/]|\.\d)\.?{_ENDING}"
    rf"(?:\s{{1,3}}{_NUMBERED}(?:vélemény|állásfoglalás)\w*)?"
)


def find_numbered(text: str) -> list[Citation]:
    """In order of start; they may overlap."""
    found = [*_acts(text), *_slashed(text), *_european(text), *_reports(text)]
    found.sort(key=attrgetter("start"))
    return found


def _acts(text: str) -> Iterator[Citation]:
    for match in _ACT.finditer(text):
        if year := _YEAR_BEFORE.search(text, max(0, match.start() - 8), match.start()):
            form = "törvényerejű rendelet" if match[2] else "törvény"
            yield Citation("act", f"{year[1]}. évi {match[1]}. {form}", year.start(), match.end())


def _slashed(text: str) -> Iterator[Citation]:
    for after in _AFTER_SLASH.finditer(text):
        slash, end = after.span()
        before = _BEFORE_SLASH.match(text[max(0, slash - 32) : slash][::-1])
        if not before:
            continue
        number = "".join(before["number"].replace(".", "").split())[::-1]
        if named := _named_by_ending(after, f"{number}/{after['year']}."):
            yield Citation(*named, slash - before.end("number"), end)
        elif after["letter"]:
            key = f"{number}/{after['letter']}/{after['year']}"
            yield Citation("constitutional", key, slash - before.end("number"), end)
        elif before["docket"]:
            key = f"{before['docket'][::-1]}{int(number)}/{after['year']}"
            yield Citation("constitutional", key, slash - before.end(), end)
        elif before["register"]:
            serial = "".join((after["serial"] or "").replace(".", "").split())
            serial = serial.replace("-", "/").replace("–", "/")
            key = f"{before['register'][::-1].capitalize()}.{int(number)}/{after['year']}{serial}"
            yield Citation("case", key, slash - before.end(), end)


def _named_by_ending(after: re.Match[str], number: str) -> tuple[str, str] | None:
    if after["letter"]:
        return None
    if after["constitutional"]:
        return "constitutional", f"{number} AB"
    if after["unity"]:
        return "uniformity", f"{number} {after['unity'].replace('JPE', 'JE').removesuffix('H')}"
    if after["college"] is not None:
        words = after["college"].lower().strip().split("-")
        return "uniformity", f"{number} {''.join(_COLLEGES.get(word, '') for word in words)}JE"
    if after["opinion"]:
        return "opinion", f"{number} {after['opinion']}"
    if after["issuer"] is not None:
        issuer = after["issuer"].strip().rstrip(".").replace("–", "-")
        issuer = "Korm." if issuer in ("Korm", "Kormány") else issuer
        return "decree", " ".join(filter(None, (number, issuer, "rendelet")))
    return None


def _european(text: str) -> Iterator[Citation]:
    for after in _EUROPEAN_ACT.finditer(text):
        slash, end = after.span()
        before = _BEFORE_EUROPEAN.match(text[max(0, slash - 12) : slash][::-1])
        if not before:
            continue
        first, start = before[1][::-1], slash - before.end()
        if after["form"]:
            yield Citation("act", f"{first}/{after['second']}/{after['union']} {after['form']}", start, end)
        elif after["plain"]:
            if before[3]:
                yield Citation("act", f"{first}/{after['plain']}/EU {after['plain_form']}", start, end)
        elif before[2]:
            yield Citation("case", f"{before[2]}-{first}/{after['year']}", start, end)
        elif len(first) == 5 or (len(first) == 4 and not first.startswith(("19", "20"))):
            yield Citation("case", f"{first}/{after['year']}", start, end)


def _reports(text: str) -> Iterator[Citation]:
    for pattern in _REPORTS:
        for match in pattern.finditer(text):
            letters_end = match.start() + (2 if match[0].startswith("DT") else 1)
            if series := _SERIES.search(text, max(0, letters_end - 3), letters_end):
                number = ".".join(filter(None, match.group("year", "branch", "number")))
                yield Citation(
                    "report", f"{series[0].replace('IH', 'ÍH')} {number}", series.start(), match.end()
                )
    for match in _OPINION.finditer(text):
        start = match.start() - 1
        yield Citation("opinion", f"{text[start]}K {match[1]}", start, match.end())
