"""Find citations and defined aliases in any language, and take keys apart. See docs/citations.md."""

import re
from collections.abc import Callable

from kivonat.languages import LANGUAGES, language_for
from kivonat.languages.aliases import Alias
from kivonat.languages.language import CitationGrammar
from kivonat.languages.raised import without_raised_figures
from kivonat.messages import Citation

PRECEDENT_KINDS = ("case", "report", "uniformity", "opinion", "constitutional")  # those that are decisions
# Hyphens, the figure dash and the minus sign; then the long dashes.
_DASHES = dict.fromkeys("\u2010\u2011\u2012\u2212\u2043\ufe63\uff0d", "-") | dict.fromkeys("—―\ufe58", "–")


def find_citations(text: str, language: str, decided: str | None = None) -> list[Citation]:
    """The citations in reading order; they never overlap. `decided` is an ISO date or a year."""
    year = int(decided[:4]) if decided and len(decided) >= 4 and decided[:4].isdecimal() else None
    grammar = language_for(language).citations
    return grammar.find(_with_usual_dashes(without_raised_figures(text)), year) if grammar else []


def defined_aliases(text: str, language: str) -> list[Alias]:
    """Every short name that the text introduces, in reading order."""
    grammar = language_for(language).citations
    return grammar.aliases(text) if grammar else []


def citations_in_query(query: str, language: str) -> list[str]:
    """Every key that a loosely typed query may mean."""
    grammar = language_for(language).citations
    return list(dict.fromkeys(grammar.query_keys(_with_usual_dashes(query)))) if grammar else []


def keys_of(citation: Citation) -> tuple[str, ...]:
    return (citation.key, *citation.also)


def act_of(key: str) -> str | None:
    """The act, decree or unresolved alias that the key is or belongs to."""
    return _part_of(key, lambda grammar: grammar.ACT_KEY)


def section_of(key: str) -> str | None:
    """A provision's key without its subsection and point."""
    return _part_of(key, lambda grammar: grammar.SECTION_KEY)


def case_of(key: str) -> str | None:
    """A case number without the document's serial."""
    return _part_of(key, lambda grammar: grammar.CASE_KEY)


def case_key(key: str) -> str:
    """A case number without its serial. Any other key is kept."""
    return case_of(key) or key


def document_of(key: str) -> str:
    """A case number with its serial, but not the suffix that some leave off. Any other key is kept."""
    case = case_key(key)
    return "/".join([case, *key[len(case) :].split("/")[1:2]])


def first_document(citations: list[Citation]) -> str | None:
    return document_of(citations[0].key) if citations else None


def _with_usual_dashes(text: str) -> str:
    """A grammar need know only the hyphen and the en dash. No offset moves."""
    for unusual, usual in _DASHES.items():
        text = text.replace(unusual, usual)
    return text


def _part_of(key: str, pattern_in: Callable[[CitationGrammar], re.Pattern[str]]) -> str | None:
    """A key does not say its language."""
    for code in LANGUAGES:
        if (grammar := language_for(code).citations) and (match := pattern_in(grammar).match(key)):
            return match[0]
    return None
