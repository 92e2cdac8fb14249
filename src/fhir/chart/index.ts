import type { FhirResource, Patient, Reference } from 'fhir/r4.js';
import type { ChartFact, Demographics } from '../../clinical/record.ts';
import { hasAnyCode } from '../concepts.ts';
import { isResourceId, patientIdOf } from '../references.ts';
import { whyHarmless, type HarmlessReason } from './damaged-report.ts';
import { fromDiagnosticReport, fromDocumentReference, type SourceDocument } from './documents.ts';
import { firstDate, nameOf, restriction, toLabel, updateTime } from './elements.ts';
import { factOf } from './facts.ts';

/** What one resource means for one patient. With neither a document nor a fact, it means nothing. */
export interface ChartItem {
  readonly reference: string;
  readonly patientId: string;
  readonly updatedAt?: string;
  readonly demographics?: Demographics;
  readonly document?: SourceDocument;
  readonly fact?: ChartFact;
  /** The resource breaks FHIR's structure, so what it says is unknown. */
  readonly isMalformed?: true;
  /** Present when the readable parts of a malformed report show that it holds no fact. */
  readonly harmless?: HarmlessReason;
}

/** Gives nothing for a resource without an id, or about no patient of this server. */
export function interpret(
  resource: FhirResource,
  baseUrl: string | undefined,
): ChartItem | undefined {
  const { resourceType, id } = resource;
  if (!isResourceId(id)) return undefined;
  const reference = `${resourceType}/${id}`;
  let patientId: string | undefined;
  try {
    patientId = resourceType === 'Patient' ? id : subjectOf(resource, baseUrl);
    if (!patientId) return undefined;
    if (resourceType === 'Patient')
      return {
        reference,
        patientId,
        updatedAt: updateTime(resource),
        demographics: toDemographics(resource),
      };
    const fact = factOf(resource, baseUrl);
    const document = toDocument(resource, patientId, baseUrl);
    const updatedAt = document ? document.header.updatedAt : updateTime(resource);
    return {
      reference,
      patientId,
      updatedAt,
      document,
      fact: fact && { ...fact, reference, patientId, restricted: restriction(resource), updatedAt },
    };
  } catch (error) {
    // Resources are not validated on the way in: an element of the wrong type lands here.
    if (!(error instanceof TypeError)) throw error;
    if (!patientId) return undefined;
    const harmless = resourceType === 'DiagnosticReport' ? whyHarmless(resource) : undefined;
    return { reference, patientId, updatedAt: updateTime(resource), isMalformed: true, harmless };
  }
}

export function isDocumentReference(reference: string): boolean {
  return reference.startsWith('DocumentReference/') || reference.startsWith('DiagnosticReport/');
}

/** It may hide a fact, such as a CT that excludes its patient. A DocumentReference never does. */
export function isDamagedRecord({ isMalformed, harmless, reference }: ChartItem): boolean {
  return isMalformed === true && !harmless && !reference.startsWith('DocumentReference/');
}

function subjectOf(resource: FhirResource, baseUrl: string | undefined): string | undefined {
  if (resource.resourceType !== 'Appointment') {
    return patientIdOf((resource as { subject?: Reference }).subject, baseUrl);
  }
  return resource.participant.map(({ actor }) => patientIdOf(actor, baseUrl)).find(Boolean);
}

function toDocument(
  resource: FhirResource,
  patientId: string,
  baseUrl: string | undefined,
): SourceDocument | undefined {
  if (resource.resourceType === 'DocumentReference')
    return fromDocumentReference(resource, patientId, baseUrl);
  if (resource.resourceType === 'DiagnosticReport')
    return fromDiagnosticReport(resource, patientId, baseUrl);
  return undefined;
}

function toDemographics(patient: Patient): Demographics {
  const { identifier: identifiers = [] } = patient;
  const mrn = identifiers.find(({ type }) => hasAnyCode(type, 'MR') || type?.text === 'MRN');
  return {
    name: nameOf(patient.name),
    mrn: toLabel(mrn?.value),
    birthDate: firstDate(patient.birthDate),
    deceased: patient.deceasedBoolean === true || patient.deceasedDateTime !== undefined,
    restricted: restriction(patient),
    updatedAt: updateTime(patient),
  };
}
