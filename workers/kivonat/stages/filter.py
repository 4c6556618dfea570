"""Stage 2: read what the decision says, and set aside what never belongs in an extract."""

from functools import partial

from msgspec.structs import replace

from kivonat.messages.internal import Reading, Source
from kivonat.models.folder import Model
from kivonat.models.speakers import Speakers
from kivonat.reading.read import read
from kivonat.reading.roles import label_by_rules
from kivonat.reading.speakers import label_by_model
from kivonat.stages.setup import Setup


def run(source: Source, setup: Setup) -> Reading:
    return read_with(source, setup.model_for(source.language), setup)


def read_with(source: Source, model: Model, setup: Setup) -> Reading:
    # The baselines keep the plain rules, so that they stay what they were published as.
    speakers = model.optional_part(Speakers, source.language) if setup.chosen_selector == "ranker" else None
    reading = read(source, partial(label_by_model, speakers) if speakers else label_by_rules)
    if setup.filter == "on":
        return reading
    return replace(
        reading, candidates=[at for at, label in enumerate(reading.labels) if label.role != "headnote"]
    )
