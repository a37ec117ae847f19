"""What becomes of plans and requests to study when what they name is deleted."""

from collections.abc import Collection

from bot.core.play import Play
from rules.characters import Crew
from rules.learning.downtime import OPEN_SHELF, Downtime, DowntimePlan
from rules.learning.events import StudyDropped
from rules.learning.lessons import StudyRequest
from rules.research.sources import Source


def drop_plans(play: Play, keys: Collection[str]) -> None:
    play.records.delete(*play.records.many(DowntimePlan, keys))
    for downtime in play.records.shelf(Downtime, OPEN_SHELF):
        play.card(downtime)  # it names who has a plan, and who is awaited


def drop_crew_plan(play: Play, crew: Crew) -> None:
    drop_plans(play, [crew.key])


def drop_study_requests(play: Play, keys: Collection[str]) -> None:
    play.records.delete(
        *(r for r in play.records.mentioning(StudyRequest, keys) if r.character in keys)
    )


def settle_study_requests(play: Play, source: Source) -> list[str]:
    requests = play.records.all(StudyRequest)
    ended = [each for each in requests if any(way.source == source.name for way in each.ways)]
    for request in ended:
        play.records.delete(request)
        dropped = StudyDropped(character=request.name, skill=request.skill, source=source.name)
        play.log(dropped, channel_id=request.channel_id, only_for=request.user_id)
        play.tell(request.user_id, dropped)
    return [request.name for request in ended]
