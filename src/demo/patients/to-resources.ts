import type { FhirResource } from 'fhir/r4.js';
import type { Chart, ChartRecord } from './chart-schema.ts';
import { countBack, fillDates, resolveTime } from './dates.ts';
import * as build from './resources.ts';
import type { Entry } from './resources.ts';
import { staffReference } from './staff.ts';

type RecordOf<Kind> = ChartRecord & { kind: Kind };

/** Keeps each birthday well away from today, so that no time zone changes an age. */
const MONTHS_SINCE_BIRTHDAY = 4;

function note(entry: Entry, record: RecordOf<'note'>, text: string): FhirResource[] {
  const { contentType = '', data } = build.inline(text, record.contentType);
  const author = [staffReference('demo-clinician')];
  if (!record.binary) return [{ ...build.document(entry, { contentType, data }), author }];
  const securityContext = { reference: `Patient/${entry.patientId}` };
  const meta = build.testData();
  return [
    { resourceType: 'Binary', id: entry.id, meta, contentType, securityContext, data },
    { ...build.document(entry, { contentType, url: `Binary/${entry.id}` }), author },
  ];
}

function pathology(entry: Entry, record: RecordOf<'pathology'>, text: string): FhirResource[] {
  const report = {
    ...build.pathologyReport(entry, build.inline(text)),
    status: record.status ?? 'final',
    performer: [staffReference('demo-pathologist')],
  };
  if (!record.surgeon) return [report];
  const surgeon = staffReference(record.surgeon);
  const basedOn = [{ reference: `ServiceRequest/${entry.id}` }];
  const { prostatectomy } = build.CONCEPTS;
  return [
    { ...build.order(entry, prostatectomy), status: 'completed', requester: surgeon },
    { ...report, basedOn },
    {
      ...build.procedure(entry, prostatectomy),
      basedOn,
      performer: [{ actor: surgeon }],
      report: [{ reference: `DiagnosticReport/${entry.id}` }],
    },
  ];
}

function deathCertificate(entry: Entry, causes: string[], contributing?: string): FhirResource {
  const lines = causes.map((cause, index) => `I(${'abcd'[index]}) ${cause}`);
  if (contributing) lines.push(`II ${contributing}`);
  return build.document(entry, build.inline(lines.join('\n')), build.CONCEPTS.deathCertificate);
}

function deathObservations(entry: Entry, causes: string[], contributing?: string): FhirResource[] {
  const partOne = causes.map((cause, index) =>
    build.causeOfDeath({ ...entry, id: `${entry.id}-line-${index + 1}` }, cause, index + 1),
  );
  return contributing ? [...partOne, build.contributingCause(entry, contributing)] : partOne;
}

function resourcesOf(entry: Entry, record: ChartRecord, today: string): FhirResource[] {
  switch (record.kind) {
    case 'note':
      return note(entry, record, fillDates(record.text.join('\n'), today));
    case 'pathology':
      return pathology(entry, record, fillDates(record.text.join('\n'), today));
    case 'smoking-status':
      return [build.smokingStatus(entry, record.status)];
    case 'pack-years':
      return [build.packYears(entry, record.value)];
    case 'screening-ct':
      return [build.procedure(entry, build.CONCEPTS.screeningCt)];
    case 'screening-order':
      return [build.order(entry, build.CONCEPTS.screeningCt)];
    case 'lung-cancer':
      return [build.condition(entry, build.CONCEPTS.lungCancer)];
    case 'appointment':
      return [build.appointment(entry, record.description)];
    case 'death-certificate':
      return [deathCertificate(entry, record.causes, record.contributing)];
    case 'death-observations':
      return deathObservations(entry, record.causes, record.contributing);
  }
}

/** The Patient, then the records, whose ids are the patient's with "-1", "-2" and so on. */
export function toResources(chart: Chart, today: string): FhirResource[] {
  const latestBirth = countBack(today, chart.age * 12 + MONTHS_SINCE_BIRTHDAY, 'month');
  const birthDate = countBack(latestBirth, chart.daysOlder ?? 0, 'day');
  const death = chart.records.find((record) => 'causes' in record);
  const patient = {
    ...build.patient(chart.id, chart.name, birthDate),
    gender: chart.gender,
    ...(death && { deceasedDateTime: resolveTime(death.when, today) }),
  };
  const records = chart.records.flatMap((record, index) => {
    const date = resolveTime(record.when, today);
    return resourcesOf(
      { id: `${chart.id}-${index + 1}`, patientId: chart.id, date },
      record,
      today,
    );
  });
  return [patient, ...records];
}
