import asyncio
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from bot.core.runtime import head_start
from bot.core.runtime.worker import WorkerProcess, asking_server
from rules.dice import Throw
from rules.errors import Refusal


@pytest.fixture
async def start():
    workers = []

    def start(**limits):
        workers.append(WorkerProcess(**limits))
        return workers[-1]

    yield start
    for worker in workers:
        await worker.close()


async def until_gone(pid):
    async with asyncio.timeout(20):
        while True:
            try:
                os.kill(pid, 0)
            except ProcessLookupError:
                return
            await asyncio.sleep(0.02)


async def test_jobs_share_one_other_process_that_knows_nothing_of_the_bot(start, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    worker = start()
    assert await worker.run("rules.dice:thrust", 19) == Throw(2, -1)
    assert await worker.run("builtins:print", "stray output") is None
    assert await worker.run("os:getpid") == await worker.run("os:getpid") != os.getpid()
    assert await worker.run("os:getenv", "DISCORD_TOKEN") is None
    assert not await worker.run("sys:modules.__contains__", "discord")


async def test_a_refusal_comes_back_as_a_refusal(start):
    with pytest.raises(Refusal, match="“lots” is not a number"):
        await start().run("rules.dice:read_throw", "lots")


@pytest.mark.parametrize(
    ("job", "logged"), [(("math:sqrt", -1), "ValueError"), (("os:_exit", 3), "code 3")]
)
async def test_a_bug_or_a_crash_is_logged_and_the_next_job_still_runs(start, caplog, job, logged):
    worker = start()
    with pytest.raises(Refusal, match="could not be made"):
        await worker.run(*job)
    assert logged in caplog.text
    assert await worker.run("math:sqrt", 4) == 2


async def test_a_job_that_takes_too_long_is_stopped(start):
    with pytest.raises(Refusal, match=r"took over 0\.2 seconds"):
        await start(job_seconds=0.2).run("time:sleep", 60)


async def test_jobs_past_the_length_of_the_queue_are_refused(start):
    worker = start(max_jobs=2)
    jobs = [worker.run("math:sqrt", 9) for _ in range(3)]
    first, second, third = await asyncio.gather(*jobs, return_exceptions=True)
    assert (first, second) == (3, 3)
    assert "Too many" in str(third)
    assert await worker.run("math:sqrt", 4) == 2


async def test_one_servers_many_jobs_neither_refuse_nor_hold_up_anothers(start, tmp_path):
    worker, order = start(max_jobs=5), []

    async def job(server):
        asking_server.set(server)
        order.append(await worker.run("builtins:int", server))

    # The first server's jobs all stand behind one that cannot end yet.
    os.mkfifo(pipe := tmp_path / "pipe")
    stuck = asyncio.create_task(for_server(1, worker, "os:open", pipe, os.O_RDONLY))
    await asyncio.sleep(0.01)
    behind = asyncio.gather(*map(job, [1, 1, 1, 1]))
    await asyncio.create_task(job(2))
    os.close(await asyncio.to_thread(os.open, pipe, os.O_WRONLY))
    await asyncio.gather(stuck, behind)
    assert order == [2, 1, 1, 1, 1]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to this limit")
async def test_a_file_that_would_fill_the_memory_is_refused(start):
    with pytest.raises(Refusal, match="over 200 MiB"):
        await start().run("builtins:bytearray", 300 << 20, alone=True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to this limit")
async def test_a_file_that_needs_much_memory_gets_that_of_the_charts(start):
    worker = start()
    shared = await worker.run("os:getpid")
    assert await worker.run("builtins:eval", "len(bytearray(140 << 20))", {}, alone=True)
    await until_gone(shared)


async def test_an_idle_process_is_stopped_and_another_starts_when_needed(start):
    worker = start(idle_seconds=0.05)
    pid = await worker.run("os:getpid")
    await until_gone(pid)
    assert await worker.run("os:getpid") != pid


async def test_a_process_killed_between_jobs_is_replaced(start):
    worker = start()
    pid = await worker.run("os:getpid")
    os.kill(pid, signal.SIGKILL)
    await until_gone(pid)
    assert await worker.run("math:sqrt", 4) == 2


async def test_a_file_is_read_in_a_process_that_ends_with_it_and_leaves_the_charts_alone(start):
    worker = start()
    shared = await worker.run("os:getpid")
    lone = await worker.run("os:getpid", alone=True)
    assert lone != shared == await worker.run("os:getpid")
    await until_gone(lone)


async def for_server(server, worker, *job, **options):
    asking_server.set(server)
    return await asyncio.create_task(worker.run(*job, **options))


@pytest.mark.parametrize("alone", [False, True])
async def test_a_short_job_passes_another_servers_long_one(start, tmp_path, alone):
    worker, pipe = start(), tmp_path / "pipe"
    os.mkfifo(pipe)  # opening it waits for the other end
    long = asyncio.create_task(for_server(1, worker, "os:open", pipe, os.O_RDONLY, alone=alone))
    assert await asyncio.create_task(for_server(2, worker, "math:sqrt", 4)) == 2
    assert not long.done()
    os.close(await asyncio.to_thread(os.open, pipe, os.O_WRONLY))
    assert await long > 0


async def test_a_job_outlives_the_stopping_of_another_that_took_too_long(start, tmp_path):
    worker, pipe = start(), tmp_path / "pipe"
    os.mkfifo(pipe)
    first = await worker.run("os:getpid")
    patient = asyncio.create_task(for_server(1, worker, "os:open", pipe, os.O_RDONLY))
    while not worker._shared._waiting:
        await asyncio.sleep(0.01)
    worker._shared.close()  # as the other job's time limit does
    await until_gone(first)
    os.close(await asyncio.to_thread(os.open, pipe, os.O_WRONLY))
    assert await patient > 0


def test_a_long_job_gives_way_only_to_one_that_has_just_come_and_not_for_ever(monkeypatch):
    now, pauses = [1.0], []
    clock = SimpleNamespace(monotonic=lambda: now[0], sleep=pauses.append)
    monkeypatch.setattr(head_start, "time", clock)
    with ThreadPoolExecutor(1) as other_thread, head_start.as_a_job():
        head_start.give_way()
        now[0], newer = 5.0, head_start.as_a_job()
        other_thread.submit(newer.__enter__).result()
        other_thread.submit(head_start.give_way).result()
        assert not pauses
        head_start.give_way()
        now[0] += head_start.HEAD_START
        head_start.give_way()
        other_thread.submit(newer.__exit__, None, None, None).result()
        now[0], latest = now[0] + head_start.PATIENCE, head_start.as_a_job()
        other_thread.submit(latest.__enter__).result()
        head_start.give_way()
        other_thread.submit(latest.__exit__, None, None, None).result()
    assert pauses == [head_start.PAUSE]
