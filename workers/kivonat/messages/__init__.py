"""Every public message, each defined once. What passes between the stages is in `internal`."""

from typing import Annotated, Literal, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct

from kivonat.errors import Refused
from kivonat.messages.dates import checked_date

MAX_VERSION = 2**63 - 1
MAX_TEXT_CHARACTERS = 5_000_000
MAX_SUMMARY_CHARACTERS = 20_000
MAX_CHARACTERS = {
    "text": MAX_TEXT_CHARACTERS,
    "language": 100,
    "court": 1_000,
    "case_number": 2_000,
    "decided": 100,
    "area": 1_000,
    "url": 8_000,
    "headnote": 100_000,
    "summary": MAX_SUMMARY_CHARACTERS,
    "not_citable": 2_000,
}

# The one list of the stages, in their order. Each is the module of its name in `kivonat.stages`.
StageName = Literal["segment", "filter", "embed", "rank", "check", "measure"]
STAGE_NAMES: tuple[StageName, ...] = get_args(StageName)
Role = Literal[
    "header",
    "disposition",
    "routine",
    "facts",
    "party",
    "lower_court",
    "reasoning",
    "headnote",
    "closing",
    "dissent",
]
Merits = Literal["granted", "partly_granted", "dismissed", "convicted", "acquitted", "open"]
Area = Literal["civil", "commercial", "labour", "administrative", "criminal", "constitutional"]
Verdict = Literal["supported", "contradicted", "unverified"]
Purpose = Literal["dispute", "question", "holding", "ruling"]
Outcome = Literal[
    "upheld",
    "modified",
    "quashed",
    "granted",
    "partly_granted",
    "dismissed",
    "inadmissible",
    "convicted",
    "acquitted",
    "other",
]
Treatment = Literal["upholds", "modifies", "quashes", "follows", "distinguishes", "departs", "overrules"]
Particular = Literal["court", "case_number", "decided", "headnote"]
PARTICULARS: tuple[Particular, ...] = get_args(Particular)
Editable = Literal["subject", "merits", "court", "case_number", "decided", "outcome"]
EDITABLE: tuple[Editable, ...] = get_args(Editable)
Id = Annotated[str, Meta(min_length=1, max_length=512, description="The publisher's stable identifier.")]
Version = Annotated[int, Meta(ge=0, le=MAX_VERSION)]

Shape = TypeVar("Shape")


def _stated_limit(name: str) -> Meta:
    """For the schema alone. `require_within_limit` enforces it, with the cause `too_large`."""
    return Meta(extra_json_schema={"maxLength": MAX_CHARACTERS[name]})


class Decision(Struct, omit_defaults=True):
    """A decision on the ingest topic. Unknown fields are ignored."""

    id: Id
    text: Annotated[str, _stated_limit("text")]
    version: Version = 1
    language: Annotated[str, _stated_limit("language")] | None = None
    court: Annotated[str, _stated_limit("court")] | None = None
    case_number: Annotated[str, _stated_limit("case_number")] | None = None
    decided: Annotated[str, _stated_limit("decided")] | None = None
    area: Annotated[str, _stated_limit("area")] | None = None
    url: Annotated[str, _stated_limit("url")] | None = None
    headnote: Annotated[str, _stated_limit("headnote")] | None = None
    summary: Annotated[str, _stated_limit("summary")] | None = None
    not_citable: Annotated[str, _stated_limit("not_citable")] | None = None


class Withdrawal(Struct, kw_only=True):
    """Withdraws a version and all below it; with no version, every version seen so far."""

    id: Id
    version: Version | None = None
    withdrawn: bool

    def marker(self, highest_seen: int) -> "Withdrawn":
        """What stands for this withdrawal where no Kafka has settled its version."""
        if self.version is None:
            return Withdrawn(id=self.id, version=highest_seen, all_versions=True)
        return Withdrawn(id=self.id, version=self.version)


class Sentence(Struct):
    """A span of the result's text, in Unicode code points."""

    text: str
    start: int
    end: int
    role: Role | None
    paragraph: int | None
    score: float
    purpose: Annotated[Purpose | None, Meta(description="Why it is in the extract.")] = None


class Voice(Struct, array_like=True, gc=False):
    """A sentence's start and end, who speaks in it, and its paragraph."""

    start: int
    end: int
    role: Role
    paragraph: int | None


class Citation(Struct, gc=False, omit_defaults=True):
    """A reference to a case, a report, an act or a provision. All its spellings share one key."""

    kind: str
    key: str
    start: int
    end: int
    also: Annotated[tuple[str, ...], Meta(description="The further keys of a range or a list.")] = ()
    relation: Annotated[
        Literal["own", "appealed"] | None, Meta(description="Of a case number that is not a precedent's.")
    ] = None
    court: Annotated[str | None, Meta(description="Of a case number, where the text names it.")] = None
    decided: Annotated[str | None, Meta(description="Of a case number, where the text dates it.")] = None
    treatment: Annotated[Treatment | None, Meta(description="What this court does to that decision.")] = None
    treated_in: Annotated[
        tuple[int, int] | None, Meta(description="The start and end of the sentence that says so.")
    ] = None
    in_part: Annotated[bool, Meta(description="The ruling reaches only a part of that decision.")] = False


class Passage(Struct):
    """A span of the decision's text."""

    text: str
    start: int
    end: int


class LaterTreatment(Struct):
    """A warning: what a later decision did to this one."""

    treatment: Treatment
    by: Annotated[str, Meta(description="The later decision's id.")]
    court: str | None
    case_number: str | None
    decided: str | None
    language: str
    sentence: Annotated[Passage, Meta(description="Of the later decision.")]
    in_part: bool
    by_number_alone: Annotated[bool, Meta(description="No court's name confirms that this one is meant.")]
    is_disturbed: Annotated[bool, Meta(description="The later decision was itself changed since.")] = False


class Finding(Struct):
    """Something doubtful in the summary that was checked; the offsets count in that summary."""

    text: str
    start: int
    end: int
    type: str
    problem: str
    source: Annotated[Passage | None, Meta(description="The passage that bears on it.")] = None
    suggestion: Annotated[str | None, Meta(description="What should stand there, or what it means.")] = None


class Claim(Struct):
    """One thing that a summary says; the offsets count in that summary."""

    start: int
    end: int
    verdict: Verdict
    source: Annotated[Passage | None, Meta(description="The passage that bears on it.")] = None


class Check(Struct):
    """Whether the summary says only what the source says."""

    faithful: bool = True
    repaired: str | None = None
    findings: list[Finding] = []
    swapped: Annotated[list[str], Meta(description="The problem of each sentence that was swapped out.")] = []
    verdict: Annotated[Verdict | None, Meta(description="The worst of the claims' verdicts.")] = None
    claims: list[Claim] = []


class Readability(Struct):
    """Formulas for one text. A citation or a date counts as one word."""

    sentence_length: Annotated[float, Meta(description="Words a sentence.")]
    lix: float
    flesch: Annotated[float | None, Meta(description="Flesch reading ease, for English.")]
    citation_density: Annotated[float, Meta(description="Citations in a hundred words.")]
    clause_depth: Annotated[float, Meta(description="One more than the subordinate clauses a sentence.")]


class Instance(Struct):
    """An earlier court's decision in the same case."""

    court: str | None
    case_number: str | None
    outcome: Outcome | None


class Brief(Struct):
    """The case at a glance. What the text does not show is null."""

    subject: Annotated[str | None, Meta(description="A title made of the decision's own words.")]
    keywords: list[str]
    area: Area | None
    merits: Annotated[Merits | None, Meta(description="Where the original claim or charge now stands.")]
    confidence: Annotated[
        float | None, Meta(description="The estimated chance that the card passes the reader's test.")
    ]
    history: Annotated[list[Instance], Meta(description="Of the latest round, oldest first.")]


class Measures(Struct):
    """Figures about one extract: each of the `Readability` formulas too, and the same for its decision."""

    compression: Annotated[float, Meta(description="The extract's share of the text's characters.")] = 0.0
    coverage: Annotated[float, Meta(description="Cosine of the extract to the decision.")] = 0.0
    sentence_length: float | None = None
    lix: float | None = None
    flesch: float | None = None
    citation_density: float | None = None
    clause_depth: float | None = None
    decision_sentence_length: float | None = None
    decision_lix: float | None = None
    decision_flesch: float | None = None
    decision_citation_density: float | None = None
    decision_clause_depth: float | None = None
    stage_seconds: dict[StageName, float] = {}


class MadeBy(Struct):
    """What it takes to make the same result again."""

    method: str
    model: str
    release: str


class Edited(Struct):
    """Who last changed the card, and when."""

    by: str
    at: Annotated[str, Meta(description="In UTC, as in 2025-10-01T08:00:00Z.")]
    fields: Annotated[list[str], Meta(description="What is the editors' own, such as `sentences`.")]
    is_stale: Annotated[bool, Meta(description="A correction of the decision has undone some changes.")]


class Anchor(Struct, frozen=True, array_like=True):
    """A chosen span, and what finds it again in a corrected text. It holds none of the words."""

    start: int
    end: int
    fingerprint: int
    sentences: int  # how many of the text's sentences it touches
    sentences_fingerprint: int
    lead: int  # characters of those sentences before it
    trail: int


class Change(Struct, frozen=True):
    """An editor's value, with a fingerprint of what it rests on in the decision."""

    value: str | None
    basis: int


class Edit(Struct, frozen=True, omit_defaults=True):
    """All that editors have changed on a card. Of two edits of one id, the higher revision stands."""

    revision: int
    by: str = ""
    at: str = ""
    text_fingerprint: int = 0
    sentences: list[Anchor] = []
    changes: dict[Editable, Change] = {}
    lapsed: Annotated[list[str], Meta(description="What a correction of the decision has undone.")] = []
    withdrawn: Annotated[bool, Meta(description="A withdrawal removed it.")] = False

    def removed(self) -> "Edit":
        return Edit(self.revision, withdrawn=True)


class Card(Struct):
    """The fields of a result that an edit may change."""

    court: str | None
    case_number: str | None
    decided: str | None
    outcome: Outcome | None
    inferred: list[Particular]
    brief: Brief | None
    sentences: list[Sentence]
    citations: list[Citation]
    check: Check
    extract_check: Check | None
    measures: Measures


class Result(Struct, kw_only=True):
    """A decision with its extract, on the results topic."""

    format: Literal[1] = 1
    id: Id
    version: Version
    status: Literal["ok", "short", "no_text"]
    language: str
    court: str | None
    case_number: str | None
    decided: str | None
    area: str | None
    url: str | None
    outcome: Outcome | None
    headnote: str | None
    summary: str | None
    not_citable: Annotated[str | None, Meta(description="The publisher's notice.")] = None
    brief: Brief | None = None
    text: str
    sentences: list[Sentence]
    voices: Annotated[
        list[Voice] | None,
        Meta(description="Each whole sentence of the ruling, the grounds and the headnote."),
    ] = None
    citations: list[Citation]
    check: Annotated[Check, Meta(description="Of `summary` where there is one, else of the extract.")]
    extract_check: Annotated[Check | None, Meta(description="Of the extract, beside a `summary`.")] = None
    measures: Measures
    made_by: MadeBy
    inferred: Annotated[
        list[Particular], Meta(description="What was read from the text, and not given by the publisher.")
    ] = []
    segments: list[Sentence] | msgspec.UnsetType = msgspec.UNSET
    edited: Edited | msgspec.UnsetType = msgspec.UNSET
    edit: Edit | msgspec.UnsetType = msgspec.UNSET
    unedited: Card | msgspec.UnsetType = msgspec.UNSET


class Withdrawn(Struct, kw_only=True):
    """What stands on the results topic in place of a withdrawn decision."""

    format: Literal[1] = 1
    id: Id
    version: Version
    status: Literal["withdrawn"] = "withdrawn"
    all_versions: (
        Annotated[
            bool,
            Meta(
                description="True if the withdrawal named no version, so an index drops any higher one too. "
                "Only `extract` and `run` print it."
            ),
        ]
        | msgspec.UnsetType
    ) = msgspec.UNSET
    edit: Edit | msgspec.UnsetType = msgspec.UNSET


def converted(row: object, shape: type[Shape]) -> Shape:
    try:
        return msgspec.convert(row, shape)
    except msgspec.ValidationError as error:
        raise Refused("wrong_schema", str(error)) from None


def parse_input(row: object, default_version: int = 1) -> Decision | Withdrawal:
    """Turn a decoded JSON value into the ingest message that it is. A null field counts as absent."""
    if not isinstance(row, dict):
        raise Refused("wrong_schema", "a decision is a JSON object with `id` and `text`")
    fields = {name: value for name, value in row.items() if value is not None}
    if type(fields.get("id")) is int:
        fields["id"] = str(fields["id"])
    # A result may be published again as it is, to have a new model summarise it.
    if fields.get("status") == "withdrawn" and "text" not in fields:
        fields["withdrawn"] = True
    if fields.get("withdrawn", False) is not False:
        return converted(fields, Withdrawal)
    # An editor's particulars must not pass for the publisher's.
    if isinstance(unedited := fields.get("unedited"), dict):
        fields |= {name: unedited[name] for name in (*PARTICULARS, "inferred") if name in unedited}
    # What such a result only inferred is left out, to be read again.
    if isinstance(inferred := fields.get("inferred"), list):
        fields |= {name: None for name in PARTICULARS if name in inferred}
    decision = converted({"version": default_version} | fields, Decision)
    require_within_limit(decision)
    try:
        decision.decided = decision.decided and checked_date(decision.decided)
    except Refused:
        if "made_by" not in fields:
            raise
        decision.decided = None  # a stored result must not be lost for it, so the text's own date is read
    return decision


def require_within_limit(decision: Decision) -> None:
    for name, limit in MAX_CHARACTERS.items():
        if (length := len(getattr(decision, name) or "")) > limit:
            raise Refused("too_large", f"the {name} has {length:,} characters; the limit is {limit:,}")


class Origin(Struct, frozen=True, order=True):
    """Where a message stood on the ingest topic. Origins sort by arrival."""

    timestamp: Annotated[int, Meta(description="Milliseconds since 1970, by the broker's clock.")]
    topic: str
    partition: int
    offset: int


class DeadLetter(Struct, kw_only=True):
    """A message that a stage refused, under its input's key. An oversize input is left at its origin."""

    format: Literal[1] = 1
    id: str | None
    stage: StageName
    cause: Annotated[str, Meta(description="Such as `not_json`, `wrong_schema` or `stage_failed`.")]
    message: str
    origin: Origin
    input: Annotated[str | None, Meta(description="The ingest message, if it is UTF-8.")] = None
    input_base64: Annotated[bytes | None, Meta(description="The ingest message, if it is not.")] = None
