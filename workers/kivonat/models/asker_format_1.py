"""The features that an asker of format 1 could weigh. A record of that format: add nothing here."""

_MEASURES = ("stems", "roots", "point", "legal", "either", "inside", "near words", "vector")

CASES = (
    *(f"{text} {measure}" for text in ("question", "gist", "whole") for measure in _MEASURES),
    # Of decisions
    *("recall", "area", "remedy", "encoder best", "encoder mean"),
    # Of archives
    *("order", "search rank", "top of the search", "letters", "subject letters"),
    *("question encoder", "subject encoder", "whole encoder"),
)
TRAITS = (
    # Of decisions
    *("concludes", "own voice", "principle", "aside", "quotes a statute", "refers back", "asks"),
    *("in the extract", "long"),
    # Of archives
    *("advises", "of oneself", "short", "trails off", "place", "length", "chats", "jokes", "links"),
    *("has figures", "names something", "by the asker", "said before", "keeps to its thread"),
    *("near its thread", "agrees with others", "on topic"),
)
ANSWERS = (*(f"answer {measure}" for measure in _MEASURES), "thread", "quality", "letters", "encoder")
