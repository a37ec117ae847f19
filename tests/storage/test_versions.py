"""Stored kinds change shape only through versions and upgrade steps."""

from typing import Annotated, Literal, NamedTuple

import pytest
from pydantic import Field, ValidationError, create_model

from readers.sources.files import read_source_file, write_source_file
from rules.errors import Refusal
from rules.model import Frozen, Stored
from rules.research.sources import Source
from rules.stored.versions import CannotUpgrade, decode
from scripts import shapes
from storage.effort import Workload
from storage.records import Loaded, Records


def test_every_kind_has_the_shape_of_its_snapshot():
    kinds = shapes.kinds()
    now = {file: shapes.shape_of(kind) for file, kind in kinds.items()}
    refusals = [refused for each in now.items() if (refused := shapes.refusal(*each))]
    assert not refusals, "\n".join(refusals)
    stale = [file.stem for file, shape in now.items() if shape != shapes.snapshot(file)]
    assert not stale, f"Run `python -m scripts.shapes` to note the harmless changes in {stale}"
    gone = [file.stem for file in shapes.FOLDER.glob("*/*.json") if file not in kinds]
    assert not gone, f"Campaigns may hold {gone}, so those kinds must stay"


def test_a_kinds_version_field_counts_its_steps():
    for kind in shapes.kinds().values():
        field = kind.model_fields.get("version")
        newest = kind.newest_version()
        found = field and (field.annotation, field.default)
        assert found == ((Literal[newest], newest) if kind.upgrades else None), kind


class Oar(Frozen):
    length: int


class Paddle(Frozen):
    blade: int


class Spot(NamedTuple):
    x: int
    y: int


class Swapped(NamedTuple):
    y: int
    x: int


BOAT = {
    "name": (str, ...),
    "hull": (Literal["wood", "hide"], "wood"),
    "oars": (tuple[Oar, ...], ()),
    "at": (Spot, ...),
}


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"sail": (bool, False)}, None),
        ({"spare": (Oar | None, None)}, None),
        ({"name": (str | None, None)}, None),
        ({"hull": (Literal["wood", "hide", "iron"], "wood")}, None),
        ({"sail": (bool, ...)}, ".sail is new, and has no default"),
        ({"name": (int, ...)}, ".name no longer takes string"),
        ({"name": (Annotated[str, Field(max_length=5)], ...)}, ".name has a tighter maxLength"),
        ({"hull": (Literal["wood"], "wood")}, ".hull no longer takes =hide"),
        ({"hull": (Literal["wood", "hide"], "hide")}, ".hull has lost its default"),
        ({"oars": (tuple[Paddle, ...], ())}, ".oars[].length is gone"),
        ({"at": (Swapped, ...)}, ".at.0:x is gone"),
    ],
)
def test_only_a_change_that_old_data_survives_needs_no_step(change, fault):
    def shape(fields, **options):
        return shapes.shape_of(
            create_model("Boat", __base__=Stored, __cls_kwargs__=options, **fields)
        )

    assert next(iter(shapes.breaks(shape(BOAT), shape(BOAT | change))), None) == fault
    assert shapes.breaks(shape(BOAT), shape(BOAT | change, upgrades=[dict])) == []


def hours_to_minutes(old):
    return {"length": old["length"] * 60}


def name_the_unit(old):
    return {"minutes": old["length"]}


class Watch(Stored, upgrades=[hours_to_minutes, name_the_unit]):
    minutes: int = 0
    version: Literal[3] = 3


@pytest.mark.parametrize(
    "body", ['{"length":2}', '{"length":120,"version":2}', Watch(minutes=120).encode()]
)
def test_each_version_goes_through_the_steps_that_it_has_not_had(body):
    assert decode(Watch, body, strict=True) == Watch(minutes=120)


def test_a_step_runs_even_if_the_old_data_would_pass_for_new():
    class Shift(Stored, upgrades=[hours_to_minutes]):
        length: int
        version: Literal[2] = 2

    assert decode(Shift, '{"length":2}').length == 120
    assert decode(Shift, Shift(length=2).encode()).length == 2


@pytest.mark.parametrize("body", ["{}", "[]", '{"version":4}', '{"version":"2"}'])
def test_what_no_version_wrote_is_refused(body):
    with pytest.raises(CannotUpgrade):
        decode(Watch, body)


def test_a_fault_in_current_data_is_named():
    with pytest.raises(ValidationError, match="minutes"):
        decode(Watch, '{"minutes":"soon","version":3}')


@pytest.mark.parametrize("wrong", [{"base_time": 0}, {"knows": []}, {"hidden": "yes"}])
def test_a_save_that_could_not_be_read_back_fails_any_test(wrong):
    records = Records(1, Loaded(), lambda _: [], Workload())
    source = Source(key="1", name="Annex", base_time=60)
    records.save(source)
    with pytest.raises(ValueError, match=next(iter(wrong))):
        records.save(source.but(**wrong))


def test_a_source_files_records_have_versions_too():
    source = Source(key="1", name="Annex", base_time=60)
    file = write_source_file(source, [])
    assert read_source_file(file).source == source
    with pytest.raises(Refusal, match="no version 9"):
        read_source_file(file.replace('"name"', '"version":9,"name"'))
