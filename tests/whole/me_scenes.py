"""Scenes of the player's desk, in the server and in a DM."""


async def a_players_desk(game):
    """Murdock has secret work, a secret roll and a hidden curse, which his desk must not show."""
    gm, ann, bob = game.gm, game.ann, game.bob
    task = "/task new skill:Lockpicking attribute:DX interval:minute setbacks:ignore pace:GM"
    with game.too_busy_to_forecast():
        await gm.type(f"{task} name:portcullis points:{{700|900}} crew:Murdock")
        await gm.type(f"{task} name:{{tunnel|ladder}} points:{{50|80}} crew:Murdock hidden:true")
    await gm.type("/ask check:{IQ|DX} who:{Murdock|Hilda} secret:true")
    await gm.type("/condition who:Murdock modifier:{hexed -2|blessed +1} (hidden)")
    await ann.type("/me")
    await gm.type("/condition who:Murdock modifier:{hexed|blessed} 0")
    await ann.press("desk.start", "work")
    await ann.fill("portcullis")
    await bob.type("/help")
    await bob.press("me.open")
    for _ in range(2):  # off and on, or on and off if he has been here before
        await bob.press("me.mentions")
    await game.newcomer.type("/me")
    await game.newcomer.press("me.mentions", "off")

    here = game.table.channel
    game.move_to("a side room")
    await ann.type("/roll IQ")
    await gm.type("/campaign start name:Aside")
    await ann.type("/character set name:Stand-in stats:IQ 10")
    game.table.channel = here
    await ann.type_in_dm("/me")
    await ann.use(ann.offered()[-1])  # the oldest campaign
    await ann.press("desk.channel")
    await ann.press("desk.start", "roll")
    await ann.fill("DX")
    await ann.type_in_dm("/inbox")
    await gm.type("/campaign delete", channel=game.table.channels[-1])
    await gm.press("campaign.delete")
    await gm.type_in_dm("/gm")
    await gm.type("/task end task:portcullis")
    await gm.type("/task end task:{tunnel|ladder}")
