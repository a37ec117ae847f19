"""What every action is given: the caller, the campaign's records, dice, and ways to be heard."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.core.counted_dice import CountedDice
from bot.core.reactions import Reactions
from rules.campaigns import CAMPAIGN_SHELF, Campaign, Clock
from rules.dates.almanac import Almanac
from rules.dice import Dice
from rules.errors import Refusal
from rules.model import Event, Record, Told
from storage import journal, outbox, real_time
from storage.effort import STEP
from storage.events import GMS_ONLY, SEVERAL, THE_TABLE, Audience
from storage.records import Address, Records, address_of
from storage.unit import Unit

T = TypeVar("T")
R = TypeVar("R", bound=Record)

ALREADY_DONE = "That has already been done. The result is in /log."

# Each may add to what an action has done, before its journal entry is written.
after_action = Reactions[Callable[["Play"], None]]()


@dataclass(frozen=True)
class Outcome(Generic[T]):
    """What a committed action leaves for its reply."""

    result: T
    campaign_id: int
    posts: tuple[Told, ...]  # for the caller's own channel
    is_saved: bool
    has_mail: bool
    unannounced: frozenset[int]  # the caller's mail that failed since they were last told
    posted_in: int | None = None  # another channel, if the action posted there
    has_card_here: bool = False  # a public card is to be posted or edited in the caller's channel


class Play:
    def __init__(self, unit: Unit, dice: Dice) -> None:
        self.unit = unit
        self.caller = unit.caller
        self.dice: Dice = CountedDice(dice, unit.effort)
        self.answers: dict[str, str] = {}  # to the questions that an earlier try asked
        self.undoable = True
        self.is_unattended = False
        self._events: list[tuple[Event, Audience]] = []
        self._announced: set[int] = set()  # which of those are known to be told, to save asking
        self._posts: list[Told] = []
        self._last_posts: list[tuple[Told, int]] = []
        self._posted_in: int | None = None
        self._subject: str | None = None
        self._once: str | None = None
        self._claims: set[str] = set()
        self._has_card_here = False
        self._keys: Counter[type[Record]] = Counter()

    @classmethod
    def unattended(cls, unit: Unit, dice: Dice) -> "Play":
        """For an action that nobody typed. It has the first GM's rights, and gets no reply."""
        play = cls(unit, dice)
        play.is_unattended = True
        if (campaign := play.setting(Campaign)) and campaign.gm_ids:
            play.caller = unit.caller = unit.caller._replace(user_id=campaign.gm_ids[0])
        return play

    @property
    def records(self) -> Records:
        return self.unit.records

    @property
    def campaign(self) -> Campaign:
        campaign = self.setting(Campaign)
        if campaign is None:
            raise Refusal(
                "There is no campaign here yet. Someone with Manage Server can run /campaign start."
            )
        return campaign

    @property
    def now(self) -> int:
        """The campaign's clock, in seconds of game time."""
        clock = self.setting(Clock)
        return clock.seconds if clock else 0

    @property
    def almanac(self) -> Almanac:
        """What the clock's days are called. With no date set, it counts them."""
        return self.setting(Almanac) or Almanac()

    @property
    def real_time(self) -> int:
        """When this action was asked for, in Unix seconds."""
        return real_time.time_of(self.caller.interaction_id)

    @property
    def is_gm(self) -> bool:
        return self.caller.user_id in self.campaign.gm_ids

    @property
    def recipients(self) -> frozenset[int]:
        """Whose mail the caller may fetch. A GM also answers for posts that failed."""
        campaign = self.setting(Campaign)
        is_gm = campaign is not None and self.is_gm
        return frozenset({self.caller.user_id, outbox.CHANNEL} if is_gm else {self.caller.user_id})

    def setting(self, kind: type[R]) -> R | None:
        """The campaign's one record of a kind. It is already loaded, so this costs nothing."""
        return next(iter(self.records.shelf(kind, CAMPAIGN_SHELF)), None)

    def require_campaign(self) -> None:
        _ = self.campaign  # refuses where there is none

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refusal("Only a GM of this campaign can do that. Ask yours, or see /help.")

    def expect_steps(self, steps: int) -> None:
        """Before long sums that neither read nor roll, so that they too count as large."""
        self.unit.effort.add(steps * STEP)

    def new_key(self, kind: type[Record]) -> str:
        """A key that sorts by age, and says nothing of how many such records there are."""
        self._keys[kind] += 1
        return f"{self.caller.interaction_id}.{self._keys[kind]:04}".removesuffix(".0001")

    def once(self, token: str, refusal: str = ALREADY_DONE) -> None:
        """Refuse this action if one with the same token stands. This is what stops a double tap."""
        if journal.is_spent(self.unit, token):
            raise Refusal(refusal)
        self._once = token

    def claim(self, name: str) -> None:
        """Tie this action to others with the same claim, as if they had changed one record."""
        self._claims.add(name)

    def rely_on(self, record: Record) -> None:
        """Undoing an earlier change to this record takes this action with it."""
        self._claims.add(f"{journal.RELIES_ON}{address_of(record)}")

    def log(
        self,
        event: Event,
        *,
        about: Record | Address | None = None,
        channel_id: int | None = None,
        only_for: int | None = None,
    ) -> None:
        """Put an event in this action's journal entry.

        Its `told()` part is in the log of the channel's players, or with `only_for` of one player.
        Each event has its own audience, and one undo takes them all back.
        """
        audience = Audience(only_for or THE_TABLE, channel_id or self.caller.channel_id)
        self._events.append((event, audience))
        if about:
            self._subject = str(about if isinstance(about, Address) else address_of(about))

    def post(self, told: Told, channel_id: int | None = None) -> None:
        """Show something to the table, here or in another channel."""
        channel_id = channel_id or self.caller.channel_id
        if channel_id == self.caller.channel_id and not self.is_unattended:
            self._posts.append(told)
        else:
            outbox.add(self.unit, told, channel_id=channel_id)
            self._posted_in = channel_id

    def post_last(self, told: Told, channel_id: int) -> None:
        """After the action's other mail, and never as its reply. Mentions go this way, since only
        the courier checks who is in a private thread."""
        self._last_posts.append((told, channel_id))

    def announce(
        self, event: Event, *, about: Record | None = None, channel_id: int | None = None
    ) -> None:
        """Log an event, and post whatever players are told of it."""
        self.log(event, about=about, channel_id=channel_id)
        if told := event.told():
            self._announced.add(len(self._events) - 1)
            self.post(told, channel_id)

    def tell(self, user_id: int, told: Told) -> None:
        outbox.add(self.unit, told, user_id=user_id)

    def tell_gms(self, event: Event) -> None:
        for gm_id in self.campaign.gm_ids:
            outbox.add(self.unit, event, user_id=gm_id)

    def card(self, record: Record) -> None:
        """Send each GM this record's card, or bring the one they have up to date."""
        for gm_id in self.campaign.gm_ids:
            outbox.add(self.unit, address_of(record), user_id=gm_id)

    def table_card(self, record: Record, channel_id: int) -> None:
        """Post this record's public card, or bring the one in the channel up to date."""
        outbox.add(self.unit, address_of(record), channel_id=channel_id)
        self._has_card_here |= channel_id == self.caller.channel_id

    def rehearsal(self) -> "Play":
        """For trying an action out on the records as they were. Nothing done with it is kept."""
        unit = self.unit
        records = Records(unit.campaign_id, unit.records.loaded, unit.query, unit.effort)
        trial = Play(Unit(unit.caller, records, unit.query, unit.effort), self.dice)
        trial.dice, trial.answers = self.dice, self.answers  # or each roll would count twice
        return trial

    def run(self, action: Callable[["Play"], T]) -> Outcome[T]:
        if self.unit.repeat:
            raise Refusal(ALREADY_DONE)
        result = action(self)
        for react in after_action:
            react(self)
        for told, channel_id in self._last_posts:
            outbox.add(self.unit, told, channel_id=channel_id)
        if self._events:
            self._write_journal()
        elif self.records.changes:
            raise RuntimeError("an action that changes records must log an event")
        unit = self.unit
        return Outcome(
            result,
            unit.campaign_id,
            tuple(self._posts),
            is_saved=bool(unit.entry or unit.statements),
            has_mail=bool(unit.mail or unit.statements),
            unannounced=unit.unannounced and unit.unannounced & self.recipients,
            posted_in=self._posted_in,
            has_card_here=self._has_card_here,
        )

    def _write_journal(self) -> None:
        told_to = [
            audience if place in self._announced or event.told() else None
            for place, (event, audience) in enumerate(self._events)
        ]
        audiences, here = set(filter(None, told_to)), self.caller.channel_id
        if len(audiences) > 1:
            whole = Audience(SEVERAL, here)
        elif audiences:
            whole = audiences.pop()
        else:
            away = [to.channel_id for _, to in self._events if to.channel_id != here]
            whole = Audience(GMS_ONLY, away[-1] if away else here)
        journal.add(
            self.unit,
            [event for event, _ in self._events],
            channel_id=whole.channel_id,
            audience=whole.who,
            subject=self._subject,
            once=self._once,
            claims=self._claims,
            undoable=self.undoable,
            told_to=told_to if whole.who == SEVERAL else (),
        )
