"""Reduces text to what matters when it is compared."""

import html
import re

# A number keeps its sign, separators and exponent: 1.5, 15 and -15 are three numbers.
WORD = re.compile(r"(?:(?<![\w)])[-−])?\d+(?:[.,:/^]\d+)*[^\W_]*|[^\W_]+[+#]*|[+×÷=<>]")
# Most texts have only letters and punctuation, and so need none of that.
ONLY_LETTERS = re.compile(r"[a-z \n.,:;?!\"()-]*")
LETTERS = re.compile("[a-z]+")
APOSTROPHES = re.compile("['’`´\u00ad]")
ARTICLES = {"en": frozenset({"a", "an", "the"})} | dict.fromkeys(
    ("da", "nb", "nn", "sv"), frozenset({"en", "et", "ei", "ett", "eit", "ein"})
)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# English, Danish and Norwegian. In other languages the checks are a little less discerning.
NEGATIONS = _words("not never isnt dont doesnt didnt cant ikke ikkje aldrig aldri")
OR_WORDS = _words("or eller")
# Words that say nothing of what a card is about, as an answer or in a question.
PLAIN_WORDS = _words(
    "true false yes no all none both neither above these those them this that the a an of in on at "
    "to by for from with and or is are was were do does did has have had it its as be can you your "
    "who what which when where how name following "
    "sand sandt sann sant falsk usann usant rigtigt riktig forkert feil ja nej nei alle ingen "
    "begge dele deler disse dem denne dette den det de en et ei af av i på til fra med og eller er "
    "var har kan du din dit ditt som der hvem hvad hva hvor hvilken hvilket hvilke følgende"
)


def fold_words(text: str) -> list[str]:
    """The words, without case, punctuation or HTML entities."""
    folded = APOSTROPHES.sub("", html.unescape(text).casefold())
    return (LETTERS if ONLY_LETTERS.fullmatch(folded) else WORD).findall(folded)


def fold_answer(text: str, language: str) -> list[str]:
    """An answer's words, less a leading article."""
    words = fold_words(text)
    has_article = len(words) > 1 and words[0] in ARTICLES.get(language.partition("-")[0], ())
    return words[1:] if has_article else words


def is_number(word: str) -> bool:
    return any(map(str.isdigit, word))
