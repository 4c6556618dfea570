"""`kivonat search`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from kivonat.cli.cards import print_card
from kivonat.cli.options import AsJson
from kivonat.cli.output import print_json, say
from kivonat.cli.search_options import DEFAULT_INDEX, IndexPlace
from kivonat.errors import Refused, SetupError
from kivonat.messages import Area, Merits, Outcome
from kivonat.search.backend import Part
from kivonat.search.facts import MAX_FACTS_CHARACTERS, query_from_facts
from kivonat.search.feed import FEED_ENTRIES, feed_of
from kivonat.search.hit_lines import hit_lines
from kivonat.search.library import Library, Order
from kivonat.search.parsing import Needed
from kivonat.search.renewal import open_to_read

Count = Annotated[int, Parameter(validator=validators.Number(gte=1, lte=1000))]
_REPEATED = Parameter(negative=(), show_default=False, json_list=False, env_var_split=lambda _, text: [text])


def search(
    *query: str,
    place: IndexPlace = DEFAULT_INDEX,
    as_json: AsJson = False,
    atom: bool = False,
    match: Needed = "any",
    within: Part | None = None,
    facts: Annotated[Path | None, Parameter(allow_leading_hyphen=True)] = None,
    court: Annotated[Sequence[str], _REPEATED] = (),
    year: Annotated[Sequence[int], _REPEATED] = (),
    law_area: Annotated[Sequence[Area], _REPEATED] = (),
    area: Annotated[Sequence[str], _REPEATED] = (),
    merits: Annotated[Sequence[Merits], _REPEATED] = (),
    outcome: Annotated[Sequence[Outcome], _REPEATED] = (),
    act: Annotated[Sequence[str], _REPEATED] = (),
    since: str = "",
    until: str = "",
    sort: Order = "relevance",
    page: Count = 1,
    limit: Count = 10,
) -> None:
    """Print the decisions that match, best first.

    Parameters
    ----------
    query
        Words, "a phrase", -excluded, AND, OR, a case number or a provision. Put `--` before a leading dash.
    atom
        Print the newest 50 hits as an Atom feed.
    match
        Whether a hit needs all the words.
    within
        Search only this part of each decision.
    facts
        A text file with a statement of facts, in place of a query; `-` is standard input.
    court
        Only this court's decisions, as in: Kúria. Repeat any filter to allow several values.
    year
        Only those decided in this year.
    law_area
        Only those of this area of law, as read from the decision.
    area
        Only those of this area of law, as their publisher named it.
    merits
        Only those in which the claim or charge now stands so.
    outcome
        Only those with this outcome.
    act
        Only those that cite this act, as in: Ptk., or: 2013. évi V. törvény
    since
        Only those decided from this year, month or day on, as in: 2024-03-15
    until
        Only those decided up to its end.
    limit
        Hits a page.
    """
    if (facts and query) or (atom and as_json):
        raise SetupError("--facts does not go with a query, nor --atom with --json")
    filters: dict[str, Sequence[str]] = {"court": court, "year": list(map(str, year)), "law_area": law_area}
    filters |= {
        "area": area,
        "merits": merits,
        "outcome": outcome,
        "act": act,
        "since": since,
        "until": until,
    }
    library, typed = Library(open_to_read(place, say)), " ".join(query)
    if facts:
        typed = _words_of(facts, library)
        say(f"Searching for: {typed}")
    if atom:
        newest = library.search(typed, filters, "date", 1, FEED_ENTRIES, match=match, within=within).hits
        sys.stdout.buffer.write(feed_of(newest, f"Kivonat {typed}", repr([typed, match, within, filters])))
        return
    found = library.search(typed, filters, sort, page, limit, match=match, within=within)
    for hit in found.hits:
        if as_json:
            print_json(hit)
        else:
            print_card(hit, *hit_lines(hit, hit.language))
    if not as_json:
        say(f"{len(found.hits)} of {found.total:,} hits." if found.total else "No decision matches.")
    if found.despite_filters:
        say("The decision with this case number is shown although it does not fit the filters.")
    if found.without_filters:
        say(f"The filters leave out every hit. Without them there are {found.without_filters:,}.")
        offered = library.search(typed, {}, size=1, match=match, within=within).facets
        for name in (name for name, values in filters.items() if values and offered.get(name)):
            say(f"With no filter, --{name.replace('_', '-')} may be: {'; '.join(list(offered[name])[:30])}")


def _words_of(facts: Path, library: Library) -> str:
    try:
        with sys.stdin if str(facts) == "-" else facts.open(encoding="utf-8") as file:
            statement = file.read(MAX_FACTS_CHARACTERS + 1)
    except (OSError, UnicodeError) as error:
        raise SetupError(f"cannot read {facts} as UTF-8 text: {error}") from None
    if not (words := query_from_facts(statement, library)):
        raise Refused("wrong_schema", "no word of content in these facts is in any indexed decision")
    return words
