"""What the pages and the API both take, and do with it."""

from typing import Annotated, Any, Literal

from fastapi import HTTPException, Query
from pydantic import BaseModel, BeforeValidator, Field

from kivonat.messages import Result
from kivonat.search import backend
from kivonat.search.backend import FACETS, Part
from kivonat.search.filters import NotADate
from kivonat.search.library import Hits, Order
from kivonat.search.parsing import Needed, parse
from kivonat.web.site import Site

Grade = Annotated[int, Field(ge=1, le=5)]
Within = Literal["text", Part]
_MAX_COMMENT_CHARACTERS = 4000


def as_typed(sent: object) -> str:
    """A browser counts a line break as one character, and sends it as two."""
    return str(sent).replace("\r\n", "\n")


# A file that is sent in place of a text is left for the field to refuse.
AS_TYPED = BeforeValidator(lambda sent: as_typed(sent) if isinstance(sent, str) else sent)


class Search(BaseModel):
    q: str = Field("", description='Words, "a phrase", -excluded, AND, OR, a case number or a provision.')
    match: Needed = Field("any", description="Whether a hit needs all the words.")
    within: Within = "text"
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
    comment: str = Field("", max_length=_MAX_COMMENT_CHARACTERS)

    def save(self, site: Site) -> None:
        site.feedback.add("ratings", self._row(site))

    def _row(self, site: Site) -> dict[str, Any]:
        card = rated_card(site.decision(self.id, self.version, self.model))
        return card | {"rating": self.rating, "comment": self.comment}


class RatingOnThePage(Rating):
    comment: Annotated[str, Field(max_length=_MAX_COMMENT_CHARACTERS), AS_TYPED] = ""
    method: str | None = None  # of the card that was read, which an editor may since have changed

    def save_as(self, site: Site, reader: str) -> None:
        row = self._row(site)
        if self.method not in (None, row["method"]):
            raise HTTPException(409, "changed")
        site.feedback.put("ratings", row | {"entry": _entry(site, reader, row)})


def rated_card(result: Result) -> dict[str, Any]:
    """What a rating is about. An editor's card says nothing of the model."""
    method, model = ("edited", "") if result.edited else (result.made_by.method, result.made_by.model)
    return {"decision": result.id, "version": result.version, "method": method, "model": model}


def own_rating(site: Site, reader: str, result: Result) -> dict[str, Any] | None:
    return site.feedback.row("ratings", entry=_entry(site, reader, rated_card(result)))


def _entry(site: Site, reader: str, card: dict[str, Any]) -> str:
    return site.feedback.mark(reader, card["decision"], card["version"], card["method"], card["model"])
