"""The scene being played: what each person is shown, and the moves that they can make."""

import asyncio
import contextlib
import logging
import secrets
import tempfile
import time
from collections.abc import AsyncIterator, Mapping
from pathlib import Path
from typing import Any

from discord import ComponentType
from simcord import InteractionResult, ResponseMessage
from simcord.backend.errors import BackendError, SetupError
from simcord.backend.models import Message as SentMessage

from bot.demo.page import commands, completion
from bot.demo.page.drawing import form_html, message_html
from bot.demo.page.markdown import Surroundings
from bot.demo.people import Person
from bot.demo.scenery import Scene
from bot.demo.table import Table, demo_bot, open_table
from rules.errors import Refusal

MESSAGES_SHOWN = 200
LONGEST_WAIT = 3660  # seconds. Enough for Luck, and simulating a whole night would be slow.
log = logging.getLogger(__name__)


class Stage:
    scene: Scene
    table: Table

    def __init__(self) -> None:
        self.showing = ""  # new each time that a scene begins
        self.moves = 0
        self.turn = asyncio.Lock()  # the simulator does one thing at a time
        self._props = contextlib.AsyncExitStack()
        self._forms: dict[str, tuple[Any, InteractionResult]] = {}  # with the actor who opened it
        self._commands: dict[int, str] = {}  # full names, by interaction
        self._lag_allowed = 0.0

    async def begin(self, scene: Scene) -> None:
        async with self.turn:
            await self.close()
            folder = Path(self._props.enter_context(tempfile.TemporaryDirectory()))
            bot = demo_bot(folder / "demo.db")
            table = await self._props.enter_async_context(open_table(bot))
            self._props.push_async_callback(bot.worker_process.close)
            if scene.is_seated:
                await table.seat()
            await scene.play(table)
            self.scene, self.table, self.showing = scene, table, secrets.token_hex(4)
            self._forms, self._commands = {}, {}
            self._lag_allowed = self._clock_lag()

    async def close(self) -> None:
        try:
            await self._props.aclose()
        except ExceptionGroup:
            log.exception("The bot raised errors during the scene")

    def person(self, name: str) -> Person:
        for person in commands.people_at(self.table):
            if person.member.name == name:
                return person
        raise Refusal("Nobody of that name is at the table.")

    def surroundings(self) -> Surroundings:
        backend = self.table.env.backend
        roles = backend.get_guild(self.table.guild.id).roles.values()
        named: list[Any] = [*backend.users.values(), *roles, *self.table.channels]
        return Surroundings({each.id: each.name for each in named}, self.table.env.now())

    def shown_to(self, person: Person, *, in_dms: bool) -> list[dict[str, Any]]:
        around, viewer = self.surroundings(), person.member.name
        return [
            {
                "id": str(message.id),
                "html": message_html(message, viewer, self._command_behind(message), around),
                "private": message.is_ephemeral,
            }
            for message in self._seen_by(person, in_dms=in_dms)[-MESSAGES_SHOWN:]
        ]

    def form_of(self, person: Person) -> str | None:
        _, opened = self._forms.get(person.member.name, (None, None))
        return form_html(opened.modal, self._pickable()) if opened and opened.modal else None

    def _pickable(self) -> dict[int, dict[str, Any]]:
        people = {each.member.name: each.member for each in commands.people_at(self.table)}
        channels = {f"#{each.name}": each for each in self.table.channels}
        return {
            ComponentType.user_select.value: people,
            ComponentType.channel_select.value: channels,
        }

    def file_for(self, person: Person, file_id: str) -> tuple[str, bytes]:
        for message in self._all_seen_by(person):
            for file in message.attachments:
                if file["id"] == file_id:
                    return file["filename"], self.table.env.backend.cdn.get(file["url"]) or b""
        raise Refusal("That file is no longer there.")

    async def complete(self, person: Person, typed: str) -> list[completion.Completion]:
        async with self.turn:
            with contextlib.suppress(SetupError):  # sending it will say what is wrong
                return await completion.completions(typed, self.table, person)
            return []

    async def send(self, person: Person, typed: str, upload: commands.Upload | None) -> list[int]:
        """Each move gives the ids of the messages that answer it."""
        channel, member = self.table.channel, person.member
        async with self._move():
            text = commands.command_in(typed)
            if text is None:
                if upload:
                    raise Refusal("A file goes with a command, such as /character import.")
                return [(await member.send(channel, typed)).id]
            name, options = commands.read_command(text, self.table, person, upload)
            result = await member.slash(channel, name, **options)
            self._commands[result._interaction.id] = name
            return self._answer(member, result)

    async def tap(self, person: Person, on: str, control: str, value: str | None) -> list[int]:
        async with self._move():
            message = next((m for m in self._all_seen_by(person) if str(m.id) == on), None)
            if message is None:
                raise Refusal("That message is no longer there.")
            in_dms = message.channel_id != self.table.channel.id
            actor: Any = person.member.user if in_dms else person.member
            shown = ResponseMessage(self.table.env, message)
            if value is None:
                return self._answer(actor, await actor.click(shown, custom_id=control))
            return self._answer(actor, await actor.select(shown, [value], custom_id=control))

    async def submit(self, person: Person, sent: Mapping[str, list[Any]]) -> list[int]:
        """Each box has a list: of its text, its picks, or its file."""
        async with self._move():
            if person.member.name not in self._forms:
                raise Refusal("That form has already been sent.")
            actor, opened = self._forms[person.member.name]
            values: dict[str, Any] = {}
            for row in (opened.modal or {})["components"]:
                key, kind = row["component"]["custom_id"], row["component"]["type"]
                given = [each for each in sent.get(key, ()) if each]
                if kind == ComponentType.text_input.value:
                    values[key] = "".join(map(str, given)).replace("\r\n", "\n")
                else:
                    named = self._pickable().get(kind, {})
                    values[key] = [named.get(each, each) for each in given]
            return self._answer(actor, await actor.submit_modal(opened, values))

    @contextlib.asynccontextmanager
    async def _move(self) -> AsyncIterator[None]:
        async with self.turn:
            try:
                await self._catch_up()
                yield
            except (SetupError, BackendError) as error:
                raise Refusal(f"Discord would not send that. {error}") from error
            finally:
                self.moves += 1

    async def _catch_up(self) -> None:
        """The simulator's clock lags behind the real one, by which Luck comes back."""
        missed = self._clock_lag() - self._lag_allowed
        await self.table.env.advance_time(min(max(missed, 0), LONGEST_WAIT))
        self._lag_allowed = self._clock_lag()

    def _clock_lag(self) -> float:
        return time.perf_counter() - self.table.env.now().timestamp()

    def _answer(self, actor: Any, result: InteractionResult) -> list[int]:
        if not result.acknowledged:
            raise Refusal("The bot did not answer. The terminal may say why.")
        self._forms.pop(actor.name, None)
        if result.modal:
            self._forms[actor.name] = actor, result
        return [sent.id for sent in (result.response, *result.followups) if sent]

    def _command_behind(self, message: SentMessage) -> str:
        return self._commands.get(int((message.interaction_metadata or {}).get("id", 0)), "")

    def _seen_by(self, person: Person, *, in_dms: bool) -> list[SentMessage]:
        """The one place that decides what a person gets: messages, files and controls alike."""
        backend = self.table.env.backend
        channel_id = backend.dm_channels.get(person.id, 0) if in_dms else self.table.channel.id
        messages = backend.messages.get(channel_id, {}).values()
        return [message for message in messages if message.visible_to(person.id)]

    def _all_seen_by(self, person: Person) -> list[SentMessage]:
        return [*self._seen_by(person, in_dms=False), *self._seen_by(person, in_dms=True)]
