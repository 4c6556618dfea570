"""What `train` gains from a publisher's edits, on decisions that neither model has learned from.

The default model has seen most labelled decisions, so each publisher gets a base that is trained without
theirs. The editor is simulated: each card gets the sentences of the model-labelled `truth.extract`.
"""

import random
import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from copy import copy
from pathlib import Path

import numpy as np
from labels import labelled_sets

from kivonat.cli.output import print_table
from kivonat.desk.changes import Changes
from kivonat.desk.correcting import Correction, correct
from kivonat.desk.edited_library import EditedLibrary
from kivonat.desk.feedback import Feedback
from kivonat.desk.training_rows import training_rows
from kivonat.lab.cases import prepare
from kivonat.lab.corpus import example_of
from kivonat.lab.readers_test import readers_test
from kivonat.lab.spread import spread_of
from kivonat.lab.train import train
from kivonat.lab.train_choosing import CHOOSING_PARTS, train_choosing
from kivonat.lab.truth import among
from kivonat.models.purposes import Purposes
from kivonat.models.ranker import Ranker
from kivonat.models.speakers import Speakers
from kivonat.search.entries import entry_of
from kivonat.search.opening import open_index
from kivonat.stages.pipeline import summarise
from kivonat.stages.rank import extract_from
from kivonat.stages.setup import Setup

# The publisher's set, and the sets of the other kind.
PUBLISHERS = {"real": ("written", "long"), "written": ("real", "real again", "other kinds")}
# By what the base has learned from. None is every edit outside the fold.
EDITS = {"the other kind": (0, 10, 20, None), "both kinds": (0, 5, None)}
FOLDS = 5


def stop(*why):
    sys.exit(": ".join(map(str, why)))


def examples_of(rows):
    return [example_of(row["id"], row) for row in rows]


def base_from(rows, folder):
    train(examples_of(rows), folder, only="ranker", on_refusal=stop, say=lambda _: None)
    return Setup(model=folder)


def exported_edits(examples, setup, folder):
    """Index the decisions, correct each card at the desk, and export."""
    with closing(open_index(str(folder / "index"), to_write=True)) as index:
        index.write([entry_of(summarise(copy(example.decision), setup)) for example in examples])
        feedback = Feedback(folder / "feedback.sqlite")
        changes = Changes(feedback)
        library = EditedLibrary(index, changes)
        for example in examples:
            card = library.result(example.decision.id)
            correct(changes, card, Correction("simulated", sentences=example.truth.extract))
        return list(training_rows(feedback, index, stop, with_picks=False))


def marks_of(case, model, setup):
    """Whether the card passes, and its counts of sentences: good, the editor's own, and all."""
    # The ranker's own weights have no say in a card that tells the story.
    used = (Speakers, Purposes) if model.part(Ranker, "hu").plan.tells_story else CHOOSING_PARTS
    if any(model.part(kind, "hu").has_seen([case.source.text]) for kind in used):
        stop(case.example.origin, "the model has learned from this decision")
    extract, truth = extract_from(case.candidates, model, setup), case.example.truth
    spans = np.array(
        [(case.source.segments[at].start, case.source.segments[at].end) for at in extract.chosen]
    )
    passes = readers_test([case], [extract])["card"] > 0
    return passes, among(spans, truth.useful).sum(), among(spans, truth.extract).sum(), len(spans)


def marks_after(count, cases, edits, setup):
    """Each case is scored once, by a model that was adjusted with edits from the other folds."""
    base, marks = setup.model_for("hu"), np.zeros((len(cases), 4), int)
    for fold in range(FOLDS):
        own = range(fold, len(cases), FOLDS)
        held_out = {cases[at].example.decision.id for at in own}
        others = [edit for edit in edits if edit.example.decision.id not in held_out]
        random.Random(fold).shuffle(others)
        model = base.with_parts(*train_choosing(others[:count], base, setup))
        marks[own] = [marks_of(cases[at], model, setup) for at in own]
    return marks


def line_of(marks, before):
    passed, good, same, picks = marks.sum(axis=0)
    won, lost = (marks[:, 0] > before[:, 0]).sum(), (marks[:, 0] < before[:, 0]).sum()
    gain = spread_of(100 * (marks[:, 1] / marks[:, 3] - before[:, 1] / before[:, 3]))
    return [
        f"{passed}/{len(marks)}",
        f"{won}, {lost}",
        f"{good}/{picks}",
        "{:+.1f} ({:+.1f} to {:+.1f})".format(gain.mean, *gain.interval),
        f"{same}/{picks}",
    ]


def trials_of(sets):
    """What a base has learned from, its rows, and by name the rows of each publisher who starts from it."""
    for name, others in PUBLISHERS.items():
        yield "the other kind", [row for each in others for row in sets[each]], {name: sets[name]}
    for half in (0, 1):
        publishers = {name: sets[name][half::2] for name in PUBLISHERS}
        theirs = {row["id"] for rows in publishers.values() for row in rows}
        rest = [row for rows in sets.values() for row in rows if row["id"] not in theirs]
        yield "both kinds", rest, publishers


def main():
    pooled = defaultdict(list)
    for known, learned, publishers in trials_of(labelled_sets()):
        with tempfile.TemporaryDirectory() as scratch:
            setup = base_from(learned, Path(scratch) / "base")
            for name, rows in publishers.items():
                examples = examples_of(rows)
                exported = examples_of(exported_edits(examples, setup, Path(tempfile.mkdtemp(dir=scratch))))
                cases, edits = ([prepare(each, setup) for each in some] for some in (examples, exported))
                for count in EDITS[known]:
                    pooled[known, name, count].append(marks_after(count, cases, edits, setup))
    marks = {key: np.vstack(parts) for key, parts in pooled.items()}
    titles = ["Cards pass", "Won, lost", "Good picks", "Gain in points (95%)", "The editor's own"]
    print_table(
        ["Base knows", "Publisher", "Edits", *titles],
        [
            [known, name, "all" if count is None else str(count), *line_of(own, marks[known, name, 0])]
            for (known, name, count), own in marks.items()
        ],
    )


if __name__ == "__main__":
    main()
