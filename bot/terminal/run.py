import argparse
import asyncio
import contextlib
import logging
import signal
from collections.abc import Iterator
from pathlib import Path

import discord

from bot.client import Spadework
from bot.core.runtime import memory, upkeep
from bot.core.runtime.logs import start_logging
from bot.runtime.config import BadSetting, Settings, load_settings
from bot.terminal.hosting import database_of, plain_faults, require_fit_host, sqlite_file
from bot.terminal.login import REJECTED, invite_link, plain_discord_faults
from rules.errors import Refusal
from storage import migrate
from storage.locks import sole_use

log = logging.getLogger(__name__)

TIDY_SECONDS = 10
_CLOSINGS = {
    4004: REJECTED,
    4010: "Discord refused these shards, so check shard_count and shard_ids.",
    4011: "The bot is in too many servers for its shards, so raise shard_count.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Needs DISCORD_TOKEN. config.example.toml explains the other settings."


def run(arguments: argparse.Namespace) -> None:
    settings = load_settings()
    start_logging(settings)
    require_fit_host(settings)
    memory.share_one_heap()
    with (
        plain_faults(),
        _as_only_bot(sqlite_file(settings)),
        contextlib.suppress(KeyboardInterrupt),
    ):
        asyncio.run(_run_until_stopped(settings))


@contextlib.contextmanager
def _as_only_bot(file: Path | None) -> Iterator[None]:
    """Two bots on one SQLite file would both answer every command, and send each other's mail."""
    lock = sole_use(Path(f"{file.resolve()}.lock")) if file else contextlib.nullcontext(True)
    with lock as is_alone:
        if not is_alone:
            raise Refusal(f"Another Spadework is already running on {file}, so stop it first.")
        yield


async def _run_until_stopped(settings: Settings) -> None:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    with contextlib.suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
        for number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, stop.set)
    async with Spadework(settings) as bot:
        tasks = [asyncio.create_task(job) for job in (_serve(bot), _keep_small(bot), stop.wait())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        for task in done:
            task.result()
    log.info("Stopped")


async def _keep_small(bot: Spadework) -> None:
    while True:
        await asyncio.sleep(TIDY_SECONDS)
        if bot.store.is_computing:  # searching its millions of objects would hold up rolls
            memory.trim()
        else:
            memory.tidy()


async def _serve(bot: Spadework) -> None:
    async with database_of(bot.settings, bot.settings.patience) as database:
        is_due = await database.read(migrate.revision) != migrate.HEAD
    if is_due and (complaint := await upkeep.in_own_process("migrate")):
        raise Refusal(complaint)
    with plain_discord_faults():
        await bot.login(bot.settings.token())
    print(f"Invite me to a server: {invite_link(bot.application_id)}", flush=True)
    memory.settle()
    try:
        await bot.connect()
    except discord.ConnectionClosed as closed:
        if closed.code in _CLOSINGS:
            raise BadSetting(_CLOSINGS[closed.code]) from None
        raise Refusal(f"Discord hung up with code {closed.code}; start the bot again.") from None
