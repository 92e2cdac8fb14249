import { expect, test } from '@jest/globals';
import { summary } from './summary.ts';

test.each([
  [
    'Tobacco Use\n•  Smoking status:\tFormer\n     Current packs/day:\t0.50\n     Average packs/day:\t1.5 packs/day for 20.0 years (30.0 ttl pk-yrs)\n     Types:\tCigarettes\n     Quit date:\t2014\n     Years since quitting:\t9.4\n•  Smokeless tobacco:\tNever\n•  Tobacco comments:\n     none',
    'former py=30 ppd=1.5 years=20 quit=2014',
  ],
  [
    'Tobacco Use ? Smoking status: Former Current packs/day: 0.00 Average packs/day: 1 pack/day for 32.0 years (32.0 ttl pk-yrs) Types: Cigarettes Start date: 1980 Quit date: 2012 Years since quitting: 14.4 ? Smokeless tobacco: Current Types: Chew ? Tobacco comments: quit at 50 Vaping Use ? Vaping status: Never Used',
    'former py=32 ppd=1 years=32 quit=2012',
  ],
  [
    'Smoking status: Former Types: Cigarettes Smokeless tobacco: Never Tobacco comments: Quit at age 44',
    'former quitAge=44',
  ],
  [
    'Tobacco\nFormer smoker, quit more than 30 days ago Tobacco Use:. Cigarettes, Total pack years: 35. Previous treatment: None.',
    'former py=35',
  ],
  [
    'Tobacco\nFormer smoker, quit more than 30 days ago, Cigarettes, 25 year(s). 03/04/2019',
    'former years=25',
  ],
  [
    'Tobacco\nNever (less than 100 in lifetime) Tobacco Use:. Household tobacco concerns: Yes.',
    'never',
  ],
  [
    'Tobacco\nCurrent every day smoker, Cigarettes, 20 per day. 30 year(s). Started age 18 Years. Ready to change: No.',
    'current py=30 ppd=1 years=30',
  ],
  [
    'Tobacco: Former smoker, Cigarettes, Started age 16 Years. Stopped age 55 Years.',
    'former years=39 quitAge=55',
  ],
  ['Checklist -- Smoker: N  Asthma: Y', 'never'],
  ['HTN: Y DM: N Smoker: N CAD: Y', 'never'],
  ['Smoker (Y/N): N', 'never'],
  [
    'SOCIAL HISTORY: , Negative for tobacco, alcohol or illicit drugs.,FAMILY HISTORY: , Father smoked.',
    'never',
  ],
  ['HABITS:, Tobacco: None. Alcohol: Rare.,ALLERGIES:, None.', 'never'],
  ['SOCIAL HISTORY:, He is married, lives with his wife, is a nonsmoker and nondrinker.', 'never'],
  ['SHX: Married. 1ppd cigarettes for 30 years. 2 beers/day.', 'current py=30 ppd=1 years=30'],
  ['SHX: 30pk-yr Tobacco use (quit 3 years ago).', 'former py=30 quit=2023'],
  ['SHX: Smokes 2-3 packs of cigarettes per week.', 'current ppd=0.357'],
  ['Smoking: The patient quit 25 years ago.', 'former quit=2001'],
  ['SH: lives alone, non smoker, EtOH 10u/wk', 'never'],
  ['SH: smokes 20/day, works as builder', 'current ppd=1'],
  ['SH: ex smoker 10/day for 20y, stopped 5y ago', 'former py=10 ppd=0.5 years=20 quit=2021'],
  ['SH: Nil smoking/EtOH', 'never'],
  ['Tob: 1ppd x 30y, q 2010', 'former py=30 ppd=1 years=30 quit=2010'],
  ['Father: lung cancer, smoker 60 pack-years. Patient: never smoker.', 'never'],
  ['Smoking hx: 1/2 PPD x 40 yrs = 20 pack yrs. Still smoking.', 'current py=20 ppd=0.5 years=40'],
  [
    'Cigarette use: former. Amount: 15/day. Duration: 28 years. Year quit: 2017.',
    'former py=21 ppd=0.75 years=28 quit=2017',
  ],
  [
    '| Smoking status | Former smoker |\n| Pack-years | 32 |\n| Quit date | 05/2016 |',
    'former py=32 quit=2016-05',
  ],
  ['Smoking Status\nFormer Smoker\nPack Years\n28\nQuit Date\n2013', 'former py=28 quit=2013'],
  [
    'Tobacco Use: High Risk (3/4/2026)\nPatient History\nSmoking Tobacco Use: Every Day\nSmokeless Tobacco Use: Never\nPassive Exposure: Not on file',
    'current',
  ],
  [
    'Tobacco Use: Medium Risk (3/4/2026) Patient History Smoking Tobacco Use: Former Smokeless Tobacco Use: Never Passive Exposure: Past',
    'former',
  ],
  [
    'Tobacco Use: Low Risk (3/4/2026) Patient History Smoking Tobacco Use: Never Smokeless Tobacco Use: Never',
    'never',
  ],
  ['Smoking status: Passive Smoke Exposure - Never Smoker', 'never'],
  [
    'Are you a: former smoker. How long has it been since you last smoked? 5-10 years',
    'former quit=2018',
  ],
  ['Smoking: Yes, in the past', 'former'],
  ['Smoking: No, quit 2011', 'former quit=2011'],
  ['Current smoker: No\nFormer smoker: Yes\nPack years: 22', 'former py=22'],
  ['Current smoker: No. Former smoker: No.', 'never'],
  [
    'SOCIAL HISTORY:  The patient is a retired welder.  He smoked for many years but has not done so since 1992.  He drinks rarely.',
    'former quit=1992',
  ],
  [
    'CORONARY RISK FACTORS: History of hypertension, no history of diabetes mellitus, ex-smoker, cholesterol status elevated.',
    'former',
  ],
  ['Risk factors: no hypertension, no diabetes, nonsmoker.', 'never'],
  [
    'PAST MEDICAL HISTORY:,1. COPD.,2. Tobacco abuse.,3. Hypertension.,SOCIAL HISTORY:, He quit smoking two months ago.',
    'former quit=2026-04',
  ],
  ['IMPRESSION:,1. COPD exacerbation.,2. Ongoing tobacco abuse.,PLAN: nicotine patch.', 'current'],
  ['Smoking: quit - 2008', 'former quit=2008'],
  ['Former smoker: 1 ppd, ages 18-48', 'former py=30 ppd=1 years=30 quitAge=48'],
  ['Cigs: 15/d x 40y', 'current py=30 ppd=0.75 years=40'],
  ['Pack-year history: approximately 35-40. Quit: about 6 years ago.', 'former py=37.5 quit=2020'],
  ['Pack years: unknown. Current smoker.', 'current'],
  ['Smoking status: Current Some Day Smoker', 'current'],
  ['Smoking status: Light tobacco smoker', 'current'],
  ['Tobacco smoking status NHIS: Ex-smoker', 'former'],
  [
    'Do you or have you ever smoked tobacco?: Former smoker\nHow many years have you smoked tobacco?: 30\nAt what age did you start smoking tobacco?: 18\nHow much tobacco do you smoke?: 1 pack per day\nWhen did you quit smoking?: 6-10 years since last cigarette',
    'former py=30 ppd=1 years=30 quit=2018',
  ],
  [
    'Do you or have you ever used any other forms of tobacco or nicotine?: No\nDo you or have you ever smoked tobacco?: Never smoker',
    'never',
  ],
  [
    'Smoking Status: Former smoker\nSecond hand smoke exposure: Yes\nSmoking end date: 01/15/12',
    'former quit=2012-01-15',
  ],
  [
    'Smoking packs per day: 1\nYears smoked: 25\nSmoking pack-years: 25.00\nSmoking Status: Former smoker\nhow long ago did patient quit smoking: 10 years',
    'former py=25 ppd=1 years=25 quit=2016',
  ],
  ['Tobacco use screening: negative.', 'never'],
  ['Tobacco Use: [ ] Never [x] Former [ ] Current   Quit: 2011', 'former quit=2011'],
  ['Smoking: (x) No ( ) Yes', 'never'],
  ['Alcohol: former, quit 2010. Tobacco: current, 1 ppd.', 'current ppd=1'],
  ['Tobacco: never. Alcohol: quit 2010.', 'never'],
  ['Tobacco: former. Marijuana: smokes daily.', 'former'],
  ['LDCT indication: 62 y/o current smoker with 35 pack-year history.', 'current py=35'],
  ['Does not qualify for screening: only 10 pack-years, quit 1990.', 'former py=10 quit=1990'],
  ['Smoker: was down to 3 a day last year but is at 15 a day again.', 'current ppd=0.75'],
  ['Lifetime pack-years (at least 20 for coverage): 38\nCurrent smoker: Yes', 'current py=38'],
  ['Tobbaco: former', 'former'],
  ['Tobacco use in the past year: No   Ever smoked: Yes', 'former'],
  ['Tobacco use within the last 30 days: Yes', 'current'],
  ['Quit date: 3/1/26. No cigarettes for over 3 months.', 'former quit=2026-03-01'],
  ['Smoker: yes  Amount: ½ pack/day', 'current ppd=0.5'],
  [
    'SOCIAL HISTORY:,  She is divorced.  She does not use tobacco at this time, but has a 15-pack-year history.',
    'former py=15',
  ],
  ['DISCHARGE INSTRUCTIONS: Quit smoking. Walk daily.', 'current'],
  ['PLAN:,1. Quit smoking.,2. Lose weight.', 'current'],
  ['Recommendations: lose weight, quit smoking, and exercise.', 'current'],
  ['Smoker 1 ppd. Plan: quit smoking, start patch.', 'current ppd=1'],
  [
    'FAMILY HISTORY: , Father died of lung cancer.  He was a heavy smoker.,SOCIAL HISTORY: , Nonsmoker.',
    'never',
  ],
  ['TOB: 40 pack years, quit 2 wks ago', 'former py=40 quit=2026-06'],
  ['Tobacco: 0', 'never'],
  ['Tob/EtOH/drugs: no/occasional/no', 'never'],
  ['Tobacco/alcohol/drugs: 1 ppd / none / none', 'current ppd=1'],
  [
    'Smoking Status: Current\nPacks/day: 1.00\nYears: 35.00\nPack years: 35.00\nLast attempt to quit: 3/1/2020\nYears since quitting: 6.2',
    'current py=35 ppd=1 years=35',
  ],
  [
    'Smoking status: Every Day\nCurrent packs/day: 0.25\nAverage packs/day: 1 pack/day for 40.0 years (40.0 ttl pk-yrs)\nStart date: 1986',
    'current py=40 ppd=0.25 years=40',
  ],
  [
    'Smoking status: Never Smoker\nSmokeless tobacco: Former User\nTypes: Chew\nQuit date: 2010',
    'never',
  ],
  [
    'Smoking status: Former Smoker\nQuit date: 1999\nSmokeless tobacco: Former User\nQuit date: 2015\nAlcohol use: No',
    'former quit=1999',
  ],
  [
    'Smoking status: Former\nSmokeless tobacco: Never\nVaping Use\nVaping status: Former\nStart date: 2015\nQuit date: 2021',
    'former',
  ],
  ['Smoking status: Never\nE-Cigarette Use: Current Every Day User', 'never'],
  ['Social history: Quit smoking. Drinks wine.', 'former'],
  ['Age: 62 years. Smoker, 1 ppd.', 'current ppd=1'],
  ['Smoking status: Former smoker, quit. Last reviewed 03/04/2024.', 'former'],
  ['Problem list: Former smoker (Z87.891) Onset: 05/04/2019', 'former'],
  [
    'Smoking history: 1 ppd for 20 years, quit in 2000. Restarted in 2010, 0.5 ppd.',
    'current py=28 ppd=0.5 years=36',
  ],
  [
    'HPI: 64M with 40 pack-year history, quit 2018.\nSocial History\nTobacco Use\nSmoking status: Former\nPack years: 40\nQuit date: 6/1/2018\nA/P: LDCT due. Continue abstinence.',
    'former py=40 quit=2018-06-01',
  ],
  [
    'Smoking status: Former\nQuit date: 2010\nAssessment: Tobacco abuse - counseled on cessation.',
    'former quit=2010',
  ],
  [
    'Never smoker.\nPatient instructions: If you smoke, quit. Do not smoke. Smoking cessation resources: 1-800-QUIT-NOW.',
    'never',
  ],
  ['Tobacco cessation counseling: N/A, patient is a nonsmoker.', 'never'],
  ['Lung screening: not indicated, never smoker.', 'never'],
  ['ASCVD inputs: Age 61, Diabetic: No, Tobacco smoker: No, SBP 130', 'never'],
  [
    'The 10-year ASCVD risk score is 12%\nValues used to calculate the score:\nAge: 61 years\nSex: Male\nDiabetic: No\nTobacco smoker: Yes\nSystolic Blood Pressure: 130 mmHg',
    'current',
  ],
  ['Marijuana use: yes, smokes nightly. Tobacco: no.', 'never'],
  ['Has smoked a\npack a day since 2006.', 'current py=20 ppd=1 years=20'],
  ['Former pipe smoker Pack years: 12', 'former py=12'],
])('reads labelled fields: %j', (text, expected) => {
  expect(summary(text)).toBe(expected);
});
