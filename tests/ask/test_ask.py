import json
from statistics import mean

import pytest

from kivonat.ask.adviser import Adviser
from kivonat.ask.question import rewrite
from kivonat.ask.ranking import Steps
from kivonat.errors import Refused
from kivonat.lab.evaluate_asking import average_precision
from kivonat.messages import Withdrawn
from kivonat.models.asker import asker_of
from kivonat.models.encoder import has_encoder
from kivonat.search.library import Library
from kivonat.search.opening import open_index
from tests.search.conftest import fill
from tests.search.test_backends import EXAMPLES
from tests.support import ROOT, json_lines, kivonat, shared_path, write_rows

FIRED = "Sziasztok! Kirúgott a főnököm, pedig már egy hónapja tudott a dologról. Jogos ez? Előre is köszönöm!"
BITTEN = "Megharapott a szomszéd kutyája, kaphatok kártérítést a fájdalmakért?"


def adviser_of(library, **steps):
    return Adviser(fill(library, *EXAMPLES), asker_of(None), Steps(**steps))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return str(tmp_path_factory.mktemp("ask") / "index")


@pytest.fixture(scope="module")
def adviser(folder):
    return adviser_of(Library(open_index(folder, to_write=True)))


def test_rewriting():
    question = rewrite(FIRED, "hu")
    assert question.point == "Jogos ez?"
    assert question.content == "Kirúgott a főnököm, pedig már egy hónapja tudott a dologról."
    assert "felmondás" in [legal.word for legal in question.keywords[0].legal]
    assert question.area == "labour"
    assert rewrite(BITTEN, "hu").remedy == "damages"


def test_both_back_ends_answer_with_the_deciding_courts_own_sentences(library):
    adviser = adviser_of(library)
    for question, wanted in (
        (FIRED, "dismissal"),
        (BITTEN, "bite"),
        ("kirugott a fonokom, jogos a felmondas?", "dismissal"),
    ):
        (part,) = adviser.ask(question)
        assert part.answers[0].id == wanted
        for reply in part.answers:
            text = library.result(reply.id).text
            assert all(text[each.start : each.end] == each.text for each in reply.sentences)
            assert {each.role for each in reply.sentences} <= {"reasoning", "headnote"}
    fill(library, Withdrawn(id="bite", version=1))
    assert "bite" not in [reply.id for reply in adviser.ask(BITTEN)[0].answers]


def test_several_intents_are_answered_in_parts(adviser):
    parts = adviser.ask(f"{BITTEN} {FIRED}")
    assert [part.answers[0].id for part in parts] == ["bite", "dismissal"]


def test_a_follow_up_carries_the_question_before_it(adviser):
    assert adviser.ask("És mennyit?")[0].answers == []
    assert adviser.ask("És mennyit?", BITTEN)[0].answers[0].id == "bite"


def test_unrelated_questions_get_no_answer(adviser):
    assert adviser.ask("Hogyan készítsek pörköltet bográcsban, és mennyi hagyma kell bele?")[0].answers == []
    assert adviser.ask("Hány fokon kell tárolni a húst a hűtőben?")[0].answers == []
    questions = json.loads((ROOT / "tests/fixtures/unrelated.json").read_bytes())  # not fitted on
    assert mean(any(part.answers for part in adviser.ask(each)) for each in questions) < 0.15


def test_a_legal_question_that_no_decision_answers(adviser):
    assert adviser.ask("Elváltunk, kinél marad a gyerek, és mennyi tartásdíj jár?")[0].answers == []


@pytest.mark.parametrize(
    ("question", "words"), [("", "empty"), (" ?! ", "no words"), ("kár " * 1001, "limit")]
)
def test_an_empty_or_huge_question(adviser, question, words):
    with pytest.raises(Refused, match=words):
        adviser.ask(question)


@pytest.mark.parametrize("question", ["Szia!", "és az a", "12", "Суд", "\ud800 kár"])
def test_a_question_with_nothing_to_go_on(adviser, question):
    assert len(adviser.ask(question)) == 1


@pytest.mark.parametrize("encoder", [False, pytest.param(True, marks=pytest.mark.slow)][: 1 + has_encoder()])
def test_the_command(adviser, folder, encoder):
    done = kivonat("ask", BITTEN, "--index", folder, "--json", *["--no-encoder"][encoder:])
    assert (done.returncode, json_lines(done.stdout)[0]["id"]) == (0, "bite")


def test_average_precision_is_over_the_top_ten():
    assert average_precision([False, True, True, *[False] * 7, True]) == (1 / 2 + 2 / 3) / 2


def archive_row(number, topic):
    """The best answer is last in the search's order, and only its words tell."""
    chatter = {
        "id": f"{number}-chat",
        "text": "Thanks, lol :) Does anyone else know?",
        "good_for_query": False,
    }
    other = {"id": f"{number}-other", "text": "The beach opens at nine.", "good_for_query": False}
    best = {
        "id": f"{number}-best",
        "text": f"You can renew the {topic} at the main office.",
        "good_for_query": True,
    }
    related = [
        {"id": "r1", "subject": "Beach hours", "body": "When is it open?", "answers": [other]},
        {"id": "r2", "subject": f"Renewing a {topic}", "body": "", "answers": [chatter, best]},
    ]
    return {"id": f"q{number}", "subject": topic, "body": f"Where do I renew my {topic}?", "related": related}


@pytest.mark.slow
def test_training_on_an_archive_and_reranking(tmp_path):
    topics = "passport visa licence permit lease contract card policy membership".split()
    *taught, unseen = map(archive_row, range(len(topics)), topics)
    rows, model = write_rows(tmp_path / "qa.jsonl", taught), tmp_path / "model"
    assert kivonat("train", "--qa", rows, "--out", model, "--no-encoder").returncode == 0
    for related in unseen["related"]:
        for answer in related["answers"]:
            del answer["good_for_query"]
    asked = write_rows(
        tmp_path / "new.jsonl", [unseen, {"id": "bad"}, {"id": "none", "subject": "The visa", "related": []}]
    )
    done = kivonat("rerank", asked, "--model", model, "--json")
    assert [(row["id"], row["answers"][:1], len(row["answers"])) for row in json_lines(done.stdout)] == [
        ("q8", ["8-best"], 3),
        ("none", [], 0),
    ]
    assert (done.returncode, "new.jsonl:2" in done.stderr) == (1, True)


@pytest.mark.slow
def test_the_hungarian_questions_in_folds():
    paths = [shared_path(f"hu/{name}.jsonl") for name in ("decisions", "other", "echr")]
    rows = json_lines(kivonat("evaluate", "--qa", *paths, "--json", "--no-encoder").stdout)
    reached = {row["questions"]: row["mrr"] for row in rows if row["step"] == "+ filter"}
    assert reached["lay"] >= 0.9
    assert min(reached["lawyer"], reached["keywords"]) >= 0.95
