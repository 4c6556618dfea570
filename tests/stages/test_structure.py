import json
from statistics import mean

import pytest

import kivonat
from kivonat.errors import Refused
from kivonat.messages import parse_input
from tests.support import ROOT, shared_rows

LABELS = json.loads((ROOT / "tests/fixtures/examples.json").read_bytes())["examples"]
LAYOUTS = {
    "paragraphs": lambda text: text,
    "one line": lambda text: " ".join(text.split()),
}


def example(name):
    return (ROOT / "examples" / name).read_text("utf-8")


def role_accuracy(segments, zones):
    """`zones` are (start, role) in order. A segment belongs to the zone of its middle."""
    return [
        part.role == [role for start, role in zones if start <= (part.start + part.end) / 2][-1]
        for part in segments
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", LABELS)
def test_particulars_and_roles_of_the_examples(name, layout):
    label = LABELS[name]
    result = kivonat.extract(LAYOUTS[layout](example(name)), explain=True)
    for field in ("court", "case_number", "decided", "outcome"):
        assert getattr(result, field) == label[field]
    zones = [(result.text.index(words), role) for words, role in label["zones"]]
    assert mean(role_accuracy(result.segments, zones)) >= 0.85


@pytest.mark.parametrize("selector", ["ranker", "textrank"])
@pytest.mark.parametrize("switch", ["on", "off"])
def test_the_printed_headnote_stands_beside_the_extract(selector, switch):
    text = example("labour-review-late-dismissal.txt")
    printed = text.split("A döntés elvi tartalma")[1].split("Záró rész")[0]
    result = kivonat.extract(text, selector=selector, filter=switch, sentences=20)
    assert result.headnote.split()[-8:] == printed.split()[-8:]
    assert "headnote" not in {sentence.role for sentence in result.sentences}


def test_a_dissent_under_an_anonymised_name():
    segments = kivonat.extract(example("labour-review-late-dismissal.txt"), explain=True).segments
    assert next(part.text for part in segments if part.role == "dissent") == "bíró3 különvéleménye"


def test_what_the_message_says_is_kept():
    given = {
        "court": "Pécsi Ítélőtábla",
        "case_number": "Pf.1/2020",
        "decided": "2020-01-02",
        "headnote": "Elv.",
    }
    result = kivonat.extract(kivonat.Decision("a", example("labour-review-late-dismissal.txt"), **given))
    assert {field: getattr(result, field) for field in given} == given


def test_what_the_text_does_not_show_stays_null():
    result = kivonat.extract("A felek bérleti szerződést kötöttek. A bérlő a díjat nem fizette meg.")
    assert (result.court, result.case_number, result.decided, result.outcome) == (None,) * 4


def test_the_reasons_do_not_start_inside_a_partys_argument():
    text = (
        "Az Alkotmánybíróság tanácsa meghozta a következő végzést:\n"
        "Az Alkotmánybíróság a panaszt visszautasítja.\nIndokolás\n"
        "[1] Az indítványozó szerint az ítélet sérti a tulajdonhoz való jogát. "
        "A bírság ezért aránytalan, tehát nem állhat meg.\n"
        "[2] Az Alkotmánybíróság megállapítja, hogy a panasz nem vet fel alkotmányjogi kérdést."
    )
    roles = [part.role for part in kivonat.extract(text, explain=True).segments]
    assert roles[-3:] == ["party", "party", "reasoning"]


def judgment(ruling, end="Eger, 2024. június 5."):
    grounds = "[1] A felperes keresetében kártérítést kért.\n[2] A bíróság a bizonyítékokat mérlegelte."
    return f"Egri Törvényszék\nRendelkező rész\n{ruling}\nIndokolás\n{grounds}\n{end}\nbíró1 s.k. bíró"


AWARD = "A bíróság kötelezi az alperest, hogy fizessen meg a felperesnek 2.000.000 forintot."


@pytest.mark.parametrize(
    ("ruling", "outcome"),
    [
        (f"{AWARD} A viszontkeresetet elutasítja.", "granted"),
        (f"A bíróság a per megszüntetése iránti kérelmet elutasítja. {AWARD}", "granted"),
        (f"{AWARD} Ezt meghaladóan a keresetet és a viszontkeresetet elutasítja.", "partly_granted"),
        (
            "A bíróság a keresetet elutasítja. A viszontkeresetnek helyt ad, és kötelezi a felperest.",
            "dismissed",
        ),
        ("A bíróság az ideiglenes intézkedés iránti kérelmet elutasítja.", "dismissed"),
        ("A bíróság a panaszt elutasítja. Egyebekben a panaszt visszautasítja.", "dismissed"),
    ],
)
def test_the_outcome_is_that_of_the_claim_itself(ruling, outcome):
    assert kivonat.extract(judgment(ruling)).outcome == outcome


@pytest.mark.parametrize("written", ["2024.06.05", "2024. 6. 5.", "2024/06/05", "2024. június 5."])
def test_a_date_comes_out_in_one_form(written):
    assert (
        kivonat.extract(kivonat.Decision("a", judgment(AWARD, ""), decided=written)).decided == "2024-06-05"
    )


@pytest.mark.parametrize("written", ["05/06/2024", "5.6.2024", "5 Jun 2024"])
def test_a_date_with_its_year_last_is_refused(written):
    with pytest.raises(Refused, match="`decided`"):
        parse_input({"id": "a", "text": judgment(AWARD), "decided": written})


@pytest.mark.parametrize("report", ["A BH 2012.45.", "Lásd EBH 2020.7.21.", "Lásd 2012.45."])
def test_a_reports_number_is_no_signing_date(report):
    end = f"{report} A kereset ezért alapos.\nEger, 2024. június 5."
    assert kivonat.extract(judgment(AWARD, end)).decided == "2024-06-05"


def test_a_signing_date_without_its_comma():
    assert kivonat.extract(judgment(AWARD, "Eger 2024. június 5.")).decided == "2024-06-05"


def test_the_ruling_is_kept_across_a_page_break():
    first = kivonat.extract(judgment("A bíróság a felperes keresetét\n- 2 -\nelutasítja.")).sentences[0]
    assert (first.role, first.text.split()[-1]) == ("disposition", "elutasítja.")


def test_a_headnote_ends_where_the_closing_part_begins_without_its_heading():
    text = example("labour-review-late-dismissal.txt")
    assert kivonat.extract(text.replace("Záró rész\n", "")).headnote == kivonat.extract(text).headnote


def test_roles_and_outcomes_of_real_decisions():
    roles, outcomes = [], []
    truths = {row["id"]: row["truth"] for row in shared_rows("hu/briefs.jsonl")}
    for row in shared_rows("hu/decisions.jsonl"):
        label = row["labels"][0]
        result = kivonat.extract(row["text"], explain=True)
        assert len(result.text) == len(row["text"])
        roles += role_accuracy(result.segments, [(start, role) for start, _, role in label["zones"]])
        outcomes.append(result.outcome == truths[row["id"]]["outcome"])
    print(f"roles {mean(roles):.1%}, outcomes {sum(outcomes)} of {len(outcomes)}")
    assert mean(roles) >= 0.85
    assert mean(outcomes) >= 0.85
