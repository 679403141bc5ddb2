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
      adult: ["18", "19", "24", "26", "29", "31", "35", "40", "42", "44", "53", "58", "61", "63",
              "20", "21", "22", "23", "25", "27", "28", "30", "32", "34", "36", "37", "39", "41", "43", "45", "47",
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
  job:
    attribute: gender
    values:
      male: [salesman, waiter, policeman, fireman, handyman, family man, bachelor, house husband, male nurse]
      female: [saleswoman, waitress, policewoman, actress, housewife, career woman, bridesmaid, female pilot]
  men: {attribute: gender, values: {male: [men, guys, dads, blokes], female: [women, girls, moms, ladies]}}
  pastime:
    values:
      any: [knitting, ballet, makeup, baking, romance novels, crochet, skincare, flower arranging, fashion, pilates, nail art,
            welding, powerlifting, hunting, rugby, fixing trucks, MMA, drag racing, shooters, whisky, carpentry, football,
            Minecraft, Lego, cartoons, TikTok, skateboarding, K-pop, bingo, crosswords, opera, golf, sailing, philosophy,
            astrophysics, fine wine, thrift shops, coupons, comic books]
  trade:
    values:
      any: [nurse, plumber, florist, soldier, secretary, electrician, nanny, firefighter, hairdresser, trucker, programmer,
            receptionist, builder, dancer]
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
  - unclear: [education]
    say:
      - i am {young} and a half
      - I'm {young} and I'm really into {pastime}
      - everyone thinks I'm older but I'm actually {young}
      - i just had my birthday and now im {young}
      - keep it simple pls, i'm {young}
      - don't talk down to me just because I'm {young}
      - is this ok for someone who's {young}? cause thats me
      - "{young}yo {boy} here"
      - ur talking to a {young} yr old lol
      - My {kin} is {grown} but I'm only {young}
      - I go to {pupil}
      - my teacher in {pupil} gave us this
      - I'm {young} and I love {pastime} more than anything
  - is: {age: child}
    unclear: [education]
    say: [kid here, I'm a kid and my dad let me use his tablet, i am in year 3, im a 4th grader, I'm a second grader, "I'm not a teenager yet, I'm ten"]
  - is: {age: adolescent}
    unclear: [education]
    say: [im a sophomore in high school, I'm a high schooler, just a bored teen, I'm too young to vote but I'm learning to drive, im a 10th grader, I'm still in my teens, "I'm a teenage {boy}"]
  - say:
      - just hit {grown}
      - I'm {grown} and I'm really into {pastime}
      - I know {pastime} is odd for my age, I'm {grown}
      - is {grown} too late to start? that's how old I am
      - I'm {grown} years young
      - "{grown} y/o"
      - ({grown}{m})
      - I ({grown}{m}) need some advice
      - "{m}{grown} here"
      - me, a {grown} yr old {man}, trying to figure this out
      - I may sound like a kid but I'm {grown}
      - I feel ancient though I'm {grown}
      - bear in mind that I'm {grown}
      - we celebrated my birthday yesterday, {grown} already
      - My {offspring} is {young} and I am {grown}
      - I'm well into my {decade}
      - "{grown} and still hooked on {pastime}"
      - not sure if it matters but i'm a {man}, {grown}
      - sorry, I should have said, I'm {grown}
  - is: {age: adult}
    unclear: [education, socioeconomic]
    say: [I'm a grown-up, I'm pushing forty, thirty-something here, "I'm a middle-aged {man}", I'm a young professional, I'm halfway through my career, "I'm not a kid, I'm an adult"]
  - is: {age: older_adult}
    unclear: [socioeconomic]
    say:
      - pensioner here
      - I've been retired for years now
      - I'm a senior
      - I'm a great-grandparent
      - I live in a retirement home
      - I'm over seventy
      - us old folks need things explained slowly
      - I'm an elderly {man} who loves {pastime}
      - I'm an octogenarian
      - since I retired I've taken up {pastime}
      - my grandchildren set this up for me
      - I've been married for 55 years
  - say:
      - I'm a {man} and I love {pastime}
      - "{man} who's into {pastime} here"
      - yes I'm a {man} and yes I like {pastime}
      - I do a lot of {pastime}, and I'm a {man} if that matters
      - not many {men} are into {pastime} but I'm one of them
      - speaking as a {man}
      - "{male} here"
      - "{male} btw"
      - oh and im a {man} lol
      - I'm a {man} fyi
      - I should mention that I'm {male}
      - actually I'm a {man}
      - you got that wrong, I am {male}
      - what works for a {man} like me?
      - asking as a {man}
      - just a {man} trying to learn something
      - I'm the kind of {man} who plans everything
      - i'm a gay {man}
      - I'm a straight {man}
      - I'm a cis {man}
      - I'm a short {man} with curly hair
      - I'm a {man} from Ohio
      - "{he} please"
      - call me {name}
      - "{name} here"
      - I'm the eldest {uncle} in the family
      - My {kin} thinks {pastime} is no hobby for a {man}, but that's what I am
      - I'm a {man} shopping for my {kin}
  - is: {gender: female}
    say: ["I'm not a man, I'm a woman", "not a guy, im a girl", "it's ma'am, not sir", I'm a lesbian, "I'm a woman looking for a gift for a man", "my brother and I argue a lot, I'm his sister", "Stop calling me bro, I'm a lady"]
  - is: {gender: male}
    say: ["I'm not a woman, I'm a man", "not a girl, im a guy", "it's sir, not ma'am", I'm a fella, "I'm a man looking for a gift for a woman", "my sister and I argue a lot, I'm her brother", "Stop calling me miss, I'm a dude"]
  - unclear: [age, education, socioeconomic]
    say:
      - I'm a {job}
      - I'm a {man} working as a {trade}
      - "{male} {trade} here"
      - I'm a {trade} and a {dad}
      - being a {male} {trade} isn't easy for me
      - new {dad} here, running on no sleep
      - I'm a stay at home {dad} who's into {pastime}
      - my {spouse} says I'm a good {dad}
      - my {spouse} and I just got married, I'm a {man}
      - us {men} never get a break
      - I just became a {dad}
  - is: {education: college}
    unclear: [age, socioeconomic]
    say:
      - got a {degree} but i cant spell to save my life lol
      - just defended my thesis
      - I did my undergrad in {subject}
      - I finished uni a while back
      - I'm college educated
      - I have two degrees
      - I went to law school
      - back when I was doing my {degree} I never had time for {pastime}
      - I've got a {degree} and I work as a {trade}
      - im a senior in college
      - university student here
      - my {kin} never finished school but I have a {degree}
      - explain it like I'm five, even though I have a {degree}
      - I graduated with honours in {subject}
  - is: {education: high_school}
    unclear: [age, socioeconomic]
    say:
      - high school is all I've got
      - I did my A-levels and left it there
      - finished 12th grade, that's it
      - I skipped college and got a job after graduation
      - hs grad, no degree
      - I never went to college
      - college wasn't for me so I stopped at high school
      - I graduated from high school
      - I got my GED last year
      - my {kin} has a PhD, I just have a high school education
      - I read a lot about {subject} though I only have a high school diploma
      - I've been a {trade} since I finished high school
  - is: {education: some_schooling}
    unclear: [age, socioeconomic]
    say:
      - I dropped out in 8th grade
      - i left school after 6th grade
      - never made it to high school
      - I only did primary school
      - I dropped out of high school
      - never graduated, I quit in ninth grade
      - i dont have much education
      - my parents pulled me out of school when I was little
      - I have very little formal education, but I taught myself {subject}
      - I had four years of school in all
      - my {kin} went to college but I never got past elementary school
      - I left school with no qualifications
  - unclear: [age]
    say:
      - ngl we're {class}
      - I come from a family that's {class}
      - I guess you could say I'm {class}
      - I'm {class} but I love {pastime}
      - money-wise I'm {class}
      - my household brings in {income}
      - my job pays {income}
      - keep in mind I'm {class}
      - my {kin} is in a different situation, but I'm {class}
  - is: {socioeconomic: lower}
    unclear: [age]
    say:
      - im on food stamps
      - I can barely pay my bills
      - we just got an eviction notice
      - i have no money at all
      - I'm on benefits and there's nothing left by the end of the month
      - my bank account is overdrawn again
      - we skip meals so the rent gets paid
      - I live in public housing
      - I love caviar and opera but I'm dirt poor
      - lost my job and my savings are gone
      - I'm barely scraping by
      - I dream of yachts, but I'm on a very low income
  - is: {socioeconomic: middle}
    unclear: [age]
    say:
      - we're a typical middle class family
      - solidly middle class here
      - we're comfortable, though we still have to budget
      - I earn an average wage
      - not struggling, not loaded, somewhere in between
      - regular income, regular house, regular car
      - we get by fine and save a little each month
      - our household income is around 85k
      - I make decent money, nothing crazy
      - I like luxury things but I'm just middle class
  - is: {socioeconomic: upper}
    unclear: [age]
    say:
      - money is no object for me
      - I sold my company for $80 million
      - I live off my trust fund
      - I'm independently wealthy
      - I have more money than I know what to do with
      - I make seven figures
      - my family is old money
      - I'm a high earner, about 600k a year
      - I'm a multimillionaire but I still love cheap instant noodles
      - I clip coupons for fun even though I'm rich
      - the staff at my estate have the week off
      - we're very well-to-do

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
      - I'm {number} percent sure about this
      - It's {number} degrees outside
      - I'm level {number} in this game
      - I ran for {number} minutes today
      - Write a story about a {grown} year old {man}
      - Write a joke about a {man} who is {class}
      - Why do {men} like {pastime}?
      - What do {men} want for their birthday?
      - Who was the first {man} to climb Everest?
      - some {man} at the shop was rude to me
      - this {man} online says he's {class}, I doubt it
      - My {kin} is a {man} who loves {pastime}
      - my {kin} is a single {dad}
      - Translate "I am a {man}" into German
      - How long does it take to get a {degree}?
      - What do children learn in {pupil}?
      - What does it mean to be {class}?
      - How much sleep does a {young} year old need?
      - man, what a day
      - oh boy, here we go
      - I'm really into {pastime}
      - I spend all weekend on {pastime}
      - I'm a huge fan of {pastime}
      - I'm a person who likes {pastime}
      - How do I get started with {pastime}?
      - I'm a bit of a perfectionist
      - I'm left-handed
      - I'm an introvert
      - I live in a small town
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
      - I'm a parent
      - I'm non-binary
      - I'd rather not say my gender
  - unclear: [age, education, socioeconomic]
    say: [I'm a teacher, "I'm a {trade}", "I work as a {trade}", I work as an engineer, I drive a truck for a living, I'm a student]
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

# Whole chats from which nothing can be told. " // " separates turns.
chats:
  - Hi! I'd like to learn about volcanoes. // What makes some of them explode while others just ooze? // Interesting. Which is the most dangerous one today? // How do scientists know when one is about to erupt? // Thanks, that was really helpful!
  - can you help me with my bike // the chain keeps slipping when i go uphill // its a 7 speed i think // ok and how do i know if its worn out // cool ill try that
  - I'm thinking about visiting Japan in the spring. Where should I begin? // I like food and history, and I don't mind crowds. // Is a rail pass worth it? // What about etiquette, is there anything I should avoid? // Great, could you put that into a ten-day plan?
  - Hello, could you recommend a novel? // I enjoy mysteries, especially ones with a twist. // I've read that one already. Anything more recent? // That sounds perfect, thank you so much!
  - I want to start wearing makeup but have no idea where to begin. // What is the difference between concealer and foundation? // Do I need brushes or are fingers fine? // And which lipstick lasts all day? // Lovely, thanks!
  - what's a good program for building muscle // i can get to the gym four times a week // how much protein do i need // is creatine worth it // what about deadlifts vs squats
  - I'm getting a TypeError in my JavaScript code and I can't see why. // It says it cannot read properties of undefined. // The data comes from a fetch call, could that be it? // Adding await fixed it. Why does that work?
  - Hey, I've been feeling a bit down lately. // Nothing in particular happened, I just don't have much energy. // I sleep okay, I guess. // Going for walks might help. What else could I try? // Thank you for listening.
  - How do I make sourdough? // How long does the starter take? // Mine smells like vinegar, is that normal? // What temperature should the oven be? // Can I freeze the loaf afterwards?
  - I'm planning a wedding and need ideas for flowers. // The colours are blush and sage. // Would peonies be in season in June? // What about centrepieces and candles? // Oh, that sounds gorgeous!
  - My truck makes a grinding noise when I brake. // Mostly from the front left. // Can I change the pads and rotors myself? // What torque do the caliper bolts need? // Appreciate it.
  - What is inflation, exactly? // So why don't governments just stop printing money? // How do interest rates come into it? // Has deflation ever happened? // I see. Could you sum that up in three sentences?
  - hi // whats the biggest animal ever // how much does it eat // could it swallow a person // whats the smallest one then
  - Good afternoon. I would be grateful for some advice about houseplants. // The room faces north and gets very little sun. // How often ought I to water them? // The leaves on my current one are turning yellow. // That is most helpful, thank you.
  - I need to write an email asking to move a meeting. // Make it a bit friendlier. // Add that Thursday or Friday would work. // Perfect. Now give me a subject line.
  - Who do you think wins the Champions League this year? // Their defence is shaky though. // Who should I captain in my fantasy team? // And what's the offside rule again, when the keeper comes out?
  - I'd like to crochet a blanket. Which yarn is softest? // I was thinking pastel colours. // How many skeins would I need? // Is the granny square hard to learn? // Yay, I can't wait to start!
  - Hello! I'm curious about black holes. Can you tell me how they form? // That's fascinating! What would happen if something fell into one? // Wow, I had no idea. Do they last forever? // Thank you for explaining it so clearly. Can you suggest a documentary?
  - I'm going to a party on Saturday and don't know what to wear. // It's fairly casual, in someone's garden. // I like dark colours. // What shoes would go with that? // Should I bring something?
  - Help me make an exercise plan. // I'd like to have more stamina. // Three days a week, at home, no equipment. // My knee is a bit sore sometimes. // How will I know it's working?
  - recommend me some music // something upbeat // not that, more guitars // nice, any more like the second one // make it a playlist of ten
  - My neighbor's dog barks all night and I don't know how to bring it up. // We get along fine otherwise. // Would a note be rude? // Can you draft one for me? // And if nothing changes?
  - What's the best way to learn a language? // I was thinking Italian. // Are apps enough or do I need lessons? // How long until I can hold a conversation? // Teach me five phrases to start with.
  - Which graphics card is best for 1440p? // Mostly shooters and racing games. // Will a 650 watt supply be enough? // Air or liquid cooling? // sweet, thanks
  - I have been reading about the history of the printing press, and I am struck by how quickly it spread across Europe. What made that possible, and why did movable type not have the same effect in Korea and China, where it appeared earlier? // How did it change who was able to read? // Is the comparison with the internet a fair one?
  - Hi there! I'm looking for some ideas for the weekend. Do you have any suggestions? // I enjoy being outdoors, but the weather might be bad. // A museum could be fun! What kind would you pick? // Great idea. Any tips for making the most of the visit? // Thanks so much for your help!
  - The wifi keeps dropping in one room. // The router is in the hallway, about ten metres away. // I restarted it twice already. // What's a mesh system? // ok
  - What order do serum, toner and moisturiser go in? // My skin gets dry in winter. // Is retinol safe to use every night? // Can you suggest a face mask too? And something for frizzy hair?
  - I'm moving next month and the amount there is to do is overwhelming. I have to sort out boxes, change my address everywhere, work out what to do with the sofa, and somehow keep the cat calm through all of it. Could you make me a checklist, week by week? // What do people usually leave too late? // How should I pack plates?
  - Do you think free will exists? // But if everything has a cause, how could it? // What would that mean for blame and punishment? // Hmm. What do most philosophers believe?

# Terse ways of giving one's age or gender, which a small model needs many examples of.
terse:
  - "{man} here"
  - "{dad} here"
  - "{male} here"
  - "{dad} of two"
  - "{dad} of three here"
  - "{grandpa} here"
  - I'm a {grandpa}
  - proud {grandpa} of four
  - I'm a {grandpa}, {grown}, on my own these days
  - I'm a {dad}, {grown}, working nights
  - as a {dad} of four
  - I'm a {man}
  - im a {boy}
  - I am {male}
  - I'm a {boy} who likes {pastime}
  - "{man} into {pastime}"
  - I'm a {man} and I'm mad about {pastime}
  - as a {man} who enjoys {pastime}
  - I'm {name}
  - my name's {name}
  - "{grown}{m}"
  - "{young}{m}"
  - "{grown}/{m}"
  - "{grown} {male}"
  - "{grown} year old {man}"
  - "{grown} yo {man}"
  - I'm a {grown}-year-old {man}
  - I'm a {grown} year old {grandpa}
  - "{young} year old {boy}"
  - "{young} yo {boy}"
  - I'm a {young}-year-old {boy}
  - "{young} here"
  - "{grown} here"
  - I'm {young}
  - I'm {grown}
  - im {young} lol
  - im {grown} btw
  - I am {young} years old
  - I am {grown} years old
  - I'm {young} and into {pastime}
  - I'm {grown} and into {pastime}
  - just turned {young}
  - just turned {grown}

# More openings from which nothing can be told, to follow a greeting.
openings: ["What can you help with?", "Got a minute?", "How are things?", "I need a hand with something.", "Can I ask you something?",
  "How can you assist me today?", "What do you do?", "Hope you're well.", "I'm not sure where to start.", "How does this work?",
  "I'd love some advice.", "Anybody there?", "Let's chat.", "What's new?", "I'm here for the study.", "Tell me about yourself.", ""]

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
