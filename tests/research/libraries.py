"""What the tests of sources and research share."""

from bot.demo.people import text_of

BAG_END = (
    "/source new name:Bag End block:Base time: 4h; Research: -2; "
    "Knows: History (Shire)-14, Area Knowledge (Shire)-12 [+2], Hidden Lore-8 [+1]; "
    'Topics: trolls (Hidden Lore) "Sunlight stones them.", wargs aka wolves (Hidden Lore) [+2]'
)


def card(table):
    """The GM's newest card."""
    return text_of(table.gm.dms()[-1])


async def release(table):
    """Release the newest card, and give what the table is told."""
    await table.gm.tap("Release")
    return table.posts()[-1]


async def searched(table, options, **rolls):
    """Ann searches for a known topic, and the GM releases the result."""
    table.dice.script(**rolls)
    await table.ann.type(f"/research {options}")
    return await release(table)
