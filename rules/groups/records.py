"""A posted group check, and what is said of it."""

from enum import StrEnum
from typing import Literal

from rules.checks import DiceSeen, Level, dice_seen
from rules.groups.luck import failure_of
from rules.groups.rolls import GroupRolls, MemberRolls
from rules.groups.team import GroupPlan, GroupTerms
from rules.marks import ChannelId, CharacterKey, CharacterName, RecordKey, SkillName, Writing
from rules.model import Event, Frozen, Record, Said, Told
from rules.rolling.luck import LuckyRoll

MAX_MEMBERS = 100
OPEN_GROUPS = "groups:open"


class Role(StrEnum):
    WORKER = "worker"
    SUPPORTER = "supporter"
    LEADER = "leader"


class Signup(Frozen):
    character: CharacterKey
    job_skill: SkillName | None = None  # which of their skills, where several fit the job's
    support_skill: SkillName | None = None  # set for a supporter


class Group(Record, stored_as="group_checks"):
    name: Writing
    skill: SkillName
    channel_id: ChannelId
    plan: GroupPlan = GroupPlan()
    terms: GroupTerms = GroupTerms()
    secret: bool = False  # the modifiers, dice and result are for the GM alone
    signups: tuple[Signup, ...] = ()
    state: Literal["open", "rolled", "cancelled"] = "open"

    @property
    def shelf(self) -> str:
        return OPEN_GROUPS if self.state == "open" else "groups:over"

    def joined_by(self, signup: Signup, role: Role) -> "Group":
        """A leader only leads, until they also join as a worker or a supporter."""
        signups = {each.character: each for each in (*self.signups, signup)}
        plan = self.plan
        if role is Role.LEADER:
            plan = plan.but(leader=signup.character, leader_works=False)
        elif plan.leader == signup.character:
            plan = plan.but(leader_works=True)
        return self.but(signups=tuple(signups.values()), plan=plan)

    def without(self, characters: set[str]) -> "Group":
        staying = tuple(each for each in self.signups if each.character not in characters)
        leader = None if self.plan.leader in characters else self.plan.leader
        return self.but(signups=staying, plan=self.plan.but(leader=leader))


class Place(Frozen):
    """Someone on the table's card. A secret check shows no levels."""

    name: CharacterName
    skill: SkillName
    level: Level | None


class GroupPosted(Told, stored_as="group.posted"):
    group: str
    name: str
    skill: str
    plan: GroupPlan
    terms: GroupTerms | None  # None for a secret check
    state: Literal["open", "rolled", "cancelled"]
    leader: Place | None = None
    workers: tuple[Place, ...] = ()
    supporters: tuple[Place, ...] = ()
    idle: tuple[str, ...] = ()


class GroupResult(Told, stored_as="group.result"):
    name: str
    rolls: GroupRolls
    time_taken: int | None = None
    group: RecordKey = ""
    may_use_luck: tuple[CharacterKey, ...] = ()  # those who have it, and have not used it here
    luck: LuckyRoll | None = None  # if that is what changed an earlier result into this one
    luck_of: CharacterName | None = None

    @property
    def offers_luck(self) -> bool:
        return any(failure_of(self.rolls, key) for key in self.may_use_luck)


class WorkerSeen(Frozen):
    name: CharacterName
    dice: DiceSeen


class GroupOutcome(Told, stored_as="group.outcome"):
    """A result without the workers' levels and margins, because a modifier is hidden."""

    name: str
    group: RecordKey
    others: GroupRolls  # the leader's and the helpers', which no job's modifier touches
    workers: tuple[WorkerSeen, ...]  # best first
    helpers: tuple[WorkerSeen, ...] = ()  # in place of `others`, if one has a hidden modifier too
    credited: tuple[CharacterName, ...] = ()  # nobody, after a failure
    people: int
    time_taken: int | None = None
    offers_luck: bool = False
    luck: LuckyRoll | None = None
    luck_of: CharacterName | None = None


def without_levels(result: GroupResult) -> GroupOutcome:
    rolls, others = result.rolls, result.rolls.but(workers=())
    helpers = others.attempts if others.is_hidden else []

    def seen(each: MemberRolls) -> WorkerSeen:
        dice = dice_seen(each.level, *each.rolls)  # the helpers' margins are among its modifiers
        return WorkerSeen(name=each.name, dice=dice.but(modifiers=()) if helpers else dice)

    best_first = sorted(
        rolls.workers, key=lambda each: (not each.success, min(each.rolls, default=0))
    )
    return GroupOutcome(
        name=result.name,
        group=result.group,
        others=GroupRolls(plan=rolls.plan, workers=()) if helpers else others,
        workers=tuple(seen(each) for each in best_first if each.rolls),
        helpers=tuple(seen(each) for each in helpers if each.rolls),
        credited=tuple(each.name for each in rolls.credited),
        people=rolls.people,
        time_taken=result.time_taken,
        offers_luck=result.offers_luck,
        luck=result.luck,
        luck_of=result.luck_of,
    )


class GroupRolled(Event, stored_as="group.rolled"):
    result: GroupResult
    base_time: int | None = None
    secret: bool = False

    def told(self) -> Told:
        if self.secret:
            return Said(text=f"{self.result.name} · the group rolled in secret for the GM")
        return without_levels(self.result) if self.result.rolls.is_hidden else self.result
