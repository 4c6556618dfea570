"""Styles that are based on one another, as DOCX and RTF have them."""

from collections.abc import Callable
from typing import Any

Settings = dict[str, Any]

BLACK, WHITE = "000000", "FFFFFF"


class Inheritance:
    def __init__(self, own: Callable[[str], tuple[str | None, Settings]]) -> None:
        """`own` gives the style that a style is based on, and the settings that it adds."""
        self._own = own
        self._known: dict[str | None, Settings] = {None: {}}

    def settings_of(self, style: str | None) -> Settings:
        # A loop, since a chain may be of any length, or lead back to its start.
        chain: dict[str, Settings] = {}
        while style is not None and style not in self._known and style not in chain:
            base, chain[style] = self._own(style)
            style = base
        settings = self._known.get(style, {})
        for name in reversed(chain):
            settings = self._known[name] = settings | chain[name]
        return settings


def is_painted_over(ink: str | None, highlight: str | None, shade: str | None) -> bool:
    """Blacked out, or white on white. Each colour is RRGGBB. Automatic ink shows on any shade."""
    return (ink or BLACK) == highlight if highlight else bool(shade) and ink == shade
