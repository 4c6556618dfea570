"""What speaks for or against each word of a claim."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kivonat.checking.alignment import Alignment
from kivonat.checking.attribution import Voice
from kivonat.checking.parties import CASES
from kivonat.checking.wordlist import MARKS
from kivonat.messages import Role
from kivonat.models.vectors import Floats

Columns = dict[str, ArrayLike]

_QUANTITIES = ("amount", "number", "date", "duration", "percentage")
_CITED = ("provision", "act", "case_number", "report")
_OF_NEIGHBOURS = ("matched", "fit", "rarity", "in its passage", "polarity lead")


def word_features(aligned: Alignment, voices: Sequence[Voice], speakers: NDArray[np.str_]) -> Columns:
    """`speakers` are those of the ground's words."""
    context = np.asarray((aligned.near + aligned.far) / 2, np.float32)
    fits = np.asarray(aligned.matches * (0.1 + context), np.float32)
    columns = _of_the_word(aligned) | _of_its_place(aligned, context, fits)
    columns |= _of_polarity(aligned, fits, speakers) | _of_voice(aligned, fits, voices, speakers)
    columns |= _of_its_clause(aligned, speakers) | _of_its_phrase(aligned, context)
    columns |= _of_the_parties(aligned, context, fits)
    for name in _OF_NEIGHBOURS:
        padded = np.pad(np.asarray(columns[name], np.float32), 1, "reflect")
        columns |= {f"{name}, before": padded[:-2], f"{name}, after": padded[2:]}
    return columns


def _best(matrix: Floats, where: ArrayLike | None = None) -> Floats:
    return np.asarray((matrix if where is None else matrix * np.asarray(where)).max(axis=1))


def _of_the_word(aligned: Alignment) -> Columns:
    claim = aligned.claim
    types = np.array([entity.type if entity else "" for entity in claim.entities])
    places = np.arange(len(claim))
    is_new = _best(aligned.matches) < 0.5
    run = np.cumsum(~is_new)
    return {
        "spelled": _best(aligned.spelled),
        "matched": _best(aligned.matches),
        "cosine": _best(aligned.cosines),
        "rarity": aligned.rarities,
        "mentions": np.log1p((aligned.spelled > 0.6).sum(axis=1)),
        "letters": np.log([len(word) for word in claim.words]),
        "place": places / len(claim),
        "from the end": np.log(len(claim) - places),
        "new run": np.log1p(np.bincount(run, is_new)[run] * is_new),
        "new in the claim": np.full(len(claim), is_new.mean()),
        "is a quantity": np.isin(types, _QUANTITIES),
        "is cited": np.isin(types, _CITED),
        **{f"is {kind}": types == kind for kind in ("party", "court", "outcome", "name")},
    }


def _of_its_place(aligned: Alignment, context: Floats, fits: Floats) -> Columns:
    """Its own best place, against the best place of another word like it."""
    claim, ground = aligned.claim, aligned.ground
    types = np.array([entity.type if entity else "-" for entity in claim.entities])
    same_ending = np.array([word[-2:] for word in claim.words])[:, None] == ground.endings
    is_other = aligned.matches < 0.65
    is_unused = aligned.spelled.max(axis=0) < 0.5
    fit, slot = _best(fits), context.argmax(axis=1)
    rows = np.arange(len(claim))
    of_its_type = _best(context, (types[:, None] == ground.types) & is_other)
    return {
        "fit": fit,
        "fit, near": _best(aligned.matches * aligned.near),
        "fit, far": _best(aligned.matches * aligned.far),
        "fit, same ending": _best(fits, same_ending),
        "best place": _best(context),
        "best place, near": _best(aligned.near),
        "best place, far": _best(aligned.far),
        "lead of the best place": _best(context) - fit,
        "lead of the best place, far": _best(aligned.far) - _best(aligned.matches * aligned.far),
        "in its passage": aligned.by_passage[rows, ground.sentence_rows[slot]],
        "cosine in its passage": _best(aligned.cosines, aligned.far > 0.8 * _best(aligned.far)[:, None]),
        "rival of its type": of_its_type,
        "lead of its type": np.where(of_its_type > 0, of_its_type - fit, -0.5),
        "rival like it": _best(context * np.clip(2 * aligned.cosines - 0.6, 0, 1), is_other & is_unused),
        "rival, same ending": _best(aligned.near, is_other & is_unused & same_ending) - fit,
        "opposite": _best(aligned.opposites * (0.1 + context)),
        "lead of the opposite": (_best(aligned.opposites * (0.1 + context)) - fit) * _best(aligned.opposites),
    }


def _of_polarity(aligned: Alignment, fits: Floats, speakers: NDArray[np.str_]) -> Columns:
    claim, theirs = aligned.claim, aligned.ground.words
    agrees = claim.is_negated[:, None] == theirs.is_negated
    clause_agrees = claim.in_a_denial[:, None] == theirs.in_a_denial
    by_court = fits * _is_the_courts(speakers)
    sharpened = np.square(np.square(fits))
    shares = sharpened / (sharpened.sum(axis=1, keepdims=True) + 1e-5)
    columns: Columns = {
        "negated": claim.is_negated,
        "in a denial": claim.in_a_denial,
        "negated there": shares @ theirs.is_negated,
        "in a denial there": shares @ theirs.in_a_denial,
        "polarity lead": _best(fits, ~agrees) - _best(fits, agrees),
        "polarity lead, clause": _best(fits, ~clause_agrees) - _best(fits, clause_agrees),
        "polarity lead, court": _best(by_court, ~agrees) - _best(by_court, agrees),
        "polarity lead, court's clause": _best(by_court, ~clause_agrees) - _best(by_court, clause_agrees),
    }
    for number, mark in enumerate(MARKS):
        differs = claim.marks[:, number, None] != theirs.marks[:, number]
        columns |= {
            mark: claim.marks[:, number],
            f"{mark}, lead": _best(fits, differs) - _best(fits, ~differs),
        }
    ours, there = (each.in_a_denial ^ each.marks[:, MARKS.index("lacking")] for each in (claim, theirs))
    for name, differs in {
        "sense": ours[:, None] != there,
        "all": ~agrees & ~clause_agrees & (ours[:, None] != there),
    }.items():
        columns[f"{name} lead"] = _best(fits, differs) - _best(fits, ~differs)
        columns[f"{name} differs"] = (shares * differs).sum(axis=1) * _best(fits)
    return columns


def _is_the_courts(speakers: NDArray[np.str_]) -> NDArray[np.bool_]:
    others: tuple[Role, ...] = ("party", "lower_court", "dissent")
    return ~np.isin(speakers, others)


def _of_voice(
    aligned: Alignment, fits: Floats, voices: Sequence[Voice], speakers: NDArray[np.str_]
) -> Columns:
    given = np.array(voices)
    by_court = _best(fits, _is_the_courts(speakers))
    by_party, by_lower = _best(fits, speakers == "party"), _best(fits, speakers == "lower_court")
    own = np.select([given == "party", given == "lower court"], [by_party, by_lower], by_court)
    return {
        **{
            f"given to {voice}": given == voice for voice in ("this court", "a court", "lower court", "party")
        },
        "fit, court": by_court,
        "fit, facts": _best(fits, speakers == "facts"),
        "fit, ruling": _best(fits, speakers == "disposition"),
        "lead of a party": by_party - by_court,
        "lead of a lower court": by_lower - by_court,
        "lead of another voice": _best(fits) - own,
    }


def _of_its_clause(aligned: Alignment, speakers: NDArray[np.str_]) -> Columns:
    claim, ground = aligned.claim, aligned.ground
    together = (claim.clauses[:, None] == claim.clauses) * aligned.weights
    together /= together.sum(axis=1, keepdims=True)
    covered = together @ aligned.by_passage
    is_the_courts = _is_the_courts(speakers)[ground.sentence_starts]
    by_clause = together @ np.maximum.reduceat(aligned.matches, ground.clause_starts, axis=1)
    agrees = claim.in_a_denial[:, None] == ground.words.in_a_denial[ground.clause_starts]
    by_court = by_clause * _is_the_courts(speakers)[ground.clause_starts]
    whole = aligned.weights @ aligned.by_passage / aligned.weights.sum()
    return {
        "clause, words": np.log((together > 0).sum(axis=1)),
        "clause, known": together @ _best(aligned.matches),
        "clause, covered": _best(covered),
        "clause, lead of another voice": _best(covered, ~is_the_courts) - _best(covered, is_the_courts),
        "clause, in one clause": _best(by_clause),
        "clause, polarity lead": _best(by_clause, ~agrees) - _best(by_clause, agrees),
        "clause, polarity lead, court": _best(by_court, ~agrees) - _best(by_court, agrees),
        "clause, in the claim's passage": covered[:, whole.argmax()],
        "claim, covered": np.full(len(claim), whole.max()),
        "claim, lead of another voice": np.full(
            len(claim), (whole * ~is_the_courts).max() - (whole * is_the_courts).max()
        ),
    }


def _of_its_phrase(aligned: Alignment, context: Floats) -> Columns:
    """Whether the words next to it stand next to it in the decision too, or next to another."""
    matches = aligned.matches
    padded = np.pad(matches * (aligned.weights[:, None] ** 0.5), 2)
    before = np.maximum(padded[1:-3, 1:-3], 0.6 * np.maximum(padded[:-4, :-4], padded[1:-3, :-4]))
    after = np.maximum(padded[3:-1, 3:-1], 0.6 * np.maximum(padded[4:, 4:], padded[3:-1, 4:]))
    is_other = aligned.matches.max(axis=0) < 0.5
    alike = np.clip(aligned.cosines, 0, 1) * is_other
    own = _best(matches * (before + after + context))
    return {
        "pair before": _best(matches * before),
        "pair after": _best(matches * after),
        "phrase": own,
        "frame of another": _best(np.sqrt(before * after), is_other),
        "lead of a like word's phrase": _best(alike * (before + after + context)) - own,
        "like word before": _best(alike * after * context),
        "like word after": _best(alike * before * context),
        "same form": [word in aligned.ground.vocabulary for word in aligned.claim.words],
    }


def _of_the_parties(aligned: Alignment, context: Floats, fits: Floats) -> Columns:
    """Who does it, and to whom, here and at the places that fit."""
    ours, theirs, claim = aligned.our_parties, aligned.their_parties, aligned.claim
    agreement = ours.sides[:, None] * theirs.sides
    same_case = ours.cases[:, None] == theirs.cases
    in_its_role = ours.sides[:, None] * theirs.holders[ours.cases]
    of_subjects = ours.holders[0][:, None] * theirs.holders[0]
    others = fits * (ours.sides == 0)[:, None]
    subject_lead = _best(others, of_subjects < 0) - _best(others, of_subjects > 0)
    together = aligned.neighbours(0.85, 0.25)
    # The rest of the clause, at places where the one side or the other has this word's role.
    role_lead = np.zeros(len(claim), np.float32)
    for row in np.flatnonzero(ours.sides).tolist():
        lead = _best(others, in_its_role[row] < 0) - _best(others, in_its_role[row] > 0)
        role_lead[row] = together[row] @ lead
    return {
        "names a party": ours.cases >= 0,
        "has a side": ours.sides != 0,
        "is a subject": ours.cases == CASES.index("subject"),
        "other side's lead": _best(context, agreement < 0) - _best(context, agreement > 0),
        "other side's lead, same case": _best(context * same_case, agreement < 0)
        - _best(context * same_case, agreement > 0),
        "other side's lead, in its role": _best(context, in_its_role < 0) - _best(context, in_its_role > 0),
        "other side's lead, by the rest": role_lead,
        "other subject's lead": subject_lead,
    }
