import type { CodeableConcept, Coding } from 'fhir/r4.js';

export const LOINC = 'http://loinc.org';
export const SNOMED = 'http://snomed.info/sct';
export const UCUM = 'http://unitsofmeasure.org';
export const CPT = 'http://www.ama-assn.org/go/cpt';
export const ICD_10 = 'http://hl7.org/fhir/sid/icd-10';
export const THO = 'http://terminology.hl7.org/CodeSystem';

/** Codes by system. */
export type CodeSet = Readonly<Record<string, readonly string[]>>;

export function isIn(coding: Coding, codes: CodeSet): boolean {
  const { system, code = '' } = coding;
  if (system === undefined) return Object.values(codes).some((list) => list.includes(code));
  // Comparing is faster than looking up a string that was just parsed.
  for (const known in codes) if (known === system) return codes[known]?.includes(code) === true;
  return false;
}

export function hasCode(concept: CodeableConcept | undefined, codes: CodeSet): boolean {
  return concept?.coding?.some((coding) => isIn(coding, codes)) ?? false;
}

export function hasAnyCode(concept: CodeableConcept | undefined, ...codes: string[]): boolean {
  return concept?.coding?.some(({ code }) => code !== undefined && codes.includes(code)) ?? false;
}

/** A concept's text and displays: sites code locally, so the words are often all there is. */
export function namesOf(concept: CodeableConcept | undefined): string[] {
  const names = typeof concept?.text === 'string' ? [concept.text] : [];
  for (const { display } of concept?.coding ?? [])
    if (typeof display === 'string') names.push(display);
  return names;
}

export function isNamed(concept: CodeableConcept | undefined, name: RegExp): boolean {
  return namesOf(concept).some((text) => name.test(text));
}

/** The value of a token search parameter that matches any of the codes. */
export function tokenList(codes: CodeSet): string {
  return Object.entries(codes)
    .flatMap(([system, list]) => list.map((code) => `${system}|${code}`))
    .join(',');
}

export function toConcept(system: string, code: string, text: string): CodeableConcept {
  return { coding: [{ system, code }], text };
}
