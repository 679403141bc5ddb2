import pytest

from participants import versions
from participants.links import completion_code
from tests.people import Person


@pytest.mark.parametrize("name", versions.bundled_studies())
def test_every_cell_can_be_finished(name, make_study, model):
    study = make_study(name)
    cells = study.live_version.protocol.design.cells
    people = [Person(study).finish() for _ in cells]
    assert sorted(person.row.place.cell for person in people) == sorted(cells)
    assert all(completion_code(study.live_version, "completed") in person.text for person in people)


def test_the_starter_is_short():
    assert len(versions.read_study_file("starter")[0].splitlines()) <= 40
