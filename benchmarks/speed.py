"""Times each feature through each way that users call it, beside sumy's TextRank in the same run."""

import argparse
import json
import os
import re
import sys
import time
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import doors
import Stemmer
import stream
from doors import command_seconds, write_rows
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.text_rank import TextRankSummarizer
from varied import SHARED, real_texts, varied

import kivonat
from kivonat.cli.output import print_table
from kivonat.messages import STAGE_NAMES

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # the tests know how Word saves a file
from tests.documents import forms

ALL_DECISIONS = 235_000
FORMS = {"docx": forms.as_word_docx, "rtf": forms.as_word_rtf}


class Words:
    to_words = staticmethod(re.compile(r"[^\W\d_]+").findall)


@contextmanager
def on_one_core():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def sumy_seconds(texts):
    """For a decision. It is handed its sentences for free, and a stemmer in C."""
    summariser = TextRankSummarizer(Stemmer.Stemmer("hungarian").stemWord)
    split = [[each.text for each in kivonat.extract(text, explain=True).segments] for text in texts]
    with on_one_core():
        started = time.perf_counter()
        for sentences in split * 2:
            summariser(ObjectDocumentModel([Paragraph([Sentence(each, Words) for each in sentences])]), 4)
        return (time.perf_counter() - started) / (2 * len(split))


def command(folder, texts, sumy, options):
    """The whole command on one core, with its start."""
    count = 100 * len(texts)
    rows = write_rows(folder / "rows.jsonl", varied(texts, count))
    for method in ("kivonat", "jogtar"):
        with on_one_core():
            each = command_seconds("extract", rows, "--json", "--method", method, out=folder / "out") / count
        spent = [json.loads(line)["measures"]["stage_seconds"] for line in (folder / "out").open("rb")]
        stages = ", ".join(f"{name} {1000 * mean(row[name] for row in spent):.1f}" for name in STAGE_NAMES)
        print(f"{method}: {1000 * each:.1f} ms a decision, {sumy / each:.0f} times sumy ({stages})")
    print(f"--jobs 2: {count / command_seconds('extract', rows, '--json', '--jobs', 2):.0f} a second")


def formats(folder, texts, sumy, options):
    """Files as Word saves them, against the same texts as JSON Lines."""
    rows = list(varied(texts, 30 * len(texts)))
    with on_one_core():
        plain = command_seconds("extract", write_rows(folder / "rows.jsonl", rows), "--json")
        for name, saved in FORMS.items():
            (folder / name).mkdir()
            for row in rows:
                (folder / name / f"{row['id']}.{name}").write_bytes(saved(row["text"]))
            print(
                f"{name}: {command_seconds('extract', folder / name, '--json') / plain:.2f} times JSON Lines"
            )


def kafka(folder, texts, sumy, options):
    for goal in ("published", "searchable"):
        with stream.running(folder / goal) as system:
            if goal == "searchable":
                system.start_indexer()
            found = system.backlog(varied(texts, options.decisions))
        minutes = ALL_DECISIONS / found.a_second / 60
        print(f"{goal}: {found.a_second:.0f} a second, {found.a_second * sumy:.0f} times sumy")
        print(f"  {ALL_DECISIONS:,} would take {minutes:.0f} minutes at that rate")
        print("  CPU ms a decision:", ", ".join(f"{name} {each:.1f}" for name, each in found.cpu_ms.items()))
        print("  peak MB:", ", ".join(f"{name} {each:.0f}" for name, each in found.megabytes.items()))


def features(folder, texts, sumy, options):
    found = doors.milliseconds(folder)
    cells = [
        [feature, *(" / ".join(f"{each:,.0f}" for each in ways.get(way, [])) for way in doors.WAYS)]
        for feature, ways in found.items()
    ]
    print_table(["ms, small / large", *doors.WAYS], cells)


def extras(folder, texts, sumy, options):
    """On one core. The time of a call with one row is taken off, since it is mostly loading."""
    if not (find_spec("sentence_transformers") and SHARED.exists()):
        print("extras: they need `make setup EXTRAS=dev,encoder,entailment`, and ../shared")
        return
    briefs = map(json.loads, (SHARED / "briefs.jsonl").read_bytes().splitlines())
    rows = [
        {"id": row["id"], "text": row["text"], "summary": " ".join(row["truth"]["summary"])} for row in briefs
    ]
    plain = [row | {"summary": None} for row in rows]
    calls = {
        "extract": plain,
        "extract --vectoriser encoder": plain,
        "check": rows,
        "check --entailment": rows,
    }
    for call, given in calls.items():
        with on_one_core():
            one, every = (
                command_seconds(*call.split(), write_rows(folder / "rows.jsonl", some), "--json")
                for some in (given[:1], given)
            )
        print(
            f"{call}: {1000 * (every - one) / (len(given) - 1):,.0f} ms a decision, {one:.1f} s for the first"
        )


PARTS = {part.__name__: part for part in (command, formats, kafka, features, extras)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(PARTS)}; without any, all")
    parser.add_argument("--decisions", type=int, default=6000, help="how many go through Kafka")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    texts = real_texts()
    sumy = sumy_seconds(texts)
    print(
        f"{len(texts)} decisions of {mean(map(len, texts)):,.0f} characters; sumy takes {1000 * sumy:.0f} ms"
    )
    for name in options.parts or PARTS:
        with TemporaryDirectory() as folder:
            PARTS[name](Path(folder), texts, sumy, options)
        sys.stdout.flush()


if __name__ == "__main__":
    main()
