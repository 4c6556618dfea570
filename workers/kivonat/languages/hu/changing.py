"""Nouns whose stem changes, or is too short to be told from an ending. All is without accents."""

from collections.abc import Iterator

# The dictionary form, its plural, its possessed form, and its other forms that no rule gives.
_NOUNS = """
teher terhek terhe terhet terhen teherrel terhuk terhukre | terem - terme termet teremmel
ar arak ara arat aron arral | ut utak utja utat uton uttal utjuk | ev evek eve evet even evvel
ur urak ura urat urral | fa fak faja fat fan | no nok neje not | fiu fiuk fia fiut | falu falvak faluja falut
lo lovak lova lovat lovon | to tavak tava tavat tavon | szo szavak szava szot | cso csovek csove csovet
mu muvek muve muvet muvon muveik muvuk muvuket | ido idok ideje idot idon idejuk | ero erok ereje erot
ajto ajtok ajtaja ajtot | teto tetok teteje tetot | erdo erdok erdeje erdot | mezo mezok mezeje mezot
anya anyak anyja anyat anyjuk | apa apak apja apat apjuk | edesapa edesapak edesapja edesapat
"""
_BACK_CASES = "nak ban ba bol ra rol tol nal hoz val ert ig kent".split()
_FRONT_CASES = "nek ben be bol re rol tol nel hez hoz vel ert ig kent".split()
# No other word ends like these, so any form may close a compound.
_PLAIN_HEADS = ("teher", "terem")
# These close a compound in their changed forms alone: `gépjárművet`, `munkaideje`, `édesanyja`.
_CHANGED_HEADS = ("muv", "idej", "erej", "ajtaj", "tetej", "erdej", "anyj", "csov", "szav", "lov")
_SHORTEST_MEMBER = 2


def _forms(base: str, plural: str, possessed: str, *others: str) -> Iterator[str]:
    vowel = possessed[-1]
    cases = ["", *(_BACK_CASES if vowel == "a" else _FRONT_CASES)]
    yield from others
    yield from (base + case for case in cases)
    yield from (possessed + owner + case for owner in ("", "i") for case in (*cases, "t", "n", "ul"))
    if plural != "-":  # `termek` is far more often `termék`
        yield from (plural + case for case in (*cases, f"{vowel}t", "on", "en", f"k{vowel}l"))


_ROWS = [row.split() for row in _NOUNS.replace("|", "\n").strip().splitlines()]
_BASE_OF = {form: row[0] for row in _ROWS for form in _forms(*row)}
_BASE_OF_HEAD = {
    form: base for form, base in _BASE_OF.items() if base in _PLAIN_HEADS or form.startswith(_CHANGED_HEADS)
}


def changing_stem(word: str) -> str | None:
    """The dictionary form, if the word is one of these nouns or a compound that ends in one."""
    if word in _BASE_OF:
        return _BASE_OF[word]
    for cut in range(_SHORTEST_MEMBER, len(word) - 3):
        if base := _BASE_OF_HEAD.get(word[cut:]):
            return word[:cut] + base
    return None
