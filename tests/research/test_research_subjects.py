"""A subject decides for good whether a source holds a topic, so a slip must not pass."""

import pytest

from tests.research.libraries import card, release

ARCHIVE = "/source new name:Archive block:Base time: 2h; Knows: History (Shire)-14, Occultism-15"
BY_ITSELF = ARCHIVE + "; Answers itself"


@pytest.mark.parametrize(("typed", "rolled"), [("hist", "9 vs 14"), ("occult", "9 vs 15")])
async def test_a_gm_may_type_the_start_of_a_subject(table, typed, rolled):
    await table.gm.type(ARCHIVE)
    table.dice.script(presence=[9])
    answer = await table.gm.type(f"/research topic:king subject:{typed} character:murdock")
    assert rolled in answer.text


@pytest.mark.parametrize(
    "command",
    [
        "/research topic:king subject:histroy character:murdock",
        "/research topic:king subject:History (Shrie) character:murdock",
        "/source presence source:Archive topic:king subject:Histroy",
    ],
)
async def test_a_gm_is_asked_about_a_near_miss(table, command):
    await table.gm.type(ARCHIVE)
    table.dice.script(presence=[9])
    assert "Did you mean" in (await table.gm.type(command)).text
    meant = "History (Shire)" if "(" in command else "History"
    assert "9 vs 14" in (await table.gm.tap(meant)).text


async def test_the_decide_form_asks_about_a_near_miss(table):
    await table.gm.type(ARCHIVE)
    table.dice.script(presence=[9])
    await table.ann.type("/research king")
    await table.gm.tap("Decide")
    assert "Did you mean" in (await table.gm.fill("", "Ocultism", "+0", "He is dead.")).text
    assert "9 vs 15" in (await table.gm.tap("Occultism")).text
    assert "He is dead." in await release(table)


async def test_the_gm_is_told_that_the_source_lacks_the_subject(table):
    await table.gm.type(ARCHIVE)
    answer = await table.gm.type("/research topic:scalpels subject:Surgery character:murdock")
    assert "The source does not know Surgery." in answer.text
    assert "Surgery" not in answer.public


async def test_a_subject_that_a_players_sheet_cannot_vouch_for_goes_to_the_gm(table):
    await table.gm.type(BY_ITSELF.replace("Occultism", "Glyph Lore"))
    table.dice.script(presence=[9], research=[17])
    asked = await table.ann.type("/research topic:king subject:glyph hours:1")
    assert "The GM will say" in asked.public
    assert "glyph, which is not among the source's skills" in card(table)
    await table.gm.tap("Decide")
    await table.gm.fill()
    assert "9 vs 15" in card(table)
    await release(table)
    assert "Nothing yet after 1 h, 2 h in all" in (await table.ann.tap("Keep looking")).public


async def test_twins_that_differ_in_the_subjects_that_a_source_knows(twins):
    async def game(table, knows):
        await table.gm.type(f"/source new name:Vault block:Time: 2h; Answers itself; {knows}")
        await table.ann.type("/research topic:king subject:rune")
        await table.bob.type("/research topic:moon subject:Rune Lore")

    first, second = await twins(game, "Knows: Rune Lore-15; Topics: moon", "Knows: Law-12")
    assert first == second


@pytest.mark.parametrize(
    ("stats", "level"), [("History-15", "History 15"), ("History (Gondor)-15", "(default IQ")]
)
async def test_a_plain_skill_serves_for_a_specialised_subject(table, stats, level):
    await table.gm.type(BY_ITSELF)
    await table.ann.type(f"/character set name:Murdock stats:{stats}")
    table.dice.script(presence=[9])
    await table.ann.type("/research topic:king subject:history")
    assert "9 vs 14" in card(table)
    assert level in card(table)


async def test_a_sources_plain_skill_covers_a_specialised_subject(table):
    await table.gm.type("/source new name:Annals block:Time: 2h; Knows: History-13")
    table.dice.script(presence=[9])
    rolled = await table.gm.type("/source presence source:Annals topic:x subject:History (Bree)")
    assert "9 vs 13" in rolled.text
