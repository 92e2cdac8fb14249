import { describe, expect, test } from '@jest/globals';
import { readPatient } from '../../../src/pipeline/reading/read-patient.ts';
import { condition, note, order, patient, procedure } from '../../support/chart.ts';
import { ENGINES } from '../../support/databases.ts';
import {
  backfill,
  decisions,
  deletion,
  ndjson,
  offline,
  openSite,
  SMOKER,
  wholeExport,
} from './site.ts';

const CHART = [patient({ id: 'a' }), note('a', SMOKER, { id: 'n' })];
const [OLD, NEW] = ['2026-01-01T00:00:00Z', '2026-02-01T00:00:00Z'];
const verified = (code: string) => ({ verificationStatus: { coding: [{ code }] } });
const exportOf = (...resources) => wholeExport({ 'all.ndjson': ndjson(...CHART, ...resources) });
const at = (resource, lastUpdated?: string) => ({ ...resource, meta: { lastUpdated } });

const ORDER = order('a', undefined, { id: 'x' });
const CANCER = condition('a', undefined, { id: 'x' });
const SCAN = procedure('a', undefined, { id: 'x' });

/** What a resource was, what it has become, and the decision that follows from the latter. */
const ENDS = [
  ['a cancelled order', ORDER, { status: 'revoked' }, 'due'],
  [
    'an order done long ago',
    ORDER,
    { status: 'completed', occurrenceDateTime: '2020-01-01' },
    'due',
  ],
  ['a refuted diagnosis', CANCER, verified('refuted'), 'due'],
  ['a scan entered in error', SCAN, { status: 'entered-in-error' }, 'due'],
  ['a retracted note', CHART[1], { status: 'entered-in-error' }, 'no-history'],
  ['a death', CHART[0], { deceasedBoolean: true }, 'excluded'],
] as const;
const CHANGES = [
  ['a diagnosis now in doubt', CANCER, verified('provisional'), 'due'],
  ['a scan that has been done', { ...SCAN, status: 'preparation' }, SCAN, 'excluded'],
] as const;

async function decisionAfter(gleaner, ...requests) {
  for (const request of requests) await backfill(gleaner, request);
  return (await decisions(gleaner)).a;
}

describe.each(ENGINES)('on %s', (engine) => {
  test.each([...ENDS, ...CHANGES])(
    'an older export does not undo %s',
    async (_, was, change, outcome) => {
      const requests = [exportOf(at({ ...was, ...change }, NEW)), exportOf(at(was, OLD))];
      expect(await decisionAfter(await offline(engine), ...requests)).toBe(outcome);
    },
  );
});

test.each(ENDS)(
  'an export with no update times does not undo %s',
  async (_, was, change, outcome) => {
    const [old, recent] = [exportOf(was), exportOf({ ...was, ...change })];
    expect(await decisionAfter(await offline(), old, recent, old)).toBe(outcome);
  },
);

test('a diagnosis that was given another code stays gone', async () => {
  const old = exportOf(at(CANCER, OLD));
  const recoded = exportOf(at({ ...CANCER, code: { text: 'Hamartoma' } }, NEW));
  expect(await decisionAfter(await offline(), old, recoded, old)).toBe('due');
});

test('a deleted order comes back only in a newer version', async () => {
  const gleaner = await offline();
  const old = exportOf(at(ORDER, OLD));
  expect(await decisionAfter(gleaner, old, exportOf(deletion('ServiceRequest/x')), old)).toBe(
    'due',
  );
  expect(await decisionAfter(gleaner, exportOf(at(ORDER, NEW)))).toBe('excluded');
});

test('a diagnosis can be confirmed by an export with no update times', async () => {
  const doubted = exportOf({ ...CANCER, ...verified('provisional') });
  expect(await decisionAfter(await offline(), doubted, exportOf(CANCER))).toBe('excluded');
});

test('what the server has cancelled, only the server brings back', async () => {
  const { gleaner, saveAll } = await openSite('sqlite', { GLEANER_WRITE_BACK: 'no' });
  saveAll(...CHART, { ...ORDER, status: 'revoked' });
  await readPatient(gleaner, gleaner.fhir, 'a');
  expect(await decisionAfter(gleaner, exportOf(ORDER))).toBe('due');
  saveAll(ORDER);
  expect(await decisionAfter(gleaner, {})).toBe('excluded');
});

test('a rerun over a cancelled order changes nothing', async () => {
  const gleaner = await offline();
  const request = exportOf({ ...ORDER, status: 'revoked' });
  const patients = () => gleaner.db.selectFrom('patients').selectAll().execute();
  await backfill(gleaner, request);
  const before = await patients();
  await backfill(gleaner, request);
  expect(await patients()).toEqual(before);
});
