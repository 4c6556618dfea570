"""Who won, on fictional decisions that no rule was fitted to. It prints only counts, to keep them unseen."""

from collections import Counter
from pathlib import Path

from paraphrases import rows_in

import kivonat


def main():
    counts = Counter()
    for row in rows_in(Path(__file__).with_suffix(".jsonl")):
        result, truth = kivonat.extract(row["text"]), row["truth"]
        brief = result.brief
        merits = "right" if brief.merits == truth["merits"] else "wrong" if brief.merits else "null"
        counts.update(["decisions", f"merits {merits}"])
        counts["history right"] += [step.outcome for step in brief.history] == truth["history"]
        counts["outcome right"] += result.outcome == truth["outcome"]
        counts["area right"] += brief.area == truth["area"]
    for name, count in counts.items():
        print(name, count)


if __name__ == "__main__":
    main()
