"""Scenes of play by post. A secret must not change who is mentioned, or when."""

from rules.spans import HOUR
from tests.by_post import later


async def by_post(game):
    gm, ann, table = game.gm, game.ann, game.table

    async def wait(hours):
        await later(table, hours * HOUR)
        game.look_around()

    task = "/task new skill:Lockpicking attribute:DX interval:minute setbacks:ignore crew:Murdock"
    with game.too_busy_to_forecast():
        await gm.type(f"{task} name:strongbox points:{{7000|9000}} visibility:blind due:4h")
        await gm.type(f"{task} name:{{trap|snare}} points:9000 hidden:true due:{{1h|2h}}")
    await gm.type("/ask check:IQ who:{Murdock|Hilda} secret:true")
    await gm.type("/ask check:DX who:Murdock, Hilda modifier:{hex -20|curse -30} (hidden) due:4h")
    await wait(1)
    await gm.type("/gm")
    await gm.press("desk.nudge")
    await wait(2)
    await ann.type("/me")
    await ann.press("work", "Work: strongbox")
    await wait(1)
    await gm.type("/task end task:strongbox")
    await gm.type("/task end task:{trap|snare}")

    await game.helper.type("/roll DX")
    await game.helper.fill("Cole", "10")
    await gm.type("/ask check:Lockpicking who:Cole due:1h")
    await wait(1)  # his level is never guessed, so the call is left to the GM
    await gm.type("/character delete Cole")
    await gm.type("/ask check:HT who:Murdock due:1h")
    await gm.type("/campaign start name:Interlude")
    await wait(1)  # the first campaign is no longer played here
    await gm.type("/campaign delete")
    await gm.press("campaign.delete")
