"""/group, and the controls on its cards."""

from collections.abc import Callable
from typing import Literal

from discord import Interaction, app_commands
from discord.ext.commands import Cog

from bot.cogs.characters.commands import options
from bot.cogs.groups.actions import joining, luck, posted, running
from bot.cogs.groups.gm_views import groups as gm_views
from bot.cogs.groups.player_views import groups as views
from bot.cogs.rolls.commands import rolls as roll_options
from bot.core.delivery import cards
from bot.core.interactions import flow
from bot.core.interactions.offers import for_everyone
from bot.core.interactions.router import handles
from bot.core.interactions.tree import CommandGroup
from bot.core.messages.parts import Message
from bot.core.messages.text import UNDO_HINT, bold, plain
from bot.core.play import Play
from rules.errors import Refusal
from rules.groups.records import Group, Role
from rules.text.names import key_for

group = CommandGroup(name="group", description="Checks that several people make together")
cards.table_card(Group, posted.for_the_table)
cards.gm_card(Group, lambda play, check: gm_views.panel(running.panel(play, check)))

RoleName = Literal["worker", "supporter", "leader"]
ROLE = "Their part; a worker if left out"
SUPPORT_SKILL = "For a supporter: the skill they help with, if not the job's"
REAL_DICE = "Totals of real 3d6, such as: Murdock 9, Hilda 12. I roll the rest"
WHO = "A character, a crew or the whole party"


people = options.searching(joining.addable)


async def _change(interaction: Interaction, action: Callable[[Play], Group]) -> None:
    """Change a check, and show the GM's panel as it then is."""
    await flow.act(
        interaction, lambda play: running.panel(play, action(play)), gm_views.panel, replace=True
    )


async def _add(interaction: Interaction, action: Callable[[Play], joining.Added]) -> None:
    def add_and_look(play: Play) -> tuple[running.Panel, str]:
        added = action(play)
        return running.panel(play, added.group), gm_views.added(added)

    await flow.act(interaction, add_and_look, lambda found: gm_views.panel(*found), replace=True)


def _role(role: RoleName | None, skill: str | None) -> Role:
    return Role(role or ("supporter" if skill else "worker"))


class GroupCommands(Cog):
    @group.command(description="Post a check that players tap to join")
    @app_commands.describe(
        skill="The skill or attribute that the job needs",
        method="Independent if left out; you can change it after comparing the odds",
        modifier=roll_options.MODIFIER,
        name="What they are trying, such as: Search the mill",
        time="How long the job takes, such as 20 min",
        secret="Only you see the modifier, the dice and the result",
    )
    @app_commands.autocomplete(skill=options.any_skill, modifier=roll_options.modifiers)
    async def new(
        self,
        interaction: Interaction,
        skill: str,
        method: Literal["independent", "split", "cross-checked", "supported"] = "independent",
        modifier: str | None = None,
        name: str | None = None,
        time: str | None = None,
        secret: bool = False,
    ) -> None:
        plan = gm_views.METHODS[method]
        await _change(
            interaction,
            lambda play: running.post(
                play, skill, plan, modifier=modifier, name=name, time=time, secret=secret
            ),
        )

    @for_everyone
    @group.command(description="Join this channel's check with a character or skill of your choice")
    @app_commands.describe(role=ROLE, skill=SUPPORT_SKILL, character=options.CHARACTER)
    @app_commands.autocomplete(skill=options.skills, character=options.characters)
    async def join(
        self,
        interaction: Interaction,
        role: RoleName | None = None,
        skill: str | None = None,
        character: str | None = None,
    ) -> None:
        part = _role(role, skill)
        await flow.act(
            interaction, lambda play: joining.join(play, None, part, skill, character), views.joined
        )

    @group.command(description="Add a character, a crew or the party to this channel's check")
    @app_commands.describe(who=WHO, role=ROLE, skill=SUPPORT_SKILL)
    @app_commands.autocomplete(who=people, skill=options.any_skill)
    async def add(
        self,
        interaction: Interaction,
        who: str,
        role: RoleName | None = None,
        skill: str | None = None,
    ) -> None:
        await _add(
            interaction, lambda play: joining.add(play, None, who, _role(role, skill), skill)
        )

    @group.command(description="Take someone out of this channel's check")
    @app_commands.describe(who=WHO)
    @app_commands.autocomplete(who=people)
    async def remove(self, interaction: Interaction, who: str) -> None:
        await flow.act(interaction, lambda play: joining.remove(play, None, who), _sentence)

    @group.command(description="Open the controls of this channel's check")
    async def show(self, interaction: Interaction) -> None:
        await open_panel(interaction, None)

    @group.command(description="Compare the exact odds of each way of organising the group")
    async def odds(self, interaction: Interaction) -> None:
        await compare(interaction, None)

    @group.command(description="Roll this channel's check for everyone")
    @app_commands.describe(dice=REAL_DICE)
    async def roll(self, interaction: Interaction, dice: str | None = None) -> None:
        await flow.act(interaction, lambda play: running.roll(play, None, dice), gm_views.outcome)


def _sentence(text: str) -> Message:
    return Message(plain(text))


@handles("group.join")
async def tap_to_join(interaction: Interaction, key: str, role: str) -> None:
    await flow.act(interaction, lambda play: joining.join(play, key, Role(role)), views.joined)


@handles("group.skill")
async def pick_skill(interaction: Interaction, key: str, character: str, skill: str) -> None:
    await flow.act(
        interaction,
        lambda play: joining.support_with(play, key, character, skill),
        views.joined,
        replace=True,
    )


@handles("group.leave")
async def leave(interaction: Interaction, key: str) -> None:
    await flow.act(interaction, lambda play: joining.leave(play, key), _sentence)


@handles("group.panel")
async def open_panel(interaction: Interaction, key: str | None) -> None:
    await flow.look(
        interaction,
        lambda play: running.panel(play, running.gm_group(play, key)),
        gm_views.panel,
        replace=True,
    )


@handles("group.add")
async def pick_workers(interaction: Interaction, key: str, picked: str) -> None:
    def add_picked(play: Play) -> joining.Added:
        names = {key_for(name): name for name in joining.addable(play)}
        if picked not in names:
            raise Refusal("They are no longer in the campaign. Open /group show again.")
        return joining.add(play, key, names[picked])

    await _add(interaction, add_picked)


@handles("group.method")
async def pick_method(interaction: Interaction, key: str, method: str) -> None:
    await _change(interaction, lambda play: running.set_method(play, key, gm_views.METHODS[method]))


@handles("group.way")
async def pick_way(interaction: Interaction, key: str, way: str) -> None:
    await _change(interaction, lambda play: running.organise(play, key, gm_views.plan_from(way)))


@handles("group.numbers")
async def open_numbers(interaction: Interaction, key: str) -> None:
    await flow.look(interaction, lambda play: running.gm_group(play, key), gm_views.numbers_form)


@handles("group.renumber")
async def set_numbers(interaction: Interaction, typed: dict[str, str], key: str) -> None:
    await _change(interaction, lambda play: running.set_numbers(play, key, typed))


@handles("group.odds")
async def compare(interaction: Interaction, key: str | None) -> None:
    await flow.look(
        interaction,
        lambda play: running.compare(play, key),
        lambda found: gm_views.odds(*found),
        replace=True,
    )


@handles("group.roll")
async def resolve(interaction: Interaction, key: str) -> None:
    await flow.act(
        interaction, lambda play: running.roll(play, key), gm_views.outcome, replace=True
    )


@handles("group.luck")
async def use_luck(interaction: Interaction, key: str) -> None:
    await flow.act(interaction, lambda play: luck.use_luck(play, key))


@handles("group.cancel")
async def call_off(interaction: Interaction, key: str) -> None:
    await flow.act(
        interaction,
        lambda play: running.call_off(play, key),
        lambda check: Message(f"{bold(check.name)} is called off. {UNDO_HINT}"),
        replace=True,
    )
