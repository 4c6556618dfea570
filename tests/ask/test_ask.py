import json
from statistics import mean

import pytest
from msgspec.structs import replace

from kivonat.ask.adviser import Adviser
from kivonat.ask.question import rewrite
from kivonat.ask.ranking import Steps
from kivonat.errors import Refused
from kivonat.lab.evaluate_asking import average_precision, marks_of, trained_without_each
from kivonat.lab.trials import read_questions
from kivonat.messages import Withdrawn
from kivonat.models.asker import asker_of
from kivonat.search.library import Library
from kivonat.search.opening import open_index
from kivonat.search.parts import gist_of
from kivonat.search.vectors import text_vectors
from tests.search.conftest import fill, result
from tests.search.test_backends import EXAMPLES
from tests.support import ROOT, json_lines, kivonat, shared_path, write_rows

FIRED = "Sziasztok! Kirúgott a főnököm, pedig már egy hónapja tudott a dologról. Jogos ez? Előre is köszönöm!"
BITTEN = "Megharapott a szomszéd kutyája, kaphatok kártérítést a fájdalmakért?"
NEAR = "Nem fizeti ki a munkáltató a végkielégítést a felmondás után. Jár nekem?"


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
            assert {each.role for each in reply.sentences} <= {"reasoning", "headnote", "disposition"}
    fill(library, Withdrawn(id="bite", version=1))
    assert "bite" not in [reply.id for reply in adviser.ask(BITTEN)[0].answers]


def test_several_intents_are_answered_in_parts(adviser):
    parts = adviser.ask(f"{BITTEN} {FIRED}")
    assert [part.answers[0].id for part in parts] == ["bite", "dismissal"]


def test_a_follow_up_carries_the_question_before_it(adviser):
    assert adviser.ask("És mennyit?")[0].answers == []
    assert adviser.ask("És mennyit?", BITTEN)[0].answers[0].id == "bite"


@pytest.mark.parametrize("earlier", ["", BITTEN])
def test_unrelated_questions_get_no_answer(adviser, earlier):
    for question in ("Mikor indul a vonat Debrecenbe?", "Hány fokon kell tárolni a húst a hűtőben?"):
        (part,) = adviser.ask(question, earlier)
        assert part.answers == part.related == []
    questions = json.loads((ROOT / "tests/fixtures/unrelated.json").read_bytes())  # not fitted on
    assert mean(any(part.answers for part in adviser.ask(each, earlier)) for each in questions) < 0.05


def test_a_legal_question_that_no_decision_answers(adviser):
    assert adviser.ask("Elváltunk, kinél marad a gyerek, és mennyi tartásdíj jár?")[0].answers == []


def test_what_is_only_near_is_kept_apart(adviser, folder):
    (part,) = adviser.ask(NEAR)
    assert (part.answers, part.related[0].id) == ([], "dismissal")
    (row,) = json_lines(kivonat("ask", NEAR, "--index", folder, "--json", "--related").stdout)
    assert row["related"][0]["id"] == "dismissal"


def test_the_ruling_is_given_and_not_the_view_that_it_rejects(tmp_path):
    rows = json_lines(shared_path("hu/briefs.jsonl").read_text("utf-8"))
    results = [result(row["id"], row["text"]) for row in rows]
    adviser = Adviser(
        fill(Library(open_index(str(tmp_path), to_write=True)), *results), asker_of(None), Steps()
    )
    best = adviser.ask("Személyes adattal visszaélést csak adatkezelő követhet el?")[0].answers[0]
    assert best.id == "1_2012_BJE"
    assert any(each.role == "disposition" and "bárki" in each.text for each in best.sentences)
    (retold,) = (row["truth"]["retold"] for row in rows if row["id"] == best.id)
    assert not any(start < each.end and each.start < end for each in best.sentences for start, end in retold)
    assert adviser.ask("Mikor indul a vonat Debrecenbe?")[0].answers == []


def test_the_nearest_vectors_follow_corrections_and_withdrawals(library):
    def nearest():
        return library.index.nearest(text_vectors([" ".join(gist_of(bite))], "hu")[0], "hu", 2)

    bite = fill(library, *EXAMPLES).result("bite")
    assert nearest()[0] == ("bite", pytest.approx(1, abs=0.01))
    assert Adviser(library, asker_of(None), Steps(vectors=True)).ask(BITTEN)[0].answers[0].id == "bite"
    fill(library, replace(library.result("dismissal"), id="bite", version=2))
    assert dict(nearest()).get("bite", 0) < 0.95
    fill(library, replace(bite, id="twin"))
    assert nearest()[0][0] == "twin"
    fill(library, Withdrawn(id="twin", version=9))
    assert "twin" not in dict(nearest())


@pytest.mark.parametrize(
    ("question", "words"), [("", "empty"), (" ?! ", "no words"), ("kár " * 1001, "limit")]
)
def test_an_empty_or_huge_question(adviser, question, words):
    with pytest.raises(Refused, match=words):
        adviser.ask(question)


@pytest.mark.parametrize("question", ["Szia!", "és az a", "12", "Суд", "\ud800 kár"])
def test_a_question_with_nothing_to_go_on(adviser, question):
    assert len(adviser.ask(question)) == 1


def test_the_command(adviser, folder):
    done = kivonat("ask", BITTEN, "--index", folder, "--json")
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
    with read_questions([shared_path(f"hu/{name}.jsonl") for name in ("briefs", "echr")], print) as questions:
        hearings = questions.docket.hearings(Steps())
        marks = list(map(marks_of, hearings, trained_without_each(hearings, questions.docket.spread, 5)))
    assert mean(each.first for each in marks) >= 0.6
    assert mean(each.answered for each in marks) >= 0.5
    assert mean(each.declined for each in marks) >= 0.45


@pytest.mark.parametrize(
    "wording", ["Mit döntött a bíróság a(z) {} ügyben?", "{}", "Jogos a felmondás? Lásd {}"]
)
def test_only_the_decision_that_a_question_numbers_answers_it(adviser, wording):
    (held,) = adviser.ask(wording.format("14.P.29.903/2023/27."))
    assert [each.id for each in held.answers] == ["bite"]
    (lacking,) = adviser.ask(wording.format("Mfv.I.19.111/2020/3."))
    assert not lacking.answers


def test_a_follow_up_stays_with_the_numbered_decision(adviser):
    (part,) = adviser.ask("Mennyi kártérítés jár?", "Mit döntött a Kúria az Mfv.II.19.902/2024/5. ügyben?")
    assert [each.id for each in part.answers] == ["dismissal"]
