import pytest

from tests.research.libraries import card, searched
from tests.tables import state

GRIMOIRE = "/source new name:Grimoire block:Base time: 1h; Knows: Occultism-12; {}"
SPELLS = "Series: spells (none) = Seek Plant-13, Heal Plant-15"
LEARN = "/learn skill:{} [IQ/H] hours:{} source:Grimoire"


@pytest.fixture
async def library(table):
    await table.gm.type(GRIMOIRE.format(SPELLS))
    assert "Found: Seek Plant-13" in await searched(table, "topic:spells")
    table.dice.script(learning=[3] * 60)
    return table


async def level(table, name, spell):
    sheet = next(each for each in (await state(table))["characters"] if each["name"] == name)
    return next((skill["level"] for skill in sheet["skills"] if skill["name"] == spell), None)


async def test_its_finder_studies_it_up_to_its_level(library):
    await library.gm.type(LEARN.format("Seek Plant", 20000) + " character:Murdock")
    assert await level(library, "Murdock", "Seek Plant") == 13


async def test_nobody_studies_what_they_have_not_found(library):
    for who, name, spell in (
        (library.bob, "Hilda", "Seek Plant"),
        (library.ann, "Murdock", "Heal Plant"),
    ):
        assert "no point" in (await who.type(LEARN.format(spell, 400))).public
        assert f"nothing to teach {name}" in card(library)


async def test_whoever_is_shown_it_can_study_it(library):
    ann, bob = library.ann, library.bob
    before = await state(library)
    for undone in (True, False):
        await ann.type("/discoveries")
        await ann.tap("Seek Plant-13")
        assert not (await ann.tap("Hilda")).public
        if undone:
            await library.gm.type("/undo")
            await library.gm.tap("Undo")
            assert await state(library) == before
    assert "Murdock** shows **Hilda" in bob.dms()[-1].content
    assert "Seek Plant-13" in (await bob.type("/discoveries")).text
    await bob.type(LEARN.format("Seek Plant", 400))
    assert await level(library, "Hilda", "Seek Plant")


async def test_a_plan_studies_it_only_for_its_finder(library):
    await library.gm.type("/downtime open span:3 months")
    for who in (library.ann, library.bob):
        await who.type("/downtime plan")
        await who.fill("Seek Plant IQ/H, 8 h, with Grimoire")
    preview = await library.gm.type("/downtime preview")
    (warning,) = (row for row in preview.text.splitlines() if "nothing to teach" in row)
    assert "Hilda" in warning
    await library.gm.tap("Approve")
    assert await level(library, "Murdock", "Seek Plant")


async def test_a_player_cannot_write_a_spell_into_a_source(table):
    await table.gm.type(GRIMOIRE.format("Answers itself: yes"))
    table.dice.script(presence=[3])
    assert "Found" in (await table.ann.type("/research topic:Slay-30 subject:Occultism")).text
    await table.ann.type(LEARN.format("Slay", 400))
    assert "nothing to teach" in card(table)


async def test_studying_in_vain_does_not_tell_that_it_is_there(twins):
    async def game(table, holds):
        await table.gm.type(GRIMOIRE.format(holds))
        await table.ann.type(LEARN.format("Seek Plant", 400))
        await table.ann.type("/log")
        return await table.ann.suggestions("/learn", "skill", "Seek", source="Grimoire")

    there, not_there = await twins(game, SPELLS, "Topics: gold")
    assert there == not_there
