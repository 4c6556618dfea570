"""What a run of the stages is set up with."""

from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

import msgspec

from kivonat.errors import SetupError
from kivonat.languages import LanguageCode
from kivonat.models.encoder import require_encoder
from kivonat.models.entailment import require_entailment
from kivonat.models.folder import Model, load_model, model_for

Method = Literal["kivonat", "jogtar"]
Vectoriser = Literal["tfidf", "fasttext", "encoder"]
Selector = Literal["textrank", "kmeans", "ranker"]
Switch = Literal["on", "off"]
Count = Literal["fixed", "kmeans", "fitted"]

MOST_SENTENCES = 20
_SELECTORS: dict[Method, Selector] = {"kivonat": "ranker", "jogtar": "textrank"}


@dataclass(frozen=True, kw_only=True)
class Setup:
    """How extracts are made.

    Parameters
    ----------
    method
        `kivonat` is the learned ranker. `jogtar` is the published method: fastText and TextRank.
    model
        A folder made by `kivonat train`, or a fastText `.bin`. Without it, the language's default.
    language
        The language of decisions that do not state theirs. Without it, it is read from the text.
    vectoriser
        How sentences are compared. `encoder` needs the extra of that name.
    selector
        How sentences are chosen. Without it, as the method says.
    filter
        With `off`, headers, costs and signatures may be chosen too.
    count
        How many sentences: --sentences, as many as K-Means finds topics, or by the text's length.
    sentences
        The fixed count.
    entailment
        Check written summaries with an entailment model too. It needs the extra of that name.
    """

    method: Method = "kivonat"
    model: Path | None = None
    language: LanguageCode | None = None
    vectoriser: Vectoriser = "fasttext"
    selector: Selector | None = None
    filter: Switch = "on"
    count: Count = "fixed"
    sentences: int = 4
    entailment: bool = False

    @property
    def chosen_selector(self) -> Selector:
        return self.selector or _SELECTORS[self.method]

    @cached_property
    def name(self) -> str:
        """The method, then each option that departs from it: `jogtar vectoriser=tfidf`."""
        method: Method = "kivonat" if self.chosen_selector == "ranker" else "jogtar"
        usual = vars(Setup(selector=_SELECTORS[method]))
        given = vars(self) | {"selector": self.chosen_selector}
        options = ("vectoriser", "selector", "filter", "count", "sentences")
        return " ".join([method, *(f"{key}={given[key]}" for key in options if given[key] != usual[key])])

    def model_for(self, language: str) -> Model:
        return model_for(language, self.model)

    def verify(self) -> None:
        """Raise SetupError now for what would otherwise fail on the first decision."""
        try:
            msgspec.convert(asdict(self) | {"model": None}, Setup)
        except msgspec.ValidationError as error:
            raise SetupError(f"wrong option: {error}") from None
        if not 1 <= self.sentences <= MOST_SENTENCES:
            raise SetupError(f"--sentences takes 1 to {MOST_SENTENCES}")
        if self.count != "fixed" and self.sentences != Setup.sentences:
            raise SetupError(f"--sentences is the fixed count, so it does not go with --count {self.count}")
        if self.vectoriser == "encoder":
            require_encoder()
        if self.entailment:
            require_entailment()
        if self.model:
            load_model(self.model)
