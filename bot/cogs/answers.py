"""Answers to the bot's questions, and the controls that any subject may use."""

from discord import Interaction

from bot.actions import characters
from bot.interactions import flow
from bot.interactions.router import handles
from bot.views.parts import Message


@handles("answer.stats")
async def stats(interaction: Interaction, values: dict[str, str], token: str, key: str) -> None:
    given = {
        box: typed for box, typed in values.items() if typed.strip() or "attribute:" not in box
    }
    await flow.resume(
        interaction, token, lambda play: characters.fill_in(play, key, given), worth_saving=True
    )


@handles("answer.choice")
async def choice(interaction: Interaction, token: str, question: str, picked: str) -> None:
    await flow.resume(interaction, token, lambda play: play.answers.update({question: picked}))


@handles("answer.text")
async def text(interaction: Interaction, values: dict[str, str], token: str) -> None:
    await flow.resume(interaction, token, lambda play: play.answers.update(values))


@handles("form.open")
async def open_form(interaction: Interaction, token: str) -> None:
    if form := flow.bot_of(interaction).forms.find(interaction.user.id, token):
        await flow.show(interaction, form)
    else:
        await flow.refuse(interaction, "That form has expired. Type the command again.")


@handles("cancel")
async def cancel(interaction: Interaction) -> None:
    await flow.show(interaction, Message("Cancelled. Nothing was changed."), replace=True)
