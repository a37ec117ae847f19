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
    await ann.tap("Ask for it")
    await ann.type("/stores")
    await ann.tap("Give")
    await ann.fill("$15", "Hilda")
    await bob.type("/stores")
    await bob.tap("Ask for something")
    await bob.fill("3 meals", "the road")
    await gm.press("stores.decide", "yes")
    await bob.type("/stores")
    await bob.tap("Ledger")
    await gm.type("/character delete {Miser|Hoarder}")
