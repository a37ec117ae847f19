import pytest

from bot.demo.people import text_of
from tests.tables import restart, state

PRIMER = "/source new name:Primer block:Base time: 2h; Teaching: {}; Knows: Lockpicking-{}"


async def test_one_command_gives_the_target_the_roll_and_what_to_change(table):
    table.dice.script(learning=[11])
    answer = await table.ann.type("/learn skill:lockp hours:200 mode:teacher")
    assert "Murdock · Lockpicking · 200 h with a teacher · 11 vs 11 · +1 point" in answer.public
    assert "On the sheet: Lockpicking 8 → 9 points, level still 14" in answer.public
    assert "Next level at 12 points" in answer.public
    assert (
        "200 h gives 10, with a teacher +1. Rolled 11 vs 11" in (await table.bob.tap("Why?")).text
    )


async def test_a_new_level_is_used_at_once_and_undone_with_the_study(table):
    before = await state(table)
    table.dice.script(learning=[9] * 4)
    answer = await table.ann.type("/learn skill:Lockpicking hours:400 also:600 teacher")
    assert "4 rolls · +4 points" in answer.public
    assert "level 14 → 15" in answer.public
    assert "vs 15" in (await table.ann.type("/roll Lockpicking")).public
    await table.gm.undo()  # that roll
    await table.gm.undo()
    assert await state(table) == before


async def test_what_the_bot_remembers_outlasts_a_change_to_the_sheet(table):
    table.dice.script(learning=[3])
    await table.ann.type("/learn skill:Lockpicking hours:100")
    await table.ann.type("/character set name:Murdock stats:ST 11")
    assert "asked the GM" in (await table.ann.type("/learn skill:Lockpicking hours:400")).text
    table.dice.script(learning=[3])
    await table.gm.tap("Allow")
    assert "9 → 10 points" in table.posts()[-1]


async def test_a_failure_changes_no_skill(table):
    table.dice.script(learning=[9])
    answer = await table.ann.type("/learn skill:Merchant hours:100")
    assert answer.public == "Murdock · Merchant · 100 h alone · 9 vs 8 · no point"
    assert "default IQ−5" in (await table.ann.type("/roll Merchant")).public


async def test_the_type_of_a_new_skill_is_asked_for_once(table):
    table.dice.script(learning=[18, 3])
    assert list((await table.ann.type("/learn skill:dowsing hours:100")).boxes) == ["Its type"]
    assert "is not a type" in (await table.ann.fill("tricky")).text
    await table.ann.tap("Fix it")
    assert "Dowsing · 100 h alone · 18 vs 8" in (await table.ann.fill("iq / hard")).public
    await table.gm.type("/campaign time 1 month")
    assert "0 → 1 point, level 10" in (await table.ann.type("/learn Dowsing hours:100")).public


async def test_a_first_study_that_failed_shows_as_no_level_yet(table):
    table.dice.script(learning=[18])
    await table.ann.type("/learn skill:Dowsing DX/A hours:100")
    sheet = (await table.ann.type("/character show")).text
    assert "Dowsing · no level yet" in sheet
    assert "0 pts" not in sheet


async def test_a_typo_is_offered_the_skill_it_may_have_meant(table):
    answer = await table.ann.type("/learn skill:Lokpicking hours:100")
    assert "Murdock has no skill called “Lokpicking”" in answer.text
    assert "Murdock · Lockpicking" in (await table.ann.tap("Lockpicking")).public


async def test_a_newcomer_is_asked_for_a_character(table):
    newcomer = table.add_player("Cy")
    table.dice.script(learning=[3])
    await newcomer.type("/learn skill:Escape hours:400")
    assert "Escape 0 → 1 point, level 7 → 11" in (await newcomer.fill("Dai", "", "13")).public


async def test_a_technique_stops_at_the_maximum_that_the_gm_sets(table):
    await table.gm.type("/campaign learning technique:By Touch technique_limit:2")
    table.dice.script(learning=[9] * 9)
    await table.ann.type("/learn skill:By Touch hours:2900")
    answer = await table.ann.fill("Lockpicking-5/H")
    assert "By Touch (Lockpicking) 0 → 3 points, level 9 → 11" in answer.public
    assert "maximum of 11" in (await table.ann.type("/learn skill:By Touch hours:8")).text


async def test_a_spell_keeps_its_magery(table):
    await table.ann.type("/character set name:Murdock stats:Advantages: Magery 2")
    table.dice.script(learning=[9])
    assert "level 12" in (await table.ann.type("/learn Light IQ/H spell hours:400")).public


async def test_repeating_the_command_cannot_farm_points(table):
    await table.ann.type("/learn skill:Lockpicking hours:2")
    again = await table.ann.type("/learn skill:Lockpicking hours:2")
    assert not again.public
    assert "I have asked the GM. No campaign time has passed" in again.text
    assert "already been asked" in (await table.ann.type("/learn skill:Lockpicking hours:2")).text
    assert len([dm for dm in table.gm.dms() if "Request to study" in text_of(dm)]) == 1
    await table.gm.tap("Not now")
    assert "not now: Murdock does not study Lockpicking" in table.posts()[-1]
    await table.gm.type("/campaign time 10 days")
    assert "room for 80 h" in (await table.ann.type("/learn skill:Lockpicking hours:81")).text
    assert "vs 7" in (await table.ann.type("/learn skill:Lockpicking hours:80")).public


async def test_the_gm_grants_the_story_bonus_with_one_tap_even_after_a_restart(table):
    await table.ann.type("/learn skill:Lockpicking hours:100 story:true")
    await restart(table)
    await table.gm.type("/gm")
    on_the_desk = await table.gm.tap("Murdock")
    table.dice.script(learning=[12])
    await table.gm.tap("Allow with story +4", table.gm.dms()[-1])
    assert "12 vs 12 · +1 point" in table.posts()[-1]
    assert "has been answered" in (await table.gm.tap("Allow without", on_the_desk)).text


async def test_a_campaign_can_have_the_gm_approve_all_study(table):
    await table.gm.type("/campaign learning approval:true method:rates")
    assert not (await table.ann.type("/learn skill:Lockpicking hours:100 mode:intensive")).public
    await table.gm.tap("Allow")
    assert "vs 16" in table.posts()[-1]


async def test_a_ledger_rolls_no_dice(table):
    await table.gm.type("/campaign learning method:ledger")
    answer = await table.ann.type("/learn skill:Lockpicking hours:250 mode:teacher")
    assert "+1 point" in answer.public
    assert "Ledger: 100 h of the next 400" in answer.public


async def test_the_ceiling_of_work_is_a_setting(table):
    await table.gm.type("/campaign learning ceiling:attribute+0")
    answer = await table.ann.type("/learn skill:Lockpicking hours:100 mode:job")
    assert answer.refused
    assert "up to 12" in answer.text


async def test_another_players_character_can_teach(table):
    learn = "/learn skill:Masonry hours:2000 teacher:hil"
    assert "needs Teaching 12" in (await table.ann.type(learn)).text
    await table.bob.type("/character set name:Hilda stats:Teaching-12")
    table.dice.script(learning=[9] * 25)
    answer = await table.ann.type(learn)
    assert "0 → 2 points, level 8 → 13" in answer.public
    assert "Hilda has nothing more to teach" in answer.public


async def test_naming_a_teacher_does_not_reveal_which_npcs_exist(twins):
    async def game(table, name):
        await table.gm.type(
            f"/character set name:{name} stats:Teaching-13, Lockpicking-16 npc:true"
        )
        await table.ann.type("/learn skill:Lockpicking hours:100 teacher:Marta")
        await table.gm.tap("Allow")
        assert "100 h with Marta" in table.posts()[-1]
        return await table.ann.suggestions("/learn", "teacher")

    first, second = await twins(game, "Marta", "Martha the Spy")
    assert first == second


async def test_with_a_source_the_target_goes_to_the_gm_alone(table):
    await table.gm.type(PRIMER.format(12, 15))
    table.dice.script(learning=[10], teaching=[9])
    answer = await table.ann.type("/learn skill:Lockpicking hours:100 source:prim")
    assert "100 h from Primer · rolled for the GM · +1 point" in answer.public
    assert "10 vs 10" in text_of(table.gm.dms()[-1])
    why = (await table.gm.tap("Why?", table.gm.dms()[-1])).text
    assert "200 h gives 10, the source's last level −1, Teaching +1 (9 vs 12)" in why


async def test_an_outgrown_source_is_refused_to_the_gm(table):
    await table.gm.type(PRIMER.format(12, 14))
    learn = "/learn skill:Lockpicking hours:100 source:Primer character:Murdock"
    answer = await table.gm.type(learn)
    assert answer.refused
    assert "Primer has nothing more to teach Murdock" in answer.text


@pytest.mark.parametrize("method", ["table", "ledger"])
async def test_a_player_cannot_tell_an_outgrown_source_from_a_failed_roll(twins, method):
    async def game(table, level):
        await table.gm.type(f"/campaign learning method:{method}")
        await table.gm.type(PRIMER.format(12, level))
        table.dice.script(learning=[17], teaching=[9])
        for _ in range(2):  # the second time, the hours have been used
            await table.ann.type("/learn skill:Lockpicking hours:100 source:Primer")
        told = "".join(map(text_of, table.gm.dms()))
        assert ("Primer has nothing more to teach Murdock" in told) == (level == 14)
        assert "no point" in table.posts()[-1]
        await table.ann.type("/log")
        await table.ann.type("/character show")

    outgrown, useful = await twins(game, 14, 18)
    assert outgrown == useful


async def test_an_npc_studies_in_private(table):
    await table.gm.type("/character set name:Spy stats:IQ 12 npc:true")
    answer = await table.gm.type("/learn skill:Disguise hours:100 character:Spy dice:8")
    assert "8 (entered) vs 8 · +1 point" in answer.text
    assert "Spy" not in "".join(table.posts()) + (await table.ann.type("/log")).text


async def test_bad_input_is_refused_and_changes_nothing(table):
    before = await state(table)
    for options, cause in [
        ("skill:Lockpicking hours:0", "more than 0"),
        ("skill:Lockpicking hours:-8", "more than 0"),
        ("skill:Lockpicking hours:1e9", "more than 20,000 hours"),
        ("skill:Lockpicking hours:8 also:-5 job", "more than 0"),
        ("skill:Lockpicking hours:8 also:lots", "gives no hours"),
        ("skill:Lockpicking hours:8 source:Nothing", "no source called"),
        ("skill:Lockpicking hours:8 teacher:Murdock", "their own teacher"),
        ("skill:Lockpicking hours:8 teacher:Hilda mode:job", "teacher or intensive"),
        ("skill:Lockpicking hours:8 dice:9", "only a GM enters real dice"),
        ("skill:Lockpicking hours:8 character:Hilda", "no character of yours"),
        ("skill:DX hours:8", "is an attribute"),
        ("skill:Kick [Karate-2/H] hours:8", "no level in Karate"),
    ]:
        answer = await table.ann.type(f"/learn {options}")
        assert answer.refused, options
        assert cause in answer.text
    for command in ("learning decay:true", "regular Murdock", "time 1 day"):
        assert "Only a GM" in (await table.ann.type(f"/campaign {command}")).text
    assert await state(table) == before


async def test_a_first_study_of_many_years_needs_the_gms_yes(table):
    answer = await table.ann.type("/learn skill:Lockpicking hours:20000 mode:intensive")
    assert "A first study has room for 2,920 h" in answer.text
    assert not answer.public


@pytest.mark.parametrize("name", ["Murdock", "Murdock II"])
async def test_deleting_and_remaking_a_character_earns_no_second_first_study(table, name):
    await table.ann.type("/learn skill:Lockpicking hours:400")
    await table.ann.type("/character delete Murdock")
    await table.ann.type(f"/character set name:{name} stats:IQ 12, Lockpicking-14")
    assert "was deleted" in (await table.ann.type("/learn skill:Lockpicking hours:400")).text
    await table.gm.tap("Allow")
    await table.gm.type("/campaign time 50 days")
    assert "vs 16" in (await table.ann.type("/learn skill:Lockpicking hours:400")).public


async def test_a_second_character_has_a_first_study_of_their_own(table):
    await table.ann.type("/learn skill:Lockpicking hours:400")
    await table.ann.type("/character set name:Dai stats:IQ 12")
    assert "Dai · Lockpicking" in (await table.ann.type("/learn Lockpicking hours:400")).public


async def test_an_hour_too_short_for_a_roll_uses_up_no_time(table):
    assert "too little" in (await table.ann.type("/learn skill:Lockpicking hours:1")).public
    assert "vs 8" in (await table.ann.type("/learn skill:Lockpicking hours:100")).public


async def test_study_that_is_typed_again_and_rolled_cannot_also_be_allowed(table):
    await table.ann.type("/learn skill:Lockpicking hours:8")
    await table.ann.type("/learn skill:Lockpicking hours:100")
    await table.gm.type("/campaign time 1 month")
    assert "vs 8" in (await table.ann.type("/learn skill:Lockpicking hours:100")).public
    assert "answered or replaced" in (await table.gm.tap("Allow")).text


async def test_a_request_replaces_only_one_for_the_same_skill(table):
    await table.gm.type("/campaign learning approval:true")
    for title in ("Lockpicking", "Research", "History", "Escape", "Writing"):
        await table.ann.type(f"/learn {title} hours:8")
    assert "5 requests" in (await table.ann.type("/learn Masonry hours:8")).text
    assert not (await table.ann.type("/learn History hours:40")).refused
    assert (await table.gm.type("/gm")).text.count("asks to study") == 5


async def test_the_gm_hears_that_a_teacher_had_no_sheet(table):
    await table.ann.type("/learn skill:Lockpicking hours:100 teacher:Marte")
    assert "Marte has no sheet" in (await table.gm.tap("Allow")).text
    assert "no sheet" not in table.posts()[-1]


async def test_the_table_sees_the_type_given_to_a_new_skill(table):
    table.dice.script(learning=[9])
    assert "It is DX/E" in (await table.ann.type("/learn Glima DX/E hours:400")).public
