import pytest

import kivonat as api
from kivonat.messages import Decision
from kivonat.readability.formulas import readability_of
from kivonat.stages import segment
from kivonat.stages.setup import Setup
from tests.stages.test_structure import example
from tests.support import json_lines, kivonat, write_rows


def formulas(text, language):
    return readability_of(segment.run(Decision("a", text, language=language), Setup()))


def test_english_by_hand():
    # 10 words in 2 sentences, with 15 syllables and three words of more than six letters.
    found = formulas("The tenants complained. Landlords made the table that was broken.", "en")
    assert found.sentence_length == 5
    assert found.lix == 5 + 100 * 3 / 10
    assert found.flesch == pytest.approx(206.835 - 1.015 * 5 - 84.6 * 15 / 10, abs=0.01)
    assert found.clause_depth == 1.5


def test_a_hungarian_word_is_long_above_eight_letters():
    found = formulas("A felperes szerződést kötött, amely érvényes.", "hu")
    assert (found.lix, found.flesch, found.clause_depth) == (round(6 + 100 / 6, 2), None, 2)


@pytest.mark.parametrize(
    ("text", "language", "citations"),
    [
        ("Ez a Ptk. 6:98. § (2) bekezdése szerint semmis.", "hu", 1),
        ("Ez a Gfv.VI.30.091/2025/4. ügyben – semmis.", "hu", 1),
        ("Ez a 2020. május 6-án kelt irat.", "hu", 0),
        ("2020. 05. 06. napján ez az irat elkészült.", "hu", 0),
        ("It was signed on Jan. 5, 2020.", "en", 0),
    ],
)
def test_a_citation_or_a_date_is_one_word(text, language, citations):
    found = formulas(text, language)
    assert (found.sentence_length, found.citation_density) == (5, 20 * citations)


def test_the_result_and_the_command_agree(tmp_path):
    text = example("first-instance-dog-bite.txt")
    result = api.extract(text)
    extract = "\n".join(sentence.text for sentence in result.sentences)
    rows = [{"id": str(n), "text": each} for n, each in enumerate([text, extract, "Igen", " ", "— …"])]
    done = kivonat("readability", write_rows(tmp_path / "rows.jsonl", rows), "--json")
    assert [row["lix"] for row in json_lines(done.stdout)] == [
        result.measures.decision_lix,
        result.measures.lix,
        1,
    ]
    assert (done.returncode, done.stderr.count("has no words")) == (1, 2)
