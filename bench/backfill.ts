// `npm run bench -- backfill [SMALL LARGE]`: an export on disk into SQLite, at two sizes.
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeExport } from './support/invented-export.ts';
import { CLI, measureNode, scratchFolder, type Usage } from './support/processes.ts';
import { compare, report } from './support/ratio.ts';

const FLOOR = `
  import { createReadStream, readdirSync } from 'node:fs';
  import { createInterface } from 'node:readline';
  const folder = process.argv[1];
  for (const name of readdirSync(folder)) {
    for await (const line of createInterface({ input: createReadStream(folder + '/' + name) })) {
      const data = JSON.parse(line).content?.[0].attachment.data;
      if (data) Buffer.from(data, 'base64').toString();
    }
  }`;

const [small = 100_000, large = 1_000_000] = process.argv.slice(2).map(Number);
const scratch = scratchFolder();
const folder = join(scratch, 'export');
const database = join(scratch, 'gleaner.db');

const floor = () => measureNode(['--input-type=module', '--eval', FLOOR, folder]);
const backfill = () =>
  measureNode([CLI, 'backfill', '--ndjson', folder], { GLEANER_DATABASE_URL: database });

async function measure(documents: number, rounds: number) {
  rmSync(folder, { recursive: true, force: true });
  writeExport(folder, documents);
  const usages: Record<'floor' | 'backfill', Usage[]> = { floor: [], backfill: [] };
  const timed = (name: keyof typeof usages, usage: Usage) =>
    usages[name].push(usage) && usage.seconds;
  const { ratio, subjectSeconds } = await compare(
    async () => timed('floor', await floor()),
    async () => {
      rmSync(database, { force: true });
      return timed('backfill', await backfill());
    },
    rounds,
  );
  const cpuOf = (name: keyof typeof usages) =>
    Math.min(...usages[name].map((each) => each.cpuSeconds));
  const peak = Math.max(...usages.backfill.map(({ peakMegabytes }) => peakMegabytes));
  const size = documents.toLocaleString('en');
  report(`${size}: speed, as a share of parsing and decoding`, ratio, { atLeast: 0.2 });
  report(`${size}: the same by CPU time, all threads together`, cpuOf('floor') / cpuOf('backfill'));
  report(`${size}: documents a second`, documents / subjectSeconds);
  report(`${size}: documents a CPU second`, documents / cpuOf('backfill'));
  report(`${size}: peak memory, MB`, peak, { atMost: 500 });
  report(`${size}: bytes stored for a document`, statSync(database).size / documents);
  return cpuOf('backfill') / documents;
}

const first = await measure(small, 3);
report('A rerun, as a share of the CPU time', (await backfill()).cpuSeconds / small / first);
const second = await measure(large, 1);
report('CPU time for a document, large over small', second / first, { atMost: 1.25 });
