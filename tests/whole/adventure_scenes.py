"""Scenes of adventures. The twins differ in all that is unopened, and in the GM's prose."""

from tests.adventures.marks import QUOTED, as_items, in_a_quotation
from tests.adventures.old import as_the_last_release_stored_it

UNOPENED = """# {The Salt Road|Ashes}

{Nobody|Everybody} is lying.

## Task: {portcullis|drawbridge}
- preset: lockpick
## Project: {moat|keep}
- points: {900|7000}
- crew: {Diggers|Sappers}
## Lore: {dragons|giants}
- skills: History
- also called: {gold|silver}
### Facts
- -20: {They sleep.|They wake.}
## Source: {Almanac|Chronicle}
- base time: 1h
- knows: {Poisons|Thaumatology}-14
### Topic: {tombs|wyrms}
## Crew: {Diggers|Sappers}
- {2|5} x ST 11, {Mining|Explosives}-12
## NPC: {Dai|Hilda}
IQ {9|15}, Teaching-15

{|## Task: one more\n- points: 5}
"""

PLAYED = """# The Mill

The miller is {honest|a wolf}.

## At the mill
The wheel is {sound|rotten}.

> It turns. ||{Slowly|Backwards}.||

> {Nobody|A wolf} is home: the door is shut.

> Miller: Who is there?

- award: 1
- stores: +{2|7} teeth, store: secret
- check: Per, secret

### Loft
LONG

## {Cellar|Attic}
## Task: millstone
- skill: Lockpicking
- attribute: DX
- points: {5000|7000}

The key is {under the mat|in the well}.

> {Flour|Bones} spill out.

### Milestones
- {80%|90%}: It {turns|cracks}.

## Task: {sluice|loft}
- points: 9

## Lore: the miller
- skills: History

He {sleeps|hunts} at night.

### Facts
- -20: He is rich.
- +20: He is {deaf|cursed}.

## Source: Mill accounts
- base time: {20|30} years
- closes: 100h

They are {true|forged}.
""".replace("LONG", "Dust. " * 300)


def _file(game, text):
    return "notes.md", game.spell(text).encode()


async def hide_an_adventure(game):
    await game.gm.type("/adventure import", file=_file(game, UNOPENED))


def _with_every_mark(game):
    secret = game.spell("{Wolf.|Witch.}")
    facts = as_items("-20: Fact {}.", secret)
    doors = [
        f"## Task: {way}\n- points: 9\n\n{in_a_quotation(way, 'Told.', secret)}" for way in QUOTED
    ]
    lore = f"## Lore: marked\n- skills: History\n### Facts\n{facts}"
    return "marks.md", "\n".join(["# Marks", lore, *doors]).encode()


async def every_mark_of_a_secret(game):
    gm = game.gm
    await gm.type("/adventure import", file=_with_every_mark(game))
    await as_the_last_release_stored_it(game.table, holding='"name":"Marks"')
    await gm.press("adventure.told")
    await gm.press("adventure.checked")
    await gm.type("/adventure open name:Marks")
    await game.ann.type("/know topic:marked")
    for way in QUOTED:
        await gm.type(f"/adventure open name:Marks part:{way}")
        await gm.type(f"/task set task:{way} progress:9")
    await gm.type("/topic delete marked")
    await gm.type("/adventure delete Marks")


async def an_adventure(game):
    gm, ann = game.gm, game.ann
    await gm.type("/adventure import")
    await gm.press("adventure.example")
    await gm.type("/adventure delete The Ninth Bell")
    await gm.type("/adventure import", file=_file(game, PLAYED))
    await gm.press("adventure.piece", "Start")
    await gm.press("scene.tap", "Read: It turns")
    await gm.press("scene.at")
    await gm.press("scene.tap", "Read: Miller")
    await gm.press("scene.read")
    await gm.press("scene.at")
    await gm.press("scene.tap", "Read: {Nobody|A wolf}")
    await gm.press("scene.edit")
    await gm.fill("The door is shut.")
    for button in ("Award", "Stores", "Call for"):
        await gm.press("scene.tap", button)
        await gm.press("scene.at")
    await gm.press("scene.page")
    await gm.press("scene.go")
    await gm.press("adventure.page")
    await gm.press("adventure.piece", "Task: millstone")
    await gm.press("adventure.open")
    await gm.type("/adventure show name:The Mill")
    await gm.press("adventure.all")
    await gm.suggestions("/adventure open", "part", name="The Mill")
    await gm.suggestions("/adventure show", "part", name="The Mill")
    game.table.dice.script(work=[9])
    await ann.type("/work millstone")
    await ann.type("/know topic:the miller")
    await gm.type("/adventure import", file=_file(game, PLAYED.replace("mat|in", "step|by")))
    await gm.press("answer.choice", "Make these")
    await gm.type("/adventure open name:The Mill part:millstone")
    for typed in ("/task show millstone", "/task list", "/source show Mill accounts", "/log"):
        with ann.trying():
            await ann.type(typed)
    await gm.type("/adventure export name:The Mill")
    await gm.type("/adventure export")
    await gm.type("/task end millstone 2")
    await gm.type("/task end millstone")
    await gm.type("/source delete Mill accounts")
    await gm.type("/adventure delete The Mill")
