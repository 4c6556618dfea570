"""Follows an RTF file's groups and commands, to give each run of its text a look."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from kivonat.documents.limits import MAX_RTF_DEPTH, over_limit
from kivonat.documents.office_styles import WHITE, is_painted_over
from kivonat.documents.rtf_commands import Move, damaged, steps_of
from kivonat.documents.rtf_source import Source
from kivonat.documents.rtf_tables import STYLED, Fonts, Styles, colours_in
from kivonat.documents.rtf_text import Font

_REMEMBERED = 4096
_WORD = re.compile(rb"[A-Za-z]{3}")


class Story(IntEnum):
    BODY = auto()
    NOTE = auto()
    BOX = auto()


class Look(NamedTuple):
    """As much of a format as bears on the text."""

    story: Story
    is_unseen: bool = False  # hidden, struck out or blacked out
    is_label: bool = False  # a list's number or bullet
    height: int = 0
    font: Font = Font("ascii")
    fallback_length: int = 1
    opens_story: bool = False


Run = tuple[Look | None, bytes]  # None for what is not text at all


class _Format(Struct, frozen=True, gc=False):
    """What the commands so far have set. None leaves it to the styles."""

    story: Story = Story.BODY
    is_skipped: bool = False
    is_for_old_readers: bool = False
    is_deleted: bool = False
    is_label: bool = False
    page: int = 1252
    default_font: int = 0
    font: int | None = None
    fallback_length: int = 1  # of what follows \u, for readers with no Unicode
    table_style: int | None = None
    paragraph_style: int = 0
    character_style: int | None = None
    hidden: bool | None = None
    struck: bool | None = None
    struck_twice: bool | None = None
    height: int | None = None
    shift: int | None = None
    ink: int | None = None
    highlight: int | None = None
    shade: int | None = None
    ground: int | None = None  # the paragraph's shade
    is_in_table: bool = False
    is_row_shaded: bool = False  # in some of its cells


@dataclass(slots=True, eq=False)
class _Group:
    format: _Format
    outer: "_Group | None"
    depth: int


def runs_of(source: Source) -> Iterator[Run]:
    styles, page = Styles(source.styles, source.defaults), WHITE if source.has_bare_pages else None
    groups = _Groups(Fonts(source.fonts), styles, colours_in(source.colours), page)
    # A file takes the same few turns again and again, so each is worked out once.
    after = lru_cache(_REMEMBERED)(groups.after)
    group = _Group(_Format(), None, 0)
    for at, markup in enumerate(source.markups):
        group, written, look = after(group, markup)
        if written:
            yield from written
        if not group.depth:
            return _require_end(source, at)
        if text := source.texts[at]:
            yield look, text
    raise damaged()


class _Groups:
    def __init__(self, fonts: Fonts, styles: Styles, colours: dict[int, str], page: str | None) -> None:
        self._fonts, self._styles, self._colours, self._page = fonts, styles, colours, page
        self._group = lru_cache(_REMEMBERED)(_Group)
        self._steps = lru_cache(_REMEMBERED)(steps_of)
        self._looks: dict[_Format, Look | None] = {}

    def after(self, group: _Group, markup: bytes) -> tuple[_Group, list[Run], Look | None]:
        """The group in force after the markup, what that itself writes, and the look of what follows."""
        written: list[Run] = []
        for step in self._steps(markup):
            now = group.format
            if step is Move.OPEN:
                if group.depth == MAX_RTF_DEPTH:
                    raise over_limit("RTF", MAX_RTF_DEPTH, "levels of nesting")
                group = self._group(now, group, group.depth + 1)
            elif step is Move.CLOSE:
                group = group.outer or group
                if not group.depth:
                    break
            elif isinstance(step, bytes):
                written.append((self._look(now), step))
            elif isinstance(step, dict):
                group = self._group(replace(now, **step), group.outer, group.depth)
            elif (anchor := self._look(now)) and not anchor.is_unseen:
                story = Story.NOTE if step is Move.NOTE else Story.BOX
                written.append((Look(story, opens_story=True), b""))
                now = replace(now, story=story, height=None, shift=None, character_style=None)
                group = self._group(now, group.outer, group.depth)
            else:  # a note or a box is hidden with the place that it hangs on, whatever it says itself
                group = self._group(replace(now, is_skipped=True), group.outer, group.depth)
        return group, written, self._look(group.format)

    def _look(self, now: _Format) -> Look | None:
        if now.is_skipped or now.is_deleted or now.is_for_old_readers:
            return None
        if known := self._looks.get(now):
            return known
        styled = self._styles.settings(now.table_style, now.paragraph_style, now.character_style)
        settings = styled | {name: value for name in STYLED if (value := getattr(now, name)) is not None}
        ink, highlight, shade, ground = (
            self._colours.get(settings.get(name, 0)) for name in ("ink", "highlight", "shade", "ground")
        )
        is_on_the_page = now.story != Story.BOX and not (now.is_in_table and now.is_row_shaded)
        behind = shade or ground or (self._page if is_on_the_page else None)
        is_hidden = any(map(settings.get, ("hidden", "struck", "struck_twice")))
        is_unseen = is_hidden or is_painted_over(ink, highlight, behind)
        height = settings.get("height") or settings.get("shift", 0)
        font = self._fonts.font(now.default_font if now.font is None else now.font, now.page)
        look = Look(now.story, is_unseen, now.is_label, height, font, now.fallback_length)
        if len(self._looks) < _REMEMBERED:
            self._looks[now] = look
        return look


def _require_end(source: Source, at: int) -> None:
    """Padding may follow the last brace, but paragraphs there mean that it came too early."""
    rest = b" ".join(source.texts[at:]).partition(b"\0")[0]
    if _WORD.search(rest) and any(b"\\par" in markup for markup in source.markups[at + 1 :]):
        raise damaged()
