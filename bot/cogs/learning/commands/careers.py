from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import Cog

from bot.cogs.characters.commands import options
from bot.cogs.learning.actions import careers
from bot.cogs.learning.commands.learning import MODE_CHOICES
from bot.cogs.learning.gm_views import careers as views
from bot.core.interactions import flow
from bot.core.messages.parts import Message
from rules.learning.careers import TAUGHT, Career
from rules.learning.projections import CareerQuestion
from rules.learning.study import Mode

USUAL = Career(years=25)
USUAL_MASTER = 16


async def skill_names(interaction: Interaction, typed: str) -> flow.Choices:
    who = interaction.namespace.who
    return await flow.suggest(interaction, typed, lambda play: careers.skills_of(play, who))


class CareerCommands(Cog):
    @app_commands.command(description="Project a skill over years, for one person or many")
    @app_commands.describe(
        skill="The skill. Give a new one with its type, such as: Chairmaking DX/A",
        years=f"How many years, if not {USUAL.years} or until the level is reached",
        who="A character or a crew, if not a beginner",
        people="How many beginners",
        attribute="A beginner's score in the skill's attribute, if not 10",
        level="A level to reach: the answer says when",
        how_many="How many of them must reach that level, if not all",
        mode="How the years are spent, if not on the job",
        hours=f"Hours a day, if not {USUAL.hours:g}",
        days=f"Days a year, if not {USUAL.days}",
        apprenticeship="Years with a teacher at the start",
        master=f"The teacher's level in the skill, if not {USUAL_MASTER}",
        practice="Hours of each day that are set aside for practice",
        technique="A technique that takes one hour of each day, such as: Inlay-2/H",
        idle="Years in which the skill is not used",
        idle_after="After how many years those come, if not last",
    )
    @app_commands.choices(mode=MODE_CHOICES)
    @app_commands.autocomplete(skill=skill_names, who=options.characters_and_crews)
    async def career(
        self,
        interaction: Interaction,
        skill: str,
        years: int | None = None,
        who: str | None = None,
        people: int | None = None,
        attribute: Range[int, 1, 50] | None = None,
        level: Range[int, 1, 99] | None = None,
        how_many: Range[int, 1, 1000] | None = None,
        mode: str = USUAL.mode.value,
        hours: float = USUAL.hours,
        days: int = USUAL.days,
        apprenticeship: int = 0,
        master: Range[int, 1, 99] | None = None,
        practice: float = 0.0,
        technique: str | None = None,
        idle: int = 0,
        idle_after: Range[int, 0, 100] | None = None,
    ) -> None:
        subject = careers.CareerOptions(skill, who, people, attribute, technique)
        has_teacher = apprenticeship or Mode(mode) in TAUGHT
        life = Career(
            years=USUAL.years if years is None else years,
            mode=Mode(mode),
            hours=hours,
            days=days,
            apprenticeship=apprenticeship,
            master=(master or max(USUAL_MASTER, level or 0)) if has_teacher else None,
            practice=practice,
            technique_hours=1 if technique else 0,
            idle=idle,
            idle_after=idle_after,
        )

        async def show(inquiry: CareerQuestion) -> Message:
            inquiry = inquiry._replace(until_goal=bool(level and years is None and not idle))
            worker = flow.bot_of(interaction).worker_process
            projection, chart = await worker.run(
                "bot.cogs.learning.charts:projection_with_chart", inquiry
            )
            return views.career(inquiry, projection, chart)

        await flow.look(
            interaction, lambda play: careers.inquire(play, subject, life, level, how_many), show
        )
