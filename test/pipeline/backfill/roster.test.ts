import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { readRosterFile } from '../../../src/pipeline/backfill/sources/roster-file.ts';
import { note, pathologyReport, patient } from '../../support/chart.ts';
import { ENGINES } from '../../support/databases.ts';
import { backfill, binary, decisions, folderWith, openSite, SMOKER } from './site.ts';

const BASE = 'https://ehr.example.org/fhir';
const fileOf = (text: string | Uint8Array) =>
  join(folderWith({ 'roster.csv': text }), 'roster.csv');
const rosterOf = (text: string) => ({ source: { type: 'roster', path: fileOf(text) } as const });

describe.each(ENGINES)('on %s', (engine) => {
  test('reads a server that searches only by patient and gives no update time', async () => {
    const { gleaner, server, saveAll, chart, requests } = await openSite(engine);
    Object.assign(server.faults, { patientSearchOnly: true, noLastUpdated: true });
    for (const id of ['a', 'b', 'other']) {
      saveAll(patient({ id }), binary(id, SMOKER), note(id, { url: `Binary/${id}` }, { id }));
    }
    const roster = rosterOf('a\nb\na\n');
    expect(await backfill(gleaner, roster)).toMatchObject({
      state: 'done',
      counts: { read: 2, written: 4 },
    });
    expect(await decisions(gleaner)).toEqual({ a: 'due', b: 'due' });

    server.remove('DocumentReference', 'b');
    requests();
    const { counts } = await backfill(gleaner, roster);
    expect(counts).toMatchObject({ seen: 1, unchanged: 1, deleted: 1, written: 0, retracted: 2 });
    expect(requests().filter((each) => each.includes('Binary'))).toEqual([]);
    expect(chart()).toEqual(['a 30', 'a Current every day smoker']);
  });
});

test('a malformed report holds back its own patient until it is mended', async () => {
  const { gleaner, saveAll } = await openSite();
  const report = pathologyReport('a', 'Benign skin tag.', { id: 'r' });
  for (const id of ['a', 'b']) saveAll(patient({ id }), note(id, SMOKER));
  saveAll({ ...report, code: { coding: 'chest CT' } });
  const roster = rosterOf('a\nb');
  const run = await backfill(gleaner, roster);
  expect(await decisions(gleaner)).toEqual({ a: 'unchecked', b: 'due' });
  expect(run.state).toBe('incomplete');
  expect(run.problems).toContainEqual({
    where: 'Patient/a',
    message: 'DiagnosticReport/r is not valid FHIR.',
  });
  saveAll(report);
  await backfill(gleaner, roster);
  expect(await decisions(gleaner)).toEqual({ a: 'due', b: 'due' });
});

test("takes a Group's active patients", async () => {
  const { gleaner, saveAll } = await openSite();
  const member = [
    { entity: { reference: 'Patient/a' } },
    { entity: { reference: 'Patient/left' }, inactive: true },
    { entity: { reference: 'Device/pump' } },
  ];
  saveAll(patient({ id: 'a' }), patient({ id: 'left' }), {
    resourceType: 'Group',
    id: 'g',
    member,
  });
  expect((await backfill(gleaner, { source: { type: 'group', groupId: 'g' } })).state).toBe('done');
  expect(Object.keys(await decisions(gleaner))).toEqual(['a']);
  expect(await backfill(gleaner, { source: { type: 'group', groupId: 'typo' } })).toMatchObject({
    state: 'failed',
    failure: 'Group/typo could not be read. The server answered 404.',
  });
});

test('names a bad line and an unknown patient, and reads the rest', async () => {
  const { gleaner, saveAll } = await openSite();
  saveAll(patient({ id: 'a' }), note('a', SMOKER));
  expect(await backfill(gleaner, rosterOf('nobody\n1.23457E+11\na\n'))).toMatchObject({
    state: 'incomplete',
    counts: { read: 1 },
    problems: [
      { where: 'roster.csv:2', message: 'The line holds no FHIR id of a patient.' },
      { where: 'Patient/nobody', message: expect.stringContaining('not MRNs') },
    ],
  });
});

test('stops when the server fails for everyone, and resumes at the first chart it missed', async () => {
  const { gleaner, server, saveAll, chart, reopen } = await openSite('sqlite', {
    GLEANER_FHIR_CONCURRENCY: '2',
  });
  const ids = Array.from({ length: 12 }, (_, index) => `p${index}`);
  for (const id of ids) saveAll(patient({ id }), note(id, 'Never smoked.'));
  const roster = rosterOf(ids.join('\n'));
  const onProgress = ({ done }) => {
    if (done === 3) server.faults.token = 'renewed';
  };
  const failed = await backfill(gleaner, roster, { onProgress });
  expect(failed).toMatchObject({ state: 'failed', failure: 'The server answered 401.' });

  const resumed = await backfill(await reopen({ GLEANER_FHIR_TOKEN: 'renewed' }), roster);
  expect(resumed.id).toBe(failed.id);
  expect(chart()).toEqual(ids.map((id) => `${id} Never smoked`).sort());
});

test('queues a chart that the server could not give', async () => {
  const { gleaner, server, saveAll } = await openSite();
  saveAll(patient({ id: 'a' }));
  const only = ({ url }) => url.startsWith('Condition');
  Object.assign(server.faults, { throttleShare: 1, retryAfter: '3600', only });
  const { problems } = await backfill(gleaner, rosterOf('a'));
  expect(problems).toEqual([
    { where: 'Patient/a', message: 'The search for conditions failed. The server answered 429.' },
  ]);
  expect(await gleaner.queue.count()).toMatchObject({ waiting: 1 });
});

test.each([
  ['one id a line', 'a1\nb.2\n'],
  ['Windows line ends, a byte order mark and blanks', '\ufeffa1\r\n\r\n  b.2  \r\n'],
  ['a title and a comment', 'Screening list, March\n\n# from the clinic\na1\nb.2'],
  ['quotes and empty cells', '"a1",,\n"b.2",,\n,,\n'],
  ['references', `patient/a1\n${BASE}/Patient/b.2\n`],
  ['a header', 'Patient_ID\na1\nb.2\n'],
  ['a table under a title', 'Panel\nMRN;FHIR ID;Name\n17;a1;Invented\n18;b.2;Invented\n'],
  ['JSON lines', '{"resourceType":"Patient","id":"a1"}\n{"id":"b.2"}\n'],
])('reads a roster with %s', async (_, text) => {
  const problems: string[] = [];
  expect(await readRosterFile(fileOf(text), BASE, (where) => problems.push(where))).toEqual([
    'a1',
    'b.2',
  ]);
  expect(problems).toEqual([]);
});

test.each([
  ['', 'holds no patient ids'],
  ['MRN\n17\n18\n', 'column named "patient id"'],
  ['17,a1\n18,b2\n', 'column named "patient id"'],
  ['https://other.example.org/fhir/Patient/a1\n', 'holds no patient ids'],
  [Buffer.from('\ufeffa1\nb2\n', 'utf16le'), 'not UTF-8'],
])('refuses the roster %j', async (text, cause) => {
  await expect(readRosterFile(fileOf(text), BASE, () => {})).rejects.toThrow(cause);
});
