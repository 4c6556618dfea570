"""What `ask` and `rerank` have learned: weights for the two stages of ranking."""

from pathlib import Path
from typing import ClassVar

from msgspec import Struct

from kivonat.languages import DEFAULT_LANGUAGE
from kivonat.models.folder import default_model, load_model
from kivonat.models.part import Part


class Stages(Struct):
    cases: dict[str, float]  # question to question
    quality: dict[str, float]  # of an answer, whatever was asked
    answers: dict[str, float]  # question to answer, given those two scores


class Asker(Part):
    FILE: ClassVar[str] = "asker.msgpack"

    plain: Stages
    with_encoder: Stages | None = None  # if that extra was installed in training


def asker_of(path: Path | None) -> Asker:
    """The weights suit any language, so one default serves all."""
    return (load_model(path) if path else default_model(DEFAULT_LANGUAGE)).part(Asker, DEFAULT_LANGUAGE)
