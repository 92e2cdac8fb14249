import { spawnSync } from 'node:child_process';
import { expect, test } from '@jest/globals';

const USER_SCRIPT = `
  import { createRequire } from 'node:module';
  import { extractFindings, extractorVersion } from 'gleaner-cds';
  const { packYears } = extractFindings({ text: 'Former smoker, 30 pack-years.' });
  const packages = Object.keys(createRequire(import.meta.url).cache);
  console.log(JSON.stringify({ packYears, version: extractorVersion('note'), packages }));`;

test('the package gives the extractors by its name, without a server, a database or a trainer', () => {
  const run = spawnSync(process.execPath, ['--input-type=module', '-e', USER_SCRIPT]);
  const { packYears, version, packages } = JSON.parse(run.stdout.toString());
  expect(packYears).toMatchObject({ value: 30, basis: 'stated' });
  expect(version).toMatch(/prostate-\d+\.[0-9a-f]{8}/);
  expect(packages.filter((file) => /express|sqlite|pino|ml-svm/.test(file))).toEqual([]);
});
