import sqlalchemy as sa

from storage.schema import records


async def as_the_last_release_stored_it(table, text="", old_text="", *, holding=""):
    """With no `is_checked`, and with marks still in what is told.

    Only the records `holding` some text are changed.
    """
    body = sa.func.replace(records.c.body, ',"is_checked":true', "")
    update = records.update().values(body=sa.func.replace(body, text, old_text))
    update = update.where(records.c.body.contains(holding))
    await table.bot.store.chore(lambda connection: connection.execute(update).rowcount)
