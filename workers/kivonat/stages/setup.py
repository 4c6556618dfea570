"""What a run of the stages is set up with."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

import msgspec

from kivonat.errors import SetupError
from kivonat.languages import LanguageCode
from kivonat.models.folder import Model, load_model, model_for


@dataclass(frozen=True, kw_only=True)
class Setup:
    """How extracts are made.

    Parameters
    ----------
    method
        How sentences are chosen. `jogtar` is the published method: fastText and TextRank.
    model
        A folder made by `kivonat train`, or a fastText `.bin`. Without it, the language's default.
    language
        The language of decisions that do not state theirs. Without it, it is read from the text.
    """

    method: Literal["jogtar"] = "jogtar"
    model: Path | None = None
    language: LanguageCode | None = None

    def model_for(self, language: str) -> Model:
        return model_for(language, self.model)

    def verify(self) -> None:
        """Raise SetupError now for what would otherwise fail on the first decision."""
        try:
            msgspec.convert(asdict(self) | {"model": None}, Setup)
        except msgspec.ValidationError as error:
            raise SetupError(f"wrong option: {error}") from None
        if self.model:
            load_model(self.model)
