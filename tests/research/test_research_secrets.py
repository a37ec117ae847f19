"""Twin games: players cannot tell what a source holds until a search reveals it."""

import pytest

from bot.demo.people import text_of
from tests.research.libraries import release
from tests.tables import everything_seen

SOURCE = "/source new name:Vault block:Base time: 4h; Knows: Hidden Lore-9; "


async def pry(table):
    """Everything that a player can try, short of searching."""
    ann = table.ann
    for command in ("/log", "/discoveries", "/source list", "/source show Vault"):
        await ann.type(command)
    await ann.tap("Why?")
    return [
        await ann.suggestions("/research", option, **filled)
        for option in ("topic", "source", "subject")
        for filled in ({}, {"source": "Vault"})
        if option not in filled
    ] + [await ann.suggestions("/source plant", "topic", source="Vault")]


async def answer_the_card(table):
    if "new topic" in table.gm.dms()[-1].embeds[0].title:
        await table.gm.tap("Decide")
        await table.gm.fill("Hidden Lore")
    await release(table)


async def test_twins_that_differ_in_whether_a_topic_is_there(twins):
    async def game(table, lines):
        await table.gm.type(SOURCE + lines)
        table.dice.script(research=[14, 14])
        for words in ("trolls", "ogres"):
            await table.ann.type(f"/research topic:{words} hours:1")
            await answer_the_card(table)
        await table.ann.tap("Keep looking")
        await release(table)
        return await pry(table)

    planted, *others = await twins(
        game, 'Topics: trolls aka ogres (Hidden Lore) "Stone"', "Absent: trolls (Surgery)", ""
    )
    assert "Nothing yet after 1 h, 2 h in all" in planted.replace("**", "")
    assert others == [planted, planted]


async def test_twins_that_differ_in_the_time_needed_on_a_source_that_answers_itself(twins):
    async def game(table, lines):
        await table.gm.type(SOURCE + "Answers itself: yes; " + lines)
        table.dice.script(research=[13] * 3)
        await table.ann.type("/research trolls")
        for words in ("trolls", "troll", "trollz"):
            await table.ann.type(f"/research topic:{words} hours:0.25 subject:Hidden Lore")
        return await pry(table)

    soon, *others = await twins(game, "Topics: trolls [+3]", "Topics: trolls (Law) [-9]", "")
    assert others == [soon, soon]


async def test_twins_that_differ_in_hidden_spells_look_the_same_until_the_last_search(twins):
    async def game(table, secret):
        spells, hours = secret
        await table.gm.type(SOURCE + f"Series: spells (none) = {spells}")
        table.dice.script(research=[12, 13])
        await table.ann.type("/research topic:spells hours:4")
        await release(table)
        await table.ann.type(f"/research topic:spells hours:{hours}")
        await release(table)
        return await pry(table)

    one, three, revealed = await twins(
        game, ("Ward", 7), ("Ward, Bind, Slay", 7), ("Ward, Bind, Slay", 8)
    )
    assert one == three
    assert "Bind" not in three
    assert "Bind" in revealed


async def test_a_hidden_source_does_not_exist_for_players(twins):
    async def game(table, hidden_name):
        await table.gm.type("/source new name:Almanac shape:reference")
        if hidden_name:
            await table.gm.type(f"/source new name:{hidden_name} block:Time: 1h; Hidden: yes")
            await table.gm.type(f"/source close name:{hidden_name} after:2h")
        for typed in ("Vault", "Valut", "V"):
            await table.ann.type(f"/research topic:gold source:{typed}")
        await table.ann.type("/research gold")
        await release_as_absent(table)
        return await pry(table)

    async def release_as_absent(table):
        await table.gm.tap("Decide")
        await table.gm.fill()
        assert "Certainly not here" in await release(table)

    hidden, none = await twins(game, "Vault", None)
    assert hidden == none


async def test_a_secret_groups_search_is_not_posted(table):
    await table.gm.type('/source new name:Vault block:Time: 1h; Topics: key (none) "In the well."')
    await table.gm.type("/crew new name:Cultists members:2 x Research-14")
    await table.gm.type("/group new skill:Research method:split secret:true")
    await table.gm.type("/group add who:Cultists")
    assert "In the well" in (await table.gm.type("/group research topic:key")).text
    assert "In the well" not in "".join(table.posts()) + (await table.bob.type("/log")).text


async def test_looking_for_more_uses_the_groups_best_researcher(table):
    await table.gm.type("/source new name:Tome block:Time: 1h; Series: spells (none) = Bind, Slay")
    await table.gm.type("/group new skill:Research method:split")
    await table.bob.tap("Work")
    await table.ann.tap("Work")
    await table.gm.type("/group research topic:spells")
    await table.ann.tap("Look for more")
    assert "Murdock's Research 12" in text_of(table.gm.dms()[-1])


async def found_in_private(table):
    await table.gm.type(SOURCE + "Topics: maps (Hidden Lore)")
    await table.gm.type("/source new name:Annex", block="Base time: 1h; Hidden; Index: keys (Law)")
    await table.gm.type("/source plant source:Vault topic:maps reveals:Annex")
    await table.ann.type("/research topic:maps source:Vault private:true")
    await table.gm.tap("Release")
    assert "another source: Annex" in text_of(table.ann.dms()[-1])


async def test_a_source_found_in_private_is_known_to_its_finder_alone(table):
    await found_in_private(table)
    assert "Annex" in await table.ann.suggestions("/research", "source")
    assert not (await table.ann.type("/research topic:keys source:Annex")).public
    await table.gm.tap("Release")
    assert "Annex" in text_of(table.ann.dms()[-1])
    assert (await table.ann.type("/learn skill:Traps hours:9 source:Annex")).refused
    assert (await table.gm.type("/research topic:keys source:Annex character:Hilda")).refused
    for command in ("/source list", "/log", "/recap", "/research topic:keys source:Ann"):
        await table.bob.type(command)
    assert await table.bob.suggestions("/research", "source") == ["Vault"]
    assert "Annex" not in await everything_seen(table.bob)
    await table.gm.type("/source hide Annex")
    assert await table.ann.suggestions("/research", "source") == ["Vault"]


@pytest.mark.parametrize("by_showing", [True, False])
async def test_its_finder_can_pass_a_source_on(table, by_showing):
    await found_in_private(table)
    if by_showing:
        await table.ann.type("/discoveries")
        await table.ann.tap("maps")
        await table.ann.tap("Hilda")
    else:
        await table.ann.type("/research topic:keys source:Annex private:false")
    assert "Annex" in await table.bob.suggestions("/research", "source")
    newcomer = table.add_player("Cy")
    assert ("Annex" in await newcomer.suggestions("/research", "source")) != by_showing
