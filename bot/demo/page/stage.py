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
from simcord import ChannelHandle, InteractionResult, ResponseMessage
from simcord.backend.errors import BackendError, SetupError
from simcord.backend.models import Message as SentMessage

from bot.core.interactions.alarms import LOOK_SECONDS
from bot.core.runtime.randomness import SystemDice
from bot.demo.page import commands, completion
from bot.demo.page.dice import StageDice
from bot.demo.page.drawing import form_html, message_html, notified_html
from bot.demo.page.markdown import Surroundings
from bot.demo.people import Person
from bot.demo.scenery import Scene
from bot.demo.table import Table, demo_bot, open_table
from rules.errors import Refusal
from rules.spans import HOUR

MESSAGES_SHOWN = 200
LONGEST_TALK = 2000  # characters, in one message on Discord
log = logging.getLogger(__name__)


class Stage:
    scene: Scene
    table: Table

    def __init__(self) -> None:
        self.channels: dict[str, ChannelHandle] = {}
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
            dice = StageDice(SystemDice())
            bot = demo_bot(folder / "demo.db", dice)
            table = await self._props.enter_async_context(open_table(bot))
            self._props.push_async_callback(bot.worker_process.close)
            if scene.is_seated:
                await table.seat()
            await scene.play(table)
            dice.is_scene_set = True
            self.channels = {"table": table.channel, "aside": table.aside}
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

    def shown_to(self, person: Person, place: str) -> list[dict[str, Any]]:
        """`place` is a channel's name, or "dms"."""
        around, viewer = self.surroundings(), person.member.name
        return [
            {
                "id": str(message.id),
                "html": message_html(message, viewer, self._command_behind(message), around)
                + notified_html(self._notified_by(message, person), around),
                "notifies": person.id in message.ping_user_ids,
                "private": message.is_ephemeral,
            }
            for message in self._seen_by(person, place)[-MESSAGES_SHOWN:]
        ]

    def _notified_by(self, message: SentMessage, person: Person) -> list[int]:
        """A player learns only of themselves: a silent mention shows that one acted in secret."""
        return [
            each for each in message.ping_user_ids if person is self.table.gm or each == person.id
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

    async def complete(self, person: Person, place: str, typed: str) -> list[completion.Completion]:
        async with self.turn:
            self._go_to(place)
            with contextlib.suppress(SetupError):  # sending it will say what is wrong
                return await completion.completions(typed, self.table, person)
            return []

    async def send(
        self, person: Person, place: str, typed: str, upload: commands.Upload | None = None
    ) -> list[int]:
        """Each move gives the ids of the messages that answer it."""
        async with self._move():
            channel, member = self._go_to(place), person.member
            text = commands.command_in(typed)
            if text is None:
                if upload:
                    raise Refusal("A file goes with a command, such as /character import.")
                if len(typed) > LONGEST_TALK:
                    raise Refusal(
                        f"That is {len(typed):,} characters, and a message on Discord holds "
                        f"{LONGEST_TALK:,}. Send it in parts."
                    )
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
            in_dms = message.channel_id == person.member.user.dm_channel.id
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

    async def wait(self, hours: int) -> None:
        """An hour at a time, so that a reminder comes before its deadline."""
        async with self._move():
            for _ in range(hours):
                await self.table.let_pass(HOUR)
                self._lag_allowed = self._clock_lag()

    async def keep_time(self) -> None:
        """Deadlines come, and countdowns run, while nobody moves."""
        if not self.turn.locked() and self._time_missed() >= LOOK_SECONDS:
            await self.wait(0)

    def _go_to(self, place: str) -> ChannelHandle:
        if place not in self.channels:
            raise Refusal("There is no channel of that name.")
        self.table.channel = self.channels[place]
        return self.table.channel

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
        """The simulator's clock lags behind the real one, by which Luck and deadlines come."""
        await self.table.let_pass(self._time_missed())
        self._lag_allowed = self._clock_lag()

    def _time_missed(self) -> float:
        return max(self._clock_lag() - self._lag_allowed, 0)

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

    def _seen_by(self, person: Person, place: str) -> list[SentMessage]:
        """The one place that decides what a person gets: messages, files and controls alike."""
        backend = self.table.env.backend
        channel = self.channels.get(place)
        channel_id = channel.id if channel else backend.dm_channels.get(person.id, 0)
        messages = backend.messages.get(channel_id, {}).values()
        return [message for message in messages if message.visible_to(person.id)]

    def _all_seen_by(self, person: Person) -> list[SentMessage]:
        return [each for place in (*self.channels, "dms") for each in self._seen_by(person, place)]
