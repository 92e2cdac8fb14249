import type { Condition, DiagnosticReport, Encounter, FhirResource } from 'fhir/r4.js';
import type { Observation, Procedure, Reference, ServiceRequest } from 'fhir/r4.js';
import type { QuotedFindings } from '../../clinical/quotes.ts';
import type { Fact, Person } from '../../clinical/record.ts';
import { hasAnyCode, hasCode, isNamed, namesOf } from '../concepts.ts';
import { isOwnObservation } from '../observations/identity.ts';
import { localReference, localReferences } from '../references.ts';
import {
  isChestCt,
  isHospiceCare,
  isLungCancer,
  isProstatectomy,
  isScreeningCt,
} from './clinical-terms.ts';
import { CAUSE_OF_DEATH_PART_I, CAUSE_OF_DEATH_PART_II, HOSPICE_DISCHARGE } from './codes.ts';
import { HOSPICE_QUESTION, YES } from './codes.ts';
import { firstDate, toLabel } from './elements.ts';
import { answeredSmoking, observationDate, observedSmoking } from './smoking-records.ts';

type DatedFact = Fact & { readonly date?: string };

const CANCELLED = new Set([
  'cancelled',
  'revoked',
  'not-done',
  'stopped',
  'entered-in-error',
  'noshow',
]);
const NOT_YET = new Set(['registered', 'preparation', 'planned', 'draft', 'proposed']);
const REFUTED = ['refuted', 'entered-in-error'];
const UNCONFIRMED = ['unconfirmed', 'provisional', 'differential'];
const NOT_AN_ORDER = ['proposal', 'plan', 'option'];

export function factOf(resource: FhirResource, baseUrl: string | undefined): DatedFact | undefined {
  const { code } = resource as { code?: unknown };
  // Read as a concept, "CT chest" or a list would name nothing, and so exclude nobody.
  if (code && (typeof code !== 'object' || Array.isArray(code)))
    throw new TypeError('The code is no CodeableConcept.');
  const fact = atFaceValue(resource, baseUrl);
  if (!fact) return undefined;
  const { status = '', verificationStatus } = resource as Partial<Condition> & { status?: string };
  if (CANCELLED.has(status) || hasAnyCode(verificationStatus, ...REFUTED)) {
    return { kind: 'void', isFinal: true };
  }
  const isOpen = NOT_YET.has(status) || hasAnyCode(verificationStatus, ...UNCONFIRMED);
  return isOpen ? { kind: 'void', isFinal: false } : fact;
}

function atFaceValue(resource: FhirResource, baseUrl: string | undefined): DatedFact | undefined {
  switch (resource.resourceType) {
    case 'Observation':
      return fromObservation(resource);
    case 'QuestionnaireResponse':
      return smoking(answeredSmoking(resource), firstDate(resource.authored));
    case 'Condition':
      return fromCondition(resource);
    case 'Procedure':
      return fromProcedure(resource, baseUrl);
    case 'DiagnosticReport':
      return fromReport(resource);
    case 'ServiceRequest':
      return fromOrder(resource, baseUrl);
    case 'Encounter':
      return fromEncounter(resource);
    case 'Appointment':
      return resource.status === 'booked' || resource.status === 'cancelled'
        ? { kind: 'appointment', date: firstDate(resource.start) }
        : undefined;
    default:
      return undefined;
  }
}

function smoking(findings: QuotedFindings, date: string | undefined): DatedFact | undefined {
  return Object.keys(findings).length > 0 ? { kind: 'smoking', findings, date } : undefined;
}

function fromObservation(observation: Observation): DatedFact | undefined {
  if (isOwnObservation(observation)) return undefined;
  const { code, valueCodeableConcept: answer } = observation;
  const findings = observedSmoking(observation);
  const date = observationDate(observation, findings);
  if (hasCode(code, HOSPICE_QUESTION)) {
    return hasCode(answer, YES) ? { kind: 'hospice', ongoing: false, date } : undefined;
  }
  const isPartOne = hasCode(code, CAUSE_OF_DEATH_PART_I);
  const text = namesOf(answer)[0] ?? observation.valueString;
  if (text && (isPartOne || hasCode(code, CAUSE_OF_DEATH_PART_II))) {
    const numbered = observation.component?.find((each) => hasAnyCode(each.code, 'lineNumber'));
    const part = isPartOne ? 'I' : 'II';
    return { kind: 'cause-of-death', part, line: numbered?.valueInteger, text, date };
  }
  return smoking(findings, date);
}

function fromCondition(condition: Condition): DatedFact | undefined {
  if (!isLungCancer(condition.code)) return undefined;
  return { kind: 'lung-cancer', date: firstDate(condition.onsetDateTime, condition.recordedDate) };
}

function fromProcedure(procedure: Procedure, baseUrl: string | undefined): DatedFact | undefined {
  const { code, performedDateTime, performedPeriod, performer = [] } = procedure;
  const date = firstDate(performedDateTime, performedPeriod?.end, performedPeriod?.start);
  if (isChestCt(code)) return { kind: 'chest-ct', date };
  if (isHospiceCare(code))
    return { kind: 'hospice', ongoing: procedure.status === 'in-progress', date };
  if (!isProstatectomy(code) && !procedure.report) return undefined;
  const operator = performer.find(
    (each) =>
      !isNamed(each.function, /patholog|an(?:a)?esth|assist|nurse/i) && isPerson(each.actor),
  );
  const person = toPerson(operator?.actor, baseUrl);
  const links = [...(procedure.report ?? []), ...(procedure.basedOn ?? []), procedure.encounter];
  return person && { kind: 'operation', person, links: localReferences(links, baseUrl), date };
}

function fromReport(report: DiagnosticReport): DatedFact | undefined {
  if (!isChestCt(report.code)) return undefined;
  const date = firstDate(report.effectiveDateTime, report.effectivePeriod?.start, report.issued);
  return { kind: 'chest-ct', date };
}

function fromOrder(order: ServiceRequest, baseUrl: string | undefined): DatedFact | undefined {
  if (order.doNotPerform || NOT_AN_ORDER.includes(order.intent)) return undefined;
  const date = firstDate(order.occurrenceDateTime, order.authoredOn);
  const isDone = order.status === 'completed';
  if (isDone && isChestCt(order.code)) return { kind: 'chest-ct', date };
  if (isScreeningCt(order.code)) return { kind: 'screening-order', date };
  if (isHospiceCare(order.code)) return { kind: 'hospice', ongoing: false, date };
  if (!isProstatectomy(order.code) && !isNamed(order.code, /patholog|histolog|tissue exam/i))
    return undefined;
  const person = toPerson(order.requester, baseUrl);
  return (
    person && { kind: 'order', person, links: localReferences([order.encounter], baseUrl), date }
  );
}

function fromEncounter(encounter: Encounter): DatedFact | undefined {
  const { type = [], period, hospitalization } = encounter;
  const date = firstDate(period?.end, period?.start);
  if (type.some(isHospiceCare))
    return { kind: 'hospice', ongoing: encounter.status === 'in-progress', date };
  const disposition = hospitalization?.dischargeDisposition;
  const isToHospice = hasCode(disposition, HOSPICE_DISCHARGE) || isNamed(disposition, /^hospice/i);
  return isToHospice ? { kind: 'hospice', ongoing: false, date } : undefined;
}

function isPerson(actor: Reference | undefined): boolean {
  return !/Organization\/|Device\//.test(actor?.reference ?? '');
}

function toPerson(actor: Reference | undefined, baseUrl: string | undefined): Person | undefined {
  const person = { reference: localReference(actor, baseUrl), name: toLabel(actor?.display) };
  return isPerson(actor) && (person.reference ?? person.name) ? person : undefined;
}
