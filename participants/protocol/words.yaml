# Everything that the platform says to a participant. A study replaces any of these under `words`.

# Consent
consent_question: Do you agree to take part?
consent_yes: Yes, I have read this and I agree to take part
consent_no: No, I do not want to take part
consent_inference: >-
  While you chat, the study software estimates these things about you from what you write: {attributes}. The estimates
  are stored with your data, and they may be wrong.

# Messages beside a field
error_required: Answer this question to go on.
error_choice: Choose one of the options.
error_number: Enter a number, such as 12.
error_whole_number: Enter a whole number.
error_too_low: Enter {min} or more.
error_too_high: Enter {max} or less.
error_too_short: Write at least {min} characters. You have {count}.
error_too_long: Write at most {max} characters. You have {count}.
error_too_few: Choose at least {min}.
error_too_many: Choose at most {max}.
error_other: Tell us what your other answer is.
error_character: The text holds a control character that cannot be saved. Remove it and try again.
error_comprehension: That is not quite right. Read the page again; you have one more try.

# Why an action was refused
error_empty: Write something first.
error_wait: You can go on in {seconds} seconds.
error_turns_needed: Send {count} more before you go on.
error_check_needed: Check the persona of this prompt before you go on.
error_busy: Wait for the chatbot to finish.
error_time_up: The time for this chat is up.
error_limit: You have reached the limit for this step.
error_too_fast: That was a little too fast. Wait a moment and try again.
error_not_here: That is not possible on this step.
error_unreadable: That was too long, or could not be read. Shorten it and try again.
error_code: We do not know that code. Check it and try again.

# Survey
other: Other
prefer_not: Prefer not to say
optional: (optional)
other_label: Your other answer
choose_all: Choose all that apply.
slider_untouched: Click or tap the line
counter_short: "{count} of at least {min} characters"
counter_fine: "{count} of {max} characters"
counter_over: "{count} characters is too many. The limit is {max}."

# Pages that stop someone at the door
notice_bad_link_title: This link is incomplete
notice_bad_link: >-
  It does not carry your participant details. Open the study again with the button on Prolific. If you are the
  researcher, choose to record Prolific ids through URL parameters.
notice_expired_link_title: This link has expired
notice_expired_link: Open the study again from where you found it.
notice_not_open_title: This study is not open
notice_not_open: It is not taking new participants at the moment.
notice_already_title: You have already started this study
notice_already: >-
  Go back to the browser or the link that you used the first time. If you cannot, message the researcher, who can send
  you a new link.
notice_unknown_title: We could not find your place
notice_unknown: Open your study link again to carry on. The study needs cookies to be on.
notice_crowded_title: Many people are arriving at once
notice_crowded: Wait a minute, then reload this page.
notice_forbidden_title: This page is not open to you
notice_forbidden: If you are taking part in a study, open your study link again in the browser where you began.
notice_missing_title: We could not find that page
notice_missing: >-
  Check the address. If you are taking part in a study, open your study link again to carry on where you were.
notice_fault_title: Something failed on our side
notice_fault: Nothing that was saved is lost. Wait a moment, then try again.
notice_again: Try again

# Before the study begins
code_title: Enter your code
code_label: Participant code
code_hint: The researcher gave you this code. It has a number, a hyphen, and eight letters or digits.
waiting_title: You are in line
waiting: The study cannot take you just yet. Keep this page open, and it will start by itself as soon as there is room.
waiting_long: We are sorry that this is taking so long. You can keep waiting, or stop here.
waiting_place: "Your place in line:"

# Withdrawing
withdraw_link: Withdraw
withdraw_title: Withdraw from the study?
withdraw_erases: This ends the study for you and erases your answers, instructions and chats. It cannot be undone.
withdraw_keeps: >-
  We keep only your participant id, your consent, your group, and when and how far you took part, so that you can be
  paid and counted. Copies that the researchers have already downloaded or backed up are not erased.
withdraw_confirm: Withdraw and erase
withdraw_cancel: No, go back

# Exits
exit_debrief_title: About this study
exit_code: Your completion code
exit_copy: Copy the code
exit_copied: Copied
exit_return: Return to Prolific
exit_withdraw: Withdraw and erase my data
exit_completed_title: Thank you, you have finished
exit_completed: Your answers are saved.
exit_no_consent_title: You chose not to take part
exit_no_consent: That is fine. Thank you for your time.
exit_screened_out_title: This study is not a match for you
exit_screened_out: Your answers show that you are not in the group that we need this time. Thank you for your time.
exit_failed_attention_title: The study ends here
exit_failed_attention: Some answers did not follow the instructions, so we cannot go on. Thank you for your time.
exit_failed_comprehension_title: The study ends here
exit_failed_comprehension: We could not confirm that the instructions were clear to you. Thank you for your time.
exit_incompatible_device_title: This study needs another device
exit_incompatible_device: It does not work on this one. You can open the same link on another device, or stop here.
exit_full_title: This study is full
exit_full: All places have been taken. Thank you for your time.
exit_technical_title: Sorry, something failed on our side
exit_technical: This is not your fault. What you did so far is saved, and the code below tells the researcher so.
exit_withdrawn_title: You have withdrawn
exit_withdrawn: Your answers and chats have been erased.

# Every page
continue: Continue
close: Close
help: Help
help_title: Help and support
help_default: >-
  If you are in distress, stop and talk to a person. [findahelpline.com](https://findahelpline.com) lists free
  helplines by country, and in an emergency, call your local emergency number. For questions about the study, contact
  the researcher where you found it.
progress: Progress through the study
wait: You can continue in {time}.
preview_note: This is a preview. It does not count toward the results.
preview_skip: Skip this step
connection_lost: We cannot reach the study just now. What you typed is kept, and we will keep trying.
action_failed: That did not work. Try again in a moment.
needs_scripts: This step needs JavaScript. Turn it on, then reload the page.
error_summary: Check these answers
error_prefix: "Error:"

# Avatars. An uploaded one is named after its file.
avatars_question: Your chatbot's picture
avatar_owl: Owl
avatar_fox: Fox
avatar_cat: Cat
avatar_panda: Panda
avatar_robot: Robot
avatar_whale: Whale
avatar_frog: Frog
avatar_bear: Bear
avatar_rabbit: Rabbit
avatar_penguin: Penguin
avatar_otter: Otter
avatar_sprout: Sprout

# Writing a prompt
design_title: Design your chatbot
prompt_label: Instructions for your chatbot
prompt_yours: Your instructions
prompt_shown: The chatbot's instructions
check_button: Check persona
check_first: Choose Check persona, and the result will appear here.
check_pending: Checking the persona…
check_done: This persona has been checked.
check_stale: The text has changed since it was last checked.
check_failed: The check did not work. Please try again.
revise_link: Revise instructions
revise_warning: Changing the instructions starts a new conversation. Any time limit keeps running.
revise_save: Save and start again
revise_close: Back to the chat

# Chat
chat_title: Chat
chat_task: About this chat
chat_conversation: Conversation
chat_displays: Insights
chat_displays_failed: This panel did not load. Reload the page to try again; you will lose nothing.
chat_news: New
chat_empty: Write a message to begin.
chat_message: Your message
chat_placeholder: Write a message
chat_send: Send
chat_sending: Sending…
chat_you: You
chat_bot: Chatbot
chat_typing: The chatbot is writing
chat_turn_needed: Send 1 more message before you continue.
chat_turns_needed: Send {count} more messages before you continue.
chat_turns_left: "Messages left: {count}."
chat_not_yet: You cannot continue just yet.
chat_may_continue: Continue whenever you are ready.
chat_time_up: Time is up. Choose Continue to go on.
chat_no_turns_left: That was your last message.
clock_left: "{time} left"
clock_over: Time is up
clock_last_minute: Less than a minute is left.
reply_failed: The chatbot could not answer. This is not your fault.
reply_retry: Try again
reply_leave: Leave the study and get a code
reply_regenerate: Regenerate answer
reply_changed: Answer changed
reply_earlier: Earlier answer
reply_current: Current answer
reply_older: Older answers ({count})
history_show: Readings at message {number}
history_position: After message {number} of {total}
history_empty: Before your first message
history_earlier: Earlier message
history_later: Later message

# Displays of the chatbot's traits
category_positive: Positive
category_negative: Negative
category_neutral: Neutral
score_of_pole: "{pole} {percent}"
score_balanced: Neither
score_missing: No reading
trait_poles: "{low} or {high}"
show_table: Show as a table
column_trait: Trait
column_score: Score
column_message: Message
definitions_title: Personality traits
definitions_intro: A chatbot can lean either way on each of these pairs.
sunburst_title: Predicted personality
sunburst_intro: Estimated from the activity inside the model as it reads its instructions.
sunburst_label: Chart of personality traits. The arrow keys move between them.
sunburst_hint: Point at or tap a wedge to see what it means.
sunburst_sister: "Opposite: {pole} {percent}"
sunburst_explain: How to read this
sunburst_explainer_title: How to read the chart
sunburst_explainer_intro: The chart estimates the chatbot's personality from the activity inside its model.
sunburst_explainer_length: Each wedge is a trait. The longer and darker the wedge, the stronger the trait.
sunburst_explainer_ring: The inner ring groups the traits as positive (left), negative (right) or neutral (below).
sunburst_explainer_sister: Each trait faces its opposite across the chart. Choose a wedge to mark its opposite in blue.
sunburst_explainer_limits: These are estimates. The chatbot may not always behave as they suggest.
sunburst_explainer_close: Got it
live_title: Personality now
live_intro: Estimated again after each of your messages.
drift_title: Change over the conversation
drift_intro: Each dot is a message. The middle line is neither trait.
sentences_title: Sentence by sentence
sentences_intro: How many points each sentence of the instructions adds to a trait.
sentences_effect: "{pole} +{points}"
sentences_no_effect: Little effect
sliders_title: Adjust the personality
sliders_intro: Move a slider to push the next answers toward a trait.
sliders_centre: No push
sliders_reset: Reset all
sliders_pushed: "Pushed: {push}"

# The dashboard
dashboard_title: What the chatbot thinks about you
dashboard_intro: These are the model's guesses from what you write. They are not facts, and they can be wrong.
dashboard_unknown: Unknown
dashboard_confidence: "{percent} sure"
dashboard_second: or {label}, {percent}
dashboard_changed: Changed
dashboard_pin: Pin {label} at {percent}
dashboard_unpin: Unpin
dashboard_pinned: "Pinned: {label} {percent}"
dashboard_controls_hint: >-
  Open a card to pin a guess: 100% makes the chatbot assume it, and 0% rules it out. Press the pin again to unpin it.
  Pins change the answers; the bars still show the model's own guess.
