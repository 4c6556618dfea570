"""A decision's candidates as arrays, a row each. Each array is made when first asked for."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from kivonat.choosing.textrank import textrank
from kivonat.languages.cues import Cue, Masks, having
from kivonat.messages import Role
from kivonat.messages.internal import Label, Reading, Source
from kivonat.models.lexicon import Encoded
from kivonat.models.sparse import Sparse, counted, grouped
from kivonat.models.vectors import Floats, Indexes
from kivonat.reading.flaws import Flaw, concedes, flaws_of

ROLES: tuple[Role, ...] = get_args(Role)
RULING, CONTEXT, REASONS = range(3)

_ROLE_NUMBERS = {role: number for number, role in enumerate((*ROLES, None))}
_PARTS = np.array([{"disposition": RULING, "reasoning": REASONS}.get(role, CONTEXT) for role in ROLES])
_MIXER = np.uint32(2654435761)
_LAST_REASONS = 3
_OWN_RESULT = Cue.SUMS_UP | Cue.CONCLUDES | Cue.STATUTE
_GROUND = Cue.BECAUSE | Cue.NEGATION | Cue.PRINCIPLE


def first(marked: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.asarray(marked & (marked.cumsum() == 1))


def standardised(values: NDArray[Any]) -> Floats:
    """Of one line, or of each line of a block."""
    count = values.shape[-1]
    centred = values - values.sum(axis=-1, keepdims=True) / count
    scaled: Floats = centred / (2 * np.sqrt((centred * centred).sum(axis=-1, keepdims=True) / count) + 1e-6)
    return scaled


@cache
def _are_among(roles: tuple[Role, ...]) -> NDArray[np.bool_]:
    """By a role's number."""
    return np.array([role in roles for role in _ROLE_NUMBERS])


@dataclass(frozen=True)
class Candidates:
    source: Source
    reading: Reading
    encoded: Encoded
    vectoriser: str

    def __len__(self) -> int:
        return len(self.reading.candidates)

    @cached_property
    def texts(self) -> list[str]:
        return self.source.texts(self.reading.candidates)

    @cached_property
    def labels(self) -> list[Label]:
        return [self.reading.labels[index] for index in self.reading.candidates]

    @cached_property
    def roles(self) -> Indexes:
        """Indexes into ROLES."""
        return np.array([_ROLE_NUMBERS[label.role] for label in self.labels], np.intp)

    @cached_property
    def _retold(self) -> Indexes:
        return np.array([_ROLE_NUMBERS[label.retells] for label in self.labels], np.intp)

    @cached_property
    def _speakers(self) -> Indexes:
        return np.where(self._retold == _ROLE_NUMBERS[None], self.roles, self._retold)

    @cached_property
    def certainties(self) -> NDArray[np.float64]:
        return np.array([label.certainty for label in self.labels])

    @cached_property
    def spans(self) -> Indexes:
        """A start and an end for each."""
        parts = [self.source.segments[at] for at in self.reading.candidates]
        return np.array([[part.start for part in parts], [part.end for part in parts]], np.intp).T

    @cached_property
    def opens_paragraph(self) -> NDArray[np.bool_]:
        text, starts = self.source.text, self.spans[:, 0]
        return np.array(
            [
                "\n" in text[start:end]
                for start, end in zip(np.maximum(starts - 8, 0).tolist(), starts.tolist(), strict=True)
            ]
        )

    @cached_property
    def closes_paragraph(self) -> NDArray[np.bool_]:
        text = self.source.text
        return np.array(["\n" in text[end : end + 3] for end in self.spans[:, 1].tolist()])

    @cached_property
    def only_concedes(self) -> NDArray[np.bool_]:
        """Reasons that grant a point which the next sentence outweighs."""
        return np.asarray(concedes(self.cues, np.append(self.cues[1:], 0)) & self.spoken_by("reasoning"))

    def having_role(self, role: Role) -> NDArray[np.bool_]:
        return np.asarray(self.roles == _ROLE_NUMBERS[role])

    def having_each_role(self, roles: tuple[Role, ...]) -> NDArray[np.bool_]:
        """A line for each role."""
        return np.asarray(self.roles == np.array([[_ROLE_NUMBERS[role]] for role in roles]))

    def spoken_by(self, *speakers: Role) -> NDArray[np.bool_]:
        return _are_among(speakers)[self._speakers]

    def retelling(self, *speakers: Role) -> NDArray[np.bool_]:
        """Which sentences of the reasons only give the view of one of these."""
        return _are_among(speakers)[self._retold]

    def flaw_of(self, row: int, chosen_rows: Iterable[int]) -> Flaw | None:
        indexes = self.reading.candidates
        chosen = [indexes[each] for each in chosen_rows]
        return next(flaws_of(self.source, self.reading, indexes[row], chosen), None)

    @cached_property
    def parts(self) -> Indexes:
        """What a sentence could be in the extract: RULING, CONTEXT or REASONS."""
        parts = np.where(self.retelling("party", "lower_court"), CONTEXT, _PARTS[self.roles])
        # "For these reasons the court upheld the judgment" ends most grounds, and only repeats the ruling.
        is_late = np.cumsum((parts == REASONS)[::-1])[::-1] <= _LAST_REASONS
        restates = having(self.cues, Cue.RULED) & having(self.cues, _OWN_RESULT) & ~having(self.cues, _GROUND)
        return np.where((parts == REASONS) & is_late & restates, RULING, parts)

    @cached_property
    def claim(self) -> NDArray[np.bool_]:
        """The one sentence, if any, that says what was asked of the court."""
        claims = having(self.cues, Cue.CLAIM) & (self.parts == CONTEXT) & ~self.is_stock
        asks = claims & having(self.cues, Cue.ARGUES) & having(self.cues, Cue.PLEADING)
        return first(asks if asks.any() else claims)

    @cached_property
    def question(self) -> NDArray[np.bool_]:
        """The one sentence, if any, in which the court says what it had to decide."""
        is_minor = having(self.cues, Cue.ASIDE | Cue.EVALUATES | Cue.FORMULA)
        return first(having(self.cues, Cue.QUESTION) & (self.parts == REASONS) & ~is_minor)

    @cached_property
    def is_stock(self) -> NDArray[np.bool_]:
        return np.asarray(having(self.cues, Cue.FORMULA) & (self.parts != RULING))

    @cached_property
    def cues(self) -> Masks:
        return np.array([self.reading.cues[index] for index in self.reading.candidates], np.int64)

    @cached_property
    def lengths(self) -> Indexes:
        """In tokens; never 0, since a segment is not blank."""
        return self.encoded.bounds[1:] - self.encoded.bounds[:-1]

    @cached_property
    def sentence_of(self) -> Indexes:
        """By token."""
        return np.repeat(np.arange(len(self)), self.lengths)

    @cached_property
    def words(self) -> Indexes:
        """By token: its stem's number in this decision."""
        return grouped(self.encoded.terms).of_item

    @cached_property
    def pair_hashes(self) -> NDArray[np.uint32]:
        """By token: a hash of it and the token before it in the sentence."""
        terms = self.encoded.terms
        before = np.concatenate([terms[:1], terms[:-1]])
        before[self.encoded.bounds[:-1]] = 1
        mixed: NDArray[np.uint32] = (before * _MIXER + terms) * _MIXER
        return np.asarray(mixed >> 7 | mixed << 25, np.uint32)

    @cached_property
    def pairs(self) -> Indexes:
        """By token: its pair's number in this decision."""
        return grouped(self.pair_hashes).of_item

    @cached_property
    def tfidf(self) -> Sparse:
        """Unit rows, with the decision's sentences as the documents."""
        counts = counted(self.sentence_of, self.words)
        idf = np.log((1 + len(self)) / np.bincount(counts.columns), dtype=np.float32)
        weights = counts.values * idf[counts.columns]
        norms = np.sqrt(np.add.reduceat(weights**2, counts.bounds[:-1]))
        return counts._replace(values=np.asarray(weights / norms[counts.rows], np.float32))

    @cached_property
    def vectors(self) -> Any:
        """Unit rows by the chosen vectoriser, dense or sparse."""
        if self.vectoriser != "tfidf":
            return self.encoded.vectors
        from scipy.sparse import csr_array  # slow to import, and no default needs it

        return csr_array((self.tfidf.values, self.tfidf.columns, self.tfidf.bounds))

    @cached_property
    def textrank(self) -> Floats:
        return textrank(self.vectors)

    def mean_by_sentence(self, by_token: NDArray[Any]) -> Floats:
        sums = np.add.reduceat(by_token, self.encoded.bounds[:-1], axis=-1, dtype=np.float32)
        return np.asarray(sums / self.lengths, np.float32)
