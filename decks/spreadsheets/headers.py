"""The columns, and the headers by which people know them."""

import unicodedata
from difflib import get_close_matches

from decks.content import MATCH_LETTERS

OPTIONS = tuple(f"option_{number}" for number in range(1, 6))
MATCHES = tuple(f"match_{letter}" for letter in MATCH_LETTERS.lower())
EDITORIAL = ("difficulty", "tags", "source", "notes")

USUAL_NAMES = {
    "code": "id, card code, card id, kode, kortkode, kort-id",
    "language": "lang, locale, language code, sprog, sprogkode, språk, språkkode",
    "box": "box letter, æske, eske, boks, kasse",
    "category": "categories, category name, topic, kategori, kategorier, emne",
    "kind": "type, card type, question type, korttype, slags, art, spørgsmålstype, spørsmålstype",
    "prompt": "question, questions, question text, question or task, spørgsmål, spørgsmålet, "
    "spørgsmålstekst, spørsmål, spørsmålet, spørsmålstekst, opgave, oppgave",
    "answer": "answers, correct answer, right answer, correct, solution, answer key, svar, svaret, "
    "rigtigt svar, rigtige svar, korrekt svar, korrekt, facit, løsning, riktig svar, rett svar, "
    "fasit",
    "correct_option": "right option, correct choice, right choice, rigtig svarmulighed, "
    "korrekt svarmulighed, rigtig mulighed, riktig alternativ, riktig svaralternativ",
    "secret": "hemmelighed, hemmelighet, hemmelig",
    "extra_question": "bonus question, ekstraspørgsmål, ekstraspørsmål, bonusspørgsmål, "
    "bonusspørsmål",
    "extra_answer": "bonus answer, ekstrasvar, bonussvar",
    "all_vs_all": "all versus all, all against all, smiley, alle mod alle, alle mot alle",
    "judge_only": "kun dommer, bare dommer, dommerkort, dommer",
    "teams_only": "team only, kun hold, kun for hold, kun lag, kun for lag, bare lag, bare for lag",
    "adapted": "tilpasset",
    "excluded": "left out, udeladt, utelatt",
    "difficulty": "level, sværhedsgrad, sværhed, niveau, vanskelighetsgrad, vanskegrad, nivå",
    "tags": "tag, keywords, nøgleord, emneord, mærker, stikord, stikkord, etiketter, tagger",
    "source": "sources, kilde, kilder",
    "notes": "note, comment, comments, noter, notat, notater, kommentar, kommentarer, "
    "bemærkninger, merknad, merknader",
    "status": "tilstand",
}
OPTION_WORDS = "option, choice, answer, alternative, svar, svarmulighed, mulighed, valgmulighed, "
OPTION_WORDS += "valg, alternativ, svaralternativ"
COLUMNS = (*USUAL_NAMES, *OPTIONS, *MATCHES)
PLAIN_SPELLING = str.maketrans({"æ": "ae", "ø": "oe", "å": "aa"})
LONGEST_HEADER = 200


def simplified(text: str) -> str:
    """Without case, spacing and punctuation."""
    folded = unicodedata.normalize("NFKC", text[:LONGEST_HEADER]).casefold()
    return "".join(filter(str.isalnum, folded)).translate(PLAIN_SPELLING)


def _known_headers() -> dict[str, str]:
    names = {column: [column, *USUAL_NAMES.get(column, column).split(",")] for column in COLUMNS}
    for number, letter in enumerate(MATCH_LETTERS, 1):
        for word in ("", *OPTION_WORDS.split(",")):
            names[OPTIONS[number - 1]] += [f"{word}{number}", f"{word}{letter}"]
    return {simplified(name): column for column in COLUMNS for name in names[column]}


KNOWN_HEADERS = _known_headers()


def column_for(header: str) -> str | None:
    return KNOWN_HEADERS.get(simplified(header))


def resembled_column(header: str) -> str | None:
    """What a misspelt header may have meant. It is only ever suggested."""
    close = get_close_matches(simplified(header), KNOWN_HEADERS, n=1, cutoff=0.85)
    return KNOWN_HEADERS[close[0]] if close else None
