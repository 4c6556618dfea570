"""The three verdicts on right and wrong summaries, in folds. `--rows` prints rows for `kivonat train`.

`claims.jsonl` holds model-written summaries of the shared decisions, each sentence with a wrong twin.
They only teach. The figures are for the decisions' own `truth.summary` and `truth.errors`.
"""

import argparse
import sys
from collections import defaultdict

import msgspec
from labels import HELD_OUT, HERE
from paraphrases import SHARED, rows_in
from threadpoolctl import threadpool_limits

from kivonat.lab.cases import prepare
from kivonat.lab.claim_examples import examples_of
from kivonat.lab.corpus import example_of
from kivonat.lab.train_claims import fit_doubts
from kivonat.lab.verdict_scores import verdict_scores
from kivonat.models.folder import default_model
from kivonat.stages.setup import Setup

FOLDS = 5
SENTENCES_A_SUMMARY = 4


def labelled_sets():
    pairs = defaultdict(list)
    for pair in rows_in(HERE / "claims.jsonl"):
        pairs[pair["id"]].append(pair)
    sets = {name: rows_in(SHARED / f"hu/{name}.jsonl") for name in ("briefs", "written")}
    for row in (row for rows in sets.values() for row in rows):
        own = pairs[row["id"]]
        groups = [own[at : at + SENTENCES_A_SUMMARY] for at in range(0, len(own), SENTENCES_A_SUMMARY)]
        row["truth"]["summaries"] = list(map(summary_of, groups))
    return sets


def summary_of(pairs):
    errors = [{"sentence": n, "text": pair["wrong"], "kind": pair["kind"]} for n, pair in enumerate(pairs)]
    return {"summary": [pair["right"] for pair in pairs], "errors": errors}


def measure(sets, held_out):
    base = default_model("hu")
    cases = {
        row["id"]: prepare(example_of(row["id"], row), Setup()) for rows in sets.values() for row in rows
    }
    examples = {name: examples_of(case, base) for name, case in cases.items() if name not in held_out}
    folds = {name: number % FOLDS for number, name in enumerate(cases)}
    models = [
        base.with_parts(fit_doubts([e for name, own in examples.items() if folds[name] != fold for e in own]))
        for fold in range(FOLDS)
    ]
    for name, rows in sets.items():
        scores = verdict_scores((cases[row["id"]], models[folds[row["id"]]]) for row in rows)
        print(f"\nhu/{name}", *(f"  {key}: {value:.1f}" for key, value in scores.items()), sep="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", action="store_true", help="print the rows to train on")
    sets, held_out = labelled_sets(), {row["id"] for row in rows_in(HELD_OUT)}
    if parser.parse_args().rows:
        taught = (row for rows in sets.values() for row in rows if row["id"] not in held_out)
        sys.stdout.buffer.write(msgspec.json.Encoder().encode_lines(taught))
    else:
        threadpool_limits(1)
        measure(sets, held_out)


if __name__ == "__main__":
    main()
