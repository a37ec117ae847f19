"""Answers to the bot's questions, and the controls that any subject may use."""

from discord import Interaction

from bot.core.answers import FormAnswer
from bot.core.interactions import flow, waiting
from bot.core.interactions.resuming import resume
from bot.core.interactions.router import handles
from bot.core.messages.parts import Message


@handles("answer.stats")
async def stats(interaction: Interaction, values: dict[str, str], token: str, key: str) -> None:
    await resume(interaction, token, FormAnswer(values=values, character=key), worth_saving=True)


@handles("answer.choice")
async def choice(interaction: Interaction, token: str, question: str, picked: str) -> None:
    await resume(interaction, token, FormAnswer(values={question: picked}))


@handles("answer.text")
async def text(interaction: Interaction, values: dict[str, str], token: str) -> None:
    await resume(interaction, token, FormAnswer(values=values))


@handles("form.open")
async def open_form(interaction: Interaction, token: str) -> None:
    if form := await flow.reply_to(interaction).in_time(waiting.find_form(interaction, token)):
        await flow.show(interaction, form)
    else:
        await flow.refuse(interaction, waiting.EXPIRED)


@handles("cancel")
async def cancel(interaction: Interaction) -> None:
    await flow.show(interaction, Message("Cancelled. Nothing was changed."), replace=True)
