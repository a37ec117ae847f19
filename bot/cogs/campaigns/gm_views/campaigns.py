from bot.core.inbox import Obstacle
from bot.core.messages.obstacles import advice
from bot.core.messages.parts import Button, Message, Tone
from bot.core.messages.text import bold, lines, plain
from rules.campaigns import Campaign
from rules.dates.almanac import Almanac

_DISPLACED = "Any game that was played here is kept, and `/campaign unbind` brings it back."


def welcome(campaign: Campaign) -> Message:
    return Message(f"You are the GM of {bold(campaign.name)}. Hidden totals and rolls arrive here.")


def started(
    campaign: Campaign, obstacle: Obstacle | None, warning: str | None, *, is_first: bool
) -> Message:
    """`obstacle` is what kept the test DM from the GM."""
    gm = f"<@{campaign.gm_ids[0]}>"
    return Message(
        lines(
            f"It covers this {'server' if is_first else 'channel'}, and {gm} is the GM.",
            None if is_first else _DISPLACED,
            f"✅ I sent {gm} a test DM. Secrets will arrive there."
            if obstacle is None
            else f"⚠️ I cannot DM {gm}. Secrets will wait in `/gm`. {advice(obstacle)}",
            warning,
            "Next, a player can type `/work lockpick`, or see `/help`.",
        ),
        title=f"{plain(campaign.name)} has begun",
        tone=Tone.ATTENTION if obstacle or warning else Tone.GOOD,
        controls=[Button("Take the one-minute tour", "tour.start")],
    )


def gms(campaign: Campaign) -> str:
    return "GMs: " + ", ".join(f"<@{gm_id}>" for gm_id in campaign.gm_ids)


def clock(now: int, almanac: Almanac) -> str:
    """Plain text, as a footer needs."""
    return f"Clock: {almanac.clock_text(now)}"


def settings(campaign: Campaign, now: int, almanac: Almanac) -> Message:
    variation = campaign.preset_variation
    return Message(
        lines(
            gms(campaign),
            plain(clock(now, almanac)),
            f"Real dice: entered by {'anyone' if campaign.players_enter_dice else 'GMs only'}",
            f"Preset totals: {f'secretly varied by up to {variation}%' if variation else 'exact'}",
        ),
        title=plain(campaign.name),
        footer="Change these with the options of /campaign settings, gm and time.",
    )
