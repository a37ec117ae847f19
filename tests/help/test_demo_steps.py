"""Each scene's steps do what they say, even for a visitor who rolls nothing but 18."""

import re

import pytest

from bot.demo.page import stage as staging
from bot.demo.page.stage import Stage
from bot.demo.people import text_of
from bot.demo.scenery import scene_named
from bot.terminal.demo import SCENES
from tests.dice import ScriptedDice
from tests.tables import WORKER

MOVE = re.compile(r"`(.+?)`|\*\*(.+?)\*\*")
# For each step, what its person must be shown.
PROMISED = {
    "adventure": ("Murdock · 18 vs 12", "Under the marsh", "The Ninth Bell, with"),
    "canoe": (
        r"Murdock · \+\d progress",
        r"Hilda · \+\d progress",
        r"Lost: [2-7]\d%",
    ),
    "colony": ("Time passes: 1 month, to 1 October", r"(?i)meals.*\.png", "(?i)meals"),
    "empty": ("has begun", "Lockpicking", "/me"),
    "evening": ("Murdock · Climbing.*Luck", "Hilda · Climbing.*18 vs 9.*Carousing", "secret"),
    "groups": ("Murdock works", "Hilda leads", "group of 6"),
    "knowledge": ("big and slow", "Hilda.*wargs", "Its door has a key"),
    "learning": ("250 h with a teacher · 18 vs 12", "Downtime is over", "Hilda.*lost in play"),
    "library": ("Research: settled", "They fear fire", "Hilda.*Searching"),
    "lock": ("Murdock · 18 vs 13", "Hilda · ST · 18 vs 12", "door.*Now in force: shaking"),
    "post": (
        "Murdock · Per",
        "(?=.*Roll Per)(?=.*tunnel)",
        "still waits for Hilda.*Time is up.*Hilda · 18 vs 11",
        "1 March 2989",
    ),
    "street": ("Murdock · works", "Hilda · works", "Hilda · 18 vs 13.*a way in"),
    "wall": ("Hilda leads · 8 rounds", "Forecast: wall"),
}


class WorstDice(ScriptedDice):
    def roll(self, count, purpose):
        return 18 if count == 3 else super().roll(count, purpose)


@pytest.fixture
async def stage(monkeypatch):
    monkeypatch.setattr(staging, "SystemDice", WorstDice)
    monkeypatch.setattr("bot.core.runtime.host.WorkerProcess", lambda: WORKER)
    stage = Stage()
    yield stage
    assert not stage.table.env.errors
    await stage.close()


async def follow(stage, person, step):
    """Gives what the person is shown by it."""
    before = {(message.id, text_of(message)) for message in person.sees()}
    controls = []  # with the boxes of a form, and the names of files
    for command, label in MOVE.findall(step):
        if label == "Wait a day":
            await stage.wait(24)
        else:
            answer = await (person.type(command) if command else person.tap(label))
            assert not answer.refused, answer
            controls += [*answer.buttons, *answer.boxes, *(f.filename for f in answer.files)]
    shown = [text_of(each) for each in person.sees() if (each.id, text_of(each)) not in before]
    return "\n".join([*shown, *controls])


@pytest.mark.parametrize("name", SCENES)
async def test_a_scenes_steps_do_what_they_say(stage, name):
    scene = scene_named(name)
    await stage.begin(scene)
    table = stage.table
    opening = [answer for person in (table.gm, table.ann, table.bob) for answer in person.answers]
    assert not [answer for answer in opening if answer.refused or "critical" in answer.text]
    shown = [await follow(stage, stage.person(who), step) for who, step in scene.steps]
    for promise, text in zip(PROMISED[name], shown, strict=True):
        assert re.search(promise, text, re.DOTALL), text


async def test_a_player_is_not_told_who_else_was_notified(stage):
    await stage.begin(scene_named("post"))
    table = stage.table
    await table.ann.tap("Roll")
    await stage.wait(24)

    def notified(person, place):
        shown = "".join(each["html"] for each in stage.shown_to(person, place))
        return re.findall("Notified ([^<]+)", shown)

    assert notified(table.gm, "table") == ["Ann and Bob", "Bob"]  # the call, and its reminder
    assert notified(table.ann, "table") == ["Ann"]
    assert notified(table.bob, "aside") == ["Bob"]


async def test_a_deadline_comes_while_nobody_moves(stage):
    await stage.begin(scene_named("post"))
    await stage.keep_time()
    assert stage.moves == 0
    stage._lag_allowed -= 25 * 3600  # as if the page had been left open for so long
    await stage.keep_time()
    assert "Time is up for Roll Per" in stage.table.posts()[-2]
    assert stage.moves == 1
