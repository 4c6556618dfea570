"""A card's warnings, in the reader's language."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from kivonat.display.card import Case, date_of
from kivonat.display.tidying import tidy
from kivonat.languages.card import card_table
from kivonat.messages import LaterTreatment


class Found(Case, Protocol):
    """A decision as an index gives it."""

    warnings: list[LaterTreatment]


class Caution(NamedTuple):
    what: str
    later: str  # the later decision's court, number and date
    sentence: str
    notes: list[str]
    warning: LaterTreatment


def cautions_of(warnings: Sequence[LaterTreatment], reader: str) -> list[Caution]:
    words = card_table(reader).words
    cautions = []
    for each in warnings:
        later = [each.court, each.case_number or each.by, date_of(each.decided, words)]
        doubts = {"by_number_alone": each.by_number_alone, "is_disturbed": each.is_disturbed}
        cautions.append(
            Caution(
                words.warnings[f"{each.treatment}_in_part" if each.in_part else each.treatment],
                " · ".join(filter(None, later)),
                tidy(each.sentence.text, each.language, each.case_number),
                [words.warnings[name] for name, applies in doubts.items() if applies],
                each,
            )
        )
    return cautions
