"""After any game, every event can be shown, the export holds it all, and undo takes it back."""

import json

import pytest

from bot.cogs.journal.actions.log import Seen
from bot.cogs.journal.player_views import log
from bot.core.delivery import wire
from bot.core.messages import events
from rules.model import Event, Record, Told
from storage.events import load_events
from tests.tables import export, state
from tests.whole import hidden, moves, scenes
from tests.whole.game import SEEDS, events_made, new_game

WILD_MOVES = 200


async def play_wildly(game):
    """Anyone does anything, and the GM most of all."""
    names = [name for name in sorted(game.commands()) if name not in moves.NOT_PLAY]
    for _ in range(WILD_MOVES):
        who = game.random.choice([game.gm, game.gm, game.gm, *game.players])
        await moves.move_at_random(game, who, names)
    game.table.channel = game.table.channels[0]


async def undo_everything(game):
    """In any order, so that what depends on an action has to go with it."""
    gm = game.gm
    while entries := await gm.suggestions("/undo", "entry"):
        await gm.type(f"/undo {game.random.choice(entries)['value']}")
        if gm.offered():
            await gm.press("undo.confirm")


async def imported_afresh(game, original):
    """The file of a campaign that was imported in this one's place, and so has all its channels."""
    await game.gm.type("/campaign delete")
    await game.gm.press("campaign.delete")
    await game.gm.type("/campaign import", file=("campaign.json", json.dumps(original).encode()))
    return await export(game.table)


async def a_last_evening(game):
    """Bob changes something shared, which the wild moves may have left him unable to do there."""
    game.move_to("last evening")
    await game.gm.type("/campaign start Epilogue")
    await game.bob.type(hidden.HILDA)
    await game.gm.type("/group new skill:Carousing")
    await game.bob.type("/group join")


def out_of_dms(game, section, channel_id):
    """A DM is no channel of the server, so an import moves what happened in one."""
    text = json.dumps(section)
    for person in (game.gm, *game.players):
        text = text.replace(str(person.member.user.dm_channel.id), str(channel_id))
    return json.loads(text)


@pytest.fixture
def made_events():
    with events_made() as made:
        yield made


def check_every_kind_can_be_shown(made):
    """Some are made and never used, and may be blank. Each kind must have one that is not."""
    shown_kinds = set()
    for event in {(type(each), each.model_dump_json()): each for each in made}.values():
        told = event.told()
        assert told is None or isinstance(told, Told)
        for shown in filter(None, (event, told)):
            why = log.why(Seen(1, (shown,), undone=False))
            sent = [wire.new_message(each, 1, 1) for each in (why, events.message(shown))]
            if events.line(shown) and all(parts.keys() & {"content", "embed"} for parts in sent):
                shown_kinds.add(type(shown))
    kinds = {kind for kind in Event.types.values() if not kind.__subclasses__()}
    missed = sorted(kind.stored_as for kind in kinds - shown_kinds)
    assert not missed, f"No scene in scenes.py brings these about: {missed}"


def check_no_entry_is_blank(exported):
    for entry in exported["log"]:
        logged = load_events(json.dumps(entry["events"]))
        for event in filter(None, [*logged, *(event.told() for event in logged)]):
            assert events.line(event).strip(), event


@pytest.mark.parametrize("seed", SEEDS)
async def test_any_game_can_be_shown_exported_and_undone(new_database, made_events, seed):
    async with new_game(new_database(), seed) as game:
        start = await state(game.table)
        await hidden.seat(game)
        await hidden.hide_everything(game)
        await scenes.play_all(game)
        played = await state(game.table)
        await play_wildly(game)

        original = await export(game.table)
        await undo_everything(game)
        assert await state(game.table) == start

        copy = await imported_afresh(game, original)
        assert copy["log"].pop()["events"][0]["data"]["text"].startswith("Imported")
        for section in original.keys() - {"channels"}:
            home = 0 if section == "log" else game.table.channel.id
            assert copy[section] == out_of_dms(game, original[section], home), section
        await a_last_evening(game)
        await scenes.a_farewell(game)
    assert not [kind for kind in Record.types if not played[kind]], "No scene leaves one of these"
    check_every_kind_can_be_shown(list(made_events))
    check_no_entry_is_blank(original)
