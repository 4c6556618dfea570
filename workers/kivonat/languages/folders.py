"""Finds the languages' folders, and reads their tables."""

import os
import re
import tomllib
from pathlib import Path
from typing import TypeVar

import msgspec

from kivonat.errors import SetupError

DEFAULT_LANGUAGE = "hu"
PATH_VARIABLE = "KIVONAT_LANGUAGE_PATH"

Table = TypeVar("Table")


def _find_folders() -> dict[str, Path]:
    added = [Path(each).resolve() for each in os.environ.get(PATH_VARIABLE, "").split(os.pathsep) if each]
    folders: dict[str, Path] = {}
    for parent in dict.fromkeys([Path(__file__).parent, *added]):
        found = sorted(table.parent for table in parent.glob("*/spelling.toml"))
        if not found:
            raise SetupError(f"{PATH_VARIABLE} names {parent}, but no folder in it has a spelling.toml")
        for folder in found:
            if not re.fullmatch("[a-z]{2,3}", folder.name):
                raise SetupError(f"{folder} must be named by its language's code: two or three small letters")
            if folder.name in folders:
                raise SetupError(f"{folder} and {folders[folder.name]} are the same language")
            folders[folder.name] = folder
    return {DEFAULT_LANGUAGE: folders[DEFAULT_LANGUAGE]} | folders


FOLDERS = _find_folders()  # by code, the default first


def has_table(language: str, name: str) -> bool:
    """False too for a language that is not installed."""
    return language in FOLDERS and (FOLDERS[language] / f"{name}.toml").exists()


def read_table(language: str, name: str, shape: type[Table]) -> Table:
    path = FOLDERS[language] / f"{name}.toml"
    try:
        return msgspec.convert(tomllib.loads(path.read_text("utf-8")), shape)
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise SetupError(f"cannot read the table {path}: {error}") from error


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
