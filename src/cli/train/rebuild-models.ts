// `npm run models [-- NAME...]` rebuilds the shipped weights from their sentences.
import { existsSync, writeFileSync } from 'node:fs';
import { shippedPath } from '../../extract/models.ts';
import { buildShippedModel } from './shipped.ts';
import { TASKS } from './tasks.ts';

const known = TASKS.map(({ name }) => name);
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = wanted.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no model "${unknown}". The models are ${known.join(', ')}.`);
  process.exit(2);
}

for (const task of TASKS.filter(({ name }) => wanted.includes(name))) {
  if (!existsSync(shippedPath(task, 'jsonl'))) continue;
  writeFileSync(shippedPath(task, 'json'), buildShippedModel(task));
  console.log(`Wrote models/${task.name}.json`);
}
