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
])('a site’s own labels: %j', (text, expected) => expect(summary(text)).toBe(expected));
