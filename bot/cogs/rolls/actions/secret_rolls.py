"""Showing a secret roll afterwards, to its player or to the table."""

from bot.cogs.characters.actions import cast
from bot.core.lookups import standing_entry
from bot.core.play import Play
from rules.characters import Character
from rules.errors import Refusal
from rules.model import Told
from rules.rolling.calls import Call, Called, CalledInSecret, SecretShown
from rules.rolling.rolls import RolledInSecret
from rules.rolling.thrown import DiceForTheGm
from storage.journal import Entry

ALREADY_SHOWN = "That has already been shown. It is in /log."
NOTHING_TO_SHOW = "That roll was undone, so there is nothing to show. See /log."


def show_table(play: Play, entry_id: int) -> int:
    """Post it here or, from a DM, where it was rolled. Gives that channel."""
    entry = _entry(play, entry_id)
    channel_id = play.caller.channel_id if play.caller.guild_id else entry.channel_id
    play.once(f"show {entry_id} {channel_id}", ALREADY_SHOWN)
    shown: list[Told] = [e.in_the_open for e in entry.events if isinstance(e, DiceForTheGm)]
    if not shown:
        call = _secret(play, entry)
        shown = [_shown(call).but(mode=call.mode, result=call.result)]
    for each in shown:
        play.announce(each, channel_id=channel_id)
    return channel_id


def show_players(play: Play, entry_id: int, character: str | None = None) -> list[str]:
    """Send one player, or each, their own roll and nobody else's. Gives the characters' names."""
    call = _secret(play, _entry(play, entry_id))
    keys = [each.character for each in call.called if character in (None, each.character)]
    people = [who for who in play.records.many(Character, keys) if who.owner_id]
    if not people:
        raise Refusal("No player has the character who made that roll. You can show the table.")
    play.once(f"show {entry_id} {character or 'players'}", ALREADY_SHOWN)
    for owner_id in {who.owner_id for who in people if who.owner_id}:
        own = {who.key for who in people if who.owner_id == owner_id}
        theirs = _shown(call.but(called=tuple(c for c in call.called if c.character in own)))
        play.log(theirs, only_for=owner_id)
        play.tell(owner_id, theirs)
    return [who.name for who in people]


def _shown(call: Call) -> SecretShown:
    seen = call.seen()
    return SecretShown(rolls=seen.rolls, unable=seen.unable)


def _entry(play: Play, entry_id: int) -> Entry:
    play.require_gm()
    entry = standing_entry(play, entry_id, NOTHING_TO_SHOW)
    play.claim(f"roll {entry_id}")  # undoing the roll takes its showing back too
    return entry


def _secret(play: Play, entry: Entry) -> Call:
    """The secret rolls in a journal entry. A single one is given as a call on one character."""
    for event in entry.events:
        if isinstance(event, CalledInSecret):
            return event.call.but(channel_id=entry.channel_id)
        if isinstance(event, RolledInSecret):
            return Call(
                key=str(entry.id),
                skill=event.rolled.level.name,
                channel_id=entry.channel_id,
                opposition=event.opposition,
                called=(_roller(play, event),),
            )
    raise Refusal(NOTHING_TO_SHOW)


def _roller(play: Play, secret: RolledInSecret) -> Called:
    rolled = secret.rolled
    name, key = rolled.character or "", rolled.character_key
    # A roll from 0.1.0 has only the name.
    players = [c for c in cast.party(play) if (c.key == key if key else c.name == name)]
    is_npc = bool(name) and secret.by_gm and not players
    key = players[0].key if players else ""
    return Called(character=key, name=name, is_npc=is_npc, rolled=rolled)
