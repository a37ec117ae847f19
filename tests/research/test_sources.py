from tests.research.libraries import BAG_END, card, searched
from tests.tables import restart, state


async def test_a_new_source_is_echoed_to_the_gm_alone(table):
    answer = await table.gm.type(
        "/source new name:Bag End block:Base time: 4h; Research: -2; Teaching: 12; "
        "Knows: History (Shire)-14, Hidden Lore-8 [+1]; Topics: trolls, wargs (Hidden Lore) [+2]"
    )
    assert not answer.public
    for part in (
        "Base time 4 h · Research −2 · Teaching 12",
        "History (Shire)-14 [+0]\nHidden Lore-8 [+1]",
        "trolls [+0] · subject left for later\nwargs [+2] · Hidden Lore",
    ):
        assert part in answer.text
    assert "Bag End" in (await table.ann.type("/source list")).text


async def test_a_source_is_made_by_form_or_from_a_shape(table):
    await table.gm.type("/source new Almanac")
    assert (
        "Base time 2 h" in (await table.gm.fill("Almanac", "Base time: 2h\nKnows:\nTopics:")).text
    )
    assert "Teaching 14" in (await table.gm.type("/source new name:Primer shape:tutorial")).text
    assert "already a source" in (await table.gm.type("/source new primer")).text


async def test_a_mistake_names_its_line_and_loses_nothing(table):
    typed = "Base time: 4h\nKnows: History\nTopics: " + ", ".join(
        f"t{n} (A, B)" for n in range(450)
    )
    answer = await table.gm.type("/source new name:Big", block=typed)
    assert "Line 2 (Knows): “History” is not a skill with a level" in answer.text
    _, first, rest = (box["value"] for box in (await table.gm.tap("Fix it")).boxes.values())
    assert first + rest == typed
    assert "450 topics" in (await table.gm.fill("Big", first.replace("History", "Law-9"))).text


async def test_editing_changes_what_is_typed_and_keeps_the_rest(table):
    await table.gm.type(BAG_END + "; Hidden: yes")
    edit = (
        "/source edit name:Bag block:Research: +1; Knows: Law-9; Topics: trolls [-1], wargs, elves"
    )
    shown = (await table.gm.type(edit)).text
    for part in (
        "4 h · Research +1",
        "Hidden Lore-8",
        "Law-9",
        "[−1] · Hidden Lore · answer written",
    ):
        assert part in shown
    assert "wargs [+2]" in shown
    await table.gm.tap("Edit")
    shown = (await table.gm.fill("Base time: 1h\nKnows: Law-10")).text
    assert "Hidden from players" in shown
    assert "3 topics" in shown
    assert "Hidden Lore-8" not in shown


async def test_a_topic_is_planted_by_form_and_comes_back_as_it_was(table):
    await table.gm.type(BAG_END)
    await table.gm.type("/source plant source:Bag End topic:maps")
    typed = ("maps\ncharts", "area knowledge", "+1", "", "- Road: North, then east.\nCave [-2]")
    planted = (await table.gm.fill(*typed)).text
    for part in ("Area Knowledge (Shire)", "Also called charts", "1. Road [+1]\n2. Cave [−2]"):
        assert part in planted
    before = await state(table)
    await table.gm.tap("Edit")
    await table.gm.fill()
    assert await state(table) == before
    assert "Found: Road" in await searched(table, "charts")


async def test_a_topic_is_marked_absent_rolled_once_and_forgotten(table):
    gm = table.gm
    await gm.type(BAG_END)
    await gm.type("/source absent source:Bag End topic:trolls modifier:+2")
    assert "Certainly not here after 4 h" in await searched(table, "trolls", research=[11])
    assert "for good" in (await gm.type("/source presence source:Bag End topic:trolls")).text
    await gm.type("/source forget source:Bag End topic:trolls")
    table.dice.script(presence=[8])
    await gm.type("/source presence source:Bag End topic:trolls")
    assert "8 vs 8" in (await gm.tap("Hidden Lore")).text
    assert "Found" in await searched(table, "trolls")


async def test_one_name_cannot_mean_two_topics(table):
    await table.gm.type(BAG_END)
    answer = await table.gm.type("/source plant source:Bag End topic:trolls aliases:wolves")
    assert "would mean both" in answer.text


async def test_a_waiting_card_follows_a_change_to_its_source(table):
    await table.gm.type(BAG_END)
    await table.ann.type("/research trolls")
    await table.gm.type("/source absent source:Bag End topic:trolls")
    assert "Certainly not here" in card(table)
    await table.gm.type("/source delete Bag End")
    assert "set aside" in card(table)


async def test_the_campaign_clock_closes_a_source(table):
    await table.gm.type(BAG_END + "; Closes: 3h")
    await table.gm.type("/campaign time advance:3h")
    assert "has closed" in (await table.ann.type("/research trolls")).text


async def test_a_revealed_source_is_announced(table):
    await table.gm.type(BAG_END + "; Hidden: yes")
    assert await table.ann.suggestions("/research", "source") == []
    assert "Bag End" in (await table.gm.type("/source reveal Bag End")).public
    assert await table.ann.suggestions("/research", "source") == ["Bag End"]


async def test_a_source_is_exported_and_loaded_in_another_campaign(table):
    gm = table.gm
    await gm.type(BAG_END + "; Series: maps = Road, Cave [-2]; Absent: elves")
    await gm.type("/source presence source:Bag End topic:battle subject:History")
    (file,) = (await gm.type("/source export Bag End")).files
    upload = (file.filename, await file.read())
    assert "already a source" in (await gm.type("/source import", file=upload)).text
    elsewhere = table.guild.create_text_channel("second")
    await gm.type("/campaign start name:Second", elsewhere)
    assert "5 topics" in (await gm.type("/source import", elsewhere, file=upload)).text
    (again,) = (await gm.type("/source export Bag End", elsewhere)).files
    assert await again.read() == upload[1]


async def test_a_file_that_is_not_a_source_is_refused(table):
    for data, cause in ((b'{"a": 1}', "not a source"), (b"\xff\xfe", "UTF-8"), (b"", "base time")):
        assert cause in (await table.gm.type("/source import", file=("a.json", data))).text
    assert "Only a GM" in (await table.ann.type("/source import", file=("a.txt", b"x"))).text


async def test_a_thousand_topics_with_the_longest_names_fit_discord(table):
    gm, stars = table.gm, "*" + "_" * 45
    skills = ", ".join(f"s{n}{stars}-14 [+2]" for n in range(50))
    topics = "\n".join(f"- t{n:03}{stars}{stars} aka o{n}{stars} (s1{stars})" for n in range(999))
    block = f"Time: 1h\nKnows: {skills}\nTopics:\n{topics}\n- long (none): {'_' * 1500}"
    assert (
        "1,000 topics" in (await gm.type("/source import", file=("Big.txt", block.encode()))).text
    )
    await restart(table)
    assert "Page 2 of 67" in (await gm.tap("More")).text
    assert len(await gm.suggestions("/research", "topic", "t")) == 25
    assert "_" * 1500 in await searched(table, "long")
    await table.ann.type(f"/research t500{stars}{stars[1:]}")
    await gm.tap("Decide")
    await gm.tap("Same as")
    await gm.type("/source edit Big")
    assert "1,000 topics" in (await gm.fill()).text
    before = await state(table)
    await gm.type("/source delete Big")
    assert (await state(table))["source_topics"] == []
    await gm.undo()
    assert await state(table) == before


async def test_a_group_of_forty_can_search(table):
    await table.gm.type(BAG_END)
    await table.gm.type("/crew new name:Clerks members:40 x Research-11")
    await table.gm.type("/group new skill:Research method:split")
    await table.gm.tap("Clerks")
    assert "and 39 others" in (await table.gm.type("/group research trolls")).public
    assert "Clerks 40" in (await table.gm.tap("Why?")).text


async def test_only_a_gm_keeps_sources(table):
    await table.gm.type(BAG_END)
    for command in (
        "new name:X",
        "new name:X shape:crowd",
        *(f"{verb} Bag End" for verb in ("edit", "show", "hide", "reveal", "delete", "export")),
        *(f"{verb} source:Bag topic:trolls" for verb in ("plant", "absent", "presence", "forget")),
        "close name:Bag End after:now",
    ):
        assert "Only a GM" in (await table.ann.type(f"/source {command}")).text


async def test_no_break_spaces_in_a_block_read_as_spaces(table):
    block = 'Base time: 2h\nTopics: old mill (Area Knowledge) [+2] "It is haunted."'
    file = ("Notes.txt", block.replace(" ", "\xa0").encode())
    shown = (await table.gm.type("/source import", file=file)).text
    assert "old mill [+2] · Area Knowledge · answer written\n> It is haunted." in shown
