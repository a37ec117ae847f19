"""Scenes of goods. The twins differ in the secret store and in an NPC's purse."""


async def sharing_out(game):
    gm, ann, bob = game.gm, game.ann, game.bob
    await gm.suggestions("/stores", "store")
    await gm.type("/stores change:+300 meals, +$50 reason:The caravan")
    await gm.type("/stores change:+{9 rubies|40 meals, +2 mules} store:secret")
    await gm.type("/character set name:{Miser|Hoarder} stats:IQ 10 npc:true")
    await gm.type("/stores change:+${700|3} store:{Miser|Hoarder}")
    await gm.type("/stores change:+$40 store:Murdock")
    await ann.suggestions("/stores", "store")
    await ann.type("/stores change:2 rubies")
    await _speak_for(ann, "Murdock")
    with ann.trying():
        await ann.tap("Ask for it")
    await ann.type("/stores")
    await _tap_for(ann, "Murdock", "Give")
    await ann.fill("$15", "Hilda")
    await bob.type("/stores")
    await _tap_for(bob, "Hilda", "Ask for something")
    await bob.fill("3 meals", "the road")
    await gm.press("stores.decide", "yes")
    await bob.type("/stores")
    await bob.tap("Ledger")
    await bob.type("/stores change:1 meals")
    await _speak_for(bob, "Hilda")
    await bob.tap("Ask for it")  # which is left waiting for the GM
    await gm.type("/character delete {Miser|Hoarder}")


async def a_workshop(game):
    """The twins differ in hidden work and its upkeep, and in the size of an unfinished task."""
    gm, ann = game.gm, game.ann
    await gm.type("/stores change:+30 clay, +12 bread")
    await gm.type("/stores change:+{8|300} wax, +{1|90} bread store:secret")
    await gm.type("/crew new name:Potters members:3 x ST 10")
    await gm.type("/crew new name:Forgers members:{2|4} x ST 10")
    made = "/project new skill:none interval:hour name:"
    await gm.type(f"{made}Kiln points:20 crew:Potters uses:4 clay yields:1 pots repeat:forever")
    await gm.type(f"{made}Oven points:{{50000|90000}} crew:Hilda uses:2 clay yields:9 pies")
    await gm.type(
        f"{made}Mint points:{{10|30}} crew:Forgers uses:2 wax yields:{{$9|3 tokens}} "
        "repeat:forever hidden:true"
    )
    await gm.suggestions("/task set", "store")
    await gm.suggestions("/upkeep", "who")
    await gm.suggestions("/upkeep", "store")
    await gm.type("/upkeep who:Forgers uses:{1|2} bread store:secret short:hungry -1")
    await gm.type("/upkeep who:Potters uses:2 bread")
    await gm.press("upkeep.form")
    await gm.fill("1 bread", "day", "hungry -2")
    await gm.type("/event name:{Rats|Thieves} when:2 days secret:true stores:-1 clay")
    await ann.type("/task show task:Kiln")
    await gm.type("/campaign time advance:8 days")
    await gm.tap("Approve")
    await ann.type("/project board")
    await ann.type("/stores")
    await ann.tap("Ledger")
    for name in ("Kiln", "Oven", "Mint"):
        await _abandon(gm, name)
    await gm.type("/upkeep who:Potters uses:1 bread")
    await gm.press("upkeep.remove")
    await gm.type("/crew delete Forgers")
    await gm.type("/upkeep who:party uses:1 bread every:150 years")  # which is left standing


async def a_bad_batch(game):
    """In one twin, a blind task's batch is spoiled."""
    gm, ann = game.gm, game.ann
    await gm.type("/character set name:Vintner stats:IQ 10 npc:true")
    with game.too_busy_to_forecast():
        await gm.type(
            "/task new name:Still skill:Lockpicking points:1 visibility:blind yields:1 brandy "
            "repeat:forever"
        )
    game.table.dice.script(work=[18, 5])
    await ann.type("/work Still")
    await gm.press("setback", "{Wrong result|Distraction}")
    await ann.type("/work Still")
    await ann.type("/stores")
    await gm.type("/task set task:Still store:Vintner")
    await gm.type("/character delete Vintner")
    await _abandon(gm, "Still")


async def _abandon(gm, name):
    if "What becomes of that?" in (await gm.type(f"/task end {name}")).text:
        await gm.tap("It is lost")


async def _speak_for(player, name):
    """Random moves may have given them other characters, and then the bot asks which."""
    if player.answers[-1].text == "For which character?":
        await player.press("answer.choice", name)


async def _tap_for(player, name, label):
    """With other characters, each purse has its own buttons."""
    await player.tap(label if label in player.answers[-1].buttons else f"{label} ({name})")
