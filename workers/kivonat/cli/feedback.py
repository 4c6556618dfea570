"""`kivonat feedback`: what readers and editors have said."""

from pathlib import Path
from typing import Literal

from cyclopts import App

from kivonat.cli.options import AsJson
from kivonat.cli.output import out, print_json, print_table, say
from kivonat.cli.search_options import DEFAULT_FEEDBACK, DEFAULT_INDEX, IndexPlace
from kivonat.desk.feedback import Feedback
from kivonat.desk.review import picked_rows
from kivonat.search.library import Library
from kivonat.search.opening import open_index

app = App(name="feedback", help="Report on and export what readers and editors have said.")


@app.command
def report(*, feedback: Path = DEFAULT_FEEDBACK, as_json: AsJson = False) -> None:
    """Print each method's count of each grade, and its mean."""
    found = Feedback(feedback, create=False).report()
    if as_json:
        print_json(found)
        return
    for name in ("reviews", "ratings"):
        rows = [
            [method, *map(str, row["counts"]), f"{row['mean']:.2f}"] for method, row in found[name].items()
        ]
        print_table([name.title(), *"12345", "Mean"], rows)
        out.print()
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


@app.command
def export(
    what: Literal["picks", "ratings", "reviews", "answers", "cloze"] = "picks",
    /,
    *,
    feedback: Path = DEFAULT_FEEDBACK,
    place: IndexPlace = DEFAULT_INDEX,
) -> None:
    """Print JSON Lines. The editors' picks come as rows for `train` and `evaluate`, with the index's text."""
    store = Feedback(feedback, create=False)
    for row in picked_rows(store, Library(open_index(place)), say) if what == "picks" else store.rows(what):
        print_json(row)
