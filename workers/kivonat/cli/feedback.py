"""`kivonat feedback`: what readers and editors have said."""

from pathlib import Path
from typing import Any, Literal

from cyclopts import App

from kivonat.cli.options import AsJson
from kivonat.cli.output import out, plain, print_json, print_table, say
from kivonat.cli.search_options import DEFAULT_FEEDBACK, DEFAULT_INDEX, IndexPlace
from kivonat.desk.feedback import Feedback
from kivonat.desk.report import report_of
from kivonat.desk.training_rows import training_rows
from kivonat.search.opening import open_index

app = App(name="feedback", help="Report on and export what readers and editors have said.")


@app.command
def report(*, feedback: Path = DEFAULT_FEEDBACK, as_json: AsJson = False) -> None:
    """Print each method's count of each grade, and its mean, also by editor, and how far editors agree."""
    found = report_of(Feedback(feedback, create=False))
    if as_json:
        print_json(found)
        return
    _print_grades("Reviews", found["reviews"])
    for name, editor in found["editors"].items():
        out.print(plain(f"{name}, decisions graded: {editor['decisions']:,}"))
        _print_grades("Reviews", editor["reviews"])
    if found["agreement"]:
        rows = [
            [", ".join(pair["editors"]), f"{pair['decisions']:,}", _two_places(pair["kappa"])]
            for pair in found["agreement"]
        ]
        print_table(["Agreement", "Shared decisions", "Weighted kappa"], rows)
        out.print()
    _print_grades("Ratings", found["ratings"])
    if (share := found["answers"]["right_or_near"]) is not None:
        out.print(
            f"Answers graded right or near: {share:.0%} of {sum(found['answers']['counts'].values()):,}"
        )
    if (cloze := found["cloze"])["sheets"]:
        out.print(
            "Cloze: {sheets} sheets, {correct:.0%} right, {seconds:.0f} seconds, ease {ease:.1f}".format(
                **cloze
            )
        )


def _print_grades(title: str, by_method: dict[str, Any]) -> None:
    rows = [[method, *map(str, row["counts"]), _two_places(row["mean"])] for method, row in by_method.items()]
    print_table([title, *"12345", "Mean"], rows)
    out.print()


def _two_places(figure: float | None) -> str:
    return "-" if figure is None else f"{figure:.2f}"


@app.command
def export(
    what: Literal["picks", "edits", "ratings", "reviews", "answers", "cloze"] = "picks",
    /,
    *,
    feedback: Path = DEFAULT_FEEDBACK,
    place: IndexPlace = DEFAULT_INDEX,
) -> None:
    """Print JSON Lines.

    `picks` gives the sentences of edits and of picks as rows for `train` and `evaluate`, with the index's
    text. `edits` gives those of edits alone.
    """
    store = Feedback(feedback, create=False)
    is_to_train = what in ("picks", "edits")
    rows = (
        training_rows(store, open_index(place), say, with_picks=what == "picks")
        if is_to_train
        else store.rows(what)
    )
    for row in rows:
        print_json(row)
