"""A criminal ruling laid out over lines. Every text here is fictional."""

# ruff: noqa: E501  (a ruling is given whole)

import pytest

import kivonat

FRAME = """Mintai Járásbíróság
A bíróság nyilvános tárgyaláson meghozta a következő
ítéletet:
{}
A szabadságvesztés végrehajtási fokozata börtön.
Indokolás
A vádlott a sértett udvarából elvitt egy kerékpárt, majd azt a piacon eladta.
A bíróság álláspontja szerint a vádlott eltulajdonítási szándéka az eladásból megállapítható.
"""
LAYOUTS = {
    "personal data": (
        "Minta Béla (született: 1980. május 1., anyja neve: Minta Éva)\nvádlott\nb ű n ö s\nlopás vétségében.\n"
        "Ezért a bíróság őt\n1 (egy) év szabadságvesztésre\ní t é l i.",
        [
            "vádlott b ű n ö s lopás vétségében.",
            "Ezért a bíróság őt 1 (egy) év szabadságvesztésre í t é l i.",
        ],
    ),
    "a list of offences": (
        "A vádlott bűnös:\n- 2 rb. lopás vétségében,\n- rongálás vétségében,\n"
        "ezért a bíróság 2 évre próbára bocsátja.",
        [
            "A vádlott bűnös: - 2 rb. lopás vétségében, - rongálás vétségében, ezért a bíróság 2 évre próbára bocsátja."
        ],
    ),
    "capitals": (
        "Terhelt1 vádlott\nB Ű N Ö S\nlopás vétségében.\nEzért a bíróság pénzbüntetésre ítéli.",
        ["Terhelt1 vádlott B Ű N Ö S lopás vétségében.", "Ezért a bíróság pénzbüntetésre ítéli."],
    ),
    "defendants in turn": (
        "I. r. vádlott bűnös\nlopás vétségében.\nEzért a bíróság elzárásra ítéli.\n"
        "II. r. vádlott bűnös\norgazdaság vétségében.\nEzért a bíróság megrovásban részesíti.",
        [
            "I. r. vádlott bűnös lopás vétségében.",
            "Ezért a bíróság elzárásra ítéli.",
            "II. r. vádlott bűnös orgazdaság vétségében.",
            "Ezért a bíróság megrovásban részesíti.",
        ],
    ),
    "defendants together": (
        "I. r. vádlott és II. r. vádlott bűnösek lopás vétségében.\nEzért a bíróság\n"
        "I. r. vádlottat elzárásra ítéli,\nII. r. vádlottat próbára bocsátja.",
        [
            "I. r. vádlott és II. r. vádlott bűnösek lopás vétségében.",
            "Ezért a bíróság I. r. vádlottat elzárásra ítéli, II. r. vádlottat próbára bocsátja.",
        ],
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_card_gives_guilt_offence_and_punishment(layout):
    ruling, convictions = LAYOUTS[layout]
    result = kivonat.extract(FRAME.format(ruling), explain=True)
    segments = [" ".join(result.text[part.start : part.end].split()) for part in result.segments]
    assert set(convictions) <= set(segments)
    rulings = [" ".join(each.text.split()) for each in result.sentences if each.purpose == "ruling"]
    assert rulings[: len(convictions[:2])] == convictions[:2]
    assert not any("anyja neve" in each.text for each in result.sentences)
