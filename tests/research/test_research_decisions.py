"""A GM's ruling on a search reaches the right people, and their notes stay true."""

import pytest

from bot.demo.people import controls_of, text_of
from tests.research.libraries import BAG_END, card, release, searched


@pytest.fixture
async def library(table):
    await table.gm.type(BAG_END)
    return table


async def notes(player):
    return (await player.type("/discoveries")).text


async def group(table, *members, options=""):
    await table.gm.type(f"/group new skill:Research method:split{options}")
    for name in members:
        await table.gm.type(f"/group add who:{name}")


@pytest.mark.parametrize(
    ("knows", "typed"),
    [
        ("none", ("", "")),
        ("History-3", ("None", "", "")),
        ("History-3", ("None", "", "+4")),
        ("History-3", ("History", "", "")),
    ],
)
async def test_a_written_answer_means_that_the_topic_is_there(table, knows, typed):
    await table.gm.type(f"/source new name:Diary block:Time: 1h; Knows: {knows}")
    await table.ann.type("/research the key")
    await table.gm.tap("Decide")
    await table.gm.fill(*typed, "Under the mat.")
    assert "> Under the mat." in await release(table)


async def test_the_gm_may_rule_an_answer_out_and_the_card_reverses_it(library):
    library.dice.script(research=[10, 3])
    await library.ann.type("/research the key")
    await library.gm.tap("Decide")
    await library.gm.fill("None", "", "It is not here", "Under the mat.")
    assert "Certainly not here" in card(library)
    await library.gm.tap("It is here")
    assert "> Under the mat." in card(library)
    await library.gm.tap("It is not here")
    assert "Certainly not here after 4 h" in await release(library)
    await library.gm.tap("It is here")
    assert "Found, with no more time spent.\n> Under the mat." in await release(library)
    assert list(library.dice.scripts["research"]) == [3]
    assert "not in" not in await notes(library.ann)


async def test_a_gms_own_search_can_be_reversed_once(table):
    await table.gm.type("/source new name:Diary block:Time: 1h")
    settled = await table.gm.type("/research topic:key character:Hilda")
    assert "Certainly not here" in settled.public
    await table.gm.tap("It is here")
    assert "Found, with no more time" in await release(table)


async def test_a_forgotten_topic_leaves_nothing_unfinished(library):
    await searched(library, "topic:wolves hours:1", research=[18])
    await searched(library, "topic:trolls hours:1", research=[18])
    await library.gm.type("/source forget source:Bag End topic:wargs")
    assert "wolves" not in await notes(library.ann)
    assert "“trolls” · Bag End · 1 h so far" in await notes(library.ann)
    await library.gm.undo()
    assert "wolves" in await notes(library.ann)


async def test_a_find_by_another_name_ends_the_search_and_is_listed_once(library):
    await searched(library, "topic:wolves hours:1", research=[12])
    await searched(library, "wargs")
    await library.ann.type("/research warg")
    await library.gm.tap("Same as wargs")
    await release(library)
    await searched(library, "wolves")
    assert await notes(library.ann) == "What Murdock has discovered\nwargs · found in Bag End"


async def test_an_article_makes_no_new_topic_and_a_prefix_finds_nothing(library):
    await library.gm.type('/source edit name:Bag End block:Topics: The curse (none) "It is old."')
    assert await library.ann.suggestions("/research", "topic", "cur") == []
    told = await searched(library, "curse")
    assert "> It is old." in told
    assert "The curse" not in told
    assert (
        "> It is old." in (await library.gm.type("/research topic:curse? character:Hilda")).public
    )
    await library.bob.type("/research cur")
    assert "a new topic" in card(library)


async def test_an_answered_menu_goes(library):
    await library.gm.type("/source new name:Inn shape:crowd")
    await library.ann.type("/research trolls")
    assert "Searching" in (await library.ann.tap("Bag End")).public
    await library.gm.type("/research wargs")
    await library.gm.tap("Hilda")
    for person, prompt in ((library.ann, "Search where?"), (library.gm, "Who searches?")):
        assert not [m for m in person.sees() if prompt in text_of(m) and list(controls_of(m))]


@pytest.mark.parametrize("first", [(), ("Clerk",)])
async def test_a_secret_group_search_is_told_to_each_of_its_players(library, first):
    outsider = library.add_player("Cy")
    await library.gm.type("/character set name:Clerk stats:Research-12 npc:true")
    await group(library, *first, "Murdock", "Hilda", options=" secret:true")
    assert "trolls" not in (await library.gm.type("/group research trolls")).public
    for player in (library.ann, library.bob):
        assert "Sunlight stones them." in text_of(player.dms()[-1])
        assert (await player.type("/log")).text.count("“trolls”") == 1
        assert "Found" in (await player.tap("Why?", on=player.dms()[-1])).text
    assert "trolls" not in (await outsider.type("/log")).text
    assert "Hilda's player was told too" in (await library.gm.type("/log")).text


@pytest.mark.parametrize("in_private", ["", "hours:1"])
@pytest.mark.parametrize("order", [("Murdock", "Hilda"), ("Hilda", "Murdock")])
async def test_a_private_search_does_not_show_in_a_groups(library, order, in_private):
    library.dice.script(research=[9])
    await library.ann.type(f"/research topic:trolls private:true {in_private}".strip())
    await library.gm.tap("Release")
    await group(library, *order)
    told = (await library.gm.type("/group research topic:trolls")).public
    assert f"{order[0]} and 1 other" in told
    assert "Found after" in told
    assert "in all" not in told
    for player in (library.ann, library.bob):
        assert (await notes(player)).count("trolls") == 1


async def test_a_group_does_not_search_again_for_what_the_table_has_heard(library):
    await searched(library, "trolls")
    await group(library, "Murdock", "Hilda")
    assert "no more time" in (await library.gm.type("/group research trolls")).public


async def test_a_source_that_knows_no_skills_offers_no_menu_of_subjects(table):
    await table.gm.type('/source new name:Diary block:Time: 1h; Topics: the old mill "It burnt."')
    await table.ann.type("/research mill")
    await table.gm.tap("Same as the old mill")
    labels = [control.label for control in controls_of(table.gm.dms()[-1])]
    assert labels == ["No subject roll", "Name a subject", "Set aside"]
    await table.gm.tap("No subject roll")
    assert "It burnt." in await release(table)
