"""A model on disk: a folder with a manifest. A user's fastText `.bin` is converted to one, once."""

import hashlib
import shutil
import tempfile
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

import msgspec
from msgspec import Struct
from platformdirs import user_cache_path

from kivonat.errors import SetupError
from kivonat.languages import language_for
from kivonat.models.export import export_vectors, load_fasttext
from kivonat.models.lexicon import Lexicon
from kivonat.models.part import Part
from kivonat.models.vectors import WordVectors

FORMAT = 1
MANIFEST = "model.json"
_MOST_CONVERTED_WORDS = 200_000

StoredPart = TypeVar("StoredPart", bound=Part)


class Manifest(Struct, kw_only=True):
    format: int = FORMAT
    language: str | None  # a converted `.bin` does not say
    subword_lengths: tuple[int, int]
    digests: dict[str, str]  # of every other file, by name


@dataclass
class Model:
    folder: Path
    manifest: Manifest
    name: str
    vectors: WordVectors
    _lexicons: dict[str, Lexicon] = field(default_factory=dict)
    _parts: dict[type, Part] = field(default_factory=dict)
    left_out: frozenset[type[Part]] = frozenset()

    def part(self, kind: type[StoredPart], language: str) -> StoredPart:
        """A trained part of this model, or of the language's default where this one has none."""
        if kind not in self._parts:
            if kind.FILE not in self.manifest.digests:
                if self is default_model(language):
                    raise SetupError(f"the default model for {language} has no {kind.FILE}")
                return default_model(language).part(kind, language)
            self._parts[kind] = kind.load(self.folder)
        return cast(StoredPart, self._parts[kind])

    def optional_part(self, kind: type[StoredPart], language: str) -> StoredPart | None:
        """Of a kind that not every language has."""
        exists = self.has_own(kind) or default_has(kind, language)
        return self.part(kind, language) if exists and kind not in self.left_out else None

    def has_own(self, kind: type[Part]) -> bool:
        return kind in self._parts or kind.FILE in self.manifest.digests

    @property
    def vectors_digest(self) -> str:
        return self.manifest.digests["rows.npy"]

    def without(self, *kinds: type[Part]) -> "Model":
        return replace(self, left_out=self.left_out | frozenset(kinds))

    def with_parts(self, *parts: Part) -> "Model":
        """This model with newly trained parts, in memory."""
        added = {type(part): part for part in parts}
        return replace(self, _parts=self._parts | added, left_out=self.left_out - added.keys())

    def lexicon(self, language: str) -> Lexicon:
        if language not in self._lexicons:
            self._lexicons[language] = Lexicon(self.vectors, language)
        return self._lexicons[language]


def model_for(language: str, path: Path | None) -> Model:
    """The user's model for decisions in its language, and the default for the others."""
    if path and (model := load_model(path)).manifest.language in (language, None):
        return model
    return default_model(language)


def has_default_model(language: str) -> bool:
    """A new language has none until its first is trained."""
    return (language_for(language).folder / "model" / MANIFEST).exists()


def default_has(kind: type[Part], language: str) -> bool:
    return has_default_model(language) and default_model(language).has_own(kind)


@cache
def default_model(language: str) -> Model:
    return open_model(language_for(language).folder / "model")


@cache
def load_model(path: Path) -> Model:
    return open_model(_converted(path) if path.is_file() else path)


def read_manifest(folder: Path) -> Manifest:
    try:
        stored = (folder / MANIFEST).read_bytes()
        if (found := msgspec.json.decode(stored, type=dict).get("format")) != FORMAT:
            raise SetupError(f"the model in {folder} has format {found}; this release reads format {FORMAT}")
        return msgspec.json.decode(stored, type=Manifest)
    except (OSError, msgspec.DecodeError) as error:
        raise SetupError(f"{folder} holds no usable model: {error}") from error


def open_model(folder: Path) -> Model:
    manifest = read_manifest(folder)
    try:
        damaged = [name for name, digest in manifest.digests.items() if _digest(folder / name) != digest]
    except OSError as error:
        raise SetupError(f"{folder} holds no usable model: {error}") from error
    if damaged:
        raise SetupError(f"the model in {folder} is damaged: {', '.join(damaged)} changed after training")
    name = (
        f"{manifest.language or 'fasttext'}-{hashlib.sha256(msgspec.json.encode(manifest)).hexdigest()[:12]}"
    )
    return Model(folder, manifest, name, WordVectors(folder, manifest.subword_lengths))


def write_manifest(folder: Path, language: str | None, subword_lengths: tuple[int, int]) -> None:
    """Seal a folder whose other files are all written."""
    digests = {path.name: _digest(path) for path in sorted(folder.iterdir()) if path.name != MANIFEST}
    manifest = Manifest(language=language, subword_lengths=subword_lengths, digests=digests)
    (folder / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")


def copy_model(source: Model, folder: Path) -> tuple[int, int]:
    for name in source.manifest.digests.keys() - {kind.FILE for kind in source.left_out}:
        shutil.copyfile(source.folder / name, folder / name)
    return source.manifest.subword_lengths


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _converted(binary: Path) -> Path:
    stat = binary.stat()
    identity = hashlib.sha256(f"{FORMAT} {binary.resolve()} {stat.st_size} {stat.st_mtime_ns}".encode())
    folder = user_cache_path("kivonat", ensure_exists=True) / f"model-{identity.hexdigest()[:16]}"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch) / "model"
            draft.mkdir()
            write_manifest(draft, None, export_vectors(load_fasttext(binary), draft, _MOST_CONVERTED_WORDS))
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():  # otherwise another worker finished first
                    raise
    return folder
