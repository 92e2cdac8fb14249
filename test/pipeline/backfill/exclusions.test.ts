import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { describeRun } from '../../../src/cli/backfill/report.ts';
import { condition, note, pathologyReport, patient, procedure } from '../../support/chart.ts';
import { ENGINES } from '../../support/databases.ts';
import {
  backfill,
  decisions,
  filesIn,
  folderWith,
  ndjson,
  offline,
  SMOKER,
  wholeExport,
} from './site.ts';

const smokers = (...ids: string[]) => ({
  'Patient.ndjson': ndjson(...ids.map((id) => patient({ id }))),
  'DocumentReference.ndjson': ndjson(...ids.map((id) => note(id, SMOKER, { id }))),
});

describe.each(ENGINES)('on %s', (engine) => {
  test('an export that lacks a type gives no decision until a whole one has the patient', async () => {
    const gleaner = await offline(engine);
    const files = {
      ...smokers('a', 'b', 'scanned'),
      'Procedure.ndjson': ndjson(procedure('scanned')),
    };
    const run = await backfill(gleaner, filesIn(folderWith(files)));
    expect(describeRun(run)).toContain(
      'Missing or incomplete: DiagnosticReport, Observation, Condition, ServiceRequest, Encounter.',
    );
    expect(describeRun(run)).toContain('an empty one such as DiagnosticReport.ndjson');
    expect(await decisions(gleaner)).toEqual({
      a: 'unchecked',
      b: 'unchecked',
      scanned: 'excluded',
    });

    expect((await backfill(gleaner, wholeExport(smokers('a')))).lacking).toEqual([]);
    await backfill(gleaner, filesIn(folderWith(files)));
    expect(await decisions(gleaner)).toEqual({ a: 'due', b: 'unchecked', scanned: 'excluded' });
  });
});

const CANCER = ndjson(condition('a'));

test.each([
  ['a bad line among the diagnoses', { 'Condition.ndjson': CANCER.slice(0, -20) }],
  ['a bad line in a file of no known type', { 'more.ndjson': CANCER.slice(0, -20) }],
  ['a file that is cut short', { 'Condition.2.ndjson.gz': gzipSync(CANCER).subarray(0, 40) }],
  [
    'diagnoses that name no patient',
    { 'Condition.ndjson': CANCER.replace('Patient/a', 'urn:uuid:1') },
  ],
])('after %s, there is no decision', async (_, files) => {
  const gleaner = await offline();
  await backfill(gleaner, wholeExport({ ...smokers('a'), ...files }));
  expect(await decisions(gleaner)).toEqual({ a: 'unchecked' });
});

test('a diagnosis that cannot be understood holds back its own patient', async () => {
  const gleaner = await offline();
  const damaged = ndjson({ ...condition('a'), code: { coding: 'C34' } });
  await backfill(gleaner, wholeExport({ ...smokers('a', 'b'), 'Condition.ndjson': damaged }));
  expect(await decisions(gleaner)).toEqual({ a: 'unchecked', b: 'due' });
});

test('a malformed report holds back its patient only if it may be a chest CT', async () => {
  const gleaner = await offline();
  const report = (id: string, text: string) => ({
    ...pathologyReport(id, ''),
    code: { text },
    presentedForm: 'text',
  });
  const reports = ndjson(report('a', 'CT chest'), report('b', 'Blood count'));
  await backfill(
    gleaner,
    wholeExport({ ...smokers('a', 'b'), 'DiagnosticReport.ndjson': reports }),
  );
  expect(await decisions(gleaner)).toEqual({ a: 'unchecked', b: 'due' });
});
