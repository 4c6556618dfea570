"""Which file a listing's row names. The name may have been written on another system."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from kivonat.documents.files import name_of, stem_of
from kivonat.languages.spelling import clean_characters

Parts = tuple[str, ...]

_ABSOLUTE = re.compile(r"[/\\]|[A-Za-z]:[/\\]")
_DEEPEST = 50


class Finder:
    """A name means the files whose path ends with it. Case, and a missing extension, do not matter."""

    def __init__(self, files: Iterable[Path], names: Iterable[str], folders: Iterable[Path]) -> None:
        """Where a name fits several files, the one that it leads to from one of the `folders` is meant."""
        self._folders = {_folded(_parts_of_path(folder)) for folder in folders}
        self._known: dict[str, list[Path]] = {}
        self._ending: dict[Parts, list[Path]] = defaultdict(list)
        self._ending_but_for_extension: dict[Parts, list[Path]] = defaultdict(list)
        wanted = {ending for name in names for ending in _endings_meant(name)}
        for file in files:
            parts = _folded(_parts_of_path(file))
            bare = (*parts[:-1], stem_of(parts[-1])) if parts else ()
            for index, path in ((self._ending, parts), (self._ending_but_for_extension, bare)):
                for ending in wanted.intersection(_endings(path)):
                    index[ending].append(file)

    def files_named(self, name: str) -> list[Path]:
        if name not in self._known:
            self._known[name] = self._find(name)
        return self._known[name]

    def _find(self, name: str) -> list[Path]:
        for ending in _endings_meant(name):
            files = self._ending.get(ending) or self._ending_but_for_extension.get(ending, [])
            if len(files) > 1:
                files = [f for f in files if self._starts_at_a_folder(f, len(ending))] or files
                written = _parts(name)[-1]
                files = [f for f in files if written in (name_of(f.name), stem_of(name_of(f.name)))] or files
            if files:
                return files
        return []

    def _starts_at_a_folder(self, file: Path, depth: int) -> bool:
        return _folded(_parts_of_path(file))[:-depth] in self._folders


def last_part(name: str) -> str:
    return (_parts(name) or (name,))[-1]


def _endings_meant(name: str) -> list[Parts]:
    """The longest first. Of a whole path any ending will do, since the files may have been moved since."""
    parts = _folded(_parts(name))
    return _endings(parts) if _ABSOLUTE.match(name) else [parts]


def _endings(parts: Parts) -> list[Parts]:
    return [parts[at:] for at in range(max(0, len(parts) - _DEEPEST), len(parts))]


def _parts_of_path(path: Path) -> Parts:
    return _parts(clean_characters(name_of(os.path.abspath(path))))  # noqa: PTH100 (links are not followed)


def _parts(name: str) -> Parts:
    return tuple(part for part in map(str.strip, re.split(r"[/\\]", name)) if part not in ("", ".", ".."))


def _folded(parts: Parts) -> Parts:
    return tuple(map(str.casefold, parts))
