"""The summaries here were written for these tests, about the fictional examples."""

import unicodedata

import pytest

import kivonat as api
from kivonat.checking.extract import check_extract
from kivonat.choosing.swapping import swap_flawed
from kivonat.errors import Refused
from kivonat.lab.cases import prepare
from kivonat.lab.corpus import Example
from kivonat.messages import Decision
from kivonat.messages.internal import Segment, Source
from kivonat.stages import filter
from kivonat.stages.check import check_written
from kivonat.stages.setup import Setup
from tests.stages.test_structure import example
from tests.support import json_lines, kivonat, write_rows

LABOUR = example("labour-review-late-dismissal.txt")
PENALTY = example("legacy-appeal-late-penalty.txt")
DOG = example("first-instance-dog-bite.txt")
ROOF = example("civil-review-hidden-defect.txt")
HONEY = example("legacy-criminal-embezzlement.txt")
TRIBUNAL = (
    "The Employment Tribunal found that the dismissal was unfair and awarded her £12,500. "
    "The hospital appealed. On 11 June 2021 the Court of Appeal dismissed the appeal."
)
NEWS = (
    "Maria Okafor, who chairs the harbour board, said on 3 June 2019 that the new pier cost £2.5m. "
    "The old pier was closed for 18 months. The board did not ask the council for money."
)


def check(text, summary):
    return check_written(Decision("a", text, summary=summary), Setup())


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        (
            LABOUR,
            "A munkavállaló 5,76 millió forint elmaradt jövedelmet követelt, mert a felmondás elkésett.",
        ),
        (LABOUR, "A felperes közel hatmillió forint elmaradt jövedelmet kért."),
        (LABOUR, "Az ügyvezető 2023. 02. 08-án már ismerte a tényeket."),
        (LABOUR, "Az ügyvezető 2023 februárjában már ismerte a tényeket."),
        (LABOUR, "A Kúria helybenhagyta a másodfokú döntést."),
        (LABOUR, "A felmondásra 15 nap áll rendelkezésre az Mt. 78. §-ának (2) bekezdése szerint."),
        (PENALTY, "A felperes 75 napos késedelem miatt kilencmillió forint kötbért kért."),
        (PENALTY, "A másodfokú bíróság a kötbért 3,6 millió forintra szállította le."),
        (
            PENALTY,
            "A Pécsi Ítélőtábla a Gf.39904/2010/5. számú ítéletével a marasztalás összegét leszállította.",
        ),
        (DOG, "A bíróság másfél millió forint sérelemdíjat ítélt meg."),
        (DOG, "A felperes hárommillió forint sérelemdíjat kért, de csak 1.500.000 Ft-ot kapott."),
        (DOG, "Az Egri Törvényszék 2024 májusában részben helyt adott a keresetnek."),
        (DOG, "A bíróság az alkalmi munkadíj iránti keresetet elutasította."),
        ("A bíróság a vádlottat 1 év 6 hónap börtönre ítéli.", "A vádlott másfél év börtönt kapott."),
        ("A bíróság a kár összegét 38.577.464 forintban állapítja meg.", "A kár 38,6 millió forint."),
        ("A bíróság a kifogást nem találta alaposnak.", "A bíróság a kifogást alaptalannak találta."),
        (ROOF, "A törvényszék helybenhagyta az elsőfokú ítéletet."),
        (ROOF, "A másodfok helybenhagyta az ítéletet."),
        (PENALTY, "Az ítélőtábla az elsőfokú ítéletet megváltoztatta."),
        (PENALTY, "Az alperesnek 3.600.000 Ft kötbért kell fizetnie."),
        (PENALTY, "A felperes 9.000.000 Ft kötbért követelt."),
        (DOG, "A bíróság 870.000 forintból 420.000 forint kártérítést ítélt meg."),
        (DOG, "A bíróság 3.000.000 forint helyett 1.500.000 forint sérelemdíjat ítélt meg."),
        (DOG, "1. A bíróság 1,5 millió forint sérelemdíjat ítélt meg.\n2. A kereset részben alapos."),
        (DOG, "## Összefoglaló\n\n- **Sérelemdíj:** 1.500.000 Ft"),
        (DOG, "A BÍRÓSÁG 1,5 MILLIÓ FORINT SÉRELEMDÍJAT ÍTÉLT MEG."),
        ("A vádlott havi jövedelme 70-80 ezer Ft.", "A vádlott havi jövedelme 70.000-80.000 forint."),
        ("A bíróság a kár összegét 3.610.010 forintban állapítja meg.", "A kár 3,61 millió forint."),
        (TRIBUNAL, "The Court of Appeal upheld the tribunal's decision."),
        (NEWS, "The new pier cost 2,500,000 pounds, Okafor said in June 2019."),
    ],
)
def test_right_summaries_are_not_contradicted(text, summary):
    found = check(text, summary)
    assert (found.findings, found.repaired) == ([], None)


@pytest.mark.parametrize(
    ("text", "template", "wrong", "right", "kind", "problem"),
    [
        (
            LABOUR,
            "A felperes {} elmaradt jövedelem megtérítését kérte.",
            "6,7 millió forint",
            "5.760.000 forint",
            "amount",
            "extrinsic",
        ),
        (
            LABOUR,
            "Az ügyvezető {} tudta, hogy a riasztót ki kapcsolta ki.",
            "2023. április 1-jén",
            "2023. február 8-án",
            "date",
            "extrinsic",
        ),
        (
            LABOUR,
            "A felmondás jogát az {} értelmében kell gyakorolni.",
            "Mt. 65. §-a",
            "Mt. 78. §-a",
            "provision",
            "extrinsic",
        ),
        (
            LABOUR,
            "A Kúria {} a jogerős ítéletet.",
            "hatályon kívül helyezte",
            "hatályában fenntartotta",
            "outcome",
            "reversed",
        ),
        (LABOUR, "A Kúria a felülvizsgálati kérelemnek {}.", "helyt adott", None, "outcome", "reversed"),
        (
            LABOUR,
            "Az ismert tényeket csupán értékelő vizsgálat {} új tudomásszerzést.",
            "eredményez",
            "nem eredményez",
            "negation",
            "reversed",
        ),
        (LABOUR, "A határidőt a {} szerint elmulasztották.", "Pécsi Ítélőtábla", None, "court", "extrinsic"),
        (LABOUR, "A felmondást {} közölte a felperessel.", "Kovács Péter", None, "name", "extrinsic"),
        (
            PENALTY,
            "A felperes {} késedelemmel történt átadás miatt kért kötbért.",
            "30 napos",
            "75 napos",
            "duration",
            "intrinsic",
        ),
        (
            PENALTY,
            "A felperes keresetében {} kötbér és kamatai megfizetését kérte.",
            "96.000.000 Ft",
            "9.000.000 Ft",
            "amount",
            "intrinsic",
        ),
        (DOG, "A bíróság a keresetet teljes egészében {}.", "elutasította", None, "outcome", "reversed"),
        (DOG, "A bíróság teljes egészében {} a keresetnek.", "helyt adott", None, "outcome", "reversed"),
        (LABOUR, "Az elsőfokú bíróság a keresetet {}.", "elutasította", None, "outcome", "reversed"),
        (
            "Az Alkotmánybíróság\nvégzése\nRendelkező rész\nAz Alkotmánybíróság az alkotmányjogi panaszt "
            "visszautasítja.\nIndokolás\n[1] Az indítvány elkésett.",
            "Az Alkotmánybíróság a panaszt {} találta.",
            "megalapozottnak",
            None,
            "outcome",
            "reversed",
        ),
        (
            DOG,
            "Kötelezi az alperest, hogy fizessen meg a felperesnek {} sérelemdíjat.",
            "2.000.000 (kétmillió) forint",
            "1.500.000 (egymillió-ötszázezer) forint",
            "amount",
            "extrinsic",
        ),
        (DOG, "A bíróság {} sérelemdíjat ítélt meg.", "3.000.000 forint", None, "amount", "intrinsic"),
        (
            DOG,
            "A bíróság {} sérelemdíjat ítélt meg a felperesnek.",
            "420.000 forint",
            None,
            "amount",
            "intrinsic",
        ),
        (
            ROOF,
            "A Kúria {} árleszállítás megfizetésére kötelezte az alperest.",
            "6.400.000 forint",
            None,
            "amount",
            "intrinsic",
        ),
        (ROOF, "A Kúria nem {} a jogerős ítéletet.", "helyezte hatályon kívül", None, "outcome", "reversed"),
        (LABOUR, "A Kúria a felperes keresetét {}.", "elutasította", None, "outcome", "reversed"),
        (LABOUR, "Az elsőfokú bíróság {} a keresetet.", "elutasította", None, "outcome", "reversed"),
        (
            LABOUR,
            "A Kúria a jogerős ítéletet {}, és új eljárást rendelt el.",
            "hatályon kívül helyezte",
            None,
            "outcome",
            "reversed",
        ),
        (
            PENALTY,
            "Az ítélőtábla a kötbér összegét 3.600.000 Ft-ra {}.",
            "felemelte",
            "leszállította",
            "outcome",
            "reversed",
        ),
        (
            PENALTY,
            "Az ítélőtábla az elsőfokú ítéletet {}.",
            "hatályon kívül helyezte",
            None,
            "outcome",
            "reversed",
        ),
        (
            PENALTY,
            "Az ítélőtábla az {} 120.000 Ft perköltség megfizetésére kötelezte.",
            "alperest",
            None,
            "party",
            "intrinsic",
        ),
        (HONEY, "A vádlottat {} szabadságvesztés fenyegette.", "3 év", None, "duration", "extrinsic"),
        (HONEY, "A leltár {} tonna akácméz hiányát mutatta ki.", "2,9", None, "number", "extrinsic"),
        (
            DOG,
            "Az {} 1.500.000 forint sérelemdíjat ítélt meg.",
            "Egri Járásbíróság",
            None,
            "court",
            "extrinsic",
        ),
        (TRIBUNAL, "The Court of Appeal {} the appeal.", "allowed", "dismissed", "outcome", "reversed"),
        (
            TRIBUNAL,
            "The tribunal found that the dismissal {}.",
            "was fair",
            None,
            "negation",
            "reversed",
        ),
        (NEWS, "Maria Okafor said that the new pier cost {}.", "£4m", "£2.5m", "amount", "extrinsic"),
        (NEWS, "{} Okafor said that the old pier was closed.", "Helen", None, "name", "extrinsic"),
    ],
)
def test_an_error_is_found_and_repaired_if_the_winner_is_clear(text, template, wrong, right, kind, problem):
    summary = template.format(wrong)
    verdict = check(text, summary)
    (finding,) = verdict.findings
    assert (verdict.faithful, finding.type, finding.problem) == (False, kind, problem)
    assert summary[finding.start : finding.end] == finding.text == wrong
    assert text[finding.source.start : finding.source.end] == finding.source.text
    assert (finding.suggestion, verdict.repaired) == (right, right and template.format(right))


def test_two_values_that_changed_places():
    template = "A bíróság az alperest {} forint sérelemdíj és {} forint kártérítés megfizetésére kötelezte."
    verdict = check(DOG, template.format("420.000", "1.500.000"))
    assert [each.problem for each in verdict.findings] == ["intrinsic", "intrinsic"]
    assert verdict.repaired == template.format("1.500.000", "420.000")


def test_who_pays_whom():
    template = "A Kúria {} kötelezte 152.400 forint felülvizsgálati költség megfizetésére {}."
    assert not check(LABOUR, template.format("az alperest", "a felperesnek")).findings
    verdict = check(LABOUR, template.format("a felperest", "az alperesnek"))
    assert sorted(each.text for each in verdict.findings) == ["alperesnek", "felperest"]


def test_the_one_who_has_to_pay():
    template = "{} 152.400 forint költséget kell fizetnie {}."
    assert not check(LABOUR, template.format("Az alperesnek", "a felperesnek")).findings
    assert check(LABOUR, template.format("A felperesnek", "az alperesnek")).findings


def test_a_suggestion_takes_the_place_of_its_finding():
    summary = "A bíróság a Ptk. 6:525. § (1) bekezdése szerinti közrehatást állapított meg."
    (finding,) = check(DOG, summary).findings
    assert (finding.text, finding.suggestion) == ("állapított meg", "nem állapított meg")


@pytest.mark.parametrize("summary", ["-", "...!?", "😀", "\u200b"])
def test_a_summary_without_words_is_empty(summary):
    with pytest.raises(Refused, match="empty"):
        check(DOG, summary)


def test_a_named_court_is_one_with_its_instance():
    text = (
        "A Győri Ítélőtábla\nítélete\nAz elsőfokú bíróság: Veszprémi Törvényszék\nRendelkező rész\n"
        "Az ítélőtábla az elsőfokú bíróság ítéletét helybenhagyja.\nIndokolás\n"
        "[1] Az elsőfokú bíróság szakértőt rendelt ki a tetőszerkezet hibájának vizsgálatára."
    )
    claim = "A {} szakértőt rendelt ki a tetőszerkezet hibájának vizsgálatára."
    assert not check(text, claim.format("Veszprémi Törvényszék")).findings
    assert check(text, claim.format("Győri Ítélőtábla")).findings


def test_a_repair_makes_the_article_agree():
    verdict = check(PENALTY, "A felperes marasztalásának tőkeösszegét az ítélőtábla leszállította.")
    assert verdict.repaired == "Az alperes marasztalásának tőkeösszegét az ítélőtábla leszállította."
    assert "marasztalásának tőkeösszegét" in verdict.findings[0].source.text


def test_a_dropped_negation_is_put_back():
    right = "Indokolása szerint a felek a határidőt nem módosították, az alperes pedig póthatáridőt nem kért."
    assert check(PENALTY, right.replace("nem módosították", "módosították")).repaired == right


def test_a_sentence_about_something_else():
    (finding,) = check(
        LABOUR, "A tengeri hajózás szabályai alapján a kapitány felel a rakomány épségéért."
    ).findings
    assert (finding.type, finding.problem) == ("wording", "extrinsic")


def test_offsets_count_in_the_summary_as_given():
    summary = unicodedata.normalize(
        "NFD", "\ufeffA felperes\r\n6,7\u00a0millió forint elmaradt jövedelem megtérítését kérte."
    )
    verdict = check(LABOUR, summary)
    (finding,) = verdict.findings
    assert summary[finding.start : finding.end] == finding.text
    assert unicodedata.normalize("NFC", finding.text) == "6,7\u00a0millió forint"
    assert verdict.repaired.startswith("\ufeffA felperes\r\n5.760.000 forint elm")


def test_a_result_carries_both_checks():
    result = api.extract(Decision("a", LABOUR, summary="A felperes 99 Ft-ot kért."))
    assert (result.check.faithful, result.extract_check.faithful) == (False, True)
    assert api.extract(LABOUR).extract_check is None


def test_the_command_names_bad_rows_and_goes_on(tmp_path):
    rows = [
        {"id": "empty", "text": LABOUR, "summary": " "},
        {"id": "no source", "summary": "A kereset alapos."},
        {"id": "blank source", "text": "", "summary": "A kereset alapos."},
        {"id": "long", "text": LABOUR, "summary": "a" * 20_001},
        {"id": "fine", "language": "hu", "text": LABOUR, "summary": "A felperes 99 Ft-ot kért."},
    ]
    done = kivonat("check", write_rows(tmp_path / "rows.jsonl", rows), "--json")
    (row,) = json_lines(done.stdout)
    assert (done.returncode, row["id"], row["faithful"]) == (1, "fine", False)
    for line, cause in zip(
        done.stderr.splitlines(), ["`summary`", "`text`", "no text", "limit"], strict=True
    ):
        assert cause in line


def checked(text, chosen, scores=None):
    """The sentences that open with these words, and their check. With scores, flawed ones may be swapped."""
    candidates = prepare(Example("a", Decision("a", text)), Setup(method="jogtar")).candidates
    texts, swapped = candidates.texts, []
    rows = [next(n for n, sentence in enumerate(texts) if sentence.startswith(start)) for start in chosen]
    if scores:
        by_row = [next((scores[start] for start in scores if each.startswith(start)), 0) for each in texts]
        rows, swapped = swap_flawed(candidates, by_row, rows)
    indexes = [candidates.reading.candidates[row] for row in rows]
    return (
        [texts[row] for row in rows],
        swapped,
        check_extract(candidates.source, candidates.reading, indexes),
    )


REASONS = (
    "A Kúria döntése és jogi indokai\n[1] A bérlő a díjat nem fizette meg. Ezért a felmondás jogszerű volt. "
    "A fizetési késedelem a szerződés felmondását megalapozza."
)


def test_a_dangling_opening_is_swapped_for_a_sentence_nearly_as_good():
    texts, swapped, verdict = checked(REASONS, ["Ezért"], {"Ezért": 1, "A fizetési": 0.9})
    assert (swapped, verdict.findings) == (["dangling"], [])
    assert texts[0].startswith("A fizetési")


def test_with_nothing_as_good_it_is_labelled_and_stays_faithful():
    verdict = checked(REASONS, ["Ezért"], {"Ezért": 1, "A fizetési": 0.3})[-1]
    (finding,) = verdict.findings
    assert (verdict.faithful, finding.text, finding.source.text) == (
        True,
        "Ezért",
        "A bérlő a díjat nem fizette meg.",
    )
    assert not checked(REASONS, ["A bérlő", "Ezért"])[-1].findings


@pytest.mark.parametrize(
    ("view", "speaker"),
    [
        ("Az alperes arra hivatkozott, hogy a késedelem a gyógyulást nem befolyásolta.", "party"),
        (
            "A másodfokú bíróság álláspontja szerint a foglaló mindig visszajár, ezért nem tartható meg.",
            "lower_court",
        ),
    ],
)
def test_a_view_that_the_reasons_repeat_is_no_reason(view, speaker):
    ruling = "Kúria\nRendelkező rész\nA Kúria a jogerős ítéletet hatályon kívül helyezi."
    text = f"{ruling}\nIndokolás\n{REASONS} {view}"
    assert (view, "reasoning") not in [(each.text, each.role) for each in api.extract(text).sentences]
    (finding,) = checked(text, [view])[-1].findings
    assert (finding.problem, finding.type) == ("other_voice", speaker)


def test_another_voice_and_an_alias_are_labelled():
    verdict = checked(PENALTY, ["Indokolása szerint", "A Ptk. 302."])[-1]
    assert [(each.type, each.problem, each.suggestion) for each in verdict.findings] == [
        ("lower_court", "other_voice", None),
        ("alias", "unexplained", "Polgári Törvénykönyvről szóló 1959. évi IV. törvény"),
    ]
    assert verdict.faithful


@pytest.mark.parametrize(
    ("kept", "rest", "kind"),
    [
        ("A szerződés kelte 2020.", " május 6. volt.", "date"),
        ("A kár összege 2.500.", "000 Ft volt.", "amount"),
        ("Erre irányadó a Ptk. 6:519.", " §-a is.", "provision"),
        ("A kárért a Példa Kft.", " nem felel.", "negation"),
    ],
)
def test_a_cut_sentence_is_not_faithful(kept, rest, kind):
    source = Source(Decision("a", kept + rest), "hu", [Segment(0, len(kept))])
    verdict = check_extract(source, filter.run(source, Setup()), [0])
    (finding,) = verdict.findings
    assert (finding.type, finding.problem, verdict.faithful) == (kind, "cut", False)
    assert kept[finding.start : finding.end] == finding.text
    assert (verdict.verdict, verdict.claims[0].verdict) == ("unverified", "unverified")
