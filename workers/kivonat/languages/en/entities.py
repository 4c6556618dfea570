"""The values that an English text names."""

import re
from collections.abc import Sequence
from decimal import Decimal

from kivonat.languages import language_for
from kivonat.languages.entity import (
    OUTCOME_FAMILIES,
    Entity,
    KeyForms,
    blanked,
    cited,
    date,
    fold,
    in_order,
    quantity,
)
from kivonat.messages import Citation

_KEY_FORMS = KeyForms(section=re.compile(r"(?:(?<=\s)|^)§ \S+?(?=\(|$).*"))
_MONTHS = "January February March April May June July August September October November December".split()
_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMERALS = {word: value for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split(), 1)}
_NUMERALS |= dict(
    zip("twenty thirty forty fifty sixty seventy eighty ninety".split(), range(20, 100, 10), strict=True)
)
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "k": 10**3, "million": 10**6, "m": 10**6}
_SCALES |= {"billion": 10**9, "bn": 10**9, "trillion": 10**12, "tn": 10**12}
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}
_PERIOD = "minute|hour|day|week|month|year|decade"
_OUTCOMES = {
    "upheld": "affirmed|upheld",
    "quashed": "vacated|quashed|overturned|reversed",
    "dismissed": "denied|dismissed",
    "granted": r"granted|allowed(?=\s(?:\S+\s){1,2}(?:appeal|claim)s?\b)",
    "convicted": r"convicted|found\sguilty",
    "acquitted": r"acquitted|found\snot\sguilty",
}
_WORD = "|".join(sorted(_NUMERALS, key=len, reverse=True))
_MONTH = "|".join(name for name in _MONTHS if name not in ("March", "May"))  # those two are also verbs
_PATTERN = re.compile(
    rf"""(?<![^\W_])(?:
    (?:(?P<day>[0-3]?\d)(?:st|nd|rd|th)?\s(?:of\s)?)?(?P<month>March|May|(?i:{_MONTH}))\b
        (?:\s(?P<day2>[0-3]?\d)(?:st|nd|rd|th)?\b(?![.,]\d))?(?:,?\s(?P<year>[12]\d{{3}})\b)?
    | (?P<score>\d{{1,3}}[-:]\d{{1,3}})\b
    | (?i:(?P<sign>[$£€]\s?)?(?P<value>(?:\d{{1,3}}(?:,\s?\d{{3}}){{1,5}}(?!\d)|\d{{1,18}})(?:\.\d{{1,4}})?
          |(?:{_WORD})(?:-(?:{_WORD}))?\b
          |a(?=\s(?:dozen|hundred|thousand|million|{_PERIOD})\b))
        (?:\s?(?P<scale>{"|".join(_SCALES)})\b)?(?:(?P<th>st|nd|rd|th)|s)?
        (?:[\s-]?(?P<unit>%|per\s?cent|(?:{_PERIOD}|dollar|pound|euro)(?=s?\b))s?)?)
    | (?i:(?P<ordinal>{"|".join(_ORDINALS)}))\b
    | (?i:(?P<vague>(?:hundreds|thousands|millions|dozens|(?:mon|tues|wednes|thurs|fri|satur|sun)day
        |(?:last|next|this|past|end\sof\sthe)\s(?:year|month|week|weekend|season|summer|decade))))\b
    | (?i:(?P<party>plaintiff|defendant|appellant|appellee|respondent|petitioner|claimant))s?\b
    | (?:{"|".join(f"(?P<{name}>{verbs})" for name, verbs in _OUTCOMES.items())})\b
    )""",
    re.VERBOSE,
)
_NAME = re.compile(r"(?<![^\W_])[A-ZÀ-Þ][^\W\d_]*(?:(?:[ -]|(?<=Court|Board) of )[A-ZÀ-Þ][^\W\d_]*){0,6}")
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?:\n\"“])\s*$")
_COMMON_SHAPE = re.compile(
    r"(?:[^su]s|ing|ed|ly|ion|ment|ers?|men|people|police|work|new|former)$", re.IGNORECASE
)


def find(text: str, citations: Sequence[Citation]) -> list[Entity]:
    found = [cited(citation, _KEY_FORMS) for citation in citations]
    found = in_order(found, list(map(_entity, _PATTERN.finditer(blanked(text, found)))))
    return in_order(found, _names(blanked(text, found)))


def substitute(text: str, old: Entity, source: str, new: Entity) -> tuple[int, int, str] | None:
    return old.start, old.end, " ".join(source[new.start : new.end].split())


def _entity(match: re.Match[str]) -> Entity:
    span = match.span()
    if match["month"]:
        month = [name[:3] for name in _MONTHS].index(match["month"][:3].title()) + 1
        return date(span, span[1], int(match["year"] or 0), month, int(match["day"] or match["day2"] or 0))
    if match["ordinal"]:
        key = f"{_ORDINALS.index(fold(match['ordinal'])) + 1} th"
        return Entity("number", *span, (key,), (key,), span)
    if match["value"]:
        return _quantity(match)
    name = str(match.lastgroup)
    kind = {"score": "number", "vague": "date", "party": "party"}.get(name, "outcome")
    key = name if kind == "outcome" else " ".join(match[name].lower().split())
    kind = "number" if name == "vague" and key.endswith("s") else kind
    return Entity(
        kind,
        *span,
        (key,),
        (key, *re.findall(r"\d+", key)),
        span,
        family=OUTCOME_FAMILIES.get(name, ""),
        is_soft=kind in ("party", "outcome") or (name, kind) == ("vague", "number"),
    )


def _quantity(match: re.Match[str]) -> Entity:
    written, span = fold(match["value"]), match.span()
    if written[0].isdigit():
        value = Decimal(re.sub(r"[,\s]", "", written))
    else:
        value = Decimal(sum(_NUMERALS.get(word, 1) for word in written.split("-")))
    value *= _SCALES.get(fold(match["scale"] or ""), 1)
    unit = (
        _CURRENCIES[match["sign"][0]]
        if match["sign"]
        else re.sub(r"per\s?cent", "%", fold(match["unit"] or ""))
    )
    if not unit and re.fullmatch(r"(?:1[5-9]|20)\d\d", written):
        return date(span, span[1], int(written), 0, 0)
    kinds = {"": "number", "%": "percentage"} | dict.fromkeys(_CURRENCIES.values(), "amount")
    entity = quantity(kinds.get(unit, "duration"), span, span, value, unit)
    entity.is_soft = written == "one" and not unit
    if match["th"]:
        entity.keys = entity.implies = (f"{value} th",)
    if match["th"] or (entity.type == "duration" and not match.string.startswith("-old", span[1])):
        entity.accepts = ()
    return entity


def _names(text: str) -> list[Entity]:
    function_words = language_for("en").wording.function_words
    names = []
    for match in _NAME.finditer(text):
        words = list(re.finditer(r"(?!of )\b[^\W\d_]+", match[0]))
        if _OPENS_SENTENCE.search(text, max(0, match.start() - 4), match.start()):
            opening = words[0][0]
            is_common = (
                len(words) == 1
                and _COMMON_SHAPE.search(opening)
                and text[match.end() : match.end() + 1] != "'"
            )
            if is_common or (opening.lower() in function_words and not opening[1:].isupper()):
                del words[0]
        if keys := tuple(f"name {fold(word[0])[:5]}" for word in words if len(word[0]) > 1):
            span = match.start() + words[0].start(), match.end()
            names.append(Entity("name", *span, keys, keys, span))
    return names
