"""Hungarian citations.

A pattern with no literal start costs more than all the rest together. So each grammar finds a literal
(`§`, `/`, `évi`), reads on from it, and reads what precedes it with a pattern over the reversed text.
"""

import re

from kivonat.languages.hu.citations.definitions import aliases
from kivonat.languages.hu.citations.provisions import find
from kivonat.languages.hu.citations.queries import query_keys

__all__ = ["ACT_KEY", "CASE_KEY", "SECTION_KEY", "aliases", "find", "query_keys"]

_SECTION = r"(?:\d\S*|[IVXL]+|[A-Z])[.)] (?:§|cikk)"
ACT_KEY = re.compile(rf".+?(?= {_SECTION})|\d.* (?:törvény|törvényerejű rendelet|rendelet|irányelv)$")
SECTION_KEY = re.compile(rf"(?:.+? )?{_SECTION}")
CASE_KEY = re.compile(r"[^\W\d]+\.\d+/\d{4}|[CT]-\d+/\d\d$|\d+/\d\d$")
