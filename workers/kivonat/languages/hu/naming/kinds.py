"""The kind of case, as a decision names it at its start."""

import re

_LABEL = re.compile(
    r"""(?:per|ügy|eljárás)\ tárgya\ ?:\s{0,9}                # A per tárgya: kártérítés
        (\w[^:]{3,300}?)
        (?= \n\s{0,9}(?:[A-ZÁÉÍÓÖŐÚÜŰ]|\w\ \w\ ) | \s{0,9}\Z      # up to the next line's label or heading,
          | \s(?:Az?\s|Rendelkező|Ítélet|Végzés|Elsőfokú) )      # which may have lost its line break""",
    re.VERBOSE,
)
_OPINION = re.compile(  # 2/2012. PK vélemény / a fogyasztói kölcsönszerződések … kérdéseiről
    r"K vélemény[e*]{0,2}\s{1,9}([Aa]z? [^.:]{10,300}?r[óő]l)\*?[ \t]*\n"
)
_CLOSING = re.compile(
    r"""\ (?: iránt(?=\ (?:indít|indul|folyam|az?\ ))              # kártérítés iránt indított
           | iránti\ (?=per)                                      # kártérítés iránti perében
           | miatt(?=\ (?:indít|indul|lefolyt))                   # szerződés érvénytelensége miatt indított
           | tárgyában                                            # alkotmányjogi panasz tárgyában
           | (?P<offence>bűntett|vétség)(?:e|ében|ének(?P<attempt>\ kísérlet)\w*)\b )  # lopás bűntettében""",
    re.VERBOSE,
)
# A name is taken only if it reaches back to one of these, or it might be the tail of a longer phrase.
_BEFORE = re.compile(
    r"""(?: \w*ellene? | szemben | által | indított | indult   # alperes ellen indított, kártérítés iránti
          | [Aa]z? | tanácsa | ülése                           # az Alkotmánybíróság tanácsa
          | bűnös\w* | ki | meg | mint | \w+ként               # bűnösnek mondja ki
          | rendbeli | rb\. | elkövetett                       # 2 rendbeli, folytatólagosan elkövetett
          | ütköző | meghatározott | minősülő | büntetendő     # a (2) bekezdés szerint minősülő
          | (?:alperes|felperes|vádlott|terhelt)(?:[eo]k)?(?:n[ae]k|[aeo]?t)? ),?""",
    re.VERBOSE,
)
_DECIDES = re.compile(r"meghozta|alkotta")
_WORD = re.compile(r"[a-záéíóöőúüű][a-záéíóöőúüű-]*,?")
_GROUNDS = re.compile(r"(?i:i ?n ?d ?o ?k ?o ?l ?á ?s)[ :]*\n|A tényállás lényege|\n\[1\]")
# Where the case has no name. They are looked for without spaces, since they are often letter-spaced.
_GENRES = {
    "következőjogegységihatározat": "jogegységi határozat",
    "kollégiumivélemény": "kollégiumi vélemény",
    "törvényellenességénekvizsgálat": "rendelet törvényellenességének vizsgálata",
    "adatvédelmihatóságieljárás": "adatvédelmi hatósági eljárás",
    "versenyfelügyeletieljárás": "versenyfelügyeleti eljárás",
    "alkotmányjogipanasz": "alkotmányjogi panasz",
}
_STRASBOURG = re.compile(r"ELLENI ÜGY|elleni ügye\b")
# A Strasbourg case bears its parties' names, so the right that it speaks of most stands for its kind.
_RIGHTS = {
    "véleménynyilvánítás": "a véleménynyilvánítás szabadsága",
    "sajtószabadság": "sajtószabadság",
    "gyülekezés": "a gyülekezés szabadsága",
    "vallásszabadság": "vallásszabadság",
    "tisztességes eljárás": "tisztességes eljárás",
    "tisztességes tárgyalás": "tisztességes tárgyalás",
    "megalázó bánásmód": "a megalázó bánásmód tilalma",
    "élethez való jog": "az élethez való jog",
    "magánélet": "a magánélet védelme",
    "családi élet": "a családi élet védelme",
    "tulajdonhoz való jog": "a tulajdonhoz való jog",
}
_OPENING, _FIRST_SENTENCE, _TITLE = 8000, 400, 200
_SPACED_GUILTY = re.compile(r"(?i:b ?ű ?n ?ö ?s)(?: ?e ?k)?\b")
_ASIDES = re.compile(
    r"""\ ?[(\[][^()\[\]]*[)\]]                                   # (Btk. 370. §)
      | ,?\ (?:és|s)\ (?:jár\.|járulékai\w*|egyéb(?=$|\ iránt)|más\ bűncselekmény\w*)  # és járulékai
      | \d[\d.,\ -]{0,20}(?:Ft|forint|euró|EUR)\b\.?\ ?        # 500.000,- Ft
      | (?<=határozat)\ bírósági(?=\ felülv)                      # határozat bírósági felülvizsgálata""",
    re.VERBOSE,
)
# No aside and no closing reaches over a colon that stands outside brackets.
_UP_TO_A_COLON = re.compile(r"(?:[^:(\[]+|[(\[](?:[^()\[\]]*+[)\]])?)*+:?")
# Nearly every administrative suit is the review of a decision, so the field alone is kept.
_FIELD = re.compile(
    r"(.*ügy)ben (?:hozott|indult) .*|(.+) (?:tárgyában|kapcsán) (?:hozott|meghozott|indult) .*"
)
_SAYS_NOTHING = re.compile(
    r"(?:megfizetése|visszafizetése|felülvizsgálata|megállapítása?|és|jogkövetkezményei)\b"
)
_PLAIN = re.compile(r"[^\W\d_][a-záéíóöőúüű ,-]+[a-záéíóöőúüű]")


def kind_of_case(text: str, most_words: int) -> str | None:
    if _STRASBOURG.search(text, 0, _TITLE):
        right = max(_RIGHTS, key=text.count)
        return _RIGHTS[right] if text.count(right) > 1 else None
    head = _GROUNDS.split(text[:_OPENING], maxsplit=1)[0]
    return _from_label(head, most_words) or _from_sentence(head, most_words) or _genre(head)


def _from_label(head: str, most_words: int) -> str | None:
    title = _LABEL.search(head) or _OPINION.search(head)
    return title and _shortened(_tidied(title[1]).rstrip(".").removesuffix(" iránt"), most_words)


def _from_sentence(head: str, most_words: int) -> str | None:
    # The first closing is mostly early, and then the rest need not be tidied.
    ends = (part.end() for part in _UP_TO_A_COLON.finditer(head) if part.end() > _FIRST_SENTENCE)
    for part in dict.fromkeys([head[: next(ends, None)], head]):
        if closing := _CLOSING.search(text := _tidied(part)):
            break
    # After the opening sentence only a conviction or an acquittal names the case.
    if not closing or (not closing["offence"] and _DECIDES.search(text, 0, closing.start())):
        return None
    words = _name_before(text[: closing.start()].split()[-2 * most_words :], bool(closing["offence"]))
    if words and closing["offence"]:
        words.append(closing["offence"] + ("ének kísérlete" if closing["attempt"] else "e"))
    return _shortened(" ".join(words), most_words)


def _genre(head: str) -> str | None:
    letters = "".join(head.lower().split())
    return next((genre for sign, genre in _GENRES.items() if sign in letters), None)


def _tidied(text: str) -> str:
    return _ASIDES.sub("", _SPACED_GUILTY.sub("bűnös", " ".join(text.split())))


def _name_before(words: list[str], is_offence: bool) -> list[str]:
    for at in reversed(range(len(words))):
        name = words[at + 1 :]
        if _BEFORE.fullmatch(words[at]):
            # `… által alkalmazott …` is the tail of a clause.
            return [] if words[at] == "által" and name and name[0].endswith("t") else name
        if not _WORD.fullmatch(words[at]):
            return name if is_offence and words[at].endswith((":", "-", "–")) else []
    return []


def _shortened(name: str, most_words: int) -> str | None:
    if field := _FIELD.fullmatch(name):
        name = field[1] or field[2]
    if len(name.split()) > most_words:  # the first of several claims
        name = re.split(r"(?<=[sg][ae]),? (?:és|valamint) |(?<=[sg][ae]), ", name)[0]
    is_sound = _PLAIN.fullmatch(name) and not _SAYS_NOTHING.match(name)
    return name if is_sound and len(name.split()) <= most_words else None
