import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from '@jest/globals';
import { parse } from 'csv-parse/sync';

export const MAIN = fileURLToPath(new URL('../../../dist/cli/main.js', import.meta.url));

const root = mkdtempSync(join(tmpdir(), 'gleaner-extract-'));
afterAll(() => rmSync(root, { recursive: true }));

export function folderWith(files) {
  const folder = mkdtempSync(join(root, 'run-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Runs the built command in a folder that holds these files. */
export function extract(args, files = {}, input = '') {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [MAIN, 'extract', ...args.split(' ').filter(Boolean)],
    { cwd: folderWith(files), env: {}, input, encoding: 'utf8', maxBuffer: Infinity },
  );
  return {
    status,
    stdout,
    stderr,
    lines: () =>
      stdout
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line)),
    rows: (delimiter = ',') => parse(stdout, { columns: true, bom: true, delimiter }),
  };
}

export const jsonl = (...rows) =>
  rows.map((row) => (typeof row === 'string' ? row : JSON.stringify(row))).join('\n');

/** Each line's id, with its pack-years or else why it has none. */
export const packYearsIn = (run) =>
  run
    .lines()
    .map(({ id, findings, error, skipped }) => [
      id,
      findings?.packYears?.value ?? error ?? skipped,
    ]);
