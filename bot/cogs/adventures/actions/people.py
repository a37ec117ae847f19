"""Making an NPC or a crew from its piece, or bringing one up to date with it."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from bot.cogs.characters.actions import crews, identity
from bot.core.play import Play
from readers.adventures.typed import npc_sheet
from readers.sheets.text import read_text
from rules.adventures.pieces import CrewLine, CrewPiece, NpcPiece
from rules.arms import Arms
from rules.characters import Character, Crew, Sheet
from rules.sheets.merging import amended, entries_of, imported, without


def put_npc(play: Play, new: NpcPiece, old: NpcPiece | None, live: Character | None) -> Character:
    sheet = npc_sheet(new.stats)
    if live:
        npc = _restated(live, npc_sheet(old.stats) if old else Sheet(), sheet)
    else:
        npc = Character(key=identity.secret_key(play, "npc", new.name), name=new.name)
        npc = imported(npc, sheet).after
    play.records.save(npc)
    return npc


def _restated(npc: Character, old: Sheet, new: Sheet) -> Character:
    """Change the stats that the edit changed. What the GM has set or they have learned stays."""
    kept = entries_of(_model(new))
    for name in entries_of(_model(old)):
        if name not in kept:
            npc = without(npc, name)
    changes = Sheet(
        attributes={name: n for name, n in new.attributes.items() if old.attributes.get(name) != n},
        skills=tuple(skill for skill in new.skills if skill not in old.skills),
        traits=tuple(trait for trait in new.traits if trait not in old.traits),
        reaction=None if new.reaction == old.reaction else new.reaction or 0,
        reactions_of_some=tuple(e for e in new.reactions_of_some if e not in old.reactions_of_some),
        arms=Arms() if new.arms == old.arms else new.arms,
    )
    return amended(npc, changes, overrule=True).after


def _model(sheet: Sheet) -> Character:
    return imported(Character(key="", name=""), sheet).after


def put_crew(
    play: Play,
    new: CrewPiece,
    old: CrewPiece | None,
    live: Crew | None,
    npc_called: Callable[[str], Character | None],
    left: list[str],
) -> Crew:
    """Anyone who leaves the crew is still an NPC."""
    old = old or CrewPiece(kind="crew", name=new.name)
    crew = live or crews.found_or_new(play, new.name)
    gone = {npc.key for name in old.npcs if name not in new.npcs and (npc := npc_called(name))}
    named = [npc for name in new.npcs if name not in old.npcs and (npc := npc_called(name))]
    members, recruits = play.records.many(Character, crew.members), []
    before = [squad for squad in old.squads if squad not in new.squads]
    after = [squad for squad in new.squads if squad not in old.squads]
    for was, now in zip_longest(before, after):
        extra = (now.count if now else 0) - (was.count if was else 0)
        theirs = _members_like(was, members) if was else []
        gone |= {member.key for member in theirs[extra:] if extra < 0}
        if was and len(theirs) < was.count and (extra < 0 or (now and was.stats != now.stats)):
            left.append(f"leaves alone those of “{was.stats}” who have changed or gone since")
        if was and now and was.stats != now.stats:
            sheets = read_text(was.stats), read_text(now.stats)
            play.records.save(*(_restated(member, *sheets) for member in theirs))
        if extra > 0:
            recruits.append(f"{extra} x {now.stats}")
    crew = crew.without(gone)
    for member in (each for each in members if each.key in gone):
        crews.leave_its_work(play, crew, member)
    if named:
        crew = crews.enlist(play, crew, named)
    if recruits:
        crew = crews.recruit(play, crew, "\n".join(recruits)).crew
    play.records.save(crew)
    return crew


def _members_like(squad: CrewLine, members: Sequence[Character]) -> list[Character]:
    """Those who still have the stats that the line gave them."""
    model = _model(read_text(squad.stats))
    alike = [m for m in members if (m.attributes, m.skills) == (model.attributes, model.skills)]
    return alike[: squad.count]
