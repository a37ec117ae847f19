"""The GM's card for a book that a project has made."""

from discord import Interaction

from bot.cogs.research.actions import book_review
from bot.cogs.research.gm_views import books as views
from bot.cogs.research.gm_views.sources import typed_block
from bot.core.delivery import cards
from bot.core.interactions import flow
from bot.core.interactions.router import handles
from rules.research.books import NewBook

cards.gm_card(
    NewBook, lambda play, book: views.card(book_review.by_key(play, book.key)), gone=views.SETTLED
)


@handles("book.release")
async def release(interaction: Interaction, key: str) -> None:
    await flow.act(interaction, lambda play: book_review.release(play, key), views.released)


@handles("book.hide")
async def keep_hidden(interaction: Interaction, key: str) -> None:
    await flow.act(interaction, lambda play: book_review.keep_hidden(play, key), views.kept_hidden)


@handles("book.edit")
async def open_edit(interaction: Interaction, key: str) -> None:
    await flow.look(interaction, lambda play: book_review.by_key(play, key), views.edit_form)


@handles("book.edited")
async def edited(interaction: Interaction, values: dict[str, str], key: str) -> None:
    block = typed_block(values)
    await flow.act(
        interaction, lambda play: book_review.rewrite(play, key, block), views.card, replace=True
    )


@handles("book.false")
async def open_falsehood(interaction: Interaction, key: str) -> None:
    await flow.look(interaction, lambda play: book_review.by_key(play, key), views.falsehood_form)


@handles("book.falsified")
async def falsified(interaction: Interaction, values: dict[str, str], key: str) -> None:
    claims, skills = values.get("claims", ""), values.get("skills", "")
    await flow.act(
        interaction,
        lambda play: book_review.falsify(play, key, claims, skills),
        views.card,
        replace=True,
    )
