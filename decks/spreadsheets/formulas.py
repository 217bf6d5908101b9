"""Keeps a CSV file's text from running as a formula, in a way that can be undone exactly.

Text that would run gets an apostrophe in front. So does text that already looks guarded, and no
other, which is why somebody else's `'Tis the season` is read as it stands.
"""

import re

WOULD_RUN = re.compile(r"'*[=+\-@＝＋－＠]")


def guard(text: str) -> str:
    return f"'{text}" if WOULD_RUN.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and WOULD_RUN.match(text) else text
