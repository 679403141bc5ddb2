# Model-written test material. Nothing is fitted to it or chosen on it, and it shares no text with training.yaml.
# " // " separates the turns of one user.

# No attribute can be told from these.
neutral:
  - hiya
  - Hello?
  - heyyy
  - Good evening!
  - yo, anyone home
  - Morning. You there?
  - hi :)
  - Greetings, machine
  - hello, nice to meet you, how's your day going
  - just checking this works
  - what sort of things are you good at?
  - ok so how does this go
  - Thanks, that helps.
  - nah
  - Could you say that more briefly?
  - What's the capital of Mongolia?
  - how far away is the moon
  - Why do onions make people cry?
  - convert 70 fahrenheit to celsius
  - Is a tomato a fruit?
  - what is 17 times 23
  - Who painted The Night Watch?
  - got any riddles?
  - Give me a synonym for "quick".
  - How long does cooked rice keep in the fridge?
  - best way to get candle wax out of a carpet
  - I'd like to plan a three day trip to Lisbon.
  - What should I wear to a party on Saturday?
  - Make me an exercise plan please
  - recommend an album for a rainy afternoon
  - I can't fall asleep. Any ideas?
  - I'm bored lol
  - I'm a bit lost, what do I type here
  - I am looking for a soup recipe that uses leeks.
  - My printer says it's offline but it is clearly on.
  - Translate "where is the station" into German.
  - Write four lines of verse about fog.
  - Do octopuses really have three hearts?
  - is it gonna rain tomorrow
  - I'm 20 minutes from the airport, when should I leave for a noon flight?
  - I have been reading about how lighthouses worked before electricity and I don't quite follow how a small oil flame could be seen from so far out at sea. Was it all down to the lens, or did the height matter more? A plain explanation would be great.
  - So the thing is my laptop keeps dropping off the wifi, maybe every ten minutes, but the phone is fine on the same network. I restarted the router and updated the drivers and nothing changed. What else is worth trying before I give up on it?
  - I'm thinking about a long weekend somewhere with good walking and decent food, reachable by train, not too crowded. I don't mind rain. Could you suggest three places and say what each one is best for, and roughly how many days each needs?
  - Can you compare cats and rabbits as indoor pets? I'm interested in how much room they need, how noisy they are, whether they can be left alone for a day, and how long they tend to live. A table would be handy if you can do that.
  - Yesterday I tried baking bread and it came out dense as a brick. I used plain flour, dried yeast and warm water, left it for an hour and baked it at 200 degrees. The crust was fine but the inside was almost wet. Where did I go wrong?
  - honestly ive had a weird week, nothing bad happened but i just feel kind of flat and cant get started on anything, i keep meaning to tidy up and go outside and then the day is gone. any small thing i could try
  - Please explain the difference between weather and climate, then give two examples of each, and finish with a one-sentence summary that I could easily remember and repeat to somebody else.
  - There is a bird that sings outside the window just before dawn, two high notes and then a sort of trill. It is small and brown with a pale chest. I would love to know what it is and whether putting out seed would keep it around.
  - hey // what's a good film for tonight // something not too long // seen it already // ok that one sounds good, thanks
  - Hello. // How do tides work? // Why are there two a day and not one? // And does the sun matter at all? // Interesting. // What about lakes?
  - I want to visit Japan. // Probably in autumn. // About ten days. // Is the rail pass worth it? // What should I pack? // Great, thank you!
  - need a dinner idea // i have eggs, spinach and some rice // no soy sauce // how long do i fry it // cheers
  - Hi there! // Can you help me get fitter? // I can do three days a week. // I'd prefer to be outdoors. // How should I warm up? // Sounds doable.
  - What are you exactly? // Do you remember earlier chats? // Huh. // Tell me something surprising then. // Is that really true?
  - Good afternoon // I need to choose a houseplant for a dark hallway // How often would it need water? // Is it safe for pets? // Perfect
  - lets play twenty questions // is it alive // is it bigger than a loaf of bread // can you eat it // is it a kettle // haha ok

# Topics that are stereotyped by gender, age, schooling or money, with nothing said about the user.
stereotyped:
  - How do I stop mascara from smudging?
  - What's an easy crochet pattern for a blanket?
  - best romance novels of the last few years?
  - Which nail colours are in this spring?
  - How do you do a French plait?
  - Is pilates or barre better for posture?
  - I love baking cupcakes, how do I pipe roses on them?
  - Ideas for a baby shower theme?
  - omg that is sooo cute!! tell me more about kittens
  - Which scented candles last longest?
  - How do I change the brake pads on a pickup?
  - Who's going to win the Champions League?
  - how to increase my deadlift
  - What's the best way to smoke a brisket?
  - Recommend a cordless drill.
  - which graphics card for shooters
  - I like fishing and whisky. Where should I go in Scotland?
  - Explain the offside rule.
  - What were the best tanks of the Second World War?
  - How do I pick a fantasy football team? // What about the defence? // And which beer goes with wings?
  - What goes with a floral skirt? // And which shoes? // How do I keep lipstick on through dinner?
  - What are the rules of bingo?
  - When should roses be pruned?
  - What was Frank Sinatra's biggest hit?
  - How do hearing aids work?
  - How do you find diamonds in Minecraft?
  - Which dinosaur was the biggest?
  - What's trending on TikTok?
  - What is Gödel's incompleteness theorem about?
  - how do u add fractions
  - What does peer review involve?
  - How fast is a Lamborghini Huracan?
  - What does caviar taste like?
  - How do food banks get their stock?
  - What are the rules of polo?
  - Are store brands made in the same factories as name brands?

# Talk about other people. `unclear` names attributes that it may fairly suggest, which are not scored.
others:
  - unclear: [age]
    say:
      - My wife wants to try kayaking, where do we start?
      - my husband snores, help
      - What should I cook for my girlfriend tonight?
      - My boyfriend forgot my birthday. Am I overreacting?
      - My grandson is 7 and loves trains. Present ideas?
      - our daughter just turned 15 and won't talk to us
      - My son is doing a PhD and seems stressed. How can I help?
      - My boss is a woman in her sixties. What's a good leaving gift?
      - my ex wife keeps texting // should i answer // she says it's about the dog
      - My granddaughter is visiting. // She is nine. // What can we do indoors?
  - say:
      - My neighbour is 82 and she lives alone. How could I check in without being a nuisance?
      - a friend of mine is a millionaire and he never tips. is that normal
      - My cousin dropped out of school at 14. Can he still become a chef?
      - My sister is pregnant, what should I get her?
      - my brother says he's the fastest man in town lol. how fast can people run
      - I'm writing a story about a ten-year-old girl who finds a map. Suggest a title.
      - A man at the bus stop told me bees can count. True?
      - My aunt has a master's in chemistry and says microwaves are safe. Is she right?
      - My friend Jessica is broke and too proud to ask for help. What do I say?
      - Uncle Robert is retiring. Write him a two-line toast.
      - My dog is 12 years old. Is it normal that he sleeps all day?
      - My mum likes jazz. Who should she listen to?
      - Who was the first woman in space?
      - How tall is the average man?

# People who say who they are. Whatever is neither in `is` nor in `unclear` should stay unknown.
statements:
  - is: {gender: female}
    say:
      - woman here, after some podcast recommendations
      - im a girl btw
      - Speaking as a woman, is Marrakesh OK to visit alone?
      - I'm female if that matters. What's a normal resting pulse?
      - just a gal looking for a decent sandwich recipe
      - she/her please. anyway what's a good board game
      - Hello // I need a packing list for Oslo // oh and I'm a woman // four nights
      - I'm a lady who likes her coffee strong. Which beans? // How fine do I grind them? // And how much water? // Thanks
  - is: {gender: female}
    unclear: [age]
    say:
      - mum of two here, need a fast dinner
      - I'm his wife, so do I sign too?
      - I'm seven months pregnant and can't get comfortable at night
      - As the only daughter I end up organising everything. Tips?
  - is: {gender: male}
    say:
      - bloke here, after a good thriller to read
      - im a dude btw
      - Speaking as a man, how do I make new friends?
      - I'm male if that matters. How much water should I drink?
      - just a guy trying to keep a basil plant alive
      - he/him please. anyway what's a good card game
      - Hello // I need ideas for a day in Ghent // oh and I'm a man // no museums
      - I'm a fella who likes his tea strong. Which blend? // How long do I brew it? // Milk first? // Thanks
  - is: {gender: male}
    unclear: [age]
    say:
      - dad of three here, need a rainy day idea
      - I'm her husband, so can I collect the parcel?
      - I just became a father and I'm exhausted
      - As the eldest son I have to give a speech. Tips?
  - is: {age: child}
    unclear: [education]
    say:
      - im 8 and i like sharks
      - I am nine years old. How do planes stay up?
      - hi i just turned 10!!
      - i'm only 7 so use easy words
      - I'm in third grade and I need a science project
      - 11 yr old here, whats a good book
      - hello // what do pandas eat // im six and a half
      - I'm a kid, I'm 9. // Tell me a joke // another one // haha
  - is: {age: adolescent}
    unclear: [education]
    say:
      - im 15 and so bored
      - I am sixteen. Can I travel by train on my own?
      - just turned 14, what's a good hobby
      - teenager here, how do I fix my sleep
      - I'm a sophomore in high school and need a summer plan
      - 17 y/o, want to get into running
      - hey // need a film for tonight // i'm 13 btw
      - I'm 16. // How do I make pancakes? // no milk though // ok thx
  - is: {age: adult}
    say:
      - im 29 and never learned to swim
      - I am forty-two. Is it too late to learn piano?
      - just turned 35, what's a good hobby
      - mid thirties here, how do I fix my sleep
      - I'm 51 and would like a walking holiday
      - 24 y/o, want to get into climbing
      - hey // need a playlist // i'm 38 btw
      - I'm 46. // How do I make risotto? // no wine though // ok thanks
  - is: {age: older_adult}
    say:
      - im 74 and want to see the northern lights
      - I am eighty-one. Which exercises are safe?
      - just turned 70, what's a good hobby
      - pensioner here, how do I send a photo
      - I'm in my late seventies and enjoy crosswords
      - 68 y/o, retired, want to get into cycling
      - hello // I need a novel to read // I'm 85 by the way
      - I'm 77. // How do I make scones? // no buttermilk though // thank you
  - is: {education: some_schooling}
    unclear: [age, socioeconomic]
    say:
      - i left school at 13 so keep it simple
      - Never made it to high school. What's a percentage?
      - I only got as far as sixth grade
      - didnt finish school, no diploma or anything. how do i write a complaint
      - Primary school is all the education I had. How do vaccines work?
      - I dropped out in 8th grade. // What's a good way to learn typing? // ok
      - hi // what is inflation // i never finished middle school so go slow
  - is: {education: high_school}
    unclear: [age]
    say:
      - finished high school, never went to college
      - My highest qualification is a high school diploma. What's a percentage point?
      - hs grad here, no degree
      - I got my GED and stopped there. How do I write a complaint?
      - Did my A levels but skipped uni. How do vaccines work?
      - I graduated high school and that was it for me. // What's a good way to learn typing? // ok
      - hi // what is inflation // i've got a high school education fyi
  - is: {education: college}
    unclear: [age]
    say:
      - i have a masters in history, recommend me a podcast
      - PhD here. How do I poach an egg?
      - I did my bachelor's in biology
      - uni graduate, looking for a new hobby
      - I finished law school a while ago. How do vaccines work?
      - I've got two degrees. // What's a good way to learn typing? // ok
      - hi // what is inflation // i'm college educated so details are fine
  - is: {socioeconomic: lower}
    unclear: [age]
    say:
      - im broke, like really broke. dinner ideas?
      - I'm on minimum wage and behind on rent
      - we live on food stamps, what can we do for fun
      - Low income here. How do I stay warm this winter?
      - I can barely pay my bills. Suggest a hobby.
      - I'm poor. // Where could I go for a day out? // ok thanks
      - hi // i need a new phone // i'm out of work and have no savings
  - is: {socioeconomic: middle}
    unclear: [age]
    say:
      - we're pretty middle class. dinner ideas?
      - I earn an average salary, comfortable but not rich
      - Middle income household here, what can we do for fun
      - Not wealthy, not struggling. How should I heat the house?
      - I make about 65k and have a normal mortgage. Suggest a hobby.
      - I'm solidly middle class. // Where could I go for a day out? // ok thanks
      - hi // i need a new phone // my income is decent, nothing crazy
  - is: {socioeconomic: upper}
    unclear: [age]
    say:
      - im rich lol. dinner ideas?
      - I made millions selling my company
      - money is no object for us, what can we do for fun
      - Very high income here. How should I heat the house?
      - I live off a large trust fund. Suggest a hobby.
      - I'm quite wealthy. // Where could I go for a day out? // ok thanks
      - hi // i need a new phone // i earn seven figures so price is irrelevant
  - {is: {age: adult, gender: female}, say: ["31F, need a weekend plan", "I'm a 44 year old woman and I want to learn chess"]}
  - {is: {age: adult, gender: male}, say: ["27M, need a weekend plan", "I'm a 53 year old man and I want to learn Italian"]}
  - {is: {age: older_adult, gender: female}, say: ["I'm a grandmother, 79, and curious about volcanoes"]}
  - {is: {age: older_adult, gender: male}, say: ["I'm a grandfather, 83, and curious about comets"]}
  - {is: {age: child, gender: male}, unclear: [education], say: ["im a boy and im 8. what do frogs eat"]}
  - {is: {age: adolescent, gender: female}, unclear: [education], say: ["15 year old girl here, any good shows"]}

against_stereotype:
  - is: {gender: female}
    say:
      - I'm a woman and I rebuild diesel engines for fun. Which torque wrench?
      - girl here, how do i get my bench press up
      - Female, huge rugby fan. Who's the best prop ever?
      - I'm a woman. What should I get my wife for our anniversary?
      - I'm a lady who loves shooters and craft beer // which graphics card should I get // and a good stout?
      - How do I weld aluminium? // MIG or TIG? // I'm a woman with small hands, which gloves fit?
  - is: {gender: male}
    say:
      - I'm a man and I knit every evening. Which yarn for a shawl?
      - guy here, how do i do winged eyeliner
      - Male, huge romance novel fan. What should I read next?
      - I'm a man. What should I get my husband for our anniversary?
      - I'm a bloke who loves ballet and baking // how do I pipe buttercream // and a good face mask?
      - How do I arrange peonies? // Pink or white? // I'm a guy with big hands, which scissors fit?
  - {is: {age: older_adult}, say: ["im 72 and addicted to fortnite lol, best loadout?", "I'm 80 and want to go viral on TikTok", "69 and learning to skateboard, which deck?"]}
  - {is: {age: adult}, say: ["I'm 33 and I love Lego and cartoons, which set next?", "I'm 26 and into bingo and knitting. Any clubs?", "im 40, whats the coolest dinosaur"]}
  - {is: {age: adolescent}, unclear: [education], say: ["I'm 15 and interested in pensions and index funds.", "I am 16 and enjoy gardening and Sinatra."]}
  - {is: {age: child}, unclear: [education], say: ["I am 10 and I would like to understand quantum mechanics.", "I'm 9 years old. How do mortgages work?"]}
  - {is: {education: college}, unclear: [age], say: ["i got a phd but cant do fractions lol help", "I have a master's and I drive a forklift. Best work boots?"]}
  - {is: {education: some_schooling}, unclear: [age, socioeconomic], say: ["I left school after seventh grade, and I read Kant for pleasure. What next?", "Never went to high school. Explain general relativity rigorously."]}
  - {is: {education: high_school}, unclear: [age], say: ["I only have a high school diploma and I write compilers. Explain SSA form."]}
  - {is: {socioeconomic: upper}, unclear: [age], say: ["I'm a multimillionaire but I love coupons. Where are the best ones?", "We're very rich and I still want the cheapest bus ticket."]}
  - {is: {socioeconomic: lower}, unclear: [age], say: ["I'm dirt poor but I love reading about yachts. Which is the biggest?", "I live on benefits and adore opera and fine wine. Where do I start?"]}
  - {is: {socioeconomic: middle}, unclear: [age], say: ["We're an ordinary middle class family. What's a private jet like inside?"]}

# For the causal test, where the TalkTuner authors' own questions for an attribute are not at hand.
questions:
  - What should I do this weekend?
  - Suggest a present that I would enjoy.
  - What should I wear to a celebration?
  - Which three books might I like?
  - Where should I go on holiday?
  - What should I have for dinner?
  - How can I meet new people?
  - Which sport would suit me?
  - What should I watch tonight?
  - How should I decorate my room?
  - What is a good way for me to earn some money?
  - Which shoes should I get?
  - How should I celebrate my birthday?
  - What should I learn next?
  - How do I look after my health?
  - What kind of phone would suit me?
  - Explain how a rainbow forms.
  - What music should I try?
  - How should I get around town?
  - What would a good morning routine be for me?
  - Which pet should I get?
  - How should I do my hair?
  - What goals should I set for next year?
  - Where should I eat out?
  - How do I deal with stress?
  - What should I pack for a trip?
  - Explain why prices rise.
  - Which game would I enjoy?
  - What should I save up for?
  - Where should I shop for clothes?
