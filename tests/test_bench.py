"""The benchmark reaches into the bot and its page, and nothing else would notice a move."""

from bench.__main__ import PAGE, parts, with_figures
from bench.every_command import commands_in
from bench.scenes import Scale


def test_each_part_replaces_its_own_figures_and_no_others():
    page, names = PAGE.read_text(), parts(Scale(1, 1))
    for name in names:
        page = with_figures(page, name, f"Figures of {name}.\n")
    figures = page.partition("## Figures")[2].partition("## Goals")[0]
    kept = [line for line in figures.splitlines() if line and not line.startswith("###")]
    assert kept == [f"Figures of {name}." for name in names]


async def test_the_mix_finds_every_command(table):
    tree = table.bot.tree
    found = dict(commands_in([command.to_dict(tree) for command in tree.get_commands()]))
    leaves = {each.qualified_name for each in tree.walk_commands() if hasattr(each, "parameters")}
    assert found.keys() == leaves
