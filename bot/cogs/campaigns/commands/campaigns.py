import discord
from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.campaigns.actions import campaigns
from bot.cogs.campaigns.gm_views import campaigns as views
from bot.core.delivery import permissions
from bot.core.interactions import flow
from bot.core.interactions.context import ChannelOrThread
from bot.core.interactions.offers import Users, offered_to
from bot.core.interactions.tree import CommandGroup
from bot.core.messages import obstacles
from bot.core.messages.parts import Message
from bot.core.messages.text import bold, lines
from bot.core.suggesting import suggesting
from rules.campaigns import Campaign
from rules.text.names import MAX_NAME, shortened

campaign = CommandGroup(name="campaign", description="Start and run a campaign")
Place = ChannelOrThread | discord.CategoryChannel | discord.ForumChannel | discord.VoiceChannel


campaign_names = suggesting(campaigns.in_server)


def _permission_warning(interaction: Interaction, channel: Place | None = None) -> str | None:
    if channel is None or channel.id == interaction.channel_id:
        return obstacles.lacking(interaction.channel_id or 0, permissions.lacking_here(interaction))
    return obstacles.lacking(channel.id, permissions.lacking_in(channel))


class CampaignCommands(Cog):
    @offered_to(Users.MANAGERS)
    @campaign.command(description="Start a campaign in this server")
    @app_commands.describe(name="Its name, if not the server's", gm="Its GM, if not you")
    async def start(
        self, interaction: Interaction, name: str | None = None, gm: discord.User | None = None
    ) -> None:
        gm_id = (gm or interaction.user).id
        server_name = shortened(interaction.guild.name if interaction.guild else "", MAX_NAME)

        async def test_dms(result: tuple[Campaign, bool]) -> Message:
            started, is_first = result
            obstacle = await flow.bot_of(interaction).courier.greet(gm_id, views.welcome(started))
            warning = _permission_warning(interaction)
            return views.started(started, obstacle, warning, is_first=is_first)

        await flow.act(
            interaction,
            lambda play: campaigns.start(play, name or server_name or "Campaign", gm_id),
            test_dms,
        )

    @campaign.command(description="See or change the campaign's settings")
    @app_commands.describe(
        name="A new name",
        player_dice="Whether players may enter real dice",
        variation="By how many percent a preset's total is secretly varied",
    )
    async def settings(
        self,
        interaction: Interaction,
        name: str | None = None,
        player_dice: bool | None = None,
        variation: app_commands.Range[int, 0, 50] | None = None,
    ) -> None:
        await flow.act(
            interaction,
            lambda play: campaigns.change_settings(
                play, name=name, players_enter_dice=player_dice, preset_variation=variation
            ),
            lambda result: views.settings(*result),
        )

    @offered_to(Users.GMS_OR_MANAGERS)
    @campaign.command(description="Add or remove a GM")
    @app_commands.describe(user="Who", remove="Take the role away instead")
    async def gm(self, interaction: Interaction, user: discord.User, remove: bool = False) -> None:
        await flow.act(
            interaction,
            lambda play: campaigns.set_gm(play, user.id, remove=remove),
            lambda changed: Message(views.gms(changed)),
        )

    @offered_to(Users.MANAGERS)
    @campaign.command(description="Play a campaign in a channel or category")
    @app_commands.describe(name="The campaign", channel="The channel or category, if not this one")
    @app_commands.autocomplete(name=campaign_names)
    async def bind(self, interaction: Interaction, name: str, channel: Place | None = None) -> None:
        place_id = channel.id if channel else interaction.channel_id or 0
        await flow.act(
            interaction,
            lambda play: campaigns.bind(play, name, place_id),
            lambda bound: Message(
                lines(
                    f"<#{place_id}> and all within it now play {bold(bound.name)}.",
                    _permission_warning(interaction, channel),
                )
            ),
        )

    @offered_to(Users.MANAGERS)
    @campaign.command(description="Give a channel or category back to the server's campaign")
    @app_commands.describe(channel="The channel or category, if not this one")
    async def unbind(self, interaction: Interaction, channel: Place | None = None) -> None:
        place_id = channel.id if channel else interaction.channel_id or 0
        await flow.act(
            interaction,
            lambda play: campaigns.unbind(play, place_id),
            lambda _: Message(f"<#{place_id}> now follows its category or the server."),
        )
