"""The help pages, which are the Markdown files in each subject's `help` folder."""

from importlib import resources

from bot.core.messages.parts import Button, Menu, Message, Option

FIRST_PAGES = ("players", "gms")
CREDIT = (
    "-# GURPS is a trademark of Steve Jackson Games. Spadework is a free, unofficial game aid "
    "that they do not endorse, offered under their "
    "[Online Policy](<https://www.sjgames.com/general/online_policy.html>). Its rules come from "
    "“Getting the Job Done” (Pyramid, 30 December 2005) and “Assorted House Rules” "
    "(House Rules on File)."
)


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
    controls: list[Button | Menu] = [Menu("More help", "help.page", options)]
    if name == "gms":
        controls.append(Button("Take the one-minute tour", "tour.start", style="primary"))
    credit = f"\n\n{CREDIT}" if name in FIRST_PAGES else ""
    return Message(text + credit, title=title, controls=controls)
