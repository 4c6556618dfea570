import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from kivonat.lab import rouge
from kivonat.models.encoder import has_encoder
from tests.stages.test_structure import LABELS, example
from tests.support import json_lines, kivonat, shared_path, write_rows

ROWS = [
    {"id": name, "text": example(name), "references": ["\n".join(label["sentences"].values())]}
    for name, label in LABELS.items()
]
ascii_text = st.lists(
    st.sampled_from(["a", "Court", "court,", "12.5", "no-one", "b", "it's"]), max_size=90
).map(" ".join)


def table(*arguments):
    done = kivonat("evaluate", *arguments, "--json", "--no-encoder")
    assert done.returncode == 0, done.stderr
    return {row["method"]: row["scores"] for row in json_lines(done.stdout)}, done.stderr


@given(ascii_text, ascii_text)
def test_rouge_agrees_with_rouge_score_on_ascii(summary, reference):
    theirs = RougeScorer(["rouge1", "rouge2", "rougeL"]).score(reference, summary)
    words = rouge.tokenise(summary, None), rouge.tokenise(reference, None)
    ours = [measure(*words) for measure in (rouge.rouge_1, rouge.rouge_2, rouge.rouge_l)]
    assert ours == pytest.approx([score.fmeasure for score in theirs.values()])


def test_accents_tell_words_apart():
    assert rouge.rouge_1(rouge.tokenise("kár", "hu"), rouge.tokenise("kör", "hu")) == 0
    assert rouge.tokenise("KÁR", "hu") == rouge.tokenise("ka\u0301r", "hu")


def test_the_grid_and_its_report(tmp_path, page):
    rows = [ROWS[0] | {"id": "<script>alert(1)</script>"}, *ROWS[1:]]
    scores, _ = table(write_rows(tmp_path / "rows.jsonl", rows), "--grid", "--report", tmp_path / "out.html")
    assert len(scores) == 2 * 3 * 2 * 3 + 4
    means = {name: each["rouge_2"]["mean"] for name, each in scores.items()}
    assert means["oracle"] == 100
    assert means["kivonat"] > means["jogtar"] > means["headnote"]
    low, high = scores["kivonat"]["rouge_2"]["interval"]
    assert low < means["kivonat"] < high

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "out.html").as_uri())
    assert page.locator("summary").first.inner_text() == rows[0]["id"]
    assert page.locator("svg").count() == 2
    assert requests == [page.url]


@pytest.mark.skipif(not has_encoder(), reason="needs the encoder extra")
@pytest.mark.slow
def test_the_encoders_cosine(tmp_path):
    rows = json_lines(kivonat("evaluate", write_rows(tmp_path / "rows.jsonl", ROWS), "--json").stdout)
    cosines = {row["method"]: row["scores"]["cosine_encoder"]["mean"] for row in rows}
    assert cosines["lead"] < cosines["oracle"] == pytest.approx(1, abs=0.001)


def test_a_row_without_a_reference_is_named_and_the_rest_is_scored(tmp_path):
    rows = write_rows(tmp_path / "rows.jsonl", [ROWS[0], ROWS[1] | {"references": [" "]}])
    done = kivonat("evaluate", rows, "--json", "--no-encoder")
    assert done.returncode == 1
    assert "rows.jsonl:2: the row has no `references`" in done.stderr
    assert json_lines(done.stdout)[0]["decisions"] == 1


def test_an_empty_set_is_an_error(tmp_path):
    done = kivonat("evaluate", write_rows(tmp_path / "rows.jsonl", []))
    assert (done.returncode, done.stdout) == (1, "")
    assert "no row with a text and a reference" in done.stderr


@pytest.mark.slow
def test_the_default_model_is_never_scored_on_what_it_learned():
    scores, said = table(shared_path("hu/decisions.jsonl"))
    assert "leaving one out" in said
    assert scores["kivonat"]["rouge_2"]["mean"] >= 30
    assert scores["kivonat"]["picks"]["mean"] >= 60  # each fold learns from just 16 decisions
    assert scores["kivonat"]["words"]["mean"] <= 180


@pytest.mark.parametrize(("name", "target"), [("hu/echr.jsonl", 15), ("en/bva.jsonl", 48)])
@pytest.mark.slow
def test_a_corpus_trained_on_itself(name, target):
    scores, _ = table(shared_path(name), "--folds", 5)
    assert scores["kivonat"]["rouge_2"]["mean"] >= target
