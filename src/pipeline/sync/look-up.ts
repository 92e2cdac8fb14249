import type { Observation } from 'fhir/r4.js';
import type { FhirClient } from '../../fhir/client.ts';
import { failedAs } from '../../fhir/errors.ts';
import {
  IDENTIFIER_SYSTEM,
  isOwnObservation,
  ownIdentifier,
  saysTheSame,
} from '../../fhir/observations/identity.ts';
import { sourceOf } from '../../fhir/observations/lineage.ts';
import { patientIdOf } from '../../fhir/references.ts';
import { inBatches } from '../../store/batches.ts';
import { isRetracted } from './chart-writer.ts';

/** Keeps a URL under the 2,048 characters that some gateways allow. */
const TOKENS_A_SEARCH = 25;

/** The patient's Observations with the same codes as these; nothing if the server will not say. */
export function searchByCode(
  fhir: FhirClient,
  patientId: string,
  like: readonly Observation[],
): Promise<Observation[] | undefined> {
  const tokens = like.map(({ code }) => `${code.coding?.[0]?.system}|${code.coding?.[0]?.code}`);
  return search(fhir, patientId, 'code', tokens);
}

/** Some servers index identifiers at once and the rest later; others know no such parameter. */
export function searchByIdentifier(
  fhir: FhirClient,
  patientId: string,
  like: readonly Observation[],
): Promise<Observation[] | undefined> {
  const tokens = like.map((observation) => `${IDENTIFIER_SYSTEM}|${ownIdentifier(observation)}`);
  return search(fhir, patientId, 'identifier', tokens);
}

/** Gleaner's copies of an Observation, standing ones first. */
export function copiesOf(sent: Observation, found: readonly Observation[]): Observation[] {
  return found
    .filter((other) => isCopy(sent, other))
    .sort((a, b) => Number(isRetracted(a)) - Number(isRetracted(b)));
}

export function isLookalike(sent: Observation, other: Observation): boolean {
  return !isRetracted(other) && !isOwnObservation(other) && saysTheSame(sent, other);
}

/** Where the identifier was dropped, a copy is known by what it says and where that came from. */
function isCopy(sent: Observation, other: Observation): boolean {
  const identifier = ownIdentifier(other);
  if (identifier) return identifier === ownIdentifier(sent);
  if (!isOwnObservation(other) || !saysTheSame(sent, other)) return false;
  const source = sourceOf(other)?.reference;
  return source === undefined || source === sourceOf(sent)?.reference;
}

async function search(
  fhir: FhirClient,
  patientId: string,
  parameter: string,
  tokens: readonly string[],
): Promise<Observation[] | undefined> {
  // A query that differs from second to second gets past caches that ignore `no-cache`.
  const count = 30 + (Math.floor(Date.now() / 1000) % 71);
  const patient = encodeURIComponent(patientId);
  const found = new Map<string | undefined, Observation>();
  try {
    for (const batch of inBatches([...new Set(tokens)], TOKENS_A_SEARCH)) {
      const query = `Observation?patient=${patient}&${parameter}=${batch.join(',')}&_count=${count}`;
      for await (const { resources } of fhir.search(query)) {
        for (const each of resources) {
          if (each.resourceType === 'Observation') found.set(each.id, each);
        }
      }
    }
  } catch (error) {
    if (failedAs(error, 'forbidden', 'rejected', 'unsupported', 'not-found')) return undefined;
    throw error;
  }
  return [...found.values()].filter(
    ({ subject }) => patientIdOf(subject, fhir.baseUrl) === patientId,
  );
}
