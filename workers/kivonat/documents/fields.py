"""A row's values, to the fields of an ingest message."""

import html
import re
from html.parser import HTMLParser
from typing import Any

from kivonat.documents.columns import COLLECTION_FIELDS
from kivonat.errors import Refused
from kivonat.languages.cells import yes_or_no
from kivonat.languages.spelling import clean_characters
from kivonat.messages import MAX_CHARACTERS, Decision, Withdrawal, parse_input

# Other words in angle brackets stand for what was anonymised.
_TAG = re.compile(r"(?i)</\w+>|<(p|br|div|span|li|hr|html|body|!--)(\s[^<>]*|/)?>")
_BLOCKS = ("p", "br", "div", "li", "tr", "td", "hr", "blockquote", "h1", "h2", "h3", "h4")
_UNSEEN = ("script", "style", "title", "del", "s", "strike")
_HIDING_STYLE = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden|line-through")
_EMPTY = ("br", "hr", "img", "input", "meta", "link")  # they have no end tag
_MOST_MARKUP = 5 * MAX_CHARACTERS["headnote"]


def message_of(
    values: dict[str, Any], default_version: int, default_id: str | None = None
) -> Decision | Withdrawal:
    """The default id is for a row with no such column. One whose id is blank is refused."""
    fields = {column: text_of(value) for column, value in values.items()}
    fields["text"] = fields.get("text") or ""
    if isinstance(fields.get("Rezume"), str):
        fields["Rezume"] = _without_markup(fields["Rezume"])
    for theirs, ours in COLLECTION_FIELDS.items():
        if theirs in fields and fields.get(ours) is None:
            fields[ours] = fields[theirs]
    if fields.setdefault("id", default_id) is None:
        raise Refused("wrong_schema", "the row has no id")
    if yes_or_no(str(fields.get("not_citable"))) is False:
        fields["not_citable"] = None
    fields["withdrawn"] = yes_or_no(str(fields.get("withdrawn") or "no"))
    if fields["withdrawn"] is None:
        raise Refused("wrong_schema", "`withdrawn` must be true, false or empty")
    if (version := fields.get("version")) is not None:
        if not re.fullmatch("[0-9]{1,19}", str(version)):
            raise Refused("wrong_schema", "`version` must be a whole number, in digits alone")
        fields["version"] = int(version)
    return parse_input(fields, default_version)


def text_of(value: Any) -> Any:
    """JSON may have a number where a cell has text. What is blank is None; what is no text stays as it is."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int):
        return str(value).lower()
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        value = ", ".join(value)
    return clean_characters(value).strip() or None if isinstance(value, str) else value


def _without_markup(summary: str) -> str | None:
    if len(summary) > _MOST_MARKUP:
        return summary  # it will be refused for its length
    if _TAG.search(summary):
        parser = _Text()
        parser.feed(" ".join(summary.split()))
        parser.close()
        summary = "".join(parser.pieces)
    else:
        summary = html.unescape(summary)
    lines = (" ".join(line.split()) for line in clean_characters(summary).split("\n"))
    return "\n".join(filter(None, lines)) or None


class _Text(HTMLParser):
    """A fragment's text, a block a line."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._unseen: list[str] = []  # the open tag that hides text, once more for each like it inside

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        stated = dict(attrs)
        hides = tag in _UNSEEN or "hidden" in stated or _HIDING_STYLE.search(stated.get("style") or "")
        if (self._unseen[0] == tag) if self._unseen else (hides and tag not in _EMPTY):
            self._unseen.append(tag)
        if tag in _BLOCKS:
            self.pieces.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if self._unseen[:1] == [tag]:
            self._unseen.pop()
        if tag in _BLOCKS:
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self.pieces.append(data)
