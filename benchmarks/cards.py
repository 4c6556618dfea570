"""The reader's test, in five folds over the labelled decisions, with the published method beside it."""

from labels import labelled_sets

from kivonat.cli.output import print_table
from kivonat.lab.cases import prepare
from kivonat.lab.corpus import example_of
from kivonat.lab.evaluate import fair_models, runs_of
from kivonat.stages.setup import Setup


def main():
    rows = [(name, row) for name, rows in labelled_sets().items() for row in rows]
    cases = [prepare(example_of(row["id"], row), Setup()) for _, row in rows]
    models, note = fair_models(cases, Setup(), 5)
    figures = {}
    for wanted in ("real", "written", "long", "other kinds"):
        own = [at for at, (name, _) in enumerate(rows) if name == wanted]
        for run in runs_of(
            [cases[at] for at in own], [models[at] for at in own], [Setup(), Setup(method="jogtar")]
        ):
            words = sum(len(text.split()) for extract in run.extracts for text in extract) / len(own)
            figures[f"{wanted} {run.name}"] = run.readers_test | {"words": words}
    marks = dict.fromkeys(mark for column in figures.values() for mark in column)
    print(note)
    print_table(
        ["", *figures],
        [
            [mark, *(f"{each[mark]:.0f}" if mark in each else "" for each in figures.values())]
            for mark in marks
        ],
    )


if __name__ == "__main__":
    main()
