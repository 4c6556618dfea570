"""How often a solver that knows only word vectors fills a gap, among our distractors and general ones."""

from collections import defaultdict
from random import Random

import msgspec
import numpy as np
from varied import SHARED
from wordfreq import top_n_list

import kivonat
from kivonat.lab.spread import spread_of
from kivonat.readability.cloze.corpus import TOKEN, Corpus, are_forms_of_one_word
from kivonat.readability.cloze.items import smart_cloze
from kivonat.search.vectors import word_vectors

SEEDS = 5
GENERAL_WORDS = 20_000
REACH = 8


def solve(text, item, options, language):
    """The option nearest to the words around the gap."""
    around = TOKEN.findall(text[: item.start])[-REACH:] + TOKEN.findall(text[item.end :])[:REACH]
    vectors, _ = word_vectors([word for word in around if word.isalpha()], language)
    return options[int(np.argmax(word_vectors(options, language)[0] @ vectors.sum(axis=0)))]


def compare(name, language):
    rows = msgspec.json.Decoder().decode_lines((SHARED.parent / name).read_bytes())
    results = [kivonat.extract(row["text"]) for row in rows]
    corpus, random = Corpus([result.text for result in results], language), Random(0)
    general = defaultdict(list)
    for word in filter(corpus.is_content, top_n_list(language, GENERAL_WORDS)):
        general[corpus.tag(word)[:2]].append(word)
    solved = {"Smart Cloze": [], "general word list": []}
    for result in results:
        text = "\n".join(sentence.text for sentence in result.sentences)
        items = {item.start: item for seed in range(SEEDS) for item in smart_cloze(text, corpus, seed)}
        for item in items.values():
            others = [
                word
                for word in general[corpus.tag(item.answer)[:2]]
                if not are_forms_of_one_word(word, item.answer)
            ]
            if len(others) >= 4:
                for kind, distractors in zip(
                    solved, (item.distractors, random.sample(others, 4)), strict=True
                ):
                    solved[kind].append(
                        solve(text, item, [*distractors, item.answer], language) == item.answer
                    )
    for kind, hits in solved.items():
        spread = spread_of(hits)
        print(f"{name}, {kind}: {spread.mean:.0%} of {len(hits)} solved, interval {spread.interval}")


if __name__ == "__main__":
    compare("hu/decisions.jsonl", "hu")
    compare("en/bva.jsonl", "en")
