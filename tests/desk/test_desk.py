import pytest

from bot.cogs.desk.gm_views.starting import STARTERS
from tests.tables import state

STARTS = {
    "A task": (["vault", "20 min", "Lockpicking"], "vault"),
    "A project": (["Gate", "3 weeks", "Masonry", "3 x Masonry-12 ST 11"], "Gate"),
    "A call for a roll": (["Per", "dark -3", "Murdock", "All"], "Per"),
    "A group check": (["Search"], "Search"),
    "A topic": (["trolls", "Streetwise", "0: They fear sunlight"], "Topic: trolls"),
    "A source": (["Annals", "Shape: reference"], "Annals"),
    "A crew": (["Masons", "3 x Masonry-12 ST 11"], "Masons"),
    "A downtime": (["6 months"], "6 months"),
    "Let time pass": (["3 days"], "3 days"),
    "An award": (["+3", "", "The abbey"], "The abbey"),
    "An adventure": (None, "template"),
}


async def test_the_desk_groups_what_waits_is_live_and_is_prepared(table):
    assert "Nothing is live" in (await table.gm.type("/gm")).text
    await table.gm.type("/task new name:crypt preset:lockpick points:50 hidden:true")
    await table.gm.type("/crew new name:Masons members:3 x Masonry-12")
    await table.gm.type("/topic new name:elves skills:History facts:0: They are old")
    await table.gm.type("/source new name:Annals shape:reference")
    await table.gm.type("/ask check:Per")
    await table.ann.type("/know trolls")
    waiting, live, prepared = (await table.gm.type("/gm")).text.split("\n\n")
    assert "Waiting for you\ntrolls" in waiting
    assert "Live\nPer" in live
    assert "Prepared\ncrypt" in prepared
    assert "1 topic · /topic list\n1 source · /source list\n1 crew · /crew list" in prepared


@pytest.mark.parametrize("label", [starter.label for starter in STARTERS.values()])
async def test_a_gm_starts_anything_from_the_desk(table, label):
    typed, expected = STARTS[label]
    await table.gm.type("/gm")
    answer = await table.gm.tap(label)
    if typed:
        answer = await table.gm.fill(*typed)
    assert not answer.refused, answer
    assert expected in answer.text


async def test_a_desk_form_takes_what_its_command_takes(table):
    await table.gm.type("/gm")
    await table.gm.tap("A project")
    more = "Crew size: 2\n\nhours: 4.5\nhidden: yes\nsetbacks: Mild\nregeneration: 1d-2"
    await table.gm.fill("Gate", "1,200 points", "", "3 x ST 11", more)
    (gate,) = (await state(table))["tasks"]
    assert (gate["points"], gate["useful_crew"], gate["workers"][0]["hours"]) == (1200, 2, 4.5)
    assert (gate["status"], gate["setbacks"], gate["regeneration"]) == ("hidden", "mild", [1, -2])


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("make it hard", "is not an option"),
        ("points: 5", "given twice"),
        ("pace: slow", "Use free, GM"),
        ("size: 0", "from 1 to 1,000"),
        ("channel: here", "cannot pick a channel"),
    ],
)
async def test_no_line_of_more_options_is_dropped(table, more, cause):
    await table.gm.type("/gm")
    await table.gm.tap("A task")
    assert cause in (await table.gm.fill("vault", "40", "", "", more)).text


@pytest.mark.parametrize("points", ["three", "99999999", " "])
async def test_a_bad_number_is_refused_and_the_form_comes_back(table, points):
    await table.gm.type("/gm")
    await table.gm.tap("An award")
    assert (await table.gm.fill(points, "", "The abbey")).refused
    assert (await table.gm.tap("Fix it")).boxes["What for"]["value"] == "The abbey"


async def test_an_open_form_is_of_no_use_to_a_former_gm(table):
    await table.gm.type("/campaign gm", user=table.bob.member)
    await table.bob.type("/gm")
    await table.bob.tap("An award")
    await table.gm.type("/campaign gm remove:true", user=table.bob.member)
    assert "Only a GM" in (await table.bob.fill("3")).text
    assert "Only a GM" in (await table.bob.tap("A task")).text
