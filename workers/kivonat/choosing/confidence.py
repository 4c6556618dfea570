"""How likely a card is to tell its reader the dispute, a holding and who won, with nothing that misleads."""

from math import prod

from kivonat.choosing.candidates import Candidates
from kivonat.choosing.purposes import Prospects
from kivonat.choosing.story import chances_of_telling

# The models aim at an editor's first choices, and a card passes with less. This power brings the mean
# confidence to the share of cards that pass, which `benchmarks/cards.py` prints side by side.
_CALIBRATION = 0.15


def confidence_in(candidates: Candidates, prospects: Prospects, rows: list[int]) -> float:
    """The product of the models' own chances, as if they were independent."""
    told = [1 - (1 - each[rows]).prod() for each in chances_of_telling(candidates, prospects)]
    # To take a party's words for a lower court's is a small fault beside taking either for this court's.
    labels = [candidates.labels[row] for row in rows]
    voices = [label.certainty ** (1 if label.speaker in ("reasoning", "facts") else 0.25) for label in labels]
    return float((prod(told) * prod(voices) ** 0.5 * prospects.useful[rows].mean()) ** _CALIBRATION)
