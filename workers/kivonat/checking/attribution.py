"""Whose view a claim says it gives, word by word."""

from typing import Literal

from kivonat.checking.parsed import ParsedText
from kivonat.languages.claims import claim_words, compiled
from kivonat.languages.entity import fold

Voice = Literal["nobody", "this court", "a court", "lower court", "party"]


def voices_in(summary: ParsedText, sentence: int, source: ParsedText) -> dict[int, Voice]:
    """By token: the last speaker that is named at or before it."""
    table = claim_words(summary.language)
    voices: dict[int, Voice] = {}
    voice: Voice = "nobody"
    court_at = -3
    for token in summary.tokens_of(sentence).tolist():
        word = summary.word(token)
        if court := _court_named(summary, token, source):
            if court != "a court" or court_at < token - 2:
                voice = court
            court_at = token
        elif compiled(table.pleads).fullmatch(word) or (
            compiled(table.attributes).fullmatch(word) and court_at < token - 2 and voice == "nobody"
        ):
            voice = "party"
        voices[token] = voice
    return voices


def _court_named(summary: ParsedText, token: int, source: ParsedText) -> Voice | None:
    table, word = claim_words(summary.language), summary.word(token)
    if entity := summary.entities.get(token):
        if entity.type != "court" or entity.ending:
            return None
        return "this court" if entity.stands_in(source.own_keys) else "lower court"
    if compiled(table.kind_of_court).fullmatch(word):
        return "this court" if any(fold(word) in key for key in source.own_keys) else "lower court"
    return "a court" if compiled(table.any_court).fullmatch(word) else None
