"""Parts of speech and endings of Hungarian words, by their shape."""

import re

from kivonat.languages.entity import fold
from kivonat.languages.hu.endings import article_for
from kivonat.languages.hu.stems import Stems
from kivonat.languages.tagging import Context, Tag

_VERB = re.compile(
    r"(?<=...)(?:(?:[eoö]tt|(?<=[bdfglmnrsvzy])t)(?:a|e|ák|ék|ak|ek)|h[ae]t(?:ja|i|ett|ott|nak|nek)?|ni(?:a|e|uk|ük)?"
    r"|v[ae]|ják|(?<=ít)(?:ja|i|ik)|[eoö]zik|(?:[eo]ss|ts|[^aeo]j|zz)[eoö]n)$"
)
# These may be a past tense, a participle, or a noun with an ending.
_PERHAPS_A_VERB = re.compile(r"(?<=...)(?:[eoö]tt|(?<=[uü]l)t|ja|(?<=[aeo][zl])i)$")
_ADVERB = re.compile(r"(?<=....)(?:(?<=[sóőt])[ae]n|(?<=bb)[ae]n|(?<=l[ae]n)[uü]l|l[ae]g|ként|képpen)$")
_ADJECTIVE = re.compile(r"(?<=...)(?:h[ae]t[óő]|[ae]nd[óő]|t[ae]?l[ae]n|bb|[aeoö]s|[iúűóő])$")
_NOUN_WITH_ENDINGS = 6
# The endings that never change the word before them, but for a last `a` or `e`.
_SAFE_ENDING = re.compile(r"n[ae]k|b[ae]n?|b[óő]l|r[ae]|r[óő]l|t[óő]l|n[áé]l")


class Tagger:
    def __init__(self, stems: Stems) -> None:
        self._stems = stems

    def tag(self, word: str, context: Context) -> Tag:
        plain = fold(word)
        stem = self._stems.of(plain)
        is_noun = self._stems.support(stem) >= _NOUN_WITH_ENDINGS
        after_article = context.share_after("a", "az", "egy") > 0.15
        ending = word[len(stem) :] if plain.startswith(stem) else word[len(stem) - 1 :]
        verb = _VERB.search(word) or (not is_noun and _PERHAPS_A_VERB.search(word))
        if verb and verb[0] in ("ta", "te") and self._is_also_a_noun(plain, is_noun and len(ending) == 1):
            return Tag("unknown", ending)
        if verb and not (is_noun and len(ending) < len(verb[0])):
            return Tag("participle" if after_article else "verb", verb[0])
        if (adverb := _ADVERB.search(word)) and not (is_noun and after_article):
            return Tag("adverb", adverb[0])
        adjective = _ADJECTIVE.search(word)
        if adjective and (not is_noun or adjective[0] == ending == "i") and ending in ("", adjective[0]):
            return Tag("adjective", adjective[0])
        if not is_noun and not after_article:
            return Tag("unknown", ending)
        return Tag("noun", ending, word[: len(stem)] if plain.startswith(stem) else "")

    def _is_also_a_noun(self, plain: str, has_an_owner: bool) -> bool:
        """`jelölte` and `letelte` are both a past tense and somebody's thing."""
        return has_an_owner or self._stems.support(plain) >= _NOUN_WITH_ENDINGS - 2

    def forms(self, tag: Tag, ending: str) -> tuple[str, bool]:
        """A noun with another ending, and whether that is right even if no corpus has it."""
        lemma = tag.lemma[:-1] + {"á": "a", "é": "e"}.get(tag.lemma[-1], tag.lemma[-1])
        if not ending:
            return lemma, False
        form = lemma[:-1] + {"a": "á", "e": "é"}.get(lemma[-1], lemma[-1]) + ending
        last = re.findall("[aáeoóöőuúüű]", lemma)[-1:]
        agrees = bool(last) and (last[0] in "aáoóuú") == bool(re.search("[aáó]", ending))
        return form, agrees and bool(_SAFE_ENDING.fullmatch(ending))

    def fits_after(self, before: str, word: str) -> bool:
        return before not in ("a", "az") or article_for(word) == before
