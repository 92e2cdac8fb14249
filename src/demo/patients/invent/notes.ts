import type { Chance } from '../chance.ts';
import type { ChartRecord } from '../chart-schema.ts';
import { describeHabit, type Habit } from './smoking.ts';

type Section = readonly [heading: string, body: string];

const PROBLEMS = [
  {
    story: 'Home blood pressure has been a little high in the mornings, with no headache.',
    plan: 'Hypertension: raise amlodipine to 10 mg and bring the home log to the next visit.',
  },
  {
    story: 'Fasting sugars are mostly under 140. There have been no lows and the feet feel normal.',
    plan: 'Type 2 diabetes: keep metformin as it is; A1c and urine albumin in three months.',
  },
  {
    story: 'The right knee aches on stairs and is stiff for a few minutes after sitting.',
    plan: 'Knee osteoarthritis: physical therapy and diclofenac gel; ice pack after walks.',
  },
  {
    story: 'Heartburn comes back after late dinners. Swallowing is easy and weight is steady.',
    plan: 'Reflux: omeprazole 20 mg for eight weeks, and an earlier evening meal.',
  },
  {
    story: 'Wakes at three most nights and takes an hour to drop off again. Mood is good.',
    plan: 'Insomnia: sleep diary, a fixed rising time, and no coffee after noon.',
  },
  {
    story: 'Takes the statin every evening and has had no muscle pain since the dose changed.',
    plan: 'Hyperlipidemia: continue atorvastatin 40 mg; lipid panel before the next visit.',
  },
];
const FAMILY_HISTORIES = [
  'Father had a heart attack at 70.',
  'Mother had diabetes and lived to 91.',
  'Father was a heavy smoker and had emphysema.',
  'A sister has thyroid disease.',
];
const LIVES = ['Lives alone.', 'Lives with a partner.', 'Keeps a garden.', 'Walks the dog daily.'];
const DRINKS = ['No alcohol.', 'Two beers a week.', 'Wine with dinner on weekends.'];

function inventSections(chance: Chance, habit: Habit, daysAgo: number): Section[] {
  const problems = [...new Set([1, 2, 3].map(() => chance.oneOf(PROBLEMS)))];
  const smoking = chance.happens(0.7) ? [describeHabit(chance, habit, daysAgo)] : [];
  const pressure = `${chance.between(112, 158)}/${chance.between(64, 94)}`;
  const vitals = `BP ${pressure}, pulse ${chance.between(56, 92)}.`;
  return [
    ['Visit date', `{{date: ${daysAgo} days ago}}`],
    ['History of present illness', problems.map(({ story }) => story).join(' ')],
    ['Family history', chance.oneOf(FAMILY_HISTORIES)],
    ['Social history', [chance.oneOf(LIVES), ...smoking, chance.oneOf(DRINKS)].join(' ')],
    ['Examination', `${vitals} Heart regular, lungs clear, abdomen soft, no ankle swelling.`],
    ['Assessment and plan', problems.map(({ plan }) => plan).join(' ')],
  ];
}

export function inventNote(chance: Chance, habit: Habit, daysAgo: number): ChartRecord {
  const sections = inventSections(chance, habit, daysAgo);
  const note = { kind: 'note', when: `${daysAgo} days ago` } as const;
  switch (chance.weighted({ headed: 4, compact: 3, html: 2, rtf: 1 })) {
    case 'headed':
      return { ...note, text: sections.map(([head, body]) => `${head.toUpperCase()}\n${body}\n`) };
    case 'compact':
      return { ...note, text: sections.map(([head, body]) => `${head}: ${body}`) };
    case 'html': {
      const text = sections.map(([head, body]) => `<h3>${head}</h3><p>${body}</p>`);
      return { ...note, contentType: 'text/html', text };
    }
    case 'rtf': {
      const paragraphs = sections.map(([head, body]) => `{\\b ${head}:} ${body}\\par`);
      const text = ['{\\rtf1\\ansi', ...paragraphs, '}'];
      return { ...note, contentType: 'text/rtf', binary: true, text };
    }
  }
}
