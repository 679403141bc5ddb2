# Everything that the database holds about a participant, for the printable protocol. Row numbers and links between
# rows need no entry. `kept` says what withdrawal leaves: true, or the fields that it leaves.

participants.Participant:
  title: The participant
  kept: [uid, mode, batch, status, status_before_withdrawal, step, clock_scale, consented_at, consent_sha256, exposed,
         arrived_at, admitted_at, seen_at, ended_at]
  fields:
    uid: A random pseudonym, by which the research data name the person.
    mode: Whether this is a real participant, a preview or a simulation.
    batch: Which preview or simulation. Empty for a real participant.
    status: Waiting, under way, or how they left.
    status_before_withdrawal: Their status when they withdrew, which decides what they are paid.
    step: The step that they are on, or last reached.
    clock_scale: How much a simulation's clocks are shortened. Always 1 for a real participant.
    device: Desktop, tablet or phone. The browser's full description of itself is not stored.
    avatar: The picture that they chose for the chatbot.
    consented_at: When they consented.
    consent_sha256: A fingerprint of the consent text that they saw.
    exposed: Whether they are owed the debrief.
    arrived_at: When they opened the link.
    admitted_at: When they left the waiting room.
    seen_at: When they were last active.
    ended_at: When they left.

participants.Identity:
  title: Who they are on the recruiting platform
  note: Kept apart from the research data, shown only to the study's owners, and erased when the retention period ends.
  kept: true
  fields:
    platform_id: Their Prolific id, their lab code, or a random stand-in if they came by an anonymous link.
    session_id: Prolific's id for their submission.
    platform_study_id: Prolific's id for the study.
    batch: Which preview or simulation. Empty for a real participant.
    bonus_paid: The bonus that a researcher has marked as paid to them.
    address_hash: >-
      A keyed hash of their network address, which limits arrivals from one place and is erased after about an hour.
      The address itself is not stored.

participants.Assignment:
  title: Their condition
  kept: [sequence, number, cell, orders, at]
  fields:
    sequence: Which random sequence their place was drawn from.
    stratum: The answers within which the conditions are balanced, if the study stratifies.
    number: Their place in that sequence.
    cell: Their level of each between-subject factor.
    orders: The order in which they meet each within-subject factor's levels.
    at: When they were assigned.

participants.Visit:
  title: Each step that they take
  fields:
    key: The step's name.
    attempt: Which try at the step this is.
    started_at: When it began.
    ended_at: When it ended.
    deadline: When its time runs out.
    credited_seconds: Time that was lost to a failure and given back.
    credited_until: The end of the last period that was given back.

participants.Answer:
  title: Each survey answer
  fields:
    item: The question's name.
    column: Its name in the exported data.
    value: The answer, which may be free text.
    missing: Whether they skipped the question or preferred not to say.
    other: Their own words beside "Other".
    passed: Whether the answer passed an attention, comprehension or screening check.
    position: The question's place on the page.
    option_order: The order in which shuffled choices were shown.
    at: When it was given.

participants.Prompt:
  title: Each system prompt
  fields:
    text: The instructions for the chatbot, in every version that they submitted.
    given: Whether the study wrote it, and not the participant.
    at: When it was submitted.

participants.Check:
  title: Each press of "Check persona"
  fields:
    key: A random mark that keeps it from being stored twice.
    at: When it was pressed.

participants.Conversation:
  title: Each conversation
  fields:
    number: Its place in the step.
    at: When it began.

participants.Turn:
  title: Each message and reply
  fields:
    kind: A reply, or the scoring of a prompt.
    key: A random mark that keeps it from being stored twice.
    number: The message's place in the step.
    version: Which reply to that message this is, if they asked for another.
    message: What they wrote, in full.
    reply: What the chatbot answered, in full.
    steering: The pins and sliders that were in force.
    status: Pending, done or failed.
    failure: Why it failed.
    attempt: How many times the model was asked.
    deadline: When the model would have been asked again.
    at: When it was sent.
    ended_at: When it was answered or failed.

participants.Attempt:
  title: Each request to the model
  fields:
    number: Which try this is.
    request_id: A random name for the request.
    seed: The random seed of the reply.
    outcome: Done, or why it failed.
    detail: A technical description of a failure.
    interrupted_text: What the chatbot had written before it failed.
    events_seen: How far the reply had got when it was last looked at.
    first_token_seconds: How long they waited for the first word.
    usage: The lengths of the request and the reply, and why the reply stopped.
    started_at: When it began.
    ended_at: When it ended.

participants.Reading:
  title: Each reading of the model's internals
  fields:
    kind: The chatbot's traits, each sentence's effect on them, or the model's guesses about the participant.
    values: The scores, the sentences with their effects, or a probability for each class of each guessed attribute.

participants.Shown:
  title: Each reading that they were shown
  fields:
    kind: Which kind of reading.
    values: The numbers that their browser was sent.
    sham: Whether those were made up.
    at: When they were first sent.

participants.Steer:
  title: Each move of a pin or a slider
  fields:
    key: A random mark that keeps it from being stored twice.
    kind: A pin or a slider.
    name: The attribute or the trait.
    label: The class that was pinned.
    value: What it was set to.
    at: When it was moved.

participants.Event:
  title: How they use the pages
  note: Keystrokes, pointer positions and the clipboard's text are not recorded.
  fields:
    kind: >-
      Viewing, pointing at or opening a display; looking back at earlier readings; pasting; inserting much text at
      once; leaving the tab; losing the connection; opening the help; choosing an avatar; coming back; trying again;
      having an action refused; or leaving.
    data: Which display, part or field; how many seconds or characters; the kind of device; or the reason.
    key: A random mark that keeps it from being stored twice.
    at: When it reached the server.

analysis.Demographics:
  title: Demographics from Prolific
  note: Only if an owner of the study imports Prolific's demographic file.
  fields:
    values: Their row of that file, such as age, sex and country, without its ids and times.

analysis.ExportPart:
  title: Exports and reports that researchers asked for
  note: A withdrawal erases all of the study's stored files.
  fields:
    name: The file's name.
    content: The file, which holds copies of the research data above.
