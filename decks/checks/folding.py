"""Reduces text to what matters when it is compared."""

import html
import re

# A number keeps its sign, separators and exponent: 1.5, 15 and -15 are three numbers.
WORD = re.compile(r"(?:(?<![\w)])[-−])?\d+(?:[.,:/^]\d+)*[^\W_]*|[^\W_]+[+#]*|[+×÷=<>]")
APOSTROPHES = re.compile("['’`´\u00ad]")
ARTICLES = {"en": frozenset({"a", "an", "the"})} | dict.fromkeys(
    ("da", "nb", "nn", "sv"), frozenset({"en", "et", "ei", "ett", "eit", "ein"})
)


def fold_words(text: str) -> list[str]:
    """The words, without case, punctuation or HTML entities."""
    return WORD.findall(APOSTROPHES.sub("", html.unescape(text).casefold()))


def fold_answer(text: str, language: str) -> list[str]:
    """An answer's words, less a leading article."""
    words = fold_words(text)
    has_article = len(words) > 1 and words[0] in ARTICLES.get(language.partition("-")[0], ())
    return words[1:] if has_article else words
