"""What `filter` has learned of who speaks in the grounds of a decision."""

from typing import ClassVar

from kivonat.messages import Role
from kivonat.models.linear import Linear
from kivonat.models.part import Part

SPEAKERS: tuple[Role, ...] = ("facts", "party", "lower_court", "reasoning", "routine")


class Speakers(Part):
    """A conditional random field over the sentences."""

    FILE: ClassVar[str] = "speakers.msgpack"

    sentences: Linear  # a score for each of SPEAKERS, then one for only retelling another's view
    transitions: list[list[float]]  # from one sentence's speaker to the next one's
