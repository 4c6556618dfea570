"""How much is read before an input is refused."""

from kivonat.errors import Refused
from kivonat.messages import MAX_TEXT_CHARACTERS

MAX_BYTES = 100_000_000  # of a file, or of one line of JSON Lines
MAX_UNPACKED_BYTES = 50_000_000
MAX_PDF_PAGES = 3_000
MAX_HTML_TAGS = 200_000
MAX_HTML_DEPTH = 5_000
MAX_HTML_ATTRIBUTES = 500  # of one tag
MAX_HTML_SELECTORS = 100_000
MAX_HTML_MATCHES = 3_000_000
MAX_HTML_HIDING = 5  # formatting tags that hide their text, open at once
MAX_MHTML_SECONDS = 3  # of CPU time, to unpack it
MAX_MHTML_MEGABYTES = 400
MAX_DOCX_NODES = 1_000_000  # elements and attributes
MAX_DOCX_PARAGRAPHS = 100_000
MAX_DOCX_DEPTH = 100
MAX_RTF_COMMANDS = 2_000_000
MAX_RTF_DEPTH = 1_000
MAX_JSON_VALUES = 3_000_000
MAX_CELLS = 5_000_000
MAX_UNPACKED_WORKBOOK_BYTES = 500_000_000


def pdf_allowance(size: int) -> tuple[int, int]:
    """CPU seconds and megabytes of memory for a file of this many bytes."""
    return 3 + size // 100_000, 400 + size // 250_000


def over_limit(what: str, limit: int, unit: str) -> Refused:
    return Refused("too_large", f"the {what} is over the limit of {limit:,} {unit}")


def too_many_bytes(what: str) -> Refused:
    return over_limit(what, MAX_BYTES // 1_000_000, "MB")


def too_much_text() -> Refused:
    return over_limit("text", MAX_TEXT_CHARACTERS, "characters")
