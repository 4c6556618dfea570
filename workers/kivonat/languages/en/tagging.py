"""Parts of speech of English words, by their endings and by what stands around them in the corpus."""

import re

from kivonat.languages.tagging import Context, Tag

_DETERMINERS = "the a an this these those his her its their your our my any some no each of".split()
_BEFORE_A_VERB = "to will would can could may might must shall should not i we you they".split()
_BEFORE_AN_ADJECTIVE = "very more most too so is are was were be".split()
_ADJECTIVE = re.compile(r"(?<=..)(?:ous|ive|[ai]ble|ful|less|ic|ical|[in]al|est)$")


class Tagger:
    def tag(self, word: str, context: Context) -> Tag:
        is_named, acts = context.share_after(*_DETERMINERS), context.share_after(*_BEFORE_A_VERB)
        if word.endswith("ly") and is_named < 0.2:
            return Tag("adverb", "ly")
        if found := re.search(r"(?<=...)(?:ing|ed)$", word):
            return Tag("verb", found[0])
        if _ADJECTIVE.search(word) or context.share_after(*_BEFORE_AN_ADJECTIVE) > max(0.3, is_named):
            return Tag("adjective", "")
        if re.search("[^sui]s$", word):
            return Tag(
                "verb" if context.share_after("he", "she", "it", "that", "which") > is_named else "noun", "s"
            )
        return Tag("verb" if acts > is_named else "noun", "")

    def forms(self, tag: Tag, ending: str) -> tuple[str, bool]:
        return tag.lemma, False

    def fits_after(self, before: str, word: str) -> bool:
        return before not in ("a", "an") or (word[0] in "aeiou") == (before == "an")
