"""A verb's other forms, and the noun of its action. All is without accents.

A cut counts as a verb's stem if the vocabulary has it with endings that only verbs take.
"""

import re
from collections.abc import Container, Iterator

# With back vowels. `A` is a linking vowel, which some stems take and others do not.
_PAST = [
    tense + person for tense in ("t", "ott") for person in ("", "a", "ak", "am", "uk", "unk", "ad", "al")
]
_PRESENT = "ik ja jak juk ok om unk Anak Ani Ania Aniuk Anom Ana Anank va".split()
_COMMANDS = "jon janak son sa sak sanak".split()
_MAY = ["hat" + rest for rest in ("", "ja", "jak", "nak", "ott", "ta", "tak", "na", "o", "ok", "om")]
_BACK = [*_PAST, *_PRESENT, *_COMMANDS, *_MAY]
_FRONT = [re.sub("[ao]", "e", each) for each in _BACK if each != "hato"]
_FRONT += "i ik heto heti hetik ott otte ottek ottem ok om jon".split()
_TELLING = {
    "as": "ni ani nia ania hat hato hatja hatott va ta otta tak ottak".split(),
    "es": "ni eni nie enie het heto heti hetett ve te ette otte tek ettek".split(),
}
_ONLY_OF_VERBS = ("ni", "ani", "eni", "hat", "het", "va", "ve")
_ENDINGS = {
    noun: list(dict.fromkeys(each.replace("A", link) for each in endings for link in ("", noun[0])))
    for noun, endings in (("as", _BACK), ("es", _FRONT))
}
_ANY_ENDING = frozenset(["", *_ENDINGS["as"], *_ENDINGS["es"]])
# Verbs with several stems, which mostly come with a prefix. The last form is the noun.
_IRREGULAR = [
    forms.split()
    for forms in (
        "tesz teszi teszik tesznek tett tette tettek tenni tennie tehet teheti teheto tegye tegyen tetel",
        "vesz veszi veszik vesznek vett vette vettek venni vennie vehet veheti veheto vegye vegyen vetel",
        "visz viszi viszik visznek vitt vitte vittek vinni vinnie vihet viheti viheto vigye vigyen vitel",
        "megy mennek ment mentek menni mennie mehet menjen menetel",
        "jon jonnek jott jottek jonni johet johetett jojjon jovetel",
    )
]
_PREFIX = re.compile("|meg|el|fel|ki|be|le|at|ra|vissza|ossze|letre|kozze|igenybe|figyelembe|elo|hozza")
_SHORTEST = 3
# A short stem's noun has often gone its own way, as in `állás`, `lakás` and `tartás`.
_ACTION = re.compile("(.{6,})(?:asa?|ese?)")


class Verbs:
    def __init__(self, vocabulary: Container[str]) -> None:
        self._vocabulary = vocabulary

    def forms(self, word: str) -> list[str]:
        """Empty unless the word can be a verb."""
        for forms in _IRREGULAR:
            for form in forms[:-1]:
                if word.endswith(form) and _PREFIX.fullmatch(prefix := word.removesuffix(form)):
                    return [prefix + each for each in (forms if prefix else forms[:-1])]
        stems = [word[:end] for end in range(_SHORTEST, len(word) + 1) if word[end:] in _ANY_ENDING]
        return self._of_best([each for stem in stems for each in _alternants(stem)])

    def has(self, stem: str) -> bool:
        return any(self._count_endings(stem, noun) for noun in _ENDINGS)

    def forms_under(self, noun: str) -> list[str]:
        """The verb that a noun such as `felmondás` is made from."""
        action = _ACTION.fullmatch(noun)
        return self._of_best(list(_alternants(action[1]))) if action else []

    def _of_best(self, stems: list[str]) -> list[str]:
        readings = [
            (self._support(stem, noun), -len(stem), stem, noun) for stem in stems for noun in _ENDINGS
        ]
        support, _, stem, noun = max(readings, default=(0, 0, "", ""))
        if not support:
            return []
        endings = ["", *(noun + rest for rest in ("", noun[0], "t", f"{noun[0]}t")), *_ENDINGS[noun]]
        forms = [each + ending for each in _alternants(stem) for ending in endings]
        if stem.endswith(("s", "z")):  # `j` copies that sound: `okozza`
            forms += [stem + stem[-1] + ending[1:] for ending in endings if ending.startswith("j")]
        return forms

    def _support(self, stem: str, noun: str) -> int:
        """A rare verb may be known without its prefix, or by its noun and one past form."""
        bare = {stem[cut:] for cut in range(len(stem) - _SHORTEST + 1) if _PREFIX.fullmatch(stem[:cut])}
        return max((self._count_endings(each, noun) for each in bare), default=0)

    def _count_endings(self, stem: str, noun: str) -> int:
        found = [ending for ending in (noun, *_TELLING[noun]) if stem + ending in self._vocabulary]
        is_verb = noun in found or any(ending.startswith(_ONLY_OF_VERBS) for ending in found)
        return len(found) if is_verb and len(found) > 1 else 0


def _alternants(stem: str) -> Iterator[str]:
    """Some stems drop a vowel before an ending: `szerez`, `szerzett`; `közöl`, `közli`."""
    yield stem
    if re.search("(?:[rlgj][eo]z|[zpny][eo]l)$", stem):
        yield stem[:-2] + stem[-1]
    elif re.search("(?:[rlgj]z|[zpny]l)$", stem):
        yield from (stem[:-1] + vowel + stem[-1] for vowel in "eo")
