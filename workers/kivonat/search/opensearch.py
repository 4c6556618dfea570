"""The index in OpenSearch. It needs no plugin and no analyser of its own."""

import re
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from opensearchpy import NotFoundError, OpenSearch, OpenSearchException, TransportError, helpers

from kivonat.errors import SetupError
from kivonat.search.backend import (
    FACET_REQUEST,
    FORMAT,
    KEY_FIELDS,
    TEXT_FIELDS,
    Entry,
    Flat,
    Found,
    Phrase,
    Query,
    Term,
    Unavailable,
    facet_counts,
    require_format,
)

_OUTRANKED = 409


class OpenSearchIndex:
    def __init__(self, url: str, *, to_write: bool, rebuild: bool) -> None:
        try:
            address = urlsplit(url)
            if "@" in url.partition(address.netloc)[2]:
                raise ValueError
            self._client = OpenSearch(f"{address.scheme}://{address.netloc}", timeout=60, max_retries=0)
        except ValueError:
            # It is not quoted, since it may hold a password.
            raise SetupError(
                "--index is not a valid address; percent-encode a password's / ? # and @"
            ) from None
        self._name = address.path.strip("/") or "kivonat"
        self._place = f"{address.scheme}://{address.netloc.rpartition('@')[2]}/{self._name}"
        if not re.fullmatch(r"[a-z0-9][a-z0-9._-]*", self._name):
            raise SetupError("an index's name takes lower-case letters, digits, dots, dashes and underscores")
        with self._asking():
            exists = self._client.indices.exists(index=self._name)
            if exists:
                require_format(self._meta().get("kivonat_format"), self._place)
            elif not to_write:
                raise SetupError(f"there is no index at {self._place}; make one with `kivonat index`")
            if exists and rebuild:
                self._client.indices.delete(index=self._name)
            if rebuild or not exists:
                self._client.indices.create(index=self._name, body=_definition())

    @contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            yield
        except OpenSearchException as error:
            # The server's own words may quote a decision.
            status = error.status_code if isinstance(error, TransportError) else None
            is_passing = not isinstance(status, int) or status >= 429 or isinstance(error, NotFoundError)
            kind = Unavailable if is_passing else SetupError
            raise kind(f"OpenSearch at {self._place} failed: {type(error).__name__}") from None

    def _meta(self) -> dict[str, Any]:
        (found,) = self._client.indices.get_mapping(index=self._name).values()
        return dict(found["mappings"].get("_meta", {}))

    @property
    def identity(self) -> str:
        with self._asking():
            if identity := self._meta().get("identity"):
                return str(identity)
        raise SetupError(f"the index at {self._place} was replaced; delete it and run `kivonat index`")

    def write(self, entries: Sequence[Entry]) -> None:
        actions = (
            {
                "_index": self._name,
                "_id": _key(entry.id),
                "version": 2 * min(entry.rank[0], 2**61) + entry.rank[1],
                "version_type": "external_gte",
                "_source": entry.fields | {"day": entry.day, "stored": entry.stored.decode()},
            }
            for entry in entries
        )
        with self._asking():
            self._meta()  # or a deleted index would be made again, with no mapping
            _, failures = helpers.bulk(self._client, actions, raise_on_error=False, max_chunk_bytes=2**24)
            self._client.indices.refresh(index=self._name)
        if statuses := {each["index"]["status"] for each in failures} - {_OUTRANKED}:
            raise Unavailable(f"OpenSearch at {self._place} refused some results: status {sorted(statuses)}")

    def stored(self, ids: Sequence[str]) -> dict[str, bytes]:
        if not ids:
            return {}
        with self._asking():
            found = self._client.mget(index=self._name, body={"ids": list(map(_key, ids))}, _source="stored")
        pairs = zip(ids, found["docs"], strict=True)
        return {name: each["_source"]["stored"].encode() for name, each in pairs if each.get("found")}

    def search(self, query: Query, limit: int, offset: int = 0, *, by_date: bool = False) -> Found:
        order = [{"day" if by_date else "_score": "desc"}, {"id": "asc"}]
        body = {"from": offset, "size": limit, "sort": order, "track_total_hits": True, "_source": False}
        hits = self._search(query, body)["hits"]
        return Found(
            hits["total"]["value"], [(each["sort"][1], each["_score"] or 0) for each in hits["hits"]]
        )

    def facets(self, query: Query) -> dict[str, dict[str, int]]:
        return facet_counts(self._search(query, {"size": 0, "aggs": FACET_REQUEST})["aggregations"])

    def frequencies(self, field: str, terms: Sequence[str]) -> list[int]:
        document = {
            "doc": {field: terms if field in KEY_FIELDS else " ".join(terms)},
            "term_statistics": True,
        }
        with self._asking():
            found = self._client.termvectors(index=self._name, body=document).get("term_vectors", {})
        known = found.get(field, {}).get("terms", {})
        return [known.get(term, {}).get("doc_freq", 0) for term in terms]

    def close(self) -> None:
        self._client.close()

    def _search(self, query: Query, body: dict[str, Any]) -> Any:
        with self._asking():
            return self._client.search(index=self._name, body=body | {"query": _compile(query)})


def _key(name: str) -> str:
    """An id may be longer than OpenSearch allows."""
    return uuid.uuid5(uuid.NAMESPACE_OID, name).hex


def _compile(query: Query) -> dict[str, Any]:
    if isinstance(query, Term):
        # Lucene leaves out BM25's constant factor, and tantivy does not.
        return {"term": {query.field: {"value": query.text, "boost": 2.2 * query.boost}}}
    if isinstance(query, Phrase):
        return {"match_phrase": {"stems": {"query": " ".join(query.stems), "boost": 2.2}}}
    if isinstance(query, Flat):
        return {"constant_score": {"filter": _compile(query.query), "boost": query.score}}
    if not query.must and not query.should:
        return {"match_none": {}}
    return {"bool": {how: list(map(_compile, clauses)) for how, clauses in vars(query).items()}}


def _definition() -> dict[str, Any]:
    fields: dict[str, Any] = {name: {"type": "keyword"} for name in KEY_FIELDS}
    for name in TEXT_FIELDS:
        kept = "positions" if name == "stems" else "freqs"
        fields[name] = {"type": "text", "analyzer": "whitespace", "index_options": kept}
    fields |= {"day": {"type": "integer"}, "stored": {"type": "text", "index": False}}
    meta = {"kivonat_format": FORMAT, "identity": uuid.uuid4().hex[:16]}
    return {"mappings": {"_meta": meta, "dynamic": "strict", "properties": fields}}
