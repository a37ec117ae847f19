"""Messages and forms as HTML. It knows the parts that `bot/core/delivery/wire.py` sends."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

import discord
from simcord.backend.models import Message as SentMessage

from bot.core.messages.parts import Tone
from bot.demo.page.markdown import Surroundings, inline_html, to_html
from rules.text.names import listed

Payload = Mapping[str, Any]
_TONES = {tone.value: tone.name.lower() for tone in Tone}


def message_html(message: SentMessage, viewer: str, command: str, around: Surroundings) -> str:
    author = escape(around.names[message.author_id])
    files = {
        file["filename"]: _file(file, f"files/{viewer}/{file['id']}")
        for file in message.attachments
    }
    embeds = "".join(_embed(embed, files, around) for embed in message.embeds)
    is_loading = discord.MessageFlags.loading.flag & message.flags
    controls = "".join(_control(each) for row in message.components for each in row["components"])
    private = f'<div class="only">Only {escape(viewer)} can see this</div>'
    return (
        f'<div class="avatar {author.lower()}" aria-hidden="true">{author[0]}</div>'
        f'<div class="body"><div class="author"><b>{author}</b>'
        f"{_cause(message, command, around)}</div>"
        f"{to_html('Thinking…' if is_loading and not message.content else message.content, around)}"
        f"{embeds}{''.join(files.values())}"
        f'<div class="controls">{controls}</div>{private if message.is_ephemeral else ""}</div>'
    )


def notified_html(user_ids: Iterable[int], around: Surroundings) -> str:
    """What a phone would have made known with a sound."""
    names = [around.names[each] for each in user_ids]
    return f'<div class="notified">Notified {escape(listed(names))}</div>' if names else ""


def form_html(form: Payload, pickable: Mapping[int, Iterable[str]]) -> str:
    """`pickable` has the names that Discord itself would list, by the type of their menu."""
    boxes = "".join(_box(row, pickable) for row in form["components"])
    return f'<h2 id="form-title">{escape(form["title"])}</h2>{boxes}'


def _cause(message: SentMessage, command: str, around: Surroundings) -> str:
    asked = message.interaction_metadata
    if not asked or not asked.get("name"):
        return ""
    who = around.names[int(asked["user"]["id"])]
    return f"<span>{escape(who)} used /{escape(command or asked['name'])}</span>"


def _embed(embed: Payload, files: dict[str, str], around: Surroundings) -> str:
    """Takes its picture out of `files`."""
    fields = "".join(
        f'<div class="field">{inline_html(field["name"], around)}</div>'
        + to_html(field["value"], around)
        for field in embed.get("fields", ())
    )
    picture = files.pop(embed.get("image", {}).get("url", "").rpartition("/")[2], "")
    return (
        f'<div class="embed {_TONES.get(embed.get("color", 0), "plain")}">'
        f'<div class="title">{inline_html(embed.get("title", ""), around)}</div>'
        f"{to_html(embed.get('description', ''), around)}{fields}{picture}"
        f'<div class="footer">{escape(embed.get("footer", {}).get("text", ""))}</div></div>'
    )


def _file(file: Payload, address: str) -> str:
    name = escape(file["filename"])
    if name.endswith(".png"):
        picture = f'<img src="{address}" alt="{escape(file["description"] or file["filename"])}">'
        return f'<a class="picture" href="{address}" target="_blank">{picture}</a>'
    size = f"<small>{file['size'] / 1000:,.1f} kB · Download</small>"
    return f'<a class="file" href="{address}" download="{name}">{name}{size}</a>'


def _control(control: Payload) -> str:
    route = f'data-control="{escape(control["custom_id"])}"'
    if "options" not in control:
        style = discord.ButtonStyle(control["style"]).name
        return f'<button type="button" class="{style}" {route}>{escape(control["label"])}</button>'
    options = "".join(
        f'<button type="button" {route} data-value="{escape(option["value"])}">'
        f"<span>{escape(option['label'])}</span>"
        f"<small>{escape(option.get('description') or '')}</small></button>"
        for option in control["options"]
    )
    prompt = f"<summary>{escape(control['placeholder'])}</summary>"
    return f'<details class="menu" name="menu">{prompt}<div>{options}</div></details>'


def _box(row: Payload, pickable: Mapping[int, Iterable[str]]) -> str:
    box = row["component"]
    is_required = box.get("required", True)
    marks = f'name="{escape(box["custom_id"])}"{" required" if is_required else ""}'
    value, example = escape(box.get("value") or ""), escape(box.get("placeholder") or "")
    if box["type"] in pickable:
        named = [{"label": name, "value": name, "default": False} for name in pickable[box["type"]]]
        box = {**box, "options": named}
    if box["type"] == discord.ComponentType.file_upload.value:
        entry = f'<input type="file" {marks}>'
    elif "options" in box:
        options = "".join(
            f'<option value="{escape(option["value"])}"{" selected" * option["default"]}>'
            f"{escape(' · '.join(filter(None, (option['label'], option.get('description')))))}"
            "</option>"
            for option in box["options"]
        )
        first = " multiple>" if box["max_values"] > 1 else '><option value="">Choose…</option>'
        entry = f"<select {marks}{first}{options}</select>"
    elif box["style"] == discord.TextStyle.paragraph.value:
        entry = f'<textarea {marks} rows="5" placeholder="{example}">\n{value}</textarea>'
    else:
        entry = f'<input {marks} value="{value}" placeholder="{example}" autocomplete="off">'
    label = f"<b>{escape(row['label'])}{'' if is_required else ' <i>optional</i>'}</b>"
    return f"<label>{label}<small>{escape(row.get('description') or '')}</small>{entry}</label>"
