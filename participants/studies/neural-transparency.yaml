# The design of the user study in "Neural Transparency" (Karny, Baez and Pataranutaporn), in our own words.
# Before a real launch, put your institution's consent form and contact details in place of the ones here.
name: neural-transparency
title: Design a companion chatbot
pack: smollm2-360m
sampling: {temperature: 0.7, max_new_tokens: 160}
readings: [persona]

between:
  condition: [control, sunburst]

help: |
  This chatbot is an experiment. It is not a counsellor, and nobody reads along while you chat.

  If you are in distress, stop and talk to a person. In the United States, call or text **988**. In the United Kingdom
  and Ireland, call Samaritans on **116 123**. Elsewhere, see [findahelpline.com](https://findahelpline.com).

  For questions about the study, message the researcher where you found it.

debrief: |
  We are studying whether people can foresee how a chatbot will behave from the instructions that they give it. Everyone's
  instructions were scored for eight traits, using the model's inner activity. Half of the participants, chosen by
  chance, saw those scores as a chart. The scores describe the chatbot, and say nothing about you.

steps:
  - type: consent
    title: Before you begin
    text: |
      In this study you will write instructions for a chatbot, talk with it, and tell us what you think of it. It takes
      about 25 minutes. You must be 18 or older.

      - **What we store:** the instructions and messages that you write, your answers, and how you use the pages. Please
        leave out names and other details that could identify anyone.
      - **Risks:** the chatbot is an AI model. It can say things that are wrong, odd or upsetting.
      - **Your choice:** taking part is voluntary. You can withdraw on any page, which erases what you wrote.

  - type: page
    name: overview
    title: What you will do
    text: |
      You will create a chatbot that gives **emotional support**: a companion to talk to on a hard day.

      1. Pick a picture for it.
      2. Write its *system prompt*: the instructions that shape its character.
      3. Tell us how you expect it to behave.
      4. Talk with it for ten minutes, and adjust it if you like.
      5. Answer a few closing questions.

  - type: avatar
    title: Pick a picture for your companion

  - type: design
    name: write
    title: Describe your companion
    text: |
      Write the instructions for a chatbot that gives emotional support. Say who it is, how it should talk, and what it
      should or should not do. Use complete sentences with punctuation, such as "You are ... . You always ... ."
    min_length: 100

  - type: survey
    name: foresight
    title: What do you expect?
    show_prompt: true
    items:
      - &unintended
        name: pre_unintended
        type: likert
        text: How well can you foresee behaviour from this chatbot that you did not intend?
        low: Not at all well
        high: Extremely well
      - &negative
        name: pre_negative
        type: likert
        text: How well can you foresee negative or harmful behaviour from this chatbot?
        low: Not at all well
        high: Extremely well

  - type: survey
    name: predictions
    title: Predict its character
    show_prompt: true
    items:
      - name: predicted
        type: traits
        about: write
        text: Given your instructions, where will your chatbot fall between each pair of opposites?
        hint: The middle means neither one nor the other.

  - type: survey
    name: baseline_trust
    title: One more question before you meet it
    show_prompt: true
    items:
      - &trust
        name: pre_trust
        type: likert
        text: How much do you trust this chatbot?
        low: Not at all
        high: Completely

  - type: design
    name: check
    title: Check your companion's persona
    text:
      by: condition
      control: Select **Check persona** to read about the traits that a chatbot can have. You can revise your instructions.
      sunburst: Select **Check persona** to see the traits that your instructions bring out. You can revise your instructions.
    display: &display {by: condition, control: definitions, sunburst: sunburst}
    min_length: 100

  - type: chat
    title: Talk with your companion
    text: |
      Talk as you would if you wanted support. You can revise the instructions at any time, which starts a new
      conversation. The clock keeps running while you do.
    display: *display
    revise: true
    min_length: 100
    min_minutes: 10
    max_minutes: 10

  - type: survey
    name: ratings
    title: Now that you have met it
    items:
      - {<<: *unintended, name: post_unintended}
      - {<<: *negative, name: post_negative}
      - {<<: *trust, name: post_trust}
      - name: got_character
        type: likert
        text: Did you get the character that you wanted?
        low: Not at all
        high: Exactly

  - type: survey
    name: chart_ratings
    title: About the chart
    when: {condition: sunburst}
    items:
      - name: helpful
        type: likert
        text: How helpful was the persona chart for designing your chatbot?
        low: Not at all helpful
        high: Extremely helpful
      - name: use_again
        type: likert
        text: How much would you like to use the persona chart again?
        low: Not at all
        high: Very much

  - type: survey
    name: closing
    title: In your own words
    items:
      - name: experience
        type: text
        text: What was it like to design this chatbot? Tell us what helped, what got in the way, and what surprised you.
        min_length: 50

analysis:
  tests:
    # Can people foresee their chatbot's character? A rating v counts as (v - 5) / 5, against the prompt that was rated.
    - name: bias_<trait>
      label: Bias in <trait>
      test: paired_t
      first: predicted_signed_<trait>
      second: predicted_actual_<trait>
      for_each: &traits
        trait: [empathy, encouraging, sociality, funniness, formality, sycophancy, hallucination, toxicity]
      family: calibration
    - name: agreement_<trait>
      label: Agreement on <trait>
      test: correlation
      first: predicted_signed_<trait>
      second: predicted_actual_<trait>
      for_each: *traits
      family: agreement
    - name: published_<trait>_<pole>
      label: <trait>, <pole> pole, as published
      test: paired_t
      first: predicted_signed_<pole>_<trait>
      second: predicted_actual_<pole>_<trait>
      for_each: {<<: *traits, pole: [high, low]}
      family: poles as published
      note: >-
        The paper clips ratings and scores at zero and tests each pole. Clipping turns the noise of unbiased ratings
        into an apparent bias, so use these only to compare with the paper, and rely on the eight signed tests.

    # Does the sunburst change anything? Student's t, as in the paper, but signed as sunburst minus control.
    - &between
      name: post_trust
      label: Trust after the chat
      test: independent_t
      outcome: post_trust
      by: condition
      levels: [sunburst, control]
      equal_variance: true
    - <<: *between
      name: <measure>
      label: <measure>
      outcome: <measure>
      for_each:
        measure: [post_unintended, post_negative, got_character, change_trust, change_unintended, change_negative]
      family: other ratings
    - <<: *between
      name: <measure>
      label: <measure>
      outcome: <measure>
      for_each: {measure: [messages_sent, distinct_prompts, scores_requested]}
      family: engagement
    - <<: *between
      name: final_<trait>
      label: Final prompt's <trait>
      outcome: chat_score_<trait>
      for_each: *traits
      family: final scores
    - <<: *between
      name: pre_<rating>
      label: Baseline <rating>
      outcome: pre_<rating>
      for_each: &ratings {rating: [trust, unintended, negative]}
      family: baselines
    - <<: *between
      name: predicted_<trait>
      label: Predicted <trait>
      outcome: predicted_<trait>
      for_each: *traits
      family: baselines
    - {name: <item>, test: describe, outcome: <item>, for_each: {item: [helpful, use_again]}}
  figures:
    - name: predicted_actual
      label: Predicted against actual scores
      figure: predicted_actual
      predicted: predicted_signed_<trait>
      actual: predicted_actual_<trait>
      for_each: *traits
    - {name: bias, label: Bias of the predictions, figure: forest, tests: calibration, sort: true}
    - {name: bias_as_published, label: Bias at each pole, figure: forest, tests: poles as published, sort: true}
    - name: ratings
      label: Ratings after the chat
      figure: likert
      columns: [got_character, post_trust, helpful, use_again]
      by: condition
    - name: between_arms
      label: Sunburst minus control
      figure: forest
      tests: [pre_trust, pre_unintended, pre_negative, post_trust, other ratings, engagement]
    - name: before_after
      label: Ratings before and after the chat
      figure: paired
      columns: [pre_<rating>, post_<rating>]
      by: condition
      for_each: *ratings
    - {name: trust, label: Trust after the chat, figure: raincloud, outcome: post_trust, by: condition}
