"""Kivonat: the four sentences of a court decision that tell a lawyer whether to read on."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from kivonat.errors import Refused, SetupError
from kivonat.messages import Decision, Result
from kivonat.messages.dates import checked_date

if TYPE_CHECKING:
    from kivonat.languages import LanguageCode

__all__ = ["Decision", "Refused", "Result", "SetupError", "extract"]


def extract(
    text: str | Decision,
    *,
    language: "LanguageCode | None" = None,
    model: str | PathLike[str] | None = None,
    explain: bool = False,
    **method: Any,
) -> Result:
    """Summarise one decision in this process. The options are those of `kivonat extract`.

    Raises Refused for a text that is too long or in an unsupported language, or a date that cannot be
    one, and SetupError for a bad model or option.
    """
    # Imported here, so that commands which need no stage do not load numpy.
    from kivonat.stages.pipeline import summarise
    from kivonat.stages.setup import Setup

    if not isinstance(text, str | Decision):
        raise TypeError(f"extract() takes a str or a Decision, not {type(text).__name__}")
    setup = Setup(language=language, model=Path(model) if model else None, **method)
    setup.verify()
    decision = text if isinstance(text, Decision) else Decision("text", text)
    decided = decision.decided and checked_date(decision.decided)
    return summarise(replace(decision, decided=decided), setup, explain=explain)
