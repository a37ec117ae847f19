"""What the bot remembers about itself, such as the commands it last registered."""

import sqlalchemy as sa

from storage.schema import facts

COMMANDS = "commands of "  # and then the application's id
COMMAND_IDS = f"{COMMANDS}Discord, by name, for "  # likewise


def recall(connection: sa.Connection, name: str) -> str | None:
    value: str | None = connection.scalar(sa.select(facts.c.value).where(facts.c.name == name))
    return value


def forget_commands(connection: sa.Connection) -> None:
    connection.execute(facts.delete().where(facts.c.name.startswith(COMMANDS)))


def remember(connection: sa.Connection, name: str, value: str) -> None:
    connection.execute(facts.delete().where(facts.c.name == name))
    connection.execute(facts.insert().values(name=name, value=value))
