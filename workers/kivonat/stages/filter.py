"""Stage 2: read what the decision says, and set aside what never belongs in an extract."""

from msgspec.structs import replace

from kivonat.messages.internal import Reading, Source
from kivonat.reading.read import read
from kivonat.reading.roles import label_by_rules
from kivonat.stages.setup import Setup


def run(source: Source, setup: Setup) -> Reading:
    reading = read(source, label_by_rules)
    if setup.filter == "on":
        return reading
    return replace(
        reading, candidates=[at for at, label in enumerate(reading.labels) if label.role != "headnote"]
    )
