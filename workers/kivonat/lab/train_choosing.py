"""The parts that choose the sentences: who speaks, what a sentence is for, and the ranker."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from kivonat.lab.cases import Case, prepare
from kivonat.lab.progress import Progress
from kivonat.lab.train_purposes import train_purposes
from kivonat.lab.train_ranker import FEWEST_CASES, count_line, lesson_of, train_ranker
from kivonat.lab.train_speakers import train_speakers
from kivonat.models.folder import Model, default_has, has_default_model
from kivonat.models.part import Part
from kivonat.models.purposes import Purposes
from kivonat.models.ranker import Plan, Ranker
from kivonat.models.speakers import Speakers
from kivonat.stages.setup import Setup

CHOOSING_PARTS: tuple[type[Part], ...] = (Speakers, Purposes, Ranker)

# With fewer labelled decisions, it is better to adjust the base model than to start afresh.
ENOUGH_TO_START_AFRESH = 20


def train_choosing(
    cases: Sequence[Case], base: Model, setup: Setup, progress: Progress | None = None
) -> list[Part]:
    """Those parts that the cases can teach. `setup` is what they were prepared with."""
    progress = progress or Progress()
    taught = [case for case in cases if case.references or case.headnote]
    if len(taught) < FEWEST_CASES:
        return []
    language = taught[0].source.language
    labelled = {case.source.text for case in taught if case.is_labelled}
    earlier = base.optional_part(Purposes, language)
    is_retraining = earlier and len(labelled) >= FEWEST_CASES and earlier.has_seen(labelled)
    if len(labelled) >= ENOUGH_TO_START_AFRESH or is_retraining:
        base, earlier = base.without(Speakers, Purposes), None

    parts: list[Part] = []
    zoned = [case for case in taught if case.example.truth and case.example.truth.zones]
    is_untaught = not base.optional_part(Speakers, language) and len(zoned) >= FEWEST_CASES
    if is_untaught and (speakers := train_speakers(zoned)):
        parts.append(speakers)
        taught = [prepare(case.example, setup, base.with_parts(speakers)) for case in taught]
        taught = [case for case in taught if len(case.candidates)]

    referenced = [case for case in taught if case.references]
    ranker = base.part(Ranker, language)
    line = count_line(referenced) if len(referenced) >= FEWEST_CASES else ranker.count_line
    # Summaries in an editor's own words are matched best by overlap; picks and headnotes teach the story.
    is_written = len(referenced) >= FEWEST_CASES and 2 * sum(c.is_picked for c in referenced) <= len(
        referenced
    )
    can_start = len(labelled) >= FEWEST_CASES or (referenced and default_has(Purposes, language))
    has_purposes = earlier or (can_start and has_default_model(language))
    if has_purposes and not is_written:
        return [
            *parts,
            train_purposes(taught, earlier, progress),
            structs.replace(ranker, plan=Plan(), count_line=line),
        ]
    lessons = [
        lesson_of(replace(case, references=case.references or [str(case.headnote)]))
        for case in progress.counted(taught, "Describing decisions")
    ]
    progress.begin("Fitting the ranker")
    return [*parts, structs.replace(train_ranker(lessons), count_line=line)]
