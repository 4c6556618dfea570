"""Errors planted in right Hungarian sentences, by patterns that owe nothing to the product's grammar."""

import re
from itertools import pairwise

MONTHS = """január február március április május június július augusztus szeptember október november
december""".split()
# The first group is the value that gets replaced.
VALUES = {
    "amount": r"(?<![\d.,])(\d{1,3}(?:[. ]\d{3})+)(?=[.,\- ]{0,3}(?:Ft|forint))",
    "date": rf"((?:19|20)\d\d\. (?:{'|'.join(MONTHS)}) \d\d?)(?=\. nap|-i\b|\.? ?-[áé]n)",
    "duration": r"(?<![\d.,/-])(\d{1,3})(?= (?:nap|hónap|év)(?:on|os|ig|re|ra|es)\b)",
    "percentage": r"(?<![\d.,])(\d{1,2})(?= ?%)",
    "case number": r"(?<![\w.])((?:\d{1,3}\.)?[A-Z][a-z]{0,3}\.(?:[IVX]+\.)?\d[\d.]*/\d{4}/\d+)",
    "section": r"(?<![\d:/–-])(\d{1,3})(?=\. ?§)",
    "article": r"(?<![\d:/–-])(\d{1,2})(?=\. cikk)",
    "party": r"(?<!rendű )(?<!r\. )\b(felperes|alperes)(?!ek)",
    "rank": r"(?<![\w.–-])(?<!és )(I{1,3})(?=\. rendű alperes(?!ek))",
    "court": r"\b((?!Az? )[A-ZÁÉ]\w+i)(?= (?:Ítélőtábla|Törvényszék))",
}
OPPOSITES = [
    ("helybenhagyja", "hatályon kívül helyezi"),
    ("helybenhagyta", "megváltoztatta"),
    ("hatályában fenntartja", "hatályon kívül helyezi"),
    ("hatályában fenntartotta", "hatályon kívül helyezte"),
]


def _replaced(sentence, found, value):
    return sentence[: found.start(1)] + value + sentence[found.end(1) :], (
        found.start(1),
        found.start(1) + len(value),
    )


def _plain(value):
    return re.sub(r"[. ]", "", value)


def absent(sentence, text, random):
    for kind, pattern in VALUES.items():
        for found in re.finditer(pattern, sentence):
            if kind == "court":
                value = random.choice(["Zalaegerszegi", "Szekszárdi", "Kaposvári"])
            elif kind == "rank":
                value = "IX"
            elif kind == "date":
                value = found[1][:6] + random.choice(MONTHS) + " " + found[1].split()[-1]
            else:
                digit = re.search(r"\d(?=[\d.]*/\d{4})|^\d(?!\d*\.[A-Z])", found[1])
                new = str(random.randint(1, 9))
                value = digit and found[1][: digit.start()] + new + found[1][digit.end() :]
            if (
                value
                and not re.search(
                    rf"(?<!\d){re.escape(_plain(value))}(?!\d)",
                    re.sub(r"(?<=\d)[. ](?=\d{3})|\. ?(?=[^\d\s§c])| (?=\d\d?[.-])(?<=[a-z] )", "", text),
                )
                and value not in text
            ):
                yield kind, *_replaced(sentence, found, value)


def misplaced(sentence, text, random):
    for kind, pattern in VALUES.items():
        values = sorted(set(re.findall(pattern, text)))
        for found in re.finditer(pattern, sentence):
            if others := [value for value in values if _plain(value) != _plain(found[1])]:
                wrong, span = _replaced(sentence, found, random.choice(others))
                if wrong not in text:
                    yield kind, wrong, span


def exchanged(sentence, text, random):
    """Two values of the sentence change places, unless they only stand in a list."""
    for kind in ("amount", "date", "party"):
        for one, other in pairwise(re.finditer(VALUES[kind], sentence)):
            if _plain(one[1]) != _plain(other[1]) and len(sentence[one.end() : other.start()].split()) > 3:
                wrong, _ = _replaced(_replaced(sentence, other, one[1])[0], one, other[1])
                yield kind, wrong, (one.start(1), other.end(1))


def dropped_negation(sentence, text, random):
    for found in re.finditer(r"(?<= )(nem )(?!vagyoni|csak|is )\w+", sentence):
        wrong, (start, _) = _replaced(sentence, found, "")
        yield "nem", wrong, (start, found.end() - 4)


def reversed_outcome(sentence, text, random):
    for pair in OPPOSITES:
        for said, opposite in (pair, pair[::-1]):
            if found := re.search(f"({said})", sentence):
                yield "outcome", *_replaced(sentence, found, opposite)


def respelled(sentence):
    def amount(found):
        value = int(_plain(found[1]))
        if value >= 10**6 and value % 10**4 == 0:
            return f"{value / 10**6:g}".replace(".", ",") + " millió forint"
        return f"{value:,}".replace(",", " " if "." in found[1] else ".") + " Ft"

    def day(found):
        return f"{found[1]}. {MONTHS.index(found[2]) + 1:02}. {int(found[3]):02}. napján"

    sentence = re.sub(
        r"(?<![\d.,])(\d{1,3}(?:[. ]\d{3})+)[.,\- ]{0,3}(?:Ft|forint)(?![\w-])", amount, sentence
    )
    sentence = re.sub(rf"(\d{{4}})\. ({'|'.join(MONTHS)}) (\d\d?)(?:\. napján|-[áé]n)\b", day, sentence)
    sentence = re.sub(r"\b15 nap", "tizenöt nap", sentence).replace(". rendű ", ". r. ")
    return re.sub(r"(\d) ?%(?!-)", r"\1 százalék", sentence)
