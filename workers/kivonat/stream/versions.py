"""Which version of a decision stands on the results topic."""

from msgspec import Struct, structs

from kivonat.messages import Decision, Edit, Origin, Withdrawal

STANDING_HEADER = "kivonat-standing-1"


class Standing(Struct, frozen=True, gc=False, omit_defaults=True):
    """What is known of an id. Each result carries it as a header, so the topic is the only store."""

    version: int
    withdrawn: bool
    since: Origin  # when this version first arrived
    cleared: Origin | None = None  # the latest withdrawal that named no version
    latest: Origin | None = None  # when this version last arrived
    edit: Edit | None = None  # what editors have changed, for each later result too

    @property
    def rank(self) -> tuple[int, bool]:
        return self.version, self.withdrawn

    @property
    def last_arrival(self) -> Origin:
        return self.latest or self.since


def settle(held: Standing | None, message: Decision | Withdrawal, origin: Origin) -> tuple[Standing, bool]:
    """What is known after this message, and whether it is published. Messages may overtake each other."""
    if held is None:
        cleared = origin if message.version is None else None
        return Standing(message.version or 0, isinstance(message, Withdrawal), origin, cleared), True
    if message.version is None:
        # "Seen so far" goes by arrival on the ingest topic, so a replay spares what came later.
        withdraws = held.withdrawn or held.since <= origin
        return structs.replace(
            held, withdrawn=withdraws, cleared=max(origin, held.cleared or origin)
        ), withdraws
    if message.version < held.version:
        return held, False
    withdraws = isinstance(message, Withdrawal) or (held.cleared is not None and origin < held.cleared)
    if message.version > held.version:
        return Standing(message.version, withdraws, origin, held.cleared), True
    if held.withdrawn:
        return held, isinstance(message, Withdrawal)
    # An equal version replaces the one before it, but a duplicate of that one must not undo this.
    latest = max(origin, held.last_arrival)
    known = structs.replace(held, withdrawn=withdraws, since=min(origin, held.since), latest=latest)
    return known, withdraws or origin == latest
