"""Scenes that use everything successfully. They can be played in any order, each in a new channel.

A new command, autocomplete, button, menu or form needs a line here. If it touches a secret, write
the secret as {this|that}, or add it to hidden.py.
"""

from tests.whole import (
    adventure_scenes,
    book_scenes,
    calendar_scenes,
    date_scenes,
    hidden,
    me_scenes,
    moves,
    people_scenes,
    point_scenes,
    post_scenes,
    roll_scenes,
    roster_scenes,
    ruling_scenes,
    skill_scenes,
    store_scenes,
    story_scenes,
)

LOCK = hidden.LOCK


async def a_lock(game):
    gm, ann, bob = game.gm, game.ann, game.bob
    await gm.type(f"/task new name:door {LOCK} points:{{5000|7000}}")
    await gm.press("task.do", "modifier")
    await gm.fill("dark -1")
    await gm.press("task.do", "milestones")
    await gm.fill("1: A click\n{4000: A clunk|6000: A thud}")
    await gm.press("task.points", "+")
    game.table.dice.script(work=[9, 9, 18])
    await ann.type("/work door")
    await ann.press("why")
    await gm.press("why")
    await ann.press("work", "Work again")
    await ann.press("work", "Keep going")
    await gm.press("setback", "Write one")
    await gm.fill("The pick snaps")
    await gm.type("/task show door")
    await gm.press("task.do", "pause")
    await gm.press("task.do", "resume")
    await gm.press("task.round")
    await bob.type("/task show door")
    await bob.press("task.standing")
    await bob.type("/task show door")
    await bob.press("task.leave")
    await ann.type("/task standing door")
    await ann.type("/task leave door")
    await gm.type("/task round door")
    await gm.type("/task odds door")
    await gm.press("odds.for")
    await gm.press("odds.deadline")
    await gm.fill("{2|3} min")
    await gm.type("/task save task:door name:{gate|hatch} private:true")
    await gm.type("/task forget {gate|hatch}")
    await gm.type("/task end door")
    await ann.type("/task list")


async def a_wall(game):
    gm, ann, bob = game.gm, game.ann, game.bob
    await gm.type("/crew new name:Masons members:8 x Masonry-12 ST 11")
    await gm.type(
        "/task new name:wall skill:Masonry attribute:ST points:9000 interval:hour crew:Masons "
        "setbacks:ignore"
    )
    await bob.press("task.lead")
    await bob.press("shift")
    await gm.type("/task remove task:wall who:Masons count:4")
    await gm.type("/task assign task:wall who:4 x Masonry-10 ST 13")
    await bob.press("task.handover", "lose")
    await gm.type("/task assign task:wall who:Murdock")
    await gm.suggestions("/task remove", "who", task="wall")
    await gm.suggestions("/task assign", "replacing", task="wall")
    await bob.type("/lead task:wall rounds:2")
    await bob.press("shift.until")
    await gm.press("task.reveal")
    await gm.type("/task new name:ditch attribute:ST points:3")
    await ann.type("/work task:ditch rounds:30")
    await gm.type("/task reveal ditch")
    with game.too_busy_to_forecast():
        await gm.type("/task new name:moat attribute:ST points:{400|900} hidden:true")
    await gm.press("task.odds")
    await gm.type("/task end moat")


async def a_search_party(game):
    gm, ann, bob = game.gm, game.ann, game.bob
    await gm.type("/group new skill:Per name:mill modifier:{-2|fog +1} time:{5|20} min secret:true")
    await ann.press("group.join", "Work")
    await bob.press("group.join", "Support")
    await bob.press("group.skill")
    await bob.press("group.leave")
    await bob.type("/group join")
    await gm.type("/group add Spy")
    await gm.type("/group remove Spy")
    await gm.type("/group show")
    await gm.press("group.method", "split")
    await gm.press("group.numbers")
    await gm.fill("{-1|traps -4}")
    await gm.press("group.odds")
    await gm.press("group.panel", "Back")
    await gm.press("group.roll")
    await gm.type("/group new skill:Masonry name:arch")
    await gm.press("group.add")
    await gm.type("/group odds")
    await gm.press("group.way")
    await gm.type("/group roll")
    await ann.press("why")
    await gm.type("/group new skill:Per")
    await gm.press("group.cancel")


async def a_library(game):
    gm, ann, bob, dice = game.gm, game.ann, game.bob, game.table.dice
    await gm.type("/source new Annals")
    await gm.fill("Annals", "Base time: 4h\nKnows: History-14, Occultism-9\nTopics: kings")
    with gm.trying():
        await gm.type("/source edit name:Annals block:Research: much")
    await gm.press("form.open")
    await gm.fill("Annals", "Topics: " + ", ".join(f"{{war|feud}} of {n}" for n in range(16)))
    await gm.press("source.page", "More")
    await gm.press("source.edit")
    await gm.fill()
    await gm.press("source.plant")
    await gm.fill("queens", "History", "+0", "There were three")
    await gm.press("source.replant")
    await gm.fill()
    await gm.type("/source edit name:Annals block:Teaching: 12")
    await gm.type("/source absent source:Annals topic:{elves|orcs} subject:History")
    await gm.type("/source presence source:Annals topic:{dwarves|ents} subject:History")
    await gm.type("/source forget source:Annals topic:{elves|orcs}")
    await gm.type("/source list")
    await gm.press("source.open", "Annals")
    await gm.press("source.topic")
    await ann.type("/research topic:kings source:Annals hours:0.1")
    dice.script(research=[14])
    await gm.press("research.subject", "History")
    await gm.press("research.adjust")
    await gm.fill("9h", "There were nine")
    await gm.press("research.release")
    for way_on in ("research.more", "research.all"):
        await ann.press(way_on)
        await gm.press("research.release")
    await ann.type("/discoveries")
    await ann.press("discoveries.read")
    await bob.type("/research topic:queen source:Annals private:true")
    await gm.press("research.same", "Same as queens")
    await gm.press("research.drop")
    await bob.type("/research topic:ships source:Annals")
    await gm.press("research.decide")
    await gm.fill("History")
    await gm.press("research.release")
    await bob.type("/research topic:horses source:Annals")
    await gm.type("/source plant source:Annals topic:horses subject:History")
    await gm.press("research.roll")
    await gm.press("research.release")
    await gm.type("/group new skill:Research method:split")
    await gm.type("/group add The whole party")
    await gm.type("/group research topic:queens source:Annals")
    for topic in ("ale", "bread", "coins", "dogs", "eels", "flax", "geese", "hymns", "inns", "jam"):
        await gm.type(f"/research topic:{topic} source:Annals subject:History character:Hilda")
    await bob.type("/discoveries")
    await bob.press("discoveries.page", "More")
    (file,) = (await gm.type("/source export Annals")).files
    await gm.type("/source import name:Copy", file=(file.filename, await file.read()))
    await gm.type("/source hide Copy")
    await gm.type("/source reveal Copy")
    await gm.type("/source show Copy")
    await gm.type("/source delete Copy")


async def old_lore(game):
    gm, ann, bob = game.gm, game.ann, game.bob
    await gm.type("/topic new barrows")
    await gm.fill("barrows", "History", "-20: They are cold\n+20: {Wights|Kings} lie there")
    await gm.press("topic.party")
    await bob.press("know.mine")
    await bob.press("know.share")
    await gm.type("/topic edit barrows")
    await gm.fill()
    await ann.type("/know barrow")
    await gm.press("know.same", "barrows")
    await ann.type("/know topic:barrows")
    await ann.press("why")
    await ann.type("/know topic:tolls skill:Streetwise")
    await gm.press("know.quick")
    await ann.type("/know rivers")
    await gm.press("know.terms")
    await gm.fill("History", "{-1|+2}", "", "+20: {Deep|Wide}")
    await bob.type("/know topic:rivers skill:Masonry")
    await gm.press("know.terms")
    await gm.fill("Masonry", "{-2|-4}")
    await bob.type("/know stars")
    await gm.press("know.release")
    await gm.type("/know topic:moons character:Hilda")
    await gm.fill("moons", "History", "", "", "-20: There is one\n+20: {Or two|Or none}")
    await gm.type("/topic roll moons")
    for number in range(12):
        await gm.type(f"/topic new name:{{rune|sign}} {number} skills:History facts:0: It glows")
    await gm.type("/topic list")
    await gm.press("topic.page", "More")
    await gm.press("topic.show")
    await gm.press("topic.edit")
    await gm.type("/topic show barrows")
    await gm.type("/topic delete {rune|sign} 0")


async def a_winter(game):
    gm, ann, bob = game.gm, game.ann, game.bob
    await gm.type("/campaign learning rust:on decay:true")
    await ann.type("/learn skill:Yodelling hours:200 story:true")
    await ann.fill("DX/A")
    await gm.press("learn.decide", "story")
    await gm.type("/learn skill:Masonry hours:200 character:Murdock teacher:Hilda")
    await gm.type("/downtime open 1 month")
    await gm.type("/downtime cancel")
    await gm.type("/downtime open 7 months")
    await ann.press("downtime.plan")
    await ann.fill("Lockpicking, 2 h, alone\nHistory, 2 h, from Crypt")
    await bob.type("/downtime plan")
    await bob.fill("Masonry, 8 h, job")
    await gm.type("/downtime plan {Cultists|Coven}")
    await gm.fill("{Spear|Staff} DX/A, 6 h, teacher", "No")
    await gm.press("downtime.preview")
    await gm.type("/downtime preview")
    await gm.press("downtime.approve")
    await ann.press("why")
    await gm.type("/campaign regular who:Spy skills:{History|Research}")
    await gm.type("/campaign time 7 months")
    await gm.press("time.confirm")
    await gm.type("/career skill:Lockpicking who:Spy years:{2|3}")
    await hidden.renew_closing_times(gm)
    await bob.type("/learn skill:Carousing hours:100 story:true")


async def an_open_downtime(game):
    """It comes last, since no other scene could then open one."""
    await game.gm.type("/downtime open 1 week")
    await game.bob.press("downtime.plan")
    await game.bob.fill("Masonry, 8 h, job")


async def a_newcomer(game):
    gm, cy = game.gm, game.newcomer
    await cy.type("/help")
    await cy.press("help.page")
    await cy.type("/roll Lockpicking")
    await cy.fill("Pip", "12")
    crafts = ", ".join(f"Craft (No {number})-1{number % 10}" for number in range(80))
    await cy.type("/character import")
    await cy.fill(f"{moves.STATS}, {crafts}", "Pip")
    await cy.press("character.show")
    await cy.press("character.page", "More")
    await cy.press("character.jump")
    await cy.type("/roll Craft")
    await cy.press("answer.choice")
    await cy.type("/character import name:Tam", file=("Tam.txt", moves.STATS.encode()))
    await cy.type("/character use Pip")
    await cy.type("/character remove Stealth")
    await cy.type("/character list")
    await cy.press("character.open")
    await cy.type("/character show")
    await cy.type("/character delete Tam")
    await gm.type("/character delete Pip")


async def a_crowd(game):
    gm = game.gm
    await gm.type("/crew new Guards")
    await gm.fill("Guards", "\n".join(f"2 x {{Spear|Axe}}-{level}" for level in range(5, 18)))
    await gm.press("crew.page", "More")
    await gm.type("/crew add name:Guards members:Spy")
    await gm.suggestions("/crew remove", "member", name="Guards")
    await gm.type("/crew remove name:Guards member:Spy")
    await gm.type("/crew show Guards")
    await gm.type("/crew list")
    await gm.type("/character import npc:true")
    await gm.fill("\n\n".join(f"Name: {{Thug|Monk}} {n}\nST 11, DX 10" for n in range(26)))
    await gm.type("/character list")
    await gm.press("character.list", "More")
    await gm.type("/crew delete Guards")


async def the_desk(game):
    gm, ann, bob = game.gm, game.ann, game.bob
    for number in range(12):
        await gm.type(f"/group new skill:Per name:watch {number}")
    await gm.type("/gm")
    await gm.press("desk.page", "More")
    await gm.press("card.open")
    await gm.type("/topic roll topic:trolls character:Hilda")
    await bob.type("/roll IQ")
    await bob.type("/inbox")
    await bob.press("inbox.next")
    await ann.type("/roll IQ")
    await gm.type("/undo")
    await gm.press("undo.confirm")
    await gm.type("/task set task:seal points:{510000|990000}")
    await gm.type("/task set task:seal points:{520000|980000}")
    entries = await gm.suggestions("/undo", "entry")
    await gm.type(f"/undo {entries[1]['value']}")
    await gm.press("undo.confirm")
    await gm.type("/task set task:seal points:{530000|970000}")
    await gm.press("undo")
    for _ in range(13):
        await ann.type("/roll 10")
    await ann.type("/log")
    await ann.press("log.page", "More")
    await gm.type("/log")
    await gm.press("log.safe")
    await gm.press("log.file")
    await gm.type("/campaign settings player_dice:true")
    await gm.type("/tour")
    await gm.press("tour.roll")
    await gm.type("/help gms")
    await gm.press("tour.start")


async def a_second_gm(game):
    gm, helper = game.gm, game.helper
    helper.close_dms()
    await gm.type("/campaign gm", user=helper.member)
    await game.ann.type("/roll check:IQ secret:true")
    await helper.type("/gm")
    await helper.press("inbox")
    await helper.press("inbox.retry")
    await gm.type("/campaign gm remove:true", user=helper.member)


async def another_campaign(game):
    gm = game.gm
    await gm.type("/campaign start Sequel")
    await gm.type("/source new name:{Atlas|Bestiary} block:Base time: 1h; Hidden: yes")
    await gm.type("/campaign unbind")
    await gm.type("/campaign bind Sequel")
    await gm.type("/campaign delete")
    await gm.press("cancel")
    await gm.type("/campaign export")
    await gm.type("/campaign delete")
    (file,) = (await gm.press("campaign.export")).files
    await gm.press("campaign.delete")
    await gm.type("/campaign import", file=(file.filename, await file.read()))
    await game.ann.type("/source list")
    await gm.type("/campaign delete")
    await gm.press("campaign.delete")


async def a_farewell(game):
    """This comes last, since it cannot be undone."""
    game.move_to("farewell")
    await game.gm.type("/group new skill:Carousing name:Farewell")
    await game.bob.type("/group join")
    await game.bob.type("/privacy")
    await game.bob.press("privacy.ask")
    await game.bob.press("privacy.delete")
    await game.ann.type("/log")


async def every_suggestion(game):
    """The GM opens each autocomplete, in a campaign that has something for all of them."""
    game.table.channel = game.table.channels[0]
    filled = {"source": "Crypt", "character": "Murdock"}
    for name, option in moves.fields(game):
        others = {each.display_name for each in game.commands()[name].parameters} - {option}
        given = {key: value for key, value in filled.items() if key in others}
        await game.gm.suggestions(f"/{name}", option, **given)


SCENES = [
    a_lock, a_wall, a_search_party, a_library, old_lore, a_winter, a_newcomer, a_crowd, the_desk,
    a_second_gm, another_campaign, ruling_scenes.second_thoughts,
    adventure_scenes.an_adventure,
    adventure_scenes.every_mark_of_a_secret,
    date_scenes.a_hard_winter,
    calendar_scenes.a_colony, roster_scenes.a_building_site,
    point_scenes.an_award, point_scenes.a_gift,
    store_scenes.sharing_out, store_scenes.a_workshop, store_scenes.a_bad_batch,
    people_scenes.a_cave_in,
    book_scenes.a_book, book_scenes.a_race,
    skill_scenes.house_skills, story_scenes.the_story_so_far, story_scenes.from_the_desk,
    me_scenes.a_players_desk, post_scenes.by_post,
    roll_scenes.past_the_guard, roll_scenes.under_a_curse, roll_scenes.a_lucky_day,
    roll_scenes.a_scuffle, roll_scenes.a_chase,
]  # fmt: skip


async def play_all(game, between=None):
    """Play the scenes in a random order, with `between(game)` after each."""
    for scene in (*game.random.sample(SCENES, len(SCENES)), an_open_downtime):
        game.move_to(scene.__name__)
        await scene(game)
        game.table.dice.scripts.clear()
        if between:
            await between(game)
            await _back_to_normal(game)


async def _back_to_normal(game):
    """Whatever the players have done, the next scene finds Murdock and Hilda as it expects."""
    for player, sheet in ((game.ann, hidden.MURDOCK), (game.bob, hidden.HILDA)):
        name = sheet.split()[2].removeprefix("name:")
        with player.trying():
            is_given_away = (await player.type(sheet)).refused
        if is_given_away:
            await game.gm.type(f"/character give name:{name}", to=player.member)
            if game.gm.offered():
                await game.gm.tap("Give the character")
            await player.type(sheet)
        await player.type(f"/character use {name}")
        with player.trying():  # a namesake of the NPC, whom the scenes name
            await player.type("/character delete Spy")
