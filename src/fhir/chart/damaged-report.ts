import type { CodeableConcept, Coding, DiagnosticReport } from 'fhir/r4.js';
import { isChestCt } from './clinical-terms.ts';
import { WITHDRAWN_REPORTS } from './documents.ts';

/** Why a report that is not valid FHIR can exclude nobody, whatever its damaged parts hold. */
export type HarmlessReason = 'withdrawn' | 'no-chest-ct';

/** The category proves nothing, since a whole report is a chest CT by its code alone. */
export function whyHarmless({ status, code }: DiagnosticReport): HarmlessReason | undefined {
  if (WITHDRAWN_REPORTS.includes(status)) return 'withdrawn';
  return isLegible(code) && !isChestCt(code) ? 'no-chest-ct' : undefined;
}

/** It names something, and has no part of the wrong type, which might have said "CT". */
function isLegible(concept: CodeableConcept | undefined): boolean {
  const { text, coding = [] } = concept ?? {};
  if (!isTextOrAbsent(text) || !Array.isArray(coding)) return false;
  return coding.length > 0 ? coding.every(isLegibleCoding) : !!text?.trim();
}

function isLegibleCoding(coding: Coding | null): boolean {
  const { system, code, display } = coding ?? {};
  return [system, code, display].every(isTextOrAbsent) && !!(code?.trim() || display?.trim());
}

function isTextOrAbsent(value: unknown): boolean {
  return value === undefined || typeof value === 'string';
}
