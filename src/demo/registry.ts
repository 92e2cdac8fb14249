import { setImmediate as nextTurn } from 'node:timers/promises';
import { localDay } from '../clinical/calendar.ts';
import { runBackfill } from '../pipeline/backfill/index.ts';
import type { Environment } from '../runtime/settings.ts';
import type { RunningServer } from '../server/start.ts';
import type { Hospital } from './hospital/index.ts';
import { doubtfulPatients } from './patients/doubtful.ts';
import { generatePatients } from './patients/index.ts';

const CLIENT_ID = 'gleaner-registry';
/** Enough for each surgeon to have dozens of cases, and few enough to be read in seconds. */
const POPULATION = 600;
const SEED = 1;

/** The hospital signs people in to the registry. */
export function registrySettings(hospital: Hospital): Environment {
  return { GLEANER_REGISTRY_ISSUER: hospital.url, GLEANER_REGISTRY_CLIENT_ID: CLIENT_ID };
}

export function registerRegistry(hospital: Hospital, { publicUrl }: RunningServer): void {
  const callback = `${publicUrl}/registry/callback`;
  hospital.registerClient({ clientId: CLIENT_ID, redirectUris: [callback] });
}

/** Gives the hospital more patients, and runs a real backfill over them. */
export async function fillRegistry(
  hospital: Hospital,
  { gleaner }: RunningServer,
  population = POPULATION,
): Promise<void> {
  const today = localDay();
  for (const resources of [doubtfulPatients(today), generatePatients(population, SEED, today)]) {
    for (const resource of resources) {
      if (gleaner.tasks.isStopping) return;
      await hospital.save(resource);
      await nextTurn();
    }
  }
  await runBackfill(gleaner, { source: { type: 'search' }, trigger: 'command' });
}
