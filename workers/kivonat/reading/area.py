"""The area of law: by the registers of the case numbers, or else by the opening's words."""

from kivonat.languages.rulings import Rulings
from kivonat.messages import Area

_OPENING = 3000


def find_area(registers: list[str], header: str, text: str, rulings: Rulings) -> Area | None:
    """`registers` are the decision's own, and then those of the courts below it."""
    areas = [
        next((area for area, signs in rulings.areas.items() if signs.register.fullmatch(register)), None)
        for register in registers
    ]
    own = areas[0] if areas else None
    if own in ("labour", None) and rulings.against_authority.search(header):
        return "administrative"
    if own == "commercial" and set(areas[1:]) == {"civil"} and len(areas) > 2:
        return "civil"  # a commercial panel also reviews consumers' suits
    if own:
        return own
    counts = {area: len([*signs.words.finditer(text, 0, _OPENING)]) for area, signs in rulings.areas.items()}
    most = max(counts.values(), default=0)
    leaders = [area for area, count in counts.items() if count == most]
    return leaders[0] if most and len(leaders) == 1 else None
