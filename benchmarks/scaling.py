"""How the time grows with the text: ten times the characters, on real and on awkward input."""

from pathlib import Path
from statistics import mean
from time import process_time

from threadpoolctl import threadpool_limits

import kivonat

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
SMALL, LARGE = 490_000, 4_900_000
PIECES = {
    "decisions": "\n".join(path.read_text("utf-8") for path in sorted(EXAMPLES.iterdir())),
    "one line": (EXAMPLES / "first-instance-dog-bite.txt").read_text("utf-8").replace("\n", " "),
    "no stop": "a bíróság szerint ",
    "one word": "a",
    "dots": ".",
    "spaces after a stop": "Az ok." + " " * 5000,
    "initials": "A. ",
    "brackets": "(a ( [1] ",
    "numbers": "1. 2.3 ",
    "short lines": "a bíróság\n",
    "headings": "Indokolás A ",
    "citations": "a Ptk. 6:519. § (1) és ",
}


def seconds(piece, size):
    text = (piece * (size // len(piece) + 1))[:size]
    started = process_time()
    kivonat.extract(text, language="hu")
    return process_time() - started


def main():
    threadpool_limits(1)
    seconds(PIECES["decisions"], SMALL)
    print(f"{'input':22}{SMALL:>10,}{LARGE:>11,}{'ratio':>7}")
    for name, piece in PIECES.items():
        # Ten small texts take as long as one large, so a busy machine disturbs both alike.
        runs = [(mean(seconds(piece, SMALL) for _ in range(10)), seconds(piece, LARGE)) for _ in range(2)]
        small, large = map(min, zip(*runs, strict=True))
        print(f"{name:22}{small:9.2f}s{large:10.2f}s{large / small:7.1f}", flush=True)


if __name__ == "__main__":
    main()
