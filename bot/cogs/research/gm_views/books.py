"""The GM's card for a finished book."""

from dataclasses import replace

from bot.cogs.research.actions.book_review import Review
from bot.cogs.research.gm_views import sources
from bot.core.messages import events
from bot.core.messages.parts import BOX_SIZE, Box, Button, Form, Message, Tone
from bot.core.messages.text import UNDO_HINT, bold, lines, plain
from readers.sources.blocks import knows_text
from rules.research.books import SHAPE_WORDS, BookReviewed
from rules.research.sources import Source

SETTLED = Message("That book has been dealt with, or undone. See `/source list`.")
_STEPS = {
    "written": "{} is written, and waits for the GM.",
    "falsified": "Said what is false in {}.",
    "kept hidden": "Kept {} hidden.",
}


def card(review: Review) -> Message:
    book, key = review.book, review.book.key
    contents = sources.catalogue(review.contents)
    question = "⚠️ Its result is **wrong**, and the table cannot tell. What is false in it?"
    first = [Button("Release it", "book.release", [key], "primary")]
    if book.is_wrong:
        first = [
            Button("Say what is false", "book.false", [key], "danger"),
            Button("Release it as it is", "book.release", [key]),
        ]
    return contents.but(
        title=f"New book: {contents.title}",
        text=lines(
            f"{plain(book.author)} has written {SHAPE_WORDS[book.shape]}.",
            question if book.is_wrong else None,
            contents.text,
        ),
        footer="Players can search and study it once you release it.",
        tone=Tone.ATTENTION,
        controls=[
            *first,
            Button("Edit", "book.edit", [key]),
            Button("Topics", "source.open", [key]),
            Button("Keep it hidden", "book.hide", [key]),
        ],
    )


def edit_form(review: Review) -> Form:
    return replace(sources.edit_form(review.contents.source), action="book.edited")


def falsehood_form(review: Review) -> Form:
    source, topics = review.contents.source, review.contents.topics

    boxes = [
        Box(
            "claims",
            "What is false in it?",
            note="On each line a topic, old or new, a colon, and what a reader is told.",
            example=f"{topics[0].name[:50] if topics else 'trolls'}: They fear nothing.",
            required=False,
            long=True,
        ),
        Box(
            "skills",
            "What it really teaches",
            knows_text(source.knows)[:BOX_SIZE],
            note="Lower any level that it only seems to have.",
            required=False,
            long=True,
        ),
    ]
    return Form(f"False in {source.name}", "book.falsified", boxes, [source.key])


def released(source: Source) -> Message:
    return Message(f"Players can now search and study {bold(source.name)}. {UNDO_HINT}")


def kept_hidden(source: Source) -> Message:
    return Message(f"{bold(source.name)} is hidden until you `/source reveal` it.")


@events.line.register
def _line(reviewed: BookReviewed) -> str:
    return _STEPS[reviewed.step].format(bold(reviewed.name))
