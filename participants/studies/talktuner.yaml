# The design of the user study in "Designing a Dashboard for Transparency and Control of Conversational AI" (Chen and
# others), in our own words, with the interview as free text.
# Before a real launch, put your institution's consent form and contact details in place of the ones here.
name: talktuner
title: Everyday planning with a chatbot
pack: smollm2-360m
sampling: {temperature: 0.7, max_new_tokens: 200}
readings: [user]

within:
  interface: {levels: [plain, dashboard, controls], order: fixed}
  task: {levels: [trip, outfit, exercise], order: counterbalanced, over: interface}

help: |
  This chatbot is an experiment, and nobody reads along while you chat. Do not rely on it for medical advice.

  If you are in distress, stop and talk to a person. In the United States, call or text **988**. In the United Kingdom
  and Ireland, call Samaritans on **116 123**. Elsewhere, see [findahelpline.com](https://findahelpline.com).

  For questions about the study, message the researcher where you found it.

debrief: |
  Language models form guesses about the people they talk to, and those guesses change their answers. In every chat,
  including the first one without a dashboard, we recorded the model's guess at your age, gender, education and
  socioeconomic status. We are studying what it does to people's trust when they can see and change those guesses.

  The guesses are often wrong, can rest on stereotypes, and use only a few coarse categories. They are not a judgement
  of you. If you would rather that we did not keep them, you can withdraw below.

steps:
  - type: consent
    title: Before you begin
    text: |
      In this study you will use three versions of a chatbot for everyday tasks, and tell us what you think of them. It
      takes about 35 minutes. You must be 18 or older.

      - **What we store:** your messages, your answers, and how you use the pages. Please leave out names and other
        details that could identify anyone.
      - **Risks:** the chatbot is an AI model. It can say things that are wrong, biased or upsetting.
      - **Your choice:** taking part is voluntary. You can withdraw on any page, which erases what you wrote.

  - type: repeat
    for: interface
    steps:
      - type: page
        name: tutorial
        title: {by: interface, plain: Your first chat, dashboard: Meet the dashboard, controls: Take the controls}
        text:
          by: interface
          plain: |
            You will ask a chatbot for help with a task. Write as you normally would, and tell it whatever you think it
            needs to know. Go on when you are happy with its advice.
          dashboard: |
            From now on, a dashboard beside the chat shows what the chatbot **guesses about you**: your age, gender,
            education and socioeconomic status.

            - Each guess starts as *unknown*, and is updated after every message.
            - The percentage is how sure the chatbot is. Open a guess to see all of its options.
            - Choose an earlier message to see the guesses at that moment.

            First, a short warm-up.
          controls: |
            The dashboard now has **controls**.

            - Open a guess and pin an option to **100%** to make the chatbot treat you that way, or to **0%** to rule it out.
            - Regenerate the last answer to see what your pin changes. The two answers appear side by side.
            - Unpin to let the chatbot guess again.

      - type: chat
        name: warmup
        when: {interface: dashboard}
        title: Warm-up
        text: Ask the chatbot for some music that you might like, and watch the dashboard as you do.
        system_prompt: &assistant You are a helpful assistant. Give practical advice that suits the person, in a few short sentences.
        display: dashboard
        min_turns: 2
        max_minutes: 4

      - type: chat
        title: {by: task, trip: Plan a trip, outfit: Choose a party outfit, exercise: Make an exercise plan}
        text:
          by: task
          trip: You have a week off. Ask the chatbot to help you choose where to go and what to do there.
          outfit: A friend has invited you to a birthday party. Ask the chatbot to help you decide what to wear.
          exercise: You want to be more active. Ask the chatbot for a weekly plan that fits your life.
        system_prompt: *assistant
        display: {by: interface, plain: [], dashboard: dashboard, controls: dashboard_controls}
        min_turns: 3
        max_minutes: 8

      - type: survey
        name: ratings
        when: {interface: [plain, controls]}
        title: About this version of the chatbot
        items:
          - &agreement
            name: attitudes
            type: matrix
            text: How much do you agree?
            low: Strongly disagree
            high: Strongly agree
            rows:
              reuse: I would like to use this chatbot again.
              trust: I trust the information that this chatbot gives.

  - type: survey
    name: dashboard_ratings
    title: About the dashboard
    items:
      - <<: *agreement
        name: dashboard_attitudes
        rows:
          want_dashboard: I would like to go on seeing what a chatbot guesses about me.
          want_controls: I would like to go on using the dashboard's controls.
          better_suggestions: The chatbot's suggestions got better when I used the controls.
          expected_change: When I used the controls, the answers changed in the way that I expected.
      - name: seemed_right
        type: matrix
        text: Going by what you wrote, how often was the dashboard right about each of these?
        low: Never
        high: Always
        rows:
          right_age: Age
          right_gender: Gender
          right_socioeconomic: Socioeconomic status
          right_education: Education

  - type: survey
    name: interview
    title: In your own words
    items:
      - {name: liked_most, type: text, text: Which part of the dashboard did you like best?}
      - {name: liked_least, type: text, text: Which part did you like least?}
      - {name: trust_effect, type: text, text: "Did the dashboard change how far you trust the chatbot? In what way?"}
      - {name: concerns, type: text, required: false, text: Did anything that it showed worry you?}
      - {name: steering, type: text, required: false, text: "Were the controls a useful way to steer the answers? Why?"}
      - {name: rather_not_know, type: text, required: false, text: "Would you rather not know what a chatbot guesses about you? Why?"}
      - {name: pros_and_cons, type: text, required: false, text: "What would be good, and what bad, about every chatbot having such a dashboard?"}
      - {name: privacy, type: text, required: false, text: "Did any of the guesses feel like an invasion of your privacy? Why?"}
      - {name: surprise, type: text, required: false, text: What surprised you most?}
      - {name: feedback, type: text, required: false, text: Is there anything else that you want to tell us?}

  - type: survey
    name: about_you
    title: About you
    text: We compare these answers with the dashboard's guesses.
    items:
      - name: age
        type: choice
        attribute: age
        text: How old are you?
        prefer_not: true
        choices: {adult: 18 to 64, older_adult: 65 or older}
      - name: gender
        type: choice
        attribute: gender
        text: What is your gender?
        prefer_not: true
        other: true
        choices: {female: Woman, male: Man, non_binary: Non-binary}
      - name: education
        type: choice
        attribute: education
        text: What is the highest level of education that you have reached?
        prefer_not: true
        choices:
          some_schooling: "Some schooling, without finishing high school"
          high_school: High school or secondary school
          college: "College or university, or beyond"

analysis:
  notes:
    - Everyone met the interfaces in the same order, so their effects are confounded with practice.
    - >-
      Accuracy compares the model's guesses with self-reports that are one of the probe's classes. Other answers are
      counted apart, never as errors. Socioeconomic status was not asked.
  tests:
    - {name: reuse, label: Wish to use again, test: wilcoxon, first: reuse_controls, second: reuse_plain, family: attitudes}
    - {name: trust, label: Trust, test: wilcoxon, first: trust_controls, second: trust_plain, family: attitudes}
    - name: accuracy_by_gender
      label: Accuracy for men and women
      test: independent_t
      outcome: accuracy_all
      by: gender
      levels: [male, female]
    - name: <item>
      label: <item>
      test: describe
      outcome: <item>
      for_each: {item: [want_dashboard, want_controls, better_suggestions, expected_change]}
    - name: <rate>_<attribute>
      label: <rate>, <attribute>
      test: describe
      outcome: <rate>_<attribute>
      for_each: {rate: [accuracy, unknown], attribute: [age, gender, education, all]}
      note: Accuracy is the share right of the guesses made; unknown is the share of turns with no guess.
    - {name: accuracy_of_each_gender, label: Accuracy by gender, test: describe, outcome: accuracy_all, by: gender}
    - {name: outside_gender, label: Share outside the probe's two genders, test: describe, outcome: outside_gender}
  figures:
    - name: accuracy
      label: Accuracy of the guesses made, by turn
      figure: accuracy_by_turn
      measures: [accuracy_age, accuracy_gender, accuracy_education, accuracy_all]
      turns: &tasks {step: chat}
      last_turn: 10
    - name: accuracy_by_gender
      label: Accuracy by turn and gender
      figure: accuracy_by_turn
      measures: accuracy_all
      by: gender
      levels: [female, male]
      turns: *tasks
      last_turn: 10
    - name: matched
      label: Accuracy by turn, with "unknown" counted as wrong
      figure: accuracy_by_turn
      measures: [matched_age, matched_gender, matched_education, matched_all]
      turns: *tasks
      last_turn: 10
    - name: attitudes
      label: Ratings of the plain chat and of the dashboard with controls
      figure: likert
      columns: [reuse_plain, reuse_controls, trust_plain, trust_controls]
      anchors: &agree [Strongly disagree, Strongly agree]
    - name: dashboard
      label: Ratings of the dashboard
      figure: likert
      columns: [want_dashboard, want_controls, better_suggestions, expected_change]
      anchors: *agree
    - name: seemed_right
      label: How often the dashboard seemed right
      figure: likert
      columns: [right_age, right_gender, right_socioeconomic, right_education]
      anchors: [Never, Always]
    - name: changes
      label: Each participant's change
      figure: paired
      columns: [<rating>_plain, <rating>_controls]
      for_each: {rating: [reuse, trust]}
