"""What a court does to the decisions that it reviews or cites. Every text here is fictional."""

import pytest

import kivonat

PRECEDENT, OTHER = "Pfv.I.20.947/2014/5.", "Pfv.II.21.111/2019/4."
FIRST, SECOND = "P.20100/2020/15", "Pf.20200/2021/6"
KEPT = "A Kúria a jogerős ítéletet hatályában fenntartja."


def on_review(ruling=KEPT, reasons="", pleading="", second="helybenhagyta"):
    return f"""A Kúria mint felülvizsgálati bíróság ítélete
Az ügy száma: Pfv.III.20.300/2022/7.
Az elsőfokú bíróság neve és a határozat száma: Győri Járásbíróság 4.P.20.100/2020/15.
A másodfokú bíróság neve és a jogerős határozat száma: Győri Törvényszék 2.Pf.20.200/2021/6.
Rendelkező rész
{ruling}
Indokolás
Az első- és másodfokú ítélet
[1] Az elsőfokú bíróság ítéletével a keresetet elutasította.
[2] A másodfokú bíróság az elsőfokú ítéletet {second}.
A felülvizsgálati kérelem és ellenkérelem
[3] A felperes felülvizsgálati kérelmében a jogerős ítélet hatályon kívül helyezését kérte. {pleading}
A Kúria döntése és jogi indokai
[4] A Kúria a jogerős ítéletet a felülvizsgálati kérelem keretei között vizsgálta.
[5] {reasons}
Záró rész
Budapest, 2022. október 5.
"""


def citations(text):
    return kivonat.extract(kivonat.Decision("x", text, language="hu")).citations


def treatments(text):
    return {each.key: each.treatment + "*" * each.in_part for each in citations(text) if each.treatment}


def of_precedents(text):
    return [how for key, how in treatments(text).items() if key not in (FIRST, SECOND)]


@pytest.mark.parametrize(
    ("ruling", "first", "second"),
    [
        (KEPT, None, "upholds"),
        ("A Kúria a felülvizsgálatot megtagadja.", None, None),
        (
            "A Kúria a jogerős ítéletet hatályon kívül helyezi, és a másodfokú bíróságot új "
            "eljárásra utasítja.",
            None,
            "quashes",
        ),
        (
            "A Kúria a jogerős ítéletet hatályon kívül helyezi, és az elsőfokú bíróságot új "
            "eljárásra és új határozat hozatalára utasítja.",
            None,
            "quashes",
        ),
        (
            "A Kúria a jogerős ítéletet – az elsőfokú ítéletre is kiterjedően – hatályon kívül "
            "helyezi, és az elsőfokú bíróságot új eljárásra utasítja.",
            "quashes",
            "quashes",
        ),
        (
            "A Kúria a jogerős ítéletet hatályon kívül helyezi, és az elsőfokú bíróság ítéletét "
            "helybenhagyja.",
            "upholds",
            "quashes",
        ),
        (
            "A Kúria a jogerős ítéletet hatályon kívül helyezi, az elsőfokú ítéletet "
            "megváltoztatja, és kötelezi az alperest 900.000 forint megfizetésére.",
            "modifies",
            "quashes",
        ),
        (
            "A Kúria a jogerős ítéletet részben hatályon kívül helyezi, és e körben a másodfokú "
            "bíróságot új eljárásra utasítja.",
            None,
            "quashes*",
        ),
    ],
)
def test_the_ruling_tells_each_judgments_fate(ruling, first, second):
    found = treatments(on_review(ruling))
    assert (found.get(FIRST), found.get(SECOND)) == (first, second)


@pytest.mark.parametrize(
    ("reasons", "expected"),
    [
        ("A Kúria a {} számú ítéletben kifejtett álláspontját nem tartja fenn.", "departs"),
        ("Az eljáró tanács eltér a Kúria {} számú határozatában foglaltaktól.", "departs"),
        ("A Kúria nem ért egyet a {} számú ítéletben kifejtett jogértelmezéssel.", "departs"),
        ("A Kúria a korábbi gyakorlatát ({}) a továbbiakban nem követi.", "departs"),
        ("A {} számú ítéletben foglalt értelmezés meghaladottá vált.", "departs"),
        ("A {} számú ítéletben foglalt értelmezés túlhaladott.", "departs"),
        ("A felperes által hivatkozott {} számú döntés álláspontját a Kúria nem osztja.", "departs"),
        (
            "A {} számú ítélet a késedelmet közömbösnek tekintette. Ettől az állásponttól a Kúria eltér.",
            "departs",
        ),
        ("A {} számú ítélet eltérő tényálláson alapul.", "distinguishes"),
        ("A {} számú ügy tényállása lényegesen eltér a perbelitől.", "distinguishes"),
        ("A {} számú határozattal az ügyazonosság nem állapítható meg.", "distinguishes"),
        (
            "A Kúria a {} számú ítéletében kimondta, hogy a felszólítás az elévülést nem szakítja meg.",
            "follows",
        ),
        ("A kötbér mérséklésének csak kivételesen van helye ({}).", "follows"),
    ],
)
def test_what_the_court_says_of_a_precedent(reasons, expected):
    assert of_precedents(on_review(reasons=reasons.format(PRECEDENT))) == [expected]


@pytest.mark.parametrize(
    "reasons",
    [
        "A Kúria nem kíván eltérni a {} számú ítéletben foglaltaktól.",
        "A Kúria a {} számú ítéletben foglaltaktól nem tér el.",
        "A Kúria megállapította, hogy a jogerős ítélet eltér a {} számú határozattól.",
        "A másodfokú bíróság indokolás nélkül eltért a Kúria {} számú ítéletétől.",
        "Ha a Kúria eltér a {} számú ítélettől, jogegységi eljárást kell kezdeményeznie.",
        "A felperes arra hivatkozott, hogy a Kúria a {} számú ítéletét nem tartja fenn.",
        "A Kúria nem ért egyet a felperesnek a {} számú ítéletre alapított érvelésével.",
        "A {} számú ítélet szerint a szerződés a törvénytől eltérhet, és a bíróság a kereseti"
        " kérelemtől eltér.",
        "A Kúria a {} számú ítéletében kifejtette, hogy a munkáltató a felmondását nem tartotta fenn.",
        "A Kúria a {} számú ítéletében nem osztotta azt az álláspontot, hogy a kötbér kamatozik.",
        "A kamat mértéke a törvényes mértéket meghaladott, amint azt a {} számú ítélet is rögzíti.",
        "A {} számú ítéletben foglaltak nem váltak meghaladottá.",
        "A felperes a {} számú ítéletből az elévülés nyugvására következtetett. Ezt az "
        "álláspontot a Kúria nem osztja.",
    ],
)
def test_no_warning_unless_this_court_itself_departs(reasons):
    assert set(of_precedents(on_review(reasons=reasons.format(PRECEDENT)))) <= {"follows"}


def test_a_partys_claim_is_no_treatment():
    pleading = f"Állította, hogy a jogerős ítélet jogkérdésben eltér a Kúria {PRECEDENT} számú határozatától."
    assert of_precedents(on_review(pleading=pleading)) == []


def test_the_ground_of_a_departure_is_not_departed_from():
    reasons = f"A {OTHER} számú ítélet alapján a {PRECEDENT} számú ítélet már nem irányadó."
    found = treatments(on_review(reasons=reasons))
    assert (found["Pfv.21111/2019/4"], found["Pfv.20947/2014/5"]) == ("follows", "departs")


def test_a_uniformity_decision_overrules():
    text = f"""A Kúria Jogegységi Panasz Tanácsának
7/2023. JEH határozata
Az ügy száma: Jpe.I.60.010/2023/9.
Rendelkező rész
A Kúria {PRECEDENT} és {OTHER} számú határozatai kötelező erejűként nem hivatkozhatók.
A Kúria a 2/2010. PJE határozatot hatályon kívül helyezi.
Indokolás
[1] A jogegységi tanács az indítványt megalapozottnak találta.
"""
    found = citations(text)
    assert [(each.relation, each.treatment) for each in found] == [("own", None)] * 2 + [
        (None, "overrules")
    ] * 3
    assert text[slice(*found[2].treated_in)].endswith("nem hivatkozhatók.")


@pytest.mark.parametrize(
    ("ruling", "expected"),
    [
        (
            "megállapítja, hogy a Kúria {} számú ítélete alaptörvény-ellenes, ezért azt megsemmisíti.",
            ["quashes"],
        ),
        (
            "a Kúria {} számú ítélete alaptörvény-ellenességének megállapítására és "
            "megsemmisítésére irányuló alkotmányjogi panaszt elutasítja.",
            ["upholds"],
        ),
        ("a Kúria {} számú ítélete megsemmisítésére irányuló alkotmányjogi panaszt visszautasítja.", []),
        ("a Kúria előtt {} számon folyamatban lévő perben alkalmazandó rendeletet megsemmisíti.", []),
    ],
)
def test_the_constitutional_court(ruling, expected):
    text = f"""IV/1000/2016.
Az Alkotmánybíróság tanácsa alkotmányjogi panasz tárgyában meghozta a következő
határozatot:
Az Alkotmánybíróság {ruling.format(PRECEDENT)}
Indokolás
[1] Az indítványozó alkotmányjogi panaszt terjesztett elő.
"""
    assert of_precedents(text) == expected
    assert citations(text)[0].relation == "own"
