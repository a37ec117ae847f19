"""Scenes in which a GM confirms a guess, or rules on a search or a question."""


async def second_thoughts(game):
    gm, bob = game.gm, game.bob
    await gm.type("/source new name:Rolls block:Time: 90 days; Topics: tithes - {Paid|Unpaid}.")
    await gm.fill()
    await bob.type("/research topic:debts source:Rolls hours:0.1")
    await gm.press("research.decide")
    await gm.fill("", "", "{Owed|Forgiven}")
    await gm.press("research.overrule", "It is not here")
    await gm.press("research.drop")
    await gm.type("/group new skill:Research method:split secret:true")
    await gm.type("/group add The whole party")
    await gm.type("/source plant source:Rolls topic:tithes subject:none")
    await gm.type("/group research topic:tithes source:Rolls hours:0.02")
    await gm.type("/source delete Rolls")  # before a player can search it to the end
    await gm.type("/source new name:Manual block:Base time: 2h; Teaching: 14; Knows: Masonry-20")
    await bob.type("/learn skill:Masonry hours:100 source:Manual story:true")
    await gm.type("/source delete Manual")

    for question in ("comets", "topic:comets skill:Masonry"):
        await bob.type(f"/know {question}")
        await gm.press("know.release")

    await bob.type("/character set name:Hilda stats:Savoir-Faire (Police)-14")
    await gm.type("/topic new name:heirs skills:Savoir-Faire facts:+20: One is {false|dead}")
    await bob.type("/know heirs")
    await gm.press("know.specialised")
    await gm.press("answer.choice", "{Any|Not}")
