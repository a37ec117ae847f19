"""Messages and forms in discord.py's terms, held within Discord's limits."""

import io
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import discord
from discord import ui

from bot.core.messages.parts import BOX_SIZE, ENTRY, Box, Button, File, Form, Menu, Message, Option
from bot.core.messages.text import clip, lines, small, unstyled

PREFIX = "sw"
MAX_OPTIONS = 25
MAX_FILE = 10 << 20
_GAP = b"\n\n[The middle is left out, since Discord takes only 10 MiB.]\n\n"
CUT_SHORT = "Too long for Discord. All of it is in the file."
CARD_ROOM = 6000 - len(f"\n{CUT_SHORT}")
_SEAT_TAG = re.compile(r"~@([0-9a-f]+);")


class Route(NamedTuple):
    """What a control or form does. It is all in the custom id, and so survives a restart."""

    action: str
    campaign_id: int
    args: tuple[str, ...]
    seat: int | None = None  # in a DM, the channel in which it acts


@lru_cache(256)  # a tap asks five times
def route_of(custom_id: str) -> Route | None:
    prefix, *parts = custom_id.partition("~")[0].split(":")
    if prefix != PREFIX or len(parts) < 2 or not parts[1].isdecimal():
        return None
    seat = _SEAT_TAG.search(custom_id)
    return Route(parts[0], int(parts[1]), tuple(parts[2:]), int(seat[1], 16) if seat else None)


def seat_tag(channel_id: int) -> str:
    """An id too long to hold all of this is one that names its record, and needs no channel."""
    return f"@{channel_id:x};"


def custom_id(item: Button | Menu | Form, campaign_id: int, entry_id: int) -> str:
    args = [str(entry_id if arg == ENTRY else arg) for arg in item.args]
    text = ":".join([PREFIX, item.action, str(campaign_id), *args])
    if len(text) > 100 or any(":" in arg for arg in args):
        raise ValueError(f"the arguments of {item.action} do not fit in a custom id")
    return text


def form_id(form: Form, campaign_id: int, interaction_id: int, tag: str = "") -> str:
    """New at each opening, since Discord's iOS app shows what it first saw under an id."""
    route = custom_id(form, campaign_id, 0) + (tag and f"~{tag}")
    return f"{route}~{str(interaction_id)[len(route) - 99 :]}"[:100]


def new_message(message: Message, campaign_id: int, entry_id: int, tag: str = "") -> dict[str, Any]:
    """A `tag` is hidden at the end of the controls' ids, so that the message can be found again."""
    parts = as_new(edited_message(message, campaign_id, entry_id, tag))
    if people := [each for each in message.mentions if each.user_id]:  # erasure leaves a 0
        names = " ".join(f"<@{each.user_id}>" for each in people)
        notified = [discord.Object(each.user_id) for each in people if each.notifies]
        parts["content"] = lines(names, parts.get("content"))
        parts["allowed_mentions"] = discord.AllowedMentions(users=notified)
    return parts


def as_new(edit: dict[str, Any]) -> dict[str, Any]:
    parts = edit | {"files": edit["attachments"], "attachments": None}
    return {name: part for name, part in parts.items() if part}


def edited_message(
    message: Message, campaign_id: int, entry_id: int, tag: str = ""
) -> dict[str, Any]:
    text, is_card = _as_lines(message), _is_card(message)
    embed, files = _embed(message) if is_card else None, list(message.files)
    if embed and _is_cut_short(embed, message):
        embed.set_footer(text=lines(embed.footer.text, CUT_SHORT))
        files.append(_in_full(message))
    return {
        "content": None if is_card else text,
        "embed": embed,
        "view": _view(message.controls, campaign_id, entry_id, tag) if message.controls else None,
        "attachments": [_attachment(file) for file in files],
    }


def fits_as(longer: Message, message: Message) -> bool:
    """Whether a longer wording of a message would keep its shape, and lose nothing."""
    if not _is_card(longer):
        return True
    return _is_card(message) and not _is_cut_short(_embed(longer), longer)


def modal(form: Form, route: str) -> ui.Modal:
    built = ui.Modal(title=clip(form.title, 45), custom_id=route)
    for box in form.boxes:
        label: ui.Label[Any] = ui.Label(
            text=clip(box.label, 45), description=_clipped(box.note, 100), component=_input(box)
        )
        built.add_item(label)
    built.stop()  # so that discord.py does not keep it: the router handles the answer
    return built


def form_values(components: Sequence[Any]) -> dict[str, str]:
    return {
        item["custom_id"]: item.get("value") or "\n".join(item.get("values") or ())
        for item in _inputs(components)
    }


def typed_texts(components: Sequence[Any]) -> list[str]:
    """What was typed into a form, without what was only picked from its menus."""
    return [item["value"] for item in _inputs(components) if item.get("value")]


def _inputs(components: Sequence[Any]) -> list[Any]:
    return [item for row in components for item in row.get("components") or [row["component"]]]


def _as_lines(message: Message) -> str:
    return lines(message.text, message.footer and small(message.footer))


def _is_card(message: Message) -> bool:
    return bool(message.title or message.fields) or len(_as_lines(message)) > 2000


def _embed(message: Message) -> discord.Embed:
    embed = discord.Embed(
        title=_clipped(message.title, 256),
        description=_clipped(_card_text(message), 4096),
        colour=message.tone.value,
    )
    if message.footer:
        embed.set_footer(text=clip(message.footer, 500))
    for name, value in message.fields[:25]:
        room = min(CARD_ROOM - len(embed) - min(len(name), 256), 1024)
        if value and room > 1:
            embed.add_field(name=clip(name, 256), value=clip(value, room), inline=False)
    if picture := next((file for file in message.files if file.name.endswith(".png")), None):
        embed.set_image(url=f"attachment://{picture.name}")
    return embed


def _card_text(message: Message) -> str:
    return re.sub(r"(?m)^-# ", "", message.text)


def _is_cut_short(embed: discord.Embed, message: Message) -> bool:
    wanted = [_card_text(message), *(value for _, value in message.fields if value)]
    return wanted != [embed.description or "", *(field.value for field in embed.fields)]


def _in_full(message: Message) -> File:
    fields = (lines(name, value) for name, value in message.fields if value)
    text = "\n\n".join(filter(None, (message.title, message.text, *fields)))
    return File("in-full.txt", unstyled(text).encode())


def _attachment(file: File) -> discord.File:
    data = io.BytesIO(_sendable(file))
    return discord.File(data, file.name, description=_clipped(file.alt, 1024))


def _sendable(file: File) -> bytes:
    """A text that Discord would refuse keeps its start and its end."""
    if len(file.data) <= MAX_FILE or not file.name.endswith(".txt"):
        return file.data
    half = (MAX_FILE - len(_GAP)) // 2
    return file.data[:half].rpartition(b"\n")[0] + _GAP + file.data[-half:].partition(b"\n")[2]


def _view(controls: Sequence[Button | Menu], campaign_id: int, entry_id: int, tag: str) -> ui.View:
    """A menu has a row to itself, and buttons fill the first row that has room."""
    view = ui.View(timeout=None)
    routes: set[str] = set()
    for place, control in enumerate(controls):
        route = custom_id(control, campaign_id, entry_id)
        if route in routes:  # a button and a menu may share a handler, but Discord wants two ids
            route += f"~{place}"
        routes.add(route)
        route = f"{route}~{tag}"[:100] if tag else route
        view.add_item(
            _menu(control, route) if isinstance(control, Menu) else _button(control, route)
        )
    view.stop()  # so that discord.py does not keep it: the router serves the controls
    return view


def _button(button: Button, route: str) -> ui.Button[Any]:
    style = discord.ButtonStyle[button.style]
    return ui.Button(style=style, label=clip(button.label, 80), custom_id=route)


def _menu(menu: Menu, route: str) -> ui.Select[Any]:
    options, count = _options(menu.options), len(menu.options)
    of_many = f" (the first {len(options)} of {count:,})" if count > len(options) else ""
    prompt = clip(menu.prompt, 150 - len(of_many)) + of_many
    return ui.Select(custom_id=route, placeholder=prompt, options=options)


def _input(box: Box) -> ui.Item[Any]:
    picked = box.value.splitlines()
    if box.options:
        options = _options(box.options, picked or [""])
        most = len(options) if box.takes_several else 1
        return ui.Select(custom_id=box.id, options=options, required=box.required, max_values=most)
    if box.kind == "file":
        return ui.FileUpload(custom_id=box.id, required=box.required)
    if box.kind == "person":
        people = [discord.Object(each) for each in picked]
        return ui.UserSelect(custom_id=box.id, required=box.required, default_values=people)
    if box.kind == "channel":
        return ui.ChannelSelect(
            custom_id=box.id,
            required=box.required,
            channel_types=[discord.ChannelType(each) for each in box.channel_types],
            default_values=[discord.Object(each) for each in picked],
        )
    return ui.TextInput(
        custom_id=box.id,
        style=discord.TextStyle.paragraph if box.long else discord.TextStyle.short,
        default=box.value[:BOX_SIZE] or None,
        placeholder=_clipped(box.example, 100),
        required=box.required,
    )


def _options(options: Sequence[Option], chosen: Sequence[str] = ()) -> list[discord.SelectOption]:
    distinct = {each.value: each for each in options[:MAX_OPTIONS]}  # erasure can make two alike
    return [
        discord.SelectOption(
            label=clip(option.label, 100),
            value=option.value,
            description=_clipped(option.note, 100),
            default=option.value in chosen,
        )
        for option in distinct.values()
    ]


def _clipped(text: str | None, limit: int) -> str | None:
    return clip(text, limit) if text else None
