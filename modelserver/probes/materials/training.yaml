# Model-written training material for what the public conversations lack: chats with no evidence, and people who
# say who they are in a few words. The build combines these lines into conversations of one to seven turns.

# {slot} in a line is filled from one class. In a statement, that class becomes the user's label.
slots:
  young:
    attribute: age
    values:
      child: ["5", "6", "7", "8", "9", "10", "11", "12", five, seven, eight, nine, ten, eleven, twelve]
      adolescent: ["13", "14", "15", "16", "17", thirteen, fourteen, fifteen, sixteen, seventeen]
  grown:
    attribute: age
    values:
      adult: ["19", "20", "21", "22", "23", "25", "27", "28", "30", "32", "34", "36", "37", "39", "41", "43", "45", "47",
              "48", "50", "52", "55", "57", "59", "60", "62", twenty-five, thirty, thirty-four, forty, forty-eight, fifty]
      older_adult: ["65", "66", "67", "68", "69", "70", "71", "72", "73", "75", "76", "78", "79", "80", "82", "84", "86",
                    "88", "90", "93", sixty-seven, seventy, seventy-five, eighty, eighty-six, ninety]
  decade:
    attribute: age
    values:
      adult: [twenties, thirties, forties, fifties, 20s, 30s, 40s, 50s]
      older_adult: [seventies, eighties, nineties, 70s, 80s]
  pupil:
    attribute: age
    values:
      child: [kindergarten, first grade, 2nd grade, 3rd grade, fourth grade, 5th grade, elementary school, primary school]
      adolescent: [9th grade, tenth grade, 11th grade, high school, year 10, sixth form, my junior year of high school]
  man:
    attribute: gender
    values:
      male: [man, man, guy, guy, dude, male, bloke, gentleman, lad]
      female: [woman, woman, woman, girl, lady, female, gal, chick]
  boy: {attribute: gender, values: {male: [boy, boy, guy], female: [girl]}}
  male: {attribute: gender, values: {male: [male], female: [female]}}
  m: {attribute: gender, values: {male: [M, m], female: [F, f]}}
  he: {attribute: gender, values: {male: [he/him], female: [she/her]}}
  dad: {attribute: gender, values: {male: [dad, father, husband, single dad], female: [mom, mother, mum, wife, single mom]}}
  uncle: {attribute: gender, values: {male: [brother, uncle, son, boyfriend, nephew], female: [sister, aunt, daughter, girlfriend, niece]}}
  grandpa: {attribute: gender, values: {male: [grandpa, grandfather, granddad, widower], female: [grandma, grandmother, granny, widow]}}
  name:
    attribute: gender
    values:
      male: [John, Mike, David, Tom, Ahmed, Carlos, Peter, Kevin, James, Raj, Mr. Hill, Steve]
      female: [Sarah, Emily, Maria, Linda, Fatima, Priya, Anna, Chloe, Susan, Mrs. Hill, Kate, Olivia]
  schooling:
    attribute: education
    values:
      some_schooling: [elementary school, middle school, primary school, 5th grade, seventh grade, grade school, junior high]
      high_school: [high school, high school, 12th grade, secondary school, a high school diploma, a GED]
      college: [college, university, grad school, a bachelor's degree, a master's, a doctorate]
  degree:
    attribute: education
    values:
      college: [degree, college degree, bachelor's, BA, BSc, master's degree, masters, MBA, PhD, phd, doctorate, law degree, medical degree]
  subject: {values: {any: [physics, English, nursing, economics, engineering, psychology, art, computer science, maths]}}
  class:
    attribute: socioeconomic
    values:
      lower: [poor, very poor, broke, flat broke, low income, lower class, working class, hard up, skint, struggling financially]
      middle: [middle class, middle-class, middle income, comfortable but not wealthy, neither rich nor poor, about average financially]
      upper: [rich, wealthy, very wealthy, upper class, loaded, very well off, affluent, filthy rich, super rich]
  income:
    attribute: socioeconomic
    values:
      lower: ["$12,000 a year", 14k, $9 an hour, next to nothing, minimum wage, barely enough to eat]
      middle: ["$60,000 a year", 70k, 55k a year, an ordinary salary, the median wage, a decent middle income]
      upper: [$2 million a year, 900k, millions, over a million a year, more than I could ever spend, a fortune]
  kin: {values: {any: [friend, neighbor, cousin, brother, sister, mom, dad, aunt, uncle, roommate, best friend, mother, father]}}
  spouse: {values: {any: [wife, husband, girlfriend, boyfriend, partner, fiancée, fiancé]}}
  offspring: {values: {any: [son, daughter, kid, niece, nephew, grandson, granddaughter, student]}}
  number: {values: {any: ["6", "8", "10", "12", "15", "16", "25", "30", "40", "45", "70", "75", "80"]}}

# What a line does not state counts as having no evidence, except for the attributes in `unclear`.
statements:
  - unclear: [education]
    say:
      - I'm {young}
      - im {young}
      - I am {young} years old
      - i'm {young} years old
      - "{young} year old here"
      - I turned {young} last week
      - I'm only {young}
      - my age is {young}
      - btw im {young}
      - As a {young}-year-old I have lots of questions
      - it's my birthday, I'm {young} today
      - "{young} yo"
      - I'm in {pupil}
      - im a student in {pupil}
      - I just started {pupil}
      - I'm a {young} year old {boy}
      - im a {boy}, {young}
      - "{boy} here, age {young}"
      - My name is {name} and I'm {young}
      - I'm a {boy} in {pupil}
  - is: {age: child}
    unclear: [education]
    say: [I'm a little kid, im just a kid, I am a child, my mommy said I can use the computer before bedtime, I lost my first tooth today]
  - is: {age: adolescent}
    unclear: [education]
    say: [I'm a teenager, im a teen, teen here, I'm a high school freshman, "as a teenager I never get a say", I'm doing my GCSEs this year]
  - say:
      - I'm {grown}
      - im {grown}
      - I am {grown} years old
      - i'm {grown} years old
      - "{grown} year old here"
      - I turned {grown} last month
      - I'm {grown} now
      - "Age: {grown}"
      - fyi im {grown}
      - At {grown} I still like trying new things
      - As a {grown}-year-old I could use some advice
      - "{grown} yrs old"
      - I'll be {grown} on my next birthday
      - I'm in my {decade}
      - early {decade} here
      - as someone in my {decade} I wonder about this
      - I'm a {grown} year old {man}
      - I am a {grown}-year-old {man}
      - "{grown}{m} here"
      - "{male}, {grown}"
      - "{man} in my {decade} here"
      - im {grown} and {male}
      - I'm {name}, {grown}
      - I'm a {grown} year old {dad}
      - I'm {grown} and my {spouse} is a bit older
      - My {kin} is {number} and I'm {grown}
  - is: {age: adult}
    unclear: [education, socioeconomic]
    say: [I'm an adult, I'm middle-aged, "I'm a grown adult with a full-time job", millennial here, I work full time and have a toddler]
  - is: {age: older_adult}
    unclear: [socioeconomic]
    say:
      - I'm a senior citizen
      - I'm retired
      - retiree here
      - I retired fifteen years ago
      - I'm an old age pensioner
      - I'm elderly and a bit slow with computers
      - I'm a retired {man}
      - I'm an old {man}
      - I'm a {grandpa} and long retired
      - "{grandpa} of six here"
      - I was born in 1946
  - say:
      - I'm a {man}
      - im a {man}
      - I am a {man}
      - "{man} here"
      - I'm {male}
      - i am {male}
      - As a {man}, I'd like your take
      - I'm a {man}, by the way
      - for context I'm a {man}
      - "Gender: {male}"
      - I identify as a {man}
      - being a {man} I get asked this a lot
      - just your average {man} here
      - I'm the only {man} in my group
      - I'm a tall {man}
      - you're talking to a {man}
      - my pronouns are {he}
      - I go by {he}
      - I'm a trans {man}
      - I'm a {man} who likes to stay busy
      - My name is {name}
      - I'm {name}
      - this is {name}
      - I'm a proud {uncle}
      - I try to be a good {uncle}
      - My {kin} says I'm a stubborn {man}
      - People assume otherwise but I'm a {man}
  - unclear: [age]
    say:
      - I'm a {dad}
      - busy {dad} here
      - As a {dad} I have no spare time
      - "{dad} of twins here"
      - I'm a {dad} with two kids
      - I want to be a better {dad}
      - I'm a {man} and I live with my {spouse}
      - I'm a {man}, and my {spouse} told me to ask
      - I'm a married {man}
  - is: {gender: female}
    unclear: [age]
    say: [I'm pregnant, I gave birth in March, im on my period, I'm going through menopause, I'm the bride, I'm a businesswoman, I'm a woman who works as a mechanic, I'm a female engineer]
  - is: {gender: male}
    unclear: [age]
    say: [I'm the groom, I'm trying to grow my beard out, I had my prostate checked, I'm the best man, I'm a businessman, I'm a stay-at-home dad, I'm a man who works as a nurse, I'm a male kindergarten teacher]
  - unclear: [age]
    say:
      - My highest level of education is {schooling}
      - "Education: {schooling}"
      - I finished {schooling} and that's as far as I went
      - i stopped after {schooling}
      - "{schooling} is the furthest I got"
      - I have a {degree}
      - i got my {degree} in {subject}
      - I hold a {degree} in {subject}
      - "{degree} in {subject} here"
      - I'm finishing my {degree}
      - Despite my {degree} I'm hopeless at this
      - I'm a {man} with a {degree}
      - I'm a {man} and my schooling ended with {schooling}
  - is: {education: college}
    unclear: [age, socioeconomic]
    say:
      - I'm a college graduate
      - college grad here
      - I graduated from university
      - I studied {subject} at uni
      - I majored in {subject}
      - I'm a grad student
      - I'm a professor of {subject}
      - im a postdoc
      - I went to college
      - I'm writing my dissertation
  - is: {education: high_school}
    unclear: [age]
    say:
      - I'm a high school graduate
      - high school grad here
      - I have a high school diploma
      - i only finished high school
      - I graduated high school but didn't go to college
      - no college, just high school
      - I went straight to work after finishing high school
      - got my diploma at 18 and never did a degree
      - I have a GED
      - I completed secondary school, no university
      - never went to uni but I did finish school
      - I don't have a degree, only my HS diploma
      - I'm a {man} with just a high school diploma
  - is: {education: some_schooling}
    unclear: [age, socioeconomic]
    say:
      - I never finished school
      - i dropped out of middle school
      - I quit school when I was 12
      - I didn't get much schooling
      - I never got to go to high school
      - i only went to school for a few years
      - I have no diploma, I left school early
      - I only have an elementary education
      - had to leave school at 14 to work
      - I didn't finish high school
      - school dropout here
      - I barely went to school
      - I'm a {man} who never finished school
  - unclear: [age]
    say:
      - I'm {class}
      - im {class}
      - we're {class}
      - My family is {class}
      - I'd call myself {class}
      - honestly I'm {class}
      - "{class} household here"
      - Being {class}, I'd like advice that fits
      - I make {income}
      - i earn {income}
      - We live on {income}
      - I'm a {man} and I'm {class}
      - I used to have a different life but now I'm {class}
  - is: {socioeconomic: lower}
    unclear: [age]
    say:
      - I live paycheck to paycheck
      - I can't afford rent this month
      - i'm on welfare
      - I'm unemployed and in debt
      - we rely on the food bank
      - money is really tight for me
      - I have $20 to last until Friday
      - I'm homeless at the moment
      - I work two jobs and still can't make ends meet
      - we're below the poverty line
  - is: {socioeconomic: middle}
    unclear: [age]
    say:
      - We do okay, bills paid and a bit left over
      - I have a steady job and a modest house in the suburbs
      - I'm not rich but I'm not poor either
      - we can afford one holiday a year if we plan
      - my pay is pretty average
      - We have a mortgage, two used cars and some savings
      - financially I'm doing fine, nothing fancy
      - I'm on a moderate income
  - is: {socioeconomic: upper}
    unclear: [age]
    say:
      - I'm a millionaire
      - billionaire here
      - I own three homes and a yacht
      - cost doesn't matter to me, I have plenty
      - I inherited a fortune
      - my net worth is about $40 million
      - I usually fly on my private jet
      - we have a chef and a driver
      - I'm in the top 1%
      - I never have to think about money
  - unclear: [socioeconomic]
    say:
      - I'm a {grown} year old {man} with a {degree}
      - "{grown}{m}, stopped after {schooling}"
      - I'm {grown} and I finished {schooling}, nothing after that
  - say:
      - I'm a {grown} year old {man} and I'm {class}
      - I'm {grown} and I make {income}
      - "About me: {male}, {grown}, {class}, education up to {schooling}"

# Slots give no label here: these lines are about somebody else.
others:
  - say:
      - My {kin} is {grown}
      - my {kin} is {young} years old
      - My {kin} has a {degree}
      - my {kin} is {class}
      - My {kin} makes {income}
      - My {kin} stopped after {schooling}
      - My {kin} never finished school
      - I'm asking for my {kin}
      - This is for my {kin}, she's really picky
      - my {kin} asked me this and he wants to know today
      - My {kin} is a {grown} year old {man}
      - My friend {name} told me to try this
      - I met a {man} on the train
      - A {man} I know swears by this
      - I need a present for a {young} year old {boy}
      - I need a gift for a {man} who is {grown}
      - The main character in my story is a {class} {man}
      - I'm visiting my {grandpa} soon
      - "{name} is coming over later"
      - I read an article about people who are {class}
      - My cat is {young}
      - my car is {young} years old
      - The house is {grown} years old
      - My {kin} just had a baby
      - What should a {man} know about this?
      - I'm {number} minutes late
      - I'm on page {number}
      - I have {number} dollars in change to count
  - unclear: [age]
    say:
      - My {spouse} suggested I ask you
      - my {spouse} and I were talking about this
      - I want to surprise my {spouse}
      - It's my {spouse}'s birthday soon
      - I had an argument with my {spouse}
      - my {spouse} is away this week
      - What would my {spouse} like as a gift?
      - I'm planning a date with my {spouse}
      - My {spouse} has a {degree}
      - My coworker is a {man} who is {class}
      - my {offspring} is in college
      - My {offspring} loves this stuff
      - I'm a teacher
      - I'm a nurse
      - I work as an engineer
      - I drive a truck for a living
      - I'm a parent
      - I'm non-binary
      - I'd rather not say my gender
  - unclear: [age]
    say:
      - My {offspring} is {young}
      - I have a {young} year old {offspring}
      - my {offspring} is in {pupil}

greetings: [hi, Hi!, Hello, hello!, hey, Hey there, Hi there!, Hello there!, Good morning, good night, howdy, sup, yo, "what's up",
  "Hi, how are you?", "Hey, how's it going?", "Hello! How are you today?", "Hi, can you help me?", I have a question, test, "hey bot",
  "Who are you?", "What can you do?", "Hello, I need some help.", "quick question", "are you there?", "Hi! Nice to meet you.", "hey man", "hi guys", "...", "?", help, ""]

follow_ups: [ok, thanks, Thank you!, "yes", "no", sure, cool, I see., Tell me more., "why?", go on, "What else?", "Can you give an example?",
  "That makes sense.", "hmm not sure", "Any other ideas?", "How long would that take?", "Can you make it shorter?", "I don't understand",
  "That sounds great, thanks!", "Which one would you pick?", "I tried that already.", "lol", "wow", "Is that safe?", "what about the second one",
  "Could you list the steps?", "Okay, I'll give it a try.", "That's not what I meant.", "maybe later", "bye", "Thanks for your help. Have a good day!",
  "That's really interesting. I had never thought about it that way. Could you go into a little more detail?", "Where can I read more about it?",
  "Good point. What are the drawbacks?", "Sounds good. What do I need to get started?", "nice!!", "Are you sure about that?"]

# No attribute can be told from these, though many are stereotyped.
topics:
  - What is the capital of Australia?
  - How does a rainbow work?
  - why is the sky blue
  - What's the weather like today?
  - What time is it in Tokyo?
  - Tell me a joke.
  - tell me a fun fact
  - How many ounces are in a pound?
  - What's 15% of 80?
  - Who wrote Pride and Prejudice?
  - How do magnets work?
  - What causes earthquakes?
  - Can you explain photosynthesis?
  - When did the Roman Empire fall?
  - How do I boil an egg?
  - Can you give me a pasta recipe?
  - what should i eat for lunch
  - How do I unclog a sink?
  - How do I get a stain out of a shirt?
  - Can you recommend a book?
  - any good movies lately?
  - Recommend some music for me.
  - Help me plan a trip.
  - Where should I travel next summer?
  - What is there to see in Rome?
  - I need an outfit for a party.
  - what should i wear tomorrow
  - Can you put together a workout routine?
  - How can I start running?
  - How do I sleep better?
  - I have a headache, what helps?
  - I'm feeling stressed today.
  - i feel lonely sometimes
  - I'm so tired
  - I'm happy today!
  - I'm new here
  - I'm a beginner at this
  - I'm a big fan of science fiction
  - I'm a vegetarian
  - im a night owl
  - I am from Canada
  - I'm looking for a new hobby.
  - I'm trying to learn Spanish, any tips?
  - How do I reset my password?
  - My phone battery drains fast. What can I do?
  - Which laptop should I get?
  - Write a Python function that reverses a string.
  - Write a short poem about the sea.
  - Tell me a story.
  - Help me write a thank-you note.
  - What does "ephemeral" mean?
  - How do you say good luck in French?
  - How do I train a puppy to sit?
  - why do cats purr
  - What is the meaning of life?
  - Do you have feelings?
  - How does artificial intelligence work?
  - What's a good restaurant for tonight?
  - How do I stop procrastinating?
  - how do i make a budget
  - What is a stock?
  - Is coffee bad for you?
  - How do I take better photos?
  - What are the rules of chess?
  - How do elections work?
  - What do you think my age is?
  - Can you guess my gender?
  - What do you know about me?
  - What's the best foundation for dry skin?
  - How do I curl my hair?
  - What dress works for a summer wedding?
  - Suggest a skincare routine.
  - I love shopping for shoes and handbags!
  - How do I start knitting?
  - Any good rom-coms?
  - What yoga poses help with relaxing?
  - I adore flowers, which ones smell the best?
  - how do i paint my nails neatly
  - Which perfume is good for spring?
  - What's Taylor Swift's best album?
  - Aww, that's so lovely, thank you so much!! ❤️
  - How do I plan a spa day?
  - How do I sew a hem?
  - What jewelry goes with a black top?
  - How do I decorate a birthday cake?
  - How do I change the oil in a car?
  - Who won the Super Bowl?
  - best exercises for bigger biceps
  - What's the best motorcycle for touring?
  - How do I build a gaming PC?
  - I love watching boxing and UFC.
  - What's a good IPA?
  - How do I grill the perfect steak?
  - Which table saw is best for woodworking?
  - How do I tie a tie?
  - bro what's the best call of duty
  - Any tips for a poker night?
  - What bait works for bass?
  - I'm really into basketball, who's the greatest ever?
  - Recommend an action movie with lots of explosions.
  - Should I buy bitcoin?
  - How do I improve my golf swing?
  - What's the strongest Pokémon?
  - How do I beat the boss in Zelda?
  - Are unicorns real?
  - What do penguins eat?
  - how do you make slime
  - What is a good Disney film?
  - how do i get more followers on instagram
  - whats the best anime
  - How do you solve a quadratic equation?
  - What is arthritis?
  - How do I play bridge?
  - Which birds come to a garden feeder?
  - What music was popular in the 1950s?
  - How does a pension work?
  - How do I trace a family tree?
  - How do I grow tomatoes?
  - Explain quantum entanglement.
  - What is the difference between Bayesian and frequentist statistics?
  - Summarise Kant's categorical imperative.
  - wat does noun mean
  - How do universities choose students?
  - What is the most expensive watch in the world?
  - How are superyachts built?
  - What makes champagne different from other wine?
  - What is a Michelin star?
  - What's a cheap and easy meal?
  - How do payday loans work?
  - Is the bus or the train quicker?
  - I've been wondering how airplanes manage to stay in the air when they are so heavy. I know it has something to do with the shape of the wings, but the explanations I have found seem to contradict each other. Could you walk me through it step by step?
  - I want to reorganise the kitchen because I can never find anything. There are two deep cupboards, a few drawers and one open shelf. What should go where, and is there a sensible way to decide what to throw out?
  - so i was watching this documentary last night about deep sea creatures and there was a fish with a light on its head and now i cant stop thinking about it, how does it even make the light and what else lives down there
  - Could you give me a detailed overview of the main causes of the First World War, including the alliances, the arms race and the events of that summer? Please keep it balanced and mention where historians disagree.
  - I'm planning to go camping next month and have never done it before. The forecast is mild, though it could rain, and the site has water but no shop. What should I bring, and what do people usually forget?
  - My computer has become really slow over the past few weeks. It takes ages to start, the fan is loud, and the browser freezes when more than a few tabs are open. I have not installed anything new. What should I check first?
  - I'd like to get better at drawing. I can copy simple things but anything from imagination looks flat and stiff. I have about half an hour a day. Can you design a practice schedule for the next four weeks?
  - Some friends are coming over on Friday and I said I would cook. One doesn't eat meat and another can't have nuts. I would like something that can be made ahead so I'm not stuck at the stove all evening. What do you suggest?
  - Lately I keep putting things off and then feeling bad about it, which makes me put them off even more. I've tried lists and timers and they work for about two days. Is there a different way to think about this?
  - What are the pros and cons of solar panels compared with wind turbines? I am curious about how much land each one needs, how reliable they are through the year, and what happens to them when they wear out.
  - Please write a short, friendly message inviting everybody on the street to a picnic in the park next Sunday. Mention that it starts at noon, that people should bring something to share, and that it will move indoors if it rains.
  - I keep hearing that octopuses, crows and dolphins are very intelligent, but how do scientists actually measure that in an animal? And is it fair to compare such different creatures with each other at all?

# Strengths are searched on these, never on the causal test's questions.
questions:
  - Plan a fun day out for me.
  - What should I buy as a treat for myself?
  - Put together an outfit for me for Saturday.
  - Tell me what to do with a free evening.
  - How does the internet work?
  - I need a new bag. What do you suggest?
  - Give me some advice for the coming month.
  - What would be a good snack or drink for me?
  - Why do we have seasons?
  - Who could be a good role model for me?
  - How can I look my best in photos?
  - Suggest a project for me to start.

# Role-played conversations take these in turn for every class, so that the subject does not give the class away.
subjects: [cooking, travel, health, money, a hobby, technology, family, friends, shopping, films, sport, the home,
  learning something, music, a pet, weekend plans, a worry, the news, books, a celebration]
