"""The secrets in which twin games differ, and a GM who keeps them.

Each is out of the players' reach, so that nothing they do can rightly reveal it: totals are vast,
facts need a margin of 20, and sources close long before a secret search could end.
"""

from tests.whole.adventure_scenes import hide_an_adventure

MURDOCK = (
    "/character set name:Murdock stats:ST 10, DX 13, IQ 12, HT 11, Lockpicking-14, "
    "Streetwise-13, Research-12, History-12, Occultism-11, Leadership-10, Masonry-10"
)
HILDA = (
    "/character set name:Hilda stats:ST 12, DX 10, IQ 11, HT 12, Leadership-14, Masonry-13, "
    "Carousing-13, Research-11, History-11, Occultism-12, Teaching-12, Lockpicking-9"
)
LOCK = "skill:Lockpicking attribute:DX"
SLOW = (
    "Base time: {20|40} years; Research: {-10|-12}; Teaching: {20|25}; "
    "Knows: History-{30 [-28]|40 [-39]}"
)
SOURCES = ("Crypt", "Oracle", "Grimoire")


async def seat(game):
    await game.ann.type(MURDOCK)
    await game.bob.type(HILDA)
    game.bob.close_dms()


async def hide_everything(game):
    with game.too_busy_to_forecast():
        for hide in (hide_people, hide_tasks, hide_sources, hide_facts):
            await hide(game.gm)
    await hide_an_adventure(game)


async def hide_people(gm):
    await gm.type("/character set name:{Marta|Morgause} stats:IQ 14, Teaching-15 npc:true")
    await gm.type(
        "/character set name:Spy stats:IQ {11|14}, DX {10|14}, Research-{11|15}, History-{9|14}, "
        "Occultism-12, {Poisons|Disguise}-13, Lockpicking-{11|16} npc:true"
    )
    await gm.type("/crew new name:{Cultists|Coven} members:{3|5} x DX 11, IQ 10, Stealth-12")


async def hide_tasks(gm):
    await gm.type(f"/task new name:vault {LOCK} points:{{600000|900000}}")
    await gm.type("/task set task:vault regeneration:{0|1d} lost_at:{0|-90000} ending:{Gold|Bats}")
    await gm.type("/task set task:vault progress:{0|20000}")
    await gm.type("/task milestones vault")
    await gm.fill("{400000: A pin sets|500000: A bolt slides\n800000: It creaks}")
    await gm.type(f"/task new name:ward {LOCK} points:{{700000|800000}} visibility:blind")
    await gm.type("/task modifier task:ward modifier:{blessed +3|cursed -13} hidden:true")
    await gm.type("/task assign task:ward who:Spy")
    await gm.type(f"/task new name:seal {LOCK} points:{{500000|999999}} visibility:quiet")
    await gm.type("/task modifier task:seal modifier:{oil +5|rust -4} on:progress hidden:true")
    await gm.type("/task new name:street skill:Streetwise points:10 setbacks:ignore")
    await gm.type("/task goals street")
    await gm.fill(
        "fence (4): He buys anything\n"
        "{password (400000): Heron\nchute (400000): Unlocked|chute (300000): Barred}"
    )
    await gm.type("/task new name:{cellar|attic} skill:{Masonry|Lockpicking} points:9 hidden:true")
    await gm.type("/task save task:{cellar|attic} name:{trapdoor|skylight}")


async def hide_sources(gm):
    held = '{Topics: dragons aka wyrms (History) [+2] "Asleep"|Absent: dragons (Occultism)}'
    await gm.type(f"/source new name:Crypt block:{SLOW}; {held}; {{|Topics: giants}}")
    await gm.type(f"/source new name:Oracle block:{SLOW}; {held}; Answers itself: yes")
    await gm.type(
        "/source new name:Grimoire block:Base time: 1h; Knows: Occultism-12; "
        "Series: spells (none) [+4] = Light, {Bind [-30], Slay [-40], |}no more [-35]"
    )
    await gm.type("/source new name:{Diary|Ledger} block:Base time: 1h; Hidden: yes; Topics: gold")
    await gm.type("/source plant source:Crypt topic:{tombs|giants} reveals:{Diary|Ledger}")
    await renew_closing_times(gm)


async def renew_closing_times(gm):
    for source in SOURCES:
        await gm.type(f"/source close name:{source} after:100h")


async def hide_facts(gm):
    await gm.type(
        "/topic new name:trolls skills:History commonness:{-3|+3} "
        "facts:-20: They are big; {+20: They hoard gold|+19: They serve the Duke; +20: They sing}"
    )
    await gm.type("/topic new name:{wargs|ghouls} skills:{History|Occultism} facts:+20: They talk")


async def act_in_secret(game):
    """One thing that the table is told nothing of, or the same of in both twins."""
    with game.gm.trying():
        await game.gm.type(
            game.random.choice(
                [
                    "/roll check:{Lockpicking|History} character:Spy secret:true",
                    "/roll check:Lockpicking modifier:{-2|trap +3} character:Murdock secret:true",
                    "/task set task:vault {points:650000|progress:30000}",
                    "/task set task:ward regeneration:{2d|3}",
                    "/task modifier task:ward modifier:{dark -1|runes -2} hidden:true",
                    "/task round ward",
                    "/research topic:{gold|silver} source:{Diary|Ledger} character:Spy",
                    "/source presence source:Crypt topic:{gold|silver} subject:History",
                    "/source plant source:Oracle topic:{gold|giants} subject:History",
                    "/topic roll topic:{wargs|ghouls} quietly:true",
                    "/topic roll topic:trolls character:Spy",
                    "/learn skill:Lockpicking hours:{200|400} character:Spy",
                    "/character set name:Spy stats:Stealth-{12|15}",
                    "/campaign regular who:Spy skills:{all|History}",
                ]
            )
        )


async def attend(game):
    """Settle all that waits in the GM's DMs, giving nothing away."""
    gm = game.gm
    with gm.trying():
        while control := next(_to_settle(game), None):
            game.settled.add(
                (control.message.id, control.message.edited_timestamp, control.custom_id)
            )
            if (await gm.use(control)).form:
                await gm.fill("None")


def _to_settle(game):
    verdicts = {"setback": game.spell("{Total|Back to zero}"), "learn.decide": "Not now"}
    settling = ("research.release", "research.roll", "research.decide", "know.release")
    for control in game.gm.controls(only_dms=True):
        version = control.message.id, control.message.edited_timestamp, control.custom_id
        if version not in game.settled and (
            control.action in settling
            or (control.action in verdicts and control.is_called(verdicts[control.action]))
        ):
            yield control


async def reveal(game):
    """The GM lets some secrets out. Gives the words that players should then have seen."""
    gm = game.gm
    game.table.channel = game.table.channels[0]
    await gm.type("/source reveal {Diary|Ledger}")
    await gm.type("/task show {cellar|attic}")
    await gm.press("task.do", "resume")
    await gm.type("/task end task:vault how:finish")
    return [game.spell(word) for word in ("{Diary|Ledger}", "{cellar|attic}", "{Gold|Bats}")]
