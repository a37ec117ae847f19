"""Lists as people type them, in which brackets and quotes keep an entry together."""

import re

# A quote that follows a digit is an inch mark, and opens nothing.
QUOTED = r'(?<![0-9])"[^"]*"|“[^“”]*”|„[^„“”]*[“”]'


def blank_spoilers(text: str) -> str:
    """Text of the same length with a word for each spoiler, since half of one would be told."""
    return re.sub(r"\|\|[^|\n]+\|\||>![^<\n]{1,2000}!<", lambda found: "Q" * len(found[0]), text)


def blank_quotes(text: str) -> str:
    """Text of the same length in which nothing quoted can be taken for a separator."""
    return re.sub(QUOTED, lambda quoted: f'"{"_" * (len(quoted[0]) - 2)}"', blank_spoilers(text))


def split_outside_brackets(text: str, separators: str) -> list[str]:
    parts, start, depth = [], 0, 0
    for at, letter in enumerate(blank_quotes(text)):
        depth += (letter in "([") - (letter in ")]")
        if letter in separators and depth <= 0:
            parts.append(text[start:at])
            start = at + 1
    return [part.strip() for part in (*parts, text[start:]) if part.strip()]
