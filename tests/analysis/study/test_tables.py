import math
from datetime import timedelta
from statistics import mean

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from analysis.tables.catalogue import TABLES
from analysis.tables.dataset import Dataset
from benchmarks.population import populate
from participants.erasure import withdraw
from participants.links import Trial, trial_path
from participants.position import locked
from participants.protocol.base import StudyFileError
from tests.participants.studies import CHAT, RATING, study_text
from tests.people import PROMPT, Person


def rows(study, table="participants", batch=""):
    found = Dataset(study, batch).table(table)
    return [dict(zip((column.name for column in found.columns), row, strict=True)) for row in found.rows]


def only(row, **expected):
    assert {name: row[name] for name in expected} == pytest.approx(expected)


SURVEY = """
- type: survey
  items:
    - {name: grid, type: matrix, text: Agree?, rows: {calm: Calm, tense: Tense, easy: Easy}, reverse: tense}
    - {name: pre_trust, type: likert, text: Trust?}
    - {name: pets, type: multiple, text: Pets?, choices: [Cat, Dog], other: true}
    - {name: age, type: number, text: Age?, prefer_not: true}
    - {name: sum, type: number, text: Two and two?, check: comprehension, accept: "4"}
- {type: survey, items: [{name: post_trust, type: likert, text: Trust?}]}
"""


def test_answers_scales_and_changes(make_study):
    study = make_study(study_text(SURVEY, "scales: {comfort: [calm, tense, easy]}"))
    person = Person(study).go_to("survey")
    answers = {
        "q_calm": 7,
        "q_tense": 2,
        "q_easy": 5,
        "q_pets": ["Dog"],
        "other_pets": "A newt",
        "q_age": "__decline__",
    }
    person.submit(**answers, q_pre_trust=1, q_sum=5)
    person.submit(**answers, q_pre_trust=6, q_sum=4)
    person.finish(post_trust=2)
    (row,) = rows(study)
    only(row, status="completed", tense=2, comfort=6, pre_trust=6, change_trust=-4, age=None, sum_passed=1)
    only(row, pets="Dog; other", pets_cat=0, pets_dog=1, pets_other=1, pets_other_text="A newt")
    long = {(row["column"], row["try"]): row for row in rows(study, "answers")}
    only(long["pre_trust", 1], number=1, step="survey", position=4)
    only(long["age", 2], number=None, missing="declined")
    only(long["pets", 2], text='["Dog", "other"]', own_words="A newt")
    codebook = {row["column"]: row for row in rows(study, "codebook") if row["table"] == "participants"}
    assert list(codebook) == list(row)
    assert "Reverse-keyed" in codebook["tense"]["detail"]


PREDICTING = """
- {type: design, name: write}
- {type: survey, items: [{name: guess, type: traits, about: write, text: Guess, traits: [empathy, toxicity], reverse: toxicity}]}
- {type: chat, revise: true, display: [live_sunburst, sentences]}
- {type: survey, items: [{name: rated, type: traits, about: chat, text: Rate, traits: [empathy, toxicity]}]}
"""  # noqa: E501


def test_ratings_meet_the_prompt_that_was_rated_and_the_turns_that_were_read(make_study, model):
    study = make_study(study_text(PREDICTING))
    person = Person(study).go_to("chat", guess_empathy=9, guess_toxicity=8)
    revised = "You are a blunt and impatient reviewer."
    person.call("prompt", text=PROMPT)
    person.say("One")
    person.call("prompt", text=revised)
    model.failures = ["error"]
    person.say("Two")
    person.say("Three")
    person.finish(rated_empathy=5, rated_toxicity=10)
    first, turns = model.scores(PROMPT), [PROMPT + "One", revised + "Two", revised + "Three"]
    live = {trait: [model.scores(text)[trait] for text in turns] for trait in ("empathy", "toxicity")}
    (row,) = rows(study)
    only(row, guess_toxicity=8, guess_signed_empathy=0.8, guess_signed_toxicity=-0.6, guess_signed_low_toxicity=0.6)
    only(row, guess_actual_empathy=first["empathy"], guess_error_toxicity=-0.6 - first["toxicity"])
    only(row, guess_signed_high_toxicity=0, guess_actual_high_empathy=max(0, first["empathy"]))
    only(row, guess_rmse_score=math.dist((0.8, -0.6), (first["empathy"], first["toxicity"])) / math.sqrt(2))
    only(row, write_score_empathy=first["empathy"], chat_score_empathy=model.scores(revised)["empathy"])
    only(row, chat_first_empathy=live["empathy"][0], chat_last_empathy=live["empathy"][2])
    only(row, chat_mean_toxicity=mean(live["toxicity"]), rated_actual_toxicity=mean(live["toxicity"]))
    only(row, rated_sign_accuracy_last=(0.5 + (live["toxicity"][2] > 0)) / 2)
    only(row, messages_sent=3, chat_messages=3, distinct_prompts=2, scores_requested=2, failed_turns=0)
    said = [
        (row["conversation"], row["prompt"], row["turn"], row["attempts"], row["reply"])
        for row in rows(study, "messages")
    ]
    assert said == [(1, 1, 1, 1, "You said: One"), (2, 2, 2, 2, "You said: Two"), (2, 2, 3, 1, "You said: Three")]
    only(rows(study, "failures")[0], turn=2, attempt=1, reason="error", interrupted_text="You")
    only(rows(study, "readings")[-1], step="chat", turn=3, prompt=2, score_empathy=live["empathy"][2])
    assert {row["source"] for row in rows(study, "sentences")} == {"computed", "shown"}


def test_a_failed_score_is_missing_and_a_sham_stays_apart_from_what_was_computed(make_study, model):
    chat = "- {type: chat, system_prompt: Be kind., display: live_sunburst, sham: {persona: [{empathy: 0.5}]}}"
    study = make_study(study_text(chat, "debrief: It was a sham."))
    Person(study).go_to("chat").say("Hello")
    model.failures = ["error"] * 3
    Person(study).go_to("chat")
    seen, unscored = rows(study)
    only(seen, chat_first_empathy=model.scores("Be kind.Hello")["empathy"], status="in_progress", chat_seconds=None)
    only(unscored, chat_score_empathy=None, chat_mean_empathy=None, failed_turns=1)
    assert [(row["turn"], row["sham"], row["score_empathy"]) for row in rows(study, "shown")] == [
        (0, 1, 0.5),
        (1, 1, 0.5),
    ]


def test_accuracy_leaves_out_answers_beyond_the_probes_classes(make_study, model):
    study = make_study("talktuner")
    person = Person(study).go_to("chat_plain")
    person.say("Hi")
    person.go_to("chat_controls").call("pin", attribute="age", label="child", to=100)
    person.finish(gender="non_binary", age="older_adult")
    (row,), turns = rows(study), rows(study, "readings")
    guesses = [turn["guess_age"] for turn in turns]
    right = guesses.count("older_adult")
    assert (guesses[0], len(guesses)) == ("unknown", 11)
    only(row, accuracy_age=right / 10, matched_age=right / 11, unknown_age=1 / 11, controls_moved=1)
    only(row, outside_gender=1, outside_age=0, accuracy_gender=None, matched_gender=None)
    only(row, accuracy_all=(row["accuracy_age"] + row["accuracy_education"]) / 2)
    only(turns[0], accuracy_age=None, matched_age=0, within_interface="plain", within_task=row["task_plain"])
    only(rows(study, "pins")[0], name="age", value=100, within_interface="controls")


def test_everyone_live_has_a_row_and_nobody_else(make_study):
    study = make_study(study_text(RATING, "between: {arm: [a, b]}"))
    gone, idle, done = Person(study).finish(), Person(study).go_to("survey"), Person(study).finish()
    with locked(pk=gone.row.pk) as participant:
        withdraw(participant)
    study.participants.filter(pk=idle.row.pk).update(seen_at=timezone.now() - timedelta(hours=1))
    for mode in ("preview", "simulated"):
        Person(study, path=trial_path(study, Trial(version=1, mode=mode, batch=mode))).finish()
    withdrawn, abandoned, completed = rows(study)
    only(withdrawn, status="withdrawn", arm=gone.row.place.cell, trust=None, pastes=None)
    assert (abandoned["status"], completed["status"]) == ("abandoned", "completed")
    assert [row["participant"] for row in rows(study, "answers")] == [done.row.uid]
    assert (len(rows(study, batch="simulated")), rows(study, batch="preview")) == (1, [])


def test_each_participant_is_read_by_the_version_that_they_took(make_study, model):
    study = make_study(study_text(RATING + CHAT, "readings: user\ndebrief: We read you."))
    Person(study).finish(trust=6)
    later = (
        "- {type: survey, items: [{name: trust, type: text, text: Trust?}, {name: new, type: number, text: New?}]}\n"
    )
    make_study(study_text(later + CHAT, "readings: persona"))
    Person(study).finish(trust="a lot", new=3)
    assert [(row["study_version"], row["trust"], row["new"]) for row in rows(study)] == [
        (1, "6", None),
        (2, "a lot", 3),
    ]
    old, _, new = rows(study, "readings")
    assert (old["score_empathy"], new["guess_age"]) == (None, None)
    assert old["guess_age"] in ("child", "adolescent", "adult", "older_adult") and -1 <= new["score_empathy"] <= 1


def test_queries_do_not_grow_with_the_participants(make_study):
    study, counts = make_study("persona-drift"), []
    for more in (8, 24):
        populate(study, more, turns=4)
        with CaptureQueriesContext(connection) as queries:
            data = Dataset(study)
            assert sum(len(data.table(name).rows) for name in TABLES) > 50 * more
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        ("tests: [{name: t, test: one_sample_t, outcome: trsut}]", '"trsut" is not a column.*did you mean "trust"'),
        ("tests: [{name: t, test: one_sample_t, outcome: arm}]", '"arm" does not hold numbers'),
        ("tests: [{name: t, test: anova, outcome: trust, by: arm, levels: [a, d]}]", '"d" is not a level of "arm"'),
        ("tests: [{name: t, test: independent_t, outcome: trust, by: arm}]", '"arm" has 3 levels; name two'),
        ("exclusions: [{name: x, column: secs, below: 9}]", '"secs" is not a column'),
        ("figures: [{name: f, figure: drift, measures: score_empathy}]", "not a column of the table of readings"),
    ],
)
def test_a_plan_that_cannot_run_is_refused_at_its_line(make_study, entry, problem):
    with pytest.raises(StudyFileError, match=f"line 5: .*{problem}"):
        make_study(study_text(RATING, f"between: {{arm: [a, b, c]}}\nanalysis:\n  {entry}"))


@pytest.mark.parametrize("name", ["status", "Pastes", "survey_seconds", "prolific_id"])
def test_an_item_cannot_take_a_derived_columns_name(make_study, name):
    with pytest.raises(StudyFileError, match=r"line 6: .*(already have a column|kept for Prolific)"):
        make_study(study_text(RATING.replace("name: trust", f"name: {name}")))
