"""Matching what people type to what things are called. A near miss is suggested, never guessed."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from typing import TypeVar

from rules.errors import Refusal

MAX_NAME = 60
AMONG_HUNDREDS = 80  # how alike a slip must be there; with less, Dowsing would pass for Boxing
DASHES = "‐‑‒–—―−"
_PLAIN_DASHES = str.maketrans(dict.fromkeys(DASHES, "-"))
_QUOTES = str.maketrans("‘’“”", "''\"\"")
# Unseen characters that hold an emoji or a word together: joiners, and the tags of a flag.
_JOINERS = re.compile(
    r"(?<=[^\0-\x7f\u200c\u200d])[\u200c\u200d](?=[^\0-\x7f])|(?<=🏴)[\U000e0020-\U000e007f]{1,7}"
)
_EMOJI = range(0x1F000, 0x1FB00)  # Python calls those that are newer than itself unprintable

T = TypeVar("T")


def plain_dashes(text: str) -> str:
    return text.translate(_PLAIN_DASHES)


def plain_spaces(text: str) -> str:
    """Word processors and web pages put in no-break and thin spaces, which look like any other."""
    return re.sub(r"[\xa0\u2000-\u200a\u202f\u205f\u3000]", " ", text)


@lru_cache(512)  # one roll folds the same few names some fifty times
def fold(name: str) -> str:
    """The form in which names are compared: no case, accents or stray spaces."""
    if not name.isascii():
        name = _JOINERS.sub(" ", plain_dashes(name).translate(_QUOTES))
        letters = unicodedata.normalize("NFKD", name)
        name = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(name.casefold().split())


def key_for(*names: object) -> str:
    """A short key that is the same for the same names, so that a name is taken only once."""
    text = "\n".join(fold(str(name)) for name in names)
    return hashlib.blake2b(text.encode(), digest_size=6).hexdigest()


def printable(text: str) -> str:
    """With a space for each character that cannot be shown. Joined emoji stay whole."""
    joiners = {at for found in _JOINERS.finditer(text) for at in range(*found.span())}
    return "".join(
        each if each.isprintable() or at in joiners or ord(each) in _EMOJI else " "
        for at, each in enumerate(text)
    )


def shortened(text: str, limit: int) -> str:
    """The start of a text, never ending inside an emoji or between a letter and its accent."""
    if len(text) <= limit or text[limit].isascii():
        return text[:limit]
    import regex  # loaded at the first need, to keep an idle bot small

    return "".join(regex.findall(r"\X", text[: limit + 1])[:-1])


def clean_name(text: str, what: str = "name", limit: int = MAX_NAME) -> str:
    """One line of printable text, no longer than the limit."""
    name = " ".join(printable(text).split())
    if not fold(name):
        raise Refusal(f"The {what} is empty. Type one.")
    if len(name) > limit:
        raise Refusal(f"That {what} has {len(name)} characters. Shorten it to {limit} or fewer.")
    return name


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """The names that equal what was typed or, if none does, those that start with it."""
    wanted = fold(typed)
    starting = [name for name in names if wanted and fold(name).startswith(wanted)]
    return [name for name in starting if fold(name) == wanted] or starting


def near_matches(typed: str, names: Iterable[str], limit: int = 3, least: int = 70) -> list[str]:
    """`least` is how alike they must be, out of 100."""
    from rapidfuzz import fuzz, process  # loaded at the first typo, to keep an idle bot small

    long_enough = [name for name in names if len(name) > 3 or len(typed) <= 4]  # Stealth is not ST
    found = process.extract(
        typed,
        sorted(long_enough),
        scorer=fuzz.WRatio,
        processor=fold,
        limit=limit * 10,
        score_cutoff=least,
    )
    return [name for name, _score, _index in found if _resembles(typed, name)][:limit]


def _resembles(typed: str, name: str) -> bool:
    """As a whole or by a whole word. A run of letters is not enough: Yodelling is not Sling."""
    from rapidfuzz import fuzz

    typed, name = fold(typed), fold(name)
    pairs = product(re.findall(r"\w+", typed), re.findall(r"\w+", name))
    return (
        typed in name
        or fuzz.ratio(typed, name) > 70
        or any(fuzz.ratio(*pair) >= 80 or max(pair).startswith(min(pair)) for pair in pairs)
    )


def starts_with_words(name: str, typed: str) -> bool:
    """Whether these are its first whole words, as Marta is of Marta the Fence, and Mar is not."""
    return f"{fold(name)} ".startswith(f"{fold(typed)} ")


def is_respelling(one: str, other: str) -> bool:
    """Whether two different names start alike and are nearly the same. Search is not Research."""
    one, other = fold(one), fold(other)
    if one == other or one[:4] != other[:4]:
        return False
    from rapidfuzz import fuzz

    return fuzz.ratio(one, other) >= 70


def choose(typed: str, named: Mapping[str, T], what: str, advice: str) -> T:
    """The one thing that `typed` names. `advice` says what to do when there is none."""
    found = matches(typed, named)
    if len(found) == 1:
        return named[found[0]]
    if found:
        raise Refusal(f"“{typed}” could be {listed(sorted(found), 'or')}. Type the one you mean.")
    near = near_matches(typed, named)
    hint = f" Did you mean {listed(near, 'or')}?" if near else ""
    raise Refusal(f"There is no {what} called “{typed}”.{hint} {advice}")


def choose_name(typed: str, names: Iterable[str], what: str, advice: str) -> str:
    return choose(typed, {name: name for name in names}, what, advice)


def completions(typed: str, names: Iterable[str]) -> list[str]:
    """Names to offer while someone types: those that start so, then those that contain it."""
    wanted = fold(typed)
    containing = [name for name in dict.fromkeys(names) if wanted in fold(name)]
    return sorted(containing, key=lambda name: not fold(name).startswith(wanted))


def listed(names: Iterable[str], joiner: str = "and", limit: int = 6) -> str:
    """Names as a phrase: "a, b and c", or "a, b and 40 more"."""
    items = list(names)
    if len(items) > limit:
        items[limit - 1 :] = [f"{len(items) - limit + 1:,} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: float, noun: str, plural: str | None = None) -> str:
    return f"{number_text(number, 2)} {noun if number == 1 else plural or noun + 's'}"


def number_text(number: float, places: int = 0) -> str:
    """A number with a true minus sign and no trailing zeros: "1,200", "−2.5"."""
    text = f"{number:,.{places}f}"
    return (text.rstrip("0").rstrip(".") if places else text).replace("-", "−")
