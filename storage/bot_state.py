"""What the bot remembers about itself, such as the commands it last registered."""

import sqlalchemy as sa

from storage.engine import upsert
from storage.schema import facts

COMMANDS = "commands of "  # and then the application's id
COMMAND_IDS = f"{COMMANDS}Discord, by name, for "  # likewise


def recall(connection: sa.Connection, name: str) -> str | None:
    value: str | None = connection.scalar(sa.select(facts.c.value).where(facts.c.name == name))
    return value


def forget_commands(connection: sa.Connection) -> None:
    connection.execute(facts.delete().where(facts.c.name.startswith(COMMANDS)))


def remember(connection: sa.Connection, name: str, value: str) -> None:
    """In one statement, since the processes of several shards start at once."""
    insert = upsert(connection.dialect.name, facts).values(name=name, value=value)
    connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_={"value": value}))
