import { expect, test } from '@jest/globals';
import { summary } from './summary.ts';

test.each([
  ['He smoked some ribs on Sunday and then felt unwell.', 'nothing'],
  ['Off the smokes since May 2019.', 'former quit=2019-05'],
  ['No smoking at present, though she did for 25 years.', 'former years=25'],
  ['It has been six years since he last had a cigarette.', 'former quit=2020'],
  ["It's three years now since I smoked.", 'former quit=2023'],
  ['[doctor] tobacco ?\n[patient] no .', 'never'],
  ['Do you smoke? I stopped, oh gosh, let me see, nine years ago.', 'former quit=2017'],
  ['Notable for cigarette use, which she is trying to cut down.', 'current'],
  ['I stopped smoking, it will be three years in August.', 'former quit=2023'],
  ['Ex-smoker. He is two years quit.', 'former quit=2024'],
  ['For the tobacco use, we will choose a quit date today.', 'current'],
  ['Former smoker with a quit date of 2011.', 'former quit=2011'],
  ['I gave up smoking in eighty-seven.', 'former quit=1987'],
  ['I quit smoking in oh six.', 'former quit=2006'],
  ["Do you smoke? I've gotten down to a quarter pack.", 'current ppd=0.25'],
  ['No tobacco, vaping or alcohol.', 'never'],
  ['Denies alcohol, nicotine, vapes.', 'never'],
  ['A no smoking sign hangs on the door.', 'nothing'],
  ['She and her husband stopped smoking in 2012, but he has relapsed.', 'former quit=2012'],
])('speech and prose: %j', (text, expected) => expect(summary(text)).toBe(expected));

test.each([
  ['Current smoker\nTobacco-years smoked: 31', 'current years=31'],
  ['Former smoker\nApproximate number of years since stopping: 4', 'former quit=2022'],
  ['Current smoker\nUsual number of cigarettes each day: 10', 'current ppd=0.5'],
  [
    'Former smoker\nAge when you first started smoking: 16\nAge when you last smoked regularly: 46',
    'former years=30 quitAge=46',
  ],
  ['Former smoker\nNumber of years married: 30', 'former'],
  [
    'Do you smoke: Yes About how many cigarettes per day: 10 Years smoked: 20',
    'current py=10 ppd=0.5 years=20',
  ],
  ['Have you smoked in the last 30 days? No\nPack-years: 25', 'former py=25'],
])('a site’s own labels: %j', (text, expected) => expect(summary(text)).toBe(expected));
