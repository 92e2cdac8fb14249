import type { FhirResource } from 'fhir/r4.js';
import { interpret } from '../../src/fhir/chart/index.ts';
import type { Gleaner } from '../../src/pipeline/gleaner.ts';
import { readDocument } from '../../src/pipeline/reading/read-document.ts';
import { noChanges } from '../../src/store/changes.ts';

/** What the store would keep of these resources, with no FHIR server between. */
export async function readResources(gleaner: Gleaner, resources: Iterable<FhirResource>) {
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
  return changes;
}
