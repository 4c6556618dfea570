"""A trained part of a model, such as its ranker: one file, with its weights stored by name."""

from collections.abc import Iterable
from pathlib import Path
from typing import ClassVar, Self
from zlib import crc32

import msgspec

from kivonat.errors import SetupError

# Raise it when a part's features change, and say in `migrated` what becomes of the older weights.
PART_FORMAT = 2


class Part(msgspec.Struct, kw_only=True, dict=True):
    """A feature with no weight is an error, unless `migrated` gives it one on purpose."""

    FILE: ClassVar[str]

    format: int = 1  # of the file that it was read from; the first files did not say
    trained_on: list[int] = []  # fingerprints, so that the lab never scores a part on what it learned

    @classmethod
    def load(cls, folder: Path) -> Self:
        path = folder / cls.FILE
        try:
            part = msgspec.msgpack.decode(path.read_bytes(), type=cls)
        except msgspec.DecodeError as error:
            raise SetupError(f"this release cannot read {path}: {error}") from None
        if part.format > PART_FORMAT:
            raise SetupError(f"{path} has format {part.format}; this release reads up to {PART_FORMAT}")
        return part.migrated()

    def migrated(self) -> Self:
        """This part with today's features, whichever format it was stored in."""
        return self

    def save(self, folder: Path) -> None:
        current = msgspec.structs.replace(self, format=PART_FORMAT)
        (folder / self.FILE).write_bytes(msgspec.msgpack.encode(current))

    def has_seen(self, texts: Iterable[str]) -> bool:
        return not set(self.trained_on).isdisjoint(map(fingerprint, texts))


def fingerprint(text: str) -> int:
    return crc32("".join(text.split()).encode(errors="replace"))
