import type { FhirResource, Observation, ObservationComponent } from 'fhir/r4.js';
import { namesOf } from '../concepts.ts';
import { isOwnObservation } from '../observations/identity.ts';

const VOID = ['cancelled', 'entered-in-error'];

/** The prose in one of a report's results, under its own name as a heading. */
export function observationText(resource: FhirResource): string | undefined {
  if (resource.resourceType !== 'Observation' || VOID.includes(resource.status)) return undefined;
  if (isOwnObservation(resource)) return undefined;
  const lines = [resource, ...(resource.component ?? [])].flatMap((part) => labelled(part) ?? []);
  const notes = (resource.note ?? []).map(({ text }) => text);
  return [...lines, ...notes].join('\n') || undefined;
}

function labelled(part: Observation | ObservationComponent): string | undefined {
  const value =
    part.valueString ??
    namesOf(part.valueCodeableConcept)[0] ??
    part.valueInteger ??
    part.valueQuantity?.value;
  const [name] = namesOf(part.code);
  if (value === undefined) return undefined;
  return name ? `${name}: ${value}` : String(value);
}
