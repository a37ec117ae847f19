"""What follows from deleting a character, a crew or a source."""

from bot.demo.people import text_of
from tests.tables import state

PRIMER = "/source new name:Primer block:Base time: 2h; Teaching: 14; Knows: Lockpicking-18"


def form_text(answer):
    return " ".join(box.get("value") or "" for box in answer.boxes.values())


async def test_a_namesake_inherits_neither_a_plan_nor_a_request(table):
    await table.gm.type("/downtime open 1 month")
    await table.bob.type("/downtime plan")
    await table.bob.fill("Lockpicking, 4 h")
    await table.bob.type("/learn skill:Lockpicking hours:100 story:true")
    await table.bob.type("/character delete Hilda")
    await table.ann.type("/character set name:Hilda stats:IQ 12, Lockpicking-11")

    assert "Lockpicking" not in form_text(await table.ann.type("/downtime plan"))
    assert (await table.gm.tap("Allow")).refused
    assert "asks to study" not in (await table.gm.type("/gm")).text


async def test_a_remade_crew_has_no_plan(table):
    await table.gm.type("/crew new name:Masons members:3 x Masonry-12 IQ 10")
    await table.gm.type("/downtime open 1 month")
    await table.gm.type("/downtime plan Masons")
    await table.gm.fill("Masonry, 4 h")
    await table.gm.type("/crew delete Masons")
    assert not (await state(table)).get("downtime_plans")

    await table.gm.type("/crew new name:Masons members:3 x Masonry-12 IQ 10")
    assert "Masonry" not in form_text(await table.gm.type("/downtime plan Masons"))


async def test_a_deleted_character_leaves_the_card_of_a_group_check(table):
    await table.gm.type("/group new skill:Lockpicking method:split")
    await table.ann.tap("Lead")

    def cards():
        return " ".join(text_of(each) for each in table.bob.sees())

    assert "Murdock" in cards()
    await table.ann.type("/character delete Murdock")
    assert "Murdock" not in cards()
    await table.gm.undo()
    assert "Murdock" in cards()


async def test_deleting_a_source_tells_those_who_wait_on_it(table):
    await table.gm.type(PRIMER)
    await table.bob.type("/research source:Primer topic:trolls")
    await table.ann.type("/learn skill:Lockpicking hours:100 source:Primer story:true")

    answer = await table.gm.type("/source delete Primer")

    assert "Hilda and Murdock" in answer.text
    assert any("set this search aside" in text_of(each) for each in table.bob.sees())
    assert "no longer there" in text_of(table.ann.dms()[-1])
    assert any("Research: set aside" in text_of(each) for each in table.gm.dms())
    desk = (await table.gm.type("/gm")).text
    assert "trolls" not in desk
    assert "asks to study" not in desk
