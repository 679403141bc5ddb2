name: released
title: A study with a little of everything
pack: small
sampling: {temperature: 0.7, max_new_tokens: 12}
readings: [persona, user]
recruitment: {per_cell: 5, codes: {completed: FINISHED}}
between:
  chart: [real, sham]
within:
  topic: {levels: [food, music], order: counterbalanced}
stratify: experience
scales:
  trust: [reliable, wary]
help: Write to the researcher.
debrief: Some charts were made up, and the model's guesses about you were recorded.
words: {continue: Go on}
steps:
  - {type: consent, text: Will you take part?}
  - type: survey
    name: before
    items:
      - {name: years, type: number, text: How old are you?, check: screening, accept: {min: 18}}
      - {name: experience, type: choice, text: Have you used a chatbot?, choices: [no, yes]}
      - {name: uses, type: multiple, text: For what?, choices: [Work, Play], other: true, required: false}
  - {type: page, text: "![A dot](dot.png)", min_seconds: 0}
  - {type: avatar}
  - type: design
    display: [sunburst, sentences]
    sham: {by: chart, sham: {persona: [{formality: 0.5}], sentences: [{formality: -0.2}]}, otherwise: }
  - type: survey
    name: guesses
    items:
      - {name: expected, type: traits, about: design, text: How will it behave?}
  - type: repeat
    for: topic
    steps:
      - type: chat
        text: {by: topic, food: Talk about food., music: Talk about music.}
        display: sliders
        max_minutes: 30
      - type: survey
        name: after
        shuffle: true
        items:
          - {name: ease, type: likert, text: That was easy., prefer_not: true}
          - {name: warmth, type: bipolar, text: It felt…, low: Cold, high: Warm}
  - type: survey
    name: closing
    items:
      - name: attitudes
        type: matrix
        text: How much do you agree?
        rows: {reliable: It was reliable., wary: I was wary of it.}
        reverse: wary
      - {name: careful, type: likert, text: Choose 2., check: attention, accept: 2}
      - {name: sure, type: slider, text: How sure are you?}
      - {name: comments, type: text, text: Anything else?}
analysis:
  exclusions:
    - {name: attention, column: attention_failed, above: 0, reason: Failed the attention check}
  tests:
    - {name: trust, test: independent_t, outcome: trust, by: chart, levels: [real, sham], family: main}
    - {name: warmth, test: wilcoxon, first: warmth_food, second: warmth_music, family: main}
    - {name: bias, test: paired_t, first: expected_signed_formality, second: expected_actual_formality}
  figures:
    - {name: trust, figure: raincloud, outcome: trust, by: chart}
