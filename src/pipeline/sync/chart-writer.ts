import { randomUUID } from 'node:crypto';
import type { BundleEntry, Observation } from 'fhir/r4.js';
import type { Capabilities, FhirClient, Saved } from '../../fhir/client.ts';
import { failedAs } from '../../fhir/errors.ts';
import { IDENTIFIER_SYSTEM, ownIdentifier } from '../../fhir/observations/identity.ts';
import { provenanceOf } from '../../fhir/observations/lineage.ts';
import { patientIdOf } from '../../fhir/references.ts';

/** One Observation, with its Provenance where the server keeps those. */
export async function createOne(
  fhir: FhirClient,
  offered: Capabilities,
  observation: Observation,
): Promise<Saved> {
  const saved = await fhir.create(observation, { ifNoneExist: conditionOf(observation, offered) });
  // The Observation already carries its lineage, so a Provenance that fails is not pursued.
  if (offered.provenance) {
    await fhir
      .create(provenanceOf(`Observation/${saved.id}`, observation, new Date()))
      .catch(() => {});
  }
  return saved;
}

/** All or none. The results are in the order of the Observations. */
export function createTogether(
  fhir: FhirClient,
  offered: Capabilities,
  observations: readonly Observation[],
): Promise<Saved[]> {
  const creates = observations.map((resource) => ({
    fullUrl: `urn:uuid:${randomUUID()}`,
    resource,
    request: {
      method: 'POST',
      url: 'Observation',
      ifNoneExist: conditionOf(resource, offered),
    } as const,
  }));
  const provenances = creates.map(({ fullUrl, resource }): BundleEntry => ({
    resource: provenanceOf(fullUrl, resource, new Date()),
    request: { method: 'POST', url: 'Provenance' },
  }));
  const entry = [...creates, ...(offered.provenance ? provenances : [])];
  return fhir.transaction({ resourceType: 'Bundle', type: 'transaction', entry });
}

/** The Observation as it now stands, or nothing when the id no longer names this patient's. */
export async function readWritten(
  fhir: FhirClient,
  id: string,
  patientId: string,
): Promise<Observation | undefined> {
  try {
    const found = (await fhir.read('Observation', id)) as Observation;
    return patientIdOf(found.subject, fhir.baseUrl) === patientId ? found : undefined;
  } catch (error) {
    if (failedAs(error, 'not-found', 'gone')) return undefined;
    throw error;
  }
}

export async function replace(
  fhir: FhirClient,
  current: Observation,
  next: Observation,
): Promise<void> {
  await fhir.update({ ...next, id: current.id }, { ifMatch: current.meta?.versionId });
}

export function retract(fhir: FhirClient, current: Observation): Promise<void> {
  return replace(fhir, current, { ...current, status: 'entered-in-error' });
}

function conditionOf(
  observation: Observation,
  { conditionalCreate }: Capabilities,
): string | undefined {
  return conditionalCreate
    ? `identifier=${IDENTIFIER_SYSTEM}|${ownIdentifier(observation)}`
    : undefined;
}
