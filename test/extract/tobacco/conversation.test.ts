import { expect, test } from '@jest/globals';
import { summary } from './summary.ts';

test.each([
  [
    '[doctor] do you smoke ?\n[patient] i used to , but i quit about ten years ago .\n[doctor] how much did you smoke ?\n[patient] about a pack a day .\n[doctor] for how long ?\n[patient] twenty years or so .',
    'former py=20 ppd=1 years=20 quit=2016',
  ],
  [
    '[doctor] and are you still smoking ?\n[patient] yeah , unfortunately .\n[doctor] how much ?\n[patient] half a pack .',
    'current ppd=0.5',
  ],
  ['[doctor] any smoking or drinking ?\n[patient] no , neither .', 'never'],
  ["[doctor] okay and you do n't smoke right\n[patient] no i do n't", 'never'],
  ['[doctor] have you ever smoked\n[patient] no never', 'never'],
  [
    '[doctor] i know you quit smoking a couple years ago , so congrats .\n[patient] thanks',
    'former quit=2024',
  ],
  ['Doctor: Do you smoke at all?\nPatient: Uh, just socially, on the weekends.', 'current'],
  [
    "Doctor: Do you smoke?\nPatient: I don't, no.\nDoctor: And alcohol?\nPatient: A few pints a week for ten years.",
    'never',
  ],
  ['Doctor: Are you a smoker?\nPatient: I was. I gave up in 2018.', 'former quit=2018'],
  [
    'Doctor: Do you smoke?\nPatient: No.\nDoctor: Have you ever?\nPatient: Yes, for about 15 years, a pack a day. Stopped in 2005.',
    'former py=15 ppd=1 years=15 quit=2005',
  ],
  ['Doctor: Do you smoke?\nPatient: Only weed.', 'nothing'],
  ["Doctor: Do you smoke?\nPatient: My wife does, but I don't.", 'never'],
  ['Doctor: Do you smoke?\nPatient: About ten a day.', 'current ppd=0.5'],
  ['Doctor: Do you smoke?\nPatient: Not since 2012.', 'former quit=2012'],
  ['Doctor: Do you smoke?\nPatient: Not for twenty years.', 'former quit=2006'],
  ["Doctor: Do you smoke?\nPatient: I'm trying to quit.", 'current'],
  ['Doctor: Do you smoke?\nPatient: A little bit.', 'current'],
  ["Doctor: Do you smoke or drink?\nPatient: I drink a bit but I don't smoke.", 'never'],
  ["Doctor: Do you smoke or drink?\nPatient: Both, I'm afraid.", 'current'],
  ['Doctor: Smoking is bad for wound healing.\nPatient: I see.', 'nothing'],
  ['Doctor: Does anyone at home smoke?\nPatient: Yes.', 'nothing'],
  ["[doctor] how's the smoking going\n[patient] i'm down to five a day", 'current ppd=0.25'],
  [
    '[doctor] are you a smoker\n[patient] no\n[doctor] do you drink\n[patient] yes every day',
    'never',
  ],
  ["[doctor] you're still smoking about a pack a day ?\n[patient] yes .", 'current ppd=1'],
  ["[doctor] and you're not a smoker , correct ?\n[patient] correct .", 'never'],
  [
    '[doctor] do you smoke cigarettes ?\n[patient] i smoke one or two cigarettes a day .',
    'current ppd=0.075',
  ],
  ['[doctor] do you use tobacco ?\n[patient] i quit a long time ago .', 'former'],
  ['[doctor] okay . do you smoke ?\n[patient] mm-hmm .', 'current'],
  ['[doctor] do you smoke ?\n[patient] uh-uh .', 'never'],
  ['[doctor] do you smoke ?\n[patient] god no .', 'never'],
  ['[doctor] do you smoke ?\n[patient] not really .', 'never'],
  ["[doctor] do you smoke ?\n[patient] i have n't in years .", 'former'],
  ['[doctor] do you smoke ?\n[patient] i do not .', 'never'],
  ['[doctor] have you ever smoked ?\n[patient] i have not .', 'never'],
  ['[doctor] are you a smoker ?\n[patient] i am not .', 'never'],
  ["[doctor] are you a smoker ?\n[patient] i'm not .", 'never'],
  ['[doctor] have you ever smoked ?\n[patient] back in college .', 'former'],
  [
    "Doctor: And do you smoke? Do you drink alcohol?\nPatient: No, I don't smoke. I drink a little.",
    'never',
  ],
  ['Doctor: Do you smoke at all? Um, or have you in the past?\nPatient: No, never.', 'never'],
  [
    'Doctor: Do you smoke?\nPatient: Sorry?\nDoctor: Do you smoke cigarettes?\nPatient: Yes.',
    'current',
  ],
  ['Doctor: Smoking?\nPatient: No.\nDoctor: Alcohol?\nPatient: Yes.', 'never'],
  [
    'Doctor: Do you smoke?\nPatient: Yes.\nDoctor: How many a day?\nPatient: Ten to fifteen.\nDoctor: Since when?\nPatient: Since 1996.',
    'current py=18.75 ppd=0.625 years=30',
  ],
  ['Doctor: Do you smoke?\nPatient: No, I vape.', 'never'],
  ['Doctor: Still off the cigarettes?\nPatient: Yes, three years now.', 'former quit=2023'],
  [
    'Doctor: When did you stop smoking?\nPatient: Oh, it must be twelve years ago now.',
    'former quit=2014',
  ],
  ['[doctor] and still off the smokes\n[patient] yeah two years', 'former quit=2024'],
  [
    'Q. Have you ever smoked?\nA. Yes.\nQ. When did you stop?\nA. After my bypass, so 2004.',
    'former quit=2004',
  ],
  ["[doctor] so you've never smoked , is that right ?\n[patient] right .", 'never'],
  ["[doctor] you don't smoke or anything do you\n[patient] no", 'never'],
  [
    "[doctor] and i know you're a smoker so that's going to slow healing\n[patient] yeah",
    'current',
  ],
  [
    '[doctor] do you smoke\n[patient] i do\n[doctor] how much\n[patient] a pack or two a day',
    'current ppd=1.5',
  ],
  ['[doctor] do you smoke\n[patient] no my dad did though', 'never'],
  [
    '[doctor] any history of smoking\n[patient] yeah i smoked for like ten years but i quit',
    'former years=10',
  ],
  ['[doctor] are you smoking\n[patient] no i quit when i had my son', 'former'],
  ['Doctor: Do you smoke?\nPatient: Um.\nPatient: Yeah, a bit.', 'current'],
  ['Doctor: Do you smoke?\nDoctor: OK.\nPatient: No.', 'never'],
  ["Doctor: Do you smoke?\nPatient: No, I'm, I'm not a smoker, no.", 'never'],
  ['Doctor: Do you smoke, at all?\nPatient: I, I, I do, yeah.', 'current'],
  ['Doctor: And, smoking, alcohol?\nPatient: Uh, no smoking. Bit of wine.', 'never'],
  [
    'Doctor: Do you smoke?\nPatient: No, no.\nDoctor: Do you work?\nPatient: I quit last year.',
    'never',
  ],
])('reads a conversation: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});
