import pytest

from bot.cogs.desk.gm_views.starting import STARTERS

STARTS = {
    "A task": (["vault", "Lockpicking", "DX", "20 min"], "vault"),
    "A project": (["Gate", "Masonry", "ST", "3 weeks", "3 x Masonry-12 ST 11"], "Gate"),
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
