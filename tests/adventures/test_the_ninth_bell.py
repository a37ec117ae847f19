"""The shipped adventure is an evening in which the GM types once, and then only taps."""

from bot.cogs.adventures.actions.scenes import REVEAL
from bot.demo.people import text_of

PASSED_OVER = ("Open Sluice house door", "Go to", "Next", "Previous", "Contents")


async def work_it_through(table):
    answer = await table.ann.tap("Work")
    while "Keep going" in answer.buttons:
        table.dice.script(work=[9] * 60)
        answer = await table.ann.tap("Keep going")


async def test_an_untrained_character_plays_it_from_its_cards(table):
    gm, ann = table.gm, table.ann
    await gm.type("/campaign delete")
    await gm.tap("Delete")
    await gm.type("/campaign start")
    await ann.type("/character set name:Pip stats:ST 10, DX 10, IQ 10, HT 10")
    await gm.type("/adventure import")
    await gm.tap("Load the short")
    card = await gm.tap("Start")
    for _scene in range(7):
        for label in (each for each in card.buttons if not each.startswith(PASSED_OVER)):
            answer = await gm.tap(label, card)
            assert not answer.refused
            if "hidden source" in answer.text:
                await gm.tap(REVEAL)
            elif "Post it" in answer.buttons:
                assert (await gm.tap("Post it")).public
            elif label.startswith("Call"):
                await ann.tap("Roll")
            elif "New task" in answer.public:
                await work_it_through(table)
            elif "New project" in answer.public:
                while "Run shift" in answer.buttons:
                    table.dice.script(work=[8] * 40)
                    answer = await gm.tap("Run shift", answer)
        card = await gm.tap("Next", card)
    seen = "\n".join(map(text_of, ann.sees()))
    for heard in ("the reeve's horse", "The bar cracks", "MEND THE GATE", "gate drops true", "+3"):
        assert heard in seen
    for secret in ("more frightened", "men dig", "The truth"):
        assert secret not in seen
