import csv
import io

from bot.demo.people import text_of
from tests.tables import restart, state


async def rows_of(answer):
    (file,) = answer.files
    return list(csv.DictReader(io.StringIO((await file.read()).decode("utf-8-sig"))))


async def plan(person, text, *more):
    await person.tap("Make my plan")
    return await person.fill(text, *more)


async def test_five_players_and_forty_npcs_play_a_downtime_across_a_restart(table):
    others = [table.add_player(name) for name in ("Cy", "Di", "Ed")]
    for player, name in zip(others, ("Corin", "Dara", "Edric"), strict=True):
        await player.type(f"/character set name:{name} stats:DX 11, IQ 10")
    await table.gm.type("/character set name:Marta stats:Teaching-13, Lockpicking-15 npc:true")
    await table.gm.type("/crew new name:Recruits members:40 x DX 11")
    opened = await table.gm.type("/downtime open 100 days")
    assert "Downtime: 3 months 10 days" in opened.public
    assert "800 h in 100 days" in (await plan(table.ann, "Lockpicking, 8 h, with Marta")).text
    await plan(table.bob, "Masonry 8 h job\nLeadership, 4 hours a day")
    await others[0].tap("Make my plan")

    await restart(table)
    await others[0].fill("Escape 4 h")
    await plan(others[1], "Stealth DX/A, 10 h, intensive, for 10 days")
    await plan(others[2], "")
    await table.gm.type("/downtime plan Recruits")
    await table.gm.fill("Spear DX/A, 8 h, teacher", "Yes")
    assert "Corin, Dara, Edric, Hilda, Murdock and Recruits" in text_of(table.gm.dms()[-1])

    before, posts = await state(table), len(table.posts())
    preview = await table.gm.type("/downtime preview")
    assert "Spear 6 ×40 · 800 h with a teacher · +3.9 points · likely level 12" in preview.text
    assert await state(table) == before
    table.dice.script(learning=[9] * 200)
    report = await table.gm.tap("Approve")

    (digest,) = table.posts()[posts:]
    assert "Lockpicking: 8 → 12 points, level 14 → 15" in digest
    assert "Stealth: 0 → 1 point, level 6 → 10" in digest
    assert "Recruits · Spear · +160 points · 40 at level 12" in digest
    assert not report.public.count("downtime.csv")
    assert len(await rows_of(report)) == 45
    assert "3 months 10 days since" in (await table.gm.type("/campaign time")).text
    assert "is over" in text_of(table.gm.dms()[-1])
    assert "That downtime is over" in (await table.ann.tap("Make my plan")).text
    assert "asked the GM" in (await table.ann.type("/learn Lockpicking hours:8")).text
    await table.gm.type("/undo")  # that request
    await table.gm.tap("Undo it")  # Ann's request was private
    await table.gm.undo()
    assert await state(table) == before


async def test_a_downtime_is_approved_only_once_and_only_as_it_was_previewed(table):
    await table.gm.type("/downtime open 1 month")
    early = await table.gm.type("/downtime preview")
    assert "No plan yet from Hilda and Murdock" in early.text
    await plan(table.ann, "Lockpicking 16 h intensive")
    assert "Look again" in (await table.gm.tap("Approve", early)).text
    second = await table.gm.type("/downtime preview")
    await table.gm.tap("Approve", second)
    assert "That downtime is over" in (await table.gm.tap("Approve")).text
    assert "1 month since" in (await table.gm.type("/campaign time")).text


async def test_a_plan_that_does_not_fit_is_refused_and_comes_back_filled_in(table):
    await table.gm.type("/downtime open 1 month")
    typed = "Lockpicking 10 h\nResearch 8 h"
    assert "needs 18 h in one day" in (await plan(table.ann, typed)).text
    box, _carries_on = (await table.ann.tap("Fix it")).boxes.values()
    assert box["value"] == typed
    assert "type of “Juggling”" in (await table.ann.fill("Juggling 2 h")).text
    await table.ann.tap("Fix it")
    await table.ann.fill("Juggling DX/E 2 h")
    box, _carries_on = (await table.ann.tap("Change it")).boxes.values()
    assert box["value"] == "Juggling DX/E 2 h"


async def test_the_preview_warns_of_plans_that_will_not_work(table):
    await table.gm.type("/character set name:Fraud stats:Teaching-9 npc:true")
    await table.gm.type("/downtime open 1 month")
    await plan(table.ann, "Lockpicking 8 h with Fraud")
    await plan(table.bob, "Masonry 8 h with Wystan")
    preview = (await table.gm.type("/downtime preview")).text
    assert "Murdock will study Lockpicking alone. A teacher needs Teaching 12" in preview
    assert "Wystan has no sheet" in preview


async def test_npcs_stay_out_of_the_digest_unless_the_gm_says_so(twins):
    async def game(table, skill):
        await table.gm.type("/crew new name:Cultists members:3 x IQ 12")
        await table.gm.type("/downtime open 1 year")
        await table.gm.type("/downtime plan Cultists")
        await table.gm.fill(f"{skill} 8 h")
        await table.gm.type("/downtime preview")
        await table.gm.tap("Approve")
        await table.ann.type("/log")
        await table.ann.tap("Downtime is over")
        return await table.ann.suggestions("/downtime plan", "who")

    first, second = await twins(game, "Hidden Lore", "Disguise")
    assert first == second
    assert "Cultists" not in first


async def test_names_in_the_csv_cannot_become_formulas(table):
    await table.gm.type('/crew new name:=HYPERLINK("x") members:1 x DX 11')
    await table.gm.type("/downtime open 1 month")
    await table.gm.type('/downtime plan =HYPERLINK("x")')
    await table.gm.fill("@SUM DX/A, 8 h")
    await table.gm.type("/downtime preview")
    (row,) = await rows_of(await table.gm.tap("Approve"))
    assert [row[name][:2] for name in ("Character", "Plan", "Skill")] == ["'=", "'=", "'@"]


async def test_what_does_not_fit_on_a_card_comes_as_a_file(table):
    titles = [f"History ({'_*' * 12} {a}{b})" for a in "abcdefghij" for b in "abcdefghij"]
    stats = ", ".join(f"{title}-13" for title in titles)
    await table.ann.type("/character set name:Murdock", stats=stats)
    await table.gm.type("/campaign learning decay:true rust:on")
    assert len(await rows_of(await table.gm.type("/campaign time 200 years"))) == 106
    await table.gm.tap("Let the time pass")
    (file,) = table.channel.history()[-1].attachments
    assert (await file.read()).decode().count("(decay)") == 106
    assert (await table.ann.tap("Why?")).files


async def test_teaching_keeps_the_teachers_skills_in_use(table):
    await table.gm.type("/campaign learning decay:true")
    await table.gm.type(
        "/character set name:Marta stats:Teaching-13, Masonry-15, Writing-9 npc:true"
    )
    await table.gm.type("/downtime open 1 year")
    await plan(table.bob, "Masonry 8 h with Marta")
    await table.gm.type("/downtime preview")
    rows = await rows_of(await table.gm.tap("Approve"))
    assert [row["Skill"] for row in rows if row["Character"] == "Marta"] == ["Writing"]


async def test_only_the_gm_runs_a_downtime_and_one_at_a_time(table):
    assert "No downtime is open" in (await table.ann.type("/downtime plan")).text
    for span, cause in (("6", "not a span"), ("2h", "1 day to 10 years"), ("11 years", "10 years")):
        assert cause in (await table.gm.type(f"/downtime open {span}")).text
    before = await state(table)
    await table.gm.type("/downtime open 1 month")
    assert "is open" in (await table.gm.type("/downtime open 1 week")).text
    assert "Downtime of 1 month" in (await table.gm.type("/gm")).text
    for command in ("open 1 day", "preview", "cancel"):
        assert "Only a GM" in (await table.ann.type(f"/downtime {command}")).text
    assert (await table.ann.type("/downtime plan Hilda")).refused
    await plan(table.ann, "Lockpicking 1 h")
    assert "called off" in (await table.gm.type("/downtime cancel")).public
    assert await state(table) == before


async def test_with_rust_and_decay_off_time_simply_passes(table):
    answer = await table.gm.type("/campaign time 3 years")
    assert answer.public == "Time passes: 3 years."
    assert "vs 14" in (await table.ann.type("/roll Lockpicking")).public


async def test_rust_is_previewed_shows_as_a_modifier_and_wears_off(table):
    await table.gm.type("/campaign learning rust:on")
    await table.gm.type("/campaign time 3 months")
    await table.ann.type("/roll Streetwise")
    await table.gm.type("/campaign regular who:Murdock skills:resea")
    assert "Rust −2: Lockpicking\n" in (await table.gm.type("/campaign time 3 months")).text + "\n"
    assert "Rust −2: Lockpicking" in (await table.gm.tap("Let the time pass")).public
    uses = (await table.gm.type("/campaign regular Murdock")).text
    assert "Lockpicking · unused for 6 months · rust −2" in uses
    assert "Research · in regular use" in uses
    await table.ann.type("/roll Lockpicking")
    assert "Lockpicking 14, rust −2 = 12" in (await table.ann.tap("Why?")).text
    assert "vs 14" in (await table.ann.type("/roll Lockpicking")).public
    assert "vs 13" in (await table.ann.type("/roll Streetwise")).public


async def test_only_the_first_round_of_a_batch_is_rusty(table):
    await table.gm.type("/campaign learning rust:on")
    await table.gm.type("/campaign time 2 years")
    await table.gm.tap("Let the time pass")
    await table.gm.type(
        "/task new name:vault skill:Lockpicking attribute:DX points:900 interval:1s"
    )
    table.dice.script(work=[9, 10, 11])
    batch = await table.ann.type("/work task:vault rounds:3")
    assert (len(batch.messages), batch.buttons[0]) == (1, "Work again ×3")
    why = (await table.ann.tap("Why?")).text
    assert all(roll in why for roll in ("9 vs 10", "10 vs 14", "11 vs 14"))


async def test_rust_that_would_set_in_at_once_is_previewed(table):
    await table.gm.type("/campaign time 3 years")
    assert "6 skills would be rusty" in (await table.gm.type("/campaign learning rust:on")).text
    assert "Rust: off" in (await table.gm.type("/campaign learning")).text
    await table.gm.tap("Let them rust")
    assert "vs 9" in (await table.ann.type("/roll Streetwise")).public


async def test_decay_is_previewed_then_rolled_once(table):
    await table.gm.type("/campaign learning decay:true")
    await table.gm.type("/campaign regular who:Hilda skills:all")
    await table.gm.type("/campaign regular who:Murdock skills:Streetwise, Research")
    before = await state(table)
    spare = await table.gm.type("/campaign time 6 months")
    preview = await table.gm.type("/campaign time 6 months")
    assert "Lockpicking 14 · −1.0 points · 26% chance of a lower level" in preview.text
    assert (preview.public, await state(table)) == ("", before)
    table.dice.script(decay=[13])
    answer = await table.gm.tap("Let the time pass")
    assert "Lockpicking: 8 → 4 points, level 14 → 13 (decay)" in answer.public
    assert "decay 13 vs 12" in (await table.ann.tap("Why?")).text
    assert "have changed" in (await table.gm.tap("Let the time pass", spare)).text
    await table.gm.undo()
    assert await state(table) == before


async def test_a_skill_is_noted_once_for_each_move_of_the_clock(table):
    async def roll_writes():
        before = await state(table)
        await table.ann.type("/roll Lockpicking")
        return await state(table) != before

    assert [await roll_writes(), await roll_writes()] == [True, False]
    await table.gm.type("/campaign time 1 day")
    assert [await roll_writes(), await roll_writes()] == [True, False]


async def test_a_plan_shows_the_skill_that_a_name_was_taken_for_and_hints_at_a_typo(table):
    await table.gm.type("/downtime open 1 month")
    assert "Streetwise · 2 h a day" in (await plan(table.ann, "stre 2h")).text
    assert "Did you mean Lockpicking?" in (await plan(table.ann, "Lokpicking 2h")).text


async def test_the_gm_plans_for_a_crew_from_the_card(table):
    await table.gm.type("/crew new name:Recruits members:3 x DX 11")
    await table.gm.type("/downtime open 1 month")
    await table.gm.tap("Recruits", table.gm.dms()[-1])
    assert "Plan for Recruits" in (await table.gm.fill("Spear DX/A 8 h")).text


async def test_moving_the_clock_under_an_open_downtime_warns_that_both_count(table):
    await table.gm.type("/downtime open 1 month")
    answer = await table.gm.type("/campaign time 1 month")
    assert "A downtime is open" in answer.text
    assert not answer.public
    assert "Time passes" in (await table.gm.tap("Let the time pass")).public


async def test_a_skill_on_the_sheet_is_not_taken_to_name_a_teacher(table):
    await table.gm.type("/campaign learning method:ledger")
    await table.ann.type("/learn skill:Speak with Animals IQ/H spell hours:400")
    await table.gm.type("/downtime open 1 month")
    answer = await plan(table.ann, "Speak with Animals 2 h\nLockpicking with Marta 2 h")
    assert "Speak with Animals · 2 h a day alone" in answer.text
    assert "Lockpicking · 2 h a day with Marta" in answer.text


async def test_study_with_a_book_is_not_taken_for_a_teacher_with_no_limit(table):
    await table.gm.type("/source new name:Annals block:Base time: 2h; Knows: History-13")
    await table.gm.type("/downtime open 1 month")
    assert "3 h a day from Annals" in (await plan(table.ann, "History 3h with annals")).text
    assert "3 h a day from Annals" in (await plan(table.ann, "History 3h with the Annals")).text


async def test_a_plan_warns_of_an_extreme_skill_that_it_leaves_without_upkeep(table):
    await table.gm.type("/campaign learning decay:true")
    await table.ann.type("/character set name:Murdock stats:Escape-23")
    await table.gm.type("/downtime open 1 month")
    assert "add the line: Escape, upkeep" in (await plan(table.ann, "History 3h")).text
    assert "⚠️" not in (await plan(table.ann, "History 3h\nEscape, upkeep")).text


async def test_of_many_rolls_against_decay_why_shows_only_the_failures(table):
    await table.gm.type("/campaign learning decay:true")
    await table.ann.type("/character set name:Murdock stats:Escape-23")
    assert "/campaign regular" in (await table.gm.type("/campaign time 1 month")).text
    table.dice.script(decay=[5] * 20 + [15])
    await table.gm.tap("Let the time pass")
    assert "21 decay rolls, failing 15 vs 12 · −4 points" in (await table.ann.tap("Why?")).text


async def test_a_crews_plan_is_warned_about_by_the_crews_name(table):
    await table.gm.type("/character set name:Marta stats:Teaching-13 npc:true")
    await table.gm.type("/crew new name:Recruits members:3 x DX 11; 2 x DX 12")
    await table.gm.type("/downtime open 1 month")
    await table.gm.type("/downtime plan Recruits")
    answer = await table.gm.fill("Spear DX/A 8 h with Marta")
    assert (
        answer.text.count("nothing to teach")
        == answer.text.count("Recruits will study Spear alone")
        == 1
    )


async def test_a_plan_does_not_tell_a_player_what_a_source_knows(twins):
    previews = []

    async def game(table, knows):
        await table.gm.type("/campaign learning ceiling:attribute+0")
        await table.gm.type(f"/source new name:Bag End block:Base time: 2h; Knows: {knows}")
        await table.gm.type("/downtime open 1 month")
        await plan(table.ann, "Masonry 1h from bag\nLockpicking 1h from bag\nLockpicking 1h job")
        previews.append((await table.gm.type("/downtime preview")).text)

    first, second = await twins(game, "Masonry-15, Lockpicking-16", "Lockpicking-13")
    assert first == second
    assert "Work alone teaches Lockpicking up to 12" in first
    assert [preview.count("Bag End has nothing") for preview in previews] == [0, 2]
