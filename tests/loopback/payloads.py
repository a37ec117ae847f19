"""Discord's objects, with the fields that discord.py reads."""

import itertools

from tests.loopback import clock

APPLICATION = 1_000_000_000_000_000_001
EPHEMERAL = 1 << 6
LOADING = 1 << 7
BOT_PERMISSIONS = 274878024704
MEMBER_PERMISSIONS = BOT_PERMISSIONS | 1 << 31
MANAGE_SERVER = 1 << 5
LONG_AGO = "2026-01-01T00:00:00+00:00"

_serial = itertools.count()


def snowflake():
    return (int(clock.now() * 1000) - 1420070400000) << 22 | next(_serial) % (1 << 22)


def user(user_id, name):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


BOT = user(APPLICATION, "Spadework") | {"bot": True}


def member(account, permissions):
    return {
        "user": account,
        "roles": [],
        "joined_at": LONG_AGO,
        "flags": 0,
        "permissions": str(permissions),
    }


def answering(interaction):
    who = {"user": interaction.person.account, "authorizing_integration_owners": {}}
    return {"id": str(interaction.id), "type": interaction.kind} | who


def application():
    return {
        "id": str(APPLICATION),
        "name": "Spadework",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(2, "host"),
        "verify_key": "",
        "flags": 0,
    }


def text_channel(channel_id, guild_id, name="table"):
    return {
        "id": str(channel_id),
        "guild_id": str(guild_id),
        "type": 0,
        "name": name,
        "position": 0,
        "permission_overwrites": [],
    }


def channel(channel_id, server):
    found = text_channel(channel_id, server.id)
    if channel_id not in server.threads:
        return found
    metadata = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": LONG_AGO}
    counts = {"message_count": 0, "member_count": 0}
    where = {"type": 11, "parent_id": str(server.threads[channel_id]), "owner_id": "2"}
    return found | where | counts | {"thread_metadata": metadata}


def dm_channel(person):
    return {"id": str(person.dm), "type": 1, "recipients": [person.account]}


def guild(server):
    everyone = {"id": str(server.id), "name": "@everyone", "permissions": str(MEMBER_PERMISSIONS)}
    return {
        "id": str(server.id),
        "name": "Tavern",
        "owner_id": "2",
        "unavailable": False,
        "member_count": 4,
        "roles": [everyone],
        "members": [member(BOT, BOT_PERMISSIONS)],
        "channels": [
            text_channel(each, server.id, server.channel_names.get(each, "table"))
            for each in server.channels
        ],
    }


def message(channel_id):
    return {
        "id": str(snowflake()),
        "channel_id": str(channel_id),
        "author": BOT,
        "type": 0,
        "content": "",
        "timestamp": LONG_AGO,
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "embeds": [],
        "components": [],
        "flags": 0,
    }


def parts(node):
    """Every object nested in a message or form."""
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from parts(child)


def text_of(message):
    """The words of a message, whether they are content, an embed or components."""
    shown = [{"content": message["content"]}, message["embeds"], message["components"]]
    fields = ("content", "title", "description", "name", "value", "text")
    return "\n".join(part[field] for part in parts(shown) for field in fields if part.get(field))
