"""Who won, and what each court did. The decisions are fictional, and written for these tests."""

from random import Random

import pytest

from tests.stages.test_check import check

DISMISSAL = """A Kúria mint felülvizsgálati bíróság
ítélete
Az ügy száma: Mfv.II.19.812/2021/5.
A per tárgya: munkaviszony jogellenes megszüntetésének jogkövetkezményei
A felülvizsgálati kérelmet benyújtó fél: a felperes
A másodfokú bíróság neve és a jogerős határozat száma: Győri Ítélőtábla Mf.V.39.813/2020/6.
Az elsőfokú bíróság neve és a határozat száma: Veszprémi Törvényszék 2.M.79.814/2020/12.
Rendelkező rész
A Kúria a jogerős ítéletet hatályában fenntartja.
Kötelezi a felperest, hogy fizessen meg az alperesnek 50.000 forint felülvizsgálati eljárási költséget.
Indokolás
[1] A felperes raktárosként dolgozott az alperesnél, amely a munkaviszonyát felmondással megszüntette.
[2] Az elsőfokú bíróság a keresetnek helyt adott.
[3] A másodfokú bíróság az elsőfokú bíróság ítéletét megváltoztatta, és a keresetet elutasította.
[4] A felülvizsgálati kérelem nem megalapozott.
[5] A felmondás indoka valós és okszerű volt, mert a leltárhiányt a felperes okozta.
Budapest, 2021. október 6.
"""
SALE = """Egri Járásbíróság
4.P.29.815/2020/9. szám
A bíróság a felperesnek az alperes ellen vételár leszállítása iránt indított perében meghozta a következő
ítéletet:
A bíróság kötelezi az alperest, hogy fizessen meg a felperesnek 400.000 forintot.
Kötelezi az alperest, hogy fizessen meg a felperesnek 30.000 forint perköltséget.
Indokolás
A felperes mint vevő használt autót vásárolt az alperestől. A motor két hét múlva tönkrement.
A kereset alapos. A hiba oka már az átadáskor megvolt.
Eger, 2020. november 3.
"""
THEFT = """Egri Járásbíróság
4.B.9816/2020/9. szám
A bíróság a lopás bűntette miatt a vádlott ellen indult büntetőügyben meghozta a következő
ítéletet:
A vádlott bűnös lopás bűntettében. Ezért a bíróság őt 1 év börtönbüntetésre ítéli.
Indokolás
A vádlott a szomszédja fészeréből elvitt egy kistraktort. A bíróság a tanúk vallomását elfogadta.
Eger, 2020. november 3.
"""
SUSPENDED = THEFT.replace("ítéli.", "ítéli. A büntetés végrehajtását 2 év próbaidőre felfüggeszti.")
TWO_ACCUSED = THEFT.replace(
    "A vádlott bűnös",
    "A bíróság a II. rendű vádlottat az orgazdaság vádja alól felmenti. Az I. rendű vádlott bűnös",
)
TWO_SELLERS = SALE.replace("az alperest", "az I. rendű alperest").replace(
    "Indokolás", "A II. rendű alperessel szemben a keresetet elutasítja.\nIndokolás"
)
RETRIAL = DISMISSAL.replace(
    "hatályában fenntartja", "hatályon kívül helyezi, és a másodfokú bíróságot új eljárásra utasítja"
)
COMPLAINT = """Az Alkotmánybíróság
határozata
Az Alkotmánybíróság tanácsa alkotmányjogi panasz tárgyában meghozta a következő
határozatot:
Az Alkotmánybíróság az alkotmányjogi panaszt elutasítja.
Indokolás
[1] Az indítványozó szerint a bírság sérti a véleménynyilvánítás szabadságát.
[2] Az alkotmányjogi panasz nem megalapozott.
Budapest, 2021. október 6.
"""


def findings(text, summary):
    return [(each.text, each.type) for each in check(text, summary).findings if each.type != "wording"]


@pytest.mark.parametrize(
    ("text", "frame", "right", "wrong"),
    [
        (DISMISSAL, "A {} nyert.", "munkáltató", "munkavállaló"),
        (DISMISSAL, "A dolgozó {} a pert.", "elvesztette", "megnyerte"),
        (DISMISSAL, "A Kúria a {} javára döntött.", "cég", "dolgozó"),
        (DISMISSAL, "Az elsőfokú bíróság a {} adott igazat.", "dolgozónak", "cégnek"),
        (DISMISSAL, "A munkavállaló felülvizsgálati kérelme {}.", "nem járt sikerrel", "sikerrel járt"),
        (DISMISSAL, "A jogerős ítélet {}.", "hatályban maradt", "hatályát vesztette"),
        (DISMISSAL, "A törvényszék {}.", "helyt adott a keresetnek", "elutasította a keresetet"),
        (SALE, "A pert {} nyerte.", "a vevő", "az eladó"),
        (SALE, "{} pervesztes lett.", "Az eladó", "A vevő"),
    ],
)
def test_who_won_is_supported_or_contradicted_in_words_that_the_decision_lacks(text, frame, right, wrong):
    assert check(text, frame.format(right)).verdict == "supported"
    found = check(text, frame.format(wrong))
    assert found.verdict == "contradicted"
    assert [(each.type, each.problem) for each in found.findings] == [("outcome", "reversed")]


@pytest.mark.parametrize(
    ("text", "frame", "right", "wrong", "finding"),
    [
        (DISMISSAL, "A {} kért felülvizsgálatot.", "dolgozó", "cég", ("cég", "party")),
        (
            DISMISSAL,
            "A Kúria a {} kötelezte az eljárási költség megfizetésére.",
            "dolgozót",
            "céget",
            ("céget", "party"),
        ),
        (SALE, "Az eladónak {} fizetnie.", "kell", "nem kell", ("eladónak nem kell fizetnie", "outcome")),
        (
            THEFT,
            "A vádlott {} börtönt kapott.",
            "letöltendő",
            "felfüggesztett",
            ("felfüggesztett", "outcome"),
        ),
        (
            SUSPENDED,
            "A vádlott {} börtönt kapott.",
            "felfüggesztett",
            "letöltendő",
            ("letöltendő", "outcome"),
        ),
        (THEFT, "A férfit {}.", "elítélték", "felmentették", ("felmentették", "outcome")),
    ],
)
def test_who_did_what_is_checked(text, frame, right, wrong, finding):
    assert findings(text, frame.format(right)) == []
    assert findings(text, frame.format(wrong)) == [finding]


@pytest.mark.parametrize(
    ("text", "frame", "right", "wrong"),
    [
        (TWO_ACCUSED, "A bíróság {} rendű vádlottat felmentette.", "a II.", "az I."),
        (TWO_SELLERS, "A vevő {} rendű alperes elleni keresetének helyt adott.", "az I.", "a II."),
        (RETRIAL, "A Kúria {} az új eljárást.", "elrendelte", "mellőzte"),
        (COMPLAINT, "A testület a bírságot {} alaptörvény-ellenesnek.", "nem találta", "találta"),
        (COMPLAINT, "A panaszt a testület megvizsgálta, és {} találta.", "alaptalannak", "alaposnak"),
    ],
    ids=range(5),
)
def test_the_ruling_is_held_against_each_party_and_each_order(text, frame, right, wrong):
    assert findings(text, frame.format(right)) == []
    assert "outcome" in dict(findings(text, frame.format(wrong))).values()


def test_one_partys_loss_does_not_refute_anothers_win():
    frame = "A bíróság {} rendű alperessel szemben a keresetnek helyt adott."
    right = check(TWO_SELLERS, frame.format("az I."))
    assert (right.findings, right.repaired) == ([], None)
    assert check(TWO_SELLERS, frame.format("a II.")).verdict == "contradicted"


def test_the_summarys_own_opening_tells_who_is_who():
    opening = "Egy tanár perelte a kereskedőt."
    assert check(SALE, f"{opening} A tanár nyert.").claims[1].verdict == "supported"
    assert check(SALE, f"{opening} A kereskedő nyert.").claims[1].verdict == "contradicted"


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        (SALE, "A kereskedő nyert."),
        (DISMISSAL, "A munkáltató elvesztette a bizalmát."),
        (DISMISSAL, "A dolgozó pályázatot nyert."),
        (DISMISSAL, "A dolgozó akkor nyert volna."),
        (DISMISSAL, "A dolgozó első fokon nyert."),
        (DISMISSAL, "A keresetnek helyt adtak."),
    ],
)
def test_an_unknown_name_or_another_matter_is_no_fault(text, claim):
    assert findings(text, claim) == []


@pytest.mark.parametrize(
    "claim",
    [
        "A munkáltató csalással nyert.",
        "Nem a munkáltató nyert.",
        "A kertész nyert.",
        "A dolgozó csak a munkáltatóval szemben vesztett.",
        "Az elsőfokú eljárásban a munkáltató nyert.",
        "A járásbíróság a munkáltató javára döntött.",
        "A Kúria a fellebbezést elutasította.",
        "A Kúria fenntartotta a keresetnek helyt adó jogerős ítéletet.",
    ],
)
def test_a_true_winner_supports_nothing_else(claim):
    assert check(DISMISSAL, claim).verdict != "supported"


def test_findings_lie_in_the_summary_whatever_the_order_of_its_words():
    words = (
        "a az nem cég dolgozónak nyert vesztett adott igazat javára döntött Kúria törvényszék "
        "keresetet ítéletet fellebbezése "
        "elutasította helybenhagyta kötelezte alaposnak részben kell fizetnie perelte és , : . 1"
    ).split()
    random = Random(1)
    for _ in range(15):
        summary = " ".join(random.choices(words, k=60))
        for each in check(DISMISSAL, summary).findings:
            assert each.text and summary[each.start : each.end] == each.text
