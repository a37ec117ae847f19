"""What an import or an export cannot carry over is named."""

from tests.adventures.files import upload

JOB = "# Job\n## Project: Dig\n- points: 900\n- crew: 2 x ST 11\n## NPC: Ulf\nST 12"


async def test_an_edit_that_will_not_reach_a_running_task_is_named(table):
    edited = upload(JOB.replace("2 x ST 11", "Ulf"))
    await table.gm.type("/adventure import", file=upload(JOB))
    preview = (await table.gm.type("/adventure import", file=edited)).text
    assert "Change Project: Dig: crew 2 x ST 11 → Ulf\nProgress" in preview
    await table.gm.type("/adventure open name:Job part:Project: Dig")
    preview = (await table.gm.type("/adventure import", file=edited)).text
    assert "Dig, in play, will not take the new “crew”" in preview


async def test_an_export_keeps_every_crew_of_a_task_with_its_hours(table):
    gm = table.gm
    for name in ("Masons", "Porters"):
        await gm.type(f"/crew new name:{name} members:2 x ST 11")
    await gm.type("/character set name:Ulf stats:ST 13 npc:True")
    await gm.type("/project new name:wall attribute:ST points:5000 crew:Masons")
    await gm.type("/task assign task:wall who:Porters hours:4")
    await gm.type("/task assign task:wall who:Ulf")
    before = (await gm.type("/roster")).text
    data = await (await gm.type("/adventure export")).files[0].read()
    assert b"- also: Porters (4 h), Ulf" in data
    for _ in range(6):
        await gm.type("/undo")
    await gm.type("/adventure import", file=("wall.md", b"# wall\n" + data.partition(b"\n")[2]))
    await gm.type("/adventure open name:wall part:Project: wall")
    assert (await gm.type("/roster")).text == before
