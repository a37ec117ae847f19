"""A channel's story since its last posted recap. A GM and a player get the same one."""

from bot.core.play import Play
from rules.errors import Refusal
from rules.recaps import Recap, recap_of
from storage import told_here
from storage.records import Address

MAX_ENTRIES = 10_000
# The subject of each posted recap. The journal is the only bookmark, so undo and import move it.
POSTED = Address("recaps", "posted")


def so_far(play: Play) -> Recap:
    play.require_campaign()
    last = told_here.last_about(play.unit, POSTED)
    start = told_here.start_of_newest(play.unit, MAX_ENTRIES, after=last)
    told = (event.told() for event in told_here.events_after(play.unit, start))
    return recap_of(filter(None, told)).but(is_cut_short=start != last)


def post(play: Play) -> None:
    """Post the story as it is now, so that nothing since the preview falls between two recaps."""
    recap = so_far(play)
    if recap.is_empty:
        raise Refusal("That recap has been posted, or what it told was undone. Nothing is new.")
    play.log(recap, about=POSTED)
    play.post(recap)
