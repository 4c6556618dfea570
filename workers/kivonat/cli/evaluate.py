"""`kivonat evaluate`."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from kivonat.cli.options import DEFAULT_SETUP, AsJson, NoEncoder, Paths, SetupOptions, required
from kivonat.cli.output import Refusals, out, print_json, print_table, say, with_progress, writing
from kivonat.lab.corpus import read_examples
from kivonat.lab.evaluate import Against, cases_of, fair_models, grid_of, runs_of, yardsticks
from kivonat.lab.evaluate_asking import StepRow, step_rows
from kivonat.lab.report import Line, render_report
from kivonat.lab.scoring import TITLES, Row, Scorer, row_of
from kivonat.lab.trials import read_questions
from kivonat.models.encoder import has_encoder
from kivonat.stages.setup import Setup


def evaluate(
    *paths: Paths,
    grid: bool = False,
    report: Path | None = None,
    folds: Annotated[int | None, Parameter(validator=validators.Number(gte=2))] = None,
    against: Against = "references",
    qa: bool = False,
    no_encoder: NoEncoder = False,
    as_json: AsJson = False,
    setup: SetupOptions = DEFAULT_SETUP,
) -> int:
    """Score extracts against each row's `references`, beside the published method and simple yardsticks.

    Rows with `truth` also get the reader's test.

    Parameters
    ----------
    grid
        Try every combination of vectoriser, selector, filter and count.
    report
        Also write an HTML page with plots and the extracts side by side.
    folds
        Train the ranker on these rows, and score each fold by the others' ranker.
    against
        What to score against.
    qa
        The rows are labelled questions: score `ask` or `rerank`, with each step switched on in turn.
    """
    setup.verify()
    refusals = Refusals()
    with_encoder = has_encoder() and not no_encoder
    if not has_encoder():
        say("The encoder is left out, since its extra is not installed.")
    if qa:
        with read_questions(required(paths), refusals.report) as questions:
            _print_steps(
                list(with_progress(step_rows(questions, folds or 5, with_encoder=with_encoder), "Scoring")),
                as_json,
            )
        return refusals.status
    examples = with_progress(read_examples(required(paths), refusals.report), "Reading")
    cases = cases_of(examples, setup, against, refusals.report)
    models, note = fair_models(cases, setup, folds)
    say(f"{len(cases):,} decisions. {note}")

    named = {
        each.name: each
        for each in (setup, Setup(method="jogtar", model=setup.model, language=setup.language))
    }
    setups = grid_of(setup, with_encoder=with_encoder) if grid else list(named.values())
    scorer = Scorer(setup, with_encoder=with_encoder)
    lines = []
    for run in with_progress(
        chain(runs_of(cases, models, setups), yardsticks(cases, setup.sentences)), "Scoring"
    ):
        scores = scorer.scores(cases, run)
        lines.append(Line(run, scores, row_of(run, scores)))
    _print([line.row for line in lines], as_json)
    if report:
        with writing(report):
            title = ", ".join(path.name for path in paths)
            report.write_text(render_report(title, note, cases, lines, set(named)), "utf-8")
    return refusals.status


def _print_steps(rows: list[StepRow], as_json: bool) -> None:
    if as_json:
        for row in rows:
            print_json(row)
    else:
        scores = rows[0].__struct_fields__[3:]
        print_table(
            [
                "Step",
                "Questions",
                *(name.upper() if name in ("map", "mrr") else name.title() for name in scores),
            ],
            ([row.step, row.questions, *(f"{getattr(row, name):g}" for name in scores)] for row in rows),
        )


def _print(rows: Sequence[Row], as_json: bool) -> None:
    if as_json:
        for row in rows:
            print_json(row)
        return
    names = [name for name in TITLES if name in rows[0].scores]
    table = []
    for row in rows:
        means = {name: f"{score.mean:.{3 if 'cosine' in name else 1}f}" for name, score in row.scores.items()}
        rouge = row.scores["rouge_2"]
        spread = [
            f"{rouge.deviation:.1f}",
            *(f"{low:.1f}–{high:.1f}" for low, high in (rouge.range, rouge.interval)),
        ]
        table.append([row.method, str(row.decisions), *(means.get(name, "") for name in names), *spread])
    titles = ["Method", "Rows", *map(TITLES.__getitem__, names)]
    print_table([*titles, "ROUGE-2 deviation", "ROUGE-2 range", "ROUGE-2 interval"], table)
    if tested := [row for row in rows if row.readers_test]:
        marks = list(dict.fromkeys(mark for row in tested for mark in row.readers_test))
        out.print()
        print_table(
            ["Reader's test, %", *(mark.replace("_", " ") for mark in marks)],
            [
                [
                    row.method,
                    *(f"{row.readers_test[mark]:.0f}" if mark in row.readers_test else "" for mark in marks),
                ]
                for row in tested
            ],
        )
