"""Who won, on fictional decisions worded as Hungarian courts word them."""

# ruff: noqa: E501

import random
from statistics import mean

import pytest

import kivonat
from tests.support import ROOT, json_lines, shared_rows

BELOW = {
    "P": "",
    "K": "",
    "B": "",
    "Pf": "Az elsőfokú bíróság neve és a határozat száma: Egri Törvényszék 4.P.20.111/2020/12.",
    "Pkf": "Az elsőfokú bíróság neve és a határozat száma: Egri Törvényszék 4.P.20.111/2020/12.",
    "Bf": "Első fok: Egri Törvényszék 4.B.111/2020/12.",
    "Kfv": "A felülvizsgálni kért jogerős határozat: Pécsi Törvényszék 4.K.700.111/2020/12.",
    "Pfv": "A másodfokú bíróság neve és a jogerős határozat száma: Győri Ítélőtábla Pf.II.20.222/2021/5.\n"
    "Az elsőfokú bíróság neve és a határozat száma: Egri Törvényszék 4.P.20.111/2020/12.",
}


def decide(register, ruling, story="", header="", facts="A felek 2018-ban szerződést kötöttek."):
    court = "A Kúria" if "fv" in register else "Győri Ítélőtábla" if "f" in register else "Egri Törvényszék"
    kind = "végzése\nA felperes: név1" if register == "Pkf" else "ítélete"
    below = f"Az első- és másodfokú ítélet\n[3] {story}\n" if story else ""
    return kivonat.extract(
        f"{court}\n{kind}\nAz ügy száma: {register}.20.333/2022/4.\n{header}\n{BELOW[register]}\n"
        f"Rendelkező rész\n{ruling}\nIndokolás\nA tényállás\n[1] {facts}\n{below}"
        "A döntés jogi indokai\n[4] A szerződés szövege egyértelmű, ezért attól eltérni nem lehetett.\n"
        "Budapest, 2022. június 5.\nbíró1 s.k. bíró"
    )


def standing(result):
    history = " ".join(str(step.outcome) for step in result.brief.history)
    return f"{history} > {result.outcome} = {result.brief.merits}".strip()


PAYS = "kötelezi az alperest, hogy fizessen meg a felperesnek 900.000 forintot"
COSTS = "Kötelezi az alperest, hogy fizessen meg a felperesnek 50.000 forint + áfa másodfokú perköltséget."
LOST = "Az elsőfokú bíróság a keresetet elutasította."
WON = "Az elsőfokú bíróság a keresetnek helyt adott."
HALF = "Az elsőfokú bíróság 900.000 forint megfizetésére kötelezte az alperest, ezt meghaladóan a keresetet elutasította."
AWARDED = "Az elsőfokú bíróság 900.000 forint megfizetésére kötelezte az alperest."
AGREED = "A másodfokú bíróság az elsőfokú ítéletet helybenhagyta."
UPHOLDS = "Az ítélőtábla az elsőfokú bíróság ítéletét helybenhagyja."
CHANGES = "Az ítélőtábla az elsőfokú bíróság ítéletét"
SPARES = "Az ítélőtábla az ítélet nem fellebbezett részét nem érinti, fellebbezett részét megváltoztatja,"
KEEPS = "A Kúria a jogerős ítéletet hatályában fenntartja."
GUILTY = "A törvényszék a vádlottat bűnösnek mondta ki csalás bűntettében, ezért 2 év börtönre ítélte."

# fmt: off
CASES = {
    "a counterclaim wins": (
        "P", "A bíróság a keresetet elutasítja. A felperest eltiltja a további jogsértéstől, és kötelezi, "
        "hogy fizessen meg 100.000 forintot.", "", "> dismissed = dismissed"),
    "the loser pays costs and duty": (
        "P", "A bíróság a keresetet elutasítja. Kötelezi a felperest, hogy fizessen meg az államnak 36.000 "
        "forint illetéket. Megállapítja, hogy a pártfogó ügyvéd díját a felperes köteles viselni.", "",
        "> dismissed = dismissed"),
    "the winner pays the expert": (
        "P", "A bíróság a keresetet elutasítja. Kötelezi az alperest, hogy fizessen meg az államnak 80.000 "
        "forint előlegezett szakértői díjat.", "", "> dismissed = dismissed"),
    "common charges are no costs": (
        "P", "A bíróság kötelezi az alperest, hogy fizessen meg 240.000 Ft közös költséget és 20.000 Ft "
        "perköltséget.", "", "> granted = granted"),
    "the seeming winner pays the costs": (
        "P", f"A bíróság {PAYS}. Kötelezi a felperest 90.000 forint perköltség megfizetésére.", "", "> None = None"),
    "an award with shared costs": ("P", f"A bíróság {PAYS}. A felek a költségeiket maguk viselik.", "", "> None = None"),
    "only further costs are shared": (
        "P", f"A bíróság {PAYS}. Ezt meghaladóan a felek a költségeiket maguk viselik.", "", "> granted = granted"),
    "the seeming loser is paid the costs": (
        "Pf", f"{CHANGES} megváltoztatja, és a keresetet elutasítja. {COSTS}", WON, "granted > modified = None"),
    "an enforcement is ended": ("P", "A bíróság a végrehajtási eljárást megszünteti.", "", "> granted = granted"),
    "an employer's demand stands": (
        "P", "A bíróság az alperes fizetési felszólítását hatályában fenntartja.", "", "> dismissed = dismissed"),
    "the amount is left to the first court": (
        "Pf", f"{CHANGES} megváltoztatja, és megállapítja, hogy az alperes felelős a kárért. Az elsőfokú bíróságot "
        "a tárgyalás folytatására hívja fel.", LOST, "dismissed > modified = open"),
    "an award replaces an award": ("Pf", f"{CHANGES} megváltoztatja, és {PAYS}.", WON, "granted > modified = None"),
    "the loss was shared": (
        "Pf", UPHOLDS, f"{AWARDED} Fele-fele arányú kármegosztást alkalmazott.", "partly_granted > upheld = partly_granted"),
    "the first costs followed a partial win": (
        "Pf", UPHOLDS, f"{AWARDED} A perköltségről a pernyertesség arányában rendelkezett.",
        "partly_granted > upheld = partly_granted"),
    "the claimant wants more": (
        "Pf", UPHOLDS, f"{AWARDED} A felperes csatlakozó fellebbezésében a marasztalás felemelését kérte.",
        "partly_granted > upheld = partly_granted"),
    "only the ruling names the dismissal": (
        "Pf", "Az ítélőtábla az ítélet keresetet elutasító rendelkezését nem érinti, fellebbezett részét helybenhagyja.",
        AWARDED, "partly_granted > upheld = partly_granted"),
    "the appeal is told in passing": (
        "Pfv", KEEPS, "A másodfokú bíróság által helybenhagyott ítéletével az elsőfokú bíróság a keresetet elutasította.",
        "dismissed upheld > upheld = dismissed"),
    "an earlier conviction by another court": (
        "Bf", UPHOLDS, "A vádlottat a járásbíróság 2015-ben lopás vétségében bűnösnek mondta ki. A törvényszék a "
        "vádlottat a csalás vádja alól felmentette.", "acquitted > upheld = acquitted"),
    "an acquittal drops the probation": (
        "Bf", f"{CHANGES} megváltoztatja, a próbára bocsátást mellőzi, és a vádlottat a vád alól felmenti.",
        "A törvényszék a vádlottat próbára bocsátotta.", "convicted > modified = acquitted"),
    "the suit is ended": ("P", "A bíróság az eljárást megszünteti.", "", "> other = None"),
    "a part is ended and the rest lost": (
        "P", "A bíróság a kamat tekintetében a pert megszünteti, egyebekben a keresetet elutasítja.", "",
        "> dismissed = dismissed"),
    "a default judgment stands": (
        "P", "A bíróság a 3. sorszámú bírósági meghagyást hatályában fenntartja.", "", "> granted = granted"),
    "an authority is sent back": (
        "K", "A bíróság az alperes végzését megsemmisíti, és az alperest új eljárás lefolytatására kötelezi.",
        "", "> granted = granted"),
    "an authority's silence": (
        "K", "A bíróság megállapítja, hogy az alperes elmulasztotta a kérelem elbírálását.", "",
        "> granted = granted"),
    "guilt on one count": (
        "B", "A vádlott b ű n ö s lopás vétségében. A csalás miatt emelt vád alól felmenti.", "",
        "> convicted = convicted"),
    "verb first": (
        "Pf", UPHOLDS, "Az elsőfokú bíróság ítéletével elutasította a felperes keresetét.",
        "dismissed > upheld = dismissed"),
    "a reason before the dismissal": (
        "Pf", UPHOLDS, "Az elsőfokú bíróság megállapította, hogy az alperes megsértette a szerződést, kár "
        "hiányában azonban a keresetet elutasította.", "dismissed > upheld = dismissed"),
    "a reason, and the dismissal later": (
        "Pf", UPHOLDS, "Az elsőfokú bíróság megállapította, hogy a felmondás jogellenes volt. A kárt azonban "
        "nem látta bizonyítottnak. Mindezek miatt a keresetet elutasította.",
        "dismissed > upheld = dismissed"),
    "the ruling is not told": (
        "Pf", UPHOLDS, "Az elsőfokú bíróság szakértőt rendelt ki.", "None > upheld = None"),
    "a request worded like a ruling": (
        "Pf", UPHOLDS, f"{WON} Az alperes azt kérte, hogy a másodfokú bíróság az ítéletet változtassa meg, "
        "és a keresetet utasítsa el.", "granted > upheld = granted"),
    "only costs change": (
        "Pf", f"{CHANGES} részben megváltoztatja, mellőzi a felperes perköltség megfizetésére kötelezését, "
        "egyebekben helybenhagyja.", LOST, "dismissed > upheld = dismissed"),
    "costs are set anew": (
        "Pf", f"{CHANGES} részben megváltoztatja, és kötelezi az alperest, hogy fizessen meg a felperesnek "
        "120.000 forint elsőfokú perköltséget. Egyebekben helybenhagyja.", WON, "granted > upheld = granted"),
    "a sum is lowered": (
        "Pf", f"{CHANGES} részben megváltoztatja, az alperest terhelő marasztalás összegét 300.000 forintra, "
        f"a perköltséget 20.000 forintra leszállítja. {COSTS}", WON, "granted > modified = partly_granted"),
    "a sum is lowered with its costs first": (
        "Pf", f"{CHANGES} részben megváltoztatja, és az alperes által fizetendő összeget 300.000 forintra, "
        "az elsőfokú perköltséget 20.000 forintra leszállítja.", WON, "granted > modified = partly_granted"),
    "a win is reversed": (
        "Pf", f"{CHANGES} megváltoztatja és a keresetet elutasítja. Mellőzi az alperes perköltségben "
        "marasztalását.", HALF, "partly_granted > modified = dismissed"),
    "a loss is reversed in part": (
        "Pf", f"{CHANGES} részben megváltoztatja, és {PAYS}. Egyebekben helybenhagyja.", LOST,
        "dismissed > modified = partly_granted"),
    "the last award may have gone": (
        "Pf", f"{CHANGES} részben megváltoztatja, és a sérelemdíj iránti keresetet is elutasítja.", HALF,
        "partly_granted > modified = None"),
    "only the counterclaim changes": (
        "Pf", f"{CHANGES} részben megváltoztatja, és a viszontkeresetet elutasítja. Egyebekben helybenhagyja.",
        LOST, "dismissed > modified = dismissed"),
    "set aside and ended": (
        "Pf", f"{CHANGES} hatályon kívül helyezi, és a pert megszünteti.", WON, "granted > quashed = None"),
    "an interim judgment is upheld": (
        "Pf", "Az ítélőtábla az elsőfokú bíróság közbenső ítéletét helybenhagyja.",
        "Az elsőfokú bíróság megállapította, hogy az alperes kártérítési felelősséggel tartozik.",
        "granted > upheld = open"),
    "the sum after an interim judgment": (
        "Pf", UPHOLDS, "Az elsőfokú bíróság közbenső ítéletével megállapította az alperes felelősségét. "
        f"Az ítélőtábla a közbenső ítéletet helybenhagyta. {HALF}",
        "partly_granted > upheld = partly_granted"),
    "a second round": (
        "Pf", UPHOLDS, f"{WON} Az ítélőtábla az ítéletet hatályon kívül helyezte, és az elsőfokú bíróságot új "
        "eljárásra utasította. A megismételt eljárásban hozott ítéletével az elsőfokú bíróság a keresetet "
        "elutasította.", "dismissed > upheld = dismissed"),
    "a second round that is not told": (
        "Pf", UPHOLDS, f"{WON} Az ítélőtábla az ítéletet hatályon kívül helyezte, és az elsőfokú bíróságot új "
        "eljárásra utasította.", "None > upheld = None"),
    "an order on a side issue": (
        "Pkf", "Az ítélőtábla az elsőfokú bíróság végzését helybenhagyja.",
        "Az elsőfokú bíróság a felperes költségmentesség iránti kérelmét elutasította.",
        "dismissed > upheld = None"),
    "an order after the judgment": (
        "Pkf", "Az ítélőtábla az elsőfokú bíróság végzését helybenhagyja.",
        "Az elsőfokú bíróság ítéletével a keresetnek helyt adott. Az elsőfokú bíróság végzésével az alperes "
        "fellebbezését visszautasította.", "inadmissible > upheld = None"),
    "an acquittal on appeal": (
        "Bf", f"{CHANGES} megváltoztatja, a vádlottat a csalás bűntettének vádja alól felmenti.", GUILTY,
        "convicted > modified = acquitted"),
    "one count falls": (
        "Bf", f"{CHANGES} megváltoztatja, a vádlottat a lopás vádja alól felmenti, büntetését 1 évre enyhíti.",
        GUILTY, "convicted > modified = convicted"),
    "an acquittal retold with its charge": (
        "Bf", UPHOLDS, "A törvényszék a vádlottat az ellene csalás bűntette miatt emelt vád alól felmentette, "
        "mert a bűnössége nem volt bizonyított. A cselekményt nem minősítette csalás bűntettének.",
        "acquitted > upheld = acquitted"),
    "the appeal is not told": ("Pfv", KEEPS, WON, "granted None > upheld = None"),
    "both courts in one sentence": (
        "Pfv", KEEPS, "Az elsőfokú bíróság a keresetet elutasította, ítéletét a másodfokú bíróság "
        "helybenhagyta.", "dismissed upheld > upheld = dismissed"),
    "the appeal's object comes first": (
        "Pfv", KEEPS, f"{WON} Az elsőfokú bíróság ítéletét az ítélőtábla megváltoztatta, és a keresetet "
        "elutasította.", "granted modified > upheld = dismissed"),
    "the first judgment is restored": (
        "Pfv", "A Kúria a jogerős ítéletet hatályon kívül helyezi, és az elsőfokú ítéletet helybenhagyja.",
        f"{LOST} A másodfokú bíróság az elsőfokú ítéletet megváltoztatta, és a keresetnek helyt adott.",
        "dismissed modified > modified = dismissed"),
    "only the appeal is heard again": (
        "Pfv", KEEPS, f"{LOST} {AGREED} A Kúria a jogerős ítéletet hatályon kívül helyezte, és a másodfokú "
        "bíróságot új eljárásra utasította. A megismételt eljárásban a másodfokú bíróság az elsőfokú ítéletet "
        "megváltoztatta, és a keresetnek helyt adott.", "dismissed modified > upheld = granted"),
    "a review is refused": (
        "Pfv", "A Kúria a felülvizsgálati kérelmet hivatalból elutasítja.", f"{LOST} {AGREED}",
        "dismissed upheld > inadmissible = dismissed"),
    "the authority's appeal is no court's": (
        "Kfv", KEEPS, "A másodfokon eljárt alperes az elsőfokú határozatot helybenhagyta. A jogerős ítélet a "
        "keresetet elutasította.", "dismissed > upheld = dismissed"),
    "the top court annuls the act itself": (
        "Kfv", "A Kúria a jogerős ítéletet hatályon kívül helyezi, az alperes határozatát az elsőfokú "
        "határozatra is kiterjedően hatályon kívül helyezi, és az elsőfokú hatóságot új eljárásra kötelezi.",
        LOST, "dismissed > modified = granted"),
    "judgment and act fall by one verb": (
        "Kfv", "A Kúria a jogerős ítéletet az alperes határozatára is kiterjedően hatályon kívül helyezi, és "
        "az alperest új eljárásra kötelezi.", LOST, "dismissed > modified = granted"),
    "judgment and act fall in a list": (
        "Kfv", "A Kúria a törvényszék ítéletét, valamint az alperes határozatát hatályon kívül helyezi, és az "
        "alperest új eljárásra kötelezi.", LOST, "dismissed > modified = granted"),
    "a sum before the costs": (
        "Pf", UPHOLDS, "Az elsőfokú bíróság az alperest 900.000 Ft megfizetésére kötelezte, a perköltséggel "
        "együtt.", "granted > upheld = granted"),
    "a deed beside the costs": (
        "P", "A bíróság kötelezi az alperest, hogy a lakást ürítse ki, és fizessen meg 20.000 Ft "
        "perköltséget.", "", "> granted = granted"),
    "a remand with costs": (
        "Pfv", "A Kúria a jogerős ítéletet hatályon kívül helyezi, és a másodfokú bíróságot új eljárásra "
        "utasítja. Kötelezi az alperest, hogy fizessen meg 12.700 forint, áfát is tartalmazó perköltséget.",
        f"{LOST} {AGREED}", "dismissed upheld > quashed = open"),
    "instalments are refused": (
        "P", f"A bíróság {PAYS}. Az alperes részletfizetés iránti kérelmét elutasítja.", "",
        "> granted = granted"),
    "what a court did not do": (
        "Pf", UPHOLDS, "Az elsőfokú bíróság az alperest kártérítésre nem kötelezte, a keresetet "
        "elutasította.", "dismissed > upheld = dismissed"),
    "the judgment as a pronoun": (
        "Pfv", KEEPS, f"{WON} Az ítélőtábla ezt helybenhagyta.", "granted upheld > upheld = granted"),
    "the authority's second instance": (
        "Kfv", KEEPS, "A másodfokú határozat ellen benyújtott keresetet a bíróság elutasította.",
        "dismissed > upheld = dismissed"),
    "a provision of the authority's act": (
        "Kfv", KEEPS, "A törvényszék az alperes határozatának bírságot kiszabó rendelkezését "
        "megsemmisítette, egyebekben a keresetet elutasította.", "partly_granted > upheld = partly_granted"),
    "a round on the top court's order": (
        "Kfv", KEEPS, "A Kúria végzése alapján megismételt eljárásban az elsőfokú bíróság a keresetet "
        "elutasította.", "dismissed > upheld = dismissed"),
    "a part is dismissed after the reasons": (
        "Pf", UPHOLDS, "Az elsőfokú bíróság 900.000 forint megfizetésére kötelezte az alperest. Indokolása "
        "szerint a kár bizonyított. A sérelemdíj iránti keresetet elutasította.",
        "partly_granted > upheld = partly_granted"),
    "two tellings disagree": ("Pf", UPHOLDS, f"{WON} {LOST}", "None > upheld = None"),
    "a claim for costs is no part of the claim": (
        "P", f"A bíróság {PAYS}. A felperes ezt meghaladó perköltségigényét elutasítja.", "", "> granted = granted"),
    "only the reasons are changed": (
        "Pf", f"{CHANGES} - az indokolás részbeni megváltoztatásával - helybenhagyja.", WON, "granted > upheld = granted"),
    "a conviction is no civil claim": ("Pf", UPHOLDS, GUILTY, "convicted > upheld = None"),
    "one defendant is let off": (
        "Pf", f"{CHANGES} megváltoztatja, és a II. r. alperessel szemben a keresetet elutasítja.", WON,
        "granted > modified = None"),
    "an award may not have been appealed": (
        "Pf", f"{SPARES} és a keresetet elutasítja.", WON, "granted > modified = None"),
    "a dismissal may not have been appealed": ("Pf", f"{SPARES} és {PAYS}.", LOST, "dismissed > modified = None"),
    "the whole claim falls, whatever was appealed": (
        "Pf", f"{SPARES} és a keresetet teljes egészében elutasítja.", WON, "granted > modified = dismissed"),
    "one head of claim falls": (
        "Pf", f"{CHANGES} a járadékra vonatkozó részében megváltoztatja, és a keresetet elutasítja.", HALF,
        "partly_granted > modified = None"),
    "one head of claim is unfounded": (
        "Pf", UPHOLDS, "Az elsőfokú bíróság 900.000 forint megfizetésére kötelezte az alperest. A járadékigényt "
        "nem találta megalapozottnak.", "partly_granted > upheld = partly_granted"),
    "all that the appeal changed is set aside": (
        "Pfv", "A Kúria a jogerős ítéletnek az elsőfokú ítéletet megváltoztató és a keresetet elutasító "
        "rendelkezését hatályon kívül helyezi, és az elsőfokú ítéletet helybenhagyja.",
        f"{WON} A másodfokú bíróság az ítéletet megváltoztatta, és a keresetet elutasította.",
        "granted modified > modified = granted"),
    "an acquittal on one of two counts": (
        "Bf", f"{CHANGES} megváltoztatja, a vádlottat a lopás vádja alól felmenti, egyebekben helybenhagyja.",
        "A törvényszék a vádlottat csalás bűntette és lopás vétsége miatt 2 év börtönre ítélte.",
        "convicted > modified = None"),
    "an acquittal of one of two accused": (
        "Bf", f"{CHANGES} megváltoztatja, Terhelt2 vádlottat a vád alól felmenti.",
        "A törvényszék a vádlottakat bűnösnek mondta ki csalás bűntettében.", "convicted > modified = None"),
    "a review for one accused alone": (
        "Bf", f"{CHANGES} az I. rendű terheltre vonatkozó részében megváltoztatja, és őt a vád alól felmenti.",
        GUILTY, "convicted > modified = acquitted"),
    "a quoted notice is no ruling": (
        "P", "A bíróság kötelezi az alperest a következő közlésre: „Valótlan, hogy a bíróság a keresetet "
        "elutasította.”", "", "> granted = granted"),
    "a fine is no award": (
        "P", "A bíróság a keresetet elutasítja. Kötelezi az alperest, hogy fizessen meg 20.000 forint "
        "pénzbírságot.", "", "> dismissed = dismissed"),
    "a settlement has no winner": (
        "P", "A bíróság az egyezséget jóváhagyja: az alperes kötelezi magát 900.000 forint megfizetésére.", "",
        "> other = None"),
    "a reason tells of another suit": (
        "Pf", UPHOLDS, "Az elsőfokú bíróság az eljárást megszüntette. Rámutatott, hogy a bíróság az azonos "
        "keresetet már elutasította.", "other > upheld = None"),
    "a retrial is refused": (
        "Pf", UPHOLDS, "Az alapperben az elsőfokú bíróság a keresetnek helyt adott. Az elsőfokú bíróság a "
        "perújítási kérelmet elutasította.", "dismissed > upheld = None"),
}
# fmt: on


@pytest.mark.parametrize("name", CASES)
def test_the_merits_follow_the_history(name):
    register, ruling, story, expected = CASES[name]
    assert standing(decide(register, ruling, story)) == expected


@pytest.mark.parametrize(
    ("telling", "outcome"),
    [
        ("a keresetet nem találta alaposnak.", "dismissed"),
        ("nem találta a keresetet megalapozottnak.", "dismissed"),
        ("a kereset elutasításáról döntött.", "dismissed"),
        ("keresetet elutasító ítéletet hozott.", "dismissed"),
        ("a keresetet elutasító ítéletében kifejtette, hogy nincs kár.", "dismissed"),
        ("a bizonyítást lefolytatta. A keresetet elutasította.", "dismissed"),
        ("a keresetet megalapozottnak találta.", "granted"),
        ("a kereseti kérelemmel egyezően döntött.", "granted"),
        ("a szerződést érvénytelennek nyilvánította.", "granted"),
        (
            "az alperes határozatát - az elsőfokú határozatra is kiterjedően - hatályon kívül helyezte.",
            "granted",
        ),
        (
            "a keresetnek részben helyt adva 900.000 forint megfizetésére kötelezte az alperest.",
            "partly_granted",
        ),
        ("4.900.000 forint erejéig találta alaposnak a keresetet.", "partly_granted"),
        (
            "a kért 3.000.000 forint helyett 900.000 forint megfizetésére kötelezte az alperest.",
            "partly_granted",
        ),
        ("a terhelt bűnösségét rágalmazás vétségében állapította meg.", "convicted"),
        ("a vádlottat lopásban találta bűnösnek.", "convicted"),
        ("felmentő ítéletet hozott.", "acquitted"),
    ],
)
def test_ways_to_tell_the_first_judgment(telling, outcome):
    register = "Bf" if outcome in ("convicted", "acquitted") else "Pf"
    result = decide(register, UPHOLDS, f"Az elsőfokú bíróság {telling}")
    assert standing(result) == f"{outcome} > upheld = {outcome}"


@pytest.mark.parametrize(
    ("story", "history"),
    [
        (f"{LOST} A másodfokú bíróság helybenhagyó ítéletet hozott.", "dismissed upheld"),
        ("A jogerős ítélet a keresetet elutasító elsőfokú ítéletet helybenhagyta.", "dismissed upheld"),
        ("Az eljárt bíróságok a keresetet elutasították.", "dismissed upheld"),
        (f"{WON} Az ítélőtábla ezzel szemben a keresetet elutasította.", "granted modified"),
        (f"{WON} Az ítélőtábla az ítélet megváltoztatásával a keresetet elutasította.", "granted modified"),
    ],
)
def test_ways_to_tell_the_appeal(story, history):
    assert standing(decide("Pfv", KEEPS, story)) == f"{history} > upheld = dismissed"


def test_a_judgment_that_is_asked_for_was_not_given():
    facts = "A felperes a keresetnek helyt adó ítélet meghozatalát kérte."
    assert standing(decide("Pf", UPHOLDS, facts=facts)) == "None > upheld = None"


@pytest.mark.parametrize(("award", "merits"), [("900.000", "partly_granted"), ("3.000.000", "granted")])
def test_the_award_is_set_against_the_sum_claimed(award, merits):
    claim = "A felperes keresetében 3.000.000 forint megfizetésére kérte kötelezni az alperest."
    told = f"Az elsőfokú bíróság {award} forint megfizetésére kötelezte az alperest."
    raises = f"{CHANGES} részben megváltoztatja, a marasztalást 500.000 forintról {award} forintra felemeli."
    assert decide("Pf", UPHOLDS, told, facts=claim).brief.merits == merits
    assert decide("Pf", raises, HALF.replace("900", "500"), facts=claim).brief.merits == merits


def test_each_earlier_decision_has_its_court_and_number():
    history = decide("Pfv", KEEPS, f"{LOST} {AGREED}").brief.history
    assert [(step.court, step.case_number) for step in history] == [
        ("Egri Törvényszék", "4.P.20.111/2020/12."),
        ("Győri Ítélőtábla", "Pf.II.20.222/2021/5."),
    ]


def test_another_suit_is_not_the_history():
    facts = "A Gyulai Járásbíróság 2.P.20.900/2015/8. számú ítéletével a keresetnek helyt adott."
    assert standing(decide("Pf", UPHOLDS, LOST, facts=facts)) == "dismissed > upheld = dismissed"
    assert standing(decide("Pf", UPHOLDS, facts=facts)) == "None > upheld = None"


def test_a_suit_among_the_facts_is_not_the_history():
    facts = f"Az alperes a felperest egy kölcsönperben képviselte. {WON}"
    assert standing(decide("Pfv", KEEPS, AGREED, facts=facts)) == "None upheld > upheld = None"


def test_the_review_of_an_order_has_no_winner():
    story = (
        "Az elsőfokú bíróság a felperes kérelmét elutasította. A másodfokú bíróság a végzést helybenhagyta."
    )
    result = kivonat.extract(
        "A Kúria\nvégzése\nAz ügy száma: Pfv.20.333/2022/4.\nA felperes: név1\nRendelkező rész\n"
        f"A Kúria a jogerős végzést hatályában fenntartja.\nIndokolás\n[1] {story}"
    )
    assert standing(result) == "dismissed upheld > upheld = None"


def on_appeal(ruling, grounds):
    return kivonat.extract(
        f"Győri Ítélőtábla\nítélete\nAz ügy száma: Pf.20.333/2022/4.\n{BELOW['Pf']}\n"
        f"Rendelkező rész\n{ruling}\nIndokolás\n{grounds}"
    )


@pytest.mark.parametrize(("verdict", "merits"), [("alapos", "granted"), ("részben alapos", None)])
def test_a_partly_founded_appeal_is_no_outright_win(verdict, merits):
    result = on_appeal(f"{CHANGES} megváltoztatja, és {PAYS}.", f"{LOST}\nA fellebbezés {verdict}.")
    assert result.brief.merits == merits


def test_a_dismissal_told_after_the_reasons_counts():
    story = f"{AWARDED} A tervező felelősségét nem látta megállapíthatónak.\nA II. rendű alperessel szemben a keresetet elutasította."
    assert on_appeal(UPHOLDS, f"{story}\nA fellebbezés alaptalan.").brief.merits == "partly_granted"


def test_a_ruling_on_the_counterclaim_is_no_pleading():
    story = "Az elsőfokú bíróság a keresetnek helyt adott, a viszontkeresetet elutasította."
    assert (
        on_appeal(UPHOLDS, f"A felek szerződést kötöttek.\n{story}\nA fellebbezés alaptalan.").brief.merits
        == "granted"
    )


def test_an_appeal_by_the_seeming_winner_casts_doubt():
    assert decide("Pf", UPHOLDS, WON, "A fellebbezést benyújtó fél: alperes").brief.merits == "granted"
    assert decide("Pf", UPHOLDS, WON, "A fellebbezést benyújtó fél: felperes").brief.merits is None


@pytest.mark.parametrize(
    ("findings", "merits"),
    [
        ("A Bíróság úgy döntött, hogy megsértették az Egyezmény 10. cikkét.", "granted"),
        ("A Bíróság úgy döntött, hogy nem sértették meg az Egyezmény 10. cikkét.", "dismissed"),
        ("A 10. cikket megsértették. A 6. cikket nem sértették meg.", "partly_granted"),
        ("A Bizottság szerint a 3. cikket megsértették. A 2. cikket nem sértették meg.", None),
        ("A kérelmező szerint megsértették az Egyezmény 10. cikkét.", None),
    ],
)
def test_a_strasbourg_application_is_a_claim_of_its_own(findings, merits):
    result = kivonat.extract(
        "MINTA PÉLDAORSZÁG ELLENI ÜGYE\nA tényállás lényege\nA bíróság a kérelmező keresetét elutasította.\n"
        f"Az ítélet lényege\nA Bíróság a beavatkozás arányosságát vizsgálta. {findings}"
    )
    assert (result.brief.merits, result.brief.history) == (merits, [])


def test_an_authority_has_no_winner():
    for row in shared_rows("hu/authorities.jsonl"):
        result = kivonat.extract(row["text"])
        assert (result.outcome, result.brief.merits, result.brief.history) == (None, None, [])


@pytest.mark.parametrize(
    ("order", "merits"),
    [
        ("Service connection for tinnitus is granted.", "granted"),
        ("Service connection for tinnitus is granted. A higher rating is denied.", "partly_granted"),
        ("Service connection for tinnitus is denied.", "dismissed"),
        ("The judgment of the district court is affirmed.", None),
    ],
)
def test_english_orders(order, merits):
    text = f"THE ISSUE\nThe veteran seeks service connection for the ringing in his ears.\nORDER\n{order}"
    assert kivonat.extract(text, language="en").brief.merits == merits


def test_any_mix_of_rulings_is_read():
    pick = random.Random(1).choice
    cases = list(CASES.values())
    for _ in range(150):
        register, story = pick(cases)[0], f"{pick(cases)[2]} {pick(cases)[2]}".strip()
        result = decide(register, f"{pick(cases)[1]} {pick(cases)[1]}", story)
        assert result.outcome or result.brief.merits is None
        assert "f" in register or result.outcome == "other" or not result.brief.history


@pytest.mark.parametrize("name", ["fixtures", "hu/briefs.jsonl"])
def test_labelled_decisions(name):
    written = ROOT / "tests/fixtures/written.jsonl"
    rows = json_lines(written.read_text("utf-8")) if name == "fixtures" else shared_rows(name)
    pairs = [(kivonat.extract(row["text"]).brief, row["truth"]) for row in rows]
    assert all(brief.merits in (None, truth["merits"]) for brief, truth in pairs)
    assert mean(brief.merits == truth["merits"] for brief, truth in pairs) >= 0.9
    assert mean([s.outcome for s in brief.history] == truth["history"] for brief, truth in pairs) >= 0.9
    assert mean(brief.area == truth["area"] for brief, truth in pairs) >= 0.9
