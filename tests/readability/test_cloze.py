import os

import pytest

from kivonat.errors import Refused
from kivonat.languages.citations import find_citations
from kivonat.languages.hu.endings import article_for
from kivonat.readability.cloze.corpus import Corpus
from kivonat.readability.cloze.items import plain_cloze, smart_cloze
from tests.search.test_backends import EXAMPLES
from tests.support import ROOT, json_lines, kivonat, shared_path, shared_rows, write_rows

CORPUS = Corpus([result.text for result in EXAMPLES], "hu")
TEXT = "\n".join(sentence.text for sentence in EXAMPLES[2].sentences)


@pytest.mark.parametrize("result", EXAMPLES, ids=lambda result: result.id)
def test_grammar_does_not_give_the_answer_away(result):
    text = result.text
    cited = [(each.start, each.end) for each in find_citations(text, "hu")]
    items = smart_cloze(text, CORPUS, gaps=40)
    assert len(items) > 20
    for item in items:
        assert text[item.start : item.end] == item.answer
        assert item.answer.isalpha() and item.answer.islower()
        assert not any(start < item.end and item.start < end for start, end in cited)
        assert sorted(item.options) == sorted({item.answer, *item.distractors})
        assert len(item.options) == 5
        ending = CORPUS.tag(item.answer, Corpus([text], "hu")).ending
        assert all(each.endswith(ending) for each in item.distractors)
        if (before := text[: item.start].split()[-1].lower()) in ("a", "az"):
            assert set(map(article_for, item.distractors)) == {before}


def test_distractors_come_from_the_text_and_from_the_corpus_and_suit_their_neighbours():
    nouns = "cat dog horse goat sheep mouse rabbit lion tiger wolf".split()
    corpus = Corpus(
        [" ".join(f"The {noun} sleeps here." for noun in nouns * 3) + " The wolf eats. The lion eats." * 9],
        "en",
    )
    text = (
        "We saw that the horse eats daily, while the barn and the fence and the meadow were all of the farm."
    )
    (item,) = [
        each for seed in range(3) for each in smart_cloze(text, corpus, seed) if each.answer == "horse"
    ][:1]
    assert set(item.distractors[:2]) < {"barn", "fence", "meadow", "farm"}
    assert set(item.distractors[2:]) <= set(nouns)


def test_plain_cloze_passes_over_names_and_numbers():
    text = "A bíróság szerint Kovács úr tartozik, mert 500 forintot kapott, "
    text += "és azt a mai napig sem adta vissza a társának."
    assert [item.answer for item in plain_cloze(text, "hu", 4)] == ["úr", "kapott", "mai", "vissza"]


def test_too_small_a_text_or_corpus(tmp_path):
    with pytest.raises(Refused, match="the text has 3 words"):
        smart_cloze("A kereset alapos.", CORPUS)
    rows = write_rows(tmp_path / "rows.jsonl", [{"id": "a", "text": TEXT}])
    done = kivonat("cloze", rows, "--corpus", rows)
    assert (done.returncode, "the corpus has" in done.stderr) == (1, True)


def test_the_command_is_repeatable(tmp_path):
    rows = write_rows(tmp_path / "rows.jsonl", [{"id": "a", "text": TEXT}])
    first, again, other = (
        kivonat(
            "cloze",
            rows,
            "--corpus",
            ROOT / "examples",
            "--json",
            *seed,
            env=os.environ | {"PYTHONHASHSEED": str(n)},
        ).stdout
        for n, seed in enumerate([(), (), ("--seed", 7)])
    )
    assert first == again != other
    assert len(json_lines(first)[0]["items"]) == 5


@pytest.mark.slow
def test_every_real_extract_gets_items():
    results = kivonat("extract", shared_path("hu/decisions.jsonl"), "--json").stdout
    done = kivonat("cloze", "-", "--corpus", shared_path("hu/decisions.jsonl"), "--json", input=results)
    assert [len(row["items"]) for row in json_lines(done.stdout)] == [5] * len(
        shared_rows("hu/decisions.jsonl")
    )


@pytest.mark.parametrize(
    ("word", "pos"), [("kérte", "verb"), ("fizessen", "verb"), ("jelölte", "unknown"), ("letelte", "unknown")]
)
def test_a_word_that_is_a_noun_and_a_verb_is_neither(word, pos):
    assert Corpus([], "hu").tag(word).pos == pos
