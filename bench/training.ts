// `gleaner train` on 5,000 certificates, beside reading the same file with `gleaner extract`.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { certificates, toJsonl } from './support/invented-texts.ts';
import { CLI, measureNode, scratchFolder } from './support/processes.ts';
import { compare, report } from './support/ratio.ts';

const folder = scratchFolder();
const file = join(folder, 'certificates.jsonl');
writeFileSync(file, toJsonl(certificates(5000)));
const gleaner =
  (...args: string[]) =>
  async () =>
    (await measureNode([CLI, ...args, file])).seconds;

const fit = await compare(
  gleaner('extract'),
  gleaner('train', '--force', '--out', join(folder, 'model.json')),
);
report('one model with 10-fold scores, in readings of the file', 1 / fit.ratio);
const study = await compare(gleaner('extract'), gleaner('train', '--compare'), 1);
report('the 160 runs of --compare, in readings of the file', 1 / study.ratio);
report('the 160 runs of --compare, in seconds', study.subjectSeconds, { atMost: 120 });
