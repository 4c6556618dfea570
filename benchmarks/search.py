"""Filling a large embedded index, and reading it through a real server and through the commands.

The decisions are a few texts varied, so each word and case number is in thousands of them. That is harder
than a real index. But they have far fewer different words, which flatters the caches by word.
"""

import argparse
import re
import resource
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx
import msgspec
import psutil
import questions
from doors import command_seconds
from varied import AREAS, SHARED

import kivonat
from kivonat.cli.output import print_table
from kivonat.languages.citations import PRECEDENT_KINDS

SETS = ("decisions", "other", "echr")
_KIVONAT = (sys.executable, "-m", "kivonat")
_COMMAND_RUNS = 5


class Filled(NamedTuple):
    cpu_ms: float  # for a decision, with the command's start and the last merge
    megabytes: float  # at the peak
    own_megabytes: float  # without the index's mapped files, which the system takes back when it needs to


class Timing(NamedTuple):
    """In ms. The system counts a server's CPU time in steps of 10."""

    calls: int
    median: float
    within_95: float
    cpu_median: float
    cpu_within_95: float


def real_results():
    decode = msgspec.json.Decoder().decode_lines
    rows = (row for name in SETS for row in decode((SHARED / f"{name}.jsonl").read_bytes()))
    return [kivonat.extract(row["text"]) for row in rows]


def varied_results(results, count, random):
    """Words and numbers give way to others of their length, so that every offset still holds."""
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


def fill(index, results, count):
    """Through `kivonat index`, from its standard input."""
    before = _cpu_seconds_of_children()
    command = [*_KIVONAT, "index", "-", "--index", index]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as indexer, ThreadPoolExecutor(1) as beside:
        peaks = beside.submit(_peaks_until_it_ends, psutil.Process(indexer.pid))
        with indexer.stdin:
            for result in varied_results(results, count, Random(0)):
                indexer.stdin.write(msgspec.json.encode(result) + b"\n")
    assert not indexer.returncode
    return Filled(1000 * (_cpu_seconds_of_children() - before) / count, *peaks.result())


def _peaks_until_it_ends(process):
    whole = own = 0
    while process.status() != psutil.STATUS_ZOMBIE:
        memory = process.memory_info()
        whole, own = max(whole, memory.rss), max(own, memory.rss - memory.shared)
        time.sleep(0.1)
    return whole / 2**20, own / 2**20


def some_queries(results, count, random):
    """Drawn from the decisions, of each kind in turn, as the parameters of a search."""

    def words(result, least, most):
        found = re.findall(r"[^\W\d_]{5,}", result.text)
        return " ".join(random.sample(found, random.randint(least, most)))

    def phrase(result):
        return random.choice(re.findall(r"\b[^\W\d_]{4,} [^\W\d_]{4,}", result.text))

    def citation(result, kinds):
        cited = [result.text[each.start : each.end] for each in result.citations if each.kind in kinds]
        return " ".join(random.choice(cited).split()) if cited else words(result, 1, 1)

    kinds = [
        lambda result: {"q": words(result, 1, 2)},
        lambda result: {"q": words(result, 2, 4)},
        lambda result: {"q": words(result, 5, 8)},
        lambda result: {"q": words(result, 2, 3), "match": "all", "within": "reasoning"},
        lambda result: {"q": words(result, 1, 3), "area": random.choice(AREAS), "since": "2015"},
        lambda result: {"q": f'"{phrase(result)}"'},
        lambda result: {"q": citation(result, ["provision"])},
        lambda result: {"q": citation(result, PRECEDENT_KINDS)},
    ]
    return [kinds[number % len(kinds)](random.choice(results)) for number in range(count)]


def some_questions(count, random):
    asked = [each["text"] for row in questions.rows() for each in row.get("truth", {}).get("asked", [])]
    return random.sample(asked, count)


@contextmanager
def serving(index):
    """A client of `kivonat serve`, and the server's process."""
    with TemporaryDirectory() as folder:
        places = ["--index", index, "--feedback", f"{folder}/feedback.sqlite"]
        command = [*_KIVONAT, "serve", *places, "--port", "0", "--metrics-port", "0", "--rate", "1000000"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                while not (said := re.search(r"Search is at (\S+)/", line := server.stderr.readline())):
                    assert line, "the server stopped"
                with httpx.Client(base_url=said[1], timeout=120) as client:
                    yield client, psutil.Process(server.pid)
            finally:
                server.terminate()


def time_server(index, results, calls=80, seed=0):
    """A Timing by feature and door, and the server's last memory. No search or question is sent twice."""
    random = Random(seed)
    asked = some_questions(2 * (calls // 2 + 1), random)
    with serving(index) as (client, server):
        total = client.get("/api/search").raise_for_status().json()["total"]

        def searches():
            return some_queries(results, calls + 1, random)

        def decisions():
            """Every other one is reached from a search, whose words are marked."""
            return [{"id": f"v{random.randrange(total)}"} | random.choice([{}, each]) for each in searches()]

        def getting(path):
            return lambda parameters: client.get(path, params=parameters)

        doors = {
            ("search", "API"): (getting("/api/search"), searches()),
            ("search", "page"): (getting("/"), searches()),
            ("a decision", "API"): (getting("/api/decision"), decisions()),
            ("a decision", "page"): (getting("/decision"), decisions()),
            ("ask", "API"): (lambda text: client.post("/api/ask", json={"question": text}), asked[::2]),
            ("ask", "page"): (lambda text: client.post("/ask", data={"question": text}), asked[1::2]),
            ("queue", "API"): (getting("/api/queue"), [{}] * 21),
            ("queue", "page"): (getting("/review/queue"), [{}] * 21),
        }
        timings = {
            name: _timed(send, inputs, lambda: sum(server.cpu_times()[:2]))
            for name, (send, inputs) in doors.items()
        }
        return timings, server.memory_info()


def time_commands(index, results, seed=0):
    """A Timing for each, with its start."""
    random = Random(seed)
    inputs = {
        "search": [each["q"] for each in some_queries(results, _COMMAND_RUNS + 1, random)],
        "ask": some_questions(_COMMAND_RUNS + 1, random),
    }
    return {
        (name, "command"): _timed(
            lambda text, name=name: command_seconds(name, "--index", index, "--", text),
            texts,
            _cpu_seconds_of_children,
        )
        for name, texts in inputs.items()
    }


def _timed(action, inputs, cpu_seconds):
    """The first input only warms up."""
    waits, spent = [], []
    for each in inputs:
        before, started = cpu_seconds(), time.perf_counter()
        answer = action(each)
        waits.append(1000 * (time.perf_counter() - started))
        spent.append(1000 * (cpu_seconds() - before))
        if isinstance(answer, httpx.Response):
            answer.raise_for_status()
    figures = [(median(ms[1:]), quantiles(ms[1:], n=20, method="inclusive")[-1]) for ms in (waits, spent)]
    return Timing(len(inputs) - 1, *figures[0], *figures[1])


def _cpu_seconds_of_children():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("index", help="a folder; one that an earlier run has filled is used as it is")
    parser.add_argument("--decisions", type=int, default=235_000)
    parser.add_argument("--calls", type=int, default=80, help="through each door; half as many questions")
    parser.add_argument("--seed", type=int, default=0, help="another gives other queries")
    options = parser.parse_args()
    results = real_results()
    if not Path(options.index).exists():
        filled = fill(options.index, results, options.decisions)
        print(f"The indexer: {filled.cpu_ms:.1f} CPU ms a decision, {filled.own_megabytes:.0f} MB")
        print(f"  {filled.megabytes:.0f} MB with what it has mapped of the index's files", flush=True)
    timings, memory = time_server(options.index, results, options.calls, options.seed)
    timings |= time_commands(options.index, results, options.seed)
    print_table(
        ["ms", "door", "calls", "median", "95% within", "CPU: median", "CPU: 95% within"],
        [[*name, *(f"{each:,.0f}" for each in timing)] for name, timing in timings.items()],
    )
    print(f"The pages: {(memory.rss - memory.shared) / 2**20:.0f} MB")
    print(f"  {memory.rss / 2**20:.0f} MB with what they have mapped of the index's files")


if __name__ == "__main__":
    main()
