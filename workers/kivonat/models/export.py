"""Write a trained fastText model in our compact form."""

from pathlib import Path
from typing import Any

import numpy as np

from kivonat.errors import SetupError

_ROWS_AT_ONCE = 50_000


def load_fasttext(path: Path) -> Any:
    import fasttext

    try:
        model = fasttext.load_model(str(path))
    except (ValueError, MemoryError, RuntimeError) as error:
        raise SetupError(f"{path} is neither a model folder nor a fastText .bin") from error
    if model.is_quantized():
        raise SetupError(f"{path} is quantized (.ftz); give the .bin that it was made from")
    return model


def export_vectors(model: Any, folder: Path, most_words: int) -> tuple[int, int]:
    """Write the vector files, and return the shortest and longest subword length."""
    all_words, all_counts = model.get_words(include_freq=True, on_unicode_error="replace")
    words = all_words[:most_words]
    # A view, since the buckets of a published model take gigabytes.
    buckets = np.asarray(model.f.getInputMatrix())[len(all_words) :]
    parts = [np.array([model.get_word_vector(word) for word in words])]
    parts += [buckets[at : at + _ROWS_AT_ONCE] for at in range(0, len(buckets), _ROWS_AT_ONCE)]
    if not all(np.isfinite(part).all() for part in parts):
        raise SetupError("the fastText model holds values that are not numbers; train it again")
    scales = [np.maximum(np.abs(part).max(axis=1), 1e-12) / 127 for part in parts]
    rows = [np.rint(part / scale[:, None]).astype(np.int8) for part, scale in zip(parts, scales, strict=True)]

    (folder / "words.txt").write_bytes("\n".join(words).encode())
    np.save(folder / "rows.npy", np.concatenate(rows))
    np.save(folder / "scales.npy", np.concatenate(scales).astype(np.float32))
    np.save(folder / "counts.npy", np.asarray(all_counts[:most_words], np.float32))
    settings = model.f.getArgs()
    return settings.minn, settings.maxn
