"""The demo page's reading of commands, its Markdown and its server, with no browser."""

from datetime import UTC, datetime

import aiohttp
import pytest

from bot.cogs.help.player_views.help import pages
from bot.demo.page.commands import command_in, read_command
from bot.demo.page.markdown import Surroundings, to_html
from bot.demo.page.server import serving
from bot.demo.page.stage import Stage
from bot.demo.scenery import scene_named
from rules.errors import Refusal
from tests.everything import EXAMPLE

AROUND = Surroundings({7: "table", 8: "<Ann>"}, datetime.fromtimestamp(1000, UTC))
SLIPS = {
    "/wrok door": "Did you mean /work",
    "/task": "goes on with one of these: new",
    "/roll": "needs its check",
    "/learn lockpicking for a while": "needs its hours. Type /learn skill:… hours:…",
    "/gm please": "takes nothing after its name",
    "/task new name:vault ponts:400": "Did you mean points",
    "/task new name:vault ponts: 400": "Did you mean points",
    "/task new name:vault total:400": "has no option “total”",
    "/task new name:vault points:lots": "takes a whole number",
    "/task new name:vault points:": "Nothing follows points",
    "/task new vault name:door": "name is given twice",
    "/roll DX secret:perhaps": "choices are True and False",
    "/campaign gm Zed": "@Ann, @Bob and @GM",
    "/campaign import": "Attach it",
    "/roll " + "x" * 7000: "check holds [0-9,]+ characters, and that is 7,000",
    "/work door\n/task new points:400": "one at a time",
}


async def test_commands_are_read_as_the_docs_print_them(empty_table):
    table = empty_table

    def read(typed):
        return read_command(command_in(typed), table, table.gm)

    assert read(" `/Work lockpick` ") == ("work", {"task": "lockpick"})
    assert read("GM: /task new Old vault Points:400 ending:It says: go") == (
        "task new",
        {"name": "Old vault", "points": 400, "ending": "It says: go"},
    )
    assert read('/task new name:"no points:4"') == ("task new", {"name": "no points:4"})
    assert read("/learn first aid 40") == ("learn", {"skill": "first aid", "hours": 40})
    assert read("/learn Area 51 hours:4") == ("learn", {"skill": "Area 51", "hours": 4})
    assert read("/campaign gm bob remove:true")[1] == {"user": table.bob.member, "remove": True}
    for _, text in pages().values():
        for _, example in EXAMPLE.findall(text):
            assert read(example) == table.gm._parse(example)
    for typed, explanation in SLIPS.items():
        with pytest.raises(Refusal, match=explanation):
            read(typed)
    assert command_in("I try the door/window") is None


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("<#7> <@8>", '#table</span> <span class="mention">@&lt;Ann&gt;</span>'),
        ("</task new:12>", 'class="command">/task new</button>'),
        ("<t:4600:R>", "<time>in 1 hour</time>"),
        ("-# quiet", '<div class="small">quiet</div>'),
        ("> said\nnot", '<div class="line">said</div></blockquote><div class="line">not'),
        ("__Skills__ **14**", "<u>Skills</u> <strong>14</strong>"),
        ("```\n<b> **x**```", "<pre>&lt;b&gt; **x**</pre>"),
        (r"\*a\* \<#7> &lt;", "*a* &lt;#7&gt; &amp;lt;"),
        ("<script>x</script>", "&lt;script&gt;x&lt;/script&gt;"),
        ("[a](javascript:x)", "[a](javascript:x)"),
    ],
)
def test_markdown_reads_as_in_discord(text, html):
    assert html in to_html(text, AROUND)


async def test_the_server_keeps_its_address_and_each_persons_messages_to_themselves():
    stage = Stage()
    await stage.begin(scene_named("lock"))
    try:
        async with serving(stage, []) as address, aiohttp.ClientSession() as web:
            host = address.rsplit("/", 2)[0]
            assert host.startswith("http://127.0.0.1:")
            bare = await (await web.get(host)).text()
            assert ("whole address" in bare, address.split("/")[-2] in bare) == (True, False)
            for elsewhere in ("/guess/", "/as/GM/dms"):
                assert (await web.get(host + elsewhere)).status == 404
            assert (
                "default-src 'none'" in (await web.get(address)).headers["Content-Security-Policy"]
            )

            await web.post(f"{address}as/GM/table/send", data={"typed": "/campaign export"})
            talk = await web.post(f"{address}as/Ann/table/send", data={"typed": "a" * 2001})
            assert "2,001 characters, and a message on Discord holds 2,000" in await talk.text()
            export = next(m for m in stage.table.gm.sees() if m.attachments)
            file_id = export.attachments[0].id
            assert (await web.get(f"{address}files/GM/{file_id}")).status == 200
            assert (await web.get(f"{address}files/Ann/{file_id}")).status == 400

            card = stage.table.gm.dms()[-1]
            tap = {"message": card.id, "control": card.components[0].children[0].custom_id}
            assert (await web.post(f"{address}as/Ann/tap", data=tap)).status == 400
            assert (await web.post(f"{address}as/GM/tap", data=tap)).status == 200
    finally:
        await stage.close()
