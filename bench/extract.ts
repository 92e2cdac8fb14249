// `gleaner extract`, in CPU time, beside a program that parses each line and scans it once.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { certificates, notes, reports, toJsonl } from './support/invented-texts.ts';
import { CLI, measureNode, scratchFolder } from './support/processes.ts';
import { compare, report } from './support/ratio.ts';

const SCAN = `
  import { createReadStream } from 'node:fs';
  import { createInterface } from 'node:readline';
  for await (const line of createInterface(createReadStream(process.argv[2]))) {
    JSON.parse(line).text.match(/smok|tobac|cig|gleason|margin|cancer/gi);
  }`;

const folder = scratchFolder();
const cpu = (args: string[]) => async () => (await measureNode(args)).cpuSeconds;

function save(name: string, content: string): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const note = save('note.txt', notes(20).find(({ text }) => /pack/.test(text))!.text);
const start = await compare(cpu([save('empty.mjs', '')]), cpu([CLI, 'extract', note]), 21);
report('one note, in starts of bare Node', 1 / start.ratio, { atMost: 3 });

const scan = save('scan.mjs', SCAN);
const kinds = {
  notes: notes(20_000),
  reports: reports(20_000),
  certificates: certificates(100_000),
};
for (const [kind, all] of Object.entries(kinds)) {
  for (const rows of [all.slice(0, 200), all]) {
    const file = save('input.jsonl', toJsonl(rows));
    const { ratio, subjectSeconds } = await compare(cpu([scan, file]), cpu([CLI, 'extract', file]));
    report(`${rows.length} ${kind}: share of the floor`, ratio);
    if (rows === all) report(`${rows.length} ${kind}: a second`, rows.length / subjectSeconds);
  }
}
