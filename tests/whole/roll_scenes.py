"""Scenes of the rolls between tasks: calls, contests, secret rolls and Luck."""

AN_HOUR = 3600


async def past_the_guard(game):
    gm, ann, bob, dice = game.gm, game.ann, game.bob, game.table.dice
    await gm.type("/ask check:{Per|DX} who:Hilda modifier:{-2|trap +1} secret:true versus:Spy IQ")
    dice.script(secret=[9, 9])
    await gm.type("/ask check:Per who:Murdock, Hilda secret:true")
    await gm.press("secret.player", "Murdock")
    await gm.press("secret.players")
    await gm.press("secret.table")
    dice.script(roll=[4, 18, 4], versus=[16, 16])
    await gm.type("/ask check:DX who:Murdock, Hilda mode:any versus:Spy IQ {+0|+1}")
    await ann.press("ask.roll")
    await bob.press("ask.why")
    await gm.press("ask.for", "Hilda")
    await gm.type("/roll check:DX character:Murdock versus:{10|13}")
    await ann.press("why")
    await bob.type("/roll check:ST versus:12 modifier:haste 20%")
    await gm.type("/ask check:HT who:Hilda")
    await gm.press("ask.rest")
    await gm.press("ask.close")
    await gm.type("/roll check:IQ character:Spy dice:{5|6}")
    await ann.press("why")


async def under_a_curse(game):
    """Both hidden modifiers leave no chance, whatever the sheet has become by now."""
    gm, ann, dice = game.gm, game.ann, game.table.dice
    curse = "modifier:{assassin -20|curse -30} (hidden)"
    dice.script(roll=[14] * 3, versus=[9], group=[14], work=[14])
    await gm.type(f"/roll check:DX character:Murdock {curse}")
    await ann.press("why")
    await gm.type(f"/roll check:DX character:Murdock versus:12 {curse}")
    await gm.type(f"/ask check:DX who:Murdock {curse}")
    await ann.press("ask.roll")
    await ann.press("ask.why")
    await gm.type(f"/group new skill:DX {curse}")
    await ann.press("group.join", "Work")
    await gm.press("group.roll")
    await ann.press("why")
    with game.too_busy_to_forecast():
        await gm.type("/task new name:hex skill:Lockpicking attribute:DX points:5000")
    await gm.type(f"/work task:hex character:Murdock {curse}")
    await ann.press("why")
    await gm.type(f"/lead task:hex character:Hilda {curse}")
    await gm.type("/task end hex")


async def a_lucky_day(game):
    gm, ann, dice = game.gm, game.ann, game.table.dice

    async def use_luck(action):
        game.table.jump_ahead(AN_HOUR)
        await ann.press(action)

    await ann.type("/character set name:Murdock stats:Luck")
    dice.script(roll=[16, 16], group=[16], work=[16], luck=[9, 12] * 4)
    await ann.type("/roll DX")
    await use_luck("roll.luck")
    await gm.type("/ask check:DX who:Murdock")
    await ann.press("ask.roll")
    await use_luck("ask.luck")
    await gm.type("/group new DX")
    await ann.press("group.join", "Work")
    await gm.press("group.roll")
    await use_luck("group.luck")
    with game.too_busy_to_forecast():
        await gm.type("/task new name:knot skill:Lockpicking attribute:DX points:{5000|7000}")
    await ann.type("/work knot")
    await use_luck("work.luck")
    await gm.type("/task end knot")
    await ann.type("/character set name:Murdock stats:Luck 0")


async def a_scuffle(game):
    """The thug's sheet, the secret dice and the reaction differ, and how it all goes does not."""
    gm, ann, dice = game.gm, game.ann, game.table.dice
    await gm.type(
        "/character set name:Bruiser npc:true stats:ST 11, {Dodge 9|Dodge 12}, Will {12|13}, "
        "{Bully (12)|Greed (15)}, {Club (12): 1d+1 cr|Club (14): 1d+2 cr}"
    )
    dice.script(roll=[9, 8, 8, 18], dice=[int(game.spell("{4|3}"))])
    await gm.type("/roll check:Club character:Bruiser")
    await gm.press("roll.damage")
    await gm.press("damage.form")
    await gm.fill("", "Bruiser", "{1|2}")
    await ann.press("why")
    for check in ("Dodge", "self-control", "Fright Check"):
        await gm.type(f"/roll check:{check} character:Bruiser")
        await ann.press("why")
    await gm.type("/roll check:{2d+1 cut|3d20 gold} secret:true")
    await gm.type("/roll check:reaction character:Murdock modifier:{bribe +2|insult -4}")
    await gm.press("reaction.tick", "☑")
    await ann.type("/roll reaction")
    await ann.type("/roll check:swing+1 cut")
    await ann.press("why")
    await gm.type("/roll check:d20 secret:true")
    await gm.press("secret.table")


async def a_chase(game):
    gm, ann = game.gm, game.ann
    with game.too_busy_to_forecast():
        await gm.type("/task new name:chase skill:Lockpicking, DX -1 points:{5000|7000}")
        await gm.type("/task new name:hounds races:chase crew:{2|3} x ST 10 skill:DX")
    game.table.dice.script(work=[9])
    await ann.type("/work task:chase skill:DX")
    await ann.type("/task show chase")
    await ann.press("task.skill", "Whichever")
    await gm.type("/task end hounds")
    await gm.type("/task end chase")
