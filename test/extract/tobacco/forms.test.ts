import { expect, test } from '@jest/globals';
import { summary } from './summary.ts';

test.each([
  [
    'Tobacco Use\n• Smoking status:\tFormer\n\tPacks/day:\t2.00\n\tYears:\t15.00\n\tQuit date:\t2/3/2012\n• Smokeless tobacco:\tNever',
    'former py=30 ppd=2 years=15 quit=2012-02-03',
  ],
  [
    'Smoking status: Every Day Current packs/day: 0.25 Average packs/day: 1.2 packs/day for 40.0 years (48.0 ttl pk-yrs) Smokeless tobacco: Never',
    'current py=48 ppd=0.25 years=40',
  ],
  [
    'Smoking status: Former Current packs/day: 0.50 Average packs/day: 1 pack/day for 26.0 years Years since quitting: 4.0',
    'former py=26 ppd=1 years=26 quit=2022',
  ],
  ['Smoking status: Current Packs/day: 1 Years: 22', 'current py=22 ppd=1 years=22'],
  ['Smoking status: Never Smokeless tobacco: Former Types: Chew Quit date: 2010', 'never'],
  [
    'Smoking status: Former\nPack years: 0.00\nAlcohol use: Not Currently\nQuit date: 2001',
    'former',
  ],
  ['Smoking status\nFormer smoker\nPack years\n27\nQuit date\n1998', 'former py=27 quit=1998'],
  ['Pack years:   27   1998', 'smoker py=27'],
  ['| Smoking status | Former |\n| Pack-years | 31 |', 'former py=31'],
  [
    'Smoking Tobacco: Former Cigarettes 1.5 20 1990 - 2010',
    'former py=30 ppd=1.5 years=20 quit=2010',
  ],
  [
    'Tobacco\nFormer smoker, quit more than 30 days ago Tobacco Use:. Cigarettes, 20 per day. 25 year(s). Stopped age 48 Years., 02/02/2026',
    'former py=25 ppd=1 years=25 quitAge=48',
  ],
  [
    'Tobacco\nNever (less than 100 in lifetime) Tobacco Use:. Never Smokeless Tobacco Use:.',
    'never',
  ],
  [
    'Tobacco\n5-9 cigarettes (between 1/4 to 1/2 pack)/day in last 30 days Tobacco Use:.',
    'current',
  ],
  ['Smoking: [ ] Never [x] Former [ ] Current', 'former'],
  ['Smoking: Never ☐ Former ☐ Current ☒', 'current'],
  ['Do you smoke?\n☐ Yes\n☒ No', 'never'],
  ['Current smoker: No\nFormer smoker: Yes', 'former'],
  ['Tobacco: denies\nAlcohol: quit 2010', 'never'],
])('reads a template: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});

test.each([
  ['Smoking status: Never assessed', 'nothing'],
  ['Smoking: Yes / No   Packs per day: ____', 'nothing'],
  ['Tobacco:\nAlcohol: none', 'nothing'],
  ['☐ Current smoker ☐ Former smoker', 'nothing'],
  ['Smokers in the home: Yes', 'nothing'],
  ['Tobacco screening done.', 'nothing'],
])('finds nothing in a blank or unrelated form: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});

test.each([
  ['Doctor: Do you smoke?\nPatient: No, never.', 'never'],
  [
    'Doctor: Do you smoke?\nPatient: Yes.\nDoctor: How much?\nPatient: About ten a day.\nDoctor: And for how long?\nPatient: Thirty years.',
    'current py=15 ppd=0.5 years=30',
  ],
  ['[doctor] and do you smoke [patient] not anymore i quit five years ago', 'former quit=2021'],
  ['[doctor] any smoking or drinking [patient] no', 'never'],
  ['Doctor: Does anyone at home smoke?\nPatient: Yes, my wife does.', 'nothing'],
  [
    'Doctor: Have you ever smoked?\nPatient: I used to.\nDoctor: When did you stop?\nPatient: 2015.',
    'former quit=2015',
  ],
])('follows a conversation: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});
