"""The multilingual entailment model, which is an extra, and what `check` has learned to make of it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Any, ClassVar
from unittest.mock import patch
from zlib import crc32

import numpy as np

from kivonat.errors import SetupError, require_extra
from kivonat.models.part import Part
from kivonat.models.vectors import Floats, Indexes

ENTAILMENT_MODEL = (
    os.environ.get("KIVONAT_ENTAILMENT_MODEL") or "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
)
LABELS = ("entailment", "neutral", "contradiction")

_BATCH = 8
_MOST_TOKENS = 512
LAYER = -3  # the last two keep less of the single words


class EntailmentWeights(Part):
    FILE: ClassVar[str] = "entailment.msgpack"

    made_for: int  # the `fingerprint` of one entailment model; no other has the same states
    token_weights: list[float]  # on a token's state, then a constant: the log odds that it is the mistake
    weights: dict[str, float]  # their sum is the log odds that a claim is wrong
    supported_below: float
    contradicted_above: float


@dataclass(frozen=True)
class Entailment:
    """How the model reads a claim beside a passage."""

    log_chances: Floats  # of `LABELS`
    states: Floats  # a row for each token of the claim
    spans: Indexes  # of those tokens


def require_entailment() -> None:
    require_extra("entailment", "torch", "transformers")


class Entailer:
    def __init__(self, name: str) -> None:
        self._tokenizer, self._network = _load(name)
        columns = {label.lower(): column for column, label in self._network.config.id2label.items()}
        if columns.keys() != set(LABELS):
            raise SetupError(f"{name} is no entailment model: its labels are not {', '.join(LABELS)}")
        self._columns = [columns[label] for label in LABELS]
        last_layer = list(self._network.parameters())[-2]
        self.fingerprint = crc32(last_layer.detach().bfloat16().float().numpy().tobytes())

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Entailment]:
        """Each pair is a passage and a claim. Those of like length share a batch, to save padding."""
        ordered = sorted(dict.fromkeys(pairs), key=lambda pair: sum(map(len, pair)))
        batches = (ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH))
        found = dict(zip(ordered, chain.from_iterable(map(self._read_batch, batches)), strict=True))
        return [found[pair] for pair in pairs]

    def _read_batch(self, pairs: list[tuple[str, str]]) -> list[Entailment]:
        inputs = self._tokenizer(
            [passage for passage, _ in pairs],
            [claim for _, claim in pairs],
            padding=True,
            truncation=True,
            max_length=_MOST_TOKENS,
            split_special_tokens=True,  # `[SEP]` in a text is text
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        spans = inputs.pop("offset_mapping").numpy()
        outputs = self._network(**inputs, output_hidden_states=True)
        log_chances = outputs.logits.float().log_softmax(-1).numpy()[:, self._columns]
        states = outputs.hidden_states[LAYER].float().numpy()
        in_claim = np.array([inputs.sequence_ids(row) for row in range(len(pairs))]) == 1
        return [
            Entailment(log_chances[row], states[row, tokens], spans[row, tokens])
            for row, tokens in enumerate(in_claim)
        ]


@cache
def entailer() -> Entailer:
    return Entailer(ENTAILMENT_MODEL)


def _load(name: str) -> tuple[Any, Any]:
    require_entailment()
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer
    from transformers.utils import logging

    logging.disable_progress_bar()
    # bfloat16 is three times as fast where the processor has it, and slower where it has not.
    has_bfloat16 = any(has for feature, has in torch.cpu.get_capabilities().items() if "bf16" in feature)
    try:
        # DeBERTa's code asks for a compiler that torch has dropped. The transformers that mends
        # this needs a later `click` than Faust allows.
        with patch.object(torch.jit, "script", lambda function: function, create=True):
            network = AutoModelForSequenceClassification.from_pretrained(
                name, dtype=torch.bfloat16 if has_bfloat16 else torch.float32
            )
        return AutoTokenizer.from_pretrained(name), network.requires_grad_(False)
    except (OSError, ValueError) as error:
        raise SetupError(f"cannot load the entailment model {name}: {error}") from None
