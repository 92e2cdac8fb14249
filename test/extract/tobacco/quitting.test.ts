import { expect, test } from '@jest/globals';
import { summary } from './summary.ts';

test.each([
  ['Quit 2016 after 25 pack-years.', 'former py=25 quit=2016'],
  ['Quit smoking on 3/9/2014.', 'former quit=2014-03-09'],
  ['Stopped smoking 23/04/2019.', 'former quit=2019-04-23'],
  ['Quit smoking March 9, 2014.', 'former quit=2014-03-09'],
  ['Ex-smoker, quit 2014-03.', 'former quit=2014-03'],
  ["Former smoker (quit '98).", 'former quit=1998'],
  ['In 2011 he gave up smoking.', 'former quit=2011'],
  ['Quit smoking ten years ago.', 'former quit=2016'],
  ['Quit smoking a year and a half ago.', 'former quit=2024-12'],
  ['Quit smoking 8 months ago.', 'former quit=2025-10'],
  ['Ex-smoker, stopped 6/52 ago.', 'former quit=2026-05'],
  ['Quit smoking in November.', 'former quit=2025-11'],
  ['Quit smoking last year.', 'former quit=2025'],
  ['Quit smoking in the late 1980s.', 'former quit=1988'],
  ['Has not smoked since 2009.', 'former quit=2009'],
  ['Has not had a cigarette in 12 years.', 'former quit=2014'],
  ['Smoke-free for 3 years.', 'former quit=2023'],
  ['Ex-smoker since 2005.', 'former quit=2005'],
  ['Former smoker, quit x 20 yrs.', 'former quit=2006'],
  ['She quit smoking after her heart attack in 2018.', 'former quit=2018'],
  ['He quit smoking and drinking in 1995.', 'former quit=1995'],
  ['He quit drinking in 1995 and smoking in 2005.', 'former quit=2005'],
  ['Smoked until 2012.', 'former quit=2012'],
  ['Amassed 20 pack-years before ceasing in 2003.', 'former py=20 quit=2003'],
  ['she quit smoking in 1988 period she drinks wine', 'former quit=1988'],
  ['Ever smoked? Yes\nIf yes, when did you stop? 2011', 'former quit=2011'],
  ['Quit smoking at the age of 52.', 'former quitAge=52'],
  ['Quit smoking in 2000, restarted in 2005, and quit again in 2020.', 'former quit=2020'],
])('dates the quit: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});

test.each([
  ['Former smoker, quit more than 30 days ago.', 'former'],
  ['Former smoker. Quit her job in 2020.', 'former'],
  ['Former smoker. Heavy drinker, quit 2015.', 'former'],
  ['Former smoker, diagnosed with COPD in 2015.', 'former'],
  ['Quit smoking years ago and had a stent in 2019.', 'former'],
  ['Quit smoking in 2015 but started again last year.', 'current'],
  ['Smoking again after quitting in 2019.', 'current'],
  ['Smoker. Tried to quit in 2020.', 'current'],
  ['Smokes daily. Quit for 2 years in the 1990s.', 'current'],
  ['Smoker, quit date 7/1/2026.', 'current'],
  ['Plans to quit smoking next month.', 'current'],
  ['Smokes 1 ppd. Stopped metformin in 2020.', 'current ppd=1'],
])('gives no quit date: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});
