import pytest

from tests.research.libraries import release, searched
from tests.tables import restart, state

SCHOLAR = "/character set name:Murdock stats:IQ 12, Writing-12, Teaching-13, History-15"
ANNALS = "/project new name:Annals character:Murdock makes:textbook: History"
LIBRARY = (
    "/source new name:Crypt block:Base time: 1h; "
    'Topics: trolls (none) "They hate the sun", gold (none) "Under the oak"'
)


@pytest.fixture
async def study(table):
    await table.ann.type(SCHOLAR)
    return table


async def source_called(table, name):
    return next((s for s in (await state(table)).get("sources", ()) if s["name"] == name), None)


async def advance(table, span):
    await table.gm.type(f"/campaign time advance:{span}")
    return await table.gm.tap("Approve")


@pytest.mark.parametrize(
    ("shape", "teaching", "modifier", "hours"),
    [("textbook", 12, 0, 2), ("Reference", 8, +2, 1), ("tutorial", 14, -2, 2)],
)
async def test_a_book_has_its_shape_and_its_authors_levels(study, shape, teaching, modifier, hours):
    made = await study.gm.type(ANNALS.replace("textbook", shape))
    assert "0 of 189" in made.text  # 60 days at 3.154
    assert "Writing on IQ · 1 day a round" in made.text
    await study.gm.type("/task end task:Annals how:finish")
    book = await source_called(study, "Annals")
    assert (book["teaching"], book["modifier"]) == (teaching, modifier)
    assert book["base_time"] == hours * 3600
    assert book["knows"] == [{"skill": "History", "level": 15, "modifier": 0}]


async def test_teaching_counts_at_its_default(table):
    await table.gm.type("/character set name:Sage npc:true stats:IQ 14, Writing-16, Law-13")
    await table.gm.type("/project new name:Code crew:Sage makes:tutorial: law")
    await table.gm.type("/task end task:Code how:finish")
    assert (await source_called(table, "Code"))["teaching"] == 14 - 5 + 2


async def test_the_gm_sees_it_first_and_then_others_search_and_study_it(study):
    gm, bob = study.gm, study.bob
    await gm.type(f"{ANNALS} points:5")
    before = await state(study)
    await advance(study, "1 month")
    assert "Annals" not in (await bob.type("/source list")).text
    assert (await bob.type("/learn skill:History hours:100 source:Annals")).refused
    assert "a new book" in (await gm.type("/gm")).text
    await gm.undo()
    assert await state(study) == before

    await advance(study, "1 month")
    await restart(study)
    await gm.tap("Edit")
    changed = await gm.fill("Base time: 3h\nTeaching: 12\nKnows: History-14")
    assert "History-14" in changed.text
    assert "Annals" not in (await bob.type("/source list")).text
    await gm.tap("Release it")
    assert "a textbook by Murdock" in (await bob.type("/log")).text
    assert not (await bob.type("/research topic:the old war source:Annals")).refused
    study.dice.script(learning=[3])
    assert "History" in (await bob.type("/learn skill:History hours:100 source:Annals")).public


async def test_it_has_the_level_of_the_day_on_which_it_is_finished(study):
    """Murdock goes on to a second project, on which he gains a level."""
    gm = study.gm
    await gm.type("/project new name:Style character:Murdock makes:textbook: Writing points:5")
    await gm.type(
        "/project new name:Copying skill:Writing points:900000 interval:day crew:Murdock "
        "after:Style setbacks:ignore"
    )
    await advance(study, "3 years")
    assert (await source_called(study, "Style"))["knows"][0]["level"] == 12
    assert "Writing-12" not in (await study.ann.type("/character show")).text.replace(" ", "-")


async def test_a_player_proposes_one_with_some_of_their_discoveries(study):
    gm, ann = study.gm, study.ann
    await gm.type(LIBRARY)
    for topic in ("trolls", "gold"):
        await searched(study, f"topic:{topic} source:Crypt")
    form = await ann.type("/project propose name:Memoirs makes:reference")
    assert form.boxes["Discoveries that it holds"]["value"] == "gold\ntrolls"
    await ann.fill("history", "Trolls")
    assert (await gm.tap("Size and allow")).boxes["How big is it?"]["value"] == "60 days"
    await gm.fill("1 point")
    study.dice.script(work=[5])
    assert "is done" in (await ann.type("/work Memoirs")).public
    await gm.tap("Release it")
    shown = (await gm.type("/source show Memoirs")).text
    assert "They hate the sun" in shown
    assert "oak" not in shown
    await study.bob.type("/research topic:trolls source:Memoirs")
    assert "They hate the sun" in await release(study)


async def test_after_a_wrong_result_the_gm_says_what_is_false(study):
    gm = study.gm
    await gm.type(ANNALS)
    study.dice.script(work=[18])
    await study.ann.type("/work Annals")
    await gm.tap("Wrong result")
    await gm.type("/task end task:Annals how:finish")
    await gm.tap("Say what is false")
    assert "does not say what a reader is told" in (await gm.fill("trolls")).text
    await gm.tap("Say what is false")
    card = await gm.fill("trolls: They love the sun", "History-9")
    assert "History-9" in card.text
    assert "wrong" not in card.text
    await gm.tap("Release it")
    await study.bob.type("/research topic:trolls source:Annals")
    assert "They love the sun" in await release(study)


async def test_it_never_replaces_a_source_and_outlives_its_author(study):
    gm = study.gm
    await gm.type("/source new name:Annals block:Base time: 9h")
    await gm.type(ANNALS)
    await study.ann.type("/character delete name:Murdock")
    await gm.type("/task end task:Annals how:finish")
    assert (await source_called(study, "Annals"))["base_time"] == 9 * 3600
    assert (await source_called(study, "Annals, by Murdock"))["knows"] == []


async def test_an_abandoned_project_makes_nothing(study):
    await study.gm.type(ANNALS)
    await study.gm.type("/task end task:Annals how:abandon")
    assert await source_called(study, "Annals") is None


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("character:Murdock makes:sonnet", "textbook"),
        ("character:Murdock makes:textbook: Alchemy", "has no Alchemy"),
        ("crew:3 x Writing-12 makes:textbook: Writing", "one author"),
    ],
)
async def test_slips_are_refused(study, options, cause):
    answer = await study.gm.type(f"/project new name:Annals {options}")
    assert answer.refused
    assert cause in answer.text
