import { randomUUID } from 'node:crypto';
import type { BundleEntry, Observation } from 'fhir/r4.js';
import type { Capabilities, FhirClient, Saved } from '../../fhir/client.ts';
import { failedAs } from '../../fhir/errors.ts';
import { IDENTIFIER_SYSTEM, ownIdentifier } from '../../fhir/observations/identity.ts';
import { asAmended } from '../../fhir/observations/index.ts';
import { provenanceOf } from '../../fhir/observations/lineage.ts';
import { patientIdOf } from '../../fhir/references.ts';

/** One Observation, with its Provenance where the server keeps those. */
export async function createOne(
  fhir: FhirClient,
  offered: Capabilities,
  observation: Observation,
): Promise<Saved> {
  const saved = await fhir.create(observation, { ifNoneExist: conditionOf(observation, offered) });
  if (offered.provenance) await addProvenance(fhir, saved.id, observation);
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

export async function amend(
  fhir: FhirClient,
  current: Observation,
  next: Observation,
): Promise<void> {
  const { id } = await replace(fhir, current, asAmended(next));
  if ((await fhir.capabilities()).provenance) await addProvenance(fhir, id, next);
}

export async function retract(fhir: FhirClient, current: Observation): Promise<void> {
  await replace(fhir, current, { ...current, status: 'entered-in-error' });
}

export function isRetracted({ status }: Observation): boolean {
  return status === 'entered-in-error';
}

function replace(fhir: FhirClient, current: Observation, next: Observation): Promise<Saved> {
  return fhir.update({ ...next, id: current.id }, { ifMatch: current.meta?.versionId });
}

/** The Observation already carries its lineage, so a Provenance that fails is not pursued. */
async function addProvenance(
  fhir: FhirClient,
  id: string,
  observation: Observation,
): Promise<void> {
  await fhir.create(provenanceOf(`Observation/${id}`, observation, new Date())).catch(() => {});
}

function conditionOf(
  observation: Observation,
  { conditionalCreate }: Capabilities,
): string | undefined {
  return conditionalCreate
    ? `identifier=${IDENTIFIER_SYSTEM}|${ownIdentifier(observation)}`
    : undefined;
}
