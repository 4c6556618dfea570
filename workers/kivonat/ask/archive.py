"""A publisher's own questions and answers, as threads to rank."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from math import hypot, log, log1p

import numpy as np
from msgspec import Struct

from kivonat.ask.matching import Bag, Matcher
from kivonat.ask.question import MAX_QUESTION_CHARACTERS, rewrite
from kivonat.ask.ranking import (
    Answer,
    Features,
    Steps,
    Thread,
    answer_features,
    encoded,
    thread_features,
)
from kivonat.errors import Refused
from kivonat.languages import language_for
from kivonat.languages.spelling import clean_characters, detect_language, supported
from kivonat.messages import converted
from kivonat.models.vectors import Floats, unit_rows
from kivonat.search.vectors import word_vectors

_LINK = re.compile(r"https?://|www\.")
_NAME = re.compile(r"(?<=[a-z;,] )[A-Z]")
_JOKING = re.compile(r"[:;]-?[()DPp]|(?i:\b(?:lol|ha(?:ha)+|he(?:he)+)\b)|!!")


class Post(Struct):
    id: str | int
    text: str
    user: str | None = None
    good_for_thread: bool | None = None
    good_for_query: bool | None = None


class Related(Struct):
    id: str | int = ""
    subject: str | None = None
    body: str | None = None
    ir_rank: int | None = None
    user: str | None = None
    answers: list[Post] = []


class Query(Struct):
    id: str | int
    related: list[Related]
    subject: str | None = None
    body: str | None = None
    language: str | None = None


def query_of(row: object) -> Query:
    query = converted(row, Query)
    if not any(map(str.isalnum, text_of(query))):
        raise Refused("wrong_schema", "the row has no `subject` or `body`")
    around = " ".join([text_of(query), *map(text_of, query.related)])
    query.language = supported(query.language) if query.language else detect_language(around)
    query.related.sort(key=lambda related: related.ir_rank if related.ir_rank is not None else float("inf"))
    return query


def text_of(post: Query | Related) -> str:
    return _clean(f"{post.subject or ''}\n{post.body or ''}")


def _clean(text: str) -> str:
    return clean_characters(text[: 5 * MAX_QUESTION_CHARACTERS])


def features_of(query: Query, steps: Steps) -> tuple[list[Features], list[list[Features]]]:
    """Of each related question, and of each of its answers."""
    threads = _threads_of(query, filtered=steps.filter)
    matcher = _matcher_for(query, threads, steps)
    by_thread = thread_features(matcher, threads)
    by_answer = [answer_features(matcher, thread.answers) for thread in threads]
    posts: list[Query | Related] = [query, *query.related]
    texts = [f"{post.subject or ''} {text_of(post)}" for post in posts]
    texts += [answer.bag.text for thread in threads for answer in thread.answers]
    for row, cosine in zip([*by_thread, *chain(*by_answer)], _letter_cosines(texts), strict=True):
        row["letters"] = cosine
    for row, cosine in zip(by_thread, _letter_cosines(list(map(_subject_of, posts))), strict=True):
        row["subject letters"] = cosine
    if steps.encoder:
        _add_encoder_cosines(query, threads, by_thread, by_answer)
    return by_thread, by_answer


def _subject_of(post: Query | Related) -> str:
    return _clean(post.subject or "")


def _add_encoder_cosines(
    query: Query, threads: Sequence[Thread], by_thread: list[Features], by_answer: list[list[Features]]
) -> None:
    """Subjects are compared apart: a body's chatter blurs its vector. Cosines vary little, hence the 2."""
    posts: list[Query | Related] = [query, *query.related]
    replies = [answer.bag.text for thread in threads for answer in thread.answers]
    vectors = encoded([*map(text_of, posts), *map(_subject_of, posts), *replies])
    asked, subject = 2 * vectors[text_of(query)], 2 * vectors[_subject_of(query)]
    for related, thread, row, rows in zip(query.related, threads, by_thread, by_answer, strict=True):
        question, answers = vectors[text_of(related)], [vectors[answer.bag.text] for answer in thread.answers]
        row["question encoder"] = float(asked @ question)
        row["subject encoder"] = float(subject @ vectors[_subject_of(related)])
        row["whole encoder"] = float(asked @ unit_rows(sum(answers, 0 * question)[None])[0])
        for own, answer in zip(rows, answers, strict=True):
            own |= {"encoder": float(asked @ answer), "on topic": 2 * float(question @ answer)}


def _letter_cosines(texts: Sequence[str]) -> list[float]:
    """Of the first text to each other, by tf-idf on runs of letters, which forgives a forum's spelling."""
    padded = [[f" {word} " for word in text.lower().split()] for text in texts]
    counts = [
        Counter(
            word[at : at + size] for word in words for size in (3, 4, 5) for at in range(len(word) - size + 1)
        )
        for words in padded
    ]
    spread = Counter(chain(*counts))
    weighted = [
        {
            run: (1 + log(count)) * (1 + log((1 + len(texts)) / (1 + spread[run])))
            for run, count in each.items()
        }
        for each in counts
    ]
    first, norms = weighted[0], [hypot(*each.values()) or 1 for each in weighted]
    return [
        sum(weight * first.get(run, 0) for run, weight in each.items()) / (norms[0] * norm)
        for each, norm in zip(weighted[1:], norms[1:], strict=True)
    ]


def _threads_of(query: Query, *, filtered: bool) -> list[Thread]:
    language = str(query.language)
    bags = [[Bag(_clean(reply.text), language) for reply in related.answers] for related in query.related]
    everyone = sum((bag.vectors[1] for own in bags for bag in own), np.zeros(1, np.float32))
    threads = []
    for place, (related, own) in enumerate(zip(query.related, bags, strict=True)):
        asked = Bag(text_of(related), language)
        answers = [
            Answer(str(reply.id), bag, _traits(related, number, bag, asked, everyone) if filtered else {})
            for number, (reply, bag) in enumerate(zip(related.answers, own, strict=True))
        ]
        named = {"question": asked, "gist": Bag(_subject_of(related), language)}
        named["whole"] = Bag("\n".join(bag.text for bag in own), language)
        rank = max(related.ir_rank or place + 1, 1)
        traits = {
            "order": -log1p(place) / 4,
            "search rank": -log(rank) / 4,
            "top of the search": 2 / rank**0.5,
        }
        threads.append(Thread(str(related.id), named, answers, traits))
    return threads


def _traits(related: Related, number: int, bag: Bag, asked: Bag, everyone: Floats) -> dict[str, float]:
    """Step 3, for an archive: signs of a poor answer, whose weights are learned."""
    user, roots, wording = related.answers[number].user, bag.counts[1], language_for(bag.language).wording
    cues = {
        name: min(len(pattern.findall(bag.text)), 3) / 3
        for name, pattern in (("advises", wording.advice), ("of oneself", wording.oneself))
    }
    return cues | {
        "short": len(bag.text.split()) < 6,
        "trails off": "..." in bag.text,
        "place": -log1p(number) / 2,
        "length": log1p(min(roots.total(), 60)) / 3,
        "asks": "?" in bag.text,
        "chats": bool(wording.chatter.search(bag.text)),
        "jokes": bool(_JOKING.search(bag.text)),
        "links": bool(_LINK.search(bag.text)),
        "has figures": any(map(str.isdigit, bag.text)),
        "names something": min(len(_NAME.findall(bag.text)), 4) / 4,
        "by the asker": user is not None and user == related.user,
        "said before": user is not None and any(reply.user == user for reply in related.answers[:number]),
        "keeps to its thread": len(roots.keys() & asked.counts[1].keys()) ** 0.5 / 2,
        "near its thread": float(bag.vectors[1] @ asked.vectors[1]),
        "agrees with others": float(bag.vectors[1] @ everyone / max(float(np.linalg.norm(everyone)), 1)),
    }


def _matcher_for(query: Query, threads: Sequence[Thread], steps: Steps) -> Matcher:
    question = rewrite(text_of(query), str(query.language), is_plain=not steps.rewrite, bridges=steps.bridge)
    posts = [bag for thread in threads for bag in (thread.bags["question"], *(a.bag for a in thread.answers))]

    def rarity(field: str, terms: Sequence[str]) -> Floats:
        """These posts share a topic, so rarity in the language counts beside rarity among them."""
        counts = Counter(term for bag in posts for term in bag.counts[field == "roots"])
        words = [*question.keywords, *(legal for keyword in question.keywords for legal in keyword.legal)]
        in_language = word_vectors([word.word for word in words], question.language)[1]
        local = np.log1p(len(posts) / (1 + np.array([counts[term] for term in terms], np.float32)))
        return np.asarray(6 * in_language * np.sqrt(local), np.float32)

    return Matcher(question, rarity)
