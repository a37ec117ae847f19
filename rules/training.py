"""What the bot remembers about a character's practice, beside the sheet."""

from typing import Annotated

from rules.marks import AMOUNT_CEILING, SkillName
from rules.model import Frozen


class Training(Frozen):
    """Skills are named by their folded titles, and moments are on the campaign's clock.

    It is kept on the character, so that a roll needs no second record to know of rust.
    """

    studied_at: int | None = None
    last_used: dict[SkillName, int] = {}
    regular: tuple[
        SkillName, ...
    ] = ()  # in regular use, by the GM's word: never rusty, never decaying
    intensive: tuple[SkillName, ...] = ()  # the latest point came from intensive training
    ledger: dict[SkillName, float] = {}  # hours toward the next point, where no dice are rolled
    # A ledger that a source has fed would show whether that source doubles the hours.
    secret_ledgers: tuple[SkillName, ...] = ()
    # Hours on projects toward the next learning roll, and those of study that is still going on.
    on_the_job: Annotated[dict[SkillName, float], AMOUNT_CEILING] = {}
    unrolled: Annotated[dict[SkillName, float], AMOUNT_CEILING] = {}
    awards: int = 0  # how often they have been given points
    used_after_award: dict[SkillName, int] = {}  # the number of awards at each skill's latest use

    def __hash__(self) -> int:
        """Pydantic would copy a default with no hash for each of a town's characters."""
        return hash((self.studied_at, self.awards))

    def after_award(self) -> "Training":
        lately = {key: n for key, n in self.used_after_award.items() if n == self.awards}
        return self.but(awards=self.awards + 1, used_after_award=lately)

    def is_used_lately(self, key: str) -> bool:
        """Since the last award, or in the adventure that the last award was for."""
        return key in self.used_after_award or key in self.regular
