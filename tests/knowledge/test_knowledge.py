import pytest

from bot.demo.people import text_of
from tests.tables import restart, state

LADDER = "-6: Big\n-4: Hungry\n-2: Stupid\n0: Fear sunlight\n+1: Hoard gold\n+3: Serve the Duke"


async def write(table, name="trolls", skills="History", facts=LADDER, commonness="", aliases=""):
    await table.gm.type("/topic new", name=name)
    return await table.gm.fill(name, skills, facts, commonness, aliases)


@pytest.fixture
async def lore(table):
    """Murdock has History-12, and Hilda has only her default of 5."""
    await table.ann.type("/character set name:Murdock stats:History-12")
    await write(table)
    return table


def last_dm(person):
    return text_of(person.dms()[-1])


async def test_a_roll_that_fails_by_3_gives_the_first_two_facts_unnumbered(lore):
    lore.dice.script(know=[15])
    answer = await lore.ann.type("/know Trolls?")
    assert answer.text == "Murdock recalls: Trolls?\n• Big\n• Hungry"
    assert not lore.posts()
    assert "Murdock · 2 of 6 facts · History · 15 vs 12" in last_dm(lore.gm)


async def test_asking_again_gives_the_same_answer_and_later_facts_use_the_stored_margin(lore):
    lore.dice.script(know=[15, 3, 3])
    first = await lore.ann.type("/know trolls")
    await lore.ann.type("/character set name:Murdock stats:History-20")
    await restart(lore)
    assert (await lore.ann.type("/know topic:TROLLS skill:Research")).text == first.text
    await lore.gm.type("/topic edit tro")
    edited = await lore.gm.fill("Stone folk", "History", LADDER + "\n-3: Smelly\n-2: Old")
    assert "Murdock · 3 of 8 facts" in edited.text
    assert (await lore.ann.type("/know trolls")).text == first.text + "\n• Smelly"


async def test_the_gm_rolls_for_the_party_and_each_player_gets_their_own_facts(lore):
    lore.dice.script(know=[11, 11])
    rolled = await lore.gm.tap("Roll for the party")
    assert rolled.public.startswith("The party tries to recall trolls")
    assert "Murdock · 5 of 6 facts" in rolled.text
    assert last_dm(lore.ann).endswith("• Fear sunlight\n• Hoard gold")
    assert last_dm(lore.bob) == "Hilda recalls: trolls\n• Big"
    assert "Hoard" not in "".join(map(text_of, lore.bob.sees()))
    await lore.ann.tap("Share")
    assert lore.posts()[-1].startswith("Murdock shares: trolls\n• Big")
    assert "shared that already" in (await lore.ann.tap("Share")).text
    assert "Stored roll" in (await lore.gm.type("/topic roll trolls")).text


async def test_a_player_whose_dms_are_closed_can_still_fetch_their_facts(lore):
    lore.ann.close_dms()
    lore.dice.script(know=[15, 15])
    await lore.gm.type("/topic roll trolls")
    await restart(lore)
    for fetched in (await lore.ann.tap("What do I know?"), await lore.ann.type("/inbox")):
        assert "• Big\n• Hungry" in fetched.text
        assert not fetched.public
    assert "Murdock shares" in (await lore.ann.tap("Share")).public
    assert "nothing comes to mind" in (await lore.bob.tap("What do I know?")).text
    assert (await lore.add_player("Cy").tap("What do I know?")).refused


async def test_a_player_with_two_characters_fetches_both(lore):
    await lore.ann.type("/character set name:Dai stats:IQ 12, History-16")
    lore.dice.script(know=[10, 10, 10])
    await lore.gm.type("/topic roll trolls")
    mine = await lore.ann.tap("What do I know?")
    assert sorted(mine.buttons) == ["Share for Dai", "Share for Murdock"]
    assert "Serve the Duke" in (await lore.ann.tap("Share for Dai")).public


async def test_share_never_posts_a_fact_that_the_player_has_not_seen(lore):
    lore.dice.script(know=[15])
    await lore.ann.type("/know trolls")
    await lore.gm.type("/topic edit trolls")
    await lore.gm.fill("trolls", "History", LADDER + "\n-5: One is your father")
    stale = await lore.ann.tap("Share")
    assert "your father" in stale.text
    assert not lore.posts()
    assert "your father" in (await lore.ann.tap("Share")).public


async def test_a_new_question_goes_to_the_gm_who_sets_commonness_and_mismatch(table):
    asked = await table.ann.type("/know topic:Who fences jewels here? skill:Streetwise")
    assert "nothing comes to mind yet" in asked.text
    assert "Murdock asks what they know" in (await table.gm.type("/gm")).text
    assert (await table.gm.tap("Set the roll")).boxes["Skills"]["value"] == "Streetwise"
    assert (await table.gm.fill("Streetwise -2", "rare", "+1", "Old Maggie")).refused
    await table.gm.tap("Fix it")
    table.dice.script(know=[9])
    await table.gm.fill("Streetwise -2", "16%")
    why = await table.gm.tap("Why?")
    assert "Streetwise 13, commonness −3, mismatch −2, linked topic +1 = 9" in why.text
    assert last_dm(table.ann).endswith("• Old Maggie")
    assert any("Answered." in text_of(dm) for dm in table.gm.dms())
    assert "asks what" not in (await table.gm.type("/gm")).text


@pytest.mark.parametrize(("roll", "told"), [(11, "You know this"), (12, "nothing comes to mind")])
async def test_with_a_skill_named_one_pick_rolls_yes_or_no(table, roll, told):
    await table.ann.type("/know topic:Is the inn safe? skill:Streetwise")
    table.dice.script(know=[roll, 3])
    assert "vs 11" in (await table.gm.tap("26% of locals")).text
    assert told in last_dm(table.ann)
    again = await table.ann.type("/know is the inn safe")
    assert told in again.text
    assert "yet" not in again.text


async def test_new_wording_is_no_reroll(lore):
    lore.dice.script(know=[15, 3])
    await lore.ann.type("/know trolls")
    assert "yet" in (await lore.ann.type("/know troll")).text
    assert "Is it trolls?" in last_dm(lore.gm)
    assert "Stored roll" in (await lore.gm.tap("trolls")).text
    assert last_dm(lore.ann) == "Murdock recalls: troll\n• Big\n• Hungry"
    assert "• Big" in (await lore.bob.type("/know troll")).text


async def test_a_skill_that_the_topic_does_not_list_waits_for_the_gms_mismatch(lore):
    assert "yet" in (await lore.bob.type("/know topic:trolls skill:Carousing")).text
    assert "does not list that skill" in last_dm(lore.gm)
    await lore.gm.tap("Set the roll")
    assert "vs 9" in (await lore.gm.fill("Carousing", "4")).text


async def test_each_character_uses_their_best_skill_after_mismatch(table):
    await write(table, skills="Hidden Lore, streetw -4, Carousing -2", commonness="84%")
    table.dice.script(know=[10, 10])
    rolled = (await table.gm.type("/topic roll topic:trolls linked:-1")).text
    assert "Streetwise · 10 vs 11" in rolled
    assert "Carousing · 10 vs 13" in rolled


async def test_someone_with_no_skill_has_no_roll_to_lose(table):
    await write(table, skills="Hidden Lore")
    await table.ann.type("/know trolls")
    assert "no skill or default" in last_dm(table.gm)
    await table.gm.tap("They don't know")
    await table.ann.type("/character set name:Murdock stats:Hidden Lore-14")
    assert "• Big" in (await table.ann.type("/know trolls")).text


async def test_a_level_that_was_never_given_is_asked_of_the_gm_and_not_guessed(lore):
    cy = lore.add_player("Cy")
    await cy.type("/know the weather")
    await cy.fill("Dai", "11")
    assert "Dai · no roll yet" in (await lore.gm.type("/topic roll trolls")).text
    assert "yet" in last_dm(cy)
    await lore.gm.tap("Set the roll", on=lore.gm.dms()[-1])
    await lore.gm.fill()
    assert list((await lore.gm.tap("Continue")).boxes) == ["History"]
    assert "vs 15" in (await lore.gm.fill("15")).text
    assert "• Big" in last_dm(cy)


async def test_a_gms_know_resolves_at_once(lore):
    answer = await lore.gm.type("/know topic:trolls character:Murdock dice:12")
    assert "4 of 6 facts · History · 12 (entered) vs 12" in answer.text
    assert not answer.public
    assert last_dm(lore.ann).endswith("• Fear sunlight")
    assert "no rerolls" in (await lore.gm.type("/know topic:trolls character:Murdock dice:3")).text
    await lore.gm.type("/know topic:Who built the bridge? skill:Masonry")
    await lore.gm.tap("The whole party")
    lore.dice.script(know=[12, 12])
    rolled = await lore.gm.fill()
    assert "Hilda · knows" in rolled.text
    assert "Murdock · does not know" in rolled.text


async def test_a_quiet_roll_reaches_only_those_who_know_under_the_name_that_the_gm_used(lore):
    await write(lore, "The Duke is a vampire", facts="0: He shuns mirrors", aliases="the Duke")
    lore.dice.script(know=[10, 10])
    await lore.gm.type("/topic roll topic:the duke quietly:true")
    assert last_dm(lore.ann) == "Murdock recalls: the Duke\n• He shuns mirrors"
    assert not lore.posts()
    assert not lore.bob.dms()
    assert await lore.ann.suggestions("/know", "topic") == ["the Duke"]
    assert await lore.bob.suggestions("/know", "topic") == []


async def look_around(table):
    """Everything else that the players can try."""
    offered = []
    for player in (table.ann, table.bob):
        offered += await player.suggestions("/know", "topic")
        offered += await player.suggestions("/topic show", "topic")
        await player.type("/topic show trolls")
        await player.type("/topic new trolls")
        await player.type("/inbox")
        await player.type("/log")
    await table.ann.tap("Why?")
    return offered


async def test_twins_that_differ_in_the_facts_not_reached_look_the_same(twins):
    async def game(table, unreached):
        await write(table, skills="Research", facts="-6: Big\n-4: Hungry" + unreached)
        table.dice.script(know=[15, 12])
        await table.ann.type("/know trolls")
        await table.gm.type("/topic roll trolls")
        await table.bob.tap("What do I know?")
        await table.ann.tap("Share")
        return await look_around(table)

    first, second = await twins(game, "", "\n-2: Stupid\n+5: Serve the Duke")
    assert first == second


async def test_twins_that_differ_in_whether_a_topic_is_written_look_the_same(twins):
    async def game(table, skills):
        if skills:
            await write(table, skills=skills, facts="+9: Serve the Duke", aliases="ologs")
        table.dice.script(know=[10])
        for asked in ("trolls", "trolls", "ologs", "tro", "topic:trolls skill:Streetwise"):
            await table.ann.type(f"/know {asked}")
        await table.gm.type("/gm")
        await table.gm.tap("trolls")
        await table.gm.tap("Tell them" if skills == "Research" else "They don't know")
        await table.ann.type("/know trolls")
        await table.ann.type("/know topic:trolls skill:Lockpicking")
        return await look_around(table)

    first, *others = await twins(game, None, "Research", "Hidden Lore")
    assert others == [first, first]


async def test_why_shows_each_person_only_what_they_may_see(lore):
    await write(lore, "wargs", commonness="-1")
    lore.dice.script(know=[14])
    await lore.ann.type("/know wargs")
    why = (await lore.ann.tap("Why?")).text
    assert "Rolled on History 12." in why
    assert not {"14", "11", "commonness", "Stupid"} & set(why.split())
    assert (
        "History 12, commonness −1 = 11 · gives facts up to −3" in (await lore.gm.tap("Why?")).text
    )
    assert "wargs" in (await lore.ann.type("/log")).text
    assert "wargs" not in (await lore.bob.type("/log")).text


async def test_rolls_and_topics_are_exported_and_can_be_undone(lore):
    before = await state(lore)
    assert len(before["knowledge_topics"][0]["facts"]) == 6
    await lore.gm.type("/topic roll trolls")
    rolled = await state(lore)
    assert len(rolled["knowledge_rolls"]) == 2
    await lore.gm.type("/topic delete trolls")
    assert not (await state(lore)).get("knowledge_rolls")
    await lore.gm.undo()
    assert await state(lore) == rolled
    await lore.gm.undo()
    assert await state(lore) == before


async def test_a_mistake_names_its_line_and_loses_nothing(table):
    typed = "-2: Big\nHungry\n+1: Rich"
    for refused in (
        await write(table, facts=typed),
        await table.gm.type("/topic new name:trolls skills:History", facts=typed),
    ):
        assert "Line 2" in refused.text
        assert (await table.gm.tap("Fix it", on=refused)).boxes["Facts"]["value"] == typed


async def test_a_name_belongs_to_one_topic_and_a_typo_in_a_skill_is_pointed_out(lore):
    assert "already names" in (await lore.gm.type("/topic new Trolls")).text
    assert "already names" in (await write(lore, "ogres", aliases="trolls")).text
    assert "Nobody's sheet has Histroy" in (await write(lore, "ogres", "Histroy")).text


async def test_players_cannot_enter_dice_run_topics_or_flood_the_gm(lore):
    await lore.gm.type("/campaign settings player_dice:true")
    before = await state(lore)
    assert (await lore.ann.type("/know topic:trolls dice:3")).refused
    assert (await lore.ann.type("/know topic:trolls character:Hilda")).refused
    for command in ("list", "edit trolls", "delete trolls", "roll trolls"):
        assert "Only a GM" in (await lore.ann.type(f"/topic {command}")).text
    assert (await lore.ann.type("/topic new name:x skills:History facts:y")).refused
    assert await state(lore) == before
    answers = [await lore.ann.type(f"/know question {number}") for number in range(11)]
    assert [answer.refused for answer in answers] == [False] * 10 + [True]


async def test_the_longest_ladder_arrives_whole_and_stays_text(lore):
    name = "*@everyone* " * 8
    facts = [f"{number} " + "*_" * 35 for number in range(50)]
    await write(lore, name, facts="\n".join(f"-9: {fact}" for fact in facts))
    (file,) = (await lore.ann.type(f"/know {name}")).files
    assert (await file.read()).decode().splitlines() == [f"• {fact}" for fact in facts]
    shared = await lore.ann.tap("Share")
    assert shared.files
    assert "@everyone" not in shared.public


async def test_topics_are_listed_a_page_at_a_time(table):
    assert "/topic new" in (await table.gm.type("/topic list")).text
    for number in range(16):
        await table.gm.type(f"/topic new name:t{number:02} skills:IQ facts:-1: a; +{number}: b")
    assert "16 topics" in (await table.gm.type("/topic list")).text
    await table.gm.tap("More")
    assert "−1 · a\n+15 · b" in (await table.gm.tap("t15")).text


async def test_the_start_of_a_name_never_shows_players_the_rest_unasked(lore):
    await write(lore, "The Duke is a vampire", facts="-20: He is pale")
    assert not (await lore.gm.type("/know topic:the duke character:Murdock")).public
    assert (await lore.gm.tap("A new question")).form
    asked = await lore.gm.type("/topic roll topic:the duke")
    assert "Which name should players see" in asked.text
    await lore.gm.tap("the duke")
    assert "He is pale" in (await lore.ann.tap("What do I know?")).text
    assert "vampire" not in str([text_of(message) for message in lore.ann.sees()])


async def test_a_namesake_gets_no_new_roll_and_none_of_the_old_questions(lore):
    lore.dice.script(know=[15, 3])
    first = await lore.ann.type("/know trolls")
    await lore.ann.type("/know Who killed my father?")
    await lore.ann.type("/character delete Murdock")
    assert "father" not in (await lore.gm.type("/gm")).text
    await lore.ann.type("/character set name:Murdock stats:IQ 12, History-12")
    assert await lore.ann.suggestions("/know", "topic") == []
    assert (await lore.ann.type("/know trolls")).text == first.text


async def test_a_ladder_in_words_on_one_line_keeps_its_secrets_from_a_failed_roll(lore):
    facts = "Fail by 2: They are big; Success: They fear sun; Success by 3: The Duke is one"
    await lore.gm.type("/topic new", name="ogres", skills="History", facts=facts)
    lore.dice.script(know=[14])
    assert (await lore.ann.type("/know ogres")).text == "Murdock recalls: ogres\n• They are big"


async def test_a_fact_that_may_hold_another_is_put_to_the_gm_apart(table):
    typed = "0: It is old; crit: Tom spies"
    form = await table.gm.type("/topic new name:well skills:History", facts=typed)
    assert form.boxes["Facts, one on each line"]["value"] == "0: It is old\n+2: crit: Tom spies"
    assert "+5 · Tom spies" in (await table.gm.fill("0: It is old\n+5: Tom spies")).text


async def test_the_only_roll_waits_for_a_skill_that_was_never_asked_for(table):
    player = table.add_player("Cy")
    await player.type("/work lockpick")
    await player.fill("Sam", "14", "13")
    await write(table, "Vault", "Streetwise, Lockpicking -5", "0: Old\n+2: Rich")
    table.dice.script(know=[10])
    if (await player.type("/know vault")).form:
        await player.fill("10")
    assert not (await state(table))["knowledge_rolls"]
    assert list((await table.gm.type("/topic roll topic:Vault character:Sam")).boxes) == [
        "Streetwise",
        "IQ",
    ]
    assert "10 vs 13" in (await table.gm.fill("13")).text


async def test_a_plain_skill_serves_for_a_specialised_one(lore):
    await write(lore, "Bree", "History (Shire)")
    lore.dice.script(know=[10])
    await lore.ann.type("/know Bree")
    assert "10 vs 12" in last_dm(lore.gm)


async def test_the_party_button_asks_which_name_to_show(lore):
    await write(lore, "The Duke is a vampire", aliases="the Duke")
    assert "Which name" in (await lore.gm.tap("Roll for the party")).text
    assert "vampire" not in (await lore.gm.tap("the Duke")).public


async def test_a_question_that_is_the_same_topic_keeps_the_skill_that_was_named(lore):
    lore.dice.script(know=[10])
    await lore.ann.type("/know troll skill:Lockpicking")
    assert "does not list Lockpicking" in (await lore.gm.tap("trolls")).text
    await lore.gm.tap("Roll Lockpicking")
    assert "10 vs 14" in (await lore.gm.type("/topic show trolls")).text


async def test_undo_asks_before_it_takes_a_private_roll_and_skips_a_repeat(lore):
    lore.dice.script(know=[10])
    await lore.ann.type("/know trolls")
    await lore.ann.type("/know trolls")
    assert "Undo this?" in (await lore.gm.type("/undo")).text
    await lore.gm.tap("Undo it")
    assert not (await state(lore))["knowledge_rolls"]


async def test_undoing_a_topic_lists_the_rolls_that_were_made_on_it(lore):
    (newest, *_) = await lore.gm.suggestions("/undo", "entry")
    assert "Wrote the topic" in newest
    written = (await lore.gm.member.autocomplete(lore.channel, "undo", "entry", ""))[0]["value"]
    await lore.ann.type("/know trolls")
    assert "also undoes 1 later action" in (await lore.gm.type("/undo", entry=written)).text


async def test_one_decision_answers_everyone_who_asked_the_same_new_question(table):
    cy = table.add_player("Cy")
    await cy.type("/character set name:Cyril stats:IQ 12, Occultism-12")
    await cy.type("/know topic:wights skill:Occultism")
    await table.bob.type("/know ghouls")
    await table.bob.type("/know The wights?")
    await table.ann.type("/know wights")
    before = await state(table)
    table.dice.script(know=[5, 15])
    await table.gm.tap("Set the roll")
    ruled = await table.gm.fill("History", "", "", "They fear iron")
    assert "Murdock · knows" in ruled.text
    assert "Hilda · does not know" in ruled.text
    assert last_dm(table.ann).endswith("They fear iron")
    assert "The wights?" in last_dm(table.bob)
    assert "iron" not in "".join(map(text_of, table.bob.sees()))
    assert "iron" not in (await table.bob.type("/log")).text
    waiting = [each for each in (await state(table))["knowledge_inquiries"] if each["waiting"]]
    assert sorted(each["words"] for each in waiting) == ["ghouls", "wights"]
    assert any("does not list that skill" in text_of(card) for card in table.gm.dms())
    await table.gm.type("/undo")
    await table.gm.tap("Undo it")
    assert await state(table) == before
