"""A campaign's choices about learning and forgetting."""

from enum import StrEnum

from rules.campaigns import CAMPAIGN_SHELF, ONLY
from rules.marks import RecordKey, SkillName
from rules.model import Record
from rules.skills import Skill
from rules.text.names import fold
from rules.training import Training


class StudyMethod(StrEnum):
    TABLE = "table"  # one short study in one mode takes the mode's modifier; the rest go by rate
    RATES = "rates"
    LEDGER = "ledger"


class WorkCeiling(StrEnum):
    ATTRIBUTE_7 = "attribute+7"
    SKILL_17 = "skill 17"
    ATTRIBUTE = "attribute+0"
    NONE = "none"


class Rust(StrEnum):
    OFF = "off"
    ON = "on"
    SOONER = "sooner"  # for higher skills


class SpendingApproval(StrEnum):
    """When spending awarded points takes the GM's yes."""

    NEW_OR_UNUSED = "new or unused"
    ALWAYS = "always"
    NEVER = "never"


class LearningSettings(Record, stored_as="learning_settings"):
    key: RecordKey = ONLY
    method: StudyMethod = StudyMethod.TABLE
    work_ceiling: WorkCeiling = WorkCeiling.ATTRIBUTE_7
    approval: bool = False  # the GM approves every request to study
    spending: SpendingApproval = SpendingApproval.NEW_OR_UNUSED
    rust: Rust = Rust.OFF
    decay: bool = False
    talents: bool = False  # a talent, or Magery, shortens study
    technique_limit: int = 4  # levels over its default
    technique_limits: dict[SkillName, int] = {}  # the same, for techniques that the GM has named

    @property
    def shelf(self) -> str:
        return CAMPAIGN_SHELF

    def hours_kept(self, training: Training) -> dict[str, float]:
        """Those of each skill's study that count toward its next point."""
        return training.ledger if self.method is StudyMethod.LEDGER else training.unrolled

    def limit_of(self, technique: Skill, own: int | None = None) -> int:
        """`own` is a limit that the technique has by the rules. One that the GM named wins."""
        limits = self.technique_limits
        by_name = limits.get(fold(technique.name), self.technique_limit if own is None else own)
        return limits.get(fold(technique.title), by_name)
