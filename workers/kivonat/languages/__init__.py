"""What the stages know about each language. A language is a folder of tables."""

import tomllib
from pathlib import Path
from typing import Literal, TypeVar, get_args

import msgspec

LanguageCode = Literal["hu", "en"]
LANGUAGES: tuple[LanguageCode, ...] = get_args(LanguageCode)

Table = TypeVar("Table")


def folder_of(language: str) -> Path:
    return Path(__file__).parent / language


def read_table(language: str, name: str, shape: type[Table]) -> Table:
    with (folder_of(language) / f"{name}.toml").open("rb") as file:
        return msgspec.convert(tomllib.load(file), shape)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
