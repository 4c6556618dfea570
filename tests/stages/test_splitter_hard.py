"""Fictional passages of the kinds that mislead a splitter. `‖` marks each boundary."""

import pytest

from tests.stages.test_splitter import sentences

ABBREVIATIONS = [
    "A néh. örökhagyó végrendeletet tett. ‖A felperes ezt vitatta.",
    "A néh. Minta Pál hagyatékát átadták.",
    "A kk. felperes törv. képviselője a keresetet fenntartotta.",
    "Az igazs. szakértő1 véleményét a bíróság elfogadta.",
    "A fk. vádlott és a gyan. terhelt2 együtt érkeztek.",
    "A hiv. tanú1 és a közig. alperes ezt tagadta.",
    "A cég1 ügyv. Minta Pál útján járt el.",
    "A nyug. alperes a gazd. társaság1 tagja volt.",
    "A kisk. sértett és a pótm. név1 megjelent.",
    "A bíróság a néh.\nörökhagyó vagyonát leltározta.",
    "A bíróság a vonatk. jogszabályt alkalmazta.",
    "A kirendelt igazs.\nszakértő a kárt felmérte.",
    "A per a Minta Kft. f.a. felperes és a Példa Bt. v.a. alperes között folyt.",
    "A rendőr r. ftörm. Minta Pál volt. ‖Ő igazoltatta a vádlottat.",
]
LOWER_CASE_STARTS = [
    "A vételárat nem fizette meg. ‖felperes ezért elállt.",
    "A szerződés érvénytelen volt. ‖alperes neve ezt tudta.",
    "A kereset nem alapos. ‖név1 nem volt tulajdonos.",
    "Fellebbezésnek nincs helye. ‖vádlott ezt tudomásul vette.",
    "Kihallgatására nem került sor. ‖tanú2 külföldön él.",
    "A lakásban egyedül él. ‖sértett nem látogatja.",
    "A díj 20.000 Ft-ot. ‖felperes ezt megfizette.",
    "A céget törölték. ‖gazdasági társaság neve jogutód nélkül megszűnt.",
    "A hagyatékot átadták. ‖örökhagyó végrendeletet nem tett.",
    "A bíróság szakértőt rendelt ki. ‖dr. Minta Éva a kárt felmérte.",
    "A házat 1990-ben építették. ‖néhai Minta Pál ott lakott.",
    "A kárt a biztosító viseli.\n‖település1 önkormányzata nem felel.",
    "A vádlott a kárt megtérítette. ‖I. r. sértett ezt elismerte.",
]
LISTS = [
    "A bíróság értékelte:\n‖- a beismerést,\n‖- a megbánást és\n‖- az időmúlást.",
    "Enyhítő körülmény\n‖– a büntetlen előélet, valamint\n‖– a kár megtérítése.",
    "A bérlő köteles:\n‖a) a díjat megfizetni, vagy\n‖b) a lakást elhagyni.",
    "Kérte:\n‖1) a szerződés felbontását, illetve\n‖2) a kár megtérítését.",
    "Csatolta:\n\n‖• a számlát és\n\n‖• a szállítólevelet.",
    "Lefoglalták:\n‖-egy kést és\n‖-három kulcsot.",
    "A kérelem az (1) bekezdés a) és\nb) pontján alapul.",
    "A felperes a vételárat és\na kamatot követelte.",
]
BRACKETS = [
    "A Minta Kft. (1051 Budapest, Fő u. 2. I. em. 3.) felperes keresetet indított.",
    "A Minta Kft. (1051 Budapest, Fő u. 2.) Felperes keresetet indított.",
    "A Minta Zrt. [6720 Szeged, Kárász u. 5. A épület] fellebbezett.",
    "A Minta Zrt. (1. Kerület, Vár utca 5.) fellebbezett.",
    "A Minta Kft.\n(1051 Budapest, Fő u. 2.)\nfelperes keresetet indított.",
    "Minta Pál (6720 Szeged, Kárász u. 5.)\nI. rendű alperes ellen indult a per.",
    "A per Minta Pál (alperes címe.)\nalperes ellen indult.",
    "A dr. Minta Éva (cím1.; ügyintéző: dr. Példa Pál) által képviselt fél nyert.",
    "A Minta Kft. /1051 Budapest, Fő u. 2. Fsz. 1./ felperes nyert.",
    "A Minta Kft. (Budapest, Fő utca 2. A. épület) felperes nyert.",
    "A kárt a telephelyen okozták (Szeged, Fő u. 2.). ‖Minta Pál ezt látta.",
    "A kárt a telephelyen okozták. (Szeged, Fő u. 2.) ‖Előadta, hogy ott sem járt.",
    "A céget a cégjegyzékbe bejegyezték (Cg. 01-09-123456.) ‖A tagok nem változtak.",
]
OTHERS = [
    "A kár 2.000.000,- Ft. ‖Minta Pál ezt vitatta.",
    "A szerződést 2019. május 2. ‖A felek ezután teljesítettek.",
    "A munkaviszony 2019. V. 2. és 2020. VI. 30. között állt fenn.",
    "A vádlott K. J. társával érkezett. ‖Sz. Z. az autóban maradt.",
    "Mikor kézbesítették? ‖Ezt a felperes nem igazolta.",
    "A tanú azt kérdezte: „Hol van?” majd elment.",
    "A telek 120 m2. ‖Az épület lakatlan.",
    "A felperes fát, követ stb. szállított. ‖A díjat nem kapta meg.",
    "A bíróság a 2. sz. Melléklet alapján döntött.",
    "A felperes pert nyert... ‖Az alperes fellebbezett.",
    "A kamat évi 5 %. ‖Késedelem nem történt.",
    "Ezt a Pp. 78. §-a írja elő. ‖Perköltség nem merült fel.",
    "Erről rendelkezik a Ptk. ‖Mindezek alapján a kereset alapos.",
    "A vevő a Minta Kft. ‖Keresetében a vételár visszafizetését kérte.",
    "A szerződés kelte 2019. május 2. ‖Fellebbezésében ezt nem vitatta.",
]


@pytest.mark.parametrize("marked", [*ABBREVIATIONS, *LOWER_CASE_STARTS, *LISTS, *BRACKETS, *OTHERS])
def test_boundaries(marked):
    assert sentences(marked.replace("‖", "")) == [part.strip() for part in marked.split("‖")]
