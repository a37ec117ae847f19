"""Scenes of the date and its events. They leave no rest day, and only an event far ahead."""

from tests.dates.worlds import foundry_export

OURS = (
    "January 31, February 28/29, March 31, April 30, May 31, June 30, July 31, August 31, "
    "September 30, October 31, November 30, December 31"
)


async def a_hard_winter(game):
    """The twins differ in secret events, their modifiers, and which of them there are."""
    gm, ann = game.gm, game.ann
    await gm.type("/campaign calendar", file=("tides.json", foundry_export()))
    await gm.press("calendar.edit")
    await gm.fill("1 March 2989", OURS, "Toil, Sunday", "gregorian", "")
    await gm.type("/campaign calendar rest:Sunday")
    await gm.type(
        "/project new name:palisade skill:Masonry points:{60000|80000} crew:2 x Masonry-10 "
        "visibility:blind interval:day setbacks:ignore"
    )
    await gm.type("/event name:Frost when:3 March every:year lasts:1 week modifier:cold -2")
    await gm.type(
        "/event name:{Curse|Blessing} when:{2|4} March lasts:{1|2} days secret:true "
        "modifier:{hex -5|luck +3}"
    )
    await gm.type("/event name:{Raid|Wyrm} when:7 March secret:true text:Smoke on the ridge.")
    await gm.suggestions("/event", "opens", name="a", when="1d")
    await gm.suggestions("/campaign time", "advance")
    await ann.type("/date")
    await gm.type("/campaign time advance:to next event")
    await gm.press("time.go", "Approve")
    await gm.type("/campaign time advance:to 9 March")
    await gm.press("time.go", "Until")
    await ann.type("/task show palisade")
    await gm.type("/task round palisade")
    await gm.type("/task end palisade")
    await gm.type("/gm")
    await gm.press("time.catch_up")
    await _tidying_up(game)


async def _tidying_up(game):
    gm = game.gm
    for number in range(10):
        await gm.type(f"/event name:Feast {number} when:{number + 1} April")
    await gm.type("/date")
    await gm.press("date.page")
    await gm.press("event.open", "Feast 9")
    await gm.press("event.edit", "What")
    await gm.fill("Pies.")
    await gm.press("event.delete")
    for name in ("Frost", *(f"Feast {number}" for number in range(9))):
        await gm.type("/date")
        await gm.press("event.open", name)
        await gm.press("event.delete")
    await gm.type("/campaign calendar rest:none")
    await gm.type("/event name:Comet when:150 years")
