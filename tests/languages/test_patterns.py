import re
from dataclasses import fields, is_dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kivonat.languages import LANGUAGES, language_for
from kivonat.languages.patterns import Pattern
from kivonat.languages.treatments import treatments_of

WORDS = ["aba", "ab", "bőa", "bűa", "a", "B"]
ATOMS = [*WORDS, "[ab]", "[^a]", "[a-c]", r"\s", r"\b", "^", "$", ".", "(?<=aba)", "(?<!b)", "(?!)", ""]
WRAPPERS = ["(%s)", "(?:%s)?", "(?:%s){1,2}", "(?:%s){0,2}?", "(?=%s)", "(?!%s)", "(?i:%s)", "(?>%s)"]
sources = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: (
        st.lists(inner, min_size=2, max_size=3).map(" ".join)
        | st.lists(inner, min_size=2, max_size=3).map(lambda each: f"(?:{'|'.join(each)})")
        | st.builds(str.__mod__, st.sampled_from(WRAPPERS), inner)
    ),
    max_leaves=8,
)
texts = st.lists(st.sampled_from([*WORDS, "ABA", " ", "?", "\ud800", "😀"]), max_size=12).map("".join)


def found(matches):
    return [each and each.regs for each in matches]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(sources, st.lists(texts, min_size=3, max_size=3), st.integers(0, 4), st.integers(0, 40))
def test_a_pattern_finds_what_re_finds(source, some_texts, start, end):
    pattern, plain = Pattern(source), re.compile(source, re.VERBOSE)
    for text in some_texts:
        for span in ((), (start, start + end)):
            assert found([pattern.search(text, *span)]) == found([plain.search(text, *span)])
            assert found(pattern.finditer(text, *span)) == found(plain.finditer(text, *span))


@pytest.mark.parametrize(
    ("source", "text", "spans"),
    [
        ("aba", "ababaaba", [(0, 3), (5, 8)]),
        ("bőa", "bűa 😀 bőa", [(6, 9)]),
        ("(?i)aba", "ABA", [(0, 3)]),
        ("(?i:aba) | bőa", "ABA", [(0, 3)]),
        ("(?i:kis árak)", "\u212aİſÁRAK", [(0, 7)]),
        ("(?:aba)? c", "c", [(0, 1)]),
        (r"\w (?=.* aba)", "c aba", [(0, 1)]),
    ],
)
def test_no_match_is_lost_or_made_up(source, text, spans):
    assert [each.span() for each in Pattern(source).finditer(text)] == spans


def test_a_pattern_is_not_compiled_for_a_text_without_its_words():
    pattern = Pattern(r"\w+ \s (?:upheld | quashed)")
    assert pattern.search("the appeal is dismissed") is None
    assert "compiled" not in vars(pattern)
    assert pattern.search("it is upheld")[0] == "is upheld"


def patterns_in(value):
    if isinstance(value, Pattern):
        return [value]
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else []
    return [pattern for part in parts for pattern in patterns_in(part)]


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_pattern_of_the_tables_compiles(code):
    language = language_for(code)
    patterns = patterns_in([language.rulings, language.layout, treatments_of(code)])
    assert len(patterns) > 30
    for pattern in patterns:
        assert found([pattern.search("")]) == found([pattern.compiled.search("")])
