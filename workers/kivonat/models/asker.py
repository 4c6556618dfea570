"""What `ask` and `rerank` have learned: weights for decisions, and for archives."""

from pathlib import Path
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from kivonat.languages import DEFAULT_LANGUAGE
from kivonat.models import asker_format_1
from kivonat.models.folder import default_model, load_model
from kivonat.models.part import Part


class AskWeights(Struct):
    cases: dict[str, float]  # question to question
    quality: dict[str, float]  # of an answer, whatever was asked; if empty, `answers` weighs its traits
    answers: dict[str, float]  # question to answer, given those two scores


class Spread(Struct):
    """In how many of some decisions each term is. The rarest terms are left out."""

    decisions: int
    counts: dict[str, int]


class Gate(Struct):
    """Whether a decision answers, by its match alone."""

    weights: dict[str, float]
    answers_from: float
    related_from: float


class DecisionWeights(Struct):
    cases: dict[str, float]
    sentences: dict[str, float]
    gate: Gate
    spread: Spread


class Asker(Part):
    FILE: ClassVar[str] = "asker.msgpack"

    plain: AskWeights
    with_encoder: AskWeights | None = None  # if that extra was installed in training
    decisions: DecisionWeights | None = None  # for `ask`; the others are for `rerank`

    def migrated(self) -> Self:
        if self.format > 1:
            return self
        encoded = self.with_encoder and _from_format_1(self.with_encoder)
        return replace(self, plain=_from_format_1(self.plain), with_encoder=encoded)


def _from_format_1(old: AskWeights) -> AskWeights:
    """Such an asker served decisions and archives alike, and ignored the features of the other kind."""
    traits = dict.fromkeys(asker_format_1.TRAITS, 0.0)
    answers = dict.fromkeys(asker_format_1.ANSWERS, 0.0) | old.answers
    return AskWeights(
        cases=dict.fromkeys(asker_format_1.CASES, 0.0) | old.cases,
        quality=traits | old.quality if old.quality else {},
        answers=answers if old.quality else traits | answers,
    )


def asker_of(path: Path | None) -> Asker:
    """The weights suit any language, so one default serves all."""
    return (load_model(path) if path else default_model(DEFAULT_LANGUAGE)).part(Asker, DEFAULT_LANGUAGE)


def weights_for_decisions(asker: Asker) -> DecisionWeights:
    """The default's, if this one was trained on an archive, or before passages were ranked."""
    weights = asker.decisions or asker_of(None).decisions
    assert weights is not None
    return weights
