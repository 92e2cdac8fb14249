import * as fc from 'fast-check';
import { addDays } from '../../../src/clinical/calendar.ts';
import { decideScreening } from '../../../src/clinical/screening/decision.ts';
import { explainScreening } from '../../../src/clinical/screening/explain.ts';
import { GUIDELINES } from '../../../src/clinical/screening/guidelines.ts';
import { wantedObservations } from '../../../src/fhir/observations/index.ts';
import { entered, read, recordOf } from '../../support/record.ts';

const TODAY = '2026-06-15';
const RUNS = { seed: 7, numRuns: 400 };
const decide = (record, today = TODAY) =>
  decideScreening(record, { guideline: GUIDELINES.uspstf, today });

const sentence = fc
  .tuple(fc.integer({ min: 2, max: 60 }), fc.integer({ min: 1, max: 2 }))
  .chain(([amount, packs]) =>
    fc.constantFrom(
      `Current smoker, ${amount} pack-years.`,
      `Smokes ${packs} ppd, ${amount} pack-years.`,
      `Smokes ${packs} ppd.`,
      `Has smoked for ${amount} years.`,
      `Former smoker, ${amount}-${amount + 5} pack-years.`,
      `Quit smoking in ${1980 + (amount % 25)}.`,
      `Quit smoking ${(amount % 20) + 2} years ago.`,
      'Former smoker.',
      'Never smoked.',
      'Denies tobacco.',
    ),
  );
// Few days, so that notes often share one.
const day = fc.integer({ min: 0, max: 12 }).map((step) => addDays(TODAY, -step * 500));
const notes = fc
  .array(fc.tuple(day, sentence), { maxLength: 7 })
  .map((rows) => rows.map(([date, text]) => read(date, text)));

function answerOf(documents) {
  const { outcome, missing, history } = decide(recordOf(documents));
  const { status, packYears, lastSmoked } = history;
  const total = [packYears?.low, packYears?.high];
  return { outcome, missing, status, total, quit: [lastSmoked.earliest, lastSmoked.latest] };
}

test('the order of the documents changes nothing, in the decision or the chart', async () => {
  const shuffled = notes.chain((all) =>
    fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
  );
  await fc.assert(
    fc.property(shuffled, ([a, b]) => {
      expect(decide(recordOf(b))).toEqual(decide(recordOf(a)));
      expect(wantedObservations(recordOf(b))).toEqual(wantedObservations(recordOf(a)));
    }),
    RUNS,
  );
});

test('copies of documents change nothing, in the decision or the chart', async () => {
  const identifiers = (documents) => [...wantedObservations(recordOf(documents)).keys()].sort();
  await fc.assert(
    fc.property(notes, fc.constantFrom('Binary', 'Media'), (all, type) => {
      const copies = all
        .filter((_, index) => index % 2 === 0)
        .map((each) => ({ ...each, reference: `${type}/${each.fingerprint}` }));
      expect(answerOf([...all, ...copies])).toEqual(answerOf(all));
      expect(identifiers([...all, ...copies])).toEqual(identifiers(all));
    }),
    RUNS,
  );
});

test('the total is never below the highest stated, unless a person corrected it', async () => {
  await fc.assert(
    fc.property(notes, (all) => {
      const stated = all.map(
        ({ findings: { packYears } }) => packYears?.range?.[0] ?? packYears?.value ?? 0,
      );
      const { low = 0, high } = decide(recordOf(all)).history.packYears ?? {};
      expect(low).toBeGreaterThanOrEqual(Math.max(0, ...stated));
      expect(high ?? Infinity).toBeGreaterThanOrEqual(low);
      const corrections = [entered(addDays(TODAY, 1), { packYears: 3 })];
      expect(decide(recordOf(all, { corrections })).history.packYears.low).toBe(3);
    }),
    RUNS,
  );
});

test('an outcome holds until the day that it names', async () => {
  await fc.assert(
    fc.property(notes, fc.integer({ min: 1, max: 7000 }), (all, days) => {
      const { outcome, holdsUntil = '9999' } = decide(recordOf(all));
      const later = [addDays(TODAY, days), holdsUntil < '9999' && addDays(holdsUntil, -1)];
      for (const today of later.filter((each) => each && each < holdsUntil)) {
        expect(decide(recordOf(all), today).outcome).toBe(outcome);
      }
    }),
    RUNS,
  );
});

test('every history can be put into words', async () => {
  await fc.assert(
    fc.property(notes, (all) => {
      for (const { text, citations } of explainScreening(decide(recordOf(all)))) {
        expect(text).not.toMatch(/undefined|NaN|null|Infinity|^$/);
        expect(citations.filter(({ words }) => !words)).toEqual([]);
      }
    }),
    RUNS,
  );
});
