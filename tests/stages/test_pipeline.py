import unicodedata

import pytest

import kivonat
from kivonat.languages.cues import find_cues
from kivonat.messages import MAX_TEXT_CHARACTERS, Decision
from kivonat.reading.notes import with_notes
from kivonat.stages import filter, segment
from kivonat.stages.setup import Setup
from tests.support import ROOT

EXAMPLES = sorted((ROOT / "examples").glob("*.txt"))
TEXT = EXAMPLES[0].read_text("utf-8")


def extract_of(text, **options):
    return [sentence.text for sentence in kivonat.extract(text, **options).sentences]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_four_verbatim_sentences_in_reading_order(path):
    result = kivonat.extract(path.read_text("utf-8"))
    assert (result.status, result.language, len(result.sentences)) == ("ok", "hu", 4)
    assert all(result.text[s.start : s.end] == s.text for s in result.sentences)
    assert sorted(result.sentences, key=lambda s: s.start) == result.sentences
    assert not {s.role for s in result.sentences} & {"header", "routine", "closing", "headnote", "dissent"}
    assert result.check.faithful
    assert 0 < result.measures.compression < 0.5 < result.measures.coverage <= 1
    assert list(result.measures.stage_seconds) == ["segment", "filter", "embed", "rank", "check", "measure"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("ő", "õ").replace("ű", "û"),
        lambda text: text.replace("bíróság", "bíró\u00adság").replace(" §", "\u00a0§"),
        lambda text: "\ufeff" + text + "\0" * 500,
    ],
)
def test_damaged_characters_change_nothing(spoil):
    assert extract_of(spoil(TEXT)) == extract_of(TEXT)


def test_a_repeated_sentence_is_chosen_once():
    repeated = "A bérlő a bérleti díjat határidőben nem fizette meg. "
    assert extract_of(repeated * 9 + "A ház tetejét a vihar megrongálta.") == [
        repeated.strip(),
        "A ház tetejét a vihar megrongálta.",
    ]


@pytest.mark.parametrize(
    ("text", "status", "count"),
    [
        ("", "no_text", 0),
        (" \n\0", "no_text", 0),
        ("A bíróság a keresetet elutasítja.", "short", 1),
        ("a keresetet elutasítja", "short", 1),
        ("The appeal is denied. The veteran served in Korea.", "short", 2),
        ("12 34 56", "short", 0),
    ],
)
def test_short_and_empty_texts(text, status, count):
    result = kivonat.extract(text)
    assert (result.status, len(result.sentences)) == (status, count)


@pytest.mark.parametrize(
    ("decision", "cause"),
    [
        (
            Decision("a", "Die Klage wird abgewiesen, und der Kläger trägt die Kosten."),
            "unsupported_language",
        ),
        (Decision("a", "Суд отклонил иск полностью."), "unsupported_language"),
        (Decision("a", "A bíróság döntött.", language="de"), "unsupported_language"),
        (Decision("a", "a" * (MAX_TEXT_CHARACTERS + 1)), "too_large"),
    ],
)
def test_refusals(decision, cause):
    with pytest.raises(kivonat.Refused) as refusal:
        kivonat.extract(decision)
    assert refusal.value.cause == cause


def test_a_wrong_option_is_named():
    with pytest.raises(kivonat.SetupError, match="method"):
        kivonat.extract(TEXT, method="best")


def test_a_reading_has_the_cues_of_every_segment_and_note():
    source = segment.run(Decision("a", with_notes(TEXT, ["Ezért a Kúria a kérelmet elutasította."])), Setup())
    cues = filter.run(source, Setup()).cues
    assert cues == find_cues(source.texts(range(len(source.segments))), "hu").tolist()
    assert cues[-1]
