"""The GM's button on a roll of damage."""

from discord import Interaction

from bot.cogs.characters.gm_views import conditions as condition_views
from bot.cogs.rolls.actions import injuries
from bot.cogs.rolls.gm_views.injuries import hurt_form
from bot.core.interactions import flow
from bot.core.interactions.router import handles


@handles("damage.form")
async def open_form(interaction: Interaction, entry: str, damage: str) -> None:
    await flow.look(
        interaction,
        lambda play: injuries.whom_to_offer(play, int(entry)),
        lambda party: hurt_form(party, entry, damage),
    )


@handles("damage.hurt")
async def hurt(interaction: Interaction, answers: dict[str, str], entry: str) -> None:
    await flow.act(
        interaction,
        lambda play: injuries.hurt(play, int(entry), answers),
        condition_views.card,
        retry=hurt_form({}, entry, "").filled(answers),
    )
