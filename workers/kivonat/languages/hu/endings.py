"""Case endings and the article, made to agree with a word or a number as it is spoken."""

import re

_VOWELS = "aáeéiíoóöőuúüű"
_BACK, _FRONT, _ROUNDED = range(3)
# By harmony. A capital stands for a linking vowel, and V for the `v` that copies the sound before it.
_CASES = [
    form.split("/") * (3 if "/" not in form else 1)
    for form in (
        "nak/nek/nek ban/ben/ben ba/be/be ból/ből/ből ra/re/re ról/ről/ről tól/től/től nál/nél/nél "
        "hoz/hez/höz Val/Vel/Vel Ot/Et/Öt On/En/Ön Ok/Ek/Ök Os/Es/Ös ért ig ként kor i é"
    ).split()
]
_DIGRAPH = re.compile(r"(?:cs|dz|gy|ly|ny|sz|ty|zs|.)$")
_TAKES_BARE_T = re.compile(rf"[{_VOWELS}](?:l|ly|j|n|ny|r|s|sz|z|zs)$")
_ONES = "nulla egy kettő három négy öt hat hét nyolc kilenc".split()
_TENS = "_ tíz húsz harminc negyven ötven hatvan hetven nyolcvan kilencven".split()
_SPOKEN = {"Ft": "forint", "HUF": "forint", "EUR": "euró", "CHF": "frank", "USD": "dollár", "%": "százalék"}
_SPOKEN |= {"§": "paragrafus", "Kft.": "káefté", "Zrt.": "zéerté", "Bt.": "bété"}
# The linking vowel of the accusative, where it is not the regular one.
_OWN_VOWEL = {"három": "a", "nyolc": "a", "húsz": "a", "harminc": "a", "száz": "a", "tíz": "e", "ezer": "e"}
_BACK_DAYS = {2, 3, 6, 8, 13, 16, 18, 20, 23, 26, 28, 30}
_DAY_ENDING = re.compile(r"-(?:j?[áé](?P<case>[^\W\d]+)|(?:j?[ae])?(?P<plain>i|ig|t[óő]l)|j?[ae])$")


def inflect(word: str, ending: str) -> str | None:
    """The word with the case that `ending` marks on some other word; None for an unknown ending."""
    if not ending:
        return word
    suffix = ending.lstrip("-")
    for plural in ("ak", "ek", "ok", "ök", "k"):
        if suffix.startswith(plural) and not _case_of(suffix) and (rest := suffix[len(plural) :]):
            many = f"{word}ak" if word.endswith("ott") else inflect(word, "ok")
            # After the plural, the accusative's vowel is `a` or `e`.
            inflected = many and inflect(many, rest)
            return inflected and re.sub("köt$", "ket", re.sub("kot$", "kat", inflected))
    case = _case_of(suffix)
    return _attach(word, case) if case else None


def inflect_day(day: int, ending: str) -> str | None:
    """The ending of `6-án` or `6-áig`, for another day of the month."""
    found = _DAY_ENDING.match(ending)
    if not found:
        return None
    owner = "elseje" if day == 1 else "hatodika" if day in _BACK_DAYS else "ötödike"
    if found["plain"] in ("i", "ig"):
        return "-jei" if day == 1 and found["plain"] == "i" else f"-{found['plain']}"
    inflected = inflect(owner, found["case"] or found["plain"] or "")
    return inflected and "-" + inflected[len(owner) - (2 if day == 1 else 1) :]


def article_for(text: str) -> str:
    if number := re.match(r"\d+(?:[. ]\d{3}(?!\d))*", text):
        digits = re.sub(r"\D", "", number[0])
        return "az" if digits[0] == "5" or (digits[0] == "1" and len(digits) % 3 == 1) else "a"
    if roman := re.match(r"[IVXL]+(?=[.\-–\s]|r\b)", text):
        return "az" if roman[0] in ("I", "V") or roman[0][0] == "L" else "a"
    # An abbreviation is spelled out, and these letters' names start with a vowel.
    is_spelled = re.match(rf"(?:[FLMNRSX][^\W{_VOWELS}\d]{{0,3}}\.|[FLMNRSX][A-Z]{{1,3}}\b)", text)
    return "az" if text[:1].lower() in _VOWELS or is_spelled else "a"


def _case_of(suffix: str) -> list[str] | None:
    for case in _CASES:
        if case[0][0] == "V":
            if re.fullmatch(rf"[^\W\d{_VOWELS}]{{1,2}}[ae]l", suffix):
                return case
        elif case[0][0] == "O":
            if re.fullmatch(f"[aeoö]?{case[0][1]}", suffix):
                return case
        elif suffix in case:
            return case
    return None


def _attach(word: str, case: list[str]) -> str:
    last = word.split()[-1]
    spoken = _spoken(last)
    suffix = case[_harmony(spoken)]
    ends_in_vowel = spoken[-1] in _VOWELS
    is_written_out = spoken == last.lower()
    if suffix[0] == "V":
        sound = "v" if ends_in_vowel else str(_DIGRAPH.findall(spoken)[0])
        if is_written_out and not ends_in_vowel:
            word = word[: -len(sound)] + ("" if spoken[: -len(sound)].endswith(sound[0]) else sound[0])
        suffix = sound + suffix[1:]
    elif suffix[0].isupper():
        vowel = _OWN_VOWEL.get(spoken, "") if suffix[1] != "n" else ""
        is_bare = ends_in_vowel or (suffix[1] == "t" and not vowel and _TAKES_BARE_T.search(spoken))
        suffix = ("" if is_bare else vowel or suffix[0].lower()) + suffix[1]
    if not is_written_out:
        return f"{word}-{suffix}"
    if suffix not in ("ként", "kor", "i"):
        word = word[:-1] + {"a": "á", "e": "é"}.get(word[-1], word[-1])
    return word + suffix


def _spoken(word: str) -> str:
    number = re.search(r"\d[\d.]*$", word)
    if not number:
        return _SPOKEN.get(word, word.lower())
    digits = number[0].replace(".", "")
    zeros = len(digits) - len(digits.rstrip("0"))
    if zeros in (0, len(digits)):
        return _ONES[int(digits[-1])]
    return [_TENS[int(digits[-2])], "száz", *["ezer"] * 3, *["millió"] * 3, "milliárd"][min(zeros, 9) - 1]


def _harmony(spoken: str) -> int:
    vowels = [letter for letter in spoken if letter in _VOWELS]
    if vowels and vowels[-1] in "öőüű":
        return _ROUNDED
    # `é`, `i` and `í` let an earlier back vowel decide.
    deciding = [vowel for vowel in vowels if vowel not in "éií"][-1:]
    return _BACK if deciding and deciding[0] in "aáoóuú" else _FRONT
