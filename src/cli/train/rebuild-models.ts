// `npm run models [-- NAME...]` rebuilds the shipped weights from their sentences.
import { writeFileSync } from 'node:fs';
import { shippedPath } from '../../extract/models.ts';
import { buildShippedModel } from './shipped.ts';
import { TARGETS } from './targets.ts';

const tasks = Object.values(TARGETS).map(({ task }) => task);
const known = tasks.map(({ name }) => name);
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = wanted.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no model "${unknown}". The models are ${known.join(', ')}.`);
  process.exit(2);
}

for (const task of tasks.filter(({ name }) => wanted.includes(name))) {
  writeFileSync(shippedPath(task, 'json'), buildShippedModel(task));
  console.log(`Wrote models/${task.name}.json`);
}
