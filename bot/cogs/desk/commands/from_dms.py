"""A desk in the bot's DM must first find its campaign, and then a channel in which to act."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from discord import Interaction

from bot.core.interactions import flow, seats
from bot.core.interactions.context import CHOSEN_CAMPAIGN, seat_of
from bot.core.interactions.router import handles
from bot.core.messages.parts import Menu, Message, Option
from bot.core.messages.text import lines
from rules.errors import Refusal
from storage import memberships
from storage.places import CampaignPlaces, ControlPlace

Opener = Callable[[Interaction], Awaitable[None]]
CHANNELS_OFFERED = 10
NO_CAMPAIGN = "I know of no campaign of yours. Type /{} in the server where you play."
LEFT = "You are no longer in that campaign's server, or I am not."

openers: dict[str, Opener] = {}  # by the name of their command


class DmPlace(NamedTuple):
    access: seats.Access
    channels: list[seats.Channel] | None  # to act in, from a DM. None in a server.

    @property
    def can_act(self) -> bool:
        return self.channels is None or bool(self.channels)


def opens(name: str) -> Callable[[Opener], Opener]:
    return lambda opener: openers.setdefault(name, opener)


async def open_anywhere(interaction: Interaction, name: str) -> None:
    """In a server, or in a DM for the caller's one campaign. Of several, it asks which."""
    if interaction.guild_id:
        await openers[name](interaction)
        return
    try:
        await flow.admit(interaction)  # since the search looks at every campaign
    except Refusal as refusal:
        await flow.refuse(interaction, str(refusal))
        return
    found = await _campaigns(interaction, name)
    if len(found) == 1:
        await _enter(interaction, name, found[0].campaign_id)
    elif found:
        options = [
            Option(each.campaign.name, str(each.campaign_id), server.name if server else None)
            for each in found
            for server in [interaction.client.get_guild(each.guild_id)]
        ]
        menu = Menu("Pick one", "desk.campaign", options, [name])
        await flow.show(interaction, Message("Which campaign?", controls=[menu]))
    else:
        await flow.refuse(interaction, NO_CAMPAIGN.format(name))


@handles("desk.campaign")
async def pick_campaign(interaction: Interaction, name: str, picked: str) -> None:
    if int(picked) in {each.campaign_id for each in await _campaigns(interaction, name)}:
        await _enter(interaction, name, int(picked))
    else:
        await flow.refuse(interaction, NO_CAMPAIGN.format(name))


@handles("desk.channel")
async def pick_channel(interaction: Interaction, name: str, picked: str) -> None:
    try:
        await seats.take_again(interaction, flow.reply_to(interaction).campaign_id, int(picked))
    except Refusal as refusal:
        await flow.refuse(interaction, str(refusal))
    else:
        await openers[name](interaction)


async def look_around(interaction: Interaction) -> DmPlace:
    """In a DM, this seats the caller where they last acted, unless they have a seat."""
    store, reply = flow.bot_of(interaction).store, flow.reply_to(interaction)
    campaign_id = reply.campaign_id
    server_of = partial(memberships.server_of, campaign_id=campaign_id)
    guild_id = interaction.guild_id or await store.inspect(server_of)
    if not (access := await seats.access_in(interaction, guild_id) if guild_id else None):
        raise Refusal(LEFT)
    if interaction.guild_id:
        return DmPlace(access, None)
    used = await store.inspect(
        partial(memberships.channels_used, campaign_id=campaign_id, user_id=interaction.user.id)
    )
    wanted = [*([reply.seat.channel_id] if reply.seat else []), *used[:CHANNELS_OFFERED]]
    channels = [
        each
        for each in (
            await access.channels(n for n in wanted if n != interaction.channel_id)
        ).values()
        if each.may_act
        and await store.whereabouts.of(ControlPlace(campaign_id, each.seat.places))
        is CampaignPlaces.IN_PLAY
    ]
    reply.seat = channels[0].seat if channels else None
    return DmPlace(access, channels)


def placed(interaction: Interaction, name: str, around: DmPlace, desk: Message) -> Message:
    """A desk in a DM says where its menu acts, and offers the other channels."""
    if around.channels is None:
        return desk
    if not around.channels:
        return desk.but(
            text=lines(desk.text, f"\nTo start something, type `/{name}` in the server.")
        )
    here = seat_of(interaction).channel_id
    others = [Option(f"#{each.name}", str(each.seat.channel_id)) for each in around.channels[1:]]
    menus = [Menu("Act in another channel", "desk.channel", others, [name])] if others else []
    return desk.but(
        text=lines(desk.text, f"\nWhat you start from here happens in <#{here}>."),
        controls=[*desk.controls, *menus],
    )


async def _campaigns(interaction: Interaction, name: str) -> list[memberships.PlayedCampaign]:
    user_id = interaction.user.id
    finding = flow.bot_of(interaction).store.inspect(partial(memberships.of, user_id=user_id))
    found = await flow.reply_to(interaction).in_time(finding)
    return [each for each in found if name != "gm" or user_id in each.campaign.gm_ids]


async def _enter(interaction: Interaction, name: str, campaign_id: int) -> None:
    interaction.extras[CHOSEN_CAMPAIGN] = flow.reply_to(interaction).campaign_id = campaign_id
    await openers[name](interaction)
