"""The docs keep up with the product."""

import re
from pathlib import Path

import pytest
from discord import app_commands

from bot.cogs.adventures.actions.files import read
from scripts.commands import PAGE, command_tree, reference

ROOT = Path(__file__).parent.parent
PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    *sorted(ROOT.glob("docs/*.md")),
    *sorted(ROOT.glob("bot/cogs/*/help/*.md")),
]


def test_the_command_reference_is_current():
    assert (ROOT / PAGE).read_text(encoding="utf-8") == reference(), "run `make docs`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_a_pages_links_and_commands_exist(page):
    text = page.read_text(encoding="utf-8")
    for target, anchor in re.findall(r"\]\((?!<?http)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
    tree = command_tree()
    for name, word in re.findall(r"`/([a-z]+)(?: ([a-z]+)\b|`)", text):
        command = tree.get_command(name)
        assert command, f"/{name}"
        if word and isinstance(command, app_commands.Group):
            assert command.get_command(word), f"/{name} {word}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_source_files_that_a_page_names_exist(page):
    text = page.read_text(encoding="utf-8")
    named = re.findall(r"`((?:bot|readers|rules|storage|tests)/[a-z_/.]*)`", text)
    assert [path for path in named if not (ROOT / path).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_options_that_a_page_gives_a_command_exist(page):
    text = page.read_text(encoding="utf-8")
    commands = {each.qualified_name: each for each in command_tree().walk_commands()}
    for line in re.findall(r"(?m)(?:^|`)/([a-z]+ [^`\n]*)", text):
        first, second, *_ = line.split(" ")
        command = commands.get(f"{first} {second}") or commands[first]
        options = {each.display_name for each in getattr(command, "parameters", ())}
        assert set(re.findall(r" ([a-z_]+):\S", line)) <= options, line


def test_the_notes_of_the_first_evening_load():
    text = (ROOT / "docs/evening.md").read_text(encoding="utf-8")
    (notes,) = re.findall(r"(?s)```markdown\n(.*?)```", text)
    pieces = read(notes.encode(), "vault.md").pieces
    assert [each.name for each in pieces] == ["The cellar", "The stair", "Vault door"]
