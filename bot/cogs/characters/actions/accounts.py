"""Each character's bank of points, and squaring it with a sheet that comes in."""

from collections.abc import Collection

from bot.cogs.characters.actions import cast
from bot.core.play import Play
from bot.core.questions import ask_whether
from rules.characters import Character, Sheet
from rules.errors import Refusal
from rules.points.accounts import GcsSheet, PointAccount, after_new_sheet, after_removal, owed_to
from rules.points.events import SheetRaised
from rules.points.oversight import Lacking, lacking, rises_in
from rules.points.spending import SpendRequest
from rules.sheets.merging import Update
from rules.text.names import fold


def account_of(play: Play, character: Character) -> PointAccount:
    return accounts_of(play, [character])[0]


def accounts_of(play: Play, characters: Collection[Character]) -> list[PointAccount]:
    keys = [character.key for character in characters]
    found = {each.key: each for each in play.records.many(PointAccount, keys)}
    return [found.get(key) or PointAccount(key=key) for key in keys]


def is_same_file(play: Play, character: Character, sheet: Sheet) -> bool:
    """Whether this GCS file has the id of the one that they were last imported from."""
    if not (isinstance(sheet, GcsSheet) and sheet.totals and sheet.totals.file_id):
        return False
    last = account_of(play, character).sheet
    return last is not None and last.file_id == sheet.totals.file_id


def confirm_if_older(play: Play, character: Character, sheet: Sheet) -> None:
    """An award is forgotten once a sheet has held it, so an older copy would lose it for good."""
    if not (isinstance(sheet, GcsSheet) and sheet.totals and character.training.awards):
        return
    account = account_of(play, character)
    if account.sheet and owed_to(account, character, sheet).by_hand < 0:
        prompt = (
            f"That file may be an older copy. Its total is {sheet.totals.total} points, "
            f"and {character.name}'s last sheet had {account.sheet.total}."
        )
        if not ask_whether(play, prompt, "Import it anyway", "Wrong file: stop"):
            raise Refusal(
                "Nothing was changed. Attach the newest file, or bring this one up to date with "
                "/character export."
            )


def note_sheet(
    play: Play, update: Update, sheet: Sheet, *, is_new: bool, by_import: bool
) -> Update:
    """Square the account with new stats. The GM is told of whatever a player has raised."""
    character = update.after
    before = account_of(play, character)
    after, bill = after_new_sheet(before, update.before, character, sheet, is_whole=by_import)
    if after != before:
        play.records.save(after)
    rises = [] if is_new or play.is_gm else rises_in(update)
    if rises or (bill.debt and not play.is_gm):
        play.tell_gms(
            SheetRaised(
                character=character.name,
                rises=tuple(rises),
                by_import=by_import,
                paid=bill.paid,
                cost=bill.cost,
                debt=bill.debt,
                unspent=after.unspent,
            )
        )
    study = sheet.study if isinstance(sheet, GcsSheet) else ()
    return update._replace(paid=bill.paid, debt=bill.debt, study=study)


def refund(play: Play, before: Character, after: Character) -> int:
    """Give back the points that were spent here on what has been taken off a character."""
    bought = [each for each in before.purchases if not (each.levels or each in after.purchases)]
    for each in bought:
        prompt = f"Does {before.name}'s own sheet have {each.name}?"
        if ask_whether(play, prompt, "Yes, keep it paid for", "No, give the points back"):
            return 0
    earlier = account_of(play, before)
    account, points = after_removal(earlier, before, after)
    if account != earlier:
        play.records.save(account)
    return points


def what_sheets_lack(play: Play) -> list[Lacking]:
    play.require_gm()
    party = sorted(cast.party(play), key=lambda character: fold(character.name))
    return [lacking(*each) for each in zip(party, accounts_of(play, party), strict=True)]


def close_accounts(play: Play, keys: Collection[str]) -> None:
    play.records.delete(
        *play.records.many(PointAccount, keys), *play.records.mentioning(SpendRequest, keys)
    )
