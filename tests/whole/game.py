"""A seeded game at a table, which notes all that reaches the players and all that has worked."""

import contextlib
import functools
import json
import os
import random
import re
from typing import NamedTuple
from unittest import mock

from discord import app_commands
from simcord.backend.models import Message
from simcord.results import ResponseMessage, to_discord_message

from bot.core.delivery import sending, wire
from bot.core.interactions import router
from bot.demo.people import Person
from rules.errors import Refusal
from rules.model import Event
from tests.tables import play_at, to_the_hour

# WHOLE_SEEDS=1-20 plays twenty other games.
_FIRST, _, _LAST = os.environ.get("WHOLE_SEEDS", "0").partition("-")
SEEDS = range(int(_FIRST), int(_LAST or _FIRST) + 1)

_SECRET = re.compile(r"\{([^{}|]*)\|([^{}|]*)\}")
_TAG = re.compile(r"(?<=~)[0-9a-f]{12}\b")
_route_of = functools.cache(wire.route_of)  # every control ever posted is read again and again


class Control(NamedTuple):
    """A button, or one option of a menu."""

    message: object
    custom_id: str
    label: str
    value: str | None

    @property
    def action(self):
        return _route_of(self.custom_id).action

    def is_called(self, hint):
        names = [*_route_of(self.custom_id).args, self.value]
        return self.label.startswith(hint) or hint in names


class Game:
    """In anything that is typed, {this|that} is a secret: one twin has this and the other that."""

    def __init__(self, table, seed, twin, spellings):
        self.table = table
        self.backend = table.env.backend
        self.seed = seed
        self.random = random.Random(seed)
        self.twin = twin
        self.spellings = spellings
        self.gm = Guest(self, table.gm)
        self.ann, self.bob = Guest(self, table.ann), Guest(self, table.bob)
        self.newcomer = Guest(self, table.add_player("Cy"))
        self.helper = Guest(self, table.add_player("Dee"))  # a second GM, for a while
        self.players = [self.ann, self.bob, self.newcomer]
        self.players_moves = 0
        self.worked = set()
        self.settled = set()  # the controls that the GM has attended to
        self._seen = []
        self._versions = {}
        self._slots = {}  # by the tags of cards
        self._touched = {}  # the messages written to since the last look around

    def spell(self, text):
        text = _SECRET.sub(lambda found: found[1 + self.twin], text)
        return re.sub(r"\w+", lambda word: self.spellings.get(word[0], word[0]), text)

    def move_to(self, name):
        """Go on in a new channel."""
        self.table.channel = self.table.guild.create_text_channel(name)
        self.table.channels.append(self.table.channel)

    def too_busy_to_forecast(self):
        """A new task's chart is slow to draw, and only the GM sees it."""
        return mock.patch.object(
            self.table.bot.worker_process, "run", side_effect=Refusal("I am busy.")
        )

    def commands(self):
        found = self.table.bot.tree.walk_commands()
        return {c.qualified_name: c for c in found if isinstance(c, app_commands.Command)}

    def everything_there_is(self):
        """Each command, autocomplete and handler, named as in `worked`."""
        commands = self.commands()
        fields = {
            f"/{name} {option.display_name}:"
            for name, command in commands.items()
            for option in command.parameters
            if option.autocomplete
        }
        return {f"/{name}" for name in commands} | fields | set(router.handlers)

    def seen_by_players(self):
        """A line for each thing, in order, with Discord's ids numbered as they first appear."""
        ids = {}
        return [
            re.sub(r"\d{17,20}", lambda found: f"id{ids.setdefault(found[0], len(ids))}", line)
            for line in map(self._comparable, self._seen)
        ]

    def _comparable(self, line):
        """With the ids that controls hold in a hash, or in hexadecimal, written out."""
        line = _TAG.sub(lambda tag: self._slots.get(tag[0], tag[0]), line)
        return to_the_hour(wire._SEAT_TAG.sub(lambda seat: f"~@{int(seat[1], 16)};", line))

    def note(self, *what):
        self._seen.append(json.dumps(what, ensure_ascii=False))

    def look_around(self):
        """Note each message that a player can see, if it is new or has changed."""
        touched, self._touched = self._touched.values(), {}
        still_there = [m for m in touched if m.id in self.backend.messages.get(m.channel_id, ())]
        # A reply and the courier's post race, so their order means nothing.
        still_there.sort(key=lambda m: (m.channel_id, not m.interaction_metadata, m.id))
        for message in filter(self._has_changed, still_there):
            if viewers := [p.name for p in self.players if p.can_see(message)]:
                files = [
                    (f["filename"], f["description"], str(self.backend.cdn.get(f["url"])))
                    for f in message.attachments
                ]
                shown = message.content, message.embeds, message.components, files
                self.note(viewers, message.channel_id, message.id, *shown, message.mention_user_ids)

    def reading_tags(self):
        """A card's tag is a hash that may hold one of Discord's ids, so twins compare its input."""
        tag_of = sending._tag

        def noting(card):
            self._slots[tag_of(card)] = card.slot
            return tag_of(card)

        return mock.patch.object(sending, "_tag", noting)

    @contextlib.contextmanager
    def watching_messages(self):
        """Reading every message after each move would cost more than the moves of a long game."""

        def write(message, field, value):
            self._touched[id(message)] = message
            object.__setattr__(message, field, value)

        with mock.patch.object(Message, "__setattr__", write):
            yield
        self.look_around()
        everywhere = (m for messages in self.backend.messages.values() for m in messages.values())
        assert not any(map(self._has_changed, everywhere)), "a message changed unnoticed"

    def _has_changed(self, message):
        version = [message.content, *message.embeds, *message.components, *message.attachments]
        before, self._versions[message.id] = self._versions.get(message.id), version
        return before != version

    def last_dispatched(self):
        """The name of the newest interaction, read from what the gateway gave the bot."""
        events = reversed(self.backend.transcript)
        data = next(body["data"] for _, name, body in events if name == "INTERACTION_CREATE")
        if "custom_id" in data:
            return wire.route_of(data["custom_id"]).action
        words = [data["name"]]
        while (options := data.get("options", [])) and "value" not in options[0]:
            (data,) = options
            words.append(data["name"])
        return "/" + " ".join([*words, *(f"{o['name']}:" for o in options if o.get("focused"))])


class Guest(Person):
    """Someone in a game. A refusal fails the test, unless they were only `trying`."""

    def __init__(self, game, person):
        super().__init__(person.table, person.member)
        self.game = game
        self.name = person.member.name
        self.may_be_refused = False
        self._interrupted = []  # what has stopped to ask a question, and so has yet to work

    @contextlib.contextmanager
    def trying(self):
        before, self.may_be_refused = self.may_be_refused, True
        yield
        self.may_be_refused = before

    async def type(self, typed, /, **more):
        self._begin(f"{typed} {[v for v in more.items() if isinstance(v[1], str | int | float)]}")
        more = {k: self.game.spell(v) if isinstance(v, str) else v for k, v in more.items()}
        return await super().type(self.game.spell(typed), **more)

    async def type_in_dm(self, name):
        self._begin(f"{name} in a DM")
        return await super().type_in_dm(name)

    async def fill(self, *values, **by_id):
        texts = [each for each in (*values, *by_id.values()) if isinstance(each, str | list)]
        self._begin(f"fills in {texts}")

        def spelt(value):
            return self.game.spell(value) if isinstance(value, str) else value

        return await super().fill(*map(spelt, values), **{k: spelt(v) for k, v in by_id.items()})

    async def fill_again(self, opened):
        """Send an earlier form as if it had been left open, with something in each box."""
        self.answers.append(opened)
        shown = opened.result._interaction
        shown.modal_consumed = False
        in_dm = shown.channel_id == self.member.user.dm_channel.id
        self._form_opened_by = self.member.user if in_dm else self.member
        boxes = opened.boxes.values()
        return await self.fill(
            *(b["options"][0]["label"] if "options" in b else "2" * ("style" in b) for b in boxes)
        )

    async def press(self, action, hint=""):
        """Use the newest control of a handler. `hint` is an argument, or the start of a label."""
        hint = _SECRET.sub(lambda found: found[1 + self.game.twin], hint)
        for control in self.controls():
            if control.action == action and control.is_called(hint):
                return await self.use(control)
        raise AssertionError(f"{self.name} has no {action} {hint} after {self.answers[-1]}")

    async def tap(self, label, on=None):
        """As a person's, but without reading through every message of a long game."""
        found = (control.message for control in self.controls() if control.label.startswith(label))
        if not on and (message := next(found, None)):
            on = to_discord_message(self.table.env, message)
        return await super().tap(label, on)

    async def use(self, control):
        self._begin(f"taps {control.label}")
        user = self.member.user
        actor = user if control.message.channel_id == user.dm_channel.id else self.member
        message = ResponseMessage(self.table.env, control.message)
        if control.value is None:
            result = await actor.click(message, custom_id=control.custom_id)
        else:
            result = await actor.select(message, [control.value], custom_id=control.custom_id)
        return self._note(result, actor)

    async def suggestions(self, command, option, typed="", **filled):
        filled = {name: self.game.spell(value) for name, value in filled.items()}
        choices = await self.member.autocomplete(
            self.table.channel, command[1:], option, typed, **filled
        )
        if choices:
            self.game.worked.add(self.game.last_dispatched())
        if self in self.game.players:
            self.game.note(self.name, command, option, typed, filled, choices)
        return choices

    def can_see(self, message):
        channels = self.game.backend.dm_channels
        if message.channel_id in channels.values():
            return message.channel_id == channels.get(self.id)
        return message.visible_to(self.id)

    def controls(self, *, only_dms=False):
        """All that they could tap, newest first."""
        channels = self.game.backend.messages
        places = [self.member.user.dm_channel.id] if only_dms else channels
        messages = [m for place in places for m in channels.get(place, {}).values() if m.components]
        for message in sorted(messages, key=lambda message: -message.id):
            if self.can_see(message):
                yield from controls_on(message)

    def offered(self):
        """The controls of their last answer."""
        return [
            control
            for message in self.answers[-1].messages
            for control in controls_on(self.game.backend.messages[message.channel.id][message.id])
        ]

    def _begin(self, doing):
        """A GM's secret rolls differ between twins, so the dice start afresh at each move."""
        game, self._doing = self.game, doing
        game.players_moves += self in game.players
        self.table.dice.seed = game.seed, game.players_moves
        self.table.dice.streams.clear()

    def _note(self, result, actor):
        answer, game = super()._note(result, actor), self.game
        assert not self.table.logged_errors, f"{self._doing}\n{self.table.logged_errors[0]}"
        assert self.may_be_refused or not answer.refused, f"{self._doing}: {answer.text}"
        game.look_around()
        if self in game.players:
            game.note(self.name, self._doing, answer.form)
        name = game.last_dispatched()
        begun = [*self._interrupted, name] if name.startswith("answer.") else [name]
        self._interrupted = begun if self._is_asked(answer) else []
        if not answer.refused and not self._interrupted:
            game.worked.update(begun)
        return answer

    def _is_asked(self, answer):
        actions = [control.action for control in self.offered()]
        actions += [wire.route_of(answer.form["custom_id"]).action] if answer.form else []
        return any(action.startswith("answer.") for action in actions)


def controls_on(message):
    for row in message.components:
        for part in row["components"]:
            for option in part.get("options") or [part]:
                yield Control(message, part["custom_id"], option["label"], option.get("value"))


@contextlib.contextmanager
def events_made():
    """Every event that the bot makes meanwhile."""
    made, make = [], Event.__init__

    def noting(self, **fields):
        make(self, **fields)
        made.append(self)

    with mock.patch.object(Event, "__init__", noting):
        yield made


@contextlib.asynccontextmanager
async def new_game(database_url, seed, *, twin=0, spellings=None):
    """`spellings` puts other text in place of words that are typed."""
    async with play_at(database_url, seed) as table:
        game = Game(table, seed, twin, spellings or {})
        with game.watching_messages(), game.reading_tags():
            await game.gm.type("/campaign start")
            yield game
