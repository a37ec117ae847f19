"""/character export. It changes nothing here: what is owed is settled by importing the result."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.cogs.characters.actions import characters
from bot.cogs.characters.actions.accounts import account_of
from bot.core.play import Play
from bot.core.questions import ask, ask_whether
from readers.sheets.stat_blocks import lost_in, stat_block
from rules.characters import Character, Sheet
from rules.errors import Refusal
from rules.points.accounts import Award, GcsSheet, Owed, PointAccount, owed_to
from rules.points.oversight import Lacking, lacking
from rules.points.writing_back import (
    GCS_VERSIONS,
    Clash,
    Patch,
    Settlement,
    caught_up,
    fallen_behind,
    is_their_file,
    patch_for,
)
from rules.text.names import counted, listed

EARLIER_POINTS = "Points that this copy lacked"


class BlockExport(NamedTuple):
    block: str
    lacking: Lacking
    unreadable: list[str]  # what an import of the block would miss
    had_file: bool  # of a kind that cannot be patched


class FileExport(NamedTuple):
    name: str
    patch: Patch
    total: int  # before the patch
    unspent: int


def export(
    play: Play, named: str | None, found: Sequence[Sheet] | None
) -> BlockExport | FileExport:
    """`found` is what was read from their file, if they attached one."""
    file = found[0] if found else None
    character = _character_for(play, named, file)
    account = account_of(play, character)
    if not (isinstance(file, GcsSheet) and file.version in GCS_VERSIONS and file.totals):
        block = stat_block(character)
        changes = lacking(character, account)
        return BlockExport(block, changes, lost_in(block, character), found is not None)
    if not is_their_file(character, account, file):
        _confirm_file(play, character, file)
    owed = owed_to(account, character, file)
    is_from_here = _was_exported(account, character, owed)
    owed, now = _less_what_was_copied(play, owed), play.real_time
    if (behind := fallen_behind(character, file)) and _is_to_catch_up(play, behind):
        character = caught_up(character, behind)
        if owed.by_hand < 0:  # it lacks the awards that paid for them too
            earlier = Award(at=now, points=-owed.by_hand, reason=EARLIER_POINTS)
            owed = owed._replace(awards=(*owed.awards, earlier))
    patch = patch_for(character, file, owed, now, lambda clash: _settle(play, clash, is_from_here))
    return FileExport(character.name, patch, file.totals.total, account.unspent)


def _character_for(play: Play, named: str | None, file: Sheet | None) -> Character:
    """With no name given, the file's own says which of the caller's characters is meant."""
    if not named and file and file.name:
        for npc in (False, True) if play.is_gm else (False,):
            found = characters.character_called(play, file.name, npc=npc)
            if found and (play.is_gm or found.owner_id == play.caller.user_id):
                return found
    return characters.named_or_usual(play, named)


def _confirm_file(play: Play, character: Character, file: GcsSheet) -> None:
    whose = (
        f"It is the sheet of {file.name}" if file.name != character.name else "Its skills differ"
    )
    prompt = f"Is that file {character.name}'s? {whose}."
    if not ask_whether(play, prompt, f"It is {character.name}'s: change it", "Wrong file: stop"):
        raise Refusal("Nothing was changed. Attach the right file, or give the character's name.")


def _was_exported(account: PointAccount, character: Character, owed: Owed) -> bool:
    """Whether the file has entries that were written here since the last import."""
    at_import = owed_to(account, character)
    return (owed.awards, owed.learned) != (at_import.awards, at_import.learned)


def _less_what_was_copied(play: Play, owed: Owed) -> Owed:
    if (rest := owed.less_what_was_copied()).points == owed.points:
        return owed
    prompt = (
        f"The file's total has changed by {counted(owed.by_hand, 'point')} since it was imported. "
        f"It is owed {owed.points} from here. Did you copy those by hand?"
    )
    yes, no = f"Yes: add {rest.points}", f"No, those are other points: add {owed.points}"
    return rest if ask_whether(play, prompt, yes, no) else owed


def _is_to_catch_up(play: Play, behind: Sequence[Clash]) -> bool:
    skills = listed(f"{skill.title} ({in_file}, not {skill.points})" for skill, in_file in behind)
    prompt = f"That file may be an older copy. It has fewer points than I have in {skills}."
    return ask_whether(play, prompt, "Bring them up to date", "Leave them as they are")


def _settle(play: Play, clash: Clash, is_from_here: bool) -> Settlement:
    if is_from_here and clash.was_passed_through:
        return Settlement.AS_HERE
    skill = clash.skill
    options = {f"Make it {skill.points}, as it is here": Settlement.AS_HERE}
    if clash.added_up is not None:
        options[f"Count both changes: {clash.added_up}"] = Settlement.ADD
    options[f"Leave it at {clash.in_file}"] = Settlement.LEAVE
    prompt = (
        f"{skill.title} had {counted(clash.at_import, 'point')} when the sheet was imported. "
        f"Now the file has {clash.in_file}, and here it has {skill.points}. Which is right?"
    )
    return options[ask(play, prompt, list(options))]
