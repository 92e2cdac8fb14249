import type { FhirResource } from 'fhir/r4.js';
import { openGleaner, type Gleaner } from '../../src/pipeline/gleaner.ts';
import { loadSettings, type Environment } from '../../src/runtime/settings.ts';
import { saveChanges } from '../../src/store/changes.ts';
import { afterThisTest } from './databases.ts';
import { readResources } from './read-resources.ts';

export async function openTestGleaner(databaseUrl: string, settings: Environment = {}) {
  const given = { GLEANER_DATABASE_URL: databaseUrl, GLEANER_LOG_LEVEL: 'silent', ...settings };
  const gleaner = await openGleaner(loadSettings(given));
  afterThisTest(() => gleaner.close());
  return gleaner;
}

/** Reads resources into the store, with no FHIR server between. */
export async function storeResources(gleaner: Gleaner, resources: Iterable<FhirResource>) {
  await saveChanges(gleaner.db, await readResources(gleaner, resources));
}
