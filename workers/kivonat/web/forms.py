"""What the pages and the API both take, and do with it."""

from typing import Annotated, Literal

from fastapi import HTTPException, Query
from pydantic import BaseModel, Field

from kivonat.search import backend
from kivonat.search.backend import FACETS, Part
from kivonat.search.filters import NotADate
from kivonat.search.library import Hits, Order
from kivonat.search.parsing import Needed, parse
from kivonat.web.site import Site

Grade = Annotated[int, Field(ge=1, le=5)]


class Search(BaseModel):
    q: str = Field("", description='Words, "a phrase", -excluded, AND, OR, a case number or a provision.')
    match: Needed = Field("any", description="Whether a hit needs all the words.")
    within: Literal["text", Part] = "text"
    court: list[str] = Field([], description="Like each filter, it may be repeated; a hit needs one value.")
    year: list[str] = []
    law_area: list[str] = Field([], description="A value of `brief.area`.")
    area: list[str] = Field([], description="As the publisher named it.")
    merits: list[str] = Field([], description="A value of `brief.merits`.")
    outcome: list[str] = []
    act: list[str] = Field([], description="By its number or its short name.")
    since: str = Field("", description="The first year, month or day, as in 2024-03-15.")
    until: str = Field("", description="The last one.")
    sort: Order = "relevance"
    page: int = Field(1, ge=1)
    size: int = Field(10, ge=1, le=100)

    @property
    def filters(self) -> dict[str, list[str]]:
        given = {name: getattr(self, name) for name in FACETS} | {
            "since": [self.since],
            "until": [self.until],
        }
        return {name: list(dict.fromkeys(filter(str.strip, values))) for name, values in given.items()}

    @property
    def part(self) -> Part | None:
        return None if self.within == "text" else self.within

    def toggled(self, name: str, value: str) -> dict[str, list[str]]:
        """The filter without this value if it has it, and else with it."""
        values = self.filters[name]
        return {name: [each for each in values if each != value] if value in values else [*values, value]}

    def matching(self, site: Site) -> backend.Query:
        return parse(
            self.q, list(site.library.languages()), site.library.index, self.match, self.part
        ).matching

    def run(self, site: Site) -> Hits:
        try:
            return site.library.search(
                self.q, self.filters, self.sort, self.page, self.size, match=self.match, within=self.part
            )
        except NotADate:
            raise HTTPException(422, "not_a_date") from None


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
