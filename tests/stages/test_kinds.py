"""Decisions other than a court's judgment in a suit. Every text here is fictional."""

# ruff: noqa: E501  (a paragraph is a line)

import pytest

import kivonat

CONSTITUTIONAL = """3999/2021. (VII. 9.) AB határozat
bírói döntés megsemmisítéséről
Az Alkotmánybíróság tanácsa alkotmányjogi panasz tárgyában meghozta a következő
határozatot:
Az Alkotmánybíróság megállapítja, hogy a Kúria Pfv.IV.29.111/2019/4. számú ítélete alaptörvény-ellenes, ezért azt megsemmisíti.
Indokolás
[1] Az indítványozó panaszában előadta, hogy a Kúria a röplapja miatt sérelemdíj megfizetésére kötelezte.
[2] Az alkotmányjogi panasz megalapozott.
[3] Az Alkotmánybíróság álláspontja szerint a röplap közügyben kifejtett értékítélet, ezért az
alkotmanybirosag.hu 6
nem korlátozható a polgármester jóhírnevére hivatkozva.
Budapest, 2021. június 22.
Dr. Minta Anna s. k., előadó alkotmánybíró
"""
UNIFORMITY = """A KÚRIA
9/2019. PJE
A Kúria jogegységi tanácsa a kollégiumvezető indítványára meghozta a következő
jogegységi határozatot:
A méhraj befogásának költségét a méhraj tulajdonosa akkor is köteles megtéríteni, ha a rajt nem követte.
Indokolás
A kollégiumvezető a méhraj befogásának költségéről folytatott eltérő gyakorlat miatt jogegységi eljárást indítványozott.
A Kúria Pfv.I.29.222/2016/4. számú ítélete szerint a költség nem követelhető. A Kúria álláspontja szerint ugyanis az elhagyott raj uratlan, ezért a befogó a saját ügyében jár el.
A legfőbb ügyész nyilatkozatában kifejtette, hogy a költség megtérítése indokolt.
A jogegységi tanács álláspontja szerint a befogó megbízás nélküli ügyvivő, ezért költségeinek megtérítésére igényt tarthat.
Az ellenkező értelmezés ahhoz vezetne, hogy a befogó költségét senki sem viselné.
Budapest, 2019. október 7.
Dr. Minta Anna s.k. a jogegységi tanács elnöke
"""
OPINION_HEAD = """7/2018. (XI. 5.) PK vélemény
a közös kút használatáról
A Kúria Polgári Kollégiuma az egységes gyakorlat érdekében a következő kollégiumi véleményt alkotta:
"""
POINTS = [
    "A közös kút vizét mindegyik tulajdonostárs a háztartása szükségletéig használhatja.",
    "A szivattyú javításának perköltségét az viseli, aki a meghibásodást okozta.",
]
REASONS = [
    "A használat mértékét a törvény nem határozza meg, ezért a dolog rendeltetéséből kell kiindulni.",
    "A károkozó helytállása a felelősség általános szabályából következik.",
]
STRASBOURG = """MINTA kontra MAGYARORSZÁG
AZ ELJÁRÁS
1. Az ügy alapja egy kérelem (99999/09. sz.), amelyet az Egyezmény 34. cikke alapján nyújtottak be.
A TÉNYEK
2. A kérelmezőt egy hídra kifeszített molinó miatt pénzbírsággal sújtották.
3. A Legfelsőbb Bíróság álláspontja szerint a molinó veszélyeztette a közlekedést, ezért a bírság jogszerű volt.
A JOG
4. A Kormány azzal érvelt, hogy a bírság csekély volt. A beavatkozás ezért nem tekinthető aránytalannak.
5. A Bizottság úgy találta, hogy a tilalom nem volt előre látható.
6. A Bíróság úgy véli, hogy a bírság a közlekedés biztonságát szolgálta, ezért szükséges volt.
EZEN INDOKOK ALAPJÁN A BÍRÓSÁG EGYHANGÚLAG
1. Megállapítja, hogy az Egyezmény 10. cikkét nem sértették meg;
2. Megállapítja, hogy a panasz többi részét nem szükséges vizsgálni.
Készült angol nyelven, írásbeli kihirdetésre került 2012. március 6-án.
"""
DIGEST = """MINTA AUSZTRIA ELLENI ÜGYE* A 2001. MÁJUS 3-ÁN KELT ÍTÉLET
A tényállás lényege
A kérelmezőt egy karikatúra miatt rágalmazásért elítélték.
Az ítélet lényege
A Bíróság szerint a karikatúra értékítélet volt, ezért megsértették az Egyezmény 10. cikkét.
Az Egyezmény 41. cikke
A Bíróság 2000 eurót ítélt meg a kérelmezőnek.
"""
DATA_PROTECTION = """Ügyszám: NAIH-9999-4/2023.
HATÁROZAT
A Nemzeti Adatvédelmi és Információszabadság Hatóság (a továbbiakban: Hatóság) az alábbi döntést hozza:
I. A Hatóság megállapítja, hogy a Kérelmezett az öltöző kamerás megfigyelésével megsértette a GDPR 6. cikkét.
INDOKOLÁS
I. Tényállás
A Kérelmező előadta, hogy az uszoda öltözőjében kamera működik.
II. Alkalmazott jogszabályi rendelkezések
A GDPR 6. cikke szerint az adatkezeléshez jogalap szükséges.
III. Döntés
Az öltözőben a vagyonvédelem érdeke nem előzi meg a vendégek magánszféráját.
IV. Egyéb kérdések
A Hatóság hatáskörét az Infotv. 38. §-a határozza meg.
Budapest, 2023. május 4.
Dr. Minta Anna elnök
"""
COMPETITION = """Ügyszám: VJ/99/2022.
Iktatószám: VJ/99-12/2022.
Az eljáró versenytanács a versenyfelügyeleti eljárásban meghozta az alábbi
határozatot.
Az eljáró versenytanács az iratok alapján megállapítja, hogy a Minta
Kereskedelmi
 Kft. megtévesztően állította a teájáról, hogy az gyógyítja a köszvényt.
Befizetéskor a közlemény rovatban feltüntetendő az eljárás száma.
Indokolás
A döntés indokolás részét a nyomtatható változat tartalmazza.
"""


def role_of(words, text):
    result = kivonat.extract(text, explain=True)
    at = result.text.index(words)
    return next(part.role for part in result.segments if part.start <= at < part.end)


def chosen(text, purpose):
    return [
        " ".join(each.text.split()) for each in kivonat.extract(text).sentences if each.purpose == purpose
    ]


@pytest.mark.parametrize(
    ("text", "particulars"),
    [
        (CONSTITUTIONAL, ("Alkotmánybíróság", "3999/2021. (VII. 9.) AB határozat", "2021-06-22")),
        (UNIFORMITY, ("Kúria", "9/2019. PJE", "2019-10-07")),
        (OPINION_HEAD + f"1. {POINTS[0]}", ("Kúria", "7/2018. (XI. 5.) PK vélemény", "2018-11-05")),
        (STRASBOURG, ("Emberi Jogok Európai Bírósága", "99999/09", "2012-03-06")),
        (DIGEST, ("Emberi Jogok Európai Bírósága", None, "2001-05-03")),
        (
            DATA_PROTECTION,
            ("Nemzeti Adatvédelmi és Információszabadság Hatóság", "NAIH-9999-4/2023.", "2023-05-04"),
        ),
        (COMPETITION, ("Gazdasági Versenyhivatal", "VJ/99-12/2022.", None)),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_issuer_number_and_date(text, particulars):
    result = kivonat.extract(text)
    assert (result.court, result.case_number, result.decided) == particulars


VOICES = {
    "az elhagyott raj uratlan": (UNIFORMITY, "lower_court"),
    "a költség megtérítése indokolt": (UNIFORMITY, "party"),
    "megbízás nélküli ügyvivő": (UNIFORMITY, "reasoning"),
    "nem tekinthető aránytalannak": (STRASBOURG, "party"),
    "nem volt előre látható": (STRASBOURG, "lower_court"),
    "a közlekedés biztonságát": (STRASBOURG, "reasoning"),
    "2000 eurót": (DIGEST, "routine"),
    "jogalap szükséges": (DATA_PROTECTION, "routine"),
    "a vagyonvédelem érdeke": (DATA_PROTECTION, "reasoning"),
    "Befizetéskor": (COMPETITION, "routine"),
}


@pytest.mark.parametrize("words", VOICES)
def test_who_speaks(words):
    text, role = VOICES[words]
    assert role_of(words, text) == role


def test_a_national_court_does_not_speak_for_strasbourg():
    assert role_of("veszélyeztette a közlekedést", STRASBOURG) in ("facts", "lower_court")


def test_the_finding_on_a_violation_is_a_holding():
    assert (
        "Megállapítja, hogy az Egyezmény 10. cikkét nem sértették meg;" in chosen(STRASBOURG, "holding")[-1]
    )


def test_a_uniformity_decision_gives_its_rule_and_not_the_view_that_it_rejects():
    holdings = " ".join(chosen(UNIFORMITY, "holding"))
    assert "akkor is köteles megtéríteni" in holdings
    assert "uratlan" not in holdings
    assert "senki sem viselné" not in holdings


@pytest.mark.parametrize(
    "body",
    [
        "1. {0}\n2. {1}\n1. {2}\n2. {3}",
        "I. {0}\nII. {1}\nIndokolás\n{2}\n{3}",
        "1. {0}\n{2}\n2. {1}\n{3}",
    ],
)
def test_the_points_of_an_opinion_are_its_holdings(body):
    result = kivonat.extract(OPINION_HEAD + body.format(*POINTS, *REASONS), sentences=3)
    assert [each.text for each in result.sentences if each.role == "disposition"] == POINTS
    assert {each.purpose for each in result.sentences if each.role == "disposition"} == {"holding"}


def test_a_company_name_over_several_lines_stays_in_its_sentence():
    assert "a Minta Kereskedelmi Kft. megtévesztően" in chosen(COMPETITION, "holding")[0]


@pytest.mark.parametrize("method", ["kivonat", "jogtar"])
def test_a_sentence_across_a_page_break_may_be_chosen(method):
    sentences = kivonat.extract(CONSTITUTIONAL, method=method, sentences=10).sentences
    assert any("nem korlátozható" in each.text for each in sentences)


def test_a_court_that_reviews_an_authority_stays_the_issuer():
    text = """Fővárosi Törvényszék
Rendelkező rész
A bíróság a keresetet elutasítja.
Indokolás
A Nemzeti Adatvédelmi és Információszabadság Hatóság (a továbbiakban: Hatóság) bírságot szabott ki.
A kereset nem alapos, mert az öltöző megfigyelésének nem volt jogalapja.
"""
    assert kivonat.extract(text).court == "Fővárosi Törvényszék"
