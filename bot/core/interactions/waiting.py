"""What waits for a person's next tap: a question with the action behind it, or a form.

Both are stored. An action waits as the interaction that asked for it and the answers so far.
"""

import contextlib
import json
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cache, partial
from typing import Any, cast

import discord
from pydantic import TypeAdapter

from bot.core.answers import FormAnswer
from bot.core.interactions.context import bot_of, caller_of, reply_to
from bot.core.messages.parts import Form
from bot.core.play import Play
from rules.errors import Refusal
from rules.model import Frozen
from storage import drafts
from storage.drafts import StoredDraft

EXPIRED = "That question is answered or has expired. If /log shows nothing, type the command again."
EARLIER_FORMS = "earlier_forms"  # in an interaction's extras, so that a refusal offers them again
_QUESTION, _FORM, _SENT = "question/", "form/", "sent/"


class WaitingAction(Frozen):
    origin: dict[str, Any]  # the data of the command, control or form, as Discord sent it
    answers: tuple[FormAnswer, ...] = ()


@dataclass(frozen=True)
class Resumption:
    """A waiting action, on its way to being run again with one more answer."""

    draft: StoredDraft
    waiting: WaitingAction
    answer: Callable[[Play], None]

    @property
    def answers(self) -> tuple[FormAnswer, ...]:
        """Those that can be stored, the latest among them."""
        latest = [self.answer] if isinstance(self.answer, FormAnswer) else []
        return (*self.waiting.answers, *latest)

    def apply(self, play: Play) -> None:
        """The chain ends in the action's own transaction, so two taps cannot both roll."""
        self.give_answers(play)
        drafts.settle(play.unit, self.draft)

    def give_answers(self, play: Play) -> None:
        if not drafts.is_open(play.unit, self.draft):
            raise Refusal(EXPIRED)
        for earlier in self.waiting.answers:
            earlier(play)
        self.answer(play)


def resumption_of(interaction: discord.Interaction) -> Resumption | None:
    return interaction.extras.get("resumption")


def answer_to(interaction: discord.Interaction, key: str) -> str | None:
    """For a question that a cog asks before its action runs."""
    resumed = resumption_of(interaction)
    answers = resumed.answers if resumed else ()
    return next((each.values[key] for each in answers if key in each.values), None)


async def keep_action(interaction: discord.Interaction) -> None:
    """Store what this interaction is doing, until its question is answered."""
    if resumed := resumption_of(interaction):
        waiting = resumed.waiting.but(answers=resumed.answers)
    else:
        waiting = WaitingAction(origin=cast(dict[str, Any], interaction.data))
    await _keep(interaction, f"{_QUESTION}{interaction.id}", waiting.model_dump_json())


async def remember_stats(interaction: discord.Interaction) -> None:
    """After a refusal, save any good stats that were given, so that they are not asked again."""
    if resumed := resumption_of(interaction):
        bot = bot_of(interaction)
        with contextlib.suppress(Refusal):
            await bot.store.write(
                caller_of(interaction), lambda unit: Play(unit, bot.dice).run(resumed.give_answers)
            )


async def take_up(
    interaction: discord.Interaction, token: str, answer: Callable[[Play], None]
) -> WaitingAction | None:
    """Find a waiting action. Whatever the interaction runs next is given its answers."""
    draft = await _find(interaction, f"{_QUESTION}{token}")
    if draft is None:
        return None
    waiting = WaitingAction.model_validate_json(draft.body)
    interaction.extras["resumption"] = Resumption(draft, waiting, answer)
    return waiting


async def keep_form(interaction: discord.Interaction, token: object, form: Form) -> None:
    body = json.dumps(asdict(form) | {"args": [str(arg) for arg in form.args]}, ensure_ascii=False)
    await _keep(interaction, f"{_FORM}{token}", body)


async def find_form(interaction: discord.Interaction, token: str) -> Form | None:
    draft = await _find(interaction, f"{_FORM}{token}")
    return _form_reader().validate_python(json.loads(draft.body)) if draft else None


def origin_of(interaction: discord.Interaction) -> dict[str, Any]:
    """What Discord sent for the action that is being run, which may since have asked a question."""
    resumed = resumption_of(interaction)
    return resumed.waiting.origin if resumed else cast(dict[str, Any], interaction.data)


async def keep_sent_forms(interaction: discord.Interaction, sent: list[dict[str, Any]]) -> None:
    """For an action that takes several forms. The next one finds them by this interaction's id."""
    await _keep(interaction, f"{_SENT}{interaction.id}", json.dumps(sent, ensure_ascii=False))


async def find_sent_forms(interaction: discord.Interaction, token: str) -> list[dict[str, Any]]:
    draft = await _find(interaction, f"{_SENT}{token}")
    if draft is None:
        raise Refusal(EXPIRED)
    sent: list[dict[str, Any]] = json.loads(draft.body)
    interaction.extras[EARLIER_FORMS] = sent
    return sent


@cache
def _form_reader() -> TypeAdapter[Form]:
    return TypeAdapter(Form)


async def _keep(interaction: discord.Interaction, token: str, body: str) -> None:
    resumed = resumption_of(interaction)
    draft = StoredDraft(
        interaction.user.id,
        token,
        reply_to(interaction).campaign_id,
        interaction.guild_id,
        resumed.draft.chain if resumed else interaction.id,
        body,
        time.time(),
    )
    await bot_of(interaction).store.chore(partial(drafts.keep, draft=draft))


async def _find(interaction: discord.Interaction, token: str) -> StoredDraft | None:
    find = partial(drafts.find, user_id=interaction.user.id, token=token, now=time.time())
    return await bot_of(interaction).store.inspect(find)
