"""Which files a list of paths means, and the id of each."""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import NamedTuple

from kivonat.errors import Refused
from kivonat.languages.marks import normalised

STANDARD_INPUT = Path("-")
# In a folder that `collect` fills.
COLLECTED_LISTING, COLLECTED_STATE = "listing.jsonl", ".collect.sqlite"

_SKIPPED = re.compile(r"(?i)\.|~\$|(thumbs\.db|desktop\.ini|__MACOSX)$")
# Case numbers hold dots, so what follows the last one is not always an extension.
_EXTENSION = re.compile(r"(?<=.)\.[A-Za-z][A-Za-z0-9]{1,5}$")
_LONGEST_ID = 500


class Found(NamedTuple):
    path: Path
    problem: Refused | None = None


def files_under(path: Path) -> Iterator[Found]:
    if path == STANDARD_INPUT or not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir may raise)
        yield Found(path)
        return
    files = _walk(path, set())
    yield next(files, Found(path, Refused("not_a_decision", "the folder holds no files")))
    yield from files


def _walk(folder: Path, visited: set[Path]) -> Iterator[Found]:
    if folder.resolve() in visited:  # a link that leads back
        return
    visited.add(folder.resolve())
    try:
        names = sorted(child.name for child in folder.iterdir() if not _SKIPPED.match(child.name))
    except OSError as error:
        yield Found(folder, unreadable(error))
        return
    for path in (folder / name for name in names):
        try:
            if path.is_dir():
                yield from _walk(path, visited)
            elif path.is_file() or not path.exists():
                yield Found(path)
            else:  # a pipe would block the batch for ever
                yield Found(path, Refused("unreadable", "not an ordinary file"))
        except OSError as error:
            yield Found(path, unreadable(error))


def unreadable(error: OSError) -> Refused:
    missing = isinstance(error, FileNotFoundError)
    return Refused("unreadable", "no such file or folder" if missing else error.strerror or str(error))


def name_of(path: PurePath | str) -> str:
    """A name that JSON can hold, whatever bytes the file system gave."""
    return normalised("NFC", os.fsencode(path).decode(errors="backslashreplace"))


def stem_of(name: str) -> str:
    return _EXTENSION.sub("", PurePath(name).name)[-_LONGEST_ID:] or "upload"


class Ids:
    """Gives a file its stem or, where another file took that, as much of its path as tells them apart."""

    def __init__(self) -> None:
        self._owners: dict[str, str] = {}

    def of(self, path: Path) -> str:
        owner = os.path.realpath(path)
        parts = PurePath(name_of(path.absolute())).parts
        tails = (PurePath(*parts[-count:]).as_posix()[-_LONGEST_ID:] for count in range(1, len(parts) + 1))
        stem = "stdin" if path == STANDARD_INPUT else stem_of(parts[-1])
        choices = (stem, *tails, f"{stem}-{len(self._owners)}")
        return next(id for id in choices if self._owners.setdefault(id, owner) == owner)
