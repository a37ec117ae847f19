"""Twin games share their dice and their moves, and differ in secrets of every kind."""

import difflib
import json
from dataclasses import replace

import pytest

from bot.cogs.tasks.actions import find
from bot.cogs.tasks.player_views import tasks as task_views
from bot.core.delivery import wire
from rules.model import Record
from tests.whole import hidden, moves, scenes
from tests.whole.game import SEEDS, controls_on, new_game

MOVES_BETWEEN_SCENES = 15
# Any command may come up, but those that bear on a secret come up most.
FAVOURITES = ["work", "research", "know", "learn", "lead", "log", "task show", "discoveries"]


async def play_twins(new_database, seed, play):
    """Gives both games. One loop can hold only one simulated server, so they take turns."""
    games = []
    for twin in (0, 1):
        async with new_game(new_database(), seed, twin=twin) as game:
            await hidden.seat(game)
            await play(game)
            games.append(game)
    return games


def first_difference(first, second):
    """What the players could tell the twins apart by, with what led up to it."""
    changes = difflib.unified_diff(first, second, n=2, lineterm="")
    return "\n".join(line[:1500] for line in list(changes)[2:12])


async def pry(game):
    names = sorted(game.commands()) + FAVOURITES * 25
    await hidden.attend(game)
    for _ in range(MOVES_BETWEEN_SCENES):
        if game.random.random() < 0.2:
            await hidden.act_in_secret(game)
        await moves.move_at_random(game, game.random.choice([game.ann, game.bob]), names)
        await hidden.attend(game)


async def pry_as_a_former_gm(game):
    """Someone who has stepped down still has their cards, and any form that they left open."""
    gm = game.gm
    await gm.type("/campaign gm", user=game.helper.member)
    await gm.type("/campaign gm remove:true", user=gm.member)
    before = await records(game)
    controls = {control.action: control for control in reversed(list(gm.controls()))}
    forms = {wire.route_of(a.form["custom_id"]).action: a for a in gm.answers if a.form}
    with gm.trying():
        for action in sorted(controls.keys() - moves.FOR_GOOD - {"form.open"}):
            if controls[action] in controls_on(controls[action].message):
                note_unless_refused(game, action, await gm.use(controls[action]))
        for action in sorted(forms):
            note_unless_refused(game, action, await gm.fill_again(forms[action]))
    assert await records(game) == before
    await gm.type("/campaign gm", user=gm.member)


async def records(game):
    (file,) = (await game.helper.type("/campaign export")).files
    return {
        kind: all_of
        for kind, all_of in json.loads(await file.read()).items()
        if kind in Record.types
    }


def note_unless_refused(game, action, answer):
    if not answer.refused:
        game.note("former GM", action, answer.text, answer.form)


async def whole_game(game):
    await hidden.hide_everything(game)
    await scenes.play_all(game, between=pry)
    await scenes.every_suggestion(game)
    await moves.try_everything(game, game.ann)
    await pry_as_a_former_gm(game)
    await scenes.a_farewell(game)
    game.while_secret = game.seen_by_players()
    revealed = await hidden.reveal(game)
    since = "".join(game.seen_by_players()[len(game.while_secret) :])
    assert all(word in since for word in revealed)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.drawn
async def test_nothing_that_players_can_do_tells_twin_games_apart(new_database, seed):
    games = await play_twins(new_database, seed, whole_game)
    if difference := first_difference(*(game.while_secret for game in games)):
        pytest.fail(f"The players can tell the twins apart:\n{difference}", pytrace=False)
    for game in games:
        missed = sorted(game.everything_there_is() - game.worked)
        assert not missed, f"No scene in scenes.py uses these successfully: {missed}"


@pytest.fixture
def totals(monkeypatch):
    """Gives the tasks' true totals to whatever view a test is about to spoil."""
    found, honest = {}, find.seen

    def seen(play, task):
        found[task.key] = task.points
        return honest(play, task)

    monkeypatch.setattr(find, "seen", seen)
    return found


async def what_leaks(new_database):
    async def short_game(game):
        with game.too_busy_to_forecast():
            await game.gm.type(f"/task new name:vault {hidden.LOCK} points:{{600000|900000}}")
            await game.gm.type("/task new name:{cellar|attic} attribute:ST points:9 hidden:true")
        await game.ann.type("/task show")
        await game.ann.suggestions("/work", "task")

    games = await play_twins(new_database, 0, short_game)
    return first_difference(*(game.seen_by_players() for game in games))


async def test_a_leak_in_a_reply_is_caught(new_database, monkeypatch, totals):
    honest = task_views.task_status
    monkeypatch.setattr(
        task_views, "task_status", lambda task: honest(task).but(footer=f"{totals[task.key]}")
    )
    assert "900000" in await what_leaks(new_database)


async def test_a_leak_in_a_buttons_id_is_caught(new_database, monkeypatch, totals):
    honest = task_views.task_status

    def status(task):
        work, *others = honest(task).controls
        return honest(task).but(controls=[replace(work, args=[totals[task.key]]), *others])

    monkeypatch.setattr(task_views, "task_status", status)
    assert ":900000" in await what_leaks(new_database)


async def test_a_leak_in_an_autocomplete_is_caught(new_database, monkeypatch):
    honest = find.presets  # which /work offers after the tasks

    def hidden_too(play):
        here = find.in_channel(play, play.caller.channel_id)
        return honest(play) | {task.name: task for task in here}

    monkeypatch.setattr(find, "presets", hidden_too)
    assert '"name": "attic"' in await what_leaks(new_database)


async def test_with_no_leak_planted_the_same_prying_finds_nothing(new_database):
    assert not await what_leaks(new_database)


async def test_what_is_refused_or_only_asks_a_question_does_not_count_as_covered(new_database):
    async with new_game(new_database(), 0) as game:
        await hidden.seat(game)
        with game.ann.trying():
            await game.ann.type("/crew list")
        await game.ann.suggestions("/undo", "entry")
        await game.newcomer.type("/roll IQ")
        assert game.worked == {"/campaign start", "/character set"}
        await game.newcomer.fill("Pip", "10")
        assert game.worked == {"/campaign start", "/character set", "/roll", "answer.stats"}
