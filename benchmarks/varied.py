"""Many decisions, made by varying the real ones, for benchmarks that need volume."""

import re
from pathlib import Path
from random import Random

import msgspec

SHARED = Path(__file__).resolve().parents[2] / "shared/data/hu"
EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
AREAS = ["polgári jog", "gazdasági jog", "munkajog", "büntetőjog", "közigazgatási jog"]


def real_texts():
    """The real decisions of the ordinary courts, or the fictional ones where those are not at hand."""
    if not SHARED.exists():
        return [path.read_text("utf-8") for path in sorted(EXAMPLES.iterdir())]
    return [
        row["text"] for row in msgspec.json.Decoder().decode_lines((SHARED / "decisions.jsonl").read_bytes())
    ]


def varied(texts, count, seed=0):
    """Each has other numbers, a few words from other decisions, and a few words that no other has."""
    random = Random(seed)
    pool = [word for text in texts for word in re.findall(r"\b[a-záéíóöőúüű]{7,}\b", text)]
    tokenised = [text.split(" ") for text in texts]
    for number in range(count):
        words = list(tokenised[number % len(texts)])
        for at in random.sample(range(len(words)), len(words) // 25):
            if words[at].isalpha() and words[at].islower() and len(words[at]) > 6:
                new = random.choice(pool)
                words[at] = new if random.random() < 0.8 else new[:5] + random.choice(pool)[-5:]
        text = re.sub(r"(?<=\d\.)\d{3}(?=[./])", lambda _: f"{random.randrange(1000):03}", " ".join(words))
        yield {"id": f"v{number}", "text": text, "area": random.choice(AREAS)}
