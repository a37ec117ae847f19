import pytest

from bot.cogs.research.actions import sources
from bot.demo.people import controls_of, text_of
from tests.research.libraries import BAG_END, card, release, searched
from tests.tables import export, restart, state


@pytest.fixture
async def library(table):
    await table.gm.type(BAG_END)
    return table


async def test_the_research_table_played_through_the_cogs(library):
    gm, ann, dice = library.gm, library.ann, library.dice
    assert "Found after 30 min.\n> Sunlight" in await searched(library, "trolls", research=[6])
    assert "Rolled 6 vs 9" in card(library)
    assert "Found after 1 h." in await searched(library, "wargs", research=[9])
    assert "Rolled 9 vs 11" in card(library)

    dice.script(presence=[16], subject=[5], research=[15])
    await ann.type("/research the famous battle")
    await gm.tap("Decide")
    await gm.fill("History", "", "+4", "Bullroarer won it.")
    for part in ("is here · History (Shire) · [+2]", "16 vs 18", "Rolled 15 vs 12"):
        assert part in card(library)
    assert "Found after 32 h (4 working days).\n> Bullroarer won it." in await release(library)

    dice.script(presence=[13], research=[6])
    await ann.type("/research dragons' motives")
    await gm.tap("Decide")
    await gm.fill("Hidden Lore", "", "−3")
    for part in ("13 vs 5", "familiar +1 = 10"):
        assert part in card(library)
    assert "Certainly not here after 15 min." in await release(library)

    dice.script(presence=[6])
    rolled = await gm.type(
        "/source presence source:Bag topic:map subject:Area Knowledge commonness:-3"
    )
    assert "map is here · Area Knowledge (Shire) · [+5]" in rolled.text
    assert "6 vs 9" in rolled.text


async def test_a_badly_ordered_book_takes_32_hours(table):
    await table.gm.type(
        "/source new name:Tome block:Time: 2h; Research: -4; Topics: it (Streetwise) [-2]"
    )
    assert "Found after 32 h" in await searched(table, "it", subject=[10], research=[10])
    assert "10 vs 6" in card(table)


async def test_a_crowd_that_closes_first_gives_nothing(table):
    await table.gm.type(
        "/source new name:Party block:Shape: crowd; Topics: gossip (Streetwise, Carousing) [+4]"
    )
    await table.ann.type("/character set name:Murdock stats:Research-10")
    assert (
        "Party closes in 2 h" in (await table.gm.type("/source close name:Party after:2h")).public
    )
    told = await searched(table, "gossip", subject=[4, 15], research=[11])
    assert "Nothing yet after 2 h" in told
    assert "Party has closed" in told
    assert "11 vs 9" in card(table)
    assert "Needs 3 h" in card(table)
    assert "has closed" in (await table.ann.type("/research gossip")).text
    assert "Searching" in (await table.bob.type("/research gossip")).public
    await table.gm.type("/source close name:Party after:never")
    assert "Found after 1 h, 3 h in all" in await searched(table, "gossip")


async def test_keep_looking_resumes_the_same_search_over_a_restart(library):
    told = await searched(library, "topic:trolls hours:3", research=[10, 3])
    assert "Nothing yet after 3 h." in told
    first = library.ann.sees()[-1]
    await restart(library)
    assert (await library.bob.tap("Keep looking")).refused
    await library.ann.tap("Keep looking (3 h)")
    await restart(library)
    assert "Nothing yet after 3 h, 6 h in all." in await release(library)
    assert "has been used" in (await library.ann.tap("Keep looking", on=first)).text
    assert "6 h so far" in (await library.ann.type("/discoveries")).text
    await library.ann.tap("As long as it takes")
    assert "Found after 2 h, 8 h in all." in await release(library)
    assert list(library.dice.scripts["research"]) == [3]


async def test_small_budgets_neither_reroll_nor_come_free(library):
    await library.gm.type("/source edit name:Bag End block:Answers itself: yes")
    library.dice.script(research=[6, 3])
    for words in ("trolls", "TROLLS", "the troll", "trolls?"):
        answer = await library.ann.type(f"/research topic:{words} hours:0.1 subject:History")
        assert "Nothing yet after 6 min" in answer.public
    assert (await library.ann.type("/research topic:trolls hours:0.001")).refused
    assert "Found after 6 min" in (await library.ann.type("/research trolls")).public
    assert list(library.dice.scripts["research"]) == [3]
    assert len(library.gm.dms()) == 3  # the greeting, the start and the find


async def test_a_source_that_answers_itself_uses_the_named_subject_and_commonness_0(library):
    await library.gm.type("/source edit name:Bag End block:Answers itself: yes")
    for words in ("trolls", "elves"):
        assert "subject option" in (await library.ann.type(f"/research {words}")).text
    library.dice.script(presence=[12], subject=[5], research=[12])
    assert "Which subject" in (await library.ann.type("/research topic:elves subject:Histroy")).text
    assert "Found after 4 h" in (await library.ann.tap("History")).public
    assert "12 vs 14" in card(library)
    lacking = await library.ann.type("/research topic:scalpels subject:Surgery")
    assert "Certainly not here" in lacking.public
    respelt = await library.ann.type("/research topic:scalpells subject:History")
    assert "The GM will say" in respelt.public
    assert "scalpels · not here" in card(library)


async def test_a_near_match_is_suggested_so_that_it_is_not_rolled_again(library):
    await searched(library, "topic:trolls hours:1", research=[9, 3])
    await library.ann.type("/research troll")
    assert "Decide as new" in [button.label for button in controls_of(library.gm.dms()[-1])]
    await library.gm.tap("Same as trolls")
    assert "Found after 3 h.\n> Sunlight" in await release(library)
    await library.bob.type("/research Troll")
    assert "trolls is here" in card(library)


async def test_two_requests_for_a_new_topic_share_one_presence_roll(library):
    library.dice.script(presence=[18, 3])
    await library.ann.type("/research elves")
    await library.bob.type("/research elves")
    await library.gm.tap("Decide")
    await library.gm.fill("History")
    await library.gm.tap("Roll", on=library.gm.dms()[-2])
    assert all("elves is not here" in text_of(each) for each in library.gm.dms()[-2:])
    assert list(library.dice.scripts["presence"]) == [3]


async def test_a_subject_left_for_later_is_asked_for_once(library):
    await library.gm.type("/source edit name:Bag End block:Topics: elves")
    await library.ann.type("/research elves")
    await library.gm.tap("Hidden Lore")
    assert "Hidden Lore: no skill and no default" in card(library)
    await library.bob.type("/research elves")
    assert "Found" in await release(library)


async def test_the_gm_can_override_the_time_and_write_the_answer(library):
    await library.ann.type("/research topic:wolves hours:2")
    await library.gm.tap("Time or answer")
    assert "not a span" in (await library.gm.fill("soon", "They fear fire.")).text
    await library.gm.tap("Fix it")
    await library.gm.fill("90 min")
    assert "set by the GM" in card(library)
    told = await release(library)
    assert "Found after 1 h 30 min.\n> They fear fire." in told
    assert "wargs" not in told


async def test_the_gm_can_enter_real_dice_for_a_players_request(library):
    await library.ann.type("/research trolls")
    await library.gm.tap("Time or answer")
    assert "3 to 18" in (await library.gm.fill("", "Stone", "six")).text
    await library.gm.tap("Fix it")
    await library.gm.fill("", "Stone", "6")
    assert "6 (entered) vs 9" in card(library)
    assert "Found after 30 min" in await release(library)


async def test_a_card_is_released_once(library):
    await library.ann.type("/research trolls")
    assert "still searching" in (await library.ann.type("/research wargs")).text
    await library.gm.type("/gm")
    from_desk = await library.gm.tap("Research: trolls")
    await library.gm.tap("Release", on=library.gm.dms()[-1])
    assert "settled" in (await library.gm.tap("Release", on=from_desk)).text
    assert sum("Found" in post for post in library.posts()) == 1


async def test_a_request_set_aside_costs_nothing_and_keeps_its_dice(library):
    library.dice.script(research=[6, 18])
    await library.ann.type("/research trolls")
    await library.gm.tap("Set aside")
    assert "No time was spent" in library.posts()[-1]
    assert "Found after 30 min" in await searched(library, "trolls")


async def test_a_request_waits_on_the_desk_with_closed_dms_and_goes_with_its_character(library):
    library.gm.close_dms()
    await library.ann.type("/research trolls")
    assert "Research: trolls" in (await library.gm.type("/gm")).text
    await library.ann.type("/character delete Murdock")
    assert "Research: trolls" not in (await library.gm.type("/gm")).text


async def test_a_deleted_characters_discoveries_do_not_pass_to_a_namesake(library):
    await searched(library, "trolls")
    await library.ann.type("/character delete Murdock")
    await library.bob.type("/character set name:Murdock stats:IQ 10")
    assert "discovered nothing yet" in (await library.bob.type("/discoveries Murdock")).text
    assert (await state(library))["searches"] == []


async def test_remaking_a_character_is_no_reroll_unless_a_gm_deleted_them(library):
    await searched(library, "topic:trolls hours:1", research=[12, 9])
    for deleter, rolled in ((library.ann, "12 vs 9"), (library.gm, "9 vs 9")):
        await deleter.type("/character delete Murdock")
        await library.ann.type("/character set name:Murdock stats:IQ 12, Research-12")
        await searched(library, "topic:trolls hours:1")
        assert rolled in card(library)


async def test_only_a_readers_latest_settled_requests_are_kept(library, monkeypatch):
    monkeypatch.setattr(sources, "SETTLED_KEPT", 2)
    for _ in range(4):
        await searched(library, "trolls")
    assert len((await state(library))["research_requests"]) == 2
    assert "Sunlight" in text_of(library.gm.dms()[1])
    await library.gm.type("/source delete Bag End")
    left = await state(library)
    assert not left["research_requests"] + left["source_names"]


async def test_a_request_for_a_new_topic_loads_no_other_topic(library, monkeypatch):
    monkeypatch.delattr(sources, "topics_of")
    await library.ann.type("/research elves")
    await library.gm.tap("Decide")
    await library.gm.fill("History", "", "It is here")
    assert "Ask the GM what it says" in await release(library)
    await library.ann.type("/research elf")
    assert "elves · here" in card(library)


async def test_a_friend_cannot_reroll_a_topic_by_respelling_it(library):
    await library.gm.type("/source edit name:Bag End block:Answers itself")
    await library.ann.type("/research topic:dragons subject:History")
    assert (
        "The GM will say"
        in (await library.bob.type("/research topic:dragonz subject:History")).public
    )
    await library.gm.tap("Set aside")
    await library.ann.type("/research topic:goblins subject:History private:true")
    assert (
        "The GM will say"
        not in (await library.bob.type("/research topic:goblinz subject:History")).public
    )


async def test_the_gm_hears_when_a_source_rules_out_a_misspelt_topic(library):
    await library.gm.type("/source edit name:Bag End block:Answers itself")
    told = await library.ann.type("/research topic:trols subject:Lockpicking")
    assert "trolls" not in told.text + told.public
    assert "The source has trolls" in card(library)
    await library.ann.type("/research topic:trolls subject:Hidden Lore")
    assert "Sunlight stones them." in await release(library)
    assert "Misspelt?" not in card(library)


async def test_a_subject_is_rusty_until_a_search_that_used_it_ends(library):
    await library.ann.type("/character set name:Murdock stats:Hidden Lore-12")
    await library.gm.type("/campaign learning rust:on")
    await library.gm.type("/campaign time 6 months")
    await library.gm.tap("Let the time pass")
    await searched(library, "topic:trolls hours:0.1", research=[12])
    await searched(library, "topic:wargs hours:0.1", research=[12])
    assert "Hidden Lore 12, rust" in card(library)
    await searched(library, "trolls")
    assert "vs 12" in (await library.ann.type("/roll Hidden Lore")).public


async def test_a_blank_form_for_a_known_topic_erases_nothing(library):
    await library.gm.tap("Plant a topic")
    planted = await library.gm.fill("Trolls\nogres", "", "+1")
    for part in ("Hidden Lore · [+1]", "Sunlight", "ogres"):
        assert part in planted.text


async def test_undo_takes_a_topics_names_back_with_it(library):
    await library.gm.type("/source forget source:Bag End topic:wolves")
    await library.ann.type("/research wolves")
    assert "a new topic" in card(library)
    for _ in range(2):
        await library.gm.undo()
    await searched(library, "wolves")
    assert "wargs is here" in card(library)


async def test_a_renamed_topic_keeps_its_searches(library):
    await searched(library, "topic:trolls hours:1", research=[9, 3])
    await library.gm.type("/source plant source:Bag End topic:trolls")
    assert "already has" in (await library.gm.fill("wargs")).text
    await library.gm.tap("Fix it")
    await library.gm.fill("stone folk\ntrolls")
    assert "2 topics" in (await library.gm.type("/source show Bag End")).text
    assert "Found after 3 h, 4 h in all" in await searched(library, "trolls")


async def test_a_gms_search_resolves_at_once(library):
    gm = library.gm
    assert "Who searches?" in (await gm.type("/research topic:trolls dice:6")).text
    answer = await gm.tap("Murdock")
    assert "6 (entered) vs 9" in answer.text
    assert "Found after 30 min" in answer.public
    assert "vs" not in answer.public
    library.dice.script(presence=[13])
    new = "/research topic:dragons subject:Hidden Lore commonness:16% character:Murdock"
    assert "Certainly not here" in (await gm.type(new)).public
    assert not (await gm.type(new.replace("dragons", "dragon"))).public
    assert "Certainly not here, with no more time" in (await gm.tap("Same as dragons")).public
    await gm.type("/research topic:elves character:Hilda")
    await gm.tap("Decide")
    assert "Found" in (await gm.fill("None", "", "It is here")).public
    assert len(gm.dms()) == 1


async def test_an_npc_searches_in_secret_and_may_use_a_hidden_source(library):
    await library.gm.type("/character set name:Spy stats:Research-14 npc:true")
    await library.gm.type("/source hide Bag End")
    library.dice.script(research=[11])
    await library.gm.type("/research topic:trolls character:Spy hours:3")
    assert "Found after 1 h, 4 h in all" in (await library.gm.tap("Keep looking")).text
    assert "/source reveal" in (await library.gm.type("/research topic:x character:Hilda")).text
    assert "trolls" not in (await library.ann.type("/log")).text + str(library.posts())


async def test_a_private_search_is_told_to_its_player_alone(library):
    library.dice.script(research=[9])
    asked = await library.ann.type("/research topic:trolls hours:3 private:true")
    assert "Searching" in asked.text
    await library.gm.tap("Release")
    await library.ann.tap("Keep looking")
    await library.gm.tap("Release")
    assert "Sunlight" in text_of(library.ann.dms()[-1])
    assert "Research dice are for the GM" in (await library.ann.tap("Why?")).text
    assert "trolls" not in (await library.bob.type("/log")).text + str(library.posts())


async def test_a_hidden_series_comes_out_in_order_after_the_index(table):
    await table.gm.type(
        '/source new name:Grimoire block:Base time: 1h; Index: spells (none) "Light"; '
        'Series: spells = Ward [-1] "It bars a door.", Bind, no more [+1]'
    )
    table.dice.script(research=[12, 12, 12])
    assert "Found after 1 min.\n> Light" in await searched(table, "spells")
    for told in (
        "Found: Ward after 2 h.",
        "Found: Bind after 30 min.",
        "nothing more here after 15",
    ):
        await table.ann.tap("Look for more")
        assert told in await release(table)
    assert "nothing more in Grimoire" in (await table.ann.type("/discoveries")).text
    assert "It bars a door." in (await table.ann.tap("Ward")).text
    assert "nothing yet" in (await table.bob.type("/discoveries")).text
    assert (await table.bob.type("/discoveries Murdock")).refused


async def test_finding_a_topic_can_reveal_a_hidden_source(library):
    await library.gm.type("/source new name:Annex block:Base time: 1h; Hidden: yes")
    await library.gm.type("/source plant source:Bag End topic:trolls reveals:Annex")
    assert "another source: Annex" in await searched(library, "trolls")
    assert "Search where?" in (await library.ann.type("/research elves")).text
    assert "Murdock · Annex" in (await library.ann.tap("Annex")).public


async def test_the_gm_and_not_the_player_is_asked_for_a_subject_level(library):
    newcomer = library.add_player("Cy")
    assert list((await newcomer.type("/research trolls")).boxes) == [
        "Character's name",
        "Research",
        "IQ",
    ]
    assert "Searching" in (await newcomer.fill("Dai", "12")).public
    assert "I need Dai's level in Hidden Lore" in card(library)
    await library.gm.tap("Roll")
    await library.gm.fill("14")
    assert "Hidden Lore 14" in card(library)


async def test_why_shows_the_dice_to_the_gm_alone(library):
    await searched(library, "trolls", research=[6])
    for player in (library.ann, library.bob):
        why = (await player.tap("Why?")).text
        assert "Research dice are for the GM" in why
        assert "vs" not in why
    assert "Research 12, source −2, subject −1 = 9" in (await library.gm.tap("Why?")).text


async def test_every_step_is_in_the_export_and_can_be_undone(library):
    states = [await state(library)]
    await library.ann.type("/research elves")
    states.append(await state(library))
    await library.gm.tap("Decide")
    await library.gm.fill("History", "", "It is here", "They sail west.")
    states.append(await state(library))
    await release(library)
    kinds = {"sources", "source_topics", "searches", "readers", "inquiries", "discoveries"}
    exported = await export(library)
    assert all(exported[kind] for kind in kinds)
    for earlier in reversed(states):
        await library.gm.undo()
        assert await state(library) == earlier
    assert "They sail west" not in str(library.posts())
    assert "undone" in card(library)


async def test_a_groups_best_roll_is_the_research_roll(library):
    gm = library.gm
    posted = await gm.type("/group new skill:Research method:cross-checked")
    assert "use /group research" in posted.text
    await library.bob.tap("Work")
    await library.ann.tap("Work")
    library.dice.script(group=[12, 13, 14, 9])
    answer = await gm.type("/group research topic:trolls hours:1")
    assert "Murdock's Research 12, split +1, source −2, subject −1 = 10" in answer.text
    assert "Needs 4 h to find trolls: base 4 h ÷ 2, × 2 to cross-check" in answer.text
    assert "Hilda and 1 other" in answer.public
    assert "14 and 9 vs 13" in (await gm.tap("Why?")).text
    assert "vs" not in (await library.ann.tap("Why?")).text
    await gm.type("/group new Research")
    await library.bob.tap("Work")
    assert "rolled for this search already" in (await gm.type("/group research trolls")).text
    await library.ann.tap("As long as it takes")
    assert "Found after 3 h, 4 h in all" in await release(library)
    assert "Sunlight" in (await library.ann.type("/discoveries")).text
    assert "Found, with no more time spent" in await searched(library, "trolls")


async def test_a_group_takes_over_a_search_and_keeps_its_hours(library):
    await searched(library, "topic:trolls hours:1", research=[17])
    await library.gm.type("/group new Research")
    await library.bob.tap("Work")
    await library.ann.tap("Work")
    library.dice.script(group=[12, 9])
    assert "Found after 3 h, 4 h in all" in (await library.gm.type("/group research trolls")).public


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("/research topic:trolls hours:-1", "from a minute"),
        ("/research topic:trolls source:Bag Ends", "Did you mean Bag End"),
        ("/research topic:trolls dice:3", "only a GM enters"),
        ("/research topic:trolls commonness:6", "The GM decides"),
        ("/research topic:trolls character:Hilda", "no character of yours"),
        ("/research " + "x" * 101, "Shorten it"),
        ("/group research trolls", "Only a GM"),
    ],
)
async def test_a_bad_request_is_refused_and_changes_nothing(library, command, cause):
    before = await state(library)
    answer = await library.ann.type(command)
    assert answer.refused
    assert cause in answer.text
    assert await state(library) == before


async def test_a_block_pasted_onto_one_line_keeps_its_answers_apart_and_echoes_them(table):
    await table.gm.type(
        "/source new name:Diary block:Base time: 2h Answers itself: yes Topics: "
        "trolls (History): Sun kills them. duke (History): The Duke is a vampire."
    )
    echo = await table.gm.fill()
    assert "> Sun kills them." in echo.text
    assert "> The Duke is a vampire." in echo.text
    found = await table.ann.type("/research topic:trolls subject:History")
    assert "Sun kills them." in found.public
    assert "vampire" not in found.public


async def test_a_shared_article_is_no_near_match(library):
    await library.gm.type("/source edit name:Bag End block:Topics: the duke's secret")
    await library.ann.type("/research the mayor")
    assert "duke" not in card(library)
    await library.bob.type("/research the duke")
    assert "the duke's secret · here" in card(library)


async def test_the_card_words_a_repeated_answer_as_players_hear_it(library):
    await searched(library, "trolls")
    await library.ann.type("/research trolls")
    assert "Found, with no more time spent." in card(library)


async def test_a_helper_sees_the_groups_unfinished_search(library):
    await library.gm.type("/group new Research")
    await library.bob.tap("Work")
    await library.ann.tap("Work")
    library.dice.script(group=[14, 14])
    await library.gm.type("/group research topic:trolls hours:1")
    assert "1 h so far" in (await library.ann.type("/discoveries")).text
    await library.ann.tap("As long as it takes")
    await release(library)
    assert "so far" not in (await library.ann.type("/discoveries")).text
