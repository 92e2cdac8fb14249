import type { Observation } from 'fhir/r4.js';
import type { FhirClient } from '../../fhir/client.ts';
import { failedAs } from '../../fhir/errors.ts';
import {
  IDENTIFIER_SYSTEM,
  isOwnObservation,
  ownIdentifier,
  saysTheSame,
} from '../../fhir/observations/identity.ts';
import { patientIdOf } from '../../fhir/references.ts';

/** The patient's Observations with the same codes as these. */
export function searchByCode(
  fhir: FhirClient,
  patientId: string,
  like: readonly Observation[],
): Promise<Observation[]> {
  const tokens = new Set(
    like.map(({ code }) => `${code.coding?.[0]?.system}|${code.coding?.[0]?.code}`),
  );
  return search(fhir, patientId, `code=${[...tokens].join(',')}`);
}

/** Some servers index identifiers at once and the rest later; others know no such parameter. */
export async function searchByIdentifier(
  fhir: FhirClient,
  patientId: string,
  identifiers: readonly string[],
): Promise<Observation[]> {
  const tokens = identifiers.map((identifier) => `${IDENTIFIER_SYSTEM}|${identifier}`);
  try {
    return await search(fhir, patientId, `identifier=${tokens.join(',')}`);
  } catch (error) {
    if (failedAs(error, 'rejected', 'unsupported')) return [];
    throw error;
  }
}

/** Gleaner's copies of an Observation, known by their content where the identifier was dropped. */
export function copiesOf(sent: Observation, found: readonly Observation[]): Observation[] {
  return found.filter((other) => {
    const identifier = ownIdentifier(other);
    if (identifier) return identifier === ownIdentifier(sent);
    return isOwnObservation(other) && isLookalike(sent, other);
  });
}

export function isLookalike(sent: Observation, other: Observation): boolean {
  return other.status !== 'entered-in-error' && saysTheSame(sent, other);
}

async function search(fhir: FhirClient, patientId: string, filter: string): Promise<Observation[]> {
  // A query that differs from second to second gets past caches that ignore `no-cache`.
  const count = 30 + (Math.floor(Date.now() / 1000) % 71);
  const found: Observation[] = [];
  for await (const { resources } of fhir.search(
    `Observation?patient=${patientId}&${filter}&_count=${count}`,
  )) {
    for (const resource of resources) {
      if (resource.resourceType !== 'Observation') continue;
      if (patientIdOf(resource.subject, fhir.baseUrl) === patientId) found.push(resource);
    }
  }
  return found;
}
