import { hash } from 'node:crypto';
import type { Observation } from 'fhir/r4.js';
import { digestOf } from '../digest.ts';

export const IDENTIFIER_SYSTEM = 'urn:gleaner:finding';

/** Opens each Observation's note, because some servers drop identifiers and labels. */
export const NOTE_MARK = 'Recorded by Gleaner';

export function identifierOf(patientId: string, key: string): string {
  return hash('sha256', `${patientId}\n${key}`, 'hex').slice(0, 32);
}

export function ownIdentifier({ identifier }: Observation): string | undefined {
  return identifier?.find(({ system }) => system === IDENTIFIER_SYSTEM)?.value;
}

export function isOwnObservation(observation: Observation): boolean {
  const isMarked = observation.note?.some(({ text }) => text?.startsWith(NOTE_MARK)) ?? false;
  const isByGleaner = observation.device?.display?.startsWith('Gleaner') ?? false;
  return isMarked || isByGleaner || ownIdentifier(observation) !== undefined;
}

/** A new extractor version that finds the same thing is no reason to write again. */
export function contentHash(observation: Observation): string {
  return shortHash({ ...observation, device: undefined });
}

/** Whether two Observations say the same thing about the same day. */
export function saysTheSame(a: Observation, b: Observation): boolean {
  return claimHash(a) === claimHash(b);
}

/** Covers what an Observation claims, and leaves out what servers reword. */
export function claimHash(observation: Observation): string {
  const { code, effectiveDateTime, valueQuantity, valueRange, valuePeriod } = observation;
  const claim = [
    code.coding?.[0]?.code,
    effectiveDateTime && Date.parse(effectiveDateTime),
    answerOf(observation),
    // Gleason 3+4 and 4+3 differ in their components alone.
    observation.component?.map(answerOf),
    [valueQuantity?.value, valueQuantity?.comparator],
    observation.valueDateTime,
    [valueRange?.low?.value, valueRange?.high?.value],
    [valuePeriod?.start, valuePeriod?.end],
  ];
  return shortHash(claim);
}

function shortHash(content: unknown): string {
  return digestOf(JSON.stringify(content));
}

function answerOf({
  valueCodeableConcept: answer,
}: Pick<Observation, 'valueCodeableConcept'>): string | undefined {
  return answer?.coding?.[0]?.code ?? answer?.text;
}
