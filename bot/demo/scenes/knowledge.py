"""Troll tracks on the road. The better the roll, the more a character remembers."""

from bot.demo.table import Table

STEPS = (
    ("Ann", "Tap **What do I know?**"),
    ("Bob", "Ask about something else: `/know wargs`"),
    ("GM", "See all that there was to know: `/topic show trolls`"),
)


async def play(table: Table) -> None:
    await table.ann.type("/character set name:Murdock stats:History-12")
    await table.bob.type("/character set name:Hilda stats:Naturalist-13")
    await table.gm.type(
        "/topic new name:wargs skills:Naturalist, History -2 "
        "facts:-6: They hunt in packs; -1: They fear fire; +2: They have a speech of their own"
    )
    await table.gm.type(
        "/topic new name:trolls skills:History, Naturalist -3 "
        "facts:-6: They are big and slow; -4: They eat travellers; -2: They quarrel over anything; "
        "0: Sunlight turns them to stone; +1: They keep a hoard nearby; +3: Its door has a key"
    )
    await table.gm.tap("Roll for the party")
