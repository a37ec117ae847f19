"""Study asks for what it cannot know, and never guesses a skill or a level."""

import pytest


@pytest.fixture
async def sam(table):
    """A character from a form, of whom only Lockpicking and DX are known."""
    player = table.add_player("Cy")
    await player.type("/work lockpick")
    await player.fill("Sam", "14", "13")
    table.dice.script(learning=[3] * 9)
    return player


@pytest.mark.parametrize(
    ("level", "change"),
    [("14", "8 → 9 points, level still 14"), ("", "0 → 1 point, level 7 → 11")],
)
async def test_a_level_is_asked_for_with_its_attribute(sam, level, change):
    assert list((await sam.type("/learn skill:streetwise hours:200")).boxes) == ["Streetwise", "IQ"]
    assert f"Streetwise {change}" in (await sam.fill(level, "12")).public


async def test_a_skill_of_unknown_type_is_asked_its_level_too(sam):
    form = await sam.type("/learn skill:dowsing hours:200")
    assert list(form.boxes) == ["Dowsing", "Its type", "IQ"]
    assert "Dowsing 4 → 5 points, level still 14" in (await sam.fill("14", "DX/A")).public


@pytest.mark.parametrize(("level", "change"), [("12", "2 → 3 points"), ("", "0 → 1 point")])
async def test_a_technique_is_asked_for_with_its_skill(sam, level, change):
    form = await sam.type("/learn skill:Kicking Karate-2/H hours:200")
    assert list(form.boxes) == ["Kicking", "Karate"]
    assert f"Kicking (Karate) {change}" in (await sam.fill(level, "13")).public


async def test_one_form_asks_for_all_that_a_plan_lacks(table, sam):
    await table.gm.type("/downtime open 1 month")
    await sam.tap("Make my plan")
    await sam.fill("Streetwise 2h\nLockpicking 2h\nDowsing DX/A 1h\nDowsing 1h job\nCarousing 1h")
    form = await sam.tap("Continue")
    assert list(form.boxes) == ["Streetwise", "Dowsing", "Carousing", "IQ", "HT"]
    assert "Plan for Sam" in (await sam.fill("14", "", "", "12", "11")).text
    await table.gm.type("/downtime preview")
    digest = (await table.gm.tap("Approve")).public
    assert "Streetwise: 8 → 9 points, level still 14" in digest
    assert "Dowsing: 0 → 1 point, level 12" in digest


@pytest.fixture
async def gunman(table):
    stats = "Guns/TL8 (Pistol) DX/E [4]-15, Hidden Lore (Demons)-12"
    await table.ann.type("/character set name:Murdock", stats=stats)
    table.dice.script(learning=[3] * 9)
    return table.ann


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("guns (pistols)", "Guns/TL8 (Pistol)"),
        ("guns (pitsol) DX/E", "Guns/TL8 (Pistol)"),
        ("gun (pistol)", "Guns/TL8 (Pistol)"),
        ("Hidden Lore (demon)", "Hidden Lore (Demons)"),
    ],
)
async def test_a_slip_in_a_specialisation_is_asked_about(gunman, typed, meant):
    assert "Which do you mean?" in (await gunman.type(f"/learn skill:{typed} hours:200")).text
    assert f"Murdock · {meant} · 200 h" in (await gunman.tap(meant)).public


async def test_a_close_specialisation_can_still_be_a_new_skill(gunman):
    await gunman.type("/learn skill:Hidden Lore (Demon Lords) hours:200")
    assert "Hidden Lore (Demon Lords) 0 → 1 point" in (await gunman.tap("A new skill")).public


async def test_a_specialisation_that_is_plainly_another_is_not_asked_about(gunman):
    assert "Guns (Rifle) 0 → 1" in (await gunman.type("/learn skill:Guns (Rifle) hours:200")).public


async def test_a_plan_asks_about_a_slip_in_a_specialisation(table, gunman):
    await table.gm.type("/downtime open 1 month")
    await gunman.tap("Make my plan")
    assert (
        "Which do you mean?"
        in (await gunman.fill("guns (pistols) 2h\nHidden Lore (demon) 2h")).text
    )
    await gunman.tap("Guns/TL8 (Pistol)")
    assert "Plan for Murdock" in (await gunman.tap("Hidden Lore (Demons)")).text
    await table.gm.type("/downtime preview")
    digest = (await table.gm.tap("Approve")).public
    assert "Guns/TL8 (Pistol): 4 → 5 points" in digest
    assert "Hidden Lore (Demons): 2 → 3 points" in digest


async def test_a_crews_plan_asks_about_it_too(table):
    await table.gm.type("/crew new name:Monks members:3 x History (Shire)-12")
    await table.gm.type("/downtime open 1 month")
    await table.gm.type("/downtime plan Monks")
    assert "Monks has no skill called" in (await table.gm.fill("History (Shires) 2h")).text
    assert "History (Shire) · 2 h" in (await table.gm.tap("History (Shire)")).text


async def test_a_name_that_starts_another_skills_is_asked_about(table):
    await table.ann.type("/character set name:Murdock stats:Juggling Art-13")
    table.dice.script(learning=[3])
    assert "Which do you mean?" in (await table.ann.type("/learn Juggling hours:400")).text
    await table.ann.tap("A new skill")
    assert "Juggling 0 → 1 point" in (await table.ann.fill("DX/A")).public


async def test_a_mistyped_type_can_be_corrected_until_it_has_points(table):
    table.dice.script(learning=[18, 3])
    await table.gm.type("/learn skill:Dowsing IQ/H hours:100 character:Murdock")
    again = "/learn hours:400 character:Murdock skill:Dowsing"
    assert "It is DX/A" in (await table.gm.type(f"{again} DX/A")).public
    assert "has Dowsing as DX/A" in (await table.gm.type(f"{again} IQ/H")).text


async def test_an_npc_named_by_first_name_teaches_within_their_sheet(table):
    await table.gm.type("/character set name:Marta the Spy stats:Teaching-12 npc:true")
    await table.ann.type("/learn Lockpicking hours:400 teacher:Marta")
    assert "Marta has nothing more to teach" in (await table.gm.tap("Allow")).text


async def test_a_teacher_who_cannot_teach_costs_only_the_teaching(table):
    await table.gm.type("/character set name:Marta stats:IQ 12, Lockpicking-17 npc:true")
    await table.gm.type("/downtime open 6 months")
    await table.ann.tap("Make my plan")
    await table.ann.fill("Lockpicking 4h with Marta\nResearch 4 h")
    assert "will study Lockpicking alone" in (await table.gm.tap("Preview")).text
    table.dice.script(learning=[3] * 9)
    await table.gm.tap("Approve")
    assert "Lockpicking" in table.posts()[-1]
    assert "Research" in table.posts()[-1]


@pytest.mark.parametrize("more", [", 3 times a week", " on the job", " from Annals"])
async def test_words_after_a_teachers_name_are_not_part_of_it(table, more):
    await table.gm.type("/downtime open 6 months")
    await table.ann.tap("Make my plan")
    assert "more than a teacher" in (await table.ann.fill(f"Lockpicking 4h with Marta{more}")).text


async def test_an_hour_to_clear_rust_needs_no_time_or_approval(table):
    await table.ann.type("/learn Lockpicking hours:200")
    assert (await table.ann.type("/learn Lockpicking hours:1")).public


@pytest.mark.parametrize("teacher", ["marta", "master"])
async def test_a_teacher_is_posted_as_typed_whoever_the_npcs_are(table, teacher):
    await table.gm.type("/character set name:Master Vex stats:Teaching-14 npc:true")
    stats = "Teaching-14, Lockpicking-17"
    await table.gm.type(f"/character set name:Marta the Spy stats:{stats} npc:true")
    await table.ann.type(f"/learn Lockpicking hours:400 teacher:{teacher}")
    await table.gm.tap("Allow")
    assert f"with {teacher} ·" in table.posts()[-1]
