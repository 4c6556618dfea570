"""Decisions a second on one core: all six stages of Kivonat beside other summarisers.

Each repeat runs each system in a fresh process. The first pass starts with an empty word cache, and the
later ones find it warm. Times are CPU time, the median of the repeats.
"""

import argparse
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import ceil
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import process_time
from typing import get_args, get_type_hints

import msgspec
from baselines import BASELINES, SET_UP, train_fasttext
from threadpoolctl import threadpool_limits

from kivonat.cli.extract import BATCH_INPUTS
from kivonat.messages import Decision
from kivonat.messages.internal import Extract, Reading, Source
from kivonat.stages.dossier import Dossier
from kivonat.stages.measure import readability_measures
from kivonat.stages.pipeline import STAGES, summarise_batch
from kivonat.stages.setup import Setup

SHARED = Path(__file__).resolve().parents[2] / "shared/data/hu"
FIRST_TEXT = (
    "A bíróság a Ptk. 6:1. § (1) bekezdése szerint döntött. A kereset alapos. A fellebbezés nem alapos."
)
WARM_MILLISECONDS = 5000  # a shorter time would measure whatever else the machine is doing
METHODS = get_args(get_type_hints(Setup)["method"])


def milliseconds_each(extract_all, texts):
    started = process_time()
    extract_all(texts)
    return (process_time() - started) * 1000 / len(texts)


def stage_milliseconds(setup, texts):
    dossiers, times = [Dossier.of(Decision("timed", text)) for text in texts], {}

    def advance(stage, batch):
        batch[:] = [stage.run(dossier, setup) for dossier in batch]

    def add_formulas(batch):
        return [readability_measures(each[Source], each[Reading], each[Extract]) for each in batch]

    for name, stage in STAGES.items():
        times[name] = milliseconds_each(partial(advance, stage), dossiers)
    return times | {"formulas": milliseconds_each(add_formulas, dossiers)}


def extract_in_batches(setup, texts):
    """As `kivonat extract` does."""
    for at in range(0, len(texts), BATCH_INPUTS):
        results = summarise_batch([Decision("timed", text) for text in texts[at : at + BATCH_INPUTS]], setup)
        list(map(msgspec.json.encode, results))


def measure(system, texts, model_file):
    threadpool_limits(1)
    if system in BASELINES:
        extract = BASELINES[system](texts, model_file)

        def extract_all(texts):
            return list(map(extract, texts))
    else:
        extract_all = partial(extract_in_batches, Setup(method=system))
    extract_all([FIRST_TEXT])  # loads the model and compiles the patterns
    cold = milliseconds_each(extract_all, texts)
    passes = ceil(WARM_MILLISECONDS / (cold * len(texts)))
    times = {"cold": cold, "warm": mean(milliseconds_each(extract_all, texts) for _ in range(passes))}
    if system in BASELINES:
        return times
    rows = [stage_milliseconds(Setup(method=system), texts) for _ in range(passes)]
    return times | {name: median(row[name] for row in rows) for name in rows[0]}


def report(runs):
    times = {system: {key: median(row[key] for row in rows) for key in rows[0]} for system, rows in runs}
    print(f"\n{'system':20}{'cache':6}{'ms each':>10}{'a second':>10}{'x sumy':>10}")
    for system, row in times.items():
        for cache in ("cold", "warm"):
            ratio = times["sumy"][cache] / row[cache]
            print(f"{system:20}{cache:6}{row[cache]:10.2f}{1000 / row[cache]:10.1f}{ratio:10.1f}")
    for method in METHODS:
        print(f"\n{method}, warm, ms:", ", ".join(f"{name} {times[method][name]:.2f}" for name in STAGES))
        rest = sum(times[method][name] for name in STAGES) - times[method]["formulas"]
        print(f"  the readability formulas add {times[method]['formulas'] / rest:.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    default = [SHARED / "decisions.jsonl", SHARED / "other.jsonl"]
    parser.add_argument("corpus", nargs="*", type=Path, default=default, help="Hungarian JSON Lines files")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    decode = msgspec.json.Decoder(Decision).decode_lines
    try:
        texts = [row.text for path in options.corpus for row in decode(path.read_bytes())]
    except (OSError, msgspec.DecodeError) as error:
        parser.error(f"cannot read the corpus: {error}")
    if not texts or options.repeats < 1:
        parser.error("needs at least one decision and one repeat")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(f"{len(texts)} decisions, {sum(map(len, texts)) // len(texts):,} characters on average\n{SET_UP}")

    runs = {system: [] for system in (*METHODS, *BASELINES)}
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        model_file = Path(folder, "fasttext.bin")
        train_fasttext(texts, model_file)
        for repeat in range(options.repeats):
            for system, rows in runs.items():
                rows.append(fresh.submit(measure, system, texts, model_file).result())
                print(f"repeat {repeat + 1}, {system}: {rows[-1]['warm']:.1f} ms warm", file=sys.stderr)
    report(runs.items())


if __name__ == "__main__":
    main()
