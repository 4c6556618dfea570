"""The index in OpenSearch. It needs no plugin and no analyser of its own."""

import re
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

import msgspec
import opensearchpy
from opensearchpy import OpenSearch, OpenSearchException, TransportError
from opensearchpy.helpers import scan

from kivonat.errors import SetupError
from kivonat.models.vectors import Floats
from kivonat.search.backend import (
    FACETS,
    FORMAT,
    KEY_FIELDS,
    PHRASE_FIELDS,
    TEXT_FIELDS,
    VECTOR_SCALE,
    Days,
    Entry,
    Flat,
    Found,
    NoIndex,
    OneOf,
    Phrase,
    Query,
    Rank,
    Term,
    Unavailable,
    facet_counts,
    facet_request,
    require_format,
)
from kivonat.search.stamps import FIRST_RELEASE, present_stamps, require_current

_BAD_REQUEST, _NOT_FOUND, _OUTRANKED, _TOO_LARGE = 400, 404, 409, 413
_PASSING = (408, 429, 500, 502, 503, 504)
_ADVICE = {
    401: "check the user and the password",
    403: "check this user's rights, and that the index is not read-only",
    _NOT_FOUND: "the index is gone; make it again with `kivonat index`",
}
# A failed item of `mget` has no status of its own.
_STATUS_OF_ERROR = {
    "index_not_found_exception": 404,
    "index_closed_exception": 400,
    "security_exception": 403,
}
_BULK_BYTES = 5 * 2**20  # managed clusters often take 10 MB at most
_REBUILT = ".rebuilt-"
# OpenSearch sorts a field's numbers, so each byte of a vector is stored with its place above it.
_COSINE = """
double sum = 0;
for (long each : doc['vector']) { sum += (double) params.vector[(int) (each >> 8)] * (byte) each; }
return Math.max(sum, 0);
"""


class OpenSearchIndex:
    def __init__(self, url: str, *, to_write: bool, rebuild: bool, renew: bool) -> None:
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
        self._target = self._name  # or the index that a rebuild is filling
        with self._asking():
            self._open(to_write, rebuild, renew)

    def _open(self, to_write: bool, rebuild: bool, renew: bool) -> None:
        exists = self._client.indices.exists(index=self._name)
        if exists:
            require_format(self._meta().get("kivonat_format"), self._place)
        elif not to_write:
            raise NoIndex(f"there is no index at {self._place}; make one with `kivonat index`")
        if exists and rebuild:
            # OpenSearch has no lock, so commands that renew at the same time fill one index together.
            source = f"{self.identity} {present_stamps()}" if renew else uuid.uuid4().hex
            self._target = f"{self._name}{_REBUILT}{_key(source)[:12]}"
            self._delete_unfinished()
        if rebuild or not exists:
            self._create(may_exist=renew)

    def _create(self, *, may_exist: bool) -> None:
        try:
            self._client.indices.create(index=self._target, body=_definition())
        except opensearchpy.RequestError as error:
            if not (may_exist and error.error == "resource_already_exists_exception"):
                raise

    def _delete_unfinished(self) -> None:
        """What a killed rebuild left."""
        for name, found in self._client.indices.get_alias(index=f"{self._name}{_REBUILT}*").items():
            is_ours = re.fullmatch("[0-9a-f]{12}", name.removeprefix(self._name + _REBUILT))
            if is_ours and not found["aliases"] and name != self._target:
                self._client.indices.delete(index=name)

    def promote(self) -> None:
        if self._target == self._name:
            return
        with self._asking():
            # An earlier try may have worked, with its answer lost.
            olds = set(self._client.indices.get_mapping(index=self._name)) - {self._target}
            actions: list[Any] = [{"remove_index": {"index": old}} for old in olds]
            actions.append({"add": {"index": self._target, "alias": self._name}})
            self._client.indices.update_aliases(body={"actions": actions})
        self._target = self._name

    @contextmanager
    def _asking(self) -> Iterator[None]:
        failed = f"OpenSearch at {self._place} failed"
        try:
            yield
        except opensearchpy.SSLError as error:
            if "EOF" in str(error):  # it went away in the middle
                raise Unavailable(f"{failed}: the connection was cut") from None
            advice = "if its certificate's authority is your own, name its file in SSL_CERT_FILE"
            raise SetupError(f"{failed}: TLS: {error.error}; {advice}") from None
        except opensearchpy.ConnectionError as error:
            raise Unavailable(f"{failed}: {type(error).__name__}") from None
        except TransportError as error:
            raise self._failure(int(error.status_code), error.error) from None
        except OpenSearchException as error:
            raise SetupError(f"{failed}: {type(error).__name__}; check the address") from None

    def _failure(self, status: int, kind: object) -> SetupError:
        advice = f"; {_ADVICE[status]}" if status in _ADVICE else ""
        message = f"OpenSearch at {self._place} failed: {_reason(status, kind)}{advice}"
        return Unavailable(message) if status in _PASSING else SetupError(message)

    def _meta(self) -> dict[str, Any]:
        (found,) = self._client.indices.get_mapping(index=self._target).values()
        return dict(found["mappings"].get("_meta", {}))

    @property
    def identity(self) -> str:
        with self._asking():
            if identity := self._meta().get("identity"):
                return str(identity)
        raise SetupError(f"the index at {self._place} was replaced; delete it and run `kivonat index`")

    @property
    def format(self) -> int:
        with self._asking():
            return int(self._meta()["kivonat_format"])

    @property
    def stamps(self) -> dict[str, str]:
        with self._asking():
            return dict(self._meta().get("stamps", FIRST_RELEASE))

    def _stamp(self) -> None:
        meta = self._meta()
        recorded = meta.get("stamps", FIRST_RELEASE)
        require_current(self, recorded)
        if (stamps := recorded | present_stamps()) != recorded:
            self._client.indices.put_mapping(index=self._target, body={"_meta": meta | {"stamps": stamps}})

    def entries(self) -> Iterator[Entry]:
        query = {"version": True, "_source": ["id", "stored"]}
        with self._asking():
            for hit in scan(self._client, query, index=self._target, size=100, scroll="30m"):
                name = hit["_source"].get("id") or _Key(hit["_id"])
                yield Entry(name, _rank_of(hit), hit["_source"].get("stored", "").encode(), {})

    def write(self, entries: Sequence[Entry]) -> dict[str, str]:
        rejected: dict[str, str] = {}
        with self._asking():
            self._stamp()  # it fails on a deleted index, which a write would make again with no mapping
            for chunk in _chunks(entries):
                rejected |= self._send(chunk)
            self._client.indices.refresh(index=self._target)
        return rejected

    def _send(self, chunk: list[tuple[str, bytes]]) -> dict[str, str]:
        try:
            answer = self._client.bulk(index=self._target, body=b"".join(lines for _, lines in chunk))
        except TransportError as error:
            if error.status_code != _TOO_LARGE:
                raise
            if half := len(chunk) // 2:
                return self._send(chunk[:half]) | self._send(chunk[half:])
            return {chunk[0][0]: "it is larger than a request to OpenSearch may be (status 413)"}
        rejected = {}
        for (name, _), item in zip(chunk, answer["items"], strict=True):
            status, kind = item["index"]["status"], item["index"].get("error", {}).get("type")
            if status == _BAD_REQUEST and kind != "index_closed_exception":
                rejected[name] = f"OpenSearch rejected it: {_reason(status, kind)}"
            elif kind and status != _OUTRANKED:
                raise self._failure(status, kind)
        return rejected

    def ranks(self, ids: Sequence[str]) -> dict[str, Rank]:
        return {name: _rank_of(each) for name, each in self._documents(ids, "false").items()}

    def stored(self, ids: Sequence[str]) -> dict[str, bytes]:
        documents = self._documents(ids, "stored")
        return {name: str(each["_source"].get("stored", "")).encode() for name, each in documents.items()}

    def _documents(self, ids: Sequence[str], source: str) -> dict[str, Any]:
        if not ids:
            return {}
        with self._asking():
            found = self._client.mget(index=self._target, body={"ids": list(map(_key, ids))}, _source=source)
        for kind in (each["error"]["type"] for each in found["docs"] if "error" in each):
            raise self._failure(_STATUS_OF_ERROR.get(kind, 503), kind)
        return {name: each for name, each in zip(ids, found["docs"], strict=True) if each["found"]}

    def search(self, query: Query, limit: int, offset: int = 0, *, by_date: bool = False) -> Found:
        require_current(self)
        order = [{"day" if by_date else "_score": "desc"}, {"id": "asc"}]
        body = {"from": offset, "size": limit, "sort": order, "track_total_hits": True, "_source": False}
        hits = self._search(query, body)["hits"]
        return Found(
            hits["total"]["value"], [(each["sort"][1], each["_score"] or 0) for each in hits["hits"]]
        )

    def nearest(self, vector: Floats, language: str, limit: int) -> list[tuple[str, float]]:
        require_current(self)
        script = {"source": _COSINE, "params": {"vector": (vector / VECTOR_SCALE).tolist()}}
        query = {"script_score": {"query": _compile(Term("language", language)), "script": script}}
        body = {"query": query, "size": limit, "_source": ["id"]}
        with self._asking():
            found = self._client.search(index=self._target, body=body, allow_partial_search_results=False)
        return [(each["_source"]["id"], each["_score"]) for each in found["hits"]["hits"] if each["_score"]]

    def facets(self, query: Query, names: Sequence[str] = FACETS) -> dict[str, dict[str, int]]:
        return facet_counts(self._search(query, {"size": 0, "aggs": facet_request(names)})["aggregations"])

    def frequencies(self, field: str, terms: Sequence[str]) -> list[int]:
        # Term vectors would count one shard alone.
        if not terms:
            return []
        counts = ({"size": 0, "track_total_hits": True, "query": {"term": {field: term}}} for term in terms)
        with self._asking():
            body = [line for count in counts for line in ({"allow_partial_search_results": False}, count)]
            answers = self._client.msearch(index=self._target, body=body)["responses"]
        for failed in (each for each in answers if "error" in each):
            raise self._failure(failed["status"], failed["error"].get("type"))
        return [each["hits"]["total"]["value"] for each in answers]

    def close(self) -> None:
        if self._target != self._name:
            with suppress(OpenSearchException):  # the next rebuild deletes it then
                self._delete_if_unused()
        self._client.close()

    def _delete_if_unused(self) -> None:
        if not self._client.indices.exists_alias(index=self._target, name=self._name):
            self._client.indices.delete(index=self._target)

    def _search(self, query: Query, body: dict[str, Any]) -> Any:
        with self._asking():
            return self._client.search(
                index=self._target,
                body=body | {"query": _compile(query)},
                # Scores then rest on the whole index, not on each hit's own shard.
                search_type="dfs_query_then_fetch" if body["size"] else "query_then_fetch",
                allow_partial_search_results=False,
            )


def _reason(status: int, kind: object) -> str:
    """The error's type alone, since the server's own words may quote a decision."""
    return f"status {status}, {kind}" if re.fullmatch(r"[a-z_]+_exception", str(kind)) else f"status {status}"


def _chunks(entries: Sequence[Entry]) -> Iterator[list[tuple[str, bytes]]]:
    """Ids with their lines of a bulk request. An entry over the limit goes alone."""
    chunk: list[tuple[str, bytes]] = []
    size = 0
    for entry in entries:
        version = 2 * min(entry.rank[0], 2**61) + entry.rank[1]
        action = {"index": {"_id": _key(entry.id), "version": version, "version_type": "external_gte"}}
        vector = [place << 8 | byte for place, byte in enumerate(entry.vector)]
        source = entry.fields | {"day": entry.day, "vector": vector, "stored": entry.stored.decode()}
        lines = msgspec.json.Encoder().encode_lines([action, source])
        if chunk and size + len(lines) > _BULK_BYTES:
            yield chunk
            chunk, size = [], 0
        chunk.append((entry.id, lines))
        size += len(lines)
    if chunk:
        yield chunk


def _rank_of(document: dict[str, Any]) -> Rank:
    return document["_version"] // 2, bool(document["_version"] % 2)


class _Key(str):
    """Stands for the id of a record with no fields, of which OpenSearch has only the key."""


def _key(name: str) -> str:
    """An id may be longer than OpenSearch allows."""
    return str(name) if isinstance(name, _Key) else uuid.uuid5(uuid.NAMESPACE_OID, name).hex


def _compile(query: Query) -> dict[str, Any]:
    if isinstance(query, Term):
        # Lucene leaves out BM25's constant factor, and tantivy does not.
        return {"term": {query.field: {"value": query.text, "boost": 2.2 * query.boost}}}
    if isinstance(query, OneOf):
        return {"terms": {query.field: list(query.texts)}}
    if isinstance(query, Phrase):
        return {"match_phrase": {query.field: {"query": " ".join(query.stems), "boost": 2.2}}}
    if isinstance(query, Days):
        return {"range": {"day": {"gte": query.first, "lte": query.last}}}
    if isinstance(query, Flat):
        return {"constant_score": {"filter": _compile(query.query), "boost": query.score}}
    if not query.must and not query.should:
        return {"match_none": {}}
    return {"bool": {how: list(map(_compile, clauses)) for how, clauses in vars(query).items()}}


def _definition() -> dict[str, Any]:
    fields: dict[str, Any] = {name: {"type": "keyword"} for name in KEY_FIELDS}
    for name in TEXT_FIELDS:
        kept = "positions" if name in PHRASE_FIELDS else "freqs"
        fields[name] = {"type": "text", "analyzer": "whitespace", "index_options": kept}
    fields |= {"day": {"type": "integer"}, "stored": {"type": "text", "index": False}}
    fields["vector"] = {"type": "integer", "index": False}
    meta = {"kivonat_format": FORMAT, "identity": uuid.uuid4().hex[:16], "stamps": present_stamps()}
    return {"mappings": {"_meta": meta, "dynamic": "strict", "properties": fields}}
