"""The evaluation as one self-contained page."""

from collections.abc import Sequence
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined

from kivonat.lab.cases import Case
from kivonat.lab.evaluate import Run
from kivonat.lab.scoring import TITLES, Row


@dataclass(frozen=True)
class Line:
    run: Run
    scores: list[dict[str, float] | None]
    row: Row


def render_report(
    title: str, note: str, cases: Sequence[Case], lines: Sequence[Line], shown: set[str]
) -> str:
    """The extracts of the `shown` methods, the best one and the yardsticks stand side by side."""
    ranked = sorted(lines, key=lambda line: -line.row.scores["rouge_2"].mean)
    best = next(line for line in ranked if not line.run.is_yardstick)
    beside = [line for line in lines if line is best or line.run.name in shown | {"oracle", "headnote"}]
    pages = Environment(loader=PackageLoader("kivonat.lab"), autoescape=True, undefined=StrictUndefined)
    return pages.get_template("report.html").render(
        title=title,
        note=note,
        cases=cases,
        lines=ranked,
        beside=beside,
        titles={name: title for name, title in TITLES.items() if name in best.row.scores},
        most_words=50 * (1 + max(line.row.scores["words"].mean for line in lines) // 50),
    )
