"""Which stops inside a block end a sentence."""

import re
from functools import cache, lru_cache

from kivonat.languages.splitting import Splitting

CAPITALS = "".join(filter(str.isupper, map(chr, range(0x530))))  # Latin, Greek and Cyrillic

# The look-ahead passes over the many dots inside numbers and citations without leaving the regex engine.
_AFTER_A_STOP = rf"""(?<!\d\.(?=\s?[^\s{CAPITALS}„"”)\]}}]))(?![.!?…])
    (?P<closers>[”"’»)\]}}]{{0,3}})(?P<gap>\s*+)(?=(?P<opener>[„"“«(\[]?)(?P<next>\w{{1,24}}|\.\.\.\s))"""
_LONGEST_WORD = 24
_LAST_WORD = re.compile(rf"[^\W\d_]{{0,{_LONGEST_WORD}}}")
_ENUMERATOR = re.compile(r"\s*(?:(?:\d{1,3}|[IVX]{1,5}|[A-Za-z])[./)]{1,2}\s?){1,4}")
_NUMBERED_SENTENCE = re.compile(rf"\(?\d{{1,2}}(?:\.\d{{1,2}}){{0,3}}[./)]{{1,2}}\s*[{CAPITALS}]")
_ROMAN = re.compile(r"[IVXLC]+")
_AFTER_BRACKETED_SOURCE = re.compile(r"[(\[{][^\n]{2,200}?[)\]}](?=\s+(\w+),?\s)")
_BRACKET_REACH = 150


def sentence_ends(text: str, start: int, end: int, rules: Splitting) -> list[int]:
    ends = []
    block = text[start:end]
    for stop in _stops("!" in block or "?" in block or "…" in block).finditer(text, start, end):
        at = stop.start()
        if at < start:
            continue
        closers, gap, opener, following = stop.groups()
        token = text[at - _LONGEST_WORD - 1 if at > _LONGEST_WORD else 0 : at + 1].rsplit(None, 1)[-1]
        word, is_whole, is_long = _before_the_stop(token, rules)
        if not is_whole and not following[0].isupper():
            continue
        is_plain = is_long and gap and not closers and not opener and following in rules.starters
        if is_plain and text.startswith(" ", stop.end("next")):
            if not _is_bracketed(text, start, stop.end(), end):
                ends.append(start := at + 1)
        elif opener in ("(", "[") and (
            not _NUMBERED_SENTENCE.match(text, stop.end()) or rules.address.match(text, stop.end())
        ):
            # A source in brackets after the stop belongs to the sentence before it.
            source = is_whole_word(word, rules) and _AFTER_BRACKETED_SOURCE.match(text, stop.end(), end)
            if source and (source[1] in rules.starters or rules.starter_shape.fullmatch(source[1])):
                ends.append(start := source.end())
        elif (
            _ends_sentence(text, stop, word, is_whole, rules)
            and not (at - start < 16 and _ENUMERATOR.fullmatch(text, start, stop.end("closers")))
            and not _is_bracketed(text, start, stop.end(), end)
            and not _closes_an_aside(text, start, stop, rules)
        ):
            ends.append(start := stop.end("closers"))
    return [*ends, end]


@cache
def _stops(has_other_marks: bool) -> re.Pattern[str]:
    """Most blocks have only dots, and a pattern that starts with one character is found far sooner."""
    return re.compile(("[.!?…]" if has_other_marks else r"\.") + _AFTER_A_STOP, re.VERBOSE)


@lru_cache(maxsize=20_000)
def _before_the_stop(token: str, rules: Splitting) -> tuple[str, bool, bool]:
    """The last word; whether the stop is more than its mark; whether it ends in five small letters."""
    body, stop = token[:-1], token[-1]
    found = _LAST_WORD.match(body[::-1])
    assert found
    word = found[0][::-1]
    # A case ending on a number or an abbreviation, after a hyphen.
    is_ending = word.islower() and body.endswith("-" + word)
    is_whole = is_whole_word(word, rules) or body.endswith(tuple(')]}”"%')) or stop in "!?" or is_ending
    return word, is_whole, len(body) >= 5 and body[-5:].isalpha() and body[-5:].islower()


def is_whole_word(word: str, rules: Splitting) -> bool:
    """Whether a dot after the word is a full stop, and not the mark of an abbreviation or an ordinal."""
    lower = word.lower()
    if len(word) < 2 or not word.isalpha() or lower in rules.titles or lower in rules.abbreviations:
        return False
    if word.isupper():
        return len(word) > 3 and not _ROMAN.fullmatch(word)
    if word.islower() and rules.cut_short.fullmatch(word):
        return False
    return (word.islower() or len(word) > 4) and not rules.abbreviation_shape.fullmatch(word)


def ends_before_lower_case(word: str, rules: Splitting) -> bool:
    """With no capital after it, the word itself must show that it is no abbreviation."""
    return is_whole_word(word, rules) and not (word.islower() and rules.maybe_cut_short.fullmatch(word))


def _ends_sentence(text: str, stop: re.Match[str], word: str, is_whole: bool, rules: Splitting) -> bool:
    at, following = stop.start(), stop["next"]
    is_spaced = bool(stop["gap"])
    if following[0].isupper():
        is_initial = len(following) < 3 and text[stop.end("next") : stop.end("next") + 1] in (".", "/", ")")
        is_starter = not is_initial and (
            following in rules.starters or bool(rules.starter_shape.fullmatch(following))
        )
        if word.lower() in rules.titles and not (word.isupper() and is_starter):
            return False
        if not is_spaced:
            return (
                is_whole and word.islower() and (is_starter or not following.isupper() or is_initial)
            ) or (is_starter and not (len(word) == 1 and word.isupper()))
        return is_starter or is_whole or word.lower() in rules.units
    if not is_whole or stop["closers"]:
        return False
    if following[0].isdigit():
        if rules.date.match(text, stop.end()) or _NUMBERED_SENTENCE.match(text, stop.end()):
            return True
        return is_spaced and word.islower() and len(word) > 3
    if not is_spaced or not word.islower():
        return False
    if (
        following[0] == "."
        or rules.lower_case_start.match(text, stop.start("next"))
        or rules.placeholder.match(following)
    ):
        return ends_before_lower_case(word, rules) or text[at - len(word) - 1] == "-"
    return False


def _is_bracketed(text: str, start: int, at: int, end: int) -> bool:
    before = text[max(start, at - _BRACKET_REACH) : at]
    for opener, closer in ("()", "[]"):
        if opener in before and before.rfind(opener) > before.rfind(closer):
            closed = text.find(closer, at, min(end, at + _BRACKET_REACH))
            if closed >= 0 and text.find(opener, at, closed) < 0:
                return True
    return False


def _closes_an_aside(text: str, start: int, stop: re.Match[str], rules: Splitting) -> bool:
    """The dot is the house number's, as in "Alfa Ltd. (1051 Budapest, Fő u. 2.) Defendant"."""
    if stop["closers"] not in (")", "]") or not rules.placeholder.match(stop["next"].lower()):
        return False
    return bool(rules.address.search(text, max(start, stop.start() - _BRACKET_REACH), stop.end("closers")))
