"""What the stages have made of one decision so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from kivonat.messages import Decision, StageName

Made = TypeVar("Made")


@dataclass(frozen=True)
class Dossier:
    by_type: Mapping[type, Any]
    seconds: Mapping[StageName, float] = field(default_factory=dict)  # that each stage took

    @classmethod
    def of(cls, decision: Decision) -> "Dossier":
        return cls({Decision: decision})

    def __getitem__(self, kind: type[Made]) -> Made:
        return cast(Made, self.by_type[kind])

    def adding(self, made: object, stage: StageName, seconds: float) -> "Dossier":
        return Dossier({**self.by_type, type(made): made}, {**self.seconds, stage: round(seconds, 6)})
