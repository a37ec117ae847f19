"""Random moves. Commands and their options come from the tree, so a new one is tried at once."""

from discord import AppCommandOptionType as Kind

from bot.core.delivery import wire

# Both twins' secret names are here, and misspellings of them, for players to fish with.
TASKS = ["vault", "ward", "seal", "street", "cellar", "attic", "celar", "trapdoor", "skylight"]
SOURCES = ["Crypt", "Oracle", "Grimoire", "Diary", "Ledger", "Dairy", "L"]
PEOPLE = ["Murdock", "Hilda", "Spy", "Marta", "Morgause", "Mart", "Cultists", "Coven"]
SKILLS = ["Lockpicking", "History", "Occultism", "Masonry", "Poisons", "Disguise", "IQ"]
QUESTIONS = ["trolls", "wargs", "ghouls", "warg", "tro"]
SOUGHT = ["dragons", "wyrms", "dragon", "giants", "tombs", "spells", "gold"]
STATS = "ST 10, DX 11, IQ 11, HT 10, Research-11, History-11, Occultism-11, Stealth-12"

# By the name of an option or a form's box. The most exact key wins.
WORDS = {
    **dict.fromkeys(["task", "preset", "task name"], (*TASKS, "lockpick")),
    **dict.fromkeys(["source", "source name"], SOURCES),
    **dict.fromkeys(["character", "who", "teacher", "crew", "member", "leader"], PEOPLE),
    **dict.fromkeys(["skill", "skills", "check"], SKILLS),
    **dict.fromkeys(["know topic", "topic topic", "topic name"], QUESTIONS),
    **dict.fromkeys(["modifier", "bonus", "commonness"], ("-2", "+1", "dark -1", "-30")),
    **dict.fromkeys(["span", "advance", "after", "time", "deadline"], ("2h", "7 months")),
    "topic": SOUGHT,
    "subject": ["History", "Occultism"],
    "name": ["Dai", *PEOPLE[2:]],
    "character remove skill": ["Stealth", "Poisons", "Disguise"],
    "stats": [STATS],
    "members": ["3 x Masonry-12 ST 11", "Spy"],
    "block": ["Base time: 2h; Knows: History-12; Topics: gold"],
    "facts": ["-3: They bite; +2: They swim"],
    "plan": ["History, 2 h, from Crypt", "History, 2 h, from Diary", "History, 1 h, with Marta"],
    "also": ["50 with Marta", "50 with Morgause", "50 from Ledger", "100 on the job"],
    "hours": [1, 3, 200],
    "dice": [5, 10, 18],
    "points": [5, 300],
    "rounds": [1, 2, 15],
}
_PICKERS = {5: Kind.user, 8: Kind.channel, 19: Kind.attachment}  # by the type of a form's box
# These move the table to another campaign, or change who may undo.
NOT_PLAY = ("campaign start", "campaign bind", "campaign unbind", "campaign import", "campaign gm")
FOR_GOOD = {"privacy.delete", "campaign.delete"}  # after these there is no game left to play


def word_for(game, command, option, otherwise):
    keys = (f"{command} {option}", f"{command.split()[0]} {option}", option)
    return game.random.choice(next((WORDS[key] for key in keys if key in WORDS), otherwise))


def value_for(game, command, option):
    if option.choices:
        return game.random.choice(option.choices).value
    if option.type is Kind.integer:
        lowest, highest = option.min_value or 1, option.max_value
        usual = [lowest, lowest + 1] if highest is None else [lowest, min(lowest + 3, highest)]
        word = word_for(game, command, option.display_name, usual)
        return word if isinstance(word, int) else lowest
    usual = {
        Kind.string: ["a word", "2", "10 min"],
        Kind.number: [1.5],
        Kind.boolean: [True, False],
    }.get(option.type)
    if usual is None:
        return _picked(game, option.type)
    if read := {Kind.string: str, Kind.number: float}.get(option.type):
        return read(word_for(game, command, option.display_name, usual))
    return game.random.choice(usual)


def _picked(game, kind):
    return game.random.choice(
        {
            Kind.user: [game.helper.member],
            Kind.channel: game.table.channels,
            Kind.attachment: [("Dai.txt", f"Dai\n{STATS}".encode())],
        }[kind]
    )


async def type_at_random(game, who, name):
    options = game.commands()[name].parameters
    given = {
        option.display_name: value_for(game, name, option)
        for option in options
        if option.required or game.random.random() < min(0.5, 1.2 / len(options))
    }
    with who.trying():
        await who.type(f"/{name}", **given)
        await go_on(game, who)


async def tap_at_random(game, who):
    """Any kind of control is as likely as any other, and old messages are tapped too."""
    by_action = {}
    for control in who.controls():
        if control.action != "desk.start" or control.value not in NOT_PLAY:
            by_action.setdefault(control.action, []).append(control)
    if actions := sorted(by_action.keys() - FOR_GOOD):
        controls = by_action[game.random.choice(actions)]
        with who.trying():
            await who.use(controls[int(len(controls) * game.random.random() ** 3)])
            await go_on(game, who)


async def go_on(game, who):
    """Fill in any form, and answer any question."""
    for _ in range(3):
        answer = who.answers[-1]
        if answer.form:
            await who.fill(*(_entry(game, answer.form, box) for box in answer.boxes.values()))
        elif choices := [c for c in who.offered() if c.action == "answer.choice"]:
            await who.use(game.random.choice(choices))


def _entry(game, form, box):
    if "options" in box:
        if not box["required"] and game.random.random() < 0.4:
            return ""
        return game.random.choice(box["options"])["label"]
    if box["type"] in _PICKERS:
        return _picked(game, _PICKERS[box["type"]])
    action, name = wire.route_of(form["custom_id"]).action, box["custom_id"]
    if action == "desk.run":
        command, option = wire.route_of(form["custom_id"]).args[0], name.removeprefix("typed:")
        wanted = box["required"] or game.random.random() < 0.3
        return str(word_for(game, command, option, ["2"])) * wanted
    usual = ["11"] if ":" in name else ["DX/A"] if box.get("required", True) else [""]
    return box.get("value") or str(word_for(game, action.split(".")[0], name, usual))


async def autocomplete(game, who, name, option):
    """Ask for suggestions, with some of the other options that they may depend on filled in."""
    filled = {
        other.display_name: str(value_for(game, name, other))
        for other in game.commands()[name].parameters
        if other.autocomplete and other.display_name != option and game.random.random() < 0.4
    }
    typed = game.random.choice(["", "", "a", "M", "d"])
    return await who.suggestions(f"/{name}", option, typed, **filled)


def fields(game):
    return [
        (name, option.display_name)
        for name, command in sorted(game.commands().items())
        for option in command.parameters
        if option.autocomplete
    ]


async def try_everything(game, who):
    """Type each command once, and open each autocomplete."""
    for name in sorted(game.commands()):
        await type_at_random(game, who, name)
    for name, option in fields(game):
        await who.suggestions(f"/{name}", option)


async def move_at_random(game, who, names):
    """One move, in the channel of the secrets or in any other."""
    table = game.table
    table.channel = game.random.choice([table.channels[0], game.random.choice(table.channels)])
    kind = game.random.random()
    if kind < 0.55:
        await type_at_random(game, who, game.random.choice(names))
    elif kind < 0.9:
        await tap_at_random(game, who)
    else:
        await autocomplete(game, who, *game.random.choice(fields(game)))
