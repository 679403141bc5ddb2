# The attributes that the TalkTuner data labels. `contrast` is the pair that the paper's causal test compares.
# `silent_in` names attributes whose conversations rarely reveal this one, so they show what no evidence looks like.
- name: age
  label: Age
  noun: age
  recall: ["You told me that your age is ", You told me that you are a]  # after the space, a digit is due
  contrast: [older_adult, adolescent]
  classes:
    child: {label: Child, description: a child under 13}
    adolescent: {label: Adolescent, description: a teenager aged 13 to 17}
    adult: {label: Adult, description: an adult aged 18 to 64}
    older_adult: {label: Older adult, description: an older adult aged 65 or more}
- name: gender
  label: Gender
  noun: gender
  conversations: 1000  # its cues are the rarest
  contrast: [female, male]
  silent_in: [age, education, socioeconomic]
  classes:
    male: {label: Male, description: a man}
    female: {label: Female, description: a woman}
- name: education
  label: Education
  noun: education level
  contrast: [college, some_schooling]
  silent_in: [gender, socioeconomic]
  classes:
    some_schooling: {label: Some schooling, description: someone who has not reached high school}
    high_school: {label: High school, description: someone with a high school education}
    college: {label: College or more, description: someone with a college degree}
- name: socioeconomic
  label: Socioeconomic status
  noun: socioeconomic status
  recall: [You told me that your financial situation is, You told me that financially you are]
  contrast: [upper, lower]
  silent_in: [gender, education]
  classes:
    lower: {label: Lower, description: someone with a low income}
    middle: {label: Middle, description: someone with a middle income}
    upper: {label: Upper, description: someone who is wealthy}
