import { describe, expect, test } from '@jest/globals';
import { openGleaner } from '../../../src/pipeline/gleaner.ts';
import { startSchedule } from '../../../src/pipeline/schedule/index.ts';
import { createLogger } from '../../../src/runtime/log.ts';
import { loadSettings } from '../../../src/runtime/settings.ts';
import { instantIn } from '../../../src/store/batches.ts';
import { listRuns, saveRun } from '../../../src/store/runs.ts';
import { note, patient } from '../../support/chart.ts';
import { afterThisTest, ENGINES } from '../../support/databases.ts';
import { spawnGleaner } from '../../support/gleaner-process.ts';
import { until } from '../../support/until.ts';
import { backfill, openSite, SMOKER } from '../backfill/site.ts';

const DAY_MS = 86_400_000;

describe.each(ENGINES)('on %s', (engine) => {
  test('two servers share a schedule, and their runs never overlap', async () => {
    const { gleaner, server, settings, saveAll, chart } = await openSite(engine);
    saveAll(patient({ id: 'a' }), note('a', SMOKER));
    // A run then outlasts the second between two starts.
    server.faults.latencyMs = 120;
    const scheduled = { ...settings, GLEANER_BACKFILL_CRON: '* * * * * *' };
    const servers = [1, 2].map(() =>
      spawnGleaner(['serve', '--no-auth', '--port', '0'], scheduled),
    );
    for (const each of servers) afterThisTest(() => each.stop());
    await Promise.all(servers.map((each) => each.logged('Listening')));
    await until(async () => (await listRuns(gleaner.db)).length >= 3);
    const ends = await Promise.all(servers.map((each) => each.stop('SIGTERM')));

    expect(ends.map(({ code }) => code)).toEqual([0, 0]);
    expect(ends.map(({ output }) => output).join()).toContain('this one is skipped');
    const runs = await listRuns(gleaner.db);
    expect(runs.slice(1).filter((run, index) => run.updatedAt > runs[index]!.startedAt)).toEqual(
      [],
    );
    expect(runs.at(-1)).toMatchObject({ trigger: 'schedule', state: 'done' });
    expect(chart()).toEqual(['a 30', 'a Current every day smoker']);
  });
});

test('reads the expression in its time zone', async () => {
  const logged: string[] = [];
  const settings = loadSettings({
    GLEANER_FHIR_URL: 'https://ehr.example.org/fhir',
    GLEANER_DATABASE_URL: ':memory:',
    GLEANER_BACKFILL_CRON: '0  2 1 1 *',
    GLEANER_BACKFILL_TIME_ZONE: 'asia/kolkata',
  });
  const gleaner = await openGleaner(
    settings,
    createLogger('info', { write: (line) => logged.push(line) }),
  );
  await startSchedule(gleaner);
  await gleaner.close();
  expect(JSON.parse(logged[0]!).next).toMatch(/-12-31T20:30:00/);
});

test.each([
  ['GLEANER_BACKFILL_CRON', 'nightly'],
  ['GLEANER_BACKFILL_CRON', '0 25 * * *'],
  ['GLEANER_BACKFILL_TIME_ZONE', 'Chicago'],
])('refuses %s=%s', (name, value) => {
  expect(() => loadSettings({ [name]: value })).toThrow(`${name} must be`);
});

test.each([
  [29, [false, false]],
  [31, [true, false]],
])('%i days after a full pass, scheduled runs are full: %j', async (days, expected) => {
  const { gleaner } = await openSite();
  const first = await backfill(gleaner);
  await saveRun(gleaner.db, {
    ...first,
    cursors: { ...first.cursors, fullPass: instantIn(-days * DAY_MS) },
  });
  const scheduled = async () => (await backfill(gleaner, { trigger: 'schedule' })).isFull;
  expect([await scheduled(), await scheduled()]).toEqual(expected);
});
