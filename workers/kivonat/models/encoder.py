"""The multilingual BERT-family sentence encoder, which is an extra."""

import os
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np

from kivonat.errors import SetupError, require_extra
from kivonat.models.vectors import Floats

ENCODER = os.environ.get(
    "KIVONAT_ENCODER_MODEL", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
)


def has_encoder() -> bool:
    return find_spec("sentence_transformers") is not None


def require_encoder() -> None:
    require_extra("encoder", "sentence_transformers")


def encode(sentences: Sequence[str]) -> Floats:
    """Unit vectors, a row each. The encoder reads a sentence's first 128 tokens."""
    vectors = _encoder().encode(list(sentences) or [""], normalize_embeddings=True, show_progress_bar=False)
    return np.asarray(vectors, np.float32)[: len(sentences)]


@cache
def _encoder() -> Any:
    require_encoder()
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.disable_progress_bar()
    try:
        return SentenceTransformer(ENCODER)
    except (OSError, ValueError) as error:
        raise SetupError(f"cannot load the encoder {ENCODER}: {error}") from None
