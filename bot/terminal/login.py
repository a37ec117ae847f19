"""Logging in to Discord, as `run` and `doctor` both do."""

import contextlib
from collections.abc import Iterator

import discord

from bot.core.delivery.network import NETWORK_ERRORS
from bot.core.runtime.logs import described
from bot.runtime.config import BadSetting
from rules.errors import Refusal

REJECTED = (
    "Discord rejected the token, so reset it on the Bot page of the developer portal "
    "and set DISCORD_TOKEN to the new one."
)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)


def invite_link(application_id: int | None) -> str:
    return discord.utils.oauth_url(str(application_id), permissions=PERMISSIONS)


@contextlib.contextmanager
def plain_discord_faults() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise BadSetting(REJECTED) from None
    except discord.app_commands.CommandSyncFailure as error:  # definitions hold no secrets
        raise Refusal(f"Discord refused the bot's commands. {error}") from None
    except NETWORK_ERRORS as error:
        raise Refusal(
            f"Discord could not be reached ({described(error)}); check the network, then try again."
        ) from None
