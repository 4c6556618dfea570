"""What a corrected outcome means for the judgment under review, whose readers are warned by it."""

from msgspec.structs import replace

from kivonat.languages.citations import document_of
from kivonat.messages import Citation, Outcome, Result
from kivonat.reading.reviews import TREATMENT_BY_OUTCOME, document_in


def citations_after(plain: Result, outcome: Outcome | None) -> list[Citation]:
    read, corrected = TREATMENT_BY_OUTCOME.get(plain.outcome), TREATMENT_BY_OUTCOME.get(outcome)
    if read == corrected:
        return plain.citations
    if read and any(each.treatment == read for each in plain.citations):
        return [
            replace(each, treatment=corrected) if each.treatment == read else each for each in plain.citations
        ]
    # The ruling was not understood, so no citation has its treatment yet.
    reviewed = _under_review(plain)
    ruling = next(((each.start, each.end) for each in plain.voices or [] if each.role == "disposition"), None)
    return [
        replace(each, treatment=corrected, treated_in=ruling)
        if corrected and each.relation == "appealed" and document_of(each.key) == reviewed
        else each
        for each in plain.citations
    ]


def _under_review(plain: Result) -> str | None:
    """The last judgment of its history, or else the only one that it names."""
    if plain.brief and plain.brief.history:
        return document_in(plain.brief.history[-1], plain.language)
    named = {document_of(each.key) for each in plain.citations if each.relation == "appealed"}
    return named.pop() if len(named) == 1 else None
