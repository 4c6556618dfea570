"""How a language's courts lay out a decision."""

import re
from dataclasses import dataclass
from functools import reduce
from operator import or_

from msgspec import Struct

from kivonat.languages.cues import Cue
from kivonat.languages.folders import read_table
from kivonat.languages.kinds import Kind, KindTable, kind_from, named_choice
from kivonat.languages.splitting import compile_pattern

_NEVER = re.compile("(?!)")


class _Bench(Struct):
    header: str
    own: list[str]
    lower: list[str]


class _Table(Struct):
    months: list[str]
    patterns: dict[str, str]
    headings: dict[str, str]
    benches: list[_Bench]
    kinds: list[KindTable] = []


@dataclass(frozen=True)
class Bench:
    """A kind of deciding court, with the cues that name it and those that name the bodies below it."""

    header: re.Pattern[str]
    own: int
    lower: int


@dataclass(frozen=True)
class Layout:
    """The fields are explained in `hu/layout.toml`."""

    months: list[str]
    heading: re.Pattern[str]
    benches: list[Bench]
    kinds: list[tuple[Kind, Bench]]
    court: re.Pattern[str]
    court_noise: re.Pattern[str]
    register_number: re.Pattern[str]
    case_label: re.Pattern[str]
    other_case: re.Pattern[str]
    signed_on: re.Pattern[str]
    heard_on: re.Pattern[str]
    header_line: re.Pattern[str]
    source_note: re.Pattern[str]
    done_here: re.Pattern[str]
    first_instance_label: re.Pattern[str] = _NEVER
    second_instance_label: re.Pattern[str] = _NEVER
    reviewed_label: re.Pattern[str] = _NEVER
    reviewed_court: re.Pattern[str] = _NEVER


def read_layout(language: str) -> Layout:
    table = read_table(language, "layout", _Table)
    return Layout(
        months=table.months,
        heading=re.compile(named_choice(table.headings), re.VERBOSE),
        kinds=[(kind_from(kind), _bench("", kind)) for kind in table.kinds],
        benches=[_bench(bench.header, bench) for bench in table.benches],
        **{name: compile_pattern(source) for name, source in table.patterns.items()},
    )


def _bench(header: str, table: _Bench | KindTable) -> Bench:
    return Bench(compile_pattern(header), _mask(table.own), _mask(table.lower))


def _mask(names: list[str]) -> int:
    return reduce(or_, (Cue[name.upper()] for name in names), 0)
