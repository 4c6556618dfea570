"""Which version of a decision stands on the results topic."""

from msgspec import Struct, structs

from kivonat.messages import Decision, Origin, Withdrawal

STANDING_HEADER = "kivonat-standing-1"


class Standing(Struct, frozen=True, gc=False):
    """What is known of an id. Each result carries it as a header, so the topic is the only store."""

    version: int
    withdrawn: bool
    since: Origin  # when this version first arrived
    cleared: Origin | None = None  # the latest withdrawal that named no version
    latest: Origin | None = None  # when this version last arrived

    @property
    def rank(self) -> tuple[int, bool]:
        return self.version, self.withdrawn


def settle(held: Standing | None, message: Decision | Withdrawal, origin: Origin) -> Standing | None:
    """What stands after this message, or None if the message is superseded."""
    if message.version is None:
        if held is None:
            return Standing(0, True, origin, origin)
        # "Seen so far" goes by arrival on the ingest topic, so a replay spares what came later.
        if origin < held.since and not held.withdrawn:
            return None
        return structs.replace(held, withdrawn=True, cleared=max(origin, held.cleared or origin))
    withdrawn = isinstance(message, Withdrawal)
    if held is None:
        return Standing(message.version, withdrawn, origin)
    if message.version < held.version:
        return None
    if message.version == held.version:
        if withdrawn:
            return structs.replace(held, withdrawn=True)
        # An equal version replaces the one before it, but a duplicate of that one must not undo this.
        is_stale = held.withdrawn or origin < (held.latest or held.since)
        return None if is_stale else structs.replace(held, latest=origin)
    # A withdrawal can overtake its decision on another ingest partition.
    overtaken = held.cleared is not None and origin < held.cleared
    return Standing(message.version, withdrawn or overtaken, origin, held.cleared)
