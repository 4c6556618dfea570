"""What RTF's commands do, and where one ends when its delimiter is missing."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from striprtf.striprtf import destinations

from kivonat.documents.office_characters import height_of
from kivonat.documents.office_styles import Settings
from kivonat.errors import Refused


class Move(Enum):
    OPEN = auto()
    CLOSE = auto()
    NOTE = auto()
    BOX = auto()


# Bytes are text to write, and settings are changes to the format in force.
Step = Move | bytes | Settings

PARAGRAPH_END = rb"\'0a"
BARRIER = b"{"  # stands in text where markup stood, since no \u's fallback reaches past that


def _character(character: str) -> bytes:
    return rb"\'09" if character == "\t" else rb"\#%d}" % ord(character)  # a byte is read quicker


_CHARACTERS = {
    **dict.fromkeys(["emspace", "enspace", "qmspace"], " "),
    "tab": "\t",
    "line": "\n",
    "emdash": "—",
    "endash": "–",
    "bullet": "•",
    "~": "\xa0",
    "_": "-",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
    "mden": "/",  # of a fraction
}
_PLAIN = dict.fromkeys(["font", "hidden", "struck", "struck_twice", "height", "shift", "character_style"])
_PLAIN |= dict.fromkeys(["ink", "highlight", "shade"])
_FORMULAS = "mmath moMath moMathPara mr md me mf mnum msSup msSub msSubSup".split()
_STEPS: dict[str, Step] = {
    **{word: {"is_skipped": True} for word in (*destinations, "nonshppict")},
    **{word: {} for word in ("shp", "shpgrp", "shpinst", "do", "object", "result", *_FORMULAS)},
    **dict.fromkeys(["par", "sect", "page", "column", "cell", "nestcell"], PARAGRAPH_END),
    **{word: _character(character) for word, character in _CHARACTERS.items()},
    "footnote": Move.NOTE,
    "shptxt": Move.BOX,
    "dptxbxtext": Move.BOX,
    "listtext": {"is_label": True},
    "pntext": {"is_label": True},
    "upr": {"is_for_old_readers": True},
    "ud": {"is_for_old_readers": False},
    "plain": _PLAIN | {"is_deleted": False},
    "pard": {"paragraph_style": 0, "table_style": None, "ground": None, "is_in_table": False},
    "intbl": {"is_in_table": True},
    "trowd": {"is_row_shaded": False},
    "super": {"height": 1},
    "sub": {"height": -1},
    "nosupersub": {"height": 0},
    "msup": {"height": 1},
    "msub": {"height": -1},
    "mac": {"page": 10000},
    "pc": {"page": 437},
    "pca": {"page": 850},
}
_SWITCHES = {"v": "hidden", "strike": "struck", "striked": "struck_twice"}
_SWITCHES |= {"deleted": "is_deleted", "mvf": "is_deleted"}  # mvf: moved from here
_NUMBERS = {"f": "font", "deff": "default_font", "ansicpg": "page", "uc": "fallback_length"}
_NUMBERS |= {"s": "paragraph_style", "cs": "character_style", "yts": "table_style"}
_NUMBERS |= {"cf": "ink", "highlight": "highlight", "chcbpat": "shade", "cb": "shade"}
_NUMBERS |= {"cbpat": "ground"}
_ROW_SHADES = ("clcbpat", "clcbpatraw", "trcbpat")
_SHIFTS = {"up": 1, "dn": -1}
STARRED_BUT_READ = {
    *"footnote shpinst shptxt do dptxbxtext ud listtext pntext fldrslt cs".split(),
    *_FORMULAS,
}

# The courts' files run text on from commands that take no number: \tab150.000 Ft, \pardA, \tabdr.
_NEVER_NUMBERED = {
    *"par pard plain sect sectd page column cell nestcell row nestrow trowd chftn zwj zwnj".split(),
    *(word for word in _CHARACTERS if word.isalpha() and word != "mden"),
}
# Some writers do put a 0 or a 1 after these.
_FLAGS = {
    *"ql qr qc qj keep keepn pagebb intbl widctlpar nowidctlpar adjustright aspalpha aspnum faauto".split(),
    *"wrapdefault ltrpar rtlpar ltrch rtlch ltrmark loch hich dbch".split(),
    *"super sub nosupersub ulnone noproof".split(),
}
_TOGGLES = {*"b i ul v strike caps scaps deleted".split()}
# The other commands that begin like one of those.
_LONGER = {
    *"tabsnoovrlp pararsid pardeftab pardirnatural partightenfactor cellx chftnsep chftnsepc".split(),
    *"linebetcol linecont linemod lineppage linerestart linestart linestarts linex".split(),
    *"sectdefaultcl sectexpand sectlinegrid sectnum sectrsid sectspecifycl sectspecifygen".split(),
    *"sectspecifygenN sectspecifyl sectunlocked subdocument subfontbysize subject".split(),
}
_BARE = _NEVER_NUMBERED | _FLAGS
_KNOWN = {*_STEPS, *_SWITCHES, *_NUMBERS, *_ROW_SHADES, *_SHIFTS, *_TOGGLES}
_IDLE_FLAGS = _BARE - _KNOWN
_RUN_ON = re.compile("|".join(sorted(_BARE, key=len, reverse=True)) + f"|(?:{'|'.join(_TOGGLES)})(?=[A-Z])")
_TOKEN = re.compile(r"(\{?\\\*)?\\([a-zA-Z]+)(-?\d{1,10})?( ?)|\\(.)|([{}])|([^\\{}]+)", re.DOTALL)


def steps_of(markup: bytes) -> list[Step]:
    """With changes that follow one another made into one."""
    steps: list[Step] = []
    for step in _steps(markup.decode("latin-1")):
        if isinstance(step, dict) and steps and isinstance(steps[-1], dict):
            steps[-1] = steps[-1] | step
        elif step is Move.CLOSE and steps and steps[-1] is Move.OPEN:
            steps.pop()
        else:
            steps.append(step)
    return steps


def _steps(markup: str) -> Iterator[Step]:
    for token in _TOKEN.finditer(markup):
        star, word, number, _, symbol, brace, text = token.groups()
        if word and not star and _is_only_layout(word, number):
            continue
        if brace:
            yield Move.OPEN if brace == "{" else Move.CLOSE
        elif text:
            yield text.encode("latin-1")
        elif star:
            yield from _starred(word, number, opens_group=star[0] == "{")
        else:
            word, number, text = _apart(token) if word else (symbol, None, "")
            if step := _step(word, number):
                # Only a character that comes straight after a \u can be its fallback.
                yield BARRIER + step if isinstance(step, bytes) and token.start() else step
            if text:
                yield text.encode("latin-1")


def _is_only_layout(word: str, number: str | None) -> bool:
    """As most commands are, so this is asked first."""
    return not number if word in _IDLE_FLAGS else word not in _KNOWN and not _RUN_ON.match(word)


def _starred(word: str, number: str | None, opens_group: bool) -> Iterator[Step]:
    r"""`\*` hides an unknown group that it opens. Anywhere else it covers only its own command."""
    if opens_group:
        yield Move.OPEN
    if opens_group and word not in STARRED_BUT_READ:
        yield {"is_skipped": True}
    elif step := _step(word, number):
        yield step


def _apart(token: re.Match[str]) -> tuple[str, str | None, str]:
    """A command, its number, and the text that was run on from it."""
    word, number, space = token.group(2, 3, 4)
    if word in _BARE:
        is_switch = number == "0" or (number == "1" and token.string.startswith("\\", token.end()))
        if number and not (word in _FLAGS and is_switch):
            return word, None, number + space
    elif word in _TOGGLES:
        if number and number not in ("0", "1", "-1"):  # \b2019. and \b02019.
            return (word, "0", number[1:] + space) if number[0] == "0" else (word, None, number + space)
    elif (found := _RUN_ON.match(word)) and word not in _LONGER:
        command, rest = found[0], word[found.end() :]
        # \pard opens a paragraph, so it does not come straight after text: \pardr. is \par and dr.
        if command in ("pard", "sectd") and rest[0].islower() and (rest == "r" or not token.start()):
            command, rest = command[:-1], "d" + rest
        return command, None, rest + (number or "") + space
    return word, number, ""


def _step(word: str, number: str | None) -> Step | None:
    if word in _NUMBERS:
        return {_NUMBERS[word]: int(number or 0)}
    if word in _SWITCHES:
        return {_SWITCHES[word]: number != "0"}
    if word in _ROW_SHADES:
        return {"is_row_shaded": True} if number != "0" else None
    if word in _SHIFTS:
        return {"shift": height_of(_SHIFTS[word] * int(number or 6))}
    if word in ("fonttbl", "stylesheet"):  # a whole one was set aside, and none can be done without
        raise damaged()
    return {"height": 0} if word in ("super", "sub") and number == "0" else _STEPS.get(word)


def damaged() -> Refused:
    return Refused("unreadable", "the file is RTF that is cut short or damaged; download it again")
