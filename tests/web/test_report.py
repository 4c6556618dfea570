"""The blind review by editor."""

from kivonat.cli import feedback as command
from kivonat.desk.feedback import Feedback
from kivonat.desk.report import report_of


def test_agreement_is_measured_on_the_extracts_that_both_graded(tmp_path, capsys):
    path = tmp_path / "feedback.sqlite"
    feedback = Feedback(path)
    grades = {"Anna": {"a": 1, "b": 2, "c": 5, "d": 1}, "Béla": {"a": 1, "b": 4, "c": 5}, "Csaba": {"e": 3}}
    for editor, own in grades.items():
        shared = {"editor": editor, "version": 1, "method": "kivonat", "model": "hu-1"}
        feedback.put("reviews", *(shared | {"decision": name, "grade": each} for name, each in own.items()))
    report = report_of(feedback)
    # The mean squared difference is 4/3 for the pairs, and 56/9 by chance.
    kappa = round(1 - (4 / 3) / (56 / 9), 2)
    assert report["agreement"] == [{"editors": ["Anna", "Béla"], "decisions": 3, "kappa": kappa}]
    assert report["editors"]["Anna"] == {
        "decisions": 4,
        "reviews": {"kivonat": {"counts": [2, 1, 0, 0, 1], "mean": 2.25}},
    }
    command.report(feedback=path)
    assert f"Anna, Béla 3 {kappa}" in " ".join(capsys.readouterr().out.split())
