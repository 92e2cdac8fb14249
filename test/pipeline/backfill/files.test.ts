import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { generatePatients } from '../../../src/demo/patients/index.ts';
import { MAX_ROW_BYTES } from '../../../src/formats/table/blocks.ts';
import { loadRecord } from '../../../src/store/records.ts';
import { note, pathologyReport, patient, procedure, today } from '../../support/chart.ts';
import { ENGINES } from '../../support/databases.ts';
import { differences, writtenTo } from '../../support/written.ts';
import {
  backfill,
  binary,
  BLAND,
  decisions,
  deletion,
  filesIn,
  folderWith,
  ndjson,
  offline,
  openSite,
  SMOKER,
  wholeExport,
} from './site.ts';

describe.each(ENGINES)('on %s', (engine) => {
  test('reads plain and gzipped files with no server, and names each bad line', async () => {
    const gleaner = await offline(engine);
    const request = wholeExport({
      'Patient.ndjson': ndjson(patient({ id: 'a' }), patient({ id: 'b' })),
      'Procedure.ndjson.gz': gzipSync(ndjson(procedure('b'))),
      'notes/DocumentReference.ndjson': ndjson(
        note('a', SMOKER),
        '{"resourceType": "DocumentRef',
        '',
        '{"text": "no resource"}',
        note('a', BLAND, { subject: { reference: 'urn:uuid:1' } }),
        note('b', SMOKER),
      ),
      'log.ndjson': ndjson({ eventId: 'kickoff' }),
      '._Patient.ndjson': 'not JSON',
    });
    const run = await backfill(gleaner, request);
    expect(run.counts).toMatchObject({ seen: 3, read: 2, skipped: 1 });
    expect(run.problems.map(({ where }) => where).sort()).toEqual(
      [2, 4, 5].map((line) => `notes/DocumentReference.ndjson:${line}`),
    );
    expect(await decisions(gleaner)).toEqual({ a: 'due', b: 'excluded' });
  });
});

test('gives the chart and the decisions that a search and a roster give', async () => {
  const resources = [...generatePatients(25, 3, today())];
  const ids = resources.flatMap(({ resourceType, id }) => (resourceType === 'Patient' ? id : []));
  const files = wholeExport({
    'all.ndjson': ndjson(...resources.toReversed()),
    'ids.txt': ids.join('\n'),
  });
  const roster = { source: { type: 'roster', path: join(files.source.path, 'ids.txt') } } as const;
  const results: any[] = [];
  for (const request of [files, {}, roster]) {
    const { gleaner, server, saveAll } = await openSite();
    saveAll(...resources);
    const { counts } = await backfill(gleaner, request);
    results.push({ counts, decided: await decisions(gleaner), written: writtenTo(server) });
  }
  const [{ counts, decided, written }, ...others] = results;
  expect(Object.keys(decided)).toHaveLength(25);
  expect(counts).toMatchObject({ written: written.length, problems: 0 });
  for (const other of others) {
    expect(differences(other.written, written)).toEqual({ missing: [], extra: [] });
    expect(other).toMatchObject({ counts, decided });
  }
});

test('finds Binaries, results and saved attachments in the folder, and nothing outside it', async () => {
  const gleaner = await offline();
  const result = { resourceType: 'Observation', id: 'r', code: { text: 'Diagnosis' } };
  const valueString = 'Prostate, needle biopsy: adenocarcinoma, Gleason 3+4=7.';
  const outer = folderWith({
    'private.txt': SMOKER,
    'export/attachments/1.txt': SMOKER,
    'export/Binary.ndjson': ndjson(binary('b', SMOKER)),
    'export/Observation.ndjson': ndjson({ ...result, valueString }),
    'export/DiagnosticReport.ndjson': ndjson(
      pathologyReport('a', '', {
        presentedForm: undefined,
        result: [{ reference: 'Observation/r' }],
      }),
    ),
    'export/DocumentReference.ndjson': ndjson(
      note('a', { url: 'Binary/b' }),
      note('a', { url: './attachments/1.txt' }),
      note('a', { url: '../private.txt' }, { id: 'outside' }),
    ),
  });
  const { counts, problems } = await backfill(gleaner, filesIn(join(outer, 'export')));
  expect(counts).toMatchObject({ read: 3, unreadable: 1 });
  expect(problems).toEqual([
    { where: 'DocumentReference/outside', message: expect.stringContaining('not in the export') },
  ]);
  const { documents } = await loadRecord(gleaner.db, 'a');
  expect(documents.flatMap(({ findings }) => findings?.gleason?.value ?? [])).toEqual(['3+4']);
});

test('reads dated exports in order, each with its deletions', async () => {
  const gleaner = await offline();
  const charts = ['a', 'b', 'c'].flatMap((id) => [patient({ id }), note(id, SMOKER, { id })]);
  const request = wholeExport({
    '9/all.ndjson': ndjson(...charts),
    '9/deleted/Bundle.ndjson': ndjson(deletion('DocumentReference/c')),
    '10/deleted/Bundle.ndjson': ndjson(deletion('DocumentReference/a'), deletion('Patient/b')),
    '10/DocumentReference.ndjson': ndjson(note('c', SMOKER, { id: 'c' })),
  });
  await backfill(gleaner, request);
  expect(await decisions(gleaner)).toEqual({ a: 'no-history', b: 'no-history', c: 'due' });
});

test.each([
  ['one file', (older, newer) => ({ '1.ndjson': ndjson(newer, older) })],
  ['two files', (older, newer) => ({ '1.ndjson': ndjson(newer), '2.ndjson': ndjson(older) })],
])('an older copy in %s does not undo a newer one', async (_, arrange) => {
  const gleaner = await offline();
  const version = (text, lastUpdated) => note('a', text, { id: 'n', meta: { lastUpdated } });
  const files = arrange(
    version(SMOKER, '2020-01-01T00:00:00Z'),
    version('Never smoked.', '2021-01-01T00:00:00Z'),
  );
  await backfill(gleaner, filesIn(folderWith(files)));
  const { documents } = await loadRecord(gleaner.db, 'a');
  expect(documents.map(({ findings }) => findings?.smokingStatus?.value)).toEqual(['never']);
});

test('reports a gzip file that is cut short, and goes on to the next', async () => {
  const whole = gzipSync(ndjson(...Array.from({ length: 50 }, () => note('a', BLAND))));
  const folder = folderWith({
    '1.ndjson.gz': whole.subarray(0, -30),
    '2.ndjson': ndjson(note('a', SMOKER)),
  });
  expect(await backfill(await offline(), filesIn(folder))).toMatchObject({
    state: 'incomplete',
    counts: { findings: 2 },
    problems: [{ where: '1.ndjson.gz', message: expect.stringContaining('cut short') }],
  });
});

test('steps over a line that is too long', async () => {
  const text = ndjson(note('a', BLAND), 'x'.repeat(MAX_ROW_BYTES + 1), note('a', SMOKER), '{');
  expect(await backfill(await offline(), filesIn(folderWith({ '1.ndjson': text })))).toMatchObject({
    counts: { read: 2 },
    problems: [
      { where: '1.ndjson:2', message: expect.stringContaining('over the limit') },
      { where: '1.ndjson:4' },
    ],
  });
});

test('no element of the wrong type stops a run', async () => {
  const sound = [...generatePatients(12, 5, today())];
  const damage = fc.tuple(
    fc.constantFrom(...sound),
    fc.nat(),
    fc.nat(3),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const damages = await fc.sample(damage, { seed: 7, numRuns: 1500 });
  const damaged = damages.map(([resource, pick, depth, value], index) => {
    const copy = { ...structuredClone(resource), id: `damaged-${index}` };
    const keyOf = (object) => Object.keys(object)[pick % Object.keys(object).length]!;
    let parent = copy;
    for (let level = 0; level < depth && typeof parent[keyOf(parent)] === 'object'; level += 1) {
      parent = parent[keyOf(parent)];
    }
    parent[keyOf(parent)] = value;
    return copy;
  });
  const odd = [
    { resourceType: 'OperationOutcome', issue: 1 },
    { resourceType: 'Bundle', entry: [null, 1, { request: 2 }] },
  ];
  const folder = folderWith({
    '1.ndjson': ndjson(...damaged, ...odd),
    '2.ndjson': ndjson(patient({ id: 'a' }), note('a', SMOKER)),
  });
  const gleaner = await offline();
  expect((await backfill(gleaner, { ...filesIn(folder), dryRun: true })).failure).toBeUndefined();
  expect((await backfill(gleaner, filesIn(folder))).failure).toBeUndefined();
  expect(await decisions(gleaner)).toMatchObject({ a: 'unchecked' });
});

test('an export large enough for threads is stored just as a small one is', async () => {
  const padding = `${BLAND}\n`.repeat(1500);
  const filler = Array.from({ length: 420 }, () => note('filler', padding));
  const charts = ndjson(
    ...generatePatients(15, 3, today()),
    '{',
    note('a', { data: '%%%' }, { id: 'bad' }),
  );
  const [small, large] = [await offline(), await offline()];
  const smallRun = await backfill(small, filesIn(folderWith({ 'all.ndjson': charts })));
  const request = filesIn(folderWith({ 'all.ndjson': ndjson(...filler) + charts }));
  const largeRun = await backfill(large, request);

  const stored = ({ db }) =>
    db
      .selectFrom('documents')
      .select('body')
      .where('body', 'not like', '%"filler"%')
      .orderBy('reference')
      .execute();
  expect(await stored(large)).toEqual(await stored(small));
  const badLine = Number(smallRun.problems.at(-1)!.where.split(':')[1]) + filler.length;
  expect(largeRun.problems.map(({ where }) => where)).toEqual([
    'DocumentReference/bad',
    `all.ndjson:${badLine}`,
  ]);
  expect((await backfill(large, request)).counts).toMatchObject({
    read: 0,
    unchanged: largeRun.counts.read,
  });

  const amended = ndjson(note('filler', SMOKER, { id: filler[0]!.id }), ...filler.slice(1));
  const amending = await backfill(large, filesIn(folderWith({ 'all.ndjson': amended })));
  expect(amending.counts).toMatchObject({ read: 1, findings: 2, unchanged: filler.length - 1 });
  const { documents } = await loadRecord(large.db, 'filler');
  expect(documents.filter(({ findings }) => findings)).toHaveLength(1);
});
