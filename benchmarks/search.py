"""Indexing rate, and the time of searches and questions, on many varied decisions in the embedded index."""

import argparse
import re
import time
from pathlib import Path
from random import Random
from statistics import quantiles

import msgspec
from threadpoolctl import threadpool_limits
from varied import AREAS, SHARED

import kivonat
from kivonat.ask.adviser import Adviser
from kivonat.ask.ranking import Steps
from kivonat.models.asker import asker_of
from kivonat.search.indexer import Indexer
from kivonat.search.library import Library
from kivonat.search.opening import open_index

SETS = ("decisions", "other", "echr")


def varied_results(rows, count, random):
    """Words and numbers give way to others of their length, so that every offset still holds."""
    results = [kivonat.extract(row["text"]) for row in rows]
    pool = {}
    for word in re.findall(r"\b[a-záéíóöőúüű]{6,}\b", " ".join(result.text for result in results)):
        pool.setdefault(len(word), []).append(word)
    pieces = [re.split(r"\b([a-záéíóöőúüű]{6,})\b", result.text) for result in results]
    for number in range(count):
        result, words = results[number % len(results)], list(pieces[number % len(results)])
        for at in random.sample(range(1, len(words), 2), len(words) // 40):
            words[at] = random.choice(pool[len(words[at])])
        text = "".join(words)
        yield msgspec.structs.replace(
            result,
            id=f"v{number}",
            text=text,
            sentences=[
                msgspec.structs.replace(each, text=text[each.start : each.end]) for each in result.sentences
            ],
            case_number=f"Pfv.IV.{20 + number // 1000}.{number % 1000:03}/{random.randrange(2000, 2026)}/4.",
            decided=f"{random.randrange(2000, 2026)}-{random.randrange(1, 13):02}-15",
            area=random.choice(AREAS),
        )


def timed(name, action, inputs):
    action(inputs[0])
    waits = []
    for each in inputs:
        started = time.perf_counter()
        action(each)
        waits.append(1000 * (time.perf_counter() - started))
    cuts = quantiles(waits, n=20)
    print(f"{len(waits)} {name}: median {cuts[9]:.0f} ms, 95% within {cuts[18]:.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", help="a folder; an index that is already there is used as it is")
    parser.add_argument("--decisions", type=int, default=50_000)
    options = parser.parse_args()
    threadpool_limits(1)
    decode = msgspec.json.Decoder().decode_lines
    rows, random = (
        [row for name in SETS for row in decode((SHARED / f"{name}.jsonl").read_bytes())],
        Random(0),
    )
    if not Path(options.index).exists():
        index = open_index(options.index, to_write=True)
        indexer, spent = Indexer(index, print, print), 0
        for result in varied_results(rows, options.decisions, random):
            started = time.perf_counter()
            indexer.add("", result)
            spent += time.perf_counter() - started
        started = time.perf_counter()
        indexer.flush()
        index.close()
        print(
            f"Indexed {options.decisions / (spent + time.perf_counter() - started):.0f} a second", flush=True
        )

    library = Library(open_index(options.index))
    questions = [row["labels"][0]["questions"] for row in rows if "labels" in row]
    queries = [each[2] for each in questions] + [
        " ".join(random.sample(each[1].split(), 3)) for each in questions * 6
    ]
    queries += [
        "Ptk. 339. §",
        "Pp. 275. § (3)",
        "Pfv.21.500/2012",
        '"elmaradt haszon"',
        "bíróság -kártérítés",
        "",
    ] * 4
    timed("searches with all counts", lambda query: library.search(query, {}), queries)
    asked = [text for each in questions for text in each]
    # A new adviser each time, so that no decision has been read before.
    timed("questions", lambda text: Adviser(library, asker_of(None), Steps()).ask(text), asked)


if __name__ == "__main__":
    main()
