from datetime import timedelta

from django.db.models import F

from benchmarks.population import populate
from participants.quality import signals
from tests.participants.studies import study_text
from tests.people import Person

PAGE = """
- type: survey
  items:
    - {name: grid, type: matrix, text: Agree?, rows: {a: A, b: B, c: C, d: D}}
    - {name: careful, type: likert, text: Choose 2., check: attention, accept: "2"}
"""


def test_signals_count_what_each_person_did(make_study):
    study = make_study(study_text(PAGE))
    hasty, careful = Person(study).go_to("survey"), Person(study)
    events = [("paste", {"length": 600}), ("paste", {"length": "many"}), ("insert", {"length": 600})]
    events += [("tab_away", {"seconds": 2.5}), ("tab_away", {"seconds": True}), ("tab_away", {"seconds": 4})]
    hasty.call("events", events=[{"kind": kind, "data": data} for kind, data in events])
    hasty.finish(a=4, b=4, c=4, d=4, careful=4)
    careful.finish(a=4, b=4, c=4, d=5)
    found = signals(study.participants.live())
    one, other = found[hasty.row.pk], found[careful.row.pk]
    assert (one.pastes, one.pasted_characters, one.large_inserts) == (2, 600, 1)
    assert (one.tab_aways, one.seconds_away) == (3, 6.5)
    assert (one.straight_lined_pages, one.attention_failed) == (1, 1)
    assert (other.straight_lined_pages, other.attention_failed, other.pastes, other.time_ratio) == (0, 0, 0, None)


def test_time_is_compared_with_the_median_completer(make_study, django_assert_max_num_queries):
    study = make_study("talktuner")
    populate(study, 7, turns=4, leaving=0)
    people = study.participants.live()
    people.update(ended_at=F("admitted_at") + timedelta(minutes=20))
    people.filter(pk=(quick := people.first().pk)).update(ended_at=F("admitted_at") + timedelta(minutes=5))
    with django_assert_max_num_queries(5):
        found = signals(people)
    assert (found[quick].seconds_total, found[quick].time_ratio) == (300, 0.25)
