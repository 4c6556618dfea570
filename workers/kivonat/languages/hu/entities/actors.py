"""Courts, parties, placeholders and names, and the verbs that tell an outcome."""

import re

from kivonat.languages import language_for
from kivonat.languages.entity import (
    FIRST_INSTANCE,
    OUTCOME_FAMILIES,
    SECOND_INSTANCE,
    THIRD_INSTANCE,
    Entity,
    fold,
)

_UPPER = "A-ZÁÉÍÓÖŐÚÜŰ"
_ROMANS = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX".split()
_ORDINAL_WORDS = "első másod harmad negyed ötöd hatod".split()
# Each party's word, and the one that it is compared as.
_PARTIES = {
    word: word for word in "felperes alperes vádlott sértett beavatkozó kérelmezett kérelmező".split()
}
_PARTIES |= {"terhelt": "vádlott", "panaszos": "kérelmező", "indítványozó": "kérelmező"}
_PARTIES |= {word: word for word in "munkáltató munkavállaló hitelező".split()}
# Each of these is also a plaintiff, a defendant or an accused, under another name.
_FAMILIES = dict.fromkeys(("munkáltató", "munkavállaló", "hitelező"), "in life")
_FAMILIES |= dict.fromkeys(("kérelmező", "kérelmezett"), "on application")
_SOFT_PARTIES = {"kérelmező", "munkáltató", "munkavállaló", "hitelező", "sértett"}
_OUTCOMES = {
    "upheld": r"helyben\s?hagy[jt]a|hagy[jt]a\shelyben"
    r"|hatályában\s(?:fenntart(?:ja|otta)|tart(?:ja|otta)\sfenn)"
    r"|(?:fenntart(?:ja|otta)|tart(?:ja|otta)\sfenn)\shatályában"
    r"|fenntart(?:ja|otta)(?=\sa\sjogerős\s)|(?<=jogerős\sítéletet\s)fenntart(?:ja|otta)",
    "quashed": r"hatályon\skívül\shelyez(?:i|te)|helyez(?:i|te)\shatályon\skívül|megsemmisít(?:i|ette)",
    "modified": r"megváltoztat[jt]a|változtat[jt]a\smeg",
    "dismissed": r"elutasít(?:ja|otta)|utasít(?:ja|otta)\sel|nem\sad(?:ott)?\shelyt",
    "granted": r"helyt\sad(?:ott)?|ad(?:ott)?\shelyt",
    "raised": r"felemel(?:i|te)|emel(?:i|te)\sfel|súlyosít(?:ja|otta)",
    "lowered": r"leszállít(?:ja|otta)|szállít(?:ja|otta)\sle|mérsék(?:li|elte)|enyhít(?:i|ette)",
    "inadmissible": r"visszautasít(?:ja|otta)|utasít(?:ja|otta)\svissza",
    "admitted": r"befogad[jt]a|fogad[jt]a\sbe",
    "convicted": r"bűnösnek\s(?:mond[jt]a(?:\ski)?|találta)|elítél(?:i|te)"
    r"|(?:(?<=vesztésre\s)|(?<=büntetésre\s)|(?<=börtönre\s))ítél(?:i|te)",
    "acquitted": r"felment(?:i|ette)|ment(?:i|ette)\sfel|f\se\sl\sm\se\sn\st\si",
}
_INSTANCES = {"elso": FIRST_INSTANCE, "masod": SECOND_INSTANCE, "harmad": THIRD_INSTANCE}
_LEVELS = {
    0: re.compile(r"jarasbirosag|(?<!fo)varosi bir|keruleti|munkaugyi"),
    1: re.compile("torvenyszek|megyei bir|fovarosi bir"),
    2: re.compile("itelotabla"),
    3: re.compile("kuria|legfelsobb"),
}
_RANK = r"(?:[IVX]{1,5}|\d{1,2})"
_ORDER = r"(?:r\.|r\b|rendű)"
_PATTERN = re.compile(
    rf"""(?<![^\W_])(?=\w)(?:
    (?P<placeholder>[^\W\d_]{{2,24}}\d{{1,3}})(?![\d/]|\.\d)
    | (?P<ranks>(?:{_RANK}\.?\s?(?:{_ORDER}\s?)?(?:[-–,]|,?\s?és|,?\svalamint)\s?(?:az?\s)?){{0,6}}
        {_RANK}\.?\s?-?{_ORDER}\s?
        |(?i:{"|".join(_ORDINAL_WORDS)})\s?rendű\s)?
      (?P<party>(?i:{"|".join(_PARTIES)}))(?!\d|(?<=t)(?:e|ék)\b)
    | (?P<instance>(?i:első|másod|harmad))\s?fok(?:ú|on\seljár(?:t|ó))\sbíróság
    | (?P<court>Kúri[aá]|Alkotmánybíróság
        |(?!Az?\s)(?:(?:[{_UPPER}][\w-]{{2,30}}|[IVX]{{1,5}}\.)\s{{1,2}}(?:és\s(?=Munkaügyi))?|[Mm]egyei\s){{1,5}}?
         (?:Ítélőtábl[aá]|Törvényszék|Járásbíróság|Bíróság))
    | (?i:{"|".join(f"(?P<{name}>{verbs})" for name, verbs in _OUTCOMES.items())})(?=k?\b)
    )(?P<ending>-?[^\W\d]*)""",
    re.VERBOSE,
)
_NAME = re.compile(rf"(?<![^\W_])[{_UPPER}][^\W\d_]*(?:(?:\.\s?|[ -])[{_UPPER}][^\W\d_]*){{0,6}}")
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?:;\n„\"(\[\]•–#*-]|\w\))\s*$")
_CASE_ENDING = re.compile(r"(?<=\w{3})(?:n[ae]k|b[ae]n|b[óő]l|r[óő]l|t[óő]l|n[áé]l|h[oeö]z|v[ae]l|r[ae])$")


def find(text: str) -> list[Entity]:
    return [_entity(match) for match in _PATTERN.finditer(text)]


def _entity(match: re.Match[str]) -> Entity:
    ending = match["ending"].rstrip("-")
    core = match.start(), match.start("ending")
    implies: tuple[str, ...] = ()
    is_soft = False
    if match["placeholder"]:
        kind, keys = "placeholder", [fold(match["placeholder"])]
    elif match["party"]:
        party = _PARTIES.get(match["party"].lower(), match["party"].lower())
        kind, keys, implies = (
            "party",
            [f"{rank}. {party}" for rank in _ranks(match["ranks"])] or [party],
            (party,),
        )
        is_soft = keys[0] in _SOFT_PARTIES
    elif match["instance"]:
        kind, keys, is_soft = "court", [_INSTANCES[fold(match["instance"])]], True
    elif match["court"]:
        words = fold(match["court"]).split()
        # The capitalised word that opens a sentence may have been taken in.
        kind, keys = "court", [" ".join(words)]
        implies = tuple(" ".join(words[first:]) for first in range(1, len(words) - 1))
    else:
        kind, keys, is_soft = "outcome", [next(name for name in _OUTCOMES if match[name])], True
    span = core[0], core[1] + len(ending)
    entity = Entity(kind, *span, tuple(keys), (*keys, *implies), core, "", ending, is_soft=is_soft)
    if kind == "court":
        entity.family = "instance" if match["instance"] else "named"
        entity.level = next((level for level, name in _LEVELS.items() if name.search(keys[0])), None)
    elif kind == "outcome":
        entity.family = OUTCOME_FAMILIES[keys[0]]
    elif kind == "party":
        entity.family = _FAMILIES.get(implies[0], "in court")
    return entity


def _ranks(written: str | None) -> list[int]:
    if not written:
        return []
    if in_words := [n for n, word in enumerate(_ORDINAL_WORDS, 1) if written.lower().startswith(word)]:
        return in_words
    ranks: list[int] = []
    for dash, rank in re.findall(rf"([-–]?)\s?({_RANK})", written):
        number = int(rank) if rank.isdigit() else _ROMANS.index(rank) + 1 if rank in _ROMANS else 0
        ranks += range(ranks[-1] + 1, number + 1) if dash and ranks else [number]
    return ranks


def find_names(text: str) -> list[Entity]:
    starters = language_for("hu").splitting.starters
    names = []
    for match in _NAME.finditer(text):
        words = list(re.finditer(r"[^\W\d_]+", match[0]))
        opens = bool(_OPENS_SENTENCE.search(text, max(0, match.start() - 8), match.start()))
        while words and (words[0][0] in starters or (opens and len(words) == 1)):
            words, opens = words[1:], False
        while words and words[-1][0] in starters:
            words.pop()
        if keys := tuple(_name_key(word[0]) for word in words if len(word[0]) > 1 and word[0] not in _ROMANS):
            start, end = match.start() + words[0].start(), match.start() + words[-1].end()
            ending = found[0] if (found := _CASE_ENDING.search(words[-1][0])) else ""
            names.append(Entity("name", start, end, keys, keys, (start, end - len(ending)), "", ending))
    return names


def _name_key(word: str) -> str:
    return "name " + fold(_CASE_ENDING.sub("", word))[:5]
