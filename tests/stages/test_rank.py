from collections import defaultdict

import pytest

import kivonat
from kivonat.checking.extract import check_extract
from kivonat.lab.cases import prepare
from kivonat.lab.corpus import Example
from kivonat.lab.evaluate import grid_of
from kivonat.messages import Decision
from kivonat.models.encoder import has_encoder
from kivonat.stages import embed, filter, rank, segment
from kivonat.stages.pipeline import summarise
from kivonat.stages.setup import Setup
from tests.stages.test_structure import LABELS, example

TEXT = example("first-instance-dog-bite.txt")


@pytest.mark.parametrize("name", LABELS)
def test_the_extract_tells_the_dispute_the_question_and_a_holding(name):
    by_purpose = defaultdict(list)
    for part in kivonat.extract(example(name)).sentences:
        by_purpose[part.purpose].append(part.text)
    wanted = LABELS[name]["sentences"]
    assert wanted["dispute"] in by_purpose["dispute"]
    assert by_purpose["holding"]
    assert by_purpose["question"] == [wanted["question"]] or len(by_purpose["holding"]) > 1


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("first-instance-dog-bite.txt", "1.500.000"),
        ("legacy-appeal-late-penalty.txt", "3.600.000"),
        ("labour-review-late-dismissal.txt", None),  # it only upholds
    ],
)
def test_the_ruling_is_shown_only_where_it_says_something(name, shown):
    rulings = [part.text for part in kivonat.extract(example(name)).sentences if part.purpose == "ruling"]
    assert [shown in text for text in rulings] == ([True] if shown else [])


def test_a_referendum_case_shows_its_question():
    question = "Az íven ez a kérdés szerepelt: „Akarja-e Ön, hogy a folyópart ne legyen beépíthető?”"
    text = example("labour-review-late-dismissal.txt").replace("[1] ", f"[1] {question} ", 1)
    assert (question, "dispute") in [(part.text, part.purpose) for part in kivonat.extract(text).sentences]


def test_a_concession_is_never_shown_without_what_outweighs_it():
    concession = (
        "A felperes helyesen hivatkozott arra, hogy a mulasztása miatt a felmondás határideje nem telt el."
    )
    contrast = "A vizsgálat azonban új tényt nem tárt fel."
    text = example("labour-review-late-dismissal.txt").replace("[12] ", f"[12] {concession} {contrast} ")
    assert concession not in [part.text for part in kivonat.extract(text, sentences=8).sentences]
    case = prepare(Example("a", Decision("a", text)), Setup())
    at = case.reading.candidates[case.candidates.texts.index(concession)]
    (finding,) = check_extract(case.source, case.reading, [at]).findings
    assert (finding.problem, finding.source.text) == ("concession", contrast)
    assert not check_extract(case.source, case.reading, [at, at + 1]).findings


@pytest.mark.parametrize("setup", grid_of(Setup(), with_encoder=False), ids=lambda setup: setup.name)
def test_every_combination_of_the_grid_runs(setup):
    result = summarise(Decision("a", TEXT), setup)
    assert result.made_by.method == setup.name
    assert len(result.sentences) == 4 if setup.count == "fixed" else 2 <= len(result.sentences) <= 8
    assert len({part.start for part in result.sentences}) == len(result.sentences)
    for text in ("", "A kereset alapos.", "A kereset alapos. " * 3):
        assert len(summarise(Decision("a", text), setup).sentences) == bool(text)


@pytest.mark.skipif(not has_encoder(), reason="needs the encoder extra")
@pytest.mark.slow
def test_the_encoder_as_vectoriser():
    by_encoder = kivonat.extract(TEXT, method="jogtar", vectoriser="encoder")
    assert len(by_encoder.sentences) == 4
    assert by_encoder.sentences != kivonat.extract(TEXT, method="jogtar").sentences


def test_rank_refuses_vectors_that_were_made_otherwise():
    source = segment.run(Decision("a", TEXT), Setup())
    reading = filter.run(source, Setup())
    with pytest.raises(kivonat.SetupError, match="tfidf"):
        rank.run(source, reading, embed.run(source, reading, Setup(vectoriser="tfidf")), Setup())


def test_stock_sentences_give_way_to_what_is_particular_to_the_case():
    stock = [
        "Az indítványozó az Alkotmánybíróságról szóló törvény alapján panaszt terjesztett elő.",
        "Az Alkotmánybíróságnak azt kellett vizsgálnia, fennállnak-e a befogadhatóság feltételei.",
    ]
    text = (
        "Az Alkotmánybíróság tanácsa meghozta a következő végzést:\n"
        f"Az Alkotmánybíróság a panaszt visszautasítja.\nIndokolás\n[1] {stock[0]}\n"
        "[2] Az indítványozó szerint a szomszéd kerítésének lebontását elutasító ítélet sérti a tulajdonát.\n"
        f"[3] {stock[1]}\n"
        "[4] A kerítés helye szakjogi kérdés, amelyet az Alkotmánybíróság nem vizsgál. "
        "Az indítványozó valójában a bizonyítékok újbóli értékelését kívánja, amire a panasz nem szolgál."
    )
    assert not {sentence.text for sentence in kivonat.extract(text, sentences=3).sentences} & set(stock)
