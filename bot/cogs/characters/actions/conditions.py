"""What happens to people: /condition, and the buttons of its reply."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from bot.cogs.characters.actions import cast
from bot.core.dates import moment_ahead
from bot.core.lookups import standing_entry
from bot.core.play import Play
from bot.core.reactions import Reactions
from rules.characters import Character, Crew
from rules.checks import read_modifiers
from rules.conditions import MAX_INJURY
from rules.errors import Refusal
from rules.people.changes import ConditionChange, changed
from rules.people.healing import MAX_PATIENTS, PHYSICIAN, PHYSICIAN_NEEDED, physician_level
from rules.people.news import ConditionsChanged, PeopleNews, PersonChanged
from rules.people.states import PersonState, state_of
from rules.text.names import fold, listed

MAX_AT_ONCE = 1_000

# Each is given the keys of those who have just died.
on_death = Reactions[Callable[[Play, Collection[str]], None]]()
# Each is given some NPCs' keys, and gives a key and a channel wherever players know one of them.
known_in = Reactions[Callable[[Play, Collection[str]], Iterable[tuple[str, int]]]]()


@dataclass(frozen=True)
class ConditionOptions:
    """The options of /condition, as typed."""

    hurt: int | None = None
    heal: int | None = None
    away: str | None = None
    modifier: str | None = None
    lasts: str | None = None
    dead: bool | None = None


@dataclass(frozen=True)
class ConditionCard:
    """How some people are, for the GM."""

    people: Sequence[tuple[Character, PersonState | None]]
    # What its buttons act on: a character's or crew's key, or # and a journal entry that lists
    # several. Empty for a look at several, which has no buttons.
    subject: str
    news: PeopleNews | None = None  # what has just changed, in full
    untold: Sequence[str] = ()  # the names of NPCs whose news no channel has heard
    carers: Sequence[Character] = ()  # of these people now
    physicians: Sequence[Character] = ()  # who could be


def as_typed(play: Play, who: str, typed: ConditionOptions) -> ConditionCard:
    play.require_gm()
    return as_typed_for(play, *_named(play, who), typed)


def as_typed_for(
    play: Play, people: Sequence[Character], subject: str, typed: ConditionOptions
) -> ConditionCard:
    change = _read(play, typed)
    if change == ConditionChange():
        return _card(play, people, subject)
    _require_effect(play, people, change)
    return apply(play, people, change, subject)


def by_button(play: Play, subject: str, change: ConditionChange) -> ConditionCard:
    people = _people_of(play, subject)
    if change.carer:
        _require_carer(play, change.carer, people)
    return apply(play, people, change, subject)


def lift(play: Play, subject: str, mark: str) -> ConditionCard:
    """`mark` stands for the modifier's name, which a button has no room for."""
    modifiers = (m for each in _people_of(play, subject) for m in each.condition.modifiers)
    lifted = tuple(each.plain.but(value=0) for each in modifiers if each.mark == mark)
    return by_button(play, subject, ConditionChange(modifiers=lifted[:1]))


def apply(
    play: Play, people: Sequence[Character], change: ConditionChange, subject: str = ""
) -> ConditionCard:
    """Make the change, log it, and tell each channel of those whom it knows."""
    play.require_gm()
    now = play.now
    after = [each.but(condition=changed(each, change, now)) for each in people]
    changes = [
        _change_of(play, old, new)
        for old, new in zip(people, after, strict=True)
        if old.condition.at(now) != new.condition
    ]
    if not changes:
        raise Refusal("That changes nothing. See how they are with /condition and only a name.")
    keys = {each.character for each in changes}
    play.records.save(*(each for each in after if each.key in keys))
    untold = _announce(play, changes)
    if died := [each.character for each in changes if each.after.is_dead]:
        for react in on_death:
            react(play, died)
    subject = subject if subject and not died else _this_entry(play)
    card = _card(play, play.records.many(Character, [each.key for each in after]), subject)
    return replace(card, news=_event(play, changes).in_full(), untold=untold)


def tell_table(play: Play, entry_id: int) -> None:
    """Of NPCs who are on no task that players know."""
    untold = [each for each in _events_of(play, entry_id) if not each.is_told]
    play.once(f"condition {entry_id}", "The table has been told already. It is in /log.")
    for event in untold:
        for character in play.records.many(Character, [each.character for each in event.people]):
            play.rely_on(character)
        if news := event.but(is_told=True).told():
            play.announce(news)


def drop_carers(play: Play, keys: Collection[str]) -> None:
    patients = (each for each in affected(play) if each.condition.carer in keys)
    play.records.save(*(each.but(condition=each.condition.but(carer=None)) for each in patients))


def affected(play: Play) -> list[Character]:
    """Everyone who is not simply well. Only their sheets are stored with a condition."""
    found = play.records.mentioning(Character, ["condition"])
    return [each for each in found if each.condition.applies(play.now)]


def state(play: Play, character: Character) -> PersonState | None:
    """As the caller may know it."""
    return state_of(character, play.now, play.almanac, for_gm=play.is_gm)


def _named(play: Play, typed: str) -> tuple[list[Character], str]:
    """Also gives the key of the one character or crew that is named, if it is one."""
    found: dict[str, Character] = {}
    subjects = []
    for name in cast.names_in(play, typed) or [typed]:
        is_party = fold(name) == fold(cast.WHOLE_PARTY)
        crew, members = (None, cast.party(play)) if is_party else cast.character_or_crew(play, name)
        if not members:
            raise Refusal(cast.NOBODY_LEFT if crew else "The party has nobody in it yet.")
        found |= {each.key: each for each in members}
        subjects.append("" if is_party else crew.key if crew else members[0].key)
        if len(found) > MAX_AT_ONCE:
            raise Refusal(f"That is over {MAX_AT_ONCE:,} people. Name fewer at a time.")
    return list(found.values()), subjects[0] if len(subjects) == 1 else ""


def _read(play: Play, typed: ConditionOptions) -> ConditionChange:
    for option, amount in (("hurt", typed.hurt), ("heal", typed.heal)):
        if amount is not None and not 1 <= amount <= MAX_INJURY:
            raise Refusal(f"Give {option} as a number of HP from 1 to {MAX_INJURY:,}.")
    modifiers = read_modifiers(typed.modifier)
    if typed.lasts and not any(each.value for each in modifiers):
        raise Refusal(
            "The option lasts is for a modifier, as in modifier:shock -2 lasts:1s. "
            "For an absence, give its length in away."
        )
    if len({fold(each.name) for each in modifiers}) < len(modifiers):
        raise Refusal("Give each modifier a name of its own, as in shock -2, drunk -1.")
    if typed.dead and (typed.away or typed.heal or modifiers):
        raise Refusal("The dead are not healed, away or under a modifier. Leave those out.")
    return ConditionChange(
        hurt=typed.hurt or 0,
        heal=typed.heal or 0,
        away_until=moment_ahead(play, typed.away) if typed.away else None,
        modifiers=modifiers,
        modifiers_until=moment_ahead(play, typed.lasts) if typed.lasts else None,
        dead=typed.dead,
    )


def _require_effect(play: Play, people: Sequence[Character], change: ConditionChange) -> None:
    """Name the cause, where some of what was typed would come to nothing."""
    names = listed([each.name for each in people], limit=3)
    dead = [each.name for each in people if each.condition.is_dead]
    if dead and change.dead is not False:
        raise Refusal(f"Dead already: {listed(dead, limit=3)}. To take that back, use dead:False.")
    if change.heal and not (change.hurt or any(each.condition.injury for each in people)):
        raise Refusal(f"There is no injury to heal on {names}.")
    held = {fold(m.name) for each in people for m in each.condition.at(play.now).modifiers}
    for lifted in change.modifiers:
        if not lifted.value and fold(lifted.name) not in held:
            raise Refusal(f"There is no modifier called {lifted.name} on {names}.")


def _require_carer(play: Play, key: str, people: Sequence[Character]) -> None:
    carer = cast.by_key(play, key)
    if not _can_give_care(carer):
        raise Refusal(f"{carer.name} cannot give care, which takes {PHYSICIAN} {PHYSICIAN_NEEDED}.")
    patients = {each.key for each in affected(play) if each.condition.carer == key}
    patients |= {each.key for each in people if each.condition.is_resting and each.key != key}
    if len(patients) > MAX_PATIENTS:
        raise Refusal(
            f"At an hour a day each, {carer.name} can care for {MAX_PATIENTS} people, and that "
            f"makes {len(patients):,}. Name fewer in /condition."
        )


def _can_give_care(character: Character) -> bool:
    return physician_level(character) >= PHYSICIAN_NEEDED and not character.condition.is_dead


def _change_of(play: Play, old: Character, new: Character) -> PersonChanged:
    return PersonChanged(
        character=new.key,
        name=new.name,
        is_npc=new.owner_id is None,
        before=old.condition.at(play.now),
        after=new.condition,
    )


def _event(play: Play, changes: Sequence[PersonChanged]) -> ConditionsChanged:
    almanac = play.almanac if play.almanac.has_date else None
    return ConditionsChanged(people=tuple(changes), now=play.now, almanac=almanac)


def _announce(play: Play, changes: Sequence[PersonChanged]) -> list[str]:
    """The party is known here, and an NPC where they work. Gives those of whom nobody hears."""
    channels: dict[str, set[int]] = defaultdict(set)
    npcs = [each.character for each in changes if each.is_npc]
    for where in known_in if npcs else ():
        for key, channel_id in where(play, npcs):
            channels[key].add(channel_id)
    by_channel: dict[int | None, list[PersonChanged]] = defaultdict(list)
    for each in changes:
        known: list[int | None] = [*sorted(channels[each.character])]
        for channel in (known or [None]) if each.is_npc else [play.caller.channel_id]:
            by_channel[channel].append(each)
    for channel, its_own in by_channel.items():
        play.announce(_event(play, its_own).but(is_told=channel is not None), channel_id=channel)
    return [each.name for each in by_channel[None] if any(each.happenings_seen(play.now))]


def _card(play: Play, people: Sequence[Character], subject: str) -> ConditionCard:
    patients = [each for each in people if each.condition.is_resting]
    carers = sorted({each.condition.carer for each in patients if each.condition.carer})
    found = play.records.mentioning(Character, [PHYSICIAN]) if patients else []
    able = (each for each in found if _can_give_care(each) and [each] != patients)
    return ConditionCard(
        [(each, state(play, each)) for each in people],
        subject,
        carers=play.records.many(Character, carers),
        physicians=sorted(able, key=lambda each: (-physician_level(each), fold(each.name))),
    )


def _this_entry(play: Play) -> str:
    return f"#{play.caller.interaction_id}"


def _people_of(play: Play, subject: str) -> list[Character]:
    play.require_gm()
    if subject.startswith("#"):
        events = _events_of(play, int(subject[1:]))
        keys = list(dict.fromkeys(each.character for event in events for each in event.people))
    else:
        crew = play.records.get(Crew, subject)
        keys = list(crew.members) if crew else [subject]
    if people := play.records.many(Character, keys):
        return people
    raise Refusal(f"They are no longer in the campaign. {cast.SEE_LIST}")


def _events_of(play: Play, entry_id: int) -> list[ConditionsChanged]:
    play.require_gm()
    undone = "That was undone, or is too long ago. Use /condition again."
    entry = standing_entry(play, entry_id, undone)
    return [each for each in entry.events if isinstance(each, ConditionsChanged)]
