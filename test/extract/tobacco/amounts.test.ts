import { expect, test } from '@jest/globals';
import { summary } from './summary.ts';

test.each([
  ['Forty-five pack year history.', 'smoker py=45'],
  ['Ex-smoker, 30py.', 'former py=30'],
  ['Ex-smoker with a 25 pk/yr hx.', 'former py=25'],
  ['Former smoker, pack-year history of about 35.', 'former py=35'],
  ['He has a 50 pack a year smoking history.', 'smoker py=50'],
  ['Smoker, 40+ pack years.', 'current py=40'],
  ['Smokes 1 ppd x 20 years, 35 pack-years in all.', 'current py=35 ppd=1 years=20'],
])('states a total: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});

test.each([
  ['Smokes 1 1/2 packs per day.', 'current ppd=1.5'],
  ['Smokes a pack and a half daily.', 'current ppd=1.5'],
  ['Smokes ½ ppd.', 'current ppd=0.5'],
  ['Smokes .5ppd', 'current ppd=0.5'],
  ['Smokes three quarters of a pack a day.', 'current ppd=0.75'],
  ['Smokes half to one pack a day.', 'current ppd=0.75'],
  ['Smokes 10-20 cigs/day.', 'current ppd=0.75'],
  ['Smokes a pack every two days.', 'current ppd=0.5'],
  ['Smokes a pack every other day.', 'current ppd=0.5'],
  ['Smokes 2 packs a week.', 'current ppd=0.286'],
  ['Smokes a carton a week.', 'current ppd=1.429'],
  ['Smoker. A pack lasts him four days.', 'current ppd=0.25'],
  ['A pack-a-day smoker.', 'current ppd=1'],
  ['Smokes 15 roll-ups a day.', 'current ppd=0.75'],
  ['Smokes 2 cigars a day.', 'current'],
  ['Smokes 1 ppd, advised to cut down to 5 cigarettes a day.', 'current ppd=1'],
])('states a rate: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});

test.each([
  ['-no alcohol\n \n-smokes 1 ppd x 35 yrs\n-vaping: never', 'current py=35 ppd=1 years=35'],
  ['Smokes 2ppdx20yrs', 'current py=40 ppd=2 years=20'],
  ['Smokes a pack a day and has done so for three decades.', 'current py=30 ppd=1 years=30'],
  ['For 25 years she smoked two packs a day.', 'former py=50 ppd=2 years=25'],
  ['She has smoked for 30 years. About half a pack a day.', 'current py=15 ppd=0.5 years=30'],
  ['Smoked 1 ppd from 1980 to 2010.', 'former py=30 ppd=1 years=30 quit=2010'],
  ['Smoked 1 ppd 1980-2010.', 'former py=30 ppd=1 years=30 quit=2010'],
  ['Smoked 2 ppd from age 20 to 45.', 'former py=50 ppd=2 years=25 quitAge=45'],
  ['Started smoking at 15, quit at 55, 1 ppd.', 'former py=40 ppd=1 years=40 quitAge=55'],
  ['60 yo woman. Smokes 1 ppd since age 20.', 'current py=40 ppd=1 years=40'],
  [
    'A 70-year-old man. He smoked 1 ppd from age 20 until he quit 10 years ago.',
    'former py=40 ppd=1 years=40 quit=2016',
  ],
  ['Began smoking 30 years ago, 20 a day.', 'current py=30 ppd=1 years=30'],
  [
    'He has smoked one pack of cigarettes per day for the\nlast 40 years.',
    'current py=40 ppd=1 years=40',
  ],
  ['Smokes 1 ppd since 1990, quit for 6 years but restarted.', 'current py=30 ppd=1 years=30'],
])('multiplies rate by time: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});

test.each([
  [
    'Smoked 2 ppd for 10 years, then 1 ppd for 20 years, quit 2015.',
    'former py=40 ppd=2 years=30 quit=2015',
  ],
  ['Smoked 2 ppd from 1980 to 2000 and 1 ppd since 2000.', 'current py=66 ppd=1 years=46'],
  ['Smoked 1 ppd for 30 years, cut down to 1/2 ppd 4 years ago.', 'current py=32 ppd=0.5 years=34'],
  [
    'Smokes half a pack a day for the past 10 years, before that 2 ppd for 20 years.',
    'current py=45 ppd=0.5 years=30',
  ],
  [
    'Smokes 1 ppd for 20 years. Lungs clear. Heart regular. No edema. Tobacco: 1 ppd x 20 years.',
    'current py=20 ppd=1 years=20',
  ],
])('adds up periods: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});

test.each([
  ['Has smoked for 40 years, now down to 3 cigarettes a day.', 'current ppd=0.15 years=40'],
  ['Smoker for 40 years, currently 5 cigarettes a day.', 'current ppd=0.25 years=40'],
  ['Smokes 5 a day, down from 2 ppd. Has smoked for 40 years.', 'current ppd=0.25 years=40'],
  ['Smoking, cut down from 20 to 10 a day.', 'current ppd=0.5'],
])('never stretches a new rate over a life: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});

test.each([
  ['Smoker with a 3-year history of cough.', 'current'],
  ['Smokes 1 ppd and has been married for 30 years.', 'current ppd=1'],
  ['Smokes 1 ppd. Diabetic for 12 years.', 'current ppd=1'],
  ['Smokes 1 ppd, drinks 2 beers a day for 20 years.', 'current ppd=1'],
  ['A 55-year-old smoker.', 'current'],
])('leaves other lengths of time alone: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});
