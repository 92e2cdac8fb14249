import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { describeProgress } from '../../../src/cli/backfill/progress.ts';
import { listRuns } from '../../../src/store/runs.ts';
import { backfill, folderWith, ndjson, openSite, SMOKER } from '../../pipeline/backfill/site.ts';
import { note, patient } from '../../support/chart.ts';
import { afterThisTest, createDatabase, ENGINES } from '../../support/databases.ts';
import { spawnGleaner } from '../../support/gleaner-process.ts';
import { openTestGleaner } from '../../support/stored-charts.ts';
import { until } from '../../support/until.ts';
import { admitPatients, differences, writtenTo } from '../../support/written.ts';

function start(args: string[], settings) {
  const child = spawnGleaner(args, settings);
  afterThisTest(() => child.stop());
  return child;
}

/** Spares a test the ten seconds for which a killed process holds its leases. */
const expireLeases = ({ db }) => db.updateTable('leases').set({ expires_at: '0' }).execute();

describe.each(ENGINES)('on %s', (engine) => {
  test('after Ctrl-C while reading and kill -9 while writing, the chart is that of one clean run', async () => {
    const [clean, site] = [await openSite(), await openSite(engine)];
    for (const { server } of [clean, site]) admitPatients(server, 20);
    const expected = await backfill(clean.gleaner);
    const { server, settings, gleaner } = site;
    server.faults.latencyMs = 40;
    const sent = (pattern: RegExp) =>
      server.requests.filter(({ method, url }) => pattern.test(`${method} ${url}`));

    const first = start(['backfill'], settings);
    await until(() => sent(/^GET DocumentReference.*_page_start=30/).length > 0);
    expect(await first.stop('SIGINT')).toMatchObject({
      code: 1,
      output: expect.stringContaining('Stopped. Run the same'),
    });

    const second = start(['backfill'], settings);
    await until(() => sent(/^POST/).length >= 12);
    await second.stop('SIGKILL');
    await expireLeases(gleaner);
    expect(await listRuns(gleaner.db)).toMatchObject([{ state: 'stopped' }]);

    server.faults.latencyMs = 0;
    expect(await start(['backfill'], settings).ended).toMatchObject({
      code: 0,
      output: expect.stringContaining('Resuming run'),
    });
    expect(differences(writtenTo(server), writtenTo(clean.server))).toEqual({
      missing: [],
      extra: [],
    });
    expect(sent(/^GET DocumentReference\?_count=100$/)).toHaveLength(1);
    expect(await listRuns(gleaner.db)).toMatchObject([
      { state: 'done', counts: { seen: expected.counts.seen } },
    ]);
  });
});

test('after kill -9 in a file, waits out the dead run and stores every document', async () => {
  const notes = Array.from({ length: 12_000 }, (_, index) => note(`p${index % 50}`, SMOKER));
  const folder = folderWith({ 'notes.ndjson': notes.map((each) => ndjson(each)).join('') });
  const settings = { GLEANER_DATABASE_URL: await createDatabase('sqlite') };
  const { db } = await openTestGleaner(settings.GLEANER_DATABASE_URL);
  const args = ['backfill', '--ndjson', folder];
  const first = start(args, settings);
  await until(async () => (await listRuns(db))[0]?.position.line, undefined, 5);
  await first.stop('SIGKILL');
  const [killed] = await listRuns(db);
  expect(killed!.counts.seen).toBeLessThan(notes.length);

  const { code, output } = await start(args, settings).ended;
  expect(code).toBe(0);
  expect(output).toContain(`Resuming run ${killed!.id}`);
  expect(output).toMatch(/Documents seen +12,000/);
  expect(
    await db.selectFrom('documents').select('state').where('state', '=', 'read').execute(),
  ).toHaveLength(12_000);
});

test('prints planned writes and bad lines, and lists, shows and retries the run', async () => {
  const settings = { GLEANER_DATABASE_URL: await createDatabase('sqlite') };
  const folder = folderWith({
    'a.ndjson': ndjson(patient({ id: 'a' }), '{', note('a', SMOKER, { date: '2024-03-09' })),
  });
  const run = (...args: string[]) => start(args, settings).ended;
  const dry = await run('backfill', '--ndjson', folder, '--dry-run');
  expect(dry.code).toBe(1);
  expect(dry.output).toContain('create   Patient/a  2024-03-09  Cigarette pack-years: 30');
  expect(dry.output).toContain('a.ndjson:2: The line is not a valid JSON object.');

  const { output } = await run('backfill', '--ndjson', folder, '--json');
  const { id, counts } = JSON.parse(/^\{.*/m.exec(output)![0]);
  expect(counts).toMatchObject({ read: 1, problems: 1 });
  expect((await run('runs')).output).toMatch(new RegExp(`${id} .* incomplete`));
  expect((await run('runs', 'show', id)).output).toContain('a.ndjson:2');
  expect((await run('runs', 'retry', id)).output).toMatch(/unchanged +1/);
});

test('queues a roster for a worker, and retries the writes that the server rejected', async () => {
  const { server, settings, saveAll, chart } = await openSite();
  saveAll(patient({ id: 'a' }), note('a', 'Never smoked.'));
  server.faults.refuseWrites = 422;
  const run = async (...args: string[]) => (await start(args, settings).ended).output;
  const roster = join(folderWith({ ids: 'a' }), 'ids');
  expect(await run('backfill', '--roster', roster, '--queue')).toContain('Queued 1 patient.');
  start(['worker'], settings);
  await until(async () => (await run('runs')).includes('Write-back rejected: 1 chart.'));

  server.faults.refuseWrites = undefined;
  expect(await run('runs', 'retry')).toContain('0 jobs and 1 chart are due again');
  await until(() => chart().length > 0);
  expect(chart()).toEqual(['a Never smoked']);
});

test.each([
  [[], 'GLEANER_FHIR_URL is not set'],
  [['--ndjson', 'nowhere'], 'There is no folder'],
  [['--ndjson', 'docs'], 'holds no .ndjson'],
  [['--ndjson', 'a', '--export'], 'cannot be used with'],
  [['--group', 'a b'], '--group takes the FHIR id'],
])('backfill %j is a wrong call', async (args, message) => {
  const { code, output } = await start(['backfill', ...args], { GLEANER_DATABASE_URL: ':memory:' })
    .ended;
  expect(output).toContain(message);
  expect(code).toBe(2);
});

test.each([
  [{ done: 300, total: 1000 }, 'Files: 30%, 25,000 documents, 2,000/s, 35 s left'],
  [{ done: 300 }, 'Files: 300, 25,000 documents, 2,000/s'],
])('progress takes its rate from where this process began', (stage, line) => {
  const first = { stage: { name: 'Files', done: 100 }, seen: 5000, at: 0 };
  expect(
    describeProgress(first, { stage: { name: 'Files', ...stage }, seen: 25_000, at: 10_000 }),
  ).toBe(line);
});
