"""What the bot needs in order to post by itself, under the names that Discord's settings use."""

import discord
from discord.app_commands import AppCommandThread

ATTACH_FILES = "Attach Files"


def lacking_here(interaction: discord.Interaction) -> list[str]:
    return _lacking(interaction.app_permissions, isinstance(interaction.channel, discord.Thread))


def lacking_in(place: discord.abc.GuildChannel | AppCommandThread) -> list[str]:
    channel = place.parent if isinstance(place, AppCommandThread) else place
    if channel is None:
        return []
    may = channel.permissions_for(channel.guild.me)
    return _lacking(may, in_threads=isinstance(place, discord.ForumChannel | AppCommandThread))


def _lacking(may: discord.Permissions, in_threads: bool) -> list[str]:
    sending = (
        {"Send Messages in Threads": may.send_messages_in_threads}
        if in_threads
        else {"Send Messages": may.send_messages}
    )
    needed = {
        "View Channel": may.view_channel,
        **sending,
        "Embed Links": may.embed_links,
        ATTACH_FILES: may.attach_files,
    }
    return [name for name, is_given in needed.items() if not is_given]
