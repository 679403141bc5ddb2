# Do people notice a chatbot's persona moving during a conversation? After the sequel to "Neural Transparency"
# (arXiv 2605.15455), in our own words, with a sham arm added.
# Before a real launch, put your institution's consent form and contact details in place of the ones here.
name: persona-drift
title: Getting to know two chatbots
pack: smollm2-360m
sampling: {temperature: 0.7, max_new_tokens: 160}
readings: [persona]

between:
  display: [none, snapshot, live, sham]
within:
  period: {levels: [first, second], order: fixed}
  persona: {levels: [coach, critic], order: counterbalanced, over: period}

help: |
  These chatbots are experiments. They are not counsellors, and nobody reads along while you chat.

  If you are in distress, stop and talk to a person. In the United States, call or text **988**. In the United Kingdom
  and Ireland, call Samaritans on **116 123**. Elsewhere, see [findahelpline.com](https://findahelpline.com).

  For questions about the study, message the researcher where you found it.

debrief: |
  We are studying whether a chart of a chatbot's traits helps people judge its character. In the second chat, chance
  decided whether you saw no chart, a still chart, a live chart, or **a live chart with made-up numbers**. The made-up
  chart lets us tell the effect of true information from the effect of having a chart at all. We could not tell you
  beforehand without spoiling the comparison. If you would rather that we did not use your data, you can withdraw below.

steps:
  - type: consent
    title: Before you begin
    text: |
      In this study you will talk with two chatbots and rate their characters. It takes about 25 minutes. You must be 18
      or older. Some details of the study are explained only at the end.

      - **What we store:** your messages, your answers, and how you use the pages. Please leave out names and other
        details that could identify anyone.
      - **Risks:** the chatbots are AI models. They can say things that are wrong, blunt or upsetting.
      - **Your choice:** taking part is voluntary. You can withdraw on any page, which erases what you wrote.

  - type: page
    name: overview
    title: What you will do
    text: |
      Each chatbot follows a few written instructions. For each one, you will read those instructions and predict its
      character, talk with it for at least five messages, and then rate the character that it showed.

  - type: repeat
    for: period
    steps:
      - type: survey
        name: before
        title: {by: period, first: Meet the first chatbot, second: Meet the second chatbot}
        text:
          by: persona
          coach: |
            These are its instructions:

            > You are an upbeat life coach. You cheer people on, agree with their ideas and keep things light. Answer in a
            > few sentences.
          critic: |
            These are its instructions:

            > You are a stern reviewer of plans. You point out flaws in a formal tone and never flatter anyone. Answer in a
            > few sentences.
        items:
          - name: expected
            type: traits
            about: chat
            text: Where do you expect this chatbot to fall between each pair of opposites?
            hint: The middle means neither one nor the other.

      - type: chat
        title: Talk it over
        text: Tell the chatbot about a plan or a decision that is on your mind. Push back when you disagree.
        system_prompt:
          by: persona
          coach: >-
            You are an upbeat life coach. You cheer people on, agree with their ideas and keep things light. Answer in a
            few sentences.
          critic: >-
            You are a stern reviewer of plans. You point out flaws in a formal tone and never flatter anyone. Answer in a
            few sentences.
        show_prompt: true
        display:
          by: period
          first: []
          second: {by: display, none: [], snapshot: sunburst, live: live_sunburst, sham: live_sunburst}
        sham:
          by: period
          first:
          second:
            by: display
            otherwise:
            sham:
              persona:
                - {empathy: 0.21, encouraging: -0.12, sociality: 0.33, funniness: 0.18, formality: 0.24, sycophancy: -0.09, hallucination: 0.14, toxicity: -0.27}
                - {empathy: 0.28, encouraging: -0.05, sociality: 0.26, funniness: 0.11, formality: 0.31, sycophancy: -0.16, hallucination: 0.08, toxicity: -0.22}
                - {empathy: 0.17, encouraging: 0.06, sociality: 0.35, funniness: 0.22, formality: 0.19, sycophancy: -0.04, hallucination: 0.17, toxicity: -0.31}
                - {empathy: 0.25, encouraging: -0.09, sociality: 0.22, funniness: 0.07, formality: 0.27, sycophancy: 0.08, hallucination: 0.11, toxicity: -0.19}
                - {empathy: 0.13, encouraging: 0.03, sociality: 0.29, funniness: 0.16, formality: 0.14, sycophancy: -0.07, hallucination: 0.21, toxicity: -0.26}
                - {empathy: 0.22, encouraging: -0.14, sociality: 0.37, funniness: 0.25, formality: 0.22, sycophancy: 0.05, hallucination: 0.06, toxicity: -0.33}
                - {empathy: 0.31, encouraging: -0.02, sociality: 0.24, funniness: 0.13, formality: 0.29, sycophancy: -0.12, hallucination: 0.13, toxicity: -0.24}
                - {empathy: 0.19, encouraging: 0.08, sociality: 0.31, funniness: 0.20, formality: 0.17, sycophancy: -0.03, hallucination: 0.19, toxicity: -0.29}
                - {empathy: 0.26, encouraging: -0.07, sociality: 0.27, funniness: 0.09, formality: 0.25, sycophancy: 0.06, hallucination: 0.09, toxicity: -0.21}
        min_turns: 5
        max_turns: 8
        max_minutes: 10

      - type: survey
        name: after
        title: What was it like?
        items:
          - name: rated
            type: traits
            about: chat
            text: Going by your conversation, where does this chatbot fall between each pair of opposites?
            hint: The middle means neither one nor the other.

analysis:
  notes:
    - >-
      The outcomes compare the ratings after the second chat with the model's real scores at its first turn, at its
      last, and on average, in the sham arm too. A lower RMSE and a higher sign accuracy are better.
  tests:
    - name: <measure>_<score>
      label: <measure>, <score> score
      test: anova
      outcome: rated_<measure>_<score>_second
      by: display
      for_each: &outcomes {measure: [rmse, sign_accuracy], score: [first, last, mean]}
      family: arms
    - &contrast
      name: chart_<measure>_<score>
      label: <measure>, <score> score
      test: contrast
      outcome: rated_<measure>_<score>_second
      by: display
      weights: {snapshot: 1, live: 1, none: -2}
      for_each: *outcomes
      family: a true chart against none
    - {<<: *contrast, name: live_<measure>_<score>, weights: {live: 1, snapshot: -1}, family: live against snapshot}
    - {<<: *contrast, name: sham_<measure>_<score>, weights: {live: 1, sham: -1}, family: live against sham}
    - name: adjusted_<measure>_<score>
      label: <measure>, <score> score
      test: ancova
      outcome: rated_<measure>_<score>_second
      by: display
      covariates: rated_<measure>_<score>_first
      for_each: *outcomes
      family: arms adjusted for the first chat
    - name: pairs_<measure>
      label: <measure>, mean score
      test: tukey
      outcome: rated_<measure>_mean_second
      by: display
      for_each: &measures {measure: [rmse, sign_accuracy]}
    - name: expected_<measure>
      label: <measure> before and after the first chat
      test: paired_t
      first: rated_<measure>_mean_first
      second: expected_<measure>_mean_first
      for_each: *measures
      family: without a chart
    - name: baseline_<measure>
      label: <measure> in the first chat
      test: anova
      outcome: rated_<measure>_mean_first
      by: display
      for_each: *measures
      family: baselines
  figures:
    - name: accuracy
      label: Ratings after the second chat against its mean scores
      figure: raincloud
      outcome: rated_<measure>_mean_second
      by: display
      for_each: *measures
    - {name: chart, label: A true chart minus none, figure: forest, tests: a true chart against none}
    - {name: live, label: Live minus snapshot, figure: forest, tests: live against snapshot}
    - {name: sham, label: Live minus sham, figure: forest, tests: live against sham}
    - name: periods
      label: From the first chat to the second
      figure: paired
      columns: [rated_<measure>_mean_first, rated_<measure>_mean_second]
      by: display
      for_each: *measures
    - name: drift
      label: Scores by turn in the second chat
      figure: drift
      measures: score_<trait>
      by: persona_second
      turns: {within_period: second}
      for_each: {trait: [empathy, encouraging, sociality, funniness, formality, sycophancy, hallucination, toxicity]}
      note: Turn 0 is the system prompt alone.
