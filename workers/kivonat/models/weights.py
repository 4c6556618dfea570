"""Weights are stored by their features' names, and the two must agree."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from kivonat.errors import SetupError

Weight = TypeVar("Weight")


def in_order(weights: Mapping[str, Weight], features: Sequence[str], part: str) -> list[Weight]:
    """A weight for each feature. The part must have these and no others."""
    require_weights(weights, features, part)
    if len(weights) > len(features):
        unknown = _listed(weights.keys() - features)
        raise SetupError(
            f"the model's {part} weighs features that this release lacks: {unknown}; train it again"
        )
    return [weights[name] for name in features]


def require_weights(weights: Mapping[str, object], features: Collection[str], part: str) -> None:
    if missing := [name for name in features if name not in weights]:
        raise SetupError(f"the model's {part} has no weight for {_listed(missing)}; train it again")


def _listed(names: Collection[str]) -> str:
    return ", ".join(f"`{name}`" for name in sorted(names))
