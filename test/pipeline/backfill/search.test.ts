import { describe, expect, test } from '@jest/globals';
import { SERVER_LISTS } from '../../../src/pipeline/backfill/lists.ts';
import { listRuns, saveRun } from '../../../src/store/runs.ts';
import { condition, note, pathologyReport, patient, procedure } from '../../support/chart.ts';
import { createDatabase, ENGINES } from '../../support/databases.ts';
import { bare, json, scriptedServer } from '../../support/scripted-server.ts';
import { openTestGleaner } from '../../support/stored-charts.ts';
import { backfill, binary, BLAND, decisions, openSite, SMOKER } from './site.ts';

const NO_OVERLAP = { GLEANER_BACKFILL_OVERLAP_MINUTES: '0' };

describe.each(ENGINES)('on %s', (engine) => {
  test('reads, writes and decides, and a rerun downloads and writes nothing', async () => {
    const { gleaner, saveAll, chart, requests } = await openSite(engine);
    saveAll(patient({ id: 'a' }), binary('text', SMOKER), note('a', { url: 'Binary/text' }));
    saveAll(patient({ id: 'scanned' }), note('scanned', SMOKER), procedure('scanned'));
    saveAll(patient({ id: 'quiet' }), note('quiet', SMOKER, { docStatus: 'preliminary' }));
    saveAll(...Array.from({ length: 25 }, () => note('quiet', BLAND)));

    const first = await backfill(gleaner);
    expect(first).toMatchObject({ state: 'done', problems: [] });
    expect(first.counts).toMatchObject({ seen: 28, read: 27, skipped: 1, findings: 4, written: 4 });
    expect(chart()).toEqual([
      'a 30',
      'a Current every day smoker',
      'scanned 30',
      'scanned Current every day smoker',
    ]);
    expect(await decisions(gleaner)).toEqual({
      a: 'due',
      scanned: 'excluded',
      quiet: 'no-history',
    });

    requests();
    const second = await backfill(gleaner);
    expect(second.counts).toMatchObject({ seen: 28, unchanged: 27, read: 0, written: 0 });
    expect(requests().filter((each) => !/^GET (?:metadata|\w+\?)/.test(each))).toEqual([]);
  });

  test('a full pass finds a deleted note and a Binary that changed in place', async () => {
    const { gleaner, server, saveAll, chart } = await openSite(engine);
    const report = (score) =>
      binary('text', `Prostate, needle biopsy: adenocarcinoma, Gleason ${score}=7.`);
    saveAll(patient({ id: 'a' }), report('3+4'), pathologyReport('a', { url: 'Binary/text' }));
    saveAll(note('a', SMOKER, { id: 'gone' }));
    await backfill(gleaner);
    server.save(report('4+3'));
    server.remove('DocumentReference', 'gone');

    expect((await backfill(gleaner)).counts).toMatchObject({ read: 0, deleted: 0 });
    const { counts } = await backfill(gleaner, { full: true });
    expect(counts).toMatchObject({ seen: 1, read: 1, deleted: 1, written: 0, retracted: 2 });
    expect(chart().join()).toContain('4+3');
    expect(chart().join()).not.toMatch(/3\+4|smoker/);
    expect(await gleaner.db.selectFrom('sightings').selectAll().execute()).toEqual([]);
  });

  test('a damaged diagnosis holds back its patient until a full pass finds it gone', async () => {
    const { gleaner, server, saveAll } = await openSite(engine, NO_OVERLAP);
    saveAll(patient({ id: 'a' }), note('a', SMOKER));
    saveAll({ ...condition('a'), id: 'damaged', code: { coding: 'C34' } });
    await moveCursorsOn(gleaner, await backfill(gleaner));
    expect((await backfill(gleaner)).problems).toEqual([]);
    expect(await decisions(gleaner)).toEqual({ a: 'unchecked' });
    await backfill(gleaner, { full: true });
    expect(await decisions(gleaner)).toEqual({ a: 'unchecked' });

    server.remove('Condition', 'damaged');
    await backfill(gleaner, { full: true });
    expect(await decisions(gleaner)).toEqual({ a: 'due' });
  });

  test('an unreadable note is tried again though no search lists it', async () => {
    const { gleaner, server, saveAll, chart } = await openSite(engine, NO_OVERLAP);
    saveAll(patient({ id: 'a' }), note('a', { url: 'Binary/late' }, { id: 'n' }));
    const first = await backfill(gleaner);
    expect(first.counts).toMatchObject({ seen: 1, unreadable: 1 });
    expect(first.problems).toEqual([
      { where: 'DocumentReference/n', message: 'The server answered 404.' },
    ]);

    server.save(binary('late', SMOKER));
    await moveCursorsOn(gleaner, first);
    expect((await backfill(gleaner)).counts).toMatchObject({ seen: 1, read: 1, written: 2 });
    expect(chart()).toHaveLength(2);
  });

  test('a new extractor reads again only its own kind of document', async () => {
    const { gleaner, saveAll, requests } = await openSite(engine, NO_OVERLAP);
    const type = { text: 'Death certificate' };
    saveAll(patient({ id: 'a' }), binary('note', SMOKER), note('a', { url: 'Binary/note' }));
    for (const id of ['c1', 'c2']) {
      saveAll(
        binary(id, 'I(a) Carcinoma of the lung'),
        note('a', { url: `Binary/${id}` }, { type }),
      );
    }
    await moveCursorsOn(gleaner, await backfill(gleaner));
    requests();

    const { cancerDeath } = gleaner.models;
    const retrained = Object.create(cancerDeath!, { fingerprint: { value: 'retrained' } });
    const upgraded = { ...gleaner, models: { ...gleaner.models, cancerDeath: retrained } };
    const { counts } = await backfill(upgraded);
    expect(counts).toMatchObject({ seen: 2, read: 2, written: 0, amended: 0 });
    expect(
      requests()
        .filter((each) => each.includes('Binary'))
        .sort(),
    ).toEqual(['GET Binary/c1', 'GET Binary/c2']);
    await moveCursorsOn(gleaner, (await listRuns(gleaner.db))[0]!);
    expect((await backfill(upgraded)).counts.seen).toBe(0);
  });
});

/** As if time had passed, so that no search lists what the server holds. */
function moveCursorsOn({ db }, record) {
  for (const [name] of SERVER_LISTS) record.cursors[name] = '2999-01-01T00:00:00.000Z';
  return saveRun(db, record);
}

test("asks for what changed since the last start, by the server's clock, less the overlap", async () => {
  const date = 'Tue, 01 Sep 2020 10:00:00 GMT';
  const server = await scriptedServer(json({ resourceType: 'Bundle' }, 200, { date }));
  const gleaner = await attachTo(server);
  await backfill(gleaner);
  await backfill(gleaner);
  expect(documentSearches(server)).toEqual([
    '?_count=100',
    '?_count=100&_lastUpdated=ge2020-09-01T09:45:00.000Z',
  ]);
});

test('creates nothing twice on a server that caches searches', async () => {
  const { gleaner, server, saveAll, chart } = await openSite();
  server.faults.staleSearchMs = 60_000;
  saveAll(patient({ id: 'a' }), note('a', SMOKER));
  await backfill(gleaner);
  expect((await backfill(gleaner, { full: true })).counts.written).toBe(0);
  expect(chart()).toEqual(['a 30', 'a Current every day smoker']);
});

test('a note that a full pass does not list stands while it can be read', async () => {
  const smoking = note('a', SMOKER, { id: 'n' });
  const listed = [smoking];
  const server = await documentServer((url) => json(url === '/n' ? smoking : page(listed)));
  const gleaner = await attachTo(server);
  await backfill(gleaner);
  listed.pop();
  expect((await backfill(gleaner, { full: true })).counts).toMatchObject({
    unchanged: 1,
    deleted: 0,
  });
});

test('follows a link that is only a path, and past an empty page', async () => {
  const server = await documentServer((url) => {
    if (url === '?page=3') return json(page([note('a', SMOKER)]));
    return json(page([], `/fhir/DocumentReference?page=${url === '?page=2' ? 3 : 2}`));
  });
  const run = await backfill(await attachTo(server));
  expect(run).toMatchObject({ state: 'done', counts: { read: 1, findings: 2 } });
});

test.each([
  ['a malformed link', page([note('a', BLAND)], 'http://[broken'), 'The URL is malformed.'],
  [
    'a warning of partial results',
    page([
      { resourceType: 'OperationOutcome', issue: [{ severity: 'warning', code: 'too-costly' }] },
    ]),
    'The server may have left some out (too-costly).',
  ],
])('%s holds back the cursor of that search alone', async (_, reply, message) => {
  const server = await documentServer(() => json(reply));
  const gleaner = await attachTo(server);
  const run = await backfill(gleaner);
  expect(run).toMatchObject({
    state: 'incomplete',
    problems: [{ where: 'Search for documents', message }],
  });
  await backfill(gleaner);
  expect(documentSearches(server)).toEqual(['?_count=100', '?_count=100']);
  expect(server.seen.filter(({ url }) => /Condition.*_lastUpdated/.test(url))).toHaveLength(1);
});

test.each([
  ['goes on from its link', 200, ['?page=2']],
  ['starts the search again when the link has expired', 410, ['?page=2', '?_count=100', '?page=2']],
])('a run that failed %s', async (_, status, expected) => {
  const [first, second] = [note('a', BLAND), note('a', SMOKER)];
  const statuses = [401, status];
  const server = await documentServer((url) => {
    if (url !== '?page=2') return json(page([first], 'DocumentReference?page=2'));
    return json(page([second]), statuses.shift() ?? 200);
  });
  const gleaner = await attachTo(server);
  const failed = await backfill(gleaner);
  expect(failed).toMatchObject({ state: 'failed', failure: 'The server answered 401.' });
  expect(failed.cursors.documents).toBeUndefined();

  server.seen.length = 0;
  expect(await backfill(gleaner)).toMatchObject({
    id: failed.id,
    state: 'done',
    counts: { read: 2 },
  });
  expect(documentSearches(server)).toEqual(expected);
});

test('lists everything where the server refuses _lastUpdated', async () => {
  const notes = [note('a', BLAND)];
  const server = await documentServer((url) =>
    url.includes('_lastUpdated') ? bare(400) : json(page(notes)),
  );
  const gleaner = await attachTo(server);
  await backfill(gleaner);
  notes.push(note('a', SMOKER));
  expect(await backfill(gleaner)).toMatchObject({
    state: 'done',
    counts: { read: 1, unchanged: 1 },
  });
});

test('names the other sources where the server searches only by patient', async () => {
  const { gleaner, server } = await openSite();
  server.faults.patientSearchOnly = true;
  expect(await backfill(gleaner)).toMatchObject({
    state: 'failed',
    failure: expect.stringContaining('use a roster'),
  });
});

function page(resources: object[], next?: string) {
  const link = next && [{ relation: 'next', url: next }];
  return { resourceType: 'Bundle', link, entry: resources.map((resource) => ({ resource })) };
}

/** Empty but for DocumentReferences. `answer` gets what follows the type in the URL. */
function documentServer(answer) {
  return scriptedServer((response, request) => {
    const [, rest] = request.url.split('/fhir/DocumentReference');
    const missing = /\/fhir\/\w+\//.test(request.url) ? bare(404) : json(page([]));
    return (rest === undefined ? missing : answer(rest))(response, request);
  });
}

function documentSearches({ seen }) {
  return seen.flatMap(({ url }) => url.split('/fhir/DocumentReference').slice(1));
}

async function attachTo({ base }) {
  const settings = { GLEANER_FHIR_URL: base, GLEANER_WRITE_BACK: 'no' };
  return openTestGleaner(await createDatabase('sqlite'), settings);
}
