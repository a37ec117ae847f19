"""What the tests of the real process do at the table."""

import json

from tests.loopback import BotProcess, until
from tests.loopback.payloads import parts, text_of
from tests.loopback.process import SPADEWORK

POINTS = 900_000
QUICK = {"CARD_PAUSE": "0.05", "USER_RATE": "0", "SERVER_RATE": "0", "BACKUPS_KEPT": "0"}


async def spadework(discord, folder, *arguments, **env):
    """Run a command to its end, and give its exit status and all that it printed."""
    command = await BotProcess(discord, folder, (*SPADEWORK, *arguments), **env).launch()
    return await command.finish(), command.log


async def seat(server, points=POINTS, **task):
    """A campaign with a wall that is never finished. Plain labour always makes progress."""
    await server.gm.command("campaign start")
    await server.player.command("character set", name="Murdock", stats="ST 12, Masonry-14")
    made = await server.gm.command("task new", name="wall", attribute="ST", points=points, **task)
    assert "⚠️" not in made.text, made.text


async def export(server):
    return json.loads((await server.gm.command("campaign export")).file)


async def undo(server):
    """Take back a player's newest action, about which the GM is asked first."""
    asked = await server.gm.command("undo")
    assert "Undone" in (await server.gm.click(asked.messages[-1], "Undo it")).text


async def progress(server):
    (wall,) = (await export(server))["tasks"]
    return wall["progress"]


def labels_of(message):
    return [part["label"] for part in parts(message["components"]) if "label" in part]


def secret_roll(server):
    return server.player.begin("roll", check="ST", secret=True)


def dms_of(secret):
    """The GM's DMs about one action, known by the entry that their Why button names."""
    return [dm for dm in secret.person.server.gm.dms if str(secret.id) in str(dm["components"])]


def posts_of(roll):
    return [post for post in roll.person.server.posts if str(roll.id) in str(post["components"])]


def dms_with(person, words):
    return [message for message in person.dms if words in text_of(message)]


async def card_catches_up(server):
    """Wait until the GM's card of the wall shows all its progress, and give the card."""
    shown = f"**{await progress(server):,} of "
    (card,) = await until(lambda: dms_with(server.gm, shown))
    return card


async def play_lockpick(server):
    """The main scene, from a newly invited bot to an open lock."""
    gm, player = server.gm, server.player
    assert "test DM" in (await gm.command("campaign start")).text
    asked = await player.command("work", task="lockpick")
    answer = await asked.submit("Murdock", "16", "18", "")
    for _ in range(200):
        if "The lock opens" in answer.text:
            break
        if (await export(server))["tasks"][0]["mishaps"]:  # real dice can jam the lock
            await undo(server)
            answer = await player.command("work", task="lockpick")
            continue
        rolled = [post for post in server.posts if "Work again" in labels_of(post)]
        answer = await player.click(rolled[-1], "Work again")
    (lock,) = (await export(server))["tasks"]
    assert lock["progress"] >= lock["points"]
    assert any("The lock opens" in text_of(post) for post in server.posts)
    await until(lambda: dms_with(gm, f"{lock['progress']} of {lock['points']}"))
