import { expect, test } from '@jest/globals';
import { summary } from './summary.ts';

test.each([
  ['Current every day smoker.', 'current'],
  ['She continues to smoke despite her COPD.', 'current'],
  ['He smokes and drinks at weekends.', 'current'],
  ['No diabetes, smoker, mild asthma.', 'current'],
  ['No alcohol, tobacco 1 ppd.', 'current ppd=1'],
  ['Has been smoking since his teens.', 'current'],
  ['He is not ready to quit smoking.', 'current'],
  ['She has not been able to stop smoking.', 'current'],
  ['Assessment: 1. Asthma. 2. Nicotine dependence.', 'current'],
  ['He was advised to quit smoking.', 'current'],
  ['+tob, -etoh', 'current'],
  ['Enjoys a cigar most evenings.', 'current'],
  ['Denies cigarettes but smokes a pipe.', 'current'],
  ['Quit cigarettes in 2010 and now smokes cigars.', 'current'],
  ['Smokes marijuana and cigarettes.', 'current'],
  ['Current smoker. Last cigarette this morning.', 'current'],
  ['Formerly a heavy smoker, now 5 cigarettes a day.', 'current ppd=0.25'],
])('smokes now: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});

test.each([
  ['Ex-smoker.', 'former'],
  ['He no longer smokes.', 'former'],
  ['She does not smoke any more.', 'former'],
  ['Remote tobacco use.', 'former'],
  ['He smoked in college.', 'former'],
  ['History of tobacco abuse. She does not smoke.', 'former'],
  ['Nicotine dependence, cigarettes, in remission.', 'former'],
  ['He was able to quit smoking with varenicline.', 'former'],
  ['Since quitting smoking she has gained weight.', 'former'],
  ['Smoker: No. Quit in 2004.', 'former quit=2004'],
  ['Prior tobacco and alcohol use.', 'former'],
])('has stopped: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});

test.each([
  ['30 pack-years.', 'smoker py=30'],
  ['Past medical history of hypertension, gout and tobacco abuse.', 'smoker'],
  ['He has a long smoking history.', 'smoker'],
  ['Smoker, current status unknown.', 'smoker'],
])('has smoked, with nothing on the present: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});

test.each([
  ['Never smoker.', 'never'],
  ['She denies alcohol, drugs, or tobacco.', 'never'],
  ['Tob/EtOH/drugs: none', 'never'],
  ['Tobacco use is denied.', 'never'],
  ["He doesn't drink or smoke.", 'never'],
  ['Nil smoking, walks daily', 'never'],
  ['(-) tobacco, (+) alcohol', 'never'],
  ['Denies that she has ever smoked.', 'never'],
  ['No current or former tobacco use.', 'never'],
  ['Her husband smokes but she does not.', 'never'],
  ['Chews tobacco. Never smoked. Tobacco use disorder.', 'never'],
])('denies it: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});

test.each([
  ['Husband smokes, 40 pack-years.', 'nothing'],
  ['Lives with her son, who smokes 2 ppd.', 'nothing'],
  ['Her father had emphysema. He smoked for 50 years.', 'nothing'],
  ['His father died at 70. He was a heavy smoker.', 'nothing'],
  ['Family history: lung cancer in two smokers.', 'nothing'],
  ['Mother - COPD, smoker.', 'nothing'],
  ['Exposed to second-hand smoke for 20 years.', 'nothing'],
  ['There are no smokers in the home.', 'nothing'],
  ['Lives with a smoker.', 'nothing'],
  ['Smoker: No. Husband smokes, 40 pack-years.', 'never'],
])('is about someone else: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});

test.each([
  ['His wife reports that he smokes a pack a day.', 'current ppd=1'],
  ['Lives with wife and two children, smokes 10 a day.', 'current ppd=0.5'],
  ['Shares a flat with her brother, a chain smoker.', 'nothing'],
  ['Looks after his father - a former 2 ppd smoker.', 'nothing'],
  ['Lives with her daughter, a smoker. She quit smoking in 2001.', 'former quit=2001'],
  ['Lives with his wife, a teacher, and smokes 10 a day.', 'current ppd=0.5'],
  ['A 70-year-old grandfather, a current smoker.', 'current'],
  ['Married with two sons, a current smoker.', 'current'],
  ['His father died of lung cancer. He smokes 1 ppd.', 'current ppd=1'],
  ['Wife smokes; he quit in 2012.', 'former quit=2012'],
  ['Mother of three, ex-smoker.', 'former'],
  ['FH: nil\nSmoker 10/day', 'current ppd=0.5'],
  ['Per daughter, quit smoking in 1999.', 'former quit=1999'],
])('is about the patient, though others are named: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});

test.each([
  ['Smokes marijuana nightly.', 'nothing'],
  ['Cannabis: smokes daily.', 'nothing'],
  ['Uses e-cigarettes.', 'nothing'],
  ['Chewing tobacco, 1 pack per day for 20 years.', 'nothing'],
  ['PPD placed, to be read in 2 days.', 'nothing'],
  ['PPD 12 mm in 2009.', 'nothing'],
  ['Drinks a six pack a day.', 'nothing'],
  ['Has working smoke detectors.', 'nothing'],
  ['Seen on October 3 for a Z-pack.', 'nothing'],
])('is not smoked tobacco: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});

test.each([
  ['If you smoke, ask us for help to quit.', 'nothing'],
  ['Do not smoke for two weeks after surgery.', 'nothing'],
  ['Smoking increases the risk of stroke.', 'nothing'],
  [
    'Screening is offered to adults with 20 pack-years who smoke or quit within 15 years.',
    'nothing',
  ],
  [
    'Eligibility criteria:\n- Age 50-80\n- At least 20 pack-years\n- Current smoker or quit within the past 15 years',
    'nothing',
  ],
  ['Meets USPSTF criteria: age 63, 35 pack-years, current smoker.', 'current py=35'],
  [
    'He has more than 20 pack-years and still smokes, so he is eligible for screening.',
    'current py=20',
  ],
])('is general advice or a recited rule: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});

test.each([
  [
    'HPI: a current smoker with cough. Vitals are normal. Lungs are clear. Heart is regular. Abdomen is soft.\nSocial: never smoker.',
    'current?',
  ],
  ['Never smoker. Quit smoking in 1990.', 'former? quit=1990'],
])('disagrees with itself: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});

test.each([
  ['He is a retired teacher and anonsmoker.', 'never'],
  ['Lifelongnonsmoker.', 'never'],
  ['Hedenies tobacco.', 'never'],
  ['Nohistory of smoking.', 'never'],
  ['She hasnever smoked.', 'never'],
  ['Coughs whenever smoking; current smoker.', 'current'],
  ['Nevertheless smokes daily.', 'current'],
])('a denial that lost its space: %j', (text, expected) => expect(summary(text)).toBe(expected));

test.each(['Do you smoke? No.', 'HABITS:,DO YOU SMOKE - NO.', 'habits:,do you smoke - no.'])(
  'a question is not its own answer, in any case: %j',
  (text) => expect(summary(text)).toBe('never'),
);
