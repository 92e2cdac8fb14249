import { readFileSync } from 'node:fs';
import { HOOK_QUERIES, searchOf, type ChartQuery } from '../../fhir/chart/queries.ts';
import { packageFile } from '../../package/files.ts';
import { ADVISERS, type Adviser } from './advisers.ts';

/** https://cds-hooks.hl7.org/2.0/#response */
export interface ServiceDefinition {
  readonly id: keyof typeof ADVISERS;
  readonly hook: string;
  readonly title: string;
  readonly description: string;
  readonly prefetch: Readonly<Record<string, string>>;
}

export interface HookService extends Adviser {
  readonly definition: ServiceDefinition;
}

const DEFINITIONS = packageFile('cds-hooks/services.json');
const PATIENT_ID = '{{context.patientId}}';

/** Every service reads the whole chart, so all ask for the same prefetch. */
export function loadServices(): Map<string, HookService> {
  const searches = Object.entries<ChartQuery>(HOOK_QUERIES).map(
    ([key, query]) => [key, searchOf(query, PATIENT_ID)] as const,
  );
  const prefetch = { patient: `Patient/${PATIENT_ID}`, ...Object.fromEntries(searches) };
  const definitions = JSON.parse(readFileSync(DEFINITIONS, 'utf8')) as ServiceDefinition[];
  return new Map(
    definitions.map((definition) => [
      definition.id,
      { ...ADVISERS[definition.id], definition: { ...definition, prefetch } },
    ]),
  );
}
