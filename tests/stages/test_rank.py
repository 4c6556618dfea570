import pytest

import kivonat
from kivonat.lab.evaluate import grid_of
from kivonat.messages import Decision
from kivonat.models.encoder import has_encoder
from kivonat.stages import embed, filter, rank, segment
from kivonat.stages.pipeline import summarise
from kivonat.stages.setup import Setup
from tests.stages.test_structure import LABELS, example

TEXT = example("first-instance-dog-bite.txt")


@pytest.mark.parametrize("name", LABELS)
def test_the_extract_tells_the_dispute_the_question_a_reason_and_the_ruling(name):
    ruling, dispute, *reasons = kivonat.extract(example(name)).sentences
    wanted = LABELS[name]["sentences"]
    assert ruling.role == "disposition"
    assert dispute.text == wanted["dispute"]
    assert [part.role for part in reasons] == ["reasoning", "reasoning"]
    assert wanted["question"] in [part.text for part in reasons]
    assert wanted["result"] not in [part.text for part in reasons], "it only repeats the ruling"


def test_a_report_with_no_operative_part_takes_the_result_from_its_reasons():
    text = example("labour-review-late-dismissal.txt")
    result = kivonat.extract(text[text.index("A felülvizsgálat alapjául") :])
    assert result.sentences[-1].text == LABELS["labour-review-late-dismissal.txt"]["sentences"]["result"]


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
    assert not {sentence.text for sentence in kivonat.extract(text).sentences} & set(stock)
