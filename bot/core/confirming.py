"""Showing a reader's guess to its writer, before anything is saved from it."""

from bot.core.play import Play
from bot.core.questions import MAX_BOXES, Blank, ask_text
from readers.guesses import Guess
from rules.errors import Refusal

BOX_SIZE = 4000


def confirmed(play: Play, label: str, guess: Guess) -> str:
    """The guess's lines as their writer leaves them in a form."""
    pages = _pages(guess.lines)
    if len(pages) > MAX_BOXES:
        raise Refusal(
            f"Too many lines are unclear to check in a form. Write them like these, one on each "
            f"line, with each answer in double quotes:\n{guess.lines[:300]}"
        )
    first = Blank(label, guess.reason, "", value=pages[0], long=True)
    more = [Blank("Continued", guess.reason, "", False, page, long=True) for page in pages[1:]]
    blanks = {f"{label} {number}": blank for number, blank in enumerate([first, *more])}
    return "\n".join(ask_text(play, "Is this what you meant?", blanks).values())


def _pages(text: str) -> list[str]:
    pages: list[str] = []
    for line in text.splitlines():
        if pages and len(pages[-1]) + len(line) < BOX_SIZE:
            pages[-1] += f"\n{line}"
        else:
            pages.append(line)
    return pages
