"""A trained part of a model, such as its ranker: one file, with its weights stored by name."""

from collections.abc import Iterable
from pathlib import Path
from typing import ClassVar, Self
from zlib import crc32

import msgspec


class Part(msgspec.Struct, kw_only=True, dict=True):
    """A feature that a later release adds has no weight in an older file, and so counts for nothing."""

    FILE: ClassVar[str]

    trained_on: list[int] = []  # fingerprints, so that the lab never scores a part on what it learned

    @classmethod
    def load(cls, folder: Path) -> Self:
        return msgspec.msgpack.decode((folder / cls.FILE).read_bytes(), type=cls)

    def save(self, folder: Path) -> None:
        (folder / self.FILE).write_bytes(msgspec.msgpack.encode(self))

    def has_seen(self, texts: Iterable[str]) -> bool:
        return not set(self.trained_on).isdisjoint(map(fingerprint, texts))


def fingerprint(text: str) -> int:
    return crc32("".join(text.split()).encode(errors="replace"))
