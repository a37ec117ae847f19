"""The calendar's part in `make kills`: a span that is cut short must leave all or nothing."""

from collections.abc import Collection

from rules.calendar.person_days import JOB_BLOCK
from rules.spans import DAY
from rules.tasks.task import PROJECT_HOURS
from tests.loopback import Interaction, Server
from tests.process.scenes import export

DAYS = 7
CREWS, CREW = ("Masons", "Miners", "Sawyers"), 40


def approval_of(preview: Interaction) -> Interaction:
    tap: Interaction = preview.person.begin_tap(preview.messages[-1], "Approve")
    return tap


class Colony:
    """A server whose GM lets one week pass after another."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.approvals: list[Interaction] = []

    async def found(self) -> None:
        """Level 6 makes so little progress that no project is ever finished."""
        gm = self.server.gm
        await gm.command("campaign start")
        for crew in CREWS:
            await gm.command("crew new", name=crew, members=f"{CREW} x Masonry-6 ST 1")
            made = await gm.command(
                "project new", name=f"Work of the {crew}", skill="Masonry", attribute="ST",
                points=1_000_000, interval="hour", crew=crew, setbacks="ignore",
            )  # fmt: skip
            assert not made.text.startswith("⚠️"), made.text

    async def run(self) -> None:
        """Half of the taps that a kill left unanswered are sent again."""
        if len(self.approvals) % 2 and not (last := self.approvals[-1]).answered.is_set():
            last.latency = None
            await last.answer()
        while True:
            preview = await self.server.gm.command("campaign time", advance=f"{DAYS} days")
            self.approvals.append(approval_of(preview))
            await self.approvals[-1].answer()

    async def audit(self, kept: Collection[int]) -> int:
        """The clock, every project and every sheet must agree on how many weeks were saved."""
        played = [each for each in self.approvals if "takes it all back" in each.text]
        assert all(each.id in kept for each in played), "an answered week was lost"
        weeks = sum(each.id in kept for each in self.approvals)
        hours, campaign = weeks * DAYS * PROJECT_HOURS, await export(self.server)
        assert sum(clock["seconds"] for clock in campaign["clock"]) == weeks * DAYS * DAY
        assert [task["rounds"] for task in campaign["tasks"]] == [hours] * len(CREWS)
        for task in campaign["tasks"]:
            assert task["progress"] == sum(worker["gross"] for worker in task["workers"])
        banked = [sum(each["training"]["on_the_job"].values()) for each in campaign["characters"]]
        assert banked == [hours % JOB_BLOCK] * len(CREWS) * CREW, "a week was partly saved"
        return weeks
