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


async def test_an_export_names_the_crews_that_it_leaves_off_a_task(table):
    for name in ("Masons", "Porters"):
        await table.gm.type(f"/crew new name:{name} members:2 x ST 11")
    await table.gm.type("/project new name:wall attribute:ST points:5000 crew:Masons")
    assert "⚠️" not in (await table.gm.type("/adventure export")).text
    await table.gm.type("/task assign task:wall who:Porters")
    assert (await table.gm.type("/adventure export")).text.endswith("opened:\nPorters on wall")
