import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { DOUBTFUL_GRADE, SMOKER, startRegistry } from '../../server/registry/support.ts';
import { note, pathologyReport, patient } from '../../support/chart.ts';
import { spawnGleaner } from '../../support/gleaner-process.ts';

async function start() {
  const registry = await startRegistry(
    'sqlite',
    patient({ id: 'p' }),
    note('p', SMOKER),
    pathologyReport('p', DOUBTFUL_GRADE, { id: 'r' }),
    patient({ id: 'other' }),
  );
  const { settings } = registry;
  const run = (args: string[], extra = {}) => spawnGleaner(args, { ...settings, ...extra }).ended;
  return { ...registry, run, file: join(dirname(settings.GLEANER_DATABASE_URL), 'out.jsonl') };
}

test('prints what the page exports, and audits it', async () => {
  const { run, get, trail } = await start();
  const { code, output } = await run(['export', 'worklist', '--view', 'Due']);
  expect((await trail())[0]).toMatchObject({ actor: expect.stringMatching(/command line$/) });
  expect([code, output]).toEqual([0, `\uFEFF${await get('exports/worklist.csv?view=due')}`]);
  expect(output.trim().split('\n')).toHaveLength(2);
});

test('writes labels that evaluate scores, and replaces no file unasked', async () => {
  const { run, judge, file } = await start();
  await judge({ patientId: 'p', reference: 'DiagnosticReport/r', key: 'margin' }, 'confirm');
  expect(await run(['export', 'labels', '--out', file])).toEqual({ code: 0, output: '' });
  expect(statSync(file).mode & 0o077).toBe(0);
  expect(await run(['evaluate', file])).toMatchObject({
    code: 0,
    output: expect.stringMatching(/margin +1 +1.000/),
  });

  expect((await run(['export', 'cases', '--out', file])).code).toBe(2);
  expect(readFileSync(file, 'utf8')).toContain('"expect":{"margin":"negative"}');
});

test('writes labels that train learns from', async () => {
  const { run, upload, get, judge, file } = await start();
  const organs = ['lung', 'liver', 'kidney', 'stomach', 'colon', 'pancreas', 'brain', 'bladder'];
  const causes = organs.flatMap((organ) => [`Cancer of the ${organ}`, `Abscess of the ${organ}`]);
  await upload(['text', ...causes].join('\n'));
  for (const { reference } of (await get('deaths?view=all')).rows) {
    await judge({ reference, key: 'cancerDeath' }, 'confirm');
  }
  await run(['export', 'labels', '--out', file]);
  expect(await run(['train', file, '--out', `${file}.model`])).toMatchObject({ code: 0 });
  expect(readFileSync(`${file}.model`, 'utf8')).toContain('cancer-death');
});

test('names the cause of a wrong call', async () => {
  const { run, file } = await start();
  const refusal = (cause: string) => ({ code: 2, output: expect.stringContaining(cause) });
  expect(await run(['export', 'cases', '--view', 'due'])).toEqual(refusal('no filter --view'));
  expect(await run(['export', 'cases'], { GLEANER_GUIDELINE: 'acs' })).toEqual(
    refusal('follows USPSTF'),
  );
  expect(await run(['export', 'cases'], { GLEANER_DATABASE_URL: file })).toEqual(
    refusal('no database'),
  );
  expect(existsSync(file)).toBe(false);
});
