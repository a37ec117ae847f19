import contextlib

from storage.engine import Database
from tests import postgres


@postgres.needed
async def test_options_for_the_client_are_not_sent_to_the_server(new_database):
    url = f"{new_database()}&connect_timeout=20&channel_binding=prefer"
    async with contextlib.aclosing(Database(url)) as database:
        assert await database.read(lambda sql: sql.exec_driver_sql("SELECT 1").scalar()) == 1
