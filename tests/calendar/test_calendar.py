import pytest

from bot.demo.people import text_of
from tests.tables import restart, state

GATE = "/project new name:East Gate skill:Masonry attribute:ST duration:3 weeks crew:Masons"
DITCH = "/project new name:Ditch skill:none points:{} interval:hour crew:Diggers"
OAFS = "/project new name:Kiln skill:Masonry points:900 interval:hour crew:1 x Masonry-10"
CRITICAL, GOOD = 0, 2**63 + 2**62  # as one worker's draw


@pytest.fixture
async def colony(table):
    await table.gm.type("/crew new name:Masons members:20 x Masonry-12 ST 11")
    await table.gm.type("/crew new name:Diggers members:4 x ST 10")
    await table.gm.type(
        "/character set name:Balin npc:True stats:Leadership-20, Teaching-13, Masonry-16, IQ 12"
    )
    return table


async def tasks_of(table):
    return {task["name"]: task for task in (await state(table))["tasks"]}


async def character(table, name):
    return next(each for each in (await state(table))["characters"] if each["name"] == name)


async def advance(table, span, how="Approve"):
    await table.gm.type(f"/campaign time advance:{span}")
    return await table.gm.tap(how)


def said_in(channel, person):
    return "\n".join(map(text_of, channel.history(viewer=person.member)))


async def test_a_week_is_one_command_and_one_tap_and_one_undo(colony):
    gm = colony.gm
    made = await gm.type(f"{GATE} leader:Balin")
    assert "New project. Masonry, 1 day a round" in made.public
    waiting = await gm.type(
        "/project new name:Cistern skill:Masonry duration:1 week crew:Masons after:East Gate"
    )
    assert "waits for East Gate" in waiting.text
    assert "East Gate" not in waiting.public
    await gm.type(DITCH.format(9000))
    before = await state(colony)

    preview = await gm.type("/campaign time advance:1 week")
    assert "Ditch · 4 at work · 0 → about 448 of 9,000" in preview.text
    assert "Cistern · waits for East Gate" in preview.text
    assert not preview.public
    assert await state(colony) == before

    await restart(colony)
    account = await gm.tap("Approve", on=preview)
    tasks = await tasks_of(colony)
    assert [tasks[name]["rounds"] for name in ("East Gate", "Cistern", "Ditch")] == [7, 0, 56]
    assert f"{tasks['Ditch']['progress']} of 9,000" in account.text
    assert f"Ditch · +{tasks['Ditch']['progress']} progress\n7 days" in account.public
    assert "9,000" not in account.public
    assert account.public.count("Time passes") == 1
    assert "224 of 224 rolls" in (await colony.ann.tap("Why?")).text
    assert (await character(colony, "Masons 1"))["training"]["on_the_job"] == {"masonry": 56}

    await gm.undo()
    assert await state(colony) == before


async def test_a_second_tap_on_approve_is_refused(colony):
    await colony.gm.type(DITCH.format(9000))
    first = await colony.gm.type("/campaign time advance:1 day")
    await advance(colony, "1 day")
    assert "The clock has moved" in (await colony.gm.tap("Approve", on=first)).text
    assert (await tasks_of(colony))["Ditch"]["rounds"] == 8


async def test_a_change_of_crew_brings_the_preview_back_but_a_roll_does_not(colony):
    await colony.gm.type(DITCH.format(9000))
    preview = await colony.gm.type("/campaign time advance:1 day")
    await colony.gm.type("/task remove who:Diggers count:1")
    again = await colony.gm.tap("Approve", on=preview)
    assert "Look again" in again.text
    await colony.gm.type("/task round")
    await colony.gm.tap("Approve", on=again)
    assert (await tasks_of(colony))["Ditch"]["rounds"] == 8


async def test_one_crew_moves_along_a_chain(colony):
    await colony.gm.type(DITCH.format(20))
    await colony.gm.type("/project new name:Moat points:9000 crew:Diggers after:Ditch")
    assert "waits for other work" in (await colony.ann.type("/work Moat")).text
    assert "Waiting to start" in (await colony.ann.type("/task show Moat")).text
    account = await advance(colony, "3 days")
    assert "Day 1: Ditch is done" in account.public
    assert "2 days from day 2" in account.public
    assert (await tasks_of(colony))["Moat"]["rounds"] == 16
    assert "Live" in (await colony.ann.type("/task show Moat")).text


async def test_the_same_crew_cannot_work_two_jobs_and_the_order_decides(colony):
    gm = colony.gm
    await gm.type(DITCH.format(9000))
    await gm.type("/project new name:Moat points:9000 crew:Diggers")
    made = await gm.tap("Neither")
    assert "can give Moat 0 h of 8 h a day, since the order of projects puts Ditch" in made.text
    assert "has hours to spare" in (await gm.tap("Run shift", on=made)).text
    await gm.type("/task set task:Moat order:1")
    await gm.type("/task assign task:Moat who:Diggers hours:6")
    await gm.tap("Neither")
    preview = await gm.type("/campaign time advance:1 day")
    assert "can give Ditch 2 h of 8 h" in preview.text
    assert "Idle: Masons, Hilda and Murdock" in preview.text
    await gm.tap("Approve")
    why = (await colony.ann.tap("Why?")).text
    assert ("24 of 24 rolls" in why, "8 of 8 rolls" in why) == (True, True)


async def test_rounds_by_hand_put_a_project_ahead(colony):
    await colony.gm.type(DITCH.format(9000))
    await colony.gm.tap("Run shift")
    await colony.gm.tap("Run shift")
    assert "16 h of work ahead" in (await colony.gm.type("/task show")).text
    assert "8 days · 4 at work" in (await advance(colony, "10 days")).public
    assert (await tasks_of(colony))["Ditch"]["rounds"] == 80


async def test_no_channel_hears_of_anothers_work(colony):
    mine = colony.guild.create_text_channel("mine")
    await colony.gm.type(DITCH.format(9000))
    await colony.gm.type("/project new name:Shaft points:900 crew:2 x ST 12", channel=mine)
    await advance(colony, "2 days")
    assert "Shaft" not in said_in(colony.channel, colony.ann)
    assert "Ditch" not in said_in(mine, colony.ann)
    assert "Shaft · +" in said_in(mine, colony.ann)
    here, there = colony.channel.history()[-1], mine.history()[-1]
    assert "Shaft" not in (await colony.ann.tap("Why?", on=here)).text
    assert "Ditch" not in (await colony.ann.tap("Why?", on=there)).text
    assert "Shaft" not in (await colony.ann.type("/log")).text
    await colony.gm.undo()
    assert "Shaft · +" not in said_in(mine, colony.ann)
    assert "Ditch · +" not in said_in(colony.channel, colony.ann)


async def test_each_setback_that_stops_the_clock_costs_one_tap(colony):
    await colony.gm.type(DITCH.format(9000))
    await colony.gm.type(OAFS)
    colony.dice.script(**{"work on Kiln": [*[GOOD] * 9, CRITICAL, CRITICAL, *[GOOD] * 45]})
    stopped = await advance(colony, "1 week", "Until something happens")
    assert "The clock stops after 2 days" in stopped.text
    assert "5 days still to go" in stopped.text
    assert [task["rounds"] for task in (await tasks_of(colony)).values()] == [16, 16]
    second = await colony.gm.tap("Total +10%", on=stopped)
    rest = await colony.gm.tap("Tool breaks", on=second)
    assert "Time passes: 5 days" in rest.public
    tasks = await tasks_of(colony)
    assert (tasks["Kiln"]["points"], tasks["Kiln"]["rounds"], tasks["Ditch"]["rounds"]) == (
        990,
        56,
        56,
    )


async def test_a_mild_setback_can_be_swapped(colony):
    await colony.gm.type(OAFS)
    colony.dice.script(**{"work on Kiln": [CRITICAL, *[GOOD] * 7], "setback on Kiln": [1]})
    account = await advance(colony, "1 day")
    assert "1 setback (total +7)" in account.text
    await colony.gm.tap("Kiln", on=account)
    await colony.gm.tap("Distraction")
    assert (await tasks_of(colony))["Kiln"]["points"] == 900


async def test_a_downtime_that_is_stopped_goes_on_with_its_plans(colony):
    await colony.gm.type(DITCH.format(20))
    await colony.gm.type("/downtime open span:20 days")
    await colony.ann.tap("Make my plan")
    await colony.ann.fill("Masonry, 10 h, 10 days")
    await colony.gm.type("/downtime preview")
    stopped = await colony.gm.tap("Until something happens")
    assert "Masonry: study goes on" in stopped.public
    colony.dice.script(learning=[8])
    ended = await colony.gm.tap("Go on", on=stopped)
    assert "Downtime is over" in ended.public
    assert "8 vs 8" in (await colony.ann.tap("Why?")).text
    assert not (await state(colony)).get("downtime_plans")


async def test_a_plan_takes_a_project_beside_study_and_carries_on(colony):
    await colony.gm.type(f"{GATE} leader:Balin interval:hour setbacks:ignore")
    await colony.gm.type("/downtime open span:1 week")
    await colony.ann.tap("Make my plan")
    kept = await colony.ann.fill("East Gate, 6 h\nMasonry, 10 h, with Balin", "Yes")
    assert "East Gate · 6 h a day on the project · 42 h in 7 days" in kept.text
    preview = await colony.gm.type("/downtime preview")
    assert "Balin can teach Masonry for 8 h of 10 h a day" in preview.text
    assert "Murdock +" in (await colony.gm.tap("Approve")).public
    assert "Murdock +" in (await advance(colony, "1 week")).public
    training = (await character(colony, "Murdock"))["training"]
    assert training["on_the_job"] == {"masonry": 14 * 6}
    assert training["unrolled"] == {"masonry": 14 * (2 * 8 + 2)}
    assert "followed whenever time passes" in (await colony.ann.type("/downtime plan")).text
    await colony.ann.tap("Stop it")
    assert "Murdock" not in (await advance(colony, "1 day")).public


@pytest.mark.parametrize(
    ("plan", "cause"),
    [("Ditch, 9 h", "a day holds 8 h of them"), ("Ditch, 4 h, with Balin", "takes only hours")],
)
async def test_a_project_line_that_cannot_be_is_refused(colony, plan, cause):
    await colony.gm.type(DITCH.format(900))
    await colony.gm.type("/downtime open span:1 week")
    await colony.ann.tap("Make my plan")
    assert cause in (await colony.ann.fill(plan)).text


async def test_a_player_proposes_a_project_and_the_gm_allows_it_in_one_form(colony):
    await colony.ann.type("/project propose name:Lock shop skill:Lockpicking about:By the gate")
    assert "proposed by Murdock" in (await colony.gm.type("/gm")).text
    await colony.gm.tap("Size and allow")
    await colony.gm.fill("2 weeks")
    assert "New project. Lockpicking, 1 day a round. On it: Murdock" in said_in(
        colony.channel, colony.ann
    )
    assert "Murdock +" in (await advance(colony, "1 week")).public
    await colony.bob.type("/project propose name:Still")
    await colony.gm.tap("Decline")
    assert "not now to Hilda's project, Still" in text_of(colony.bob.dms()[-1])


async def test_someone_with_no_character_can_propose_a_project(table):
    cy = table.add_player("Cy")
    form = await cy.type("/project propose name:Raft skill:Carpentry")
    assert list(form.boxes) == ["Character's name", "Carpentry", "ST", "IQ"]
    assert "The GM has your proposal" in (await cy.fill("Cyril", "12", "11")).text
    await table.gm.tap("Size and allow")
    assert "Raft · live" in (await table.gm.fill("1 week")).text
    assert "Cyril +" in (await advance(table, "3 days")).public


@pytest.mark.parametrize(
    ("skill", "stats"),
    [("skill:carpentr", ["12", "11"]), ("skill:Carpentry", ["", "11", "13"]), ("", ["11"])],
)
async def test_a_proposal_asks_its_player_for_the_numbers_and_not_the_gm(table, skill, stats):
    cy = table.add_player("Cy")
    await cy.type("/roll DX")
    await cy.fill("Cyril", "12")
    await cy.type(f"/project propose name:Raft {skill}".strip())
    assert "The GM has your proposal" in (await cy.fill(*stats)).text
    await table.gm.tap("Size and allow")
    assert "Raft · live" in (await table.gm.fill("1 week")).text


async def test_a_duration_with_nobody_named_can_be_for_a_crew(colony):
    await colony.gm.type("/project new name:Ditch duration:1 week interval:day")
    assert "Working: Diggers ×4" in (await colony.gm.tap("Diggers (put this crew on it)")).text
    picked = (await tasks_of(colony))["Ditch"]["points"]
    await colony.gm.type("/task end Ditch")
    await colony.gm.type("/project new name:Moat duration:1 week interval:day crew:Diggers")
    assert (await tasks_of(colony))["Moat"]["points"] == picked


async def test_a_crews_plan_keeps_count_of_its_days_from_span_to_span(colony):
    await colony.gm.type("/project new name:Ditch points:9000")
    await colony.gm.type("/project new name:Moat points:9000 crew:Diggers hours:7")
    await colony.gm.type("/downtime open span:10 days")
    await colony.gm.type("/downtime plan who:Diggers")
    await colony.gm.fill("Ditch, 1 h\nMasonry, 8 h, 8 days\nCarpentry, 8 h, 3 days", "No", "Yes")
    await colony.gm.type("/downtime preview")
    await colony.gm.tap("Approve")
    (plan,) = (await state(colony))["downtime_plans"]
    assert [(line["skill"], line["days"]) for line in plan["lines"]] == [("Carpentry", 1)]
    await colony.gm.type("/task end Ditch")
    preview = await colony.gm.type("/campaign time advance:1 week")
    assert "Diggers plans to work on Ditch, which is not on the calendar" in preview.text
    assert "Carpentry 6 ×4 · 8 h alone" in preview.text


async def test_a_crewed_task_is_offered_a_place_on_the_calendar(colony):
    await colony.gm.type("/task new name:Ditch points:900 interval:hour crew:Diggers")
    passed = await colony.gm.type("/campaign time advance:1 day")
    assert "Time passes" in passed.public
    assert "Ditch is not on the calendar" in passed.text
    assert (await tasks_of(colony))["Ditch"]["rounds"] == 0
    await colony.gm.undo()
    await colony.gm.tap("Put it on the calendar", on=passed)
    await colony.gm.tap("Approve")
    assert (await tasks_of(colony))["Ditch"]["rounds"] == 8
    await colony.gm.type("/task set calendar:False")
    assert "Time passes" in (await colony.gm.type("/campaign time advance:1 day")).public


async def test_two_halves_of_a_day_make_one(colony):
    await colony.gm.type(DITCH.format(900))
    assert "as each day ends" in (await colony.gm.type("/campaign time advance:12h")).text
    await advance(colony, "12h")
    assert (await tasks_of(colony))["Ditch"]["rounds"] == 8


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("/task set task:Ditch after:Moat", "Ditch waits for Moat, which waits for Ditch"),
        ("/task set task:Ditch after:Ditch", "That makes a circle"),
        ("/task set task:Ditch interval:minute", "a project's lasts an hour or more"),
        ("/project new name:Lock preset:lockpick", "a project's lasts an hour or more"),
        ("/task set task:Ditch order:3", "from 1 to 2"),
        ("/task assign task:Ditch who:Diggers hours:9", "from 0.25 to 8 hours"),
        ("/campaign time advance:11 years", "10 years at a time"),
    ],
)
async def test_what_cannot_be_is_refused_and_changes_nothing(colony, command, cause):
    await colony.gm.type(DITCH.format(900))
    await colony.gm.type("/project new name:Moat points:900 after:Ditch")
    before = await state(colony)
    assert cause in (await colony.gm.type(command)).text
    assert await state(colony) == before


async def test_the_gm_is_told_when_what_a_project_waits_for_fails(colony):
    await colony.gm.type(DITCH.format(900))
    await colony.gm.type("/project new name:Moat points:900 crew:Diggers after:Ditch")
    await colony.gm.type("/task end task:Ditch")
    preview = await colony.gm.type("/campaign time advance:1 day")
    assert "Moat waits for Ditch, which is abandoned, so it will never start" in preview.text
    await colony.gm.tap("Start without it")
    await advance(colony, "1 day")
    assert (await tasks_of(colony))["Moat"]["rounds"] == 8


async def test_the_gm_is_told_when_a_leader_or_a_crew_is_deleted(colony):
    await colony.gm.type(f"{GATE} leader:Balin")
    await advance(colony, "2 days")
    progress_made = (await tasks_of(colony))["East Gate"]["progress"]
    await colony.gm.type("/character delete Balin")
    assert any("East Gate has lost its leader" in text_of(dm) for dm in colony.gm.dms())
    assert "has no leader" in (await colony.gm.type("/campaign time advance:1 day")).text
    await colony.gm.type("/crew delete Masons")
    assert any("has nobody left" in text_of(dm) for dm in colony.gm.dms())
    assert "nobody worked" in (await advance(colony, "1 day")).public
    assert (await tasks_of(colony))["East Gate"]["progress"] == progress_made


async def test_a_finished_projects_story_has_the_clocks_work_in_it(colony):
    await colony.gm.type(OAFS.replace("900", "200"))
    colony.dice.script(**{"work on Kiln": [CRITICAL, *[2**64 - 1] * 40], "setback on Kiln": [0]})
    await advance(colony, "1 week")
    trail = (await tasks_of(colony))["Kiln"]["schedule"]["trail"]
    assert [setbacks for *_, setbacks in trail] == [1, 0, 0, 0]
    assert "1 setback" in (await colony.gm.type("/task reveal Kiln")).public


async def test_a_new_crew_can_lose_the_clocks_last_hour(colony):
    await colony.gm.type(DITCH.format(9000))
    await advance(colony, "1 day")
    ditch = (await tasks_of(colony))["Ditch"]
    await colony.gm.type("/task assign who:4 x ST 12 replacing:Diggers")
    await colony.gm.tap("Lose an hour")
    lost = ditch["progress"] - (await tasks_of(colony))["Ditch"]["progress"]
    assert 4 <= lost == ditch["schedule"]["last_round"] <= 16


@pytest.mark.parametrize("how", ["Approve", "Until something happens"])
async def test_players_cannot_tell_a_total_or_a_hidden_project(twins, how):
    async def game(table, secret):
        points, has_hidden = secret
        await table.gm.type(
            f"/project new name:Wall skill:Masonry points:{points} crew:2 x Masonry-9 "
            "interval:hour visibility:blind"
        )
        await table.gm.type(f"/project new name:Road points:{points} crew:3 x ST 10")
        if has_hidden:
            await table.gm.type(
                "/project new name:Tunnel skill:Masonry points:9 crew:2 x Masonry-4 hidden:True"
            )
        await table.gm.type("/downtime open span:4 weeks")
        await table.ann.tap("Make my plan")
        await table.ann.fill("Tunnel, 4 h")
        await table.gm.type("/downtime preview")
        await table.gm.tap(how)
        await table.ann.tap("Why?")
        await table.ann.type("/log")
        await table.ann.type("/task list")
        return await table.ann.suggestions("/task set", "after")

    one, other = await twins(game, (5000, False), (9000, True))
    assert one == other
    assert "Road" in one


async def test_a_sheet_that_changes_after_a_preview_brings_a_new_preview(table):
    await table.gm.type("/project new name:Safe skill:Lockpicking points:900 crew:Murdock")
    preview = await table.gm.type("/campaign time advance:1 week")
    await table.ann.type("/character set name:Murdock stats:Lockpicking-25")
    again = await table.gm.tap("Approve", on=preview)
    assert (await tasks_of(table))["Safe"]["rounds"] == 0
    await table.ann.type("/roll Lockpicking")
    await table.gm.tap("Approve", on=again)
    assert (await tasks_of(table))["Safe"]["rounds"] == 56


async def test_the_clocks_mild_setbacks_come_in_its_account_and_not_by_dm(table):
    for name in "Wall", "Gate":
        await table.gm.type(
            f"/project new name:{name} skill:Masonry points:900 interval:hour crew:2 x Masonry-7"
        )
    await advance(table, "2 weeks")
    assert "setbacks" in table.gm.answers[-1].text
    assert not any("Setback:" in text_of(dm) for dm in table.gm.dms())


async def test_leaving_setbacks_to_the_bot_sets_the_clock_going_for_good(colony):
    await colony.gm.type(OAFS)
    colony.dice.script(**{"work on Kiln": [CRITICAL, *[GOOD] * 7, CRITICAL]})
    stopped = await advance(colony, "3 days", "Until something happens")
    await colony.gm.tap("Pick for me", on=stopped)
    kiln = (await tasks_of(colony))["Kiln"]
    assert (kiln["setbacks"], kiln["rounds"]) == ("mild", 24)
