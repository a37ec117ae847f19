"""A simulated person, who types, taps and fills in forms as one would on a phone."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Protocol

import discord
from simcord import ChannelHandle, Env, InteractionResult, MemberActor, ResponseMessage
from simcord.results import to_discord_message

from bot.client import Spadework

_READERS: dict[int, Any] = {4: int, 5: lambda text: text.lower() == "true", 10: float}


class Tableside(Protocol):
    """What a person needs of the table at which they sit."""

    env: Env
    bot: Spadework
    channel: ChannelHandle
    channels: list[ChannelHandle]


def text_of(message: discord.Message) -> str:
    """All the words of a message, as they read on the screen."""
    parts: list[str | None] = [message.content]
    for embed in message.embeds:
        fields = [f"{field.name}\n{field.value}" for field in embed.fields]
        parts += [embed.title, embed.description, *fields, embed.footer.text]
    text = "\n".join(part for part in parts if part)
    markup = r"\\(.)|<(/[a-z ]+):[0-9]+>|\*\*|`"
    return re.sub(markup, lambda found: found[1] or found[2] or "", text)


def controls_of(message: discord.Message) -> Iterator[Any]:
    for row in message.components:
        yield from getattr(row, "children", ())


def _picked(options: Sequence[dict[str, str]], label: str) -> str:
    for option in options:
        if option["label"].startswith(label):
            return option["value"]
    raise AssertionError(f"the menu has nothing called {label}")


class Answer:
    """What came back from one interaction, with the new posts in its channel."""

    def __init__(self, result: InteractionResult, posts: Sequence[discord.Message] = ()) -> None:
        if not result.acknowledged:
            raise AssertionError("the bot never answered")
        self.result = result
        self.form = result.modal
        self.messages = [sent.message for sent in (result.response, *result.followups) if sent]
        self.messages += [post for post in posts if post not in self.messages]
        self.text = "\n".join(map(text_of, self.messages))
        self.public = "\n".join(text_of(m) for m in self.messages if not m.flags.ephemeral)
        self.buttons = [
            c.label for m in self.messages for c in controls_of(m) if hasattr(c, "label")
        ]
        self.files = [file for message in self.messages for file in message.attachments]

    @property
    def refused(self) -> bool:
        return self.text.startswith("⚠️") and all(m.flags.ephemeral for m in self.messages)

    @property
    def boxes(self) -> dict[str, Any]:
        """The form's inputs, by label."""
        return {row["label"]: row["component"] for row in (self.form or {}).get("components", ())}

    def __repr__(self) -> str:
        return f"<Answer {self.text or list(self.boxes)!r}>"


class Person:
    def __init__(self, table: Tableside, member: MemberActor) -> None:
        self.table = table
        self.member = member
        self.id = member.id
        self.answers: list[Answer] = []
        self._form_opened_by: Any = member

    async def type(self, typed: str, channel: ChannelHandle | None = None, **more: Any) -> Answer:
        """Run a command as typed, such as "/task new name:vault points:400" or "/work lockpick"."""
        name, options = self._parse(typed)
        result = await self.member.slash(channel or self.table.channel, name, **options | more)
        return self._note(result, self.member)

    async def type_in_dm(self, name: str) -> Answer:
        """Run a command that has no options, such as "/me", in the bot's DM."""
        return self._note(await self.member.user.slash(name.removeprefix("/")), self.member.user)

    async def suggestions(
        self, command: str, option: str, typed: str = "", **filled: Any
    ) -> list[str]:
        found = await self.member.autocomplete(
            self.table.channel, command[1:], option, typed, **filled
        )
        return [choice["name"] for choice in found]

    async def tap(self, label: str, on: discord.Message | Answer | None = None) -> Answer:
        """Tap the newest button, or pick the newest menu option, whose label starts so."""
        messages = on.messages if isinstance(on, Answer) else [on] if on else self.sees()
        for message in reversed(messages):
            in_dm = message.channel.id == self.member.user.dm_channel.id
            actor: Any = self.member.user if in_dm else self.member
            for control in controls_of(message):
                for option in getattr(control, "options", ()):
                    if option.label.startswith(label):
                        picked = actor.select(message, [option.value], custom_id=control.custom_id)
                        return self._note(await picked, actor)
                if getattr(control, "label", "").startswith(label):
                    return self._note(
                        await actor.click(message, custom_id=control.custom_id), actor
                    )
        raise AssertionError(f"{self.member.name} sees nothing to tap called {label}")

    async def fill(self, *values: Any, **by_id: Any) -> Answer:
        """Fill in the open form from the top, or by box id. Boxes left over keep what they held.

        A menu takes the start of a label, or a list of them. A file is its name and its bytes.
        """
        opened = next(answer for answer in reversed(self.answers) if answer.form)
        boxes = {box["custom_id"]: box for box in opened.boxes.values()}
        if by_id.keys() - boxes.keys():
            raise AssertionError(f"the form has only {list(boxes)}")
        given = dict(zip(boxes, values, strict=False)) | by_id
        typed: dict[str, Any] = {}
        for key, box in boxes.items():
            options = box.get("options", ())
            held = [o["label"] for o in options if o.get("default")] or box.get("value")
            if value := given.get(key, held):
                picks = value if isinstance(value, list) else [value]
                picks = [_picked(options, each) for each in picks] if options else picks
                is_text = box["type"] == discord.ComponentType.text_input.value
                typed[key] = value if is_text else picks
        actor = self._form_opened_by
        return self._note(await actor.submit_modal(opened.result, typed), actor)

    async def undo(self) -> Answer:
        """Take back the newest action, whoever did it."""
        answer = await self.type("/undo")
        return await self.tap("Undo it", answer) if "Undo it" in answer.buttons else answer

    def sees(self) -> list[discord.Message]:
        """Every message that this person can see, in channels and DMs, oldest first."""
        in_channels = [m for c in self.table.channels for m in c.history(viewer=self.member)]
        return sorted([*in_channels, *self.dms()], key=lambda message: message.id)

    def dms(self) -> list[discord.Message]:
        return self.member.user.dm_channel.history(viewer=self.member.user)

    def close_dms(self) -> None:
        path = f"/channels/{self.member.user.dm_channel.id}/messages"
        self.table.env.inject_error("POST", path, status=403, code=50007, times=None)

    def _note(self, result: InteractionResult, actor: Any) -> Answer:
        if result.modal:
            self._form_opened_by = actor
        self.answers.append(Answer(result, self._posts_since(result)))
        return self.answers[-1]

    def _posts_since(self, result: InteractionResult) -> list[discord.Message]:
        env, asked = self.table.env, result._interaction
        if asked.channel_id == self.member.user.dm_channel.id:
            return []
        return [
            to_discord_message(env, message)
            for message in env.backend.messages[asked.channel_id].values()
            if message.id > asked.id and not ResponseMessage(env, message).ephemeral
        ]

    def _parse(self, typed: str) -> tuple[str, dict[str, Any]]:
        name, _, rest = typed.removeprefix("/").partition(" ")
        command: Any = self.table.bot.tree.get_command(name)
        while isinstance(command, discord.app_commands.Group):
            name, _, rest = rest.partition(" ")
            command = command.get_command(name)
        kinds = {option.display_name: option.type.value for option in command.parameters}
        first, *pairs = re.split(rf"(?:^| )({'|'.join(kinds) or '$^'}):", rest)
        given = dict(zip(pairs[::2], pairs[1::2], strict=True))
        if first:
            given[next(iter(kinds))] = first
        options = {key: _READERS.get(kinds[key], str)(text) for key, text in given.items()}
        return command.qualified_name, options
