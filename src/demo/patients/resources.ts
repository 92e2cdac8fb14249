import type {
  Appointment,
  Attachment,
  CodeableConcept,
  Condition,
  DiagnosticReport,
  DocumentReference,
  HumanName,
  Meta,
  Observation,
  Patient,
  Practitioner,
  Procedure,
  Reference,
  ServiceRequest,
} from 'fhir/r4.js';

const LOINC = 'http://loinc.org';
const SNOMED = 'http://snomed.info/sct';
const HL7 = 'http://terminology.hl7.org/CodeSystem';

/** What every entry in a chart has. The date is a calendar day. */
export interface Entry {
  readonly id: string;
  readonly patientId: string;
  readonly date: string;
}

type Identified<T> = T & { id: string };

function concept(system: string, code: string, text: string): CodeableConcept {
  return { coding: [{ system, code }], text };
}

export const CONCEPTS = {
  progressNote: concept(LOINC, '11506-3', 'Progress note'),
  deathCertificate: concept(LOINC, '64297-5', 'Death certificate'),
  screeningCt: concept(LOINC, '79086-5', 'Low-dose chest CT for lung cancer screening'),
  chestCt: concept(LOINC, '24627-2', 'CT of the chest'),
  lungCancer: concept(SNOMED, '363358000', 'Lung cancer'),
  prostatectomy: concept(SNOMED, '26294005', 'Radical prostatectomy'),
};

const RECORD_NUMBER = concept(`${HL7}/v2-0203`, 'MR', 'Medical record number');

const SMOKING_STATUSES = {
  current: concept(SNOMED, '449868002', 'Smokes tobacco daily'),
  former: concept(SNOMED, '8517006', 'Former smoker'),
  never: concept(SNOMED, '266919005', 'Never smoked'),
  unknown: concept(SNOMED, '266927001', 'Unknown if ever smoked'),
};

export type RecordedStatus = keyof typeof SMOKING_STATUSES;

export function testData(): Meta {
  return {
    security: [{ system: `${HL7}/v3-ActReason`, code: 'HTEST', display: 'test health data' }],
  };
}

/** Noon UTC falls on the same calendar day in nearly every time zone. */
function noon(date: string): string {
  return `${date}T12:00:00Z`;
}

function inChart({ id, patientId }: Entry): { id: string; meta: Meta; subject: Reference } {
  return { id, meta: testData(), subject: { reference: `Patient/${patientId}` } };
}

export function inline(text: string, contentType = 'text/plain; charset=utf-8'): Attachment {
  return { contentType, data: Buffer.from(text).toString('base64') };
}

function humanName(text: string): HumanName {
  const given = text.split(' ');
  const family = given.pop();
  return { text, family, given };
}

export function practitioner(id: string, name: string): Identified<Practitioner> {
  return { resourceType: 'Practitioner', id, meta: testData(), name: [humanName(name)] };
}

export function patient(id: string, name: string, birthDate: string): Identified<Patient> {
  // It goes with the name into every list and export.
  const mrn = `INVENTED-${id.replace(/^(?:demo|invented)-/, '')}`;
  return {
    resourceType: 'Patient',
    id,
    meta: testData(),
    identifier: [{ type: RECORD_NUMBER, system: 'https://hospital.example/mrn', value: mrn }],
    name: [humanName(name)],
    birthDate,
  };
}

export function document(
  entry: Entry,
  attachment: Attachment,
  type = CONCEPTS.progressNote,
): Identified<DocumentReference> {
  const categories = 'http://hl7.org/fhir/us/core/CodeSystem/us-core-documentreference-category';
  return {
    resourceType: 'DocumentReference',
    ...inChart(entry),
    status: 'current',
    docStatus: 'final',
    type,
    category: [concept(categories, 'clinical-note', 'Clinical note')],
    date: noon(entry.date),
    content: [{ attachment }],
  };
}

export function pathologyReport(
  entry: Entry,
  attachment: Attachment,
): Identified<DiagnosticReport> {
  return {
    resourceType: 'DiagnosticReport',
    ...inChart(entry),
    status: 'final',
    category: [concept(LOINC, 'LP7839-6', 'Pathology')],
    code: concept(LOINC, '11526-1', 'Pathology report'),
    effectiveDateTime: entry.date,
    presentedForm: [attachment],
  };
}

function observation(entry: Entry, code: CodeableConcept): Identified<Observation> {
  return {
    resourceType: 'Observation',
    ...inChart(entry),
    status: 'final',
    code,
    effectiveDateTime: entry.date,
  };
}

const SOCIAL_HISTORY = concept(`${HL7}/observation-category`, 'social-history', 'Social history');

export function smokingStatus(entry: Entry, status: RecordedStatus): Identified<Observation> {
  return {
    ...observation(entry, concept(LOINC, '72166-2', 'Tobacco smoking status')),
    category: [SOCIAL_HISTORY],
    valueCodeableConcept: SMOKING_STATUSES[status],
  };
}

export function packYears(entry: Entry, value: number): Identified<Observation> {
  const system = 'http://unitsofmeasure.org';
  return {
    ...observation(entry, concept(SNOMED, '401201003', 'Cigarette pack-years')),
    category: [SOCIAL_HISTORY],
    valueQuantity: { value, unit: 'pack-years', system, code: '{pack-years}' },
  };
}

/** A line of a certificate's part I, as VRDR records it. Line 1 is the immediate cause. */
export function causeOfDeath(entry: Entry, text: string, line: number): Identified<Observation> {
  const components = 'http://hl7.org/fhir/us/vrdr/CodeSystem/vrdr-component-cs';
  return {
    ...observation(entry, concept(LOINC, '69453-9', 'Cause of death')),
    valueCodeableConcept: { text },
    component: [{ code: concept(components, 'lineNumber', 'Line number'), valueInteger: line }],
  };
}

/** A certificate's part II, as VRDR records it. */
export function contributingCause(entry: Entry, text: string): Identified<Observation> {
  return {
    ...observation(entry, concept(LOINC, '69441-4', 'Other significant conditions')),
    valueCodeableConcept: { text },
  };
}

export function condition(entry: Entry, code: CodeableConcept): Identified<Condition> {
  return {
    resourceType: 'Condition',
    ...inChart(entry),
    clinicalStatus: concept(`${HL7}/condition-clinical`, 'active', 'Active'),
    verificationStatus: concept(`${HL7}/condition-ver-status`, 'confirmed', 'Confirmed'),
    category: [concept(`${HL7}/condition-category`, 'problem-list-item', 'Problem list item')],
    code,
    recordedDate: entry.date,
  };
}

export function procedure(entry: Entry, code: CodeableConcept): Identified<Procedure> {
  return {
    resourceType: 'Procedure',
    ...inChart(entry),
    status: 'completed',
    code,
    performedDateTime: entry.date,
  };
}

export function order(entry: Entry, code: CodeableConcept): Identified<ServiceRequest> {
  return {
    resourceType: 'ServiceRequest',
    ...inChart(entry),
    status: 'active',
    intent: 'order',
    code,
    authoredOn: entry.date,
  };
}

export function appointment(entry: Entry, description: string): Identified<Appointment> {
  const { subject, ...identity } = inChart(entry);
  return {
    resourceType: 'Appointment',
    ...identity,
    status: 'booked',
    description,
    start: noon(entry.date),
    end: `${entry.date}T12:30:00Z`,
    participant: [{ actor: subject, status: 'accepted' }],
  };
}
