import type { CodeableConcept, FhirResource, ServiceRequest } from 'fhir/r4.js';
import { firstDay, type Day } from '../clinical/calendar.ts';
import { isScreeningCt } from './chart/clinical-terms.ts';
import { LOINC, toConcept } from './concepts.ts';
import { patientIdOf } from './references.ts';

/** A screening CT that a clinician is about to sign. */
export interface DraftedCt {
  readonly reference: string;
  /** When the scan is to be done, if the order says. */
  readonly plannedFor?: Day;
}

export function draftScreeningOrder(patientId: string, reason: string): ServiceRequest {
  const code = toConcept(LOINC, '79086-5', 'Low-dose chest CT for lung cancer screening');
  return { ...draftOrder(patientId, code), reasonCode: [{ text: `Screening by ${reason}` }] };
}

export function draftCessationReferral(patientId: string): ServiceRequest {
  return draftOrder(patientId, { text: 'Tobacco cessation counselling' });
}

export function findDraftedCts(drafts: readonly FhirResource[], patientId: string): DraftedCt[] {
  return drafts
    .filter((draft) => draft.resourceType === 'ServiceRequest')
    .filter(({ status, doNotPerform }) => !doNotPerform && !isCancelled(status))
    .filter(({ subject }) => (patientIdOf(subject, undefined) ?? patientId) === patientId)
    .filter(({ code }) => isScreeningCt(code))
    .map(({ id, occurrenceDateTime, occurrencePeriod }) => {
      const start = occurrenceDateTime ?? occurrencePeriod?.start;
      return { reference: `ServiceRequest/${id}`, plannedFor: start && firstDay(start) };
    });
}

function isCancelled(status: ServiceRequest['status']): boolean {
  return status === 'revoked' || status === 'entered-in-error';
}

function draftOrder(patientId: string, code: CodeableConcept): ServiceRequest {
  const subject = { reference: `Patient/${patientId}` };
  return { resourceType: 'ServiceRequest', status: 'draft', intent: 'order', code, subject };
}
