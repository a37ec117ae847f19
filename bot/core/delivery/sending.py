"""Handing one letter to Discord, so that it arrives once however often it is tried."""

import contextlib
import logging

import discord

from bot.core.delivery import wire
from bot.core.delivery.command_links import linked
from bot.core.delivery.dm_channels import DmChannels
from bot.core.delivery.drawings import illustrated
from bot.core.delivery.letters import after_our_fault, is_routine
from bot.core.delivery.network import NETWORK_ERRORS, is_refusal, refusal_code
from bot.core.delivery.private_threads import without_outsiders
from bot.core.messages.obstacles import DMS_CLOSED, advice_for_host
from bot.core.messages.parts import Message
from bot.core.runtime.host import Host
from bot.core.runtime.logs import described
from rules.text.names import key_for
from storage.deliveries import Receipt
from storage.outbox import CHANNEL, Letter, State

log = logging.getLogger(__name__)

UNKNOWN_MESSAGE = 10008
THREAD_ARCHIVED = 50083
MESSAGES_SEARCHED = 100  # which is one request


async def deliver(bot: Host, dms: DmChannels, letter: Letter, message: Message) -> Receipt:
    try:
        if letter.user_id == CHANNEL:  # commands cannot be used in a DM
            message = linked(message, bot.command_ids)
        channel_id = letter.channel_id or await dms.id_for(letter.user_id, letter.campaign_id)
        channel = bot.get_partial_messageable(channel_id)
        message = await without_outsiders(bot, channel_id, message)
        return await _send(bot, channel, letter, await illustrated(message, bot.worker_process))
    except NETWORK_ERRORS as error:
        log_failure(error)
        if not is_refusal(error):
            return Receipt(letter, State.DUE)
        # The GM must hear of an undone post that is still there to be read.
        still_shows = letter.user_id == CHANNEL and isinstance(error, discord.Forbidden)
        state = State.SENT if letter.is_mark and not still_shows else State.FAILED
        return Receipt(letter, state, refusal=refusal_code(error))
    except Exception:
        log.exception("A message could not be delivered")
        return Receipt(letter, after_our_fault(letter))


def log_failure(error: BaseException) -> None:
    code = refusal_code(error)
    if code is None:
        log.warning("Discord did not take a message (%s).", described(error))
    else:
        level = logging.INFO if code == DMS_CLOSED else logging.WARNING
        log.log(level, "Discord refused a message (%s).%s", described(error), advice_for_host(code))


def reply_nonce(slot: str) -> str:
    """A post that a reply could not finish is tried by the courier under the same nonce."""
    return key_for(slot)


async def _send(
    bot: Host, channel: discord.PartialMessageable, letter: Letter, message: Message
) -> Receipt:
    message_id = letter.message_id
    if not message_id and (letter.is_reply or letter.tries > 1):
        message_id = await _earlier_copy(bot, channel, letter, message)
    if message_id and (letter.card or letter.is_mark):
        message_id = await _edit(channel.get_partial_message(message_id), letter, message)
    if message_id or letter.is_withdrawn:
        return Receipt(letter, State.SENT, channel.id, message_id)
    return await _post(channel, letter, message)


async def _edit(shown: discord.PartialMessage, letter: Letter, message: Message) -> int | None:
    """None for a card that has to be posted afresh."""
    try:
        await shown.edit(**wire.edited_message(message, letter.campaign_id, letter.entry_id))
    except discord.HTTPException as error:
        if letter.card and error.code in (UNKNOWN_MESSAGE, THREAD_ARCHIVED):
            return None
        if error.code != THREAD_ARCHIVED:
            raise
        await shown.delete()  # which is all that Discord allows there
    return shown.id


async def _post(channel: discord.PartialMessageable, letter: Letter, message: Message) -> Receipt:
    ids = letter.campaign_id, letter.entry_id
    # For a few minutes, the same nonce makes Discord return the first message, not send another.
    nonce = key_for(letter.campaign_id, letter.id, letter.slot, letter.message_id)
    sent = await channel.send(
        **wire.new_message(message, *ids, tag=_tag(letter) if letter.card else ""),
        nonce=reply_nonce(letter.slot) if letter.is_reply else nonce,
        silent=is_routine(letter, message),
    )
    state = State.SENT
    if letter.card and letter.tries > 1:  # so this may be that first, older message
        try:
            await sent.edit(**wire.edited_message(message, *ids))
        except NETWORK_ERRORS as error:  # its id must still be kept, or each try would post a card
            log_failure(error)
            state = State.SENT if is_refusal(error) else State.DUE
    if letter.message_id:  # the post has reopened the thread, where the old card would mislead
        with contextlib.suppress(*NETWORK_ERRORS):
            await channel.get_partial_message(letter.message_id).delete()
    return Receipt(letter, state, channel.id, sent.id)


async def _earlier_copy(
    bot: Host, channel: discord.PartialMessageable, letter: Letter, message: Message
) -> int | None:
    """Look for a try that worked unbeknown to us. A reply has no nonce, and others expire."""
    since = discord.Object(letter.entry_id)
    try:
        async for found in channel.history(after=since, limit=MESSAGES_SEARCHED):
            if found.author == bot.user and _is_copy(found, letter, message):
                return found.id
    except discord.HTTPException as error:
        if not is_refusal(error):  # where we may not read, the nonce is all that there is
            raise
    return None


def _is_copy(found: discord.Message, letter: Letter, message: Message) -> bool:
    """A roll's buttons name its action. A notice with none has been heard if its words have."""
    routes = _routes_in(found)
    if letter.card:  # which may have changed since
        return any(route.endswith(f"~{_tag(letter)}") for route in routes)
    if found.interaction_metadata and found.interaction_metadata.id != letter.entry_id:
        return False
    ids = letter.campaign_id, letter.entry_id
    parts = wire.new_message(message, *ids)
    wanted = {wire.custom_id(control, *ids) for control in message.controls}
    is_tidied = found.interaction_metadata and not routes  # by a newer roll of its series
    if not is_tidied and {route.partition("~")[0] for route in routes} != wanted:
        return False
    words = _words(found.content, next(iter(found.embeds), None))
    return words == _words(parts.get("content"), parts.get("embed"))


def _tag(card: Letter) -> str:
    return key_for(card.slot)


def _words(content: str | None, embed: discord.Embed | None) -> list[str]:
    """Split, since Discord trims white space."""
    texts = (embed.title, embed.description) if embed else (content,)
    return " ".join(filter(None, texts)).split()


def _routes_in(found: discord.Message) -> list[str]:
    rows = (row for row in found.components if isinstance(row, discord.ActionRow))
    return [control.custom_id or "" for row in rows for control in row.children]
