import discord
from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.skills.actions import house_skills
from bot.cogs.skills.gm_views import skills as gm_views
from bot.cogs.skills.player_views import skills as views
from bot.core.interactions import flow, uploads
from bot.core.interactions.offers import for_everyone
from bot.core.interactions.router import handles
from bot.core.interactions.tree import CommandGroup
from bot.core.messages.parts import Message
from bot.core.play import Play
from bot.core.suggesting import suggesting
from readers.sheets import MAX_FILE_MIB
from rules.errors import Refusal

skill = CommandGroup(name="skill", description="The skills and spells that the campaign knows")


known_names = suggesting(house_skills.known_names)
removable_names = suggesting(house_skills.removable)


class SkillCommands(Cog):
    @skill.command(name="set", description="Add a skill, technique or spell, or change one")
    @app_commands.describe(
        name="Such as: Dowsing",
        skill_type="Such as Per/H, IQ/H spell, or Karate-2/H for a technique",
        defaults="Such as: Per-6, Survival-4. Or: none",
    )
    @app_commands.autocomplete(name=known_names)
    @app_commands.rename(skill_type="type")
    async def set_skill(
        self,
        interaction: Interaction,
        name: str,
        skill_type: str | None = None,
        defaults: str | None = None,
    ) -> None:
        await flow.act(
            interaction,
            lambda play: house_skills.set_skill(play, name, skill_type, defaults),
            gm_views.was_set,
        )

    @skill.command(description="Add the skills or spells of a GCS library")
    @app_commands.describe(file="A .skl or .spl file")
    async def load(self, interaction: Interaction, file: discord.Attachment) -> None:
        if not await flow.peek(interaction, lambda play: play.is_gm):  # refuse before any download
            await flow.look(
                interaction, Play.require_gm, lambda _: Message("Attach the file again.")
            )
            return
        async with flow.slow_start(interaction):
            if file.size > MAX_FILE_MIB * 2**20:
                raise Refusal(f"That file is over {MAX_FILE_MIB} MiB. Split the library in GCS.")
            reader = "readers.skill_libraries:read_skill_library"
            library = await uploads.read_with(reader, interaction, file, file.filename)
            await flow.act(
                interaction, lambda play: house_skills.load(play, library), gm_views.loaded
            )

    @for_everyone
    @skill.command(name="list", description="See the campaign's own skills, or look up any skill")
    @app_commands.describe(name="A skill whose type and defaults you want to see")
    @app_commands.autocomplete(name=known_names)
    async def list_skills(self, interaction: Interaction, name: str | None = None) -> None:
        if name:
            await flow.look(interaction, lambda play: house_skills.look_up(play, name), views.rows)
        else:
            await flow.look(interaction, lambda play: house_skills.page(play, 0), views.page)

    @skill.command(description="Remove one of the campaign's own skills, or a whole library")
    @app_commands.describe(name="The skill or the library")
    @app_commands.autocomplete(name=removable_names)
    async def remove(self, interaction: Interaction, name: str) -> None:
        await flow.act(interaction, lambda play: house_skills.remove(play, name), gm_views.removed)


@handles("skill.page")
async def turn_page(interaction: Interaction, number: str) -> None:
    await flow.look(
        interaction, lambda play: house_skills.page(play, int(number)), views.page, replace=True
    )
