import type { Chance } from '../chance.ts';

export interface Habit {
  readonly status: 'current' | 'former' | 'never';
  readonly packsPerDay: number;
  /** Until today, or until quitting. */
  readonly years: number;
  readonly yearsSinceQuitting: number;
  /** No note says how much, so the history has to be asked for. */
  readonly vague: boolean;
}

const DAYS_A_YEAR = 365;

export function inventHabit(chance: Chance, age: number): Habit {
  const status = chance.weighted({ current: 25, former: 35, never: 40 });
  const yearsSinceQuitting = status === 'former' ? chance.between(2, age - 36) : 0;
  return {
    status,
    packsPerDay: chance.oneOf([0.25, 0.5, 0.5, 1, 1, 1, 1.5, 2]),
    years: age - yearsSinceQuitting - chance.between(15, 26),
    yearsSinceQuitting,
    vague: chance.happens(0.2),
  };
}

function currentPhrases(packs: number, years: number, vague: boolean): string[] {
  if (vague) return ['Still smokes cigarettes.', 'Current smoker, not ready to quit.'];
  return [
    `Smokes ${packs} ppd and has for ${years} years.`,
    `Current every day smoker with a ${packs * years} pack-year history.`,
    `Smokes about ${packs * 20} cigarettes a day, for ${years} years now.`,
    `Continues to smoke, ${packs} ppd x ${years} yrs.`,
  ];
}

function formerPhrases({ packsPerDay, years, vague }: Habit, quit: string): string[] {
  if (vague) return ['Former smoker.', 'Used to smoke cigarettes.', `Quit smoking in ${quit}.`];
  return [
    `Former smoker, ${packsPerDay * years} pack-years, quit in ${quit}.`,
    `Smoked ${packsPerDay} ppd for ${years} years and stopped in ${quit}.`,
    `Ex-smoker (quit ${quit}), ${packsPerDay * years} pk-yr history.`,
  ];
}

/** What a note of that day would say, so that one patient's notes agree with each other. */
export function describeHabit(chance: Chance, habit: Habit, daysAgo: number): string {
  const { status, packsPerDay, years, yearsSinceQuitting, vague } = habit;
  if (status === 'never') {
    return chance.oneOf(['Never smoker.', 'Has never smoked.', 'Lifelong nonsmoker.']);
  }
  const yearsStillToCome = Math.floor(daysAgo / DAYS_A_YEAR) - yearsSinceQuitting;
  if (status === 'former' && yearsStillToCome < 0) {
    return chance.oneOf(formerPhrases(habit, `{{year: ${yearsSinceQuitting} years ago}}`));
  }
  return chance.oneOf(currentPhrases(packsPerDay, years - yearsStillToCome, vague));
}
