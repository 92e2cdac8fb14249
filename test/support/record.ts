// A patient's record as the store would hold it, made without a store or a server.
import type { FhirResource } from 'fhir/r4.js';
import { quoteFindings } from '../../src/clinical/quotes.ts';
import type { ChartDocument, PatientRecord } from '../../src/clinical/record.ts';
import { standingRecord } from '../../src/clinical/standing.ts';
import { extractFindings } from '../../src/extract/index.ts';
import { loadModels } from '../../src/extract/models.ts';
import { interpret } from '../../src/fhir/chart/index.ts';
import { textHashOf } from '../../src/pipeline/reading/document-text.ts';

export const PATIENT_ID = 'invented';
const models = loadModels({});
let serial = 0;

export function read(
  date: string | undefined,
  text: string,
  extra: Partial<ChartDocument> = {},
): ChartDocument {
  return {
    reference: `DocumentReference/${(serial += 1)}`,
    patientId: PATIENT_ID,
    date,
    state: 'read',
    fingerprint: String(serial),
    extractor: 'test',
    textHash: textHashOf(text),
    findings: quoteFindings(extractFindings({ text, date, kind: extra.kind }, models), text),
    ...extra,
  };
}

export const factsOf = (...resources: FhirResource[]) =>
  resources.flatMap((resource) => interpret(resource, undefined)?.fact ?? []);

export function recordOf(documents: ChartDocument[], extra: Partial<PatientRecord> = {}) {
  return standingRecord({
    id: PATIENT_ID,
    demographics: { birthDate: '1962-03-10', deceased: false },
    documents,
    facts: [],
    corrections: [],
    silences: [],
    ...extra,
  });
}

export function entered(day: string, values: Record<string, unknown>) {
  const findings = Object.entries(values).map(([key, value]) => [
    key,
    { value, basis: 'stated', needsReview: false, evidence: [] },
  ]);
  return { ...signed(day), action: 'enter' as const, findings: Object.fromEntries(findings) };
}

export function reviewed(day: string, document: ChartDocument, key, action, value?: unknown) {
  const { reference, textHash, findings } = document;
  return { ...signed(day), action, reference, key, textHash, original: findings[key], value };
}

const signed = (day: string) => ({
  id: `correction-${(serial += 1)}`,
  patientId: PATIENT_ID,
  author: 'Invented Nurse',
  at: `${day}T12:00:00.000Z`,
});

export function flagged(document: ChartDocument, key: string): ChartDocument {
  const finding = { ...document.findings[key], needsReview: true, reviewReasons: ['Unclear.'] };
  return { ...document, findings: { ...document.findings, [key]: finding } };
}
