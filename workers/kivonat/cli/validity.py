"""`kivonat validity`."""

from typing import Any

from kivonat.cli.options import AsJson, Paths, required
from kivonat.cli.output import Refusals, out, plain, print_json, print_table, with_progress
from kivonat.documents import parsed_rows
from kivonat.lab import validity as lab
from kivonat.stages.setup import Setup


def validity(*paths: Paths, as_json: AsJson = False) -> int:
    """Compare measures of readability with each other and with readers' scores.

    A row has `comprehension` or `responses`, and `text` for our formulas, `measures` of your own, or both.
    """
    refusals = Refusals()
    rows = parsed_rows(required(paths), lambda _, row: lab.text_of(row, Setup()), refusals.report)
    texts = list(with_progress(rows, "Reading"))
    (print_json if as_json else _print)(lab.validity(texts))
    return refusals.status


def _print(report: dict[str, Any]) -> None:
    names, measures = list(report["measures"]), report["measures"]
    cells = {
        frozenset(each["measures"]): _with_p(each["spearman"], each["p"]) for each in report["correlations"]
    }
    out.print(f"{report['texts']} texts. Convergent validity: Spearman's correlation (p)", style="bold")
    print_table(
        ["", *map(plain, names[:-1])],
        [
            [b, *(cells[frozenset((a, b))] if a in names[:n] else "" for a in names[:-1])]
            for n, b in enumerate(names)
            if n
        ],
    )
    out.print("\nPrecision, and redundancy: the adjusted R² from the other measures", style="bold")
    columns = ("mean", "deviation", "kurtosis", "redundancy")
    print_table(
        ["", *columns], [[name, *(f"{row[key]:.2f}" for key in columns)] for name, row in measures.items()]
    )
    if content := measures[names[0]]["content"]:
        out.print(
            "\nContent validity: standardised weights (p) of proxies for features of the text", style="bold"
        )
        rows = [
            [feature, *(_with_p(*row["content"]["weights"][feature].values()) for row in measures.values())]
            for feature in content["weights"]
        ]
        print_table(
            ["", *map(plain, names)],
            [*rows, ["adjusted R²", *(f"{row['content']['r2']:.2f}" for row in measures.values())]],
        )
    if seconds := report["seconds"]:
        interval = "{:.0f} to {:.0f}".format(*seconds.interval)
        out.print(f"\nBurden: a reader takes {seconds.mean:.0f} seconds a text (95% interval {interval}).")
    if left_out := plain(", ".join(report["left_out"])):
        out.print(f"Left out, since some texts lack them or they never vary: {left_out}")


def _with_p(value: float, p: float) -> str:
    return f"{value:.2f} ({'<.001' if p < 0.001 else f'{p:.3f}'.lstrip('0')})"
