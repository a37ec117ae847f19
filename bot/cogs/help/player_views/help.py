"""The help pages, which are the Markdown files in each subject's `help` folder."""

from importlib import resources

from bot.core.messages.parts import Button, Menu, Message, Option

FIRST_PAGES = ("players", "gms")
CREDIT = (
    "-# GURPS is a trademark of Steve Jackson Games, who do not endorse this free, unofficial aid."
)
_BUTTONS = {
    "players": [Button("Open my desk", "me.open", style="primary")],
    "gms": [
        Button("Open my desk", "desk.page", [0], "primary"),
        Button("Take the one-minute tour", "tour.start"),
    ],
}


def pages() -> dict[str, tuple[str, str]]:
    """Each page's title and text, by name."""
    found = {}
    folders = [subject / "help" for subject in resources.files("bot.cogs").iterdir()]
    for file in (each for folder in folders if folder.is_dir() for each in folder.iterdir()):
        heading, _, text = file.read_text(encoding="utf-8").partition("\n")
        found[file.name.removesuffix(".md")] = (heading.removeprefix("# "), text.strip())
    return {name: found[name] for name in (*FIRST_PAGES, *sorted(found))}


def page(name: str) -> Message:
    every = pages()
    title, text = every[name]
    options = [Option(other, key) for key, (other, _) in every.items() if key != name]
    controls: list[Button | Menu] = [
        *_BUTTONS.get(name, ()),
        Menu("More help", "help.page", options),
    ]
    credit = f"\n\n{CREDIT}" if name in FIRST_PAGES else ""
    return Message(text + credit, title=title, controls=controls)
