"""Open questions and typed forms are stored: each person's own, for a while, and used once."""

import time
from functools import partial

import pytest

from storage import drafts, schema
from tests.tables import export, restart

GUNS = "/character set name:Murdock stats:Guns (Pistol)-14, Guns (Rifle)-11"


async def kept(table):
    return await table.bot.store.inspect(lambda db: db.execute(schema.drafts.select()).all())


@pytest.fixture
async def asked(table):
    """Ann has been asked which Guns she means."""
    await table.ann.type(GUNS)
    return await table.ann.type("/roll check:Guns modifier:-1")


@pytest.fixture
async def refused_plan(table):
    await table.gm.type("/downtime open 1 month")
    await table.ann.tap("Make my plan")
    assert (await table.ann.fill("Lockpicking 99h")).refused


async def test_a_menu_is_answered_after_a_restart_and_the_roll_is_public(table, asked):
    await restart(table)
    assert "vs 10" in (await table.ann.tap("Guns (Rifle)", on=asked)).public
    assert await kept(table) == []


async def test_two_taps_make_one_roll(table, asked):
    (menu,) = asked.messages
    pick = partial(
        table.ann.member.select, menu, custom_id=menu.components[0].children[0].custom_id
    )
    stored = table.env.backend.messages[menu.channel.id][menu.id]
    on_screen = stored.components
    await pick(["0"])
    stored.components = on_screen  # a phone that has yet to hear that the menu is gone
    await pick(["1"])
    assert len([post for post in table.posts() if "Guns" in post]) == 1


async def test_an_answer_that_loses_a_race_does_not_roll(table, asked, monkeypatch):
    """Both taps find the question open, and the other commits first."""
    find = drafts.find

    def find_and_lose(connection, **which):
        found = find(connection, **which)
        connection.execute(schema.drafts.delete())
        connection.commit()
        return found

    monkeypatch.setattr(drafts, "find", find_and_lose)
    late = await table.ann.tap("Guns (Rifle)", on=asked)
    assert "answered or has expired" in late.text
    assert not late.public


async def test_an_earlier_question_of_a_finished_action_does_not_roll_again(table):
    cy = table.add_player("Cy")
    menu = await cy.type("/roll Lokpicking")
    await cy.tap("Lockpicking", on=menu)  # and closes the form, to think again
    await cy.tap("Lockpicking", on=menu)
    assert "vs 12" in (await cy.fill("Wren", "12")).public
    assert "answered or has expired" in (await cy.tap("Lockpicking", on=menu)).text


async def test_a_refused_form_comes_back_after_a_restart(table, refused_plan):
    await restart(table)
    box, _ = (await table.ann.tap("Fix it")).boxes.values()
    assert box["value"] == "Lockpicking 99h"
    await restart(table)
    assert (await table.ann.fill("Lockpicking 98h")).buttons == ["Fix it"]


async def test_a_refusal_after_a_question_offers_both_forms(table):
    cy = table.add_player("Cy")
    await cy.type("/roll DX")
    await cy.fill("Wren", "11")
    await table.gm.type("/downtime open 1 month")
    await cy.tap("Make my plan")
    await cy.fill("Streetwise 2h")
    await cy.tap("Continue")
    assert (await cy.fill("lots", "12")).refused
    assert (await cy.tap("Fix it")).boxes["Streetwise"]["value"] == "lots"
    box, _ = (await cy.tap("Back to the first form")).boxes.values()
    assert box["value"] == "Streetwise 2h"


async def test_a_question_about_an_upload_outlasts_a_restart(table):
    sheet = ("sheet.txt", b"Murdock Grey\nDX 15, Stealth-16")
    assert "or someone new?" in (await table.ann.type("/character import", file=sheet)).text
    await restart(table)
    await table.ann.tap("Murdock")
    assert "vs 16" in (await table.ann.type("/roll Stealth")).public


async def test_each_person_has_their_own_allowance(table, asked, monkeypatch):
    monkeypatch.setattr(drafts, "MAX_DRAFTS", 2)
    oldest, *_, newest = [await table.bob.type("/roll Masonery") for _ in range(3)]
    assert (await table.bob.tap("Masonry", on=oldest)).refused
    assert (await table.bob.tap("Masonry", on=newest)).public
    assert (await table.ann.tap("Guns (Rifle)", on=asked)).public


async def test_drafts_expire(table, asked):
    for days, left in ((drafts.KEEP_DAYS - 1, 1), (drafts.KEEP_DAYS, 0)):
        await table.bot.store.chore(partial(drafts.sweep, now=time.time() + days * 86400))
        assert len(await kept(table)) == left
    assert (await table.ann.tap("Guns (Rifle)", on=asked)).refused


@pytest.mark.parametrize("scope", ["In this server", "In every server"])
async def test_drafts_go_with_the_person(table, refused_plan, scope):
    await table.bob.type("/roll Masonery")
    await table.ann.type("/privacy")
    await table.ann.tap("Delete my data")
    await table.ann.tap(scope)
    assert [row.user_id for row in await kept(table)] == [table.bob.id]


async def test_drafts_are_not_exported_and_go_with_the_campaign(table, refused_plan):
    assert "99h" not in str(await export(table))
    await table.gm.type("/campaign delete")
    await table.gm.tap("Delete")
    assert await kept(table) == []
