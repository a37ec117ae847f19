"""What a running bot does unasked: backups, compaction, and forgetting old drafts and servers."""

import asyncio
import logging
import os
import sys
import time
from functools import partial

from sqlalchemy.exc import SQLAlchemyError

from bot.core.runtime.host import Host
from rules.text.names import counted
from storage import backups, compaction, detached_campaigns, drafts, retention, servers
from storage.journal import MAX_REACH
from storage.store import Store

log = logging.getLogger(__name__)

HOUR = 3600


async def keep_up(bot: Host) -> None:
    await bot.wait_until_ready()
    log.info("Ready in %s", counted(len(bot.guilds), "server"))
    while True:
        for job in (take_stock, _sweep_drafts, _back_up, _tidy, _drop_old_copies):
            try:
                await job(bot)
            except Exception:
                log.exception("Upkeep failed in %s; the next hour tries again", job.__name__)
        await asyncio.sleep(HOUR)


async def _sweep_drafts(bot: Host) -> None:
    await bot.store.chore(partial(drafts.sweep, now=time.time()))


async def _tidy(bot: Host) -> None:
    await detached_campaigns.clear_abandoned(bot.store, time.time())
    await compact_journals(bot.store)


async def _drop_old_copies(bot: Host) -> None:
    settings, database = bot.settings, bot.store.database
    await retention.empty_wal(database)
    retention.rotate(settings.backup_folder, settings.backups_kept, database.file, time.time())


async def compact_journals(store: Store, reach: int = MAX_REACH) -> None:
    """Each slice is a commit of its own, so that play goes on between them."""
    entries = 0
    for campaign_id, up_to in (await store.inspect(partial(compaction.due, reach=reach))).items():
        a_slice = partial(compaction.compact_some, campaign_id=campaign_id, up_to=up_to)
        while count := await store.chore(a_slice):
            entries += count
    if entries:
        log.info("Compacted %s past undo's reach", counted(entries, "entry", "entries"))


async def take_stock(bot: Host) -> None:
    if not bot.is_ready():  # until then, a missing server may just not have been listed yet
        return
    settings = bot.settings
    stock = partial(
        servers.take_stock,
        present={guild.id for guild in bot.guilds},  # which includes those in an outage
        is_ours=settings.serves,
        now=time.time(),
        keep_seconds=settings.keep_removed_days * backups.DAY,
    )
    try:
        if deleted := await bot.store.chore(stock):
            log.info("Deleted %s of servers that removed me", counted(deleted, "campaign"))
    except SQLAlchemyError:
        log.exception("The list of servers could not be saved; the next hour tries again")


async def in_own_process(*arguments: str, **environment: str) -> str | None:
    """Run a `spadework` command, so that its memory is not the bot's. Gives its complaint."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "bot", *arguments),
        env=os.environ | environment | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        _, complaint = await process.communicate()
    finally:
        if process.returncode is None:
            process.terminate()
            await process.wait()
    return complaint.decode().strip() or "It was killed." if process.returncode else None


async def _back_up(bot: Host) -> None:
    folder, kept = bot.settings.backup_folder, bot.settings.backups_kept
    try:
        if kept and backups.is_due(folder, time.time()):
            file = backups.name_in(folder, backups.DAILY)
            url = bot.settings.database_url  # a program around the bot may have set it in code
            complaint = await in_own_process("backup", "--no-config", str(file), DATABASE_URL=url)
            if complaint:
                log.error("The daily backup failed. %s", complaint)
    except OSError:
        log.exception("The backup folder cannot be used; run `spadework doctor`")
