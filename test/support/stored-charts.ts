import type { FhirResource } from 'fhir/r4.js';
import { interpret } from '../../src/fhir/chart/index.ts';
import { openGleaner, type Gleaner } from '../../src/pipeline/gleaner.ts';
import { readDocument } from '../../src/pipeline/reading/read-document.ts';
import { loadSettings, type Environment } from '../../src/runtime/settings.ts';
import { noChanges, saveChanges } from '../../src/store/changes.ts';
import { afterThisTest } from './databases.ts';

export async function openTestGleaner(databaseUrl: string, settings: Environment = {}) {
  const given = { GLEANER_DATABASE_URL: databaseUrl, GLEANER_LOG_LEVEL: 'silent', ...settings };
  const gleaner = await openGleaner(loadSettings(given));
  afterThisTest(() => gleaner.close());
  return gleaner;
}

/** Reads resources into the store, with no FHIR server between. */
export async function storeResources(gleaner: Gleaner, resources: Iterable<FhirResource>) {
  const changes = noChanges();
  for (const resource of resources) {
    const item = interpret(resource, undefined);
    if (item?.demographics) changes.demographics.set(item.patientId, item.demographics);
    if (item?.fact) changes.facts.set(item.reference, item.fact);
    if (item?.document) {
      const document = await readDocument(gleaner, item.document, undefined, {});
      changes.documents.set(item.reference, document);
    }
  }
  await saveChanges(gleaner.db, changes);
}
