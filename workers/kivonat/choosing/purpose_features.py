"""What is known of a sentence when its purpose is judged."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kivonat.choosing.candidates import Candidates, first, standardised
from kivonat.choosing.keywords import Roots
from kivonat.languages.cues import CUE_FEATURES, Cue, cue_features, having, having_each, names_of
from kivonat.messages import Role
from kivonat.models.columns import Columns, Table, convolved, each_named, table_of
from kivonat.models.linear import Features, Vectors
from kivonat.models.sparse import Sparse
from kivonat.models.vectors import Floats

REFUSALS = ("upheld", "dismissed", "inadmissible")

_ROLES: tuple[Role, ...] = ("disposition", "facts", "party", "lower_court", "reasoning")
_NEARBY = np.array([0.15, 0.2, 0.3, 0, 0.3, 0.2, 0.15])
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
_NEARBY_NAMES = names_of(_CUES_NEARBY, "{} nearby")
_BEFORE_NAMES, _AFTER_NAMES = names_of(_CUES_NEXT_DOOR, "{} before"), names_of(_CUES_NEXT_DOOR, "{} after")
_CITED = {
    "provisions": ("provision",),
    "acts": ("act", "decree"),
    "cases": ("case",),
    "precedents": ("report", "constitutional", "uniformity", "opinion"),
}
_IN_THE_REASONS = (
    "length",
    "keywords",
    "keyword density",
    "cue concludes",
    "cue because",
    "cue negation",
    "cue ruled",
)
_IN_THE_RULING = ("length", "keywords", "cue sum", "cue punishes", "first of role", "cue rejects")
_BY_WAY = ("cue negation", "cue finds_wrong", "cue finds_right")
_BY_AREA = ("role facts", "cue claim")
_IN_THE_FACTS_BY_AREA = ("keywords", "keyword density", "cue ruled", "cue authority", "cue narrates")


def purpose_features(roots: Roots, rarities: Floats, keyness: Floats) -> Features:
    """By root, `rarities` are among decisions, and `keyness` is the chance of being a keyword."""
    candidates, words = roots.candidates, roots.words
    roles = candidates.having_each_role(_ROLES)
    plain = table_of(
        {
            "always": np.ones(len(candidates)),
            each_named("role {}", _ROLES): roles,
            **_voice(candidates),
            **_place(candidates, roles),
            **_wording(candidates, words.counts),
            **_keywords(roots, rarities, keyness, roles),
        }
    )
    table = table_of({plain.names: plain.lines, **_in_context(candidates, plain)})
    vectors = Vectors(roots.vectors_and_rarities[0], partial(_centred_means, roots.by_sentence))
    return Features(table, words.grams, words.bounds, vectors)


def _centred_means(has: Sparse, by_root: Floats) -> Floats:
    means = has.sums_by_row(by_root.T) / (has.bounds[1:] - has.bounds[:-1])
    return np.asarray(5 * (means.T - means.sum(axis=1) / means.shape[1]), np.float32)


def _in_context(candidates: Candidates, plain: Table) -> Columns:
    """What a feature means depends on who speaks, and on the kind of decision."""
    reasons, ruling, facts = plain.block(("role reasoning", "role disposition", "role facts"))
    columns: Columns = {
        each_named("{} in the reasons", _IN_THE_REASONS): plain.block(_IN_THE_REASONS) * reasons,
        each_named("{} in the ruling", _IN_THE_RULING): plain.block(_IN_THE_RULING) * ruling,
    }
    # A decisive reason points the way that the decision went.
    by_way = plain.block(_BY_WAY) * reasons
    for way, outcomes in (("refusing", REFUSALS), ("overturning", ("modified", "quashed"))):
        is_so = candidates.reading.outcome in outcomes
        columns[each_named("{} when " + way, _BY_WAY)] = by_way * is_so
        columns[f"ruling when {way}"] = ruling * is_so
    # The dispute is the conduct in a criminal case, and the authority's act in an administrative one.
    by_area, in_the_facts = plain.block(_BY_AREA), plain.block(_IN_THE_FACTS_BY_AREA) * facts
    for area in ("criminal", "administrative"):
        is_so = candidates.reading.area == area
        columns[each_named("{} if " + area, _BY_AREA)] = by_area * is_so
        columns[each_named("{} in the facts if " + area, _IN_THE_FACTS_BY_AREA)] = in_the_facts * is_so
    return columns


def _voice(candidates: Candidates) -> Columns:
    return {
        "retold": candidates.retelling("party", "lower_court"),
        "speaker in doubt": 2 - 2 * candidates.certainties,
    }


def _place(candidates: Candidates, roles: NDArray[np.bool_]) -> Columns:
    count, reasons = len(candidates), candidates.having_role("reasoning")
    places = np.arange(count)
    in_reasons = reasons * reasons.cumsum() / max(1, reasons.sum())
    in_role = (roles * roles.cumsum(axis=1)).sum(axis=0)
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
    next_door = np.zeros((len(_CUES_NEXT_DOOR), count + 2), np.float32)
    next_door[:, 1:-1] = having_each(cues, _CUES_NEXT_DOOR) / 2
    return {
        CUE_FEATURES: cue_features(cues),
        "length": np.log(lengths / 26),
        "short": lengths < 12,
        "long": lengths > 60,
        "numbers": 3 * candidates.mean_by_sentence(candidates.encoded.rarities == 0),
        "textrank": standardised(candidates.textrank),
        _NEARBY_NAMES: 0.7 * convolved(having_each(cues, _CUES_NEARBY), _NEARBY)[:, 3 : 3 + count],
        _BEFORE_NAMES: next_door[:, :-2],
        _AFTER_NAMES: next_door[:, 2:],
        each_named("cites {}", tuple(_CITED)): 0.6 * np.sqrt(_citation_counts(candidates)),
    }


def _citation_counts(candidates: Candidates) -> NDArray[np.intp]:
    citations = candidates.reading.citations
    starts = ([cited.start for cited in citations if cited.kind in kinds] for kinds in _CITED.values())
    before = np.array([np.array(each, np.intp).searchsorted(candidates.spans.T) for each in starts])
    return np.asarray(before[:, 1] - before[:, 0])


def _keywords(roots: Roots, rarities: Floats, keyness: Floats, roles: NDArray[np.bool_]) -> Columns:
    """How much of the case's own vocabulary a sentence has, and shares with each part of the decision."""
    has, candidates, count = roots.by_sentence, roots.candidates, len(roots.candidates)
    weights = keyness**0.7
    by_root = [keyness, np.sqrt(keyness), weights, rarities, roots.uses == 1]
    by_root += [roots.in_headnote * rarities**2, roots.in_header * rarities**2]
    key, broad, squares, rare, single, headnote, header = has.sums_by_row(np.array(by_root, np.float32))
    lengths = has.bounds[1:] - has.bounds[:-1]
    introduced = np.bincount(roots.words.sentence_of[roots.first_words], keyness, count)
    question = having(candidates.cues, Cue.QUESTION) & candidates.having_role("reasoning")
    members = np.concatenate([[np.ones(count), question], roles], dtype=np.float32)
    norms = np.sqrt(squares + 1e-6)
    # A sentence is left out of its own group, or it would resemble a small group for no reason.
    likeness = has.sums_by_row(weights * has.sums_by_column(members / norms)) / norms - members
    relative = table_of(
        {
            "keywords": np.sqrt(key),
            "fairly key words": np.log(broad + 0.1),
            "keyword density": broad / lengths,
            "introduces keywords": np.sqrt(introduced),
            "rarity": rare / lengths,
            "like the headnote": headnote / np.sqrt(lengths),
            each_named("like {}", ("all", "question", *_ROLES)): likeness,
        }
    )
    return {
        relative.names: standardised(relative.lines),
        "keywords against the best": key / (key.max() + 1e-6),
        "rank by keywords": np.exp(-(-key).argsort(kind="stable").argsort() / 5),
        "words used once": 2 * single / lengths,
        "like the header": np.sqrt(header) / 2,
    }
