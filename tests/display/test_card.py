"""The card's words, for made-up briefs."""

from itertools import product
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

import kivonat
from kivonat.cli.cards import print_result
from kivonat.display.card import extract_lines, heading_of
from kivonat.languages.card import card_table
from kivonat.messages import Brief, Check, Finding, Instance, Merits, Outcome, Passage, Sentence

PLAIN = kivonat.extract(kivonat.Decision("raw-id", "A bíróság a felperes keresetét elutasítja.", 1, "hu"))
STRASBOURG = "Emberi Jogok Európai Bírósága"


def case(court, number, outcome, merits, history=(), area=None, says="Mondat.", **fields):
    earlier = [each if isinstance(each, Instance) else Instance(None, None, each) for each in history]
    made = {
        "brief": Brief(None, [], area, merits, None, earlier),
        "sentences": [Sentence(says, 0, len(says), "reasoning", None, 0, "holding")],
    }
    return replace(PLAIN, court=court, case_number=number, outcome=outcome, **made | fields)


@pytest.mark.parametrize(
    ("decision", "line"),
    [
        (
            case("Kúria", "Pfv.I.20.001/2020/4.", "upheld", "dismissed", ["granted", "modified"]),
            "Kereset elutasítva · I. fok: helyt adott → II. fok: megváltoztatta → Kúria: fenntartotta",
        ),
        (
            case("Kúria", "Kfv.I.35.001/2020/4.", "modified", "granted", ["dismissed"]),
            "Keresetnek helyt adva · I. fok: elutasította → Kúria: hatályon kívül helyezte, és maga döntött",
        ),
        (
            case("Kúria", "Kf.IV.37.001/2021/4.", "upheld", "dismissed", ["dismissed"]),
            "Kereset elutasítva · I. fok: elutasította → Kúria: helybenhagyta",
        ),
        (
            case("Győri Ítélőtábla", "Bhar.1/2009/6.", "upheld", "convicted", ["acquitted", "modified"]),
            "Bűnösség megállapítva · I. fok: felmentette → II. fok: megváltoztatta → III. fok: helybenhagyta",
        ),
        (
            case("KÚRIA", "Bfv.I.1/2020/4.", "modified", "acquitted", ["convicted", None], "criminal"),
            "Vádlott felmentve · I. fok: bűnösnek mondta ki → II. fok: nem ismert → Kúria: megváltoztatta",
        ),
        (
            case("Kúria", "Pfv.1/2020/4.", "upheld", None, [Instance(None, "2.Pf.2/2019/5.", "upheld")]),
            "Nem ismert, ki nyert · I. fok: nem ismert → II. fok: helybenhagyta → Kúria: fenntartotta",
        ),
        (
            case("Kúria", None, "quashed", "open", ["upheld"]),
            "A per folytatódik · Korábbi fok: helybenhagyta → Kúria: hatályon kívül helyezte",
        ),
        (
            case("Kúria", "Pfv.1/2020/2.", "inadmissible", "dismissed"),
            "Kereset elutasítva · Kúria: érdemben nem vizsgálta",
        ),
        (case(None, "4.P.20.001/2020/9.", "dismissed", "dismissed"), "Kereset elutasítva · első fokon"),
        (
            case(None, "2.M.947/2006/31.", "partly_granted", "open"),
            "A per folytatódik · I. fok: részben helyt adott",
        ),
        (
            case("Alkotmánybíróság", None, "inadmissible", "dismissed", says="Az alkotmányjogi\npanasz."),
            "Alkotmányjogi panasz visszautasítva",
        ),
        (case("Alkotmánybíróság", "III/1/2025", "dismissed", "dismissed"), "Indítvány elutasítva"),
        (case("Kúria", "Köf.5002/2012/13.", "granted", "granted"), "Indítványnak helyt adva"),
        (case(STRASBOURG, "25390/94", "granted", "granted"), "Egyezménysértés megállapítva"),
        (case("Kúria", "Knk.1/2012/2.", "dismissed", "dismissed", says="A kifogás."), "Kifogás elutasítva"),
        (case("Kúria", "Kvk.1/2012/3.", "dismissed", "dismissed", says="A kifogás."), "Kérelem elutasítva"),
        (case("Gazdasági Versenyhivatal", None, "granted", "granted"), "Kérelemnek helyt adva"),
        (case(None, None, "dismissed", "dismissed"), "Kérelem elutasítva"),
        (case("Kúria", None, None, None, area="criminal"), "Nem ismert, mi lett a vád sorsa"),
        (case("Gazdasági Versenyhivatal", "VJ/8-31/2025.", None, None), ""),
        (case("Kúria", "1/2012. BJE", "other", None), ""),
        (case("Kúria", "2/2010. (VI. 28.) PK vélemény", None, None), ""),
        (case("Kúria", "Pfv.1/2020/4.", "upheld", None, brief=None), "Kúria: fenntartotta"),
        (case(None, None, None, None, sentences=[]), ""),
    ],
)
def test_who_won(decision, line):
    assert str(heading_of(decision, "hu").verdict) == line


def test_every_brief_has_words_in_both_languages():
    def keys(words):
        return {name: set(table) for name, table in msgspec.to_builtins(words).items() if type(table) is dict}

    hungarian, english = (keys(card_table(code).words) for code in ("hu", "en"))
    assert hungarian | {"steps": None} == english | {"steps": None}
    for reader, outcome, merits in product(("hu", "en"), (*get_args(Outcome), None), get_args(Merits)):
        verdict = heading_of(case("Kúria", None, outcome, merits, [outcome]), reader).verdict
        assert (verdict.is_known, len(verdict.steps)) == (True, 2)


def test_the_title_is_the_best_name_that_there_is():
    brief = Brief("Kötbér\nmérséklése", [], "civil", None, None, [])
    titled = case("Kúria", "Pfv.1/2020/4.", None, None, brief=brief, decided="2020-03-05")
    assert heading_of(titled, "en")[:2] == (
        "Kötbér mérséklése",
        ["Kúria", "Pfv.1/2020/4.", "5 March 2020", "civil law"],
    )
    assert heading_of(replace(titled, brief=None), "hu")[:2] == (
        "Pfv.1/2020/4.",
        ["Kúria", "2020. március 5."],
    )
    assert heading_of(replace(titled, brief=None, case_number=None), "hu").title == "Kúria"


def test_anothers_view_is_never_labelled_as_a_holding():
    retold = [Finding("Mondat.", 0, 7, "party", "other_voice")]
    (line,) = extract_lines(case(None, None, None, None), retold, "en")
    assert (line.purpose, line.speaker, line.is_anothers) == (None, "another's view", True)


def test_the_terminal_shows_the_card_with_its_findings_in_place(capsys):
    first, second = "A Tbj.\nszerint\x1b jár.", "Igaz, hogy késett."
    findings = [
        Finding("Tbj.", 2, 6, "alias", "unexplained", None, "1997. évi LXXX. törvény"),
        Finding(second, len(first) + 1, 40, "contrast", "concession", Passage("Ez azonban\nmenthető.", 0, 0)),
    ]
    decision = case(
        "Kúria",
        "Mfv.1/2020/4.",
        "upheld",
        None,
        brief=Brief("Járulék", ["járulék", "határidő"], "labour", "granted", 0.9, []),
        sentences=[
            Sentence(first, 0, 20, "party", 3, 0, "dispute"),
            Sentence(second, 50, 68, "reasoning", None, 0),
        ],
        check=Check(findings=findings),
    )
    print_result(decision, as_json=False)
    assert capsys.readouterr().out.splitlines() == [
        "Járulék",
        "raw-id  Kúria · Mfv.1/2020/4. · munkajog",
        "Keresetnek helyt adva · Kúria: fenntartotta",
        "Tárgyszavak: határidő",
        "  [3] Az ügy, a fél szerint › A Tbj. [= 1997. évi LXXX. törvény] szerint  jár.",
        "  a bíróság szerint › Igaz, hogy késett.",
        "    ! Ez még nem a következtetés. A folytatás: Ez azonban menthető.",
        "",
    ]
