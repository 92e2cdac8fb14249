import { describe, expect, test } from '@jest/globals';
import type { Observation } from 'fhir/r4.js';
import { causeOfDeath, contributingCause } from '../../../src/demo/patients/resources.ts';
import { isOwnObservation } from '../../../src/fhir/observations/identity.ts';
import { CONCEPTS, note, patient } from '../../support/chart.ts';
import { ENGINES } from '../../support/databases.ts';
import { expectValid } from '../../support/validate.ts';
import { backfill, openSite, SMOKER } from './site.ts';

describe.each(ENGINES)('on %s', (engine) => {
  test('a dry run shows what the real one then does, and changes nothing', async () => {
    const { gleaner, server, saveAll, requests } = await openSite(engine);
    for (const id of ['same', 'amended', 'gone'])
      saveAll(patient({ id }), note(id, SMOKER, { id }));
    await backfill(gleaner);
    saveAll(patient({ id: 'new' }), note('new', 'Never smoked.'));
    saveAll(note('amended', SMOKER.replace('30', '40'), { id: 'amended' }));
    server.remove('DocumentReference', 'gone');
    const tables = [
      'patients',
      'documents',
      'ledger',
      'runs',
      'sightings',
      'registry_patients',
    ] as const;
    const stored = () =>
      Promise.all(tables.map((table) => gleaner.db.selectFrom(table).selectAll().execute()));
    const before = await stored();
    requests();

    const planned = new Set<string>();
    const onPlan = ({ patientId }) => planned.add(patientId);
    const dry = await backfill(gleaner, { dryRun: true, full: true }, { onPlan });
    expect([...planned]).toEqual(['amended', 'gone', 'new']);
    expect(await stored()).toEqual(before);
    expect(requests().filter((each) => !each.startsWith('GET'))).toEqual([]);
    expect((await backfill(gleaner, { full: true })).counts).toEqual(dry.counts);
  });
});

test('a dry run holds "never smoked" back while a note is unread, as the real one does', async () => {
  const { gleaner, saveAll } = await openSite();
  saveAll(patient({ id: 'a' }), note('a', 'Never smoked.'), note('a', { url: 'Binary/absent' }));
  const dry = await backfill(gleaner, { dryRun: true });
  expect(dry.counts).toMatchObject({ read: 1, unreadable: 1, written: 0 });
  expect((await backfill(gleaner)).counts).toEqual(dry.counts);
});

test('no other process writes a chart that is half read', async () => {
  const { gleaner, saveAll, chart } = await openSite();
  saveAll(patient({ id: 'a' }), ...Array.from({ length: 25 }, () => note('a', SMOKER)));
  const onProgress = ({ name }) => name === 'DocumentReference' && void gleaner.tasks.stop();
  expect(await backfill(gleaner, {}, { onProgress })).toMatchObject({
    state: 'stopped',
    counts: { read: 10 },
  });
  const { sync_due } = await gleaner.db
    .selectFrom('patients')
    .select('sync_due')
    .executeTakeFirstOrThrow();
  expect(Date.parse(sync_due!) - Date.now()).toBeGreaterThan(3_600_000);
  expect(chart()).toEqual([]);
});

test('keeps the findings when writes are refused, and writes them once they are not', async () => {
  const { gleaner, server, saveAll, chart } = await openSite();
  for (let index = 0; index < 40; index += 1)
    saveAll(patient({ id: `p${index}` }), note(`p${index}`, 'Never smoked.'));
  server.faults.refuseWrites = 403;
  expect(await backfill(gleaner)).toMatchObject({
    counts: { read: 40, written: 0 },
    problems: [{ where: 'Write-back', message: expect.stringContaining('GLEANER_WRITE_BACK=no') }],
  });
  server.faults.refuseWrites = undefined;
  expect((await backfill(gleaner)).counts).toMatchObject({ read: 0, written: 40, problems: 0 });
  expect(chart()).toHaveLength(40);
});

describe('deaths', () => {
  const entry = (id: string) => ({ id, patientId: 'a', date: '2024-03-09' });
  const chain = (...causes: [string, number][]) =>
    causes.map(([text, line], index) => causeOfDeath(entry(`line-${9 - index}`), text, line));
  const COLON: [string, number][] = [
    ['Liver failure', 1],
    ['Adenocarcinoma of the sigmoid colon', 2],
  ];
  const certificate = note('a', 'I(a) Liver failure\nI(b) Adenocarcinoma of the sigmoid colon', {
    type: CONCEPTS.deathCertificate,
  });
  const deaths = ({ db }) =>
    db.selectFrom('registry_deaths').select(['verdict', 'code', 'needs_review']).execute();

  test.each([
    ['a certificate', [certificate]],
    ['VRDR Observations', [...chain(...COLON), contributingCause(entry('two'), 'Hypertension')]],
    ['both', [certificate, ...chain(...COLON)]],
  ])('from %s, one suggestion that is plainly a machine’s is written', async (_, resources) => {
    const { gleaner, server, saveAll } = await openSite();
    saveAll(patient({ id: 'a', deceasedBoolean: true }), ...resources);
    await backfill(gleaner);
    expect((await backfill(gleaner, { full: true })).counts).toMatchObject({
      written: 0,
      amended: 0,
    });

    expect(await deaths(gleaner)).toEqual([{ verdict: 'cancer', code: 'C18.7', needs_review: 0 }]);
    const written = server.search<Observation>('Observation').filter(isOwnObservation);
    expect(written).toMatchObject([
      {
        status: 'preliminary',
        meta: { security: [{ code: 'DEVAST' }] },
        code: {
          coding: [{ code: '80358-5' }],
          text: expect.stringContaining('suggested by software'),
        },
        valueCodeableConcept: {
          coding: [{ system: 'http://hl7.org/fhir/sid/icd-10', code: 'C18.7' }],
        },
        device: { display: expect.stringContaining('Gleaner mortality-') },
        note: [{ text: expect.stringContaining('sigmoid colon') }],
      },
    ]);
    expectValid(written[0]!);
  });

  test('a corrected line withdraws the suggestion', async () => {
    const { gleaner, saveAll, chart } = await openSite();
    saveAll(patient({ id: 'a' }), ...chain(...COLON));
    await backfill(gleaner);
    saveAll(...chain(COLON[0]!, ['Alcoholic cirrhosis', 2]));
    expect((await backfill(gleaner)).counts.retracted).toBe(1);
    expect(chart()).toEqual([]);
    expect(await deaths(gleaner)).toMatchObject([{ verdict: 'other' }]);
  });

  test.each([
    ['a line is missing', 3],
    ['two lines share a number', 1],
    ['a line has no number', undefined],
  ])('it is held for review when %s', async (_, line) => {
    const { gleaner, saveAll, chart } = await openSite();
    saveAll(patient({ id: 'a' }), ...chain(COLON[0]!, [COLON[1]![0], line!]));
    await backfill(gleaner);
    expect(await deaths(gleaner)).toMatchObject([{ needs_review: 1 }]);
    expect(chart()).toEqual([]);
  });
});
