"""What is known of a sentence when its purpose is judged."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kivonat.choosing.candidates import Candidates, first, standardised
from kivonat.choosing.keywords import Roots, with_vectors
from kivonat.languages.cues import Cue, cue_columns, having
from kivonat.messages import Role
from kivonat.models.linear import Features
from kivonat.models.vectors import Floats

Columns = dict[str, NDArray[Any]]

REFUSALS = ("upheld", "dismissed", "inadmissible")

_ROLES: tuple[Role, ...] = ("disposition", "facts", "party", "lower_court", "reasoning")
_NEARBY = [0.15, 0.2, 0.3, 0, 0.3, 0.2, 0.15]
_CUES_NEARBY = (Cue.STATUTE, Cue.EVIDENCE, Cue.ASIDE, Cue.COSTS, Cue.PRACTICE, Cue.EVALUATES, Cue.CONCLUDES)
_CUES_NEXT_DOOR = (
    Cue.SUMS_UP,
    Cue.STATUTE,
    Cue.QUESTION,
    Cue.RETELLS,
    Cue.CONCLUDES,
    Cue.CONTRASTS,
    Cue.CLAIM,
)
_CITED = {
    "provisions": ("provision",),
    "acts": ("act", "decree"),
    "cases": ("case",),
    "precedents": ("report", "constitutional", "uniformity", "opinion"),
}


def purpose_features(roots: Roots, rarities: Floats, keyness: Floats) -> Features:
    """By root, `rarities` are among decisions, and `keyness` is the chance of being a keyword."""
    candidates, words = roots.candidates, roots.words
    roles = {str(role): candidates.having_role(role) for role in _ROLES}
    columns: Columns = {"always": np.ones(len(candidates))}
    columns |= {f"role {role}": has_it for role, has_it in roles.items()}
    columns |= _voice(candidates) | _place(candidates, roles) | _wording(candidates, words.counts)
    columns |= _keywords(roots, rarities, keyness, roles)
    # What a cue means depends on who speaks.
    for name in (
        "length",
        "keywords",
        "keyword density",
        "cue concludes",
        "cue because",
        "cue negation",
        "cue ruled",
    ):
        columns[f"{name} in the reasons"] = columns[name] * roles["reasoning"]
    for name in ("length", "keywords", "cue sum", "cue punishes", "first of role", "cue rejects"):
        columns[f"{name} in the ruling"] = columns[name] * roles["disposition"]
    columns |= _bearing(candidates, columns, roles["reasoning"])
    # The dispute is the conduct in a criminal case, and the authority's act in an administrative one.
    for area in ("criminal", "administrative"):
        is_so = candidates.reading.area == area
        columns |= {f"{name} if {area}": columns[name] * is_so for name in ("role facts", "cue claim")}
        for name in ("keywords", "keyword density", "cue ruled", "cue authority", "cue narrates"):
            columns[f"{name} in the facts if {area}"] = columns[name] * roles["facts"] * is_so
    vectors = roots.by_sentence @ roots.vectors_and_rarities[0] / np.diff(roots.by_sentence.indptr)[:, None]
    features = with_vectors(columns, 5 * (vectors - vectors.mean(axis=0)))
    return replace(features, grams=words.grams, bounds=words.bounds)


def _bearing(candidates: Candidates, columns: Columns, reasons: NDArray[np.bool_]) -> Columns:
    """A decisive reason points the way that the decision went."""
    outcome = candidates.reading.outcome
    ways = {
        "refusing": outcome in REFUSALS,
        "overturning": outcome in ("modified", "quashed"),
    }
    found = {
        f"{name} when {way}": columns[name] * reasons * is_so
        for way, is_so in ways.items()
        for name in ("cue negation", "cue finds_wrong", "cue finds_right")
    }
    return found | {f"ruling when {way}": columns["role disposition"] * is_so for way, is_so in ways.items()}


def _voice(candidates: Candidates) -> Columns:
    return {
        "retold": candidates.retelling("party", "lower_court"),
        "speaker in doubt": 2 - 2 * np.array([label.certainty for label in candidates.labels]),
    }


def _place(candidates: Candidates, roles: Columns) -> Columns:
    count, reasons = len(candidates), roles["reasoning"]
    places = np.arange(count)
    in_reasons = reasons * reasons.cumsum() / max(1, reasons.sum())
    in_role = np.sum([has_it * has_it.cumsum() for has_it in roles.values()], axis=0)
    asks = having(candidates.cues, Cue.CLAIM) & ~reasons
    question = having(candidates.cues, Cue.QUESTION) & reasons
    return {
        "position": places / count,
        "early": np.exp(-places / 4),
        "late": np.exp((places + 1 - count) / 4),
        "position in reasons": in_reasons,
        "end of reasons": in_reasons**6,
        "first of role": in_role == 1,
        "early in role": np.exp(-in_role / 3),
        "first claim": first(asks),
        "first question": first(question),
        "opens paragraph": candidates.opens_paragraph / 2,
        "closes paragraph": candidates.closes_paragraph / 2,
        "size": np.full(count, np.log(count / 80) / 2),
        "size of the reasons": reasons * np.log((reasons.sum() + 1) / 40) / 2,
    }


def _wording(candidates: Candidates, lengths: NDArray[Any]) -> Columns:
    count, cues = len(candidates), candidates.cues
    columns = cue_columns(cues) | {
        "length": np.log(lengths / 26),
        "short": lengths < 12,
        "long": lengths > 60,
        "numbers": 3 * candidates.mean_by_sentence(candidates.encoded.rarities == 0),
        "textrank": standardised(candidates.textrank),
    }
    for cue in _CUES_NEARBY:
        columns[f"{cue.name.lower()} nearby"] = 0.7 * np.convolve(having(cues, cue), _NEARBY)[3 : 3 + count]
    before, after = np.append(0, cues[:-1]), np.append(cues[1:], 0)
    for cue in _CUES_NEXT_DOOR:
        columns[f"{cue.name.lower()} before"] = having(before, cue) / 2
        columns[f"{cue.name.lower()} after"] = having(after, cue) / 2
    for name, kinds in _CITED.items():
        starts = np.array([cited.start for cited in candidates.reading.citations if cited.kind in kinds])
        columns[f"cites {name}"] = 0.6 * np.sqrt(np.diff(starts.searchsorted(candidates.spans))[:, 0])
    return columns


def _keywords(roots: Roots, rarities: Floats, keyness: Floats, roles: Columns) -> Columns:
    """How much of the case's own vocabulary a sentence has, and shares with each part of the decision."""
    has, count = roots.by_sentence, len(roots.candidates)
    by_root = [keyness, np.sqrt(keyness), keyness**0.7, rarities, roots.uses == 1]
    by_root += [roots.in_headnote * rarities**2, roots.in_header * rarities**2]
    key, broad, squares, rare, single, headnote, header = (has @ np.array(by_root, np.float32).T).T
    lengths = np.diff(has.indptr)
    introduced = np.bincount(roots.words.sentence_of[roots.first_words], keyness, count)
    columns = {
        "keywords": standardised(np.sqrt(key)),
        "fairly key words": standardised(np.log(broad + 0.1)),
        "keyword density": standardised(broad / lengths),
        "keywords against the best": key / (key.max() + 1e-6),
        "rank by keywords": np.exp(-np.argsort(np.argsort(-key, kind="stable")) / 5),
        "introduces keywords": standardised(np.sqrt(introduced)),
        "rarity": standardised(rare / lengths),
        "words used once": 2 * single / lengths,
        "like the headnote": standardised(headnote / np.sqrt(lengths)),
        "like the header": np.sqrt(header) / 2,
    }
    question = having(roots.candidates.cues, Cue.QUESTION) & roles["reasoning"]
    groups = {"all": np.ones(count), "question": question, **roles}
    members, norms = np.array(list(groups.values()), np.float32).T, np.sqrt(squares + 1e-6)[:, None]
    # A sentence is left out of its own group, or it would resemble a small group for no reason.
    likeness = has @ (keyness[:, None] ** 0.7 * (has.T @ (members / norms))) / norms - members
    return columns | {
        f"like {name}": standardised(each) for name, each in zip(groups, likeness.T, strict=True)
    }
