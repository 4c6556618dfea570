"""The entailment model's readings, kept on disk, so that training again takes seconds."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from kivonat.models.entailment import LAYER, Entailment, entailer

_PAIRS_AT_ONCE = 128


def cached_readings(pairs: Sequence[tuple[str, str]]) -> list[Entailment]:
    folder = user_cache_path("kivonat") / f"entailment-{entailer().fingerprint}-layer{LAYER}"
    folder.mkdir(parents=True, exist_ok=True)
    paths = {pair: folder / _file_name(pair) for pair in pairs}
    missing = [pair for pair, path in paths.items() if not path.exists()]
    for start in range(0, len(missing), _PAIRS_AT_ONCE):
        some = missing[start : start + _PAIRS_AT_ONCE]
        for pair, reading in zip(some, entailer().read(some), strict=True):
            np.savez(draft := folder / "draft.npz", **vars(reading))
            draft.replace(paths[pair])
    return [_loaded(paths[pair]) for pair in pairs]


def _file_name(pair: tuple[str, str]) -> str:
    return hashlib.sha256("\0".join(pair).encode()).hexdigest() + ".npz"


def _loaded(path: Path) -> Entailment:
    with np.load(path) as stored:
        return Entailment(**stored)
