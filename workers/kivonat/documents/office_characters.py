"""Characters that a word processor shows as something other than what it stores."""

import re
from string import digits

from kivonat.languages.raised import raised

Glyphs = dict[int, str]

# Smaller shifts, in half-points, only even out the baseline.
_LEAST_SHIFT = 4
_LOWER = str.maketrans(digits, "₀₁₂₃₄₅₆₇₈₉")
_WORD = re.compile(r"[^\W\d_]{3}")

# The font's 0x20 to 0x7E and 0xA0 to 0xFE. Typists use its minus as a dash.
_SYMBOL_LOW = (
    " !∀#∃%&∋()*+,–./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}~"
)
_SYMBOL_HIGH = (
    "\xa0ϒ′≤/∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪€⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"
)
_PICTURE_FONT = re.compile(r"(?i)w(?:ing|eb)dings|dingbats|monotype sorts|marlett")
_SYMBOL_FONT = re.compile(r"(?i)symbol(?: ?(?:mt|ps))?")
# SYMBOL 45 \f "Symbol" \s 12
_SYMBOL_FIELD = re.compile(r"\s*SYMBOL\s+(?:0x(?P<hex>[0-9a-fA-F]{1,4})|(?P<decimal>\d{1,5}))")
_FIELD_FONT = re.compile(r'\\f\s*(?:"([^"]*)"|(\w+))')
_PRIVATE = 0xF000  # Word may add this to a symbol's code


def _with_private_codes(glyphs: Glyphs) -> Glyphs:
    return glyphs | {_PRIVATE + code: glyph for code, glyph in glyphs.items()}


_SYMBOLS = _with_private_codes(dict(enumerate(_SYMBOL_LOW, 0x20)) | dict(enumerate(_SYMBOL_HIGH, 0xA0)))
PICTURES = _with_private_codes(dict.fromkeys(range(0x21, 0x100), "•") | {0x20: " "}) | {0xA0: "\xa0"}
_WINGDINGS = PICTURES | _with_private_codes({0xDF: "←", 0xE0: "→", 0xFD: "☒", 0xFE: "☑"})


def glyphs_of(font: str) -> Glyphs | None:
    """What a font of symbols shows for each code; None for a font of letters."""
    if _SYMBOL_FONT.fullmatch(font):
        return _SYMBOLS
    if font.lower() == "wingdings":
        return _WINGDINGS
    return PICTURES if _PICTURE_FONT.search(font) else None


def symbol(font: str, code: int) -> str:
    """What Insert Symbol put in."""
    if glyphs := glyphs_of(font) or (PICTURES if code >= _PRIVATE else None):
        return chr(code).translate(glyphs)
    return "\ufffd" if 0xD800 <= code < 0xE000 else chr(code)


def symbol_of_field(instruction: str) -> str:
    """The character of a SYMBOL field, for which Word stores no result; nothing for any other field."""
    if not (field := _SYMBOL_FIELD.match(instruction)):
        return ""
    code = int(field["hex"], 16) if field["hex"] else int(field["decimal"])
    named = _FIELD_FONT.search(instruction)
    font = named[1] or named[2] or "" if named else ""
    if code < 0x100 and not glyphs_of(font):
        return bytes([code]).decode("cp1252", "replace")
    return symbol(font, code)


def height_of(shift: int) -> int:
    """1 for text that a shift in half-points raises, -1 for text that it lowers, else 0."""
    return (shift >= _LEAST_SHIFT) - (shift <= -_LEAST_SHIFT)


def at_height(text: str, height: int, before: str) -> str:
    """Keep raised and lowered figures apart from the number before them: 9³⁰, not 930."""
    end = len(text)
    if _WORD.search(text):  # a whole phrase keeps its figures, but for those that touch the text before it
        end = end - len(text.lstrip(digits)) if before[-1:].strip() else 0
    if height > 0:
        return raised(text[:end]) + text[end:]
    # CO2 can still be searched for.
    return text if before[-1:].isalpha() else text[:end].translate(_LOWER) + text[end:]
