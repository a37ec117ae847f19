"""Scenes of the recap, and of starting things from the GM's desk."""


async def the_story_so_far(game):
    """The twins differ in a total, in what is never found, and in what the GM takes back."""
    gm, ann, bob = game.gm, game.ann, game.bob
    task = "/task new skill:Lockpicking attribute:DX interval:minute setbacks:ignore"
    with game.too_busy_to_forecast():
        await gm.type(f"{task} name:strongbox points:{{700|900}} ending:{{Gold|Ashes}}")
        await gm.type(f"{task} name:postern points:1 ending:It swings open")
        await gm.type(f"{task} name:{{crypt|attic}} points:{{5|8}} hidden:true")
    await gm.type("/work task:strongbox character:Murdock dice:9")
    await gm.type("/task end task:{crypt|attic}")
    await gm.type("/roll check:{IQ|DX} character:Murdock secret:true")
    await gm.type("/work task:postern character:Murdock dice:9")
    await bob.type("/recap")
    await gm.undo()
    await ann.type("/recap")
    await ann.press("recap.post")
    await bob.type("/recap")
    await gm.type("/task end task:strongbox")
    await gm.type("/task end task:postern")


async def from_the_desk(game):
    gm = game.gm
    await gm.type("/character set name:{Wraith|Ghost} stats:IQ {11|14} npc:true")
    await gm.type("/gm")
    await gm.press("desk.start", "award")
    await gm.fill("{2|5}", "{Wraith|Ghost}", "{The plot|The haunting}")
    await gm.type("/character delete {Wraith|Ghost}")
