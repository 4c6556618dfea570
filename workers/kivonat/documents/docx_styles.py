"""What the defaults, the styles and a run's own properties make of its text."""

from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from kivonat.documents.docx_parts import attribute, child, is_on, number_in, value_of
from kivonat.documents.office_characters import Glyphs, glyphs_of, height_of
from kivonat.documents.office_styles import BLACK, WHITE, Inheritance, Settings, is_painted_over
from kivonat.errors import Refused

_HIDING = ("vanish", "strike", "dstrike")
_TOGGLES = ("vanish", "strike")
_VALUES = ("rStyle", "vertAlign", "position", "color", "highlight")
RUN_PROPERTIES = (*_HIDING, *_VALUES, "rFonts", "shd")
_HEIGHTS = {"superscript": 1, "subscript": -1}


class Look(NamedTuple):
    is_unseen: bool  # hidden, struck out or blacked out
    height: int
    glyphs: Glyphs | None


class Surround(NamedTuple):
    """What a paragraph stands in."""

    table: str | None = None  # its style
    ground: str | None = None  # the colour behind it, where that is known


class Styles:
    def __init__(self, styles: Element) -> None:
        self._styles = {attribute(each, "styleId") or "": each for each in styles.findall("style")}
        self._usual = {
            attribute(each, "type") or "paragraph": name
            for name, each in self._styles.items()
            if attribute(each, "default") in ("1", "true", "on")
        }
        self._run_defaults = _run_settings(child(styles, "docDefaults", "rPrDefault", "rPr"))
        self._list_defaults = list_settings(child(styles, "docDefaults", "pPrDefault", "pPr"))
        self._inherited = Inheritance(self._own).settings_of
        self._look = cache(self._combined)
        self.list_of = cache(self._list_of)
        self.language = value_of(styles, "docDefaults", "rPrDefault", "rPr", "lang") or ""

    def in_force(self, kind: str, named: str | None) -> str | None:
        return named if named in self._styles else self._usual.get(kind)

    def _list_of(self, style: str | None) -> Settings:
        return self._list_defaults | self._inherited(style)

    def look(self, around: Surround, paragraph: str | None, properties: Element | None) -> Look:
        return self._look(
            around, paragraph, () if properties is None else (*_run_settings(properties).items(),)
        )

    def shade_of(self, paragraph: str | None, properties: Element | None) -> str | None:
        own = child(properties, "shd")
        return self._inherited(paragraph).get("ground") if own is None else shade_in(own)

    def _combined(self, around: Surround, paragraph: str | None, own: tuple[tuple[str, object], ...]) -> Look:
        direct: Settings = dict(own)
        character = self._inherited(self.in_force("character", direct.get("rStyle")))
        layers = (self._inherited(around.table), self._inherited(paragraph), character)
        settings = self._run_defaults | layers[0] | layers[1] | character
        # Among the three kinds of style, a second one that sets a toggle turns it back.
        for toggle in _TOGGLES:
            default = self._run_defaults.get(toggle, False)
            settings[toggle] = default ^ sum(each.get(toggle, default) != default for each in layers) % 2
        settings |= direct
        ink, highlight = (_colour(settings.get(name)) for name in ("color", "highlight"))
        return Look(
            any(map(settings.get, _HIDING))
            or is_painted_over(ink, highlight, settings.get("shd") or around.ground),
            _HEIGHTS.get(settings.get("vertAlign", "")) or height_of(_half_points(settings.get("position"))),
            glyphs_of((character | direct).get("rFonts", "")),
        )

    def _own(self, name: str) -> tuple[str | None, Settings]:
        if (style := self._styles.get(name)) is None:
            return None, {}
        if any(is_on(child(part, "rPr", tag)) for part in style.findall("tblStylePr") for tag in _HIDING):
            raise Refused(
                "unreadable",
                "a table's style hides or strikes out some of its cells; delete their text in Word",
            )
        listed = list_settings(style.find("pPr"))
        linked = {"listed by": name} if listed else {}
        shade = child(style, "pPr", "shd")
        shaded = {} if shade is None else {"ground": shade_in(shade)}
        return value_of(style, "basedOn"), _run_settings(style.find("rPr")) | listed | linked | shaded


def list_settings(paragraph_properties: Element | None) -> Settings:
    numbered = child(paragraph_properties, "numPr")
    if numbered is None:
        return {}
    return {each.tag: attribute(each) for each in numbered if each.tag in ("numId", "ilvl")}


def _run_settings(properties: Element | None) -> Settings:
    settings: Settings = {}
    for each in () if properties is None else properties:
        if each.tag in _HIDING:
            settings[each.tag] = is_on(each)
        elif each.tag in _VALUES:
            settings[each.tag] = attribute(each)
        elif each.tag == "shd":
            settings[each.tag] = shade_in(each)
        elif each.tag == "rFonts" and (font := attribute(each, "ascii") or attribute(each, "hAnsi")):
            settings[each.tag] = font[:40]
    return settings


def shade_in(shade: Element | None) -> str | None:
    """Its colour. A pattern on the bare page has a name that no ink has."""
    if shade is None:
        return None
    pattern, fill = attribute(shade), _colour(attribute(shade, "fill"))
    if pattern == "solid":
        return _colour(attribute(shade, "color")) or BLACK
    return fill if pattern in (None, "clear", "nil") or fill not in (None, WHITE) else "patterned"


def _colour(value: str | None) -> str | None:
    return (
        {"auto": None, "none": None, "black": BLACK, "white": WHITE}.get(value, value.upper())
        if value
        else None
    )


def _half_points(position: str | None) -> int:
    """A strict file writes `3pt` for `6`."""
    if position and position.endswith("pt"):
        return 2 * number_in(position[:-2].partition(".")[0], 0)
    return number_in(position, 0)
