"""A withdrawal that named no version, on its way to an index with no Kafka between."""

from kivonat.messages import Withdrawn


class WithdrawnEntirely(Withdrawn, kw_only=True):
    """Its `version` is the highest in its own batch. The index may hold a higher one, which goes too."""

    all_versions: bool = True
