"""The Cloze sheets that readers are given. The right answers and the clock stay in the feedback.

A sheet's name is in the page's address, which may be passed on. So each reader answers a copy of their own.
"""

import secrets
import time
from collections.abc import Sequence
from typing import Any

import orjson

from kivonat.desk.feedback import Feedback
from kivonat.messages import Result
from kivonat.models.part import fingerprint
from kivonat.readability.cloze.corpus import Corpus
from kivonat.readability.cloze.items import Item, smart_cloze

# Anyone may ask for a sheet, so only the latest are kept. Answers are kept apart, and stay.
MOST_SHEETS = 10_000

Sheet = dict[str, Any]


def text_of(result: Result) -> str:
    return "\n".join(" ".join(sentence.text.split()) for sentence in result.sentences)


def new_sheet(feedback: Feedback, result: Result, corpus: Corpus) -> str:
    name, text = secrets.token_hex(8), text_of(result)
    items = smart_cloze(text, corpus, secrets.token_hex())
    sheet = {"sheet": name, "decision": result.id, "version": result.version} | {
        "fingerprint": fingerprint(text),
        "gaps": _as_json([(item.start, item.end) for item in items]),
        "options": _as_json([item.options for item in items]),
        "answers": _as_json([item.options.index(item.answer) for item in items]),
    }
    _keep(feedback, sheet)
    return name


def readers_copy(feedback: Feedback, name: str, reader: str) -> Sheet | None:
    """Its clock starts when the reader first opens it."""
    own = f"{name}.{feedback.mark(reader, name)}"
    if found := feedback.row("cloze_sheets", sheet=own):
        return found
    original = feedback.row("cloze_sheets", sheet=name)
    if original and original["gaps"]:
        _keep(feedback, original | {"sheet": own})
    return feedback.row("cloze_sheets", sheet=own)


def name_of_original(copy: Sheet) -> str:
    return str(copy["sheet"]).partition(".")[0]


def fits(sheet: Sheet, result: Result) -> bool:
    """Whether the extract is still the one in which the gaps were made."""
    return (sheet["version"], sheet["fingerprint"]) == (result.version, fingerprint(text_of(result)))


def items_of(sheet: Sheet) -> list[Item]:
    parts = (orjson.loads(sheet[name]) for name in ("gaps", "options", "answers"))
    return [
        Item(start, end, options[right], options=options)
        for (start, end), options, right in zip(*parts, strict=True)
    ]


def marked(sheet: Sheet, choices: Sequence[int], ease: int) -> dict[str, Any] | None:
    """A row for the table `cloze`, unless the choices belong to another sheet."""
    options, right = orjson.loads(sheet["options"]), orjson.loads(sheet["answers"])
    if len(choices) != len(right) or not all(0 <= each < len(options[0]) for each in choices):
        return None
    answers = [
        {"chosen": own[at], "right": own[wanted]}
        for own, at, wanted in zip(options, choices, right, strict=True)
    ]
    return {name: sheet[name] for name in ("sheet", "decision", "version")} | {
        "items": len(right),
        "correct": sum(each["chosen"] == each["right"] for each in answers),
        "answers": _as_json(answers),
        "seconds": round(time.time() - sheet["started"], 1),
        "ease": ease,
    }


def _keep(feedback: Feedback, sheet: Sheet) -> None:
    feedback.add("cloze_sheets", sheet | {"started": time.time()})
    with feedback.open() as store:
        store.execute(
            "DELETE FROM cloze_sheets WHERE rowid <= (SELECT max(rowid) FROM cloze_sheets) - ?", [MOST_SHEETS]
        )


def _as_json(value: object) -> str:
    return orjson.dumps(value).decode()
