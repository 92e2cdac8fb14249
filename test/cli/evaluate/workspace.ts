import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from '@jest/globals';

const MAIN = fileURLToPath(new URL('../../../dist/cli/main.js', import.meta.url));

/** A scratch folder in which to save files and run the built command. */
export function createWorkspace() {
  const folder = mkdtempSync(join(tmpdir(), 'gleaner-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return {
    path: (name) => join(folder, name),
    save: (name, lines) => {
      const asText = (line) => (typeof line === 'string' ? line : JSON.stringify(line));
      writeFileSync(join(folder, name), lines.map(asText).join('\n'));
    },
    gleaner: (command, env = {}) =>
      spawnSync(process.execPath, [MAIN, ...command.split(' ')], {
        cwd: folder,
        env,
        encoding: 'utf8',
      }),
  };
}
