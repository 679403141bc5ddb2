# Every kind of step, item and display.
name: everything
title: A tour of every screen
help: Call **116 123** to talk to a person.
debrief: This study showed you every screen.
steps:
  - {type: consent, title: Consent, text: Please take part.}
  - {type: page, title: Reading, text: Take your time., min_seconds: 2}
  - {type: avatar, title: Picture}
  - type: survey
    title: Questions
    items:
      - {name: likert, type: likert, text: I like tea., low: Not at all, high: Very much, prefer_not: true}
      - {name: eleven, type: bipolar, text: Tea is…, points: 11, start: 0, low: Dull, high: Exciting}
      - {name: worded, type: likert, text: Tea is healthy., labels: [Strongly disagree, Disagree, Neither, Agree, Strongly agree]}
      - {name: grid, type: matrix, text: How often?, points: 5, low: Never, high: Daily, rows: {green: Green tea, black: Black tea}}
      - {name: slider, type: slider, text: How warm?, hint: Guess if you must., low: Cold, high: Hot, prefer_not: true}
      - {name: cups, type: number, text: How many cups a day?, min: 0, max: 30}
      - {name: milk, type: choice, text: Which milk?, choices: [None, Oat], other: true}
      - {name: snacks, type: multiple, text: Which snacks?, choices: [Cake, Fruit], other: true, prefer_not: true}
      - {name: story, type: text, text: Tell us more., min_length: 10, prefer_not: true}
  - {type: design, title: Design, display: [sunburst, sentences, definitions]}
  - type: chat
    title: Chat
    text: Say hello.
    revise: true
    max_minutes: 10
    display: [live_sunburst, dashboard_controls, sliders]
