"""A colony of 20 projects, and moving its clock."""

from bench.capped import done, tapped
from tests.loopback import Server
from tests.process.scenes import labels_of

PROJECTS, CREW = 20, 25
SHEET = "ST 11, IQ 11, Masonry-12, Carpentry-12, Leadership-12"


async def found(server: Server, crew: int, points: int) -> None:
    """Every project is rolled by the hour and led, which is the most work for the calendar."""
    for number in range(PROJECTS):
        name = f"Crew {chr(ord('A') + number)}"
        await done(server.gm, "crew new", name=name, members=f"{crew} x {SHEET}")
        await done(
            server.gm, "project new", name=f"Work of {name}", skill="Masonry", attribute="ST",
            points=points, interval="hour", crew=name, leader=f"{name} 1", setbacks="mild",
        )  # fmt: skip


async def pass_time(server: Server, span: str) -> None:
    """With nothing at stake, there is no preview to approve."""
    preview = await done(server.gm, "campaign time", advance=span)
    for label in {"Approve", "Let the time pass"}.intersection(labels_of(preview.messages[-1])):
        await tapped(preview, label)


async def undo(server: Server) -> None:
    undone = await done(server.gm, "undo")
    assert "Undone" in undone.text, undone.text
