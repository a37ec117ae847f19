"""Taking rolled damage off someone's HP."""

from collections.abc import Mapping

from bot.cogs.characters.actions import cast, conditions
from bot.cogs.characters.actions.conditions import ConditionCard, ConditionOptions
from bot.core.lookups import standing_entry
from bot.core.play import Play
from rules.errors import Refusal


def whom_to_offer(play: Play, entry_id: int) -> dict[str, str]:
    """The living of the party: their names, by key."""
    _require_standing(play, entry_id)
    return {each.key: each.name for each in cast.party(play)}


def hurt(play: Play, entry_id: int, answers: Mapping[str, str]) -> ConditionCard:
    """It may be done again for someone else, as after an explosion."""
    _require_standing(play, entry_id)
    picked, typed, amount = (answers.get(box, "").strip() for box in ("party", "who", "hurt"))
    if bool(picked) == bool(typed):
        raise Refusal("Pick one of the party or type a name, and not both.")
    if not (amount.isdecimal() and len(amount) < 10):
        raise Refusal(f"“{amount}” is not a number of HP. Give a whole number, such as 4.")
    play.claim(f"roll {entry_id}")  # undoing the damage heals them
    options = ConditionOptions(hurt=int(amount))
    if picked:
        return conditions.as_typed_for(play, [cast.by_key(play, picked)], picked, options)
    return conditions.as_typed(play, typed, options)


def _require_standing(play: Play, entry_id: int) -> None:
    play.require_gm()
    undone = "That damage was taken back. To hurt someone all the same, use /condition."
    standing_entry(play, entry_id, undone)
