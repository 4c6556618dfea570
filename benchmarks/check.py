"""How well `check` finds and repairs errors. Each learned part is scored on the half that it did not see."""

import argparse
import re
from collections import Counter, defaultdict
from dataclasses import replace
from random import Random

import planting
from paraphrases import SHARED, rows_in, written
from threadpoolctl import threadpool_limits

from kivonat.checking.parsed import read_source, read_summary
from kivonat.checking.written import SummaryChecker
from kivonat.lab.cases import prepare
from kivonat.lab.corpus import read_examples
from kivonat.lab.train_checker import train_selector, train_support
from kivonat.models.doubts import Doubts
from kivonat.models.folder import default_model
from kivonat.models.part import fingerprint
from kivonat.stages.pipeline import summarise
from kivonat.stages.setup import Setup

PLANTS = (
    planting.absent,
    planting.misplaced,
    planting.exchanged,
    planting.dropped_negation,
    planting.reversed_outcome,
)
PAPER_F1 = {"PtGen": 67.45, "TConvS2S": 72.57, "TranS2S": 67.44, "BERTS2S": 51.47}
SENTENCES_A_DECISION = 40


def cases_in(name):
    return [prepare(example, Setup()) for example in read_examples([SHARED / name], print)]


def half_of(case):
    return fingerprint(case.source.text) % 2


def share(hits):
    return f"{100 * sum(hits) / max(len(hits), 1):.1f}% of {len(hits)}"


def same_words(one, other):
    return (
        len({re.sub(r"\baz\b|\W", lambda f: "a" * (f[0] == "az"), text.lower()) for text in (one, other)})
        == 1
    )


def hungarian(show):
    sets = {"sentences": cases_in("hu/decisions.jsonl"), "headnotes": cases_in("hu/echr.jsonl")}
    national, sentences = sets["sentences"] + cases_in("hu/other.jsonl"), written("train")
    corpus = sets["headnotes"] + [
        replace(
            case, references=case.references + [row["right"] for row in sentences[case.source.decision.id]]
        )
        for case in national
    ]
    # The learned verdict has seen some of these decisions. `claims.py` scores it in folds.
    base, models = default_model("hu").without(Doubts), []
    for half in (0, 1):
        taught = [case for case in corpus if half_of(case) != half]
        models.append(base.with_parts(train_selector(taught), train_support(taught, base.lexicon("hu"))))
    for use in ("read", "test"):
        tally, pairs = defaultdict(list), written(use)
        for case in national:
            checker = SummaryChecker(case.source, case.reading, models[half_of(case)])
            for pair in pairs[case.source.decision.id]:
                try_pair(pair, case, checker, tally)
        report(f"Hungarian paraphrases, {use}", tally)
    for name, cases in sets.items():
        tally, random = defaultdict(list), Random(0)
        for case in cases:
            texts = case.references if name == "headnotes" else case.candidates.texts
            checker = SummaryChecker(case.source, case.reading, models[half_of(case)])
            for right in random.sample(texts, min(len(texts), SENTENCES_A_DECISION)):
                try_sentence(right, case.source.text, checker, tally, random, show)
        report(f"Hungarian {name}", tally)


def report(title, tally):
    print(f"\n{title}", *(f"  {key}: {share(hits)}" for key, hits in sorted(tally.items())), sep="\n")


def try_pair(pair, case, checker, tally):
    """A wrong twin counts only if the right one passes, and a repair if it has the right one's values."""
    right, wrong = checker.check(pair["right"]), checker.check(pair["wrong"])
    tally["untouched, flagged"].append(bool(right.findings))
    tally["untouched, offered a repair"].append(bool(right.repaired))
    if not right.findings:
        tally[f"{pair['kind']}, found"].append(bool(wrong.findings))
    if not right.findings and wrong.repaired:
        source = read_source(case.source, case.reading)
        values = [
            [entity.keys for entity in read_summary(text, source).entities.values()]
            for text in (wrong.repaired, pair["right"])
        ]
        tally["repair has the right values"].append(values[0] == values[1])


def try_sentence(right, source, checker, tally, random, show):
    for label, text in {"untouched": right, "respelled": planting.respelled(right)}.items():
        if label == "untouched" or text != right:
            verdict = checker.check(text)
            tally[f"{label}, flagged"].append(bool(verdict.findings))
            tally[f"{label}, supported"].append(verdict.faithful)
            tally[f"{label}, offered a repair"].append(bool(verdict.repaired))
            for each in verdict.findings:
                show(
                    "FALSE ALARM",
                    each.type,
                    each.problem,
                    text[max(0, each.start - 60) : each.end + 60],
                    "|",
                    each.text,
                    "->",
                    each.suggestion,
                )
    for plant in PLANTS:
        for kind, wrong, (start, end) in plant(right, source, random):
            verdict = checker.check(wrong)
            hits = [each for each in verdict.findings if each.start < end and start < each.end]
            tally[f"{plant.__name__}, found"].append(bool(hits))
            group = "entities" if plant in PLANTS[:2] else plant.__name__
            tally[f"{group}, offered a repair"].append(bool(verdict.repaired))
            if verdict.repaired:
                tally[f"{group}, repair right"].append(is_right := same_words(verdict.repaired, right))
                if not is_right:
                    near = slice(max(0, start - 40), end + 40)
                    show(
                        "WRONG REPAIR",
                        kind,
                        right[near],
                        "|",
                        verdict.repaired[near],
                        [f.suggestion for f in verdict.findings],
                    )
            if not hits:
                show(
                    "MISSED",
                    plant.__name__,
                    kind,
                    wrong[max(0, start - 50) : end + 50],
                    "|",
                    wrong[start:end],
                )


def scores(counts):
    found, false, missed, passed = (
        counts[pair] for pair in ((True, True), (True, False), (False, True), (False, False))
    )
    precision, recall = found / max(found + false, 1), found / max(found + missed, 1)
    balanced = (recall + passed / max(passed + false, 1)) / 2
    f1 = 2 * found / max(2 * found + false + missed, 1)
    figures = {"precision": precision, "recall": recall, "F1": f1, "balanced accuracy": balanced}
    return ", ".join(f"{name} {100 * value:.1f}" for name, value in figures.items())


def xent(show):
    counts, strays = [Counter(), Counter()], []
    for number, (row, case) in enumerate(
        zip(rows_in(SHARED / "en/xent.jsonl"), cases_in("en/xent.jsonl"), strict=True)
    ):
        findings = (
            SummaryChecker(case.source, case.reading, default_model("en")).check(row["summary"]).findings
        )
        overlaps = [[f.start < e["end"] and e["start"] < f.end for e in row["entities"]] for f in findings]
        strays += [not any(each) for each in overlaps]
        for at, entity in enumerate(row["entities"]):
            pair = (
                any(each[at] for each in overlaps),
                entity["label"] in ("Factual Hallucination", "Non-factual Hallucination"),
            )
            counts[number % 2][pair] += 1
            if pair[0] != pair[1] and number % 2 == 0:
                show(
                    "FALSE ALARM" if pair[0] else "MISSED",
                    entity["text"],
                    [(f.text, f.problem) for f in findings],
                )
        if number % 2 == 0:
            for finding in (f for f, each in zip(findings, overlaps, strict=True) if not any(each)):
                show("STRAY", finding.type, finding.text)
    print(f"\nxent, rows whose errors were read: {scores(counts[0])}\nxent, the others: {scores(counts[1])}")
    print(f"xent, findings that overlap no labelled entity: {share(strays)}")


def xsum(show):
    rows, cases, base = rows_in(SHARED / "en/xsum.jsonl"), cases_in("en/xsum.jsonl"), default_model("en")
    parts = [
        train_support([case for case in cases if half_of(case) != half], base.lexicon("en"))
        for half in (0, 1)
    ]
    counts = defaultdict(Counter)
    for row, case in zip(rows, cases, strict=True):
        verdict = SummaryChecker(case.source, case.reading, base.with_parts(parts[half_of(case)])).check(
            row["summary"]
        )
        for system in (row["system"], "all"):
            counts[system][bool(verdict.findings), row["hallucinated"]] += 1
        if verdict.findings and not row["hallucinated"]:
            show("FALSE ALARM", [(f.text, f.type, f.problem) for f in verdict.findings])
    print()
    for system, tally in sorted(counts.items()):
        print(f"xsum, {system}: {scores(tally)}; the paper's F1: {PAPER_F1.get(system, '-')}")


def extracts(show):
    tally, sentences = Counter(), 0
    for case in cases_in("hu/decisions.jsonl") + cases_in("hu/other.jsonl"):
        for method in ("kivonat", "jogtar"):
            result = summarise(case.example.decision, Setup(method=method))
            tally.update(f"{method}: {finding.problem}, labelled" for finding in result.check.findings)
            tally.update(f"{method}: {problem}, swapped" for problem in result.check.swapped)
            for finding in result.check.findings if method == "kivonat" else ():
                show(finding.problem, finding.text[:150], finding.suggestion)
        sentences += len(result.sentences)
    print(
        f"\nIn {sentences} sentences",
        *(f"  {key}: {count}" for key, count in sorted(tally.items())),
        sep="\n",
    )


def main():
    parts = {part.__name__: part for part in (hungarian, xent, xsum, extracts)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--show", action="store_true", help="print each mistake")
    options = parser.parse_args()
    threadpool_limits(1)
    for name, part in parts.items():
        if options.only in (None, name):
            part(lambda *words: options.show and print(" ".join(" ".join(map(str, words)).split())))


if __name__ == "__main__":
    main()
