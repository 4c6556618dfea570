"""How a claim stands against its twins. A twin's lead is how much less wrong it looks, in log odds."""

from collections.abc import Iterable
from typing import Literal

import numpy as np

from kivonat.models.vectors import Floats

Standing = Literal["beaten", "close", "clear"]

# By kind of twin. A negation is seldom worded as the decision words it, so its twin only blocks support.
_CLOSE_ABOVE = {"party": -0.2, "negation": 0.2}
_BEATEN_ABOVE = {"party": 1.0, "negation": np.inf}


def standing_of(claim: Floats, twins: Iterable[tuple[str, Floats]]) -> Standing:
    """From the doubts of their words."""
    own = np.logaddexp.reduce(claim, axis=None)
    leads = [(kind, own - np.logaddexp.reduce(twin, axis=None)) for kind, twin in twins]
    if any(lead > _BEATEN_ABOVE[kind] for kind, lead in leads):
        return "beaten"
    return "close" if any(lead > _CLOSE_ABOVE[kind] for kind, lead in leads) else "clear"
