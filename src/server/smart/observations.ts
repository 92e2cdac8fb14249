import type { Observation, Quantity } from 'fhir/r4.js';
import { z } from 'zod';
import { compareDates } from '../../clinical/calendar.ts';
import { findingKeyOf, type Measure } from '../../clinical/chart-values/chart-value.ts';
import type { FhirClient } from '../../fhir/client.ts';
import { namesOf } from '../../fhir/concepts.ts';
import { MEASURE_CODES } from '../../fhir/observations/codes.ts';
import { isOwnObservation } from '../../fhir/observations/identity.ts';
import { sourceOf } from '../../fhir/observations/lineage.ts';
import { patientIdOf } from '../../fhir/references.ts';
import type { Gleaner } from '../../pipeline/gleaner.ts';
import { findStatus } from '../../store/records.ts';
import { findingAddress } from '../api/finding-schema.ts';
import type { Answer } from '../api/route.ts';

const observationView = z.object({
  id: z.string(),
  label: z.string(),
  value: z.string(),
  date: z.string().optional(),
  status: z.string(),
  isByGleaner: z.boolean(),
  opens: findingAddress.optional(),
});

export const observationsView = z.object({
  writeBack: z.enum(['off', 'done', 'pending', 'refused']),
  observations: z.array(observationView),
});

export type ObservationView = Answer<typeof observationView>;
export type ObservationsView = Answer<typeof observationsView>;

const MEASURES = Object.entries(MEASURE_CODES).flatMap(([measure, { coding = [], text }]) =>
  coding.map(({ system = '', code = '' }) => ({ measure: measure as Measure, system, code, text })),
);
const CODES = MEASURES.map(({ system, code }) => `${system}|${code}`).join(',');

/** The chart's Observations of the kinds that Gleaner writes, whoever wrote them. Newest first. */
export async function listObservations(
  fhir: FhirClient,
  patientId: string,
): Promise<ObservationView[]> {
  const views: ObservationView[] = [];
  for await (const page of fhir.search(
    `Observation?patient=${patientId}&code=${CODES}&_count=100`,
  )) {
    const standing = page.resources
      .filter((resource) => resource.resourceType === 'Observation')
      .filter(({ subject }) => patientIdOf(subject, fhir.baseUrl) === patientId)
      .filter(({ status }) => status !== 'entered-in-error' && status !== 'cancelled');
    views.push(...standing.flatMap((observation) => toObservationView(observation) ?? []));
  }
  return views.sort((a, b) => compareDates(b.date, a.date) || a.label.localeCompare(b.label));
}

export async function writeBackState(
  { db, settings }: Gleaner,
  patientId: string,
): Promise<ObservationsView['writeBack']> {
  if (!settings.writeBack) return 'off';
  const status = await findStatus(db, patientId);
  if (!status?.sync_due) return 'done';
  return ['refused', 'rejected'].includes(status.sync_problem ?? '') ? 'refused' : 'pending';
}

function toObservationView(observation: Observation): ObservationView | undefined {
  const { id = '', code, status, effectiveDateTime, effectivePeriod, issued } = observation;
  const kind = MEASURES.find((each) =>
    code.coding?.some((coding) => coding.system === each.system && coding.code === each.code),
  );
  if (!kind) return undefined;
  const isByGleaner = isOwnObservation(observation);
  const reference = isByGleaner ? sourceOf(observation)?.reference : undefined;
  // A score is corrected through the patterns that make it.
  const hasPatterns = kind.measure === 'gleasonScore' && observation.component !== undefined;
  return {
    id,
    label: kind.text ?? kind.code,
    value: valueOf(observation) ?? 'No value',
    date: effectiveDateTime ?? effectivePeriod?.start ?? issued,
    status,
    isByGleaner,
    opens: reference
      ? { reference, key: hasPatterns ? 'gleason' : findingKeyOf(kind.measure) }
      : undefined,
  };
}

function valueOf(observation: Observation): string | undefined {
  const { valueQuantity, valueRange, valuePeriod, valueCodeableConcept } = observation;
  if (valueQuantity) return amountOf(valueQuantity);
  if (valueRange) return `${valueRange.low?.value ?? ''}–${amountOf(valueRange.high ?? {})}`;
  if (valuePeriod) return `${valuePeriod.start ?? 'up'} to ${valuePeriod.end ?? 'an unknown date'}`;
  return (
    namesOf(valueCodeableConcept)[0] ??
    valueCodeableConcept?.coding?.[0]?.code ??
    observation.valueDateTime ??
    observation.valueString ??
    observation.valueInteger?.toString()
  );
}

function amountOf({ comparator, value, unit }: Quantity): string {
  const units = value === 1 ? unit?.replace(/(?<=pack|year)s\b/, '') : unit;
  return [comparator, value, units].filter((part) => part !== undefined).join(' ');
}
