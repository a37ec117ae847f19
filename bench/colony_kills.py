"""The calendar's part in `make kills`: a span that is cut short must leave all or nothing."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from rules.calendar.person_days import JOB_BLOCK
from rules.spans import DAY
from rules.tasks.task import PROJECT_HOURS
from tests.loopback import Interaction, Server
from tests.process.scenes import export

DAYS = 7
CREW, BATCH, HARVEST = 40, 50, 30
STOCK = 1_000_000  # of meals and of ore, so that neither runs out
REPEATING = {"points": BATCH, "repeat": "forever"}
CREWS: dict[str, dict[str, Any]] = {
    "Masons": {"points": 1_000_000},
    "Farmers": REPEATING | {"yields": f"{HARVEST} meals"},
    "Smelters": REPEATING | {"uses": "2 ore", "yields": "1 iron"},
}


def approval_of(preview: Interaction) -> Interaction:
    tap: Interaction = preview.person.begin_tap(preview.messages[-1], "Approve")
    return tap


class Colony:
    """A server whose GM lets one week pass after another."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.approvals: list[Interaction] = []

    async def found(self) -> None:
        """Level 6 makes so little progress that the Masons never finish. Everyone eats."""
        await self._do("campaign start")
        await self._do("stores", change=f"{STOCK} meals, {STOCK} ore")
        for crew, work in CREWS.items():
            await self._do("crew new", name=crew, members=f"{CREW} x Masonry-6 ST 1")
            await self._do(
                "project new", name=f"Work of the {crew}", skill="Masonry", attribute="ST",
                interval="hour", crew=crew, setbacks="ignore", **work,
            )  # fmt: skip
            await self._do("upkeep", who=crew, uses="1 meals")
        await self._pass_a_week()  # so that there are goods to audit, wherever the kills fall

    async def run(self) -> None:
        """Half of the taps that a kill left unanswered are sent again."""
        if len(self.approvals) % 2 and not (last := self.approvals[-1]).answered.is_set():
            last.latency = None
            await last.answer()
        while True:
            await self._pass_a_week()

    async def audit(self, kept: Collection[int]) -> int:
        """The clock, the projects, the sheets and the store must agree on the weeks saved."""
        played = [each for each in self.approvals if "takes it all back" in each.text]
        assert all(each.id in kept for each in played), "an answered week was lost"
        weeks = sum(each.id in kept for each in self.approvals)
        hours, campaign = weeks * DAYS * PROJECT_HOURS, await export(self.server)
        assert sum(clock["seconds"] for clock in campaign["clock"]) == weeks * DAYS * DAY
        assert [task["rounds"] for task in campaign["tasks"]] == [hours] * len(CREWS)
        for task in campaign["tasks"]:
            made = task["batches"] * BATCH + task["progress"]
            assert made == sum(worker["gross"] for worker in task["workers"])
        banked = [sum(each["training"]["on_the_job"].values()) for each in campaign["characters"]]
        assert banked == [hours % JOB_BLOCK] * len(CREWS) * CREW, "a week was partly saved"
        _audit_goods(campaign, weeks)
        return weeks

    async def _do(self, path: str, **options: Any) -> None:
        answer = await self.server.gm.command(path, **options)
        assert not answer.text.startswith("⚠️"), answer.text

    async def _pass_a_week(self) -> None:
        preview = await self.server.gm.command("campaign time", advance=f"{DAYS} days")
        self.approvals.append(approval_of(preview))
        await self.approvals[-1].answer()


def _audit_goods(campaign: dict[str, Any], weeks: int) -> None:
    tasks = {task["name"].split()[-1]: task for task in campaign["tasks"]}
    farm, smelter = tasks["Farmers"], tasks["Smelters"]
    assert farm["batches"] > 0 < smelter["batches"], "nothing was made"
    due = {
        "meals": STOCK + farm["batches"] * HARVEST - weeks * DAYS * len(CREWS) * CREW,
        "ore": STOCK - 2 * (smelter["batches"] + bool(smelter["taken"])),
        "iron": smelter["batches"],
    }
    (store,), pages = campaign["stores"], campaign["ledger_pages"]
    held = dict(store["goods"])
    assert held == {good: 100 * count for good, count in due.items()}, "goods were lost or doubled"
    summed: Counter[str] = Counter()
    for good, hundredths in (
        each for p in pages for line in p["lines"] for each in line["amounts"]
    ):
        summed[good] += hundredths
    assert dict(summed) == held, "the store is not the sum of its ledger"
    last_days = [(week * DAYS - 1) * DAY for week in range(1, weeks + 1)]
    assert sorted(page["at"] for page in pages) == [0, *last_days], "not one page for each week"
