"""The translations of refusals follow the messages in the code."""

import re
from typing import get_args

from kivonat.errors import Cause
from kivonat.web.errors import refusals_of
from tests.support import ROOT


def test_each_translated_message_is_one_that_the_code_gives():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "workers").rglob("*.py"))
    table = refusals_of("hu")
    assert set(table.causes) == set(get_args(Cause))
    for message, translation in table.messages.items():
        # These two beginnings are put together from parts.
        own_words = re.sub(r"^the file is |^the \S+ is over the limit of .*", "", message)
        assert all(piece in source for piece in own_words.split("{}")), message
        assert translation.format(*"123").endswith(".")
