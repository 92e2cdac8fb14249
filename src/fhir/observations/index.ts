import type { CodeableConcept, Observation } from 'fhir/r4.js';
import {
  findingKeyOf,
  TOBACCO_MEASURES,
  type ChartValue,
  type Measure,
} from '../../clinical/chart-values/chart-value.ts';
import { listChartValues } from '../../clinical/chart-values/index.ts';
import type { PatientRecord } from '../../clinical/record.ts';
import { THO, toConcept } from '../concepts.ts';
import { MEASURE_CODES } from './codes.ts';
import { IDENTIFIER_SYSTEM, identifierOf } from './identity.ts';
import { lineageOf } from './lineage.ts';
import { valueElements, type ValueElements } from './values.ts';

const US_CORE_SMOKING = 'http://hl7.org/fhir/us/core/StructureDefinition/us-core-smokingstatus';
const MCODE_TNM = 'http://hl7.org/fhir/us/mcode/StructureDefinition/mcode-tnm-';
const TNM_PROFILES: Partial<Record<Measure, string>> = {
  pT: `${MCODE_TNM}primary-tumor-category`,
  pN: `${MCODE_TNM}regional-nodes-category`,
  pM: `${MCODE_TNM}distant-metastases-category`,
};
const DEVICE_ASSERTED = { system: `${THO}/v3-ObservationValue`, code: 'DEVAST' };
const CATEGORIES = `${THO}/observation-category`;
const SOCIAL_HISTORY = toConcept(CATEGORIES, 'social-history', 'Social history');
const LABORATORY = toConcept(CATEGORIES, 'laboratory', 'Laboratory');

/** The Observations that a patient should have, by identifier. */
export function wantedObservations(standing: PatientRecord): Map<string, Observation> {
  const wanted = new Map<string, Observation>();
  for (const value of listChartValues(standing)) {
    const identifier = identifierOf(standing.id, value.key);
    const observation = toObservation(value, standing.id, identifier);
    if (observation) wanted.set(identifier, observation);
  }
  return wanted;
}

/** US Core allows a smoking record no status but final or entered in error. */
export function asAmended(observation: Observation): Observation {
  const isSocial = observation.category?.[0]?.coding?.[0]?.code === 'social-history';
  return isSocial || observation.status !== 'final'
    ? observation
    : { ...observation, status: 'amended' };
}

function toObservation(
  value: ChartValue,
  patientId: string,
  identifier: string,
): Observation | undefined {
  const { measure, findings, source, date } = value;
  const finding = findings[findingKeyOf(measure)];
  const elements = valueElements(measure, findings);
  if (!finding || !elements) return undefined;
  const profile = profileOf(value, elements);
  const isByPerson = source.type === 'person';
  return {
    resourceType: 'Observation',
    meta:
      isByPerson && !profile
        ? undefined
        : {
            profile: profile ? [profile] : undefined,
            security: isByPerson ? undefined : [DEVICE_ASSERTED],
          },
    identifier: [{ system: IDENTIFIER_SYSTEM, value: identifier }],
    // The official code comes from the vital records office.
    status: measure === 'causeCode' ? 'preliminary' : 'final',
    category: categoryOf(measure),
    code: MEASURE_CODES[measure],
    subject: { reference: `Patient/${patientId}` },
    effectiveDateTime: date && withZone(date),
    ...elements,
    specimen:
      findings.specimen && !isTobacco(measure)
        ? { display: `Prostate: ${findings.specimen.value}` }
        : undefined,
    ...lineageOf(source, finding),
  };
}

function isTobacco(measure: Measure): boolean {
  return TOBACCO_MEASURES.some((each) => each === measure);
}

function categoryOf(measure: Measure): CodeableConcept[] | undefined {
  if (measure === 'causeCode') return undefined;
  return [isTobacco(measure) ? SOCIAL_HISTORY : LABORATORY];
}

/** A profile is claimed only where all that it requires is there. */
function profileOf({ measure, date }: ChartValue, elements: ValueElements): string | undefined {
  if (measure === 'smokingStatus' || (measure === 'packYears' && elements.valueQuantity)) {
    return date && US_CORE_SMOKING;
  }
  return elements.method && elements.valueCodeableConcept?.coding
    ? TNM_PROFILES[measure]
    : undefined;
}

/** FHIR allows no time without a zone, though some servers send one. */
function withZone(date: string): string {
  return /T.*(?:Z|[+-]\d\d:\d\d)$/.test(date) ? date : date.slice(0, 10);
}
