import type { Chance } from '../chance.ts';
import type { Chart, ChartRecord } from '../chart-schema.ts';
import { inventDeath } from './deaths.ts';
import { inventNote } from './notes.ts';
import { inventProstateCase } from './prostate.ts';
import { inventHabit, type Habit } from './smoking.ts';

const GIVEN_NAMES = {
  female: 'Ada Bea Cleo Dina Esme Faye Gita Hana Ines Juno Kira Lupe Mei Nia Opal Rosa'.split(' '),
  male: 'Abe Bruno Cyrus Dev Eli Felix Gus Hugo Ivan Jin Kofi Luis Milo Nils Omar Raj'.split(' '),
};
const FAMILY_STEMS = 'Test Sample Mock Demo Fable Figment Dummy Pretend Example Sham'.split(' ');
const FAMILY_ENDINGS = 'son ton berg ley worth field wood ford'.split(' ');
const VISITS = [
  'Annual physical',
  'Blood pressure check',
  'Diabetes follow-up',
  'Medication review',
];

/** `latest` is in days before today: for the dead, the day they died. */
function inventNotes(chance: Chance, habit: Habit, latest: number): ChartRecord[] {
  const records: ChartRecord[] = [];
  let daysAgo = latest;
  for (let left = chance.between(2, 6); left > 0; left -= 1) {
    daysAgo += chance.between(20, 300);
    records.unshift(inventNote(chance, habit, daysAgo));
  }
  return records;
}

function inventLungCare(chance: Chance, habit: Habit, age: number): ChartRecord[] {
  const heavy = habit.status !== 'never' && habit.packsPerDay * habit.years >= 20;
  if (!heavy || age < 52) return [];
  const kind = chance.weighted({
    none: 55,
    'screening-ct': 35,
    'screening-order': 7,
    'lung-cancer': 3,
  });
  if (kind === 'none') return [];
  return [{ kind, when: `${chance.between(5, kind === 'screening-order' ? 40 : 700)} days ago` }];
}

function inventRecentCare(chance: Chance, habit: Habit, age: number): ChartRecord[] {
  const records = inventLungCare(chance, habit, age);
  if (chance.happens(0.3)) {
    const when = `${chance.between(5, 300)} days ago`;
    records.push({ kind: 'smoking-status', when, status: habit.status });
  }
  if (chance.happens(0.35)) {
    const when = `in ${chance.between(1, 45)} days`;
    records.push({ kind: 'appointment', when, description: chance.oneOf(VISITS) });
  }
  return records;
}

/** The mix is richer in smokers, surgery and deaths than any real practice, to fill the registry. */
export function inventChart(id: string, chance: Chance): Chart {
  const gender = chance.weighted({ female: 2, male: 3 });
  const family = chance.oneOf(FAMILY_STEMS) + chance.oneOf(FAMILY_ENDINGS);
  const name = `${chance.oneOf(GIVEN_NAMES[gender])} ${family}`;
  const age = chance.between(45, 84);
  const habit = inventHabit(chance, age);

  if (chance.happens(0.1)) {
    const daysAgo = chance.between(10, 1000);
    const records = [...inventNotes(chance, habit, daysAgo), inventDeath(chance, gender, daysAgo)];
    return { id, name, gender, age, records };
  }
  const hasProstateCase = gender === 'male' && age >= 52 && chance.happens(0.7);
  const records = [
    ...(hasProstateCase ? inventProstateCase(chance) : []),
    ...inventNotes(chance, habit, 0),
    ...inventRecentCare(chance, habit, age),
  ];
  return { id, name, gender, age, records };
}
