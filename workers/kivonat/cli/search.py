"""`kivonat search`."""

from typing import Annotated

from cyclopts import Parameter, validators

from kivonat.cli.cards import print_card
from kivonat.cli.options import AsJson
from kivonat.cli.output import print_json, say
from kivonat.cli.search_options import DEFAULT_INDEX, IndexPlace
from kivonat.messages import Outcome
from kivonat.search.hit_lines import hit_lines
from kivonat.search.library import Library, Order
from kivonat.search.renewal import open_to_read

Count = Annotated[int, Parameter(validator=validators.Number(gte=1, lte=1000))]


def search(
    *query: str,
    place: IndexPlace = DEFAULT_INDEX,
    as_json: AsJson = False,
    court: str | None = None,
    year: int | None = None,
    area: str | None = None,
    outcome: Outcome | None = None,
    act: str | None = None,
    sort: Order = "relevance",
    page: Count = 1,
    limit: Count = 10,
) -> None:
    """Print the decisions that match, best first.

    Parameters
    ----------
    query
        Words, "a phrase", -excluded, a case number or a provision. Put `--` before a leading dash.
    court
        Only this court's decisions, as in: Kúria
    year
        Only those decided in this year.
    area
        Only those of this area of law, as their publisher named it.
    outcome
        Only those with this outcome.
    act
        Only those that cite this act, as in: 2013. évi V. törvény
    limit
        Hits a page.
    """
    filters = {"court": court, "year": str(year or ""), "area": area, "outcome": outcome, "act": act}
    library = Library(open_to_read(place, say))
    found = library.search(" ".join(query), filters, sort, page, limit)
    for hit in found.hits:
        if as_json:
            print_json(hit)
        else:
            print_card(hit, *hit_lines(hit, hit.language))
    if not as_json:
        say(f"{len(found.hits)} of {found.total:,} hits." if found.total else "No decision matches.")
    if not found.total and any(filters.values()):
        offered = library.search(" ".join(query), {}).facets
        for name in (name for name, value in filters.items() if value and offered[name]):
            say(f"With no filter, --{name} may be: {'; '.join(offered[name])}")
