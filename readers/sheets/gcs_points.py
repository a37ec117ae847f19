"""What a GCS file says of points: its total, the record behind that, and hours of study."""

from datetime import UTC, datetime

from readers.sheets.draft import tidy, whole
from readers.sheets.rows import Row, part, rows
from rules.points.accounts import LEARNED, Award, SheetTotals


def totals_of(file: Row) -> SheetTotals | None:
    if (total := whole(file.get("total_points"))) is None:
        return None
    # A container's own figure covers all that is in it.
    costed = [*rows(file.get("attributes")), *rows(file.get("traits") or file.get("advantages"))]
    return SheetTotals(
        file_id=tidy(file.get("id")) or "",
        total=total,
        learned=sum(entry.points for entry in record_of(file) if entry.reason == LEARNED),
        apart_from_skills=sum(whole(part(row, "calc").get("points")) or 0 for row in costed),
    )


def record_of(file: Row) -> tuple[Award, ...]:
    return tuple(
        Award(
            at=moment_of(row.get("when")),
            points=whole(row.get("points")) or 0,
            reason=tidy(row.get("reason")) or "",
        )
        for row in rows(file.get("points_record"))
    )


def moment_of(when: object) -> int:
    """Seconds since 1970, or 0 for what is no date."""
    try:
        moment = datetime.fromisoformat(str(when))
    except ValueError:
        return 0
    return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())


def study_hours(row: Row) -> float:
    return sum(amount(session.get("hours")) for session in rows(row.get("study")))


def amount(value: object) -> float:
    """A number of points or hours, which may have a fraction. 0 if it is anything else."""
    return float(value) if isinstance(value, int | float) and whole(value) is not None else 0


def number(value: float) -> float:
    """As GCS writes it: with no fraction if it has none."""
    return int(value) if value == int(value) else round(value, 4)
