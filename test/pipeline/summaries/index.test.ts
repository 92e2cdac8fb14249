import { describe, expect, test } from '@jest/globals';
import type { FhirResource } from 'fhir/r4.js';
import { addDays, addYears } from '../../../src/clinical/calendar.ts';
import * as build from '../../../src/demo/patients/resources.ts';
import { refreshSummaries } from '../../../src/pipeline/summaries/index.ts';
import { erasePatient } from '../../../src/store/changes.ts';
import { loadRecord } from '../../../src/store/records.ts';
import { listDueSummaries, saveSummaries } from '../../../src/store/registry/summaries.ts';
import { SUMMARY_TABLES } from '../../../src/store/registry/tables.ts';
import { CONCEPTS, daysAgo, monthsAgo, note, order, pathologyReport } from '../../support/chart.ts';
import { patient, procedure, today } from '../../support/chart.ts';
import { createDatabase, ENGINES } from '../../support/databases.ts';
import { openTestGleaner, storeResources } from '../../support/stored-charts.ts';

const SMOKER = 'Current smoker, 35 pack-years.';
const RESECTION =
  'Radical prostatectomy: adenocarcinoma, Gleason 3+4=7. pT3a pN0. Margins positive.';
const CONFIDENTIALITY = 'http://terminology.hl7.org/CodeSystem/v3-Confidentiality';
const RESTRICTED = { meta: { security: [{ system: CONFIDENTIALITY, code: 'R' }] } };
const person = (id: string) => ({ reference: `Practitioner/${id}`, display: id });

describe.each(ENGINES)('on %s', (engine) => {
  async function summarised(...resources: FhirResource[]) {
    const url = await createDatabase(engine);
    const gleaner = await openTestGleaner(url);
    await storeResources(gleaner, resources);
    await refreshSummaries(gleaner);
    const rows = (table: (typeof SUMMARY_TABLES)[number] = 'registry_patients') =>
      gleaner.db.selectFrom(table).selectAll().execute();
    return { url, gleaner, rows };
  }

  test('lists a smoker as due, and does no more work until something changes', async () => {
    const { gleaner, rows } = await summarised(patient({ id: 'p' }), note('p', SMOKER));
    expect(await rows()).toMatchObject([{ status: 'current', pack_years_low: 35, outcome: 'due' }]);
    expect(await refreshSummaries(gleaner)).toBe(0);

    await storeResources(gleaner, [order('p')]);
    expect(await refreshSummaries(gleaner)).toBe(1);
    expect(await rows()).toMatchObject([{ outcome: 'excluded', reasons: 'on-order' }]);
  });

  test('brings a patient back a year after the last CT', async () => {
    const scanned = monthsAgo(3);
    const due = addYears(scanned, 1);
    const scan = procedure('p', CONCEPTS.chestCt, { date: scanned });
    const { gleaner, rows } = await summarised(patient({ id: 'p' }), note('p', SMOKER), scan);
    await refreshSummaries(gleaner, { today: addDays(due, -1) });
    expect(await rows()).toMatchObject([{ outcome: 'excluded', last_ct: scanned, next_due: due }]);
    await refreshSummaries(gleaner, { today: due });
    expect(await rows()).toMatchObject([{ outcome: 'due' }]);
  });

  test('moves on to the next appointment when one has passed', async () => {
    const days = [daysAgo(5), today(), addDays(today(), 9)];
    const visits = days.map((date) =>
      build.appointment({ id: date, patientId: 'p', date }, 'Visit'),
    );
    const { gleaner, rows } = await summarised(patient({ id: 'p' }), ...visits);
    expect(await rows()).toMatchObject([{ appointment: days[1] }]);
    await refreshSummaries(gleaner, { today: addDays(today(), 1) });
    expect(await rows()).toMatchObject([{ appointment: days[2] }]);
  });

  test('follows a change of guideline', async () => {
    const { url, rows } = await summarised(patient({ id: 'p', age: 79 }), note('p', SMOKER));
    expect(await rows()).toMatchObject([{ outcome: 'due' }]);
    await refreshSummaries(await openTestGleaner(url, { GLEANER_GUIDELINE: 'medicare' }));
    expect(await rows()).toMatchObject([{ outcome: 'excluded', reasons: 'too-old' }]);
  });

  test('leaves out restricted documents and restricted charts', async () => {
    const { rows } = await summarised(
      patient({ id: 'open' }),
      note('open', SMOKER, RESTRICTED),
      pathologyReport('open', RESECTION, RESTRICTED),
      patient({ id: 'closed', ...RESTRICTED }),
      note('closed', SMOKER),
    );
    expect(await rows()).toMatchObject([{ patient_id: 'open', status: 'unknown' }]);
    expect(await rows('registry_cases')).toEqual([]);
  });

  test('keeps nothing of an erased patient', async () => {
    const { gleaner, rows } = await summarised(
      patient({ id: 'p' }),
      pathologyReport('p', RESECTION),
      note('p', { contentType: 'text/plain', data: '%%%' }),
      build.causeOfDeath({ id: 'c', patientId: 'p', date: today() }, 'Lung cancer', 1),
    );
    const counts = async () => (await Promise.all(SUMMARY_TABLES.map(rows))).map((r) => r.length);
    expect(await counts()).toEqual([1, 1, 1, 1]);
    await erasePatient(gleaner.db, 'p');
    expect(await counts()).toEqual([0, 0, 0, 0]);
  });

  test('does not save rows made from a record that has changed since', async () => {
    const { gleaner, rows } = await summarised(patient({ id: 'p' }));
    const { revision } = await loadRecord(gleaner.db, 'p');
    await storeResources(gleaner, [note('p', SMOKER)]);
    expect(await saveSummaries(gleaner.store, [{ patientId: 'p', revision, rows: {} }])).toBe(0);
    expect(await rows()).toHaveLength(1);
    expect(await listDueSummaries(gleaner.db, today(), ['p'])).toEqual(['p']);
  });

  test('works through more patients than one turn takes', async () => {
    const { gleaner } = await summarised(patient({ id: 'p' }));
    await storeResources(
      gleaner,
      Array.from({ length: 90 }, () => patient()),
    );
    expect(await refreshSummaries(gleaner, { inBackground: true })).toBe(90);
  });

  test('codes a death from recorded causes, in the order of their lines', async () => {
    const cause = (id: string, text: string, line: number) =>
      build.causeOfDeath({ id, patientId: 'p', date: today() }, text, line);
    const { rows } = await summarised(
      cause('a', 'Carcinoma of the pancreas', 2),
      cause('b', 'Liver metastases', 1),
    );
    expect(await rows('registry_deaths')).toMatchObject([{ verdict: 'cancer', code: 'C25.9' }]);
  });

  const operation = (surgeon: string, extra: object) =>
    procedure('p', CONCEPTS.prostatectomy, { performer: [{ actor: person(surgeon) }], ...extra });
  const request = order('p', CONCEPTS.prostatectomy, { id: 'o', requester: person('orderer') });
  const linked = { report: [{ reference: 'DiagnosticReport/r' }] };

  test.each([
    ['the linked operation before the order', [request, operation('cutter', linked)], 'cutter'],
    ['a prostatectomy on the day', [operation('cutter', {})], 'cutter'],
    ['the order', [request], 'orderer'],
    ['no operation of another year', [operation('cutter', { date: monthsAgo(20) })], null],
    ['neither of two', [operation('one', linked), operation('two', linked)], null],
    ['never the pathologist', [], null],
  ])('takes as the surgeon %s', async (_, records, surgeon) => {
    const report = pathologyReport('p', RESECTION, {
      id: 'r',
      basedOn: [{ reference: 'ServiceRequest/o' }],
      performer: [person('pathologist')],
    });
    const { rows } = await summarised(report, ...records);
    expect(await rows('registry_cases')).toMatchObject([
      { surgeon, pt: 'T3a', margin: 'positive' },
    ]);
  });
});
