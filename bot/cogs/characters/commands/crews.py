from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.characters.actions import cast, crews
from bot.cogs.characters.commands import options
from bot.cogs.characters.gm_views import crews as views
from bot.core.interactions import flow
from bot.core.interactions.router import handles
from bot.core.interactions.tree import CommandGroup
from bot.core.play import Play

crew = CommandGroup(name="crew", description="GM: Groups of NPCs")
MEMBERS = "Such as: 12 x Masonry-12 ST 11. Or the names of NPCs, with commas"


crew_names = options.searching(cast.crew_names)


async def member_names(interaction: Interaction, typed: str) -> flow.Choices:
    def names(play: Play) -> list[str]:
        key = crews.named(play, interaction.namespace.name or "").key
        return [member.name for member in crews.by_key(play, key).members]

    return await flow.suggest(interaction, typed, names)


class CrewCommands(Cog):
    @crew.command(description="Make a crew of NPCs")
    @app_commands.describe(name="Such as: Masons", members=f"{MEMBERS}. Leave out to paste")
    async def new(self, interaction: Interaction, name: str, members: str | None = None) -> None:
        if members:
            await make(interaction, {"name": name, "members": members})
        else:
            await flow.look(interaction, Play.require_gm, lambda _: views.members_form(name))

    @crew.command(description="Add NPCs to a crew")
    @app_commands.describe(name="The crew", members=MEMBERS)
    @app_commands.autocomplete(name=crew_names)
    async def add(self, interaction: Interaction, name: str, members: str) -> None:
        await flow.act(interaction, lambda play: crews.add(play, name, members), views.crew)

    @crew.command(name="remove", description="Take an NPC out of a crew")
    @app_commands.describe(name="The crew", member="Who")
    @app_commands.autocomplete(name=crew_names, member=member_names)
    async def remove_member(self, interaction: Interaction, name: str, member: str) -> None:
        await flow.act(
            interaction,
            lambda play: crews.remove(play, name, member),
            views.left,
        )

    @crew.command(name="show", description="See a crew")
    @app_commands.describe(name="The crew")
    @app_commands.autocomplete(name=crew_names)
    async def show_members(self, interaction: Interaction, name: str) -> None:
        await flow.look(
            interaction, lambda play: crews.by_key(play, crews.named(play, name).key), views.crew
        )

    @crew.command(name="list", description="List the crews")
    async def list_crews(self, interaction: Interaction) -> None:
        await flow.look(interaction, lambda play: list(cast.crews(play).values()), views.crews)


@handles("crew.new")
async def make(interaction: Interaction, values: dict[str, str]) -> None:
    name, members = values["name"], values["members"]
    await flow.act(interaction, lambda play: crews.new(play, name, members), views.crew)


@handles("crew.page")
async def show_crew(interaction: Interaction, key: str, page: str | None = None) -> None:
    await flow.look(
        interaction,
        lambda play: crews.by_key(play, key),
        lambda membership: views.crew(membership, int(page or 0)),
        replace=page is not None,
    )
