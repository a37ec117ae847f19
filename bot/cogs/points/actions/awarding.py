"""/award."""

from bot.cogs.characters.actions import cast
from bot.cogs.characters.actions.accounts import accounts_of
from bot.core.play import Play
from rules.characters import Character
from rules.errors import Refusal
from rules.points.accounts import MAX_AWARD, Award, awarded
from rules.points.events import Balance, PointsAwarded, Repayment
from rules.text.names import clean_name, fold

MAX_REASON = 100


def award(play: Play, points: int, who: str | None, reason: str | None) -> PointsAwarded:
    play.require_gm()
    if not 1 <= abs(points) <= MAX_AWARD:
        raise Refusal(f"Give 1 to {MAX_AWARD:,} points, or a negative number to take some back.")
    reason = clean_name(reason, "reason", MAX_REASON) if reason else ""
    given = Award(at=play.real_time, points=points, reason=reason)
    characters = _recipients(play, who)
    party: list[Balance] = []
    npcs: list[Balance] = []
    repaid: list[Repayment] = []
    for character, before in zip(characters, accounts_of(play, characters), strict=True):
        account = awarded(before, given, character.name)
        play.records.save(account)
        if points > 0:
            play.records.save(character.but(training=character.training.after_award()))
        (party if character.owner_id else npcs).append(Balance(character.name, account.unspent))
        if character.owner_id and account.debt < before.debt:
            repaid.append(Repayment(character.name, before.debt - account.debt))
    event = PointsAwarded(
        points=points, reason=reason, party=tuple(party), npcs=tuple(npcs), repaid=tuple(repaid)
    )
    play.announce(event)
    return event


def _recipients(play: Play, who: str | None) -> list[Character]:
    """The party, or the characters and crews that are named, with commas between."""
    if not who or fold(who) == fold(cast.WHOLE_PARTY):
        if party := cast.party(play):
            return sorted(party, key=lambda character: fold(character.name))
        raise Refusal("Nobody has a character yet. Players bring one with /character import.")
    names = cast.names_in(play, who)
    named = (each for name in names or [who] for each in cast.character_or_crew(play, name)[1])
    return list({character.key: character for character in named}.values())
