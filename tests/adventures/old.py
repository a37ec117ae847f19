import sqlalchemy as sa

from storage.schema import records


async def as_the_last_release_stored_it(table, text="", old_text=""):
    """With no `is_checked`, and with marks still in what is told."""
    body = sa.func.replace(records.c.body, ',"is_checked":true', "")
    update = records.update().values(body=sa.func.replace(body, text, old_text))
    await table.bot.store.chore(lambda connection: connection.execute(update).rowcount)
