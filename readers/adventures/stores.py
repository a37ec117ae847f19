"""Reading what the stores start with, or an upkeep."""

import re

from readers.adventures.bodies import ListItem, names_a_field, read_fields
from readers.adventures.drafts import PieceDraft
from readers.adventures.inline import bare, one_line
from readers.adventures.outline import HeadedText
from rules.adventures.items import read_item
from rules.adventures.pieces import StoreLine, StoresPiece, UpkeepPiece
from rules.errors import Refusal
from rules.stores.amounts import amounts_text, read_recipe
from rules.stores.records import COMMON, MAX_GOODS
from rules.text.names import plain_dashes

UPKEEP_FIELDS = {name: name for name in ("who", "uses", "every", "store", "short")}


def _is_an_amount(text: str) -> bool:
    return bool(re.fullmatch(r"\W{0,3}[0-9].*|[^:]+: ?\W?[0-9][0-9., ]*", bare(text)))


def lists_amounts(section: HeadedText) -> bool:
    return any(_is_an_amount(text.words()) for each in section.lists for text in each.texts)


def read_stores(draft: PieceDraft) -> StoresPiece | None:
    """If most of its items are amounts, any other is named and kept as a note."""
    body, lines = draft.body(draft.section, _is_an_amount), list[StoreLine]()
    body.note(body.quotation.text if body.quotation else "")
    items, unread = list(body.entries()), list[tuple[ListItem, str]]()
    for item in items:
        try:
            lines += _amounts_in(draft, item)
        except Refusal as refusal:
            unread.append((item, str(refusal)))
    for item, cause in unread:
        if 2 * len(unread) < len(items):
            body.note(item.text)
            draft.remarks.append(f"line {item.line:,} adds nothing, and is kept as a note. {cause}")
        else:
            draft.mistakes.add(item.line, cause)
    if not 1 <= len(lines) <= 5 * MAX_GOODS and not draft.mistakes:
        draft.mistakes.add(body.line, f"List from 1 to {5 * MAX_GOODS:,} amounts, as in - 50 ore.")
    list(draft.parts())
    return draft.finished(StoresPiece, {"lines": lines})


def _amounts_in(draft: PieceDraft, listed: ListItem) -> list[StoreLine]:
    item = read_item("stores", one_line(listed.text))
    if "reason" in item.options:
        raise Refusal("What a store starts with has no reason. Leave that out.")
    amounts, store = read_recipe(item.value), item.options.get("store", COMMON)
    draft.lines.setdefault(f"store {store}", listed.line)
    return [StoreLine(goods=amounts_text([each]), store=store) for each in amounts]


def read_upkeep(draft: PieceDraft) -> UpkeepPiece | None:
    """Its name says who, unless a field does, since one crew may have both meals and wages."""
    body = draft.body(draft.section, lambda text: names_a_field(text, UPKEEP_FIELDS))
    body.note(body.quotation.text if body.quotation else "")
    fields = read_fields(body, UPKEEP_FIELDS, draft.mistakes, repeatable=("uses", "short"))
    draft.lines |= {name: item.line for name, item in fields.items()}
    values = {name: plain_dashes(one_line(each.text)) for name, each in fields.items()}
    list(draft.parts())
    return draft.finished(UpkeepPiece, {"who": draft.name} | values)
