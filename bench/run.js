// `npm run bench [-- NAME [ARGUMENT...]]` runs bench/NAME.ts, or every benchmark in turn.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { parse } from 'node:path';
import { fileURLToPath } from 'node:url';

const typescript = new URL('support/typescript.js', import.meta.url).href;
const files = new Map(
  readdirSync(new URL('.', import.meta.url))
    .filter((file) => /\.[jt]s$/.test(file) && file !== 'run.js')
    .map((file) => [parse(file).name, fileURLToPath(new URL(file, import.meta.url))]),
);
const [wanted, ...rest] = process.argv.slice(2);

if (wanted !== undefined && !files.has(wanted)) {
  console.error(`There is no benchmark "${wanted}". Choose from: ${[...files.keys()].join(', ')}.`);
  process.exit(2);
}
for (const [name, file] of files) {
  if (wanted !== undefined && name !== wanted) continue;
  console.log(`\n${name}`);
  // A process each, so that none inherits another's heap or warmed code.
  const { status } = spawnSync(process.execPath, ['--import', typescript, file, ...rest], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
