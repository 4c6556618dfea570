"""What the pages and the API both take, and do with it."""

from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from kivonat.search import backend
from kivonat.search.backend import FACETS
from kivonat.search.library import Hits, Order
from kivonat.search.parsing import parse
from kivonat.web.site import Site

Grade = Annotated[int, Field(ge=1, le=5)]


class Search(BaseModel):
    q: str = Field("", description='Words, "a phrase", -excluded, a case number or a provision.')
    court: str | None = None
    year: str | None = None
    law_area: str | None = None
    area: str | None = None
    merits: str | None = None
    outcome: str | None = None
    act: str | None = None
    sort: Order = "relevance"
    page: int = Field(1, ge=1)
    size: int = Field(10, ge=1, le=100)

    @property
    def filters(self) -> dict[str, str | None]:
        return {name: getattr(self, name) for name in FACETS}

    def matching(self, site: Site) -> backend.Query:
        return parse(self.q, list(site.library.languages()), site.library.index).matching

    def run(self, site: Site) -> Hits:
        return site.library.search(self.q, self.filters, self.sort, self.page, self.size)


SearchQuery = Annotated[Search, Query()]


class Rating(BaseModel):
    id: str
    version: int = Field(description="The version that was read; a rating of any other is refused.")
    model: str | None = Field(None, description="The `made_by.model` that was read, likewise.")
    rating: Grade
    comment: str = Field("", max_length=4000)

    def save(self, site: Site) -> None:
        made_by = site.decision(self.id, self.version, self.model).made_by
        row = {"decision": self.id, "version": self.version, "method": made_by.method, "model": made_by.model}
        site.feedback.add("ratings", row | {"rating": self.rating, "comment": self.comment})
