"""What the ranker knows of a sentence. Models store their weights by these names."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from kivonat.choosing.candidates import ROLES, Candidates, first, standardised
from kivonat.languages.cues import Cue, having, having_each, names_of
from kivonat.models.ranker import GRAM_BUCKETS, Ranker
from kivonat.models.vectors import Floats

Columns = dict[str, NDArray[Any]]

# The cues that the ranker sees. Adding one takes a migration of stored rankers, in `Ranker.migrated`.
_CUES = (
    *(Cue.TOP_COURT, Cue.APPEAL_COURT, Cue.COUNTY_COURT, Cue.SECOND_INSTANCE),
    *(Cue.FIRST_INSTANCE, Cue.THE_COURT, Cue.CONSTITUTIONAL_COURT, Cue.AUTHORITY, Cue.PARTY),
    *(Cue.CLAIM, Cue.PLEADING, Cue.ARGUES, Cue.REPORTS, Cue.RULED, Cue.ORDERS),
    *(Cue.REJECTS, Cue.EVALUATES, Cue.OWN_VOICE, Cue.VERDICT, Cue.FACTS, Cue.NARRATES),
    *(Cue.QUESTION, Cue.OPINION, Cue.CONCLUDES, Cue.BECAUSE, Cue.SUMS_UP, Cue.THIS_CASE),
    *(Cue.STATUTE, Cue.PRACTICE, Cue.PRINCIPLE, Cue.EVIDENCE, Cue.ASIDE, Cue.NEGATION, Cue.REFERS_BACK),
    *(Cue.COSTS, Cue.REMEDY, Cue.PROCEDURE, Cue.SIGNATURE, Cue.RETELLS, Cue.REBUTS, Cue.FORMULA),
)
_CUE_NAMES = (*names_of(_CUES, "cue {}"), "cue view_of_a_party", "cue view_of_a_lower_court")
_ROLE_NAMES = tuple(f"role {role}" for role in ROLES)
_HOLDING = Cue.CONCLUDES | Cue.BECAUSE | Cue.PRINCIPLE | Cue.OPINION | Cue.SUMS_UP | Cue.NEGATION
_HOLDING |= Cue.THIS_CASE | Cue.QUESTION
_MINOR = Cue.ASIDE | Cue.EVIDENCE | Cue.STATUTE | Cue.ARGUES | Cue.PLEADING | Cue.COSTS | Cue.PROCEDURE
_MINOR |= Cue.NARRATES
# A single cue is seen in few sentences, so it is scaled down, which makes ridge regression trust it less.
_CUE_SCALE = 0.35


def score(candidates: Candidates, ranker: Ranker) -> Floats:
    """The expected share of each sentence's word pairs that a good summary would have."""
    names, values = features(candidates)
    scores = (ranker.matrix(names).T @ values)[candidates.parts, np.arange(len(candidates))]
    by_token = ranker.grams[gram_buckets(candidates)].sum(axis=0)
    total: Floats = scores + candidates.mean_by_sentence(by_token) * np.sqrt(
        candidates.lengths, dtype=np.float32
    )
    return total


def gram_buckets(candidates: Candidates) -> NDArray[np.uint32]:
    """Two rows by token: the bucket of its stem and that of its pair."""
    return np.stack([candidates.encoded.terms, candidates.pair_hashes]) & np.uint32(GRAM_BUCKETS - 1)


def features(candidates: Candidates) -> tuple[tuple[str, ...], Floats]:
    """A row for each feature, and a column for each candidate."""
    roles = candidates.roles == np.arange(len(ROLES))[:, None]
    is_role = dict(zip(ROLES, roles, strict=True))
    columns = {"always": np.ones(len(candidates))} | _place(candidates, is_role) | _wording(candidates)
    columns |= _centrality(candidates, is_role)
    views = [candidates.retelling("party"), candidates.retelling("lower_court")]
    cues = np.concatenate([having_each(candidates.cues, _CUES), views]) * _CUE_SCALE
    values = np.concatenate([roles, cues, np.array(list(columns.values()))], dtype=np.float32)
    return (*_ROLE_NAMES, *_CUE_NAMES, *columns), values


def _place(candidates: Candidates, is_role: Columns) -> Columns:
    count = len(candidates)
    position = np.arange(count) / max(1, count - 1)
    reasons = is_role["reasoning"]
    in_reasons = reasons * np.cumsum(reasons) / max(1, np.count_nonzero(reasons))
    first_of_role = np.zeros(count)
    first_of_role[np.unique(candidates.roles, return_index=True)[1]] = 1
    return {
        "position": position,
        "early": np.exp(-np.arange(count) / 4),
        "late": np.exp(np.arange(1 - count, 1) / 4),
        "position in reasons": in_reasons,
        "end of reasons": in_reasons**6,
        "first of role": first_of_role,
        "first claim": candidates.claim,
        "first question": candidates.question,
        "first lower ruling": first(having(candidates.cues, Cue.RULED) & is_role["lower_court"]),
        "first order": first(having(candidates.cues, Cue.ORDERS) & is_role["disposition"]),
        "opens paragraph": candidates.opens_paragraph * _CUE_SCALE,
        "closes paragraph": candidates.closes_paragraph * _CUE_SCALE,
        "size": np.full(count, np.log(count / 80) / 2),
    }


def _wording(candidates: Candidates) -> Columns:
    lengths, rarities = candidates.lengths, candidates.encoded.rarities
    holding = np.sqrt(np.bitwise_count(candidates.cues & _HOLDING), dtype=np.float32)
    neighbours = np.convolve(holding, [0.5, 0, 0.5])[1:-1]
    return {
        "length": np.log(lengths / 28),
        "short": lengths < 12,
        "long": lengths > 65,
        "holding cues": holding,
        "holding cues nearby": neighbours / 2,
        "minor cues": np.sqrt(np.bitwise_count(candidates.cues & _MINOR), dtype=np.float32),
        "numbers": 3 * candidates.mean_by_sentence(rarities == 0),
        "rarity": candidates.mean_by_sentence(rarities) / 128,
    }


def _centrality(candidates: Candidates, is_role: Columns) -> Columns:
    """How much a sentence shares with the whole, and with the parts that say what the case is about."""
    reasons = is_role["reasoning"]
    groups = {
        "all": np.ones(len(candidates), np.bool_),
        **{role: is_role[role] for role in ("reasoning", "party", "lower_court", "facts", "disposition")},
        "claim": having(candidates.cues, Cue.CLAIM),
        "question": having(candidates.cues, Cue.QUESTION) & reasons,
        "conclusions": having(candidates.cues, Cue.CONCLUDES | Cue.SUMS_UP) & reasons,
    }
    members = np.array(list(groups.values()), np.float32)
    centres = candidates.tfidf.sums_by_column(members)
    norms = np.maximum(np.linalg.norm(centres, axis=1, keepdims=True), 1)
    # A sentence is left out of its own group, or it would resemble a small group for no reason.
    likeness = (candidates.tfidf.sums_by_row(centres) - members) / norms
    columns = {f"like {name}": line for name, line in zip(groups, 3 * likeness, strict=True)}

    # A keyword is rare in the corpus, and used here both in the reasons and before them.
    words = candidates.words
    uses = np.bincount(words)
    in_reasons = np.bincount(words, reasons[candidates.sentence_of])
    weight = np.log1p(np.maximum(in_reasons - 0.5, 0)) * np.log1p(np.minimum(uses - in_reasons, 4) + 0.5)
    rarity = np.square(candidates.encoded.rarities / np.float32(255))
    keywords, recurrence = candidates.mean_by_sentence(
        np.stack([weight[words] * rarity, np.log(np.bincount(candidates.pairs))[candidates.pairs]])
    )
    return columns | {
        "textrank": standardised(candidates.textrank),
        "keywords": standardised(keywords),
        "recurrence": recurrence,
    }
