import { describe, expect, test } from '@jest/globals';
import { startHospital } from '../../../src/demo/hospital/index.ts';
import { note, patient, procedure } from '../../support/chart.ts';
import { afterThisTest, createDatabase, ENGINES } from '../../support/databases.ts';
import { bare, json, raw, scriptedServer } from '../../support/scripted-server.ts';
import { openTestGleaner } from '../../support/stored-charts.ts';
import { backfill, binary, BLAND, decisions, ndjson, SMOKER, standingValues } from './site.ts';

const EXPORT = { source: { type: 'export' } } as const;
const TIME = '2020-09-01T10:00:00Z';

async function openHospital(engine, ...resources) {
  const hospital = await startHospital();
  afterThisTest(() => hospital.close());
  for (const resource of resources) await hospital.save(resource);
  const gleaner = await openTestGleaner(await createDatabase(engine), {
    GLEANER_FHIR_URL: hospital.fhirUrl,
  });
  return { hospital, gleaner };
}

describe.each(ENGINES)('on %s', (engine) => {
  test('exports everything, and then what was changed or deleted since', async () => {
    const charts = ['a', 'b'].flatMap((id) => [patient({ id }), note(id, SMOKER, { id })]);
    const { hospital, gleaner } = await openHospital(engine, ...charts);
    expect(await backfill(gleaner, EXPORT)).toMatchObject({
      state: 'done',
      counts: { read: 2, written: 4 },
    });

    await fetch(`${hospital.fhirUrl}/DocumentReference/b`, { method: 'DELETE' });
    await hospital.save(note('b', 'Never smoked.'));
    const { counts } = await backfill(gleaner, EXPORT);
    expect(counts).toMatchObject({ seen: 1, read: 1, deleted: 1 });
    expect(standingValues(await hospital.search('Observation'))).toEqual([
      'a 30',
      'a Current every day smoker',
      'b Never smoked',
    ]);
  });
});

test('downloads nothing that a search has read already', async () => {
  const chart = [patient({ id: 'a' }), binary('b', SMOKER), note('a', { url: 'Binary/b' })];
  const { gleaner } = await openHospital('sqlite', ...chart);
  await backfill(gleaner);
  expect((await backfill(gleaner, EXPORT)).counts).toMatchObject({ seen: 1, unchanged: 1 });
});

test('reads the whole chart of a patient who joins the Group', async () => {
  const group = (...ids) => {
    const member = ids.map((id) => ({ entity: { reference: `Patient/${id}` } }));
    return { resourceType: 'Group', id: 'g', type: 'person', actual: true, member } as const;
  };
  const joiner = [patient({ id: 'b' }), procedure('b'), note('b', SMOKER)];
  const { hospital, gleaner } = await openHospital(
    'sqlite',
    patient({ id: 'a' }),
    ...joiner,
    group('a'),
  );
  const request = { source: { type: 'export', groupId: 'g' } } as const;
  await backfill(gleaner, request);
  expect(await decisions(gleaner)).toEqual({ a: 'no-history' });
  await hospital.save(group('a', 'b'));
  await backfill(gleaner, request);
  expect(await decisions(gleaner)).toEqual({ a: 'no-history', b: 'excluded' });
});

test('decides for a new patient in an export of recent changes', async () => {
  const { hospital, gleaner } = await openHospital('sqlite', patient({ id: 'a' }), procedure('a'));
  await backfill(gleaner, EXPORT);
  for (const resource of [patient({ id: 'b' }), note('b', SMOKER)]) await hospital.save(resource);
  await backfill(gleaner, EXPORT);
  expect(await decisions(gleaner)).toEqual({ a: 'excluded', b: 'due' });
});

/** Serves one export, whose files are at /files/NAME. */
async function openExport(sections, files, requiresAccessToken = true) {
  const server = await scriptedServer((response, request) => {
    const { url, method } = request;
    const listed = Object.entries<any[]>(sections).map(([section, entries]) => [
      section,
      entries.map((entry) => ({ ...entry, url: `${server.origin}/files/${entry.type}` })),
    ]);
    const manifest = { transactionTime: TIME, requiresAccessToken, ...Object.fromEntries(listed) };
    let script = bare(404);
    if (url.includes('$export'))
      script = bare(202, { 'content-location': `${server.base}/status` });
    if (url.endsWith('/status')) script = method === 'GET' ? json(manifest) : bare(202);
    if (url.startsWith('/files/')) script = files[url.slice('/files/'.length)];
    return script(response, request);
  });
  const gleaner = await openTestGleaner(await createDatabase('sqlite'), {
    GLEANER_FHIR_URL: server.base,
    GLEANER_FHIR_TOKEN: 'secret',
    GLEANER_WRITE_BACK: 'no',
  });
  const seenAt = (part) => server.seen.filter(({ url }) => url.includes(part));
  return { gleaner, seenAt };
}

const lines = (...resources) => raw(ndjson(...resources), 'application/fhir+ndjson');
const outcome = (severity) => ({
  resourceType: 'OperationOutcome',
  issue: [{ severity, code: 'exception' }],
});
const DOCUMENTS = { output: [{ type: 'DocumentReference' }] };
const WITH_ERRORS = { ...DOCUMENTS, error: [{ type: 'OperationOutcome' }] };

test.each([
  ['an error file', WITH_ERRORS, [], 'OperationOutcome file 2:1'],
  ['a bad line', DOCUMENTS, ['{"resourceType":"Docu'], 'DocumentReference file 1:2'],
  [
    'a short file',
    { output: [{ type: 'DocumentReference', count: 2 }] },
    [],
    'DocumentReference file 1',
  ],
])('after %s, keeps what came and asks for it all again', async (_, sections, extra, where) => {
  const { gleaner, seenAt } = await openExport(sections, {
    DocumentReference: lines(note('a', SMOKER), ...extra),
    OperationOutcome: lines(outcome('error')),
  });
  expect(await backfill(gleaner, EXPORT)).toMatchObject({
    state: 'incomplete',
    counts: { read: 1 },
    problems: [{ where }],
  });
  await backfill(gleaner, EXPORT);
  expect(seenAt('$export')).toHaveLength(2);
  expect(seenAt('_since')).toEqual([]);
});

test.each([
  [true, 'Bearer secret'],
  [false, undefined],
])('with requiresAccessToken %s, a file is asked for with %s', async (isNeeded, authorization) => {
  const files = {
    DocumentReference: lines(note('a', BLAND)),
    OperationOutcome: lines(outcome('information')),
  };
  const { gleaner, seenAt } = await openExport(WITH_ERRORS, files, isNeeded);
  expect(await backfill(gleaner, EXPORT)).toMatchObject({
    state: 'done',
    cursors: { export: TIME },
  });
  expect(seenAt('/files/').map(({ headers }) => headers.authorization)).toEqual([
    authorization,
    authorization,
  ]);
  expect(seenAt('/status').at(-1)!.method).toBe('DELETE');
});

test('gives no decision from a server that leaves out the types that could exclude', async () => {
  const { gleaner } = await openExport(
    { output: [{ type: 'Patient' }, { type: 'DocumentReference' }] },
    { Patient: lines(patient({ id: 'a' })), DocumentReference: lines(note('a', SMOKER)) },
  );
  for (const _ of ['whole', 'recent changes']) {
    expect((await backfill(gleaner, EXPORT)).lacking).toContain('Condition');
    expect(await decisions(gleaner)).toEqual({ a: 'unchecked' });
  }
});

test('reads a file again when it breaks off, and counts each document once', async () => {
  const whole = ndjson(...Array.from({ length: 20 }, () => note('a', BLAND)));
  const breakOff = (response) =>
    response.writeHead(200).write(whole.slice(0, whole.length / 2), () => response.destroy());
  const scripts = [breakOff, raw(whole, 'application/fhir+ndjson')];
  const { gleaner } = await openExport(DOCUMENTS, {
    DocumentReference: (...given) => scripts.shift()!(...given),
  });
  expect(await backfill(gleaner, EXPORT)).toMatchObject({
    state: 'done',
    counts: { seen: 20, read: 20 },
  });
});

test('resumes an export without asking for another', async () => {
  const files = { DocumentReference: bare(403) };
  const { gleaner, seenAt } = await openExport(DOCUMENTS, files);
  expect((await backfill(gleaner, EXPORT)).state).toBe('failed');
  files.DocumentReference = lines(note('a', SMOKER));
  expect(await backfill(gleaner, EXPORT)).toMatchObject({ state: 'done', counts: { read: 1 } });
  expect(seenAt('$export')).toHaveLength(1);
});
