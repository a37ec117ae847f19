"""For games played by post: letting real time pass, and reading whom the bot has notified."""

import discord

from bot.core.summons import STILL_HERE


async def later(table, seconds=STILL_HERE + 1):
    await table.let_pass(seconds)


def pings(table, since=0):
    """Each post that notified people, as its channel's id and their ids."""
    return [
        (int(request.path.split("/")[2]), [int(each) for each in users])
        for request in table.env.http_requests
        if request.path.startswith("/channels/") and isinstance(request.json, dict)
        if (users := request.json.get("allowed_mentions", {}).get("users"))
    ][since:]


def pinged(table, since=0):
    return [users for _, users in pings(table, since)]


def new_channel(table, name):
    table.channels.append(table.guild.create_text_channel(name))
    return table.channels[-1]


async def new_thread(table, kind, *members):
    made = await table.bot.get_channel(table.channel.id).create_thread(name="aside", type=kind)
    for member in members:
        await made.add_user(discord.Object(member.id))
    await table.env.settle()
    table.channels.append(next(each for each in table.channel.threads if each.id == made.id))
    return table.channels[-1]


def seconds_now(table):
    return int(table.env.now().timestamp())
