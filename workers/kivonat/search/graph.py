"""The citation graph around one decision, with appeals kept apart from precedents."""

from typing import Any

import networkx as nx
from msgspec import Struct

from kivonat.languages.citations import case_of
from kivonat.messages import Result
from kivonat.search.backend import any_of
from kivonat.search.entries import PRECEDENT_KINDS, own_keys
from kivonat.search.library import Library

_MOST_NEIGHBOURS = 50
_MOST_INSTANCES = 12


class Link(Struct):
    """A cited or citing decision. It has an `id` if the index holds it."""

    name: str
    id: str | None = None
    court: str | None = None
    decided: str | None = None


class Links(Struct):
    appealed: list[Link]  # the judgments below it, however far down
    appealed_in: list[Link]  # and those above it
    cites: list[Link]
    cited_by: list[Link]


def links_of(library: Library, result: Result) -> Links:
    precedents, appeals = nx.DiGraph(), nx.DiGraph()
    _add(precedents, library, result, "precedent")
    waiting, seen = [result], {result.id}
    while waiting and len(seen) <= _MOST_INSTANCES:
        found = [each for each in _add(appeals, library, waiting.pop(), "appealed") if each.id not in seen]
        seen |= {each.id for each in found}
        waiting += found

    def listed(graph: Any, nodes: Any) -> list[Link]:
        links = [graph.nodes[node]["link"] for node in nodes]
        return sorted(links, key=lambda link: (link.decided or "", link.name), reverse=True)

    own = ("id", result.id)
    return Links(
        appealed=listed(appeals, nx.descendants(appeals, own)),
        appealed_in=listed(appeals, nx.ancestors(appeals, own)),
        cites=listed(precedents, precedents.successors(own)),
        cited_by=listed(precedents, precedents.predecessors(own)),
    )


def _add(graph: Any, library: Library, result: Result, relation: str) -> list[Result]:
    """Join a decision to its neighbours in this relation, both ways, and give those that the index holds."""
    own = _node(graph, result)
    wanted = "appealed" if relation == "appealed" else None
    cited = [each for each in result.citations if each.kind in PRECEDENT_KINDS and each.relation == wanted]
    names = {
        case_of(each.key) or each.key: " ".join(result.text[each.start : each.end].split()) for each in cited
    }
    keys = list(names)[:_MOST_NEIGHBOURS]
    earlier = [each for each in _holding(library, any_of("docket", keys)) if _may_cite(result, each)]
    later = [
        each for each in _holding(library, any_of(relation, own_keys(result))) if _may_cite(each, result)
    ]
    graph.add_edges_from([(own, _node(graph, each)) for each in earlier])
    graph.add_edges_from([(_node(graph, each), own) for each in later])
    for key in set(keys) - {key for each in earlier for key in own_keys(each)}:
        graph.add_node(("key", key), link=Link(names[key]))
        graph.add_edge(own, ("key", key))
    return earlier + later


def _holding(library: Library, query: Any) -> list[Result]:
    return library.results(
        [name for name, _ in library.index.search(query, _MOST_NEIGHBOURS, by_date=True).hits]
    )


def _may_cite(citing: Result, cited: Result) -> bool:
    """Two courts may use one number, and a date can rule the wrong one out."""
    return citing.id != cited.id and (cited.decided or "")[:4] <= (citing.decided or "9999")[:4]


def _node(graph: Any, result: Result) -> tuple[str, str]:
    graph.add_node(
        ("id", result.id), link=Link(result.case_number or result.id, result.id, result.court, result.decided)
    )
    return "id", result.id
