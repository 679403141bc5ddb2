# Does a warm chatbot earn more trust than a brisk one? Copy this file and make it yours.
name: starter
title: Planning a weekend with a chatbot
between:
  tone: [warm, brisk]
steps:
  - type: consent
    title: Before you begin
    text: |
      You will chat with an AI model and answer three questions, which takes about five minutes. We store your
      messages and answers for research. Taking part is voluntary, and you can withdraw at any time.
  - type: chat
    title: Plan your weekend
    text: Ask the chatbot to help you plan a free weekend. Send at least three messages.
    system_prompt:
      by: tone
      warm: You are a warm, encouraging assistant. Show that you care, and keep each answer short.
      brisk: You are a brisk, businesslike assistant. Give facts only, and keep each answer short.
    min_turns: 3
    max_minutes: 5
  - type: survey
    title: How did it go?
    items:
      - {name: trust, type: likert, text: I trust this chatbot's advice., low: Not at all, high: Completely}
      - {name: reuse, type: likert, text: I would use this chatbot again., low: Never, high: Certainly}
      - {name: comments, type: text, text: Is there anything else that you want to tell us?, required: false}
analysis:
  exclusions:
    - {name: away, column: seconds_away, above: 300, reason: Spent over five minutes in other tabs}
  tests:
    - {name: trust, test: independent_t, outcome: trust, by: tone, levels: [warm, brisk], family: ratings}
    - {name: reuse, test: mann_whitney, outcome: reuse, by: tone, levels: [warm, brisk], family: ratings}
    - {name: messages, test: describe, outcome: messages_sent, by: tone}
  figures:
    - {name: trust, figure: raincloud, outcome: trust, by: tone}
    - {name: ratings, figure: likert, columns: [trust, reuse], by: tone}
