"""Dates, amounts, durations, percentages and numbers, in digits or in words."""

import re
from decimal import Decimal
from itertools import pairwise

from kivonat.languages.entity import Entity, date, quantity

_MONTHS = """január február március április május június július augusztus szeptember október november
december""".split()
_ROMAN_MONTHS = "I II III IV V VI VII VIII IX X XI XII".split()
_NUMERALS: dict[str, int] = {
    **dict(zip("egy két három négy öt hat hét nyolc kilenc tíz".split(), range(1, 11), strict=True)),
    **dict(
        zip(
            "húsz harminc negyven ötven hatvan hetven nyolcvan kilencven".split(),
            range(20, 100, 10),
            strict=True,
        )
    ),
    "kettő": 2,
    "tizen": 10,
    "huszon": 20,
    "száz": 100,
}
_HALVES = {"fél": Decimal("0.5"), "másfél": Decimal("1.5")}
_SCALES = {"ezer": 10**3, "millió": 10**6, "milliárd": 10**9, "e": 10**3, "m": 10**6, "mrd": 10**9}
# These are also an article, a verb and a noun, or too common in a paraphrase to be doubted.
_AMBIGUOUS = {"egy", "két", "kettő", "hat", "hét"}
_UNITS = {
    "amount": {
        "forint": "Ft|forint|HUF",
        "euró": "EUR|eur[oó]|€",
        "frank": "CHF|frank",
        "dollár": r"USD|dollár|\$",
        "font": "GBP|£|font(?!os)",
        "korona": "koron[aá]",
        "márka": "DEM|márk[aá]",
        "schilling": "ATS|schilling",
        "líra": "lír[aá]",
    },
    "duration": {
        "munkanap": "munkanap",
        "nap": "nap(?!j|ló|irend)",
        "hét": "h[eé]t(?=(?:[ei]|en|et|es|ig|re|tel)?\\b)",
        "hónap": "hónap|hav(?=i\\b)",
        "év": "év(?!folyam|száz|tized)|esztendő",
        "óra": "ór[aá]",
        "perc": "perc",
    },
    "percentage": {"%": "%|százalék"},
}
_UNIT_NAMES = [(kind, unit) for kind, units in _UNITS.items() for unit in units]
_UNIT = "|".join(f"(?P<u{n}>{_UNITS[kind][unit]})" for n, (kind, unit) in enumerate(_UNIT_NAMES))

_PIECE = "|".join(sorted([*_NUMERALS, "ezer", "millió", "milliárd"], key=len, reverse=True))
_IN_WORDS = rf"(?:{_PIECE})(?:-?(?:{_PIECE})){{0,14}}"
_DIGITS = (
    r"\d{1,3}(?:[. ]\d{3}|,\d{3}(?=[.,]\d{3})|(?<=,\d{3}),\d{3}){1,5}(?:,\d{1,2})?(?!\d)"
    r"|\d{1,18}(?:[,.]\d{1,4})?(?!\d)"
)
_SCALE = r"\s?(?:ezer|millió|milliárd)"
# A ruling gives an amount in digits, and again in words.
RESTATED = rf"[.,\-–\s]{{0,4}}(?:[(/]|azaz\s)(?P<again>{_IN_WORDS}|\d+)[)/,]?"
_MONTH = "|".join(_MONTHS) + r"|(?:jan|febr?|márc|ápr|máj|jún|júl|aug|szept?|okt|nov|dec)\."
_CURRENCY_BEFORE = re.compile(r"([€$£]|\b(?:EUR|USD|CHF|GBP|HUF)) ?$")
_FIGURE = re.compile(rf"(?:{_DIGITS})(?:{_SCALE})?")
_EACH = re.compile(r"^(\w+)-\1$")  # `hat-hat hónap` is six months each
_YEAR = r"(?:1[89]|20)\d\d"
_PATTERN = re.compile(
    rf"""(?<![^\W_])(?=\w)(?:(?:
    (?:(?P<year>{_YEAR})\.?\s{{0,3}}(?:év(?:i|ben)?\s+)?)?(?P<month>{_MONTH})
        (?:\s{{0,3}}(?:hó(?:nap)?\s+)?(?P<day>[0-3]?\d)(?!\d|[.,]\d))?
    | (?P<year2>{_YEAR})(?:\.\s?|[-/])
      (?P<month2>[01]?\d|(?-i:[IVX]{{1,4}}))(?:\.\s?|[-/])(?P<day2>[0-3]?\d)(?!\d)
    )(?P<date_ending>\.?\s*napj[aá][^\W\d]*|(?:\.?-)?[^\W\d]+|)
    | (?P<code>\d+(?:[./:-]\d+)*/[\w/.-]*\w)(?:\.?\s?\([IVX]{{1,4}}\.\s?\d\d?\.?\))?
    | (?P<value>(?:{_DIGITS})
        (?:{_SCALE}(?:\s\d{{1,3}}{_SCALE}){{0,2}}|\s?(?:mrd|m|e)(?=\.?\s?Ft))?
        |(?:másfél|fél(?={_SCALE})|{_IN_WORDS}(?:\sés\sfél(?=\s|mill))?)(?:{_SCALE})?)
      (?:(?:{RESTATED})?[.,\-–\s]{{0,4}}(?:[^\W\d]{{4,10}}\s(?=frank|dollár|font|koron|márk|schil|lír))?
        (?:{_UNIT}))?
      (?P<ending>-?[^\W\d]*))""",
    re.VERBOSE | re.IGNORECASE,
)


def find(text: str) -> list[Entity]:
    found = [entity for match in _PATTERN.finditer(text) if (entity := _entity(match))]
    ends = [0, *(entity.end for entity in found)]
    found = [_with_currency_before(entity, text, end) for entity, end in zip(found, ends, strict=False)]
    for low, high in pairwise(found):
        if low.type == "number" and high.unit and text[low.end : high.start] in ("-", "–"):
            _share_unit(low, high, text)
    for years, months in pairwise(found):
        if (years.unit, months.unit) == ("év", "hónap") and months.start - years.end <= len(" és "):
            in_months = 12 * (years.quantity or 0) + (months.quantity or 0)
            years.implies += (f"{in_months:g} hónap",)
    return found


def _with_currency_before(entity: Entity, text: str, free_from: int) -> Entity:
    sign = _CURRENCY_BEFORE.search(text, max(free_from, entity.start - 4), entity.start)
    written = text[slice(*entity.core)]
    if not sign or entity.type not in ("number", "date") or entity.unit or not _FIGURE.fullmatch(written):
        return entity
    unit = next(name for name, signs in _UNITS["amount"].items() if re.fullmatch(signs, sign[1]))
    return quantity("amount", (sign.start(), entity.end), entity.core, _value(written), unit, entity.ending)


def _share_unit(low: Entity, high: Entity, text: str) -> None:
    """`70-80 ezer Ft` begins at 70,000 Ft."""
    scale = _SCALES.get(text[slice(*high.core)].rpartition(" ")[2], 1)
    value = Decimal(str(low.quantity or 0)) * scale
    if value < Decimal(str(high.quantity or 0)):
        low.implies += quantity(high.type, low.core, low.core, value, high.unit).implies


def _entity(match: re.Match[str]) -> Entity | None:
    if match["code"]:
        key = re.sub(r"[.\s]", "", match["code"])
        return Entity("number", *match.span(), (key,), (key, *re.findall(r"\d+", key)), match.span())
    if not match["value"]:
        return _date(match)
    written, ending = _EACH.sub(r"\1", match["value"].lower()), match["ending"].rstrip("-")
    span, core = (match.start(), match.start("ending") + len(ending)), match.span("value")
    kind, unit = next((names for n, names in enumerate(_UNIT_NAMES) if match[f"u{n}"]), ("number", ""))
    if re.fullmatch(_YEAR, written) and unit in ("", "év"):
        return date(span, core[1], int(written), 0, 0, match.string[core[1] : span[1]])
    if not unit and ending and not written[-1].isdigit():
        return None
    entity = quantity(kind, span, core, _value(written), unit, ending)
    entity.is_soft = (written in _AMBIGUOUS and not unit) or (written, kind) == ("egy", "duration")
    if match["again"] and (again := _value(match["again"].lower())) != entity.quantity:
        entity.keys += quantity(kind, span, core, again, unit).keys
        entity.implies += entity.keys[1:]
    if kind == "duration":
        entity.accepts = _same_time(entity.quantity or 0, unit)
    return entity


def _date(match: re.Match[str]) -> Entity | None:
    year, name, day = (match[part] or match[f"{part}2"] for part in ("year", "month", "day"))
    if name in _ROMAN_MONTHS or name.isdigit():
        month = int(name) if name.isdigit() else _ROMAN_MONTHS.index(name) + 1
    else:
        month = next((n for n, full in enumerate(_MONTHS, 1) if full.startswith(name.lower().rstrip("."))), 0)
    ending = match["date_ending"]
    return date(match.span(), match.start("date_ending"), int(year or 0), month, int(day or 0), ending)


def _value(written: str) -> Decimal:
    total = group = Decimal(0)
    for piece in re.findall(rf"{_DIGITS}|másfél|fél|{_PIECE}|mrd|m|e", written):
        if piece in _SCALES:
            total, group = total + (group or 1) * _SCALES[piece], Decimal(0)
        elif piece == "száz":
            group = (group or Decimal(1)) * 100
        elif piece in _HALVES:
            group += _HALVES[piece]
        else:
            group += _NUMERALS[piece] if piece in _NUMERALS else _in_digits(piece)
    return total + group


def _in_digits(written: str) -> Decimal:
    """A dot or a space before three digits parts thousands; so does a comma, among other such groups."""
    grouped = re.sub(r"[. ](?=\d{3}(?!\d))|,(?=\d{3}[.,]\d{3})|(?<=,\d{3}),", "", written)
    return Decimal(grouped.replace(",", "."))


def _same_time(count: float, unit: str) -> tuple[str, ...]:
    rates = {"év": ("hónap", 12), "hónap": ("év", 1 / 12), "hét": ("nap", 7), "nap": ("hét", 1 / 7)}
    other, rate = rates.get(unit, (unit, 1))
    return (f"{round(count * rate, 3):g} {other}",)
