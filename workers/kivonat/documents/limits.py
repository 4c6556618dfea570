"""How much is read before an input is refused."""

from kivonat.errors import Refused

MAX_BYTES = 100_000_000  # of a file, or of one line of JSON Lines
MAX_UNPACKED_BYTES = 50_000_000
MAX_PDF_PAGES = 3_000


def too_many_bytes(what: str) -> Refused:
    return Refused("too_large", f"the {what} is over the limit of {MAX_BYTES // 1_000_000} MB")
