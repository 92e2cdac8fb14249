import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FhirResource } from 'fhir/r4.js';
import { packageFile } from '../../package/files.ts';
import { seededChance } from './chance.ts';
import { chartSchema, type Chart } from './chart-schema.ts';
import { toDay } from './dates.ts';
import { inventChart } from './invent/chart.ts';
import { staffResources } from './staff.ts';
import { toResources } from './to-resources.ts';

const FIXTURES = packageFile('fixtures/patients');

/** The sample patients as their files describe them, each with what it `shows`. */
export function readFixtureCharts(): Chart[] {
  return readdirSync(FIXTURES)
    .filter((name) => name.endsWith('.json'))
    .sort()
    .map((name) => chartSchema.parse(JSON.parse(readFileSync(join(FIXTURES, name), 'utf8'))));
}

/** The staff, then each sample patient's resources. */
export function loadFixturePatients(today: Date | string): FhirResource[] {
  const charts = readFixtureCharts();
  return [...staffResources(), ...charts.flatMap((chart) => toResources(chart, toDay(today)))];
}

/** The staff, then each patient's resources. A patient does not depend on the count. */
export function* generatePatients(
  count: number,
  seed: number,
  today: Date | string,
): Generator<FhirResource> {
  yield* staffResources();
  for (let number = 1; number <= count; number += 1) {
    const id = `invented-${seed}-${number}`;
    const chance = seededChance(id);
    const chart = { ...inventChart(id, chance), daysOlder: chance.between(0, 200) };
    yield* toResources(chart, toDay(today));
  }
}
