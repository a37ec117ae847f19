"""Tables for command tests: the real cogs, a real database file and scripted dice."""

import contextlib
import json
import logging
import re
import tempfile

from bot.client import Spadework
from bot.core.runtime.worker import WorkerProcess
from bot.demo.table import open_table
from bot.runtime.config import Settings
from rules.model import Record
from storage import schema
from tests.dice import ScriptedDice
from tests.limits import check_request


class OneProcess(WorkerProcess):
    """Starting a process for each file would take most of the tests' time."""

    async def run(self, target, *args, alone=False):
        return await super().run(target, *args)

    async def close(self):
        """The next test needs it too. It ends when idle, or with the tests."""


WORKER = OneProcess()  # shared, since Matplotlib is slow to import


class Errors(logging.Handler):
    """Errors in buttons and autocomplete are only logged, and would not fail a test."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.found = []

    def emit(self, record):
        self.found.append(self.format(record))


@contextlib.asynccontextmanager
async def play_at(database_url, seed=0):
    backups = tempfile.TemporaryDirectory()
    settings = Settings(
        database_url=database_url,
        backup_folder=backups.name,
        card_pause=0,
        user_rate=0,
        server_rate=0,
    )
    dice = ScriptedDice(seed)
    errors = Errors()
    logging.getLogger().addHandler(errors)
    try:
        async with open_table(Spadework(settings, dice, WORKER)) as table:
            table.dice = dice
            table.logged_errors = errors.found
            yield table
            for request in table.env.http_requests:
                check_request(request)
        assert not errors.found, "\n".join(errors.found)
    finally:
        logging.getLogger().removeHandler(errors)
        backups.cleanup()


async def restart(table):
    old, table.bot = table.bot, Spadework(table.bot.settings, table.dice, WORKER)
    await table.env.restart_bot(table.bot)
    await old.store.close()


async def export(table):
    (file,) = (await table.gm.type("/campaign export")).files
    return json.loads(await file.read())


async def state(table):
    """The campaign's records, without its log."""
    return {kind: saved for kind, saved in (await export(table)).items() if kind in Record.types}


async def everything_seen(person):
    """All that reached someone, with Discord's ids numbered in order of appearance."""
    forms = [answer.form for answer in person.answers if answer.form]
    first_versions = [message for answer in person.answers for message in answer.messages]
    seen = [
        [
            message.content,
            [embed.to_dict() for embed in message.embeds],
            [row.to_dict() for row in message.components],
            [[file.filename, file.description] for file in message.attachments],
        ]
        for message in first_versions + person.sees()
    ]
    files = [str(await f.read()) for message in person.sees() for f in message.attachments]
    ids = {}
    text = to_the_hour(json.dumps([forms, seen, files], indent=1, ensure_ascii=False))
    return re.sub(r"\d{17,20}", lambda found: f"id{ids.setdefault(found[0], len(ids))}", text)


def to_the_hour(text):
    """On a busy machine, the clocks of two games drift apart by seconds."""
    return re.sub(r"<t:(\d+)", lambda found: f"<t:hour {int(found[1]) // 3600}", text)


async def stored_rows(table):
    """Every row that the database holds of any campaign."""
    game = [each for each in schema.metadata.sorted_tables if each is not schema.facts]
    return await table.bot.store.inspect(
        lambda connection: [(*row,) for each in game for row in connection.execute(each.select())]
    )


async def stored_with(table, field):
    """The characters whose rows hold a field. An export has every field, even at its default."""
    characters = schema.records.select().where(schema.records.c.kind == "characters")
    rows = await table.bot.store.inspect(lambda connection: connection.execute(characters).all())
    return [each["name"] for row in rows if field in (each := json.loads(row.body))]


def not_yet_tidied(table, answer):
    """A roll's post with its buttons back, as on a phone that has not heard of the next roll."""
    for message in answer.messages:
        stored = table.env.backend.messages[message.channel.id][message.id]
        stored.components = [row.to_dict() for row in message.components]
    return answer
