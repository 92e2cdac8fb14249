// Builders for an invented chart. Each takes the patient or the patient's id first, and last an
// optional `date` (a calendar day) with any FHIR elements to set: note(p, text, { status: … }).
import type * as fhir from 'fhir/r4.js';
import { countBack, toDay } from '../../src/demo/patients/dates.ts';
import * as build from '../../src/demo/patients/resources.ts';

export { CONCEPTS, inline } from '../../src/demo/patients/resources.ts';

type Subject = string | { id: string };
type Extra<T> = Partial<T> & { date?: string };

export const today = () => toDay(new Date());
export const daysAgo = (count: number) => countBack(today(), count, 'day');
export const monthsAgo = (count: number) => countBack(today(), count, 'month');
export const yearsAgo = (count: number) => countBack(today(), count, 'year');

let serial = 0;
const nextId = (prefix: string) => `${prefix}-${(serial += 1)}`;

function add<T extends { id: string }>(
  subject: Subject,
  { date = monthsAgo(1), ...elements }: { date?: string },
  make: (entry: build.Entry) => T,
): T {
  const patientId = typeof subject === 'string' ? subject : subject.id;
  return { ...make({ id: nextId('entry'), patientId, date }), ...elements };
}

const toAttachment = (content: string | fhir.Attachment) =>
  typeof content === 'string' ? build.inline(content) : content;

/** Aged 62 unless told, with a birthday four months ago. */
export function patient({ age = 62, ...elements }: Partial<fhir.Patient> & { age?: number } = {}) {
  const id = elements.id ?? nextId('patient');
  return { ...build.patient(id, 'Invented Testperson', monthsAgo(age * 12 + 4)), ...elements, id };
}

export const note = (
  subject: Subject,
  content: string | fhir.Attachment,
  extra: Extra<fhir.DocumentReference> = {},
) => add(subject, extra, (entry) => build.document(entry, toAttachment(content)));

export const pathologyReport = (
  subject: Subject,
  content: string | fhir.Attachment,
  extra: Extra<fhir.DiagnosticReport> = {},
) => add(subject, extra, (entry) => build.pathologyReport(entry, toAttachment(content)));

export const recordedStatus = (
  subject: Subject,
  status: build.RecordedStatus,
  extra: Extra<fhir.Observation> = {},
) => add(subject, extra, (entry) => build.smokingStatus(entry, status));

export const recordedPackYears = (
  subject: Subject,
  value: number,
  extra: Extra<fhir.Observation> = {},
) => add(subject, extra, (entry) => build.packYears(entry, value));

export const condition = (
  subject: Subject,
  code = build.CONCEPTS.lungCancer,
  extra: Extra<fhir.Condition> = {},
) => add(subject, extra, (entry) => build.condition(entry, code));

export const procedure = (
  subject: Subject,
  code = build.CONCEPTS.chestCt,
  extra: Extra<fhir.Procedure> = {},
) => add(subject, extra, (entry) => build.procedure(entry, code));

export const order = (
  subject: Subject,
  code = build.CONCEPTS.screeningCt,
  extra: Extra<fhir.ServiceRequest> = {},
) => add(subject, extra, (entry) => build.order(entry, code));
