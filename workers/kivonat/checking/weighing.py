"""The learned verdict on a claim that is no quotation, and in which no rule finds a fault."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace

import numpy as np

from kivonat.checking.absence import worked_out_from
from kivonat.checking.account import Account
from kivonat.checking.alignment import Alignment, Ground
from kivonat.checking.attribution import voices_in
from kivonat.checking.claims import verdict_by_doubt
from kivonat.checking.fault import Fault
from kivonat.checking.leads import standing_of
from kivonat.checking.parsed import ParsedText, read_summary
from kivonat.checking.parties import Parties
from kivonat.checking.retrieval import Retriever
from kivonat.checking.twins import twins_of
from kivonat.checking.word_features import word_features
from kivonat.checking.wordlist import WordList, words_in
from kivonat.messages import Verdict
from kivonat.messages.internal import Reading
from kivonat.models.doubts import MISTAKES, Doubts
from kivonat.models.folder import Model, default_model, has_default_model
from kivonat.models.lexicon import Lexicon
from kivonat.models.vectors import Floats, Indexes

HABITS = ("a summary's own word", "a decision's word")
_PASSAGES, _TWINS = 4, 4
# In words of content. A longer claim is not weighed. Of a longer decision, the nearest sentences count.
_LONGEST_CLAIM, _LONGEST_SENTENCE, _MOST_GROUND = 60, 200, 12_000
# The kinds of twin that could change a verdict. No other is worth its time.
_CAN_CHANGE = {"supported": ("party", "negation"), "unverified": ("party",), "contradicted": ()}
_FINDINGS = {
    "invented": ("wording", "extrinsic"),
    "negation": ("negation", "reversed"),
    "party": ("party", "intrinsic"),
    "speaker": ("speaker", "intrinsic"),
    "value": ("wording", "intrinsic"),
    "winner": ("outcome", "reversed"),
}


@dataclass(frozen=True)
class Described:
    """A claim's words, with a row of features for each."""

    words: WordList
    names: tuple[str, ...]
    features: Floats
    places: Indexes  # the source's sentence in which each word's neighbours fit best

    def column(self, name: str) -> Floats:
        return self.features[:, self.names.index(name)]

    def doubts_of_words(self, doubts: Doubts) -> Floats:
        features = np.column_stack([self.features, habits_of(self.words, doubts.habits)])
        return doubts.of_words((*self.names, *HABITS), features)

    @property
    def is_mostly_new(self) -> bool:
        """Half or more, beyond how the case went. It may look harmless, but nothing bears it out."""
        is_new = self.column("matched")[self.column("outcome borne out") == 0] < 0.5
        return bool(is_new.any() and 2 * is_new.sum() >= len(is_new))


@dataclass(frozen=True)
class Weighed:
    passages: list[int]  # sentences of the source, the nearest first
    verdict: Verdict = "unverified"
    doubt: float = 0.0
    suspect: Fault | None = None  # the word that looks most wrong
    is_mostly_new: bool = False


class Scales:
    def __init__(self, source: ParsedText, reading: Reading, model: Model) -> None:
        self._source, self._model, self._retriever = source, model, Retriever(source)
        self._speakers = np.array([label.speaker for label in reading.labels])
        self._sizes = np.bincount(source.sentence_of, source.is_content).clip(max=_LONGEST_SENTENCE)
        self._ground: tuple[list[int], Ground] | None = None
        self._parties: tuple[ParsedText, Parties] | None = None

    def weigh(self, summary: ParsedText, sentence: int, account: Account) -> Weighed:
        passages = self._retriever.nearest(summary.text_of(sentence), _PASSAGES)
        doubts = self._model.optional_part(Doubts, summary.language)
        if not doubts or not (claim := self.describe(summary, sentence, account)):
            return Weighed(passages)
        of_words = claim.doubts_of_words(doubts)
        doubt = doubts.of_claim(of_words)
        verdict = verdict_by_doubt(doubt, doubts, is_mostly_new=claim.is_mostly_new)
        twins = self._describe_twins(summary, sentence, account, _CAN_CHANGE[verdict])
        standing = standing_of(of_words, ((kind, twin.doubts_of_words(doubts)) for kind, twin in twins))
        if standing != "clear":
            verdict = "contradicted" if standing == "beaten" else "unverified"
        blamed = np.where(np.equal(MISTAKES, "party") | (standing != "beaten"), of_words, -np.inf)
        word, mistake = np.unravel_index(blamed.argmax(), blamed.shape)
        start, end = summary.spans[claim.words.tokens[word]].tolist()
        kind, problem = _FINDINGS[MISTAKES[mistake]]
        entity = claim.words.entities[word]
        suspect = Fault(start, end, entity.type if entity else kind, problem, int(claim.places[word]))
        return Weighed(passages, verdict, doubt, suspect, claim.is_mostly_new)

    def describe(self, summary: ParsedText, sentence: int, account: Account) -> Described | None:
        words = self._words(summary, sentence)
        if not 0 < len(words) <= _LONGEST_CLAIM or not self._sizes.any():
            return None
        if not self._parties or self._parties[0] is not summary:
            self._parties = summary, Parties(summary, account.sides)
            self._find_ground(summary)
        return self._described(summary, sentence, words, account)

    def _describe_twins(
        self, summary: ParsedText, sentence: int, account: Account, kinds: Container[str]
    ) -> list[tuple[str, Described]]:
        """Of the claim that was described last, each with its kind."""
        described = []
        for twin in (each for each in twins_of(summary, sentence)[:_TWINS] if each.mistake in kinds):
            text = read_summary(twin.text, self._source)
            if len(text.sentences) == 1 and len(words := self._words(text, 0)):
                described.append((twin.mistake, self._described(text, 0, words, account.of(text))))
        return described

    def _words(self, summary: ParsedText, sentence: int) -> WordList:
        words = words_in(summary, [sentence], _LONGEST_CLAIM + 1)
        entities = [e and (worked_out_from(e, summary.text, self._source) or e) for e in words.entities]
        return replace(words, entities=entities)

    def _described(self, summary: ParsedText, sentence: int, words: WordList, account: Account) -> Described:
        assert self._ground and self._parties
        ground, voices = self._ground[1], voices_in(summary, sentence, self._source)
        aligned = Alignment(words, ground, self._parties[1])
        columns = word_features(
            aligned,
            [voices[token] for token in words.tokens.tolist()],
            self._speakers[ground.words.sentences],
        )
        judged = account.judgements_in(sentence)
        is_borne_out = ~np.isin(words.tokens, account.tokens_left(sentence))
        columns |= {
            "outcome borne out": is_borne_out,
            "outcome borne out, in the claim": np.full(len(words), is_borne_out.any()),
            "outcome not known": np.isin(words.tokens, [each.said.token for each in judged]) & ~is_borne_out,
        }
        places = ground.words.sentences[(aligned.near + aligned.far).argmax(axis=1)]
        return Described(words, tuple(columns), np.array(list(columns.values()), np.float32).T, places)

    def _find_ground(self, summary: ParsedText) -> None:
        ranked = self._retriever.ranked(summary.text)
        ranked = ranked[ranked < len(self._sizes)]
        sentences = sorted(ranked[self._sizes[ranked].cumsum() <= _MOST_GROUND].tolist())
        if not self._ground or self._ground[0] != sentences:
            words = words_in(self._source, sentences, _LONGEST_SENTENCE)
            self._ground = sentences, Ground(self._source, words, self._lexicon())

    def _lexicon(self) -> Lexicon:
        """The default one, since a user's vectors would shift the likenesses under the thresholds."""
        language = self._source.language
        return (default_model(language) if has_default_model(language) else self._model).lexicon(language)


def habits_of(words: WordList, habits: Mapping[int, tuple[int, int]]) -> Floats:
    """Summaries bring words of their own, such as `won`, which are no invention."""
    return np.log1p([habits.get(term, (0, 0)) for term in words.terms.tolist()], dtype=np.float32)
