"""The citation graph around one decision, with appeals kept apart from precedents."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import networkx as nx
from msgspec import Struct

from kivonat.languages.citations import PRECEDENT_KINDS, case_key, document_of
from kivonat.messages import Citation, Outcome, Result, Treatment
from kivonat.reading.reviews import document_in
from kivonat.search.backend import any_of
from kivonat.search.identity import means, of_others, own_keys
from kivonat.search.library import MOST_NAMESAKES, Library

_MOST_NEIGHBOURS = 50
_MOST_INSTANCES = 12

Node = tuple[str, str]  # "id" and a decision's, or "key" and that of one which the index lacks


class Link(Struct):
    """A cited or citing decision. It has an `id` if the index holds it."""

    name: str
    id: str | None = None
    court: str | None = None
    decided: str | None = None
    outcome: Outcome | None = None
    treatment: Treatment | None = None  # of a precedent, by the one that cites it


class Links(Struct):
    appealed: list[Link]  # the judgments below it, however far down
    appealed_in: list[Link]  # and those above it
    cites: list[Link]
    cited_by: list[Link]
    chain: list[Link]  # every instance from the first, itself among them; empty if no other is known


class _Edge(NamedTuple):
    citing: Result
    citation: Citation
    cited: Result | None


def links_of(library: Library, result: Result) -> Links:
    appeals, own = _appeals(library, result), ("id", result.id)
    links: dict[Node, Link] = dict(appeals.nodes(data="link"))
    order = nx.lexicographical_topological_sort(appeals, key=lambda node: links[node].decided or "")
    chain = [links[node] for node in order]
    below, above = nx.ancestors(appeals, own), nx.descendants(appeals, own)
    return Links(
        appealed=_newest_first(links[node] for node in below),
        appealed_in=_newest_first(links[node] for node in above),
        cites=_newest_first(_precedent(edge, edge.cited) for edge in _outgoing(library, result, None)),
        cited_by=_newest_first(_precedent(edge, edge.citing) for edge in _incoming(library, result, None)),
        chain=chain if len(chain) > 1 else [],
    )


def decisions_cited_as(library: Library, key: str, citing: Result | None) -> list[Result]:
    """Where a citation's link leads. The citing decision tells which court's case it means."""
    namesakes = library.numbered(key)
    citation = next((each for each in citing.citations if each.key == key), None) if citing else None
    if citing and citation:
        return [each for each in namesakes if means(citing, citation, each)]
    return namesakes


def _appeals(library: Library, result: Result) -> "nx.DiGraph[Node]":
    """An edge leads from a judgment up to one that reviews it."""
    edges: list[_Edge] = []
    waiting, seen = [result], {result.id: result}
    while waiting and len(seen) <= _MOST_INSTANCES:
        current = waiting.pop()
        found = [*_outgoing(library, current, "appealed"), *_incoming(library, current, "appealed")]
        edges += found
        new = {
            each.id: each
            for edge in found
            for each in (edge.citing, edge.cited)
            if each and each.id not in seen
        }
        seen |= new
        waiting += new.values()
    graph: nx.DiGraph[Node] = nx.DiGraph()
    graph.add_nodes_from((("id", name), {"link": _link_to(each)}) for name, each in seen.items())
    for edge in edges:
        lower = ("id", edge.cited.id) if edge.cited else ("key", document_of(edge.citation.key))
        if lower not in graph:
            graph.add_node(lower, link=_as_cited(edge))
        _join(graph, lower, ("id", edge.citing.id))
    # Those that the index lacks have no date, but a decision above them tells their order.
    nodes = {document_of(edge.citation.key): ("id", edge.cited.id) for edge in edges if edge.cited}
    for each in seen.values():
        told = [nodes.get(document, ("key", document)) for document in _history_of(each)]
        for lower, upper in nx.utils.pairwise(node for node in told if node in graph):
            _join(graph, lower, upper)
    return graph


def _join(graph: "nx.DiGraph[Node]", lower: Node, upper: Node) -> None:
    """Two undated decisions may each name the other."""
    if not nx.has_path(graph, upper, lower):
        graph.add_edge(lower, upper)


def _history_of(result: Result) -> dict[str, Outcome | None]:
    history = result.brief.history if result.brief else []
    return {document: each.outcome for each in history if (document := document_in(each, result.language))}


def _cited_in(result: Result, relation: str | None) -> list[Citation]:
    """Each decision once, by its most telling mention. A number without its serial yields to one with it."""
    cited = [each for each in result.citations if each.kind in PRECEDENT_KINDS and each.relation == relation]
    by_document: dict[str, Citation] = {}
    for each in sorted(cited, key=lambda each: not each.treatment):
        by_document.setdefault(document_of(each.key), each)
    with_serial = {case_key(document) for document in by_document if document != case_key(document)}
    kept = [each for name, each in by_document.items() if name not in with_serial or each.treatment]
    return sorted(of_others(kept, result), key=lambda each: each.start)


def _outgoing(library: Library, result: Result, relation: str | None) -> Iterator[_Edge]:
    citations = _cited_in(result, relation)[:_MOST_NEIGHBOURS]
    keys = [case_key(each.key) for each in citations]
    namesakes: dict[str, list[Result]] = {}
    for each in library.newest(any_of("docket", keys), MOST_NAMESAKES) if keys else []:
        for key in own_keys(each):
            namesakes.setdefault(key, []).append(each)
    for key, citation in zip(keys, citations, strict=True):
        held = [each for each in namesakes.get(key, []) if means(result, citation, each)]
        yield from (_Edge(result, citation, each) for each in held)
        if not held:
            yield _Edge(result, citation, None)


def _incoming(library: Library, result: Result, relation: str | None) -> Iterator[_Edge]:
    keys = own_keys(result)
    for later in library.newest(any_of(relation or "precedent", keys), _MOST_NEIGHBOURS) if keys else []:
        numbered = (each for each in _cited_in(later, relation) if case_key(each.key) in keys)
        if citation := next((each for each in numbered if means(later, each, result)), None):
            yield _Edge(later, citation, result)


def _link_to(result: Result) -> Link:
    return Link(result.case_number or result.id, result.id, result.court, result.decided, result.outcome)


def _as_cited(edge: _Edge) -> Link:
    citing, citation, _ = edge
    name = " ".join(citing.text[citation.start : citation.end].split())
    outcome = _history_of(citing).get(document_of(citation.key)) if citation.relation else None
    return Link(name, None, citation.court, citation.decided, outcome)


def _precedent(edge: _Edge, other: Result | None) -> Link:
    link = _link_to(other) if other else _as_cited(edge)
    link.treatment = edge.citation.treatment
    return link


def _newest_first(links: Iterable[Link]) -> list[Link]:
    return sorted(links, key=lambda link: (link.decided or "", link.name), reverse=True)
