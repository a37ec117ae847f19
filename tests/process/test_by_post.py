"""A week on the real process, whose clock is put forward. Cy never comes, and the bot is killed."""

from rules.spans import DAY, HOUR
from tests.loopback import BotProcess, Person, clock, payloads, until
from tests.process.scenes import QUICK, dms_with, export, labels_of


async def from_desk(player, start):
    (desk,) = (await player.command("me")).messages
    answer = await player.click(desk, next(e for e in labels_of(desk) if e.startswith(start)))
    assert "⚠️" not in answer.text, answer.text
    return answer


async def test_a_week_by_post(discord, server, tmp_path, new_database, monkeypatch):
    monkeypatch.setenv("LOOPBACK_CLOCK", ahead := str(tmp_path / "clock"))
    settings = QUICK | {
        "DATABASE_URL": new_database(),
        "LOOPBACK_CLOCK": ahead,
        "WAIT_SCALE": "0.1",
    }
    gm, ann, bob, cy = server.gm, server.player, Person(server, "bob"), Person(server, "cy")
    town, crypt, aside = server.channel, payloads.snowflake(), payloads.snowflake()
    server.channels.append(crypt)
    server.threads[aside] = town

    def pings(channel, person):
        return discord.pings.count((channel, person.id))

    async def in_channel(channel, command, **options):
        server.channel = channel
        assert "⚠️" not in (await gm.command(command, **options)).text
        server.channel = town

    async with BotProcess(discord, tmp_path, clock.COMMAND, **settings) as bot:
        await gm.command("campaign start")
        for player, name in ((ann, "Murdock"), (bob, "Hilda"), (cy, "Cole")):
            await player.command(
                "character set", name=name, stats="ST 11, DX 12, IQ 11, Research-12"
            )
        clock.put_forward(HOUR)
        await in_channel(aside, "ask", check="DX", due="48h")
        await in_channel(town, "downtime open", span="1 month", due="5 days")
        await in_channel(crypt, "task new", name="slab", points=9000, crew="Murdock", due="24h")
        await in_channel(crypt, "task assign", who="Cole", task="slab")

        for day in range(1, 8):
            clock.put_forward(10 * HOUR)
            await from_desk(ann, "Work: slab")
            if day == 1:
                for player in (ann, bob):
                    await from_desk(player, "Roll DX")
                assert (await gm.command("gm")).text.count("waits for Cole ·") == 2
            if day == 3:
                for player in (ann, bob):
                    await (await from_desk(player, "Make my plan")).submit("Research, 4 h")
            clock.put_forward(9 * HOUR)
            await until(lambda day=day: pings(crypt, cy) == 2 * day)  # the reminder
            if day == 5:  # so that two deadlines pass during the outage
                await bot.kill()
            clock.put_forward(DAY - 19 * HOUR)
            if day == 5:
                await bot.start()
            await until(lambda day=day: pings(crypt, ann) == day + 1)  # the next round

        saved = await export(server)
        assert saved["tasks"][0]["rounds"] == 7
        assert all(each["rolled"] for each in saved["calls"][0]["called"])
        assert len(dms_with(gm, "ready for you")) == 1
        assert [pings(at, cy) for at in (aside, town, crypt)] == [2, 2, 15]
        assert [pings(at, bob) for at in (aside, town, crypt)] == [1, 1, 0]
        assert "Traceback" not in bot.log
