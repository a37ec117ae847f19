"""The Ninth Bell, loaded. As the GM open a task from /adventure show; as Ann try /know."""

from bot.demo.table import Table


async def play(table: Table) -> None:
    await table.gm.type("/adventure import")
    await table.gm.tap("Load the short adventure")
    await table.gm.tap("Open lore, sources and people")
    await table.gm.type("/adventure open name:The Ninth Bell part:Sluice house door")
    await table.ann.type("/work Sluice house door")
    await table.gm.type("/adventure show")
