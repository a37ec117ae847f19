"""/learn, and the campaign's rules for learning."""

from enum import StrEnum

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.campaigns.commands.campaigns import campaign
from bot.cogs.characters.actions import cast, levels
from bot.cogs.characters.commands import options
from bot.cogs.learning.actions import faculty, regular_use, settings, studying
from bot.cogs.learning.actions.subjects import learnable
from bot.cogs.learning.gm_views import learning as gm_views
from bot.cogs.learning.player_views.learning import request_sent
from bot.cogs.research.commands.options import source_names
from bot.core.delivery import cards
from bot.core.interactions import flow
from bot.core.interactions.offers import for_everyone
from bot.core.interactions.router import handles
from bot.core.messages.parts import Message
from bot.core.play import Play
from rules.learning.events import Studied
from rules.learning.lessons import StudyRequest
from rules.learning.settings import Rust, SpendingApproval, StudyMethod, WorkCeiling
from rules.learning.study import Mode

MODE_CHOICES = [app_commands.Choice(name=mode.value, value=mode.value) for mode in Mode]

cards.gm_card(StudyRequest, lambda _, request: gm_views.request_card(request))


def _choices(kind: type[StrEnum]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=each.value, value=each.value) for each in kind]


async def skill_names(interaction: Interaction, typed: str) -> flow.Choices:
    def names(play: Play) -> list[str]:
        named = interaction.namespace.character
        who = cast.character_meant(play, named)
        return learnable(who or levels.blank_sheet(play))

    return await flow.suggest(interaction, typed, names)


teacher_names = options.searching(faculty.teacher_keys)


class LearningCommands(Cog):
    @for_everyone
    @app_commands.command(description="Study a skill, technique or spell, and roll for a point")
    @app_commands.describe(
        skill="What to study. It may be new to you",
        hours="Hours of study, in all",
        mode="How you study, if not alone",
        source="A book or library to study from",
        character=options.CHARACTER,
        dice=options.DICE,
        teacher="Who teaches you",
        also="More hours in other ways, such as: 200 on the job, 50 with Marta",
        story="Ask the GM for +4, for important use in the story",
    )
    @app_commands.choices(mode=MODE_CHOICES)
    @app_commands.autocomplete(
        skill=skill_names,
        source=source_names,
        character=options.characters,
        teacher=teacher_names,
    )
    async def learn(
        self,
        interaction: Interaction,
        skill: str,
        hours: float,
        mode: str | None = None,
        source: str | None = None,
        character: str | None = None,
        dice: int | None = None,
        teacher: str | None = None,
        also: str | None = None,
        story: bool = False,
    ) -> None:
        chosen = Mode(mode) if mode else None
        study = studying.Study(skill, hours, chosen, teacher, source, also, story, character, dice)

        def show(result: tuple[Studied | StudyRequest, bool]) -> Message | None:
            outcome, is_gm = result
            if isinstance(outcome, StudyRequest):
                return request_sent(outcome)
            return gm_views.done(outcome) if is_gm else None

        await flow.act(interaction, lambda play: (studying.learn(play, study), play.is_gm), show)

    @campaign.command(name="learning", description="See or change the rules for learning")
    @app_commands.describe(
        method="table: modes give a modifier. rates: they multiply the hours. ledger: no dice",
        ceiling="The highest level that work alone teaches",
        approval="Whether you approve every request to study",
        spending="When /spend needs your yes: for a new or unused skill, always or never",
        rust="Whether unused skills rust. sooner: higher skills rust sooner",
        decay="Whether unused skills lose levels",
        technique_limit="How many levels a technique may rise over its default",
        technique="The one technique that technique_limit is for, if not all",
        talents="Whether a talent, or Magery, cuts study by 10% a level",
    )
    @app_commands.choices(
        method=_choices(StudyMethod),
        ceiling=_choices(WorkCeiling),
        rust=_choices(Rust),
        spending=_choices(SpendingApproval),
    )
    async def change_settings(
        self,
        interaction: Interaction,
        method: str | None = None,
        ceiling: str | None = None,
        approval: bool | None = None,
        rust: str | None = None,
        decay: bool | None = None,
        technique_limit: app_commands.Range[int, 0, 20] | None = None,
        technique: str | None = None,
        talents: bool | None = None,
        spending: str | None = None,
    ) -> None:
        await flow.act(
            interaction,
            lambda play: settings.change_settings(
                play,
                technique,
                method=method and StudyMethod(method),
                work_ceiling=ceiling and WorkCeiling(ceiling),
                approval=approval,
                spending=spending and SpendingApproval(spending),
                rust=rust and Rust(rust),
                decay=decay,
                talents=talents,
                technique_limit=technique_limit,
            ),
            gm_views.settings,
        )

    @campaign.command(description="See when skills were last used, or mark them as in regular use")
    @app_commands.describe(
        who="A character or a crew",
        skills="Skills that are in regular use, with commas between, or: all",
        stop="They are in regular use no longer",
    )
    @app_commands.autocomplete(who=options.characters_and_crews)
    async def regular(
        self, interaction: Interaction, who: str, skills: str | None = None, stop: bool = False
    ) -> None:
        await flow.act(
            interaction,
            lambda play: regular_use.mark_regular(play, who, skills, stop=stop),
            gm_views.usage,
        )


@handles("learn.decide")
async def decide(interaction: Interaction, key: str, verdict: str) -> None:
    await flow.act(
        interaction,
        lambda play: studying.decide(play, key, verdict),
        lambda studied: gm_views.done(studied) if studied else Message("The table has been told."),
        replace=True,
    )
