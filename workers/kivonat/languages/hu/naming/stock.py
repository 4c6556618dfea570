"""Words that do not tell one case from another."""

import re

_FUNCTION_WORDS = frozenset(
    """egy nem sem meg már még csak hogy mert mint vagy volt van lett lesz kell nincs amely aki ami amit
    amelyet mely ezt azt ezen azon ezek azok ennek annak arra erre abban ebben akkor ekkor pedig azonban ezért
    után előtt alatt felett között mellett miatt iránt ellen által szerint alapján során esetén nélkül helyett
    részére számára szemben kapcsán körében folytán útján keretében érdekében céljából vonatkozásában
    tekintetében illetve valamint továbbá tehát mivel több minden más egyéb olyan ilyen saját maga két három
    négy hat hét tíz száz ezer millió első második harmadik fel elő vissza össze részben egészben valóban
    korábban később kizárólag nyilván rendben napján""".split()
)
_POINTING = re.compile(
    r"""(?:iránti|elleni|szerinti|miatti|közötti|előtti|utáni|alatti|feletti|melletti|nélküli|szembeni
          |általi|közbeni|\w+kénti|meglévő|utolsó|aktuális|érvényes|kötelezett
          |alóli|kívüli|belüli|körüli|kapcsolatos|való|történő|történt|lévő|levő|álló|szóló|című
          |számú|rendű|fokú|összegű|irányuló|vonatkozó|alapuló|eredő|járó|szükséges|alkalmas|jogosult|köteles
          # These refer to the case, and say nothing alone.
          |\w*peres|\w*peresi|perbeli|per\w+tt|jelen|fenti|adott|említett|hivatkozott|támadott|kifogásolt
          |sérelmezett|vitatott|érintett|kérdéses|tárgyi|korábbi|későbbi|további|újabb|utóbbi|előbbi|alábbi
          |egyes|összes|teljes|esetleges|állítólagos|megjelölt|csatolt|becsatolt|kért|eljáró|eljárt|jogerős
          |\w+fokú|forintos|rendszerű|jellegű|célú|vádbeli|vádlotti|terhelti|indítványozói|kérelmezői|kérelmezett|indítványozó|kérelmező
          |évi|havi|napi|éves|eredeti|tényleges|megfelelő|következő|előző|azonos|felülvizsgálati|kereseti
          |indítványi|fellebbezési|vádlott|terhelt|sértett|kéri|teszi|jelenti|képezi|illeti|érinti|sérti|terheli)""",
    re.VERBOSE,
)
# They need another word before them, and a modifier is not enough.
_EMPTY = frozenset(
    """név nev neve cím szám rész eset alap kör mód sor tekintet vonatkozás kapcsolat szempont alkalom pont
    bekezdés cikk nap hónap hét óra perc időpont forint euró darab százalék összeg mérték tény oldal fél
    január február március április május június július augusztus szeptember október november december felperes
    alperes vádlott terhelt indítványozó kérelmező kérelmezett panaszos beavatkozó tanú sértett álláspont
    hivatkozás érvelés előadás sorszám melléklet megállapítás figyelem értelem következtetés bíróság tárgy
    jelleg körülmény társ méter másnap hossz ügyszám védenc partner kolléga mintapéldány líra paragrafus
    norvég francia német osztrák román lengyel holland svéd dán finn török görög olasz spanyol brit
    magyar""".split()
)
# They make a keyword with a modifier: `tartási szerződés`, `építési engedély`.
_STOCK = frozenset(
    """járásbíróság törvényszék ítélőtábla ítélet végzés határozat döntés kereset kérelem fellebbezés
    indítvány eljárás per ügy jog törvény rendelet jogszabály szabály rendelkezés hatóság tényállás indokolás
    bizonyíték perköltség illeték járulék kamat személy idő időszak kérdés cél feltétel lehetőség tevékenység
    magatartás cselekmény helyzet állapot érték tartalom vallomás irat ellenkérelem felülvizsgálat panasz
    ügyvéd védő kormány egyezmény alkotmánybíró bűntett vétség bűncselekmény szakértő település cég tag szerv
    ország információ kéz szem használat vezető kifejezés állítás példány befizetés kifizetés munkáltató
    munkavállaló adóhatóság felügyelőség részvénytársaság jogorvoslat előadó tulajdonos börtönbüntetés
    büntetőeljárás telefonszám tudomás alaptörvény-ellenesség alaptörvényellenesség alapper ügylet készség
    forrás emelés felvétel követelés forgalom konstrukció megtárgyalás kiküldés tanúsítás megsértés""".split()
)
_PROCEDURAL = frozenset(
    """megfizetés vallomás megsértés alkalmazás értelmezés vizsgálat fennállás rendelkezés indokolás megítélés
    értékelés állítás védekezés meghallgatás""".split()
)
# `piacra jutás`, `forgalomba hozatal`
_NEEDS_A_GOAL = frozenset(
    "jutás juttatás hozatal helyezés lépés léptetés vétel vonás bocsátás kerülés ütközés".split()
)
# Nouns that end as adjectives or participles do.
_NOUN = re.compile(
    r"(?:ingatlan|kocsi|taxi|kezes|adós|orvos|tulajdonos|birtokos|lakos|város|gyalogos|földműves|tettes|gondnokolt"
    r"|alkalmazott|kedvezményezett|biztosított|eltartott|engedményes|örökös|vámos|vírus|típus|ciklus|gógus|mozi"
    r"|adó|idő|mű|erdő|mező|autó|hajó|ajtó|folyó|tető|szőlő|fürdő|hegedű|sajtó|ció|zió|erő|nő|kő|cipő|falu)$"
)


def is_function_word(word: str) -> bool:
    return word in _FUNCTION_WORDS


def is_pointing(modifier: str) -> bool:
    return bool(_POINTING.fullmatch(modifier))


def is_empty(lemma: str) -> bool:
    return lemma in _EMPTY


def is_stock(lemma: str) -> bool:
    return lemma in _STOCK or lemma in _EMPTY


def needs_a_goal(lemma: str) -> bool:
    return lemma in _NEEDS_A_GOAL


def is_procedural(lemma: str) -> bool:
    return lemma in _PROCEDURAL


def is_noun(word: str) -> bool:
    return bool(_NOUN.search(word))
