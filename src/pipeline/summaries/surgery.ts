import { daysBetween, firstDay } from '../../clinical/calendar.ts';
import type { ProstateCase } from '../../clinical/prostate-cases.ts';
import type { ChartFact, PatientRecord, Person } from '../../clinical/record.ts';
import type { RegistryCaseRow } from '../../store/registry/tables.ts';

type Deed = Extract<ChartFact, { kind: 'operation' | 'order' }>;

/** A report is dated by its specimen, or by its signing a week or two later. */
const DAYS_TO_REPORT = 21;
const REPORT = /^(?:DiagnosticReport|DocumentReference)\//;

export function caseRow(standing: PatientRecord, resection: ProstateCase): RegistryCaseRow {
  const { specimen, gleason, gleasonScore, gradeGroup, pT, pN, margin } = resection.findings;
  const day = resection.date && firstDay(resection.date);
  const surgeon = findSurgeon(standing, resection);
  // A doubt about the specimen is a doubt about everything read from it.
  const trusted = <Value>(finding?: { value: Value; needsReview: boolean }): Value | null =>
    finding && !finding.needsReview && !specimen?.needsReview ? finding.value : null;
  return {
    patient_id: standing.id,
    date: day ?? null,
    year: day ? Number(day.slice(0, 4)) : null,
    surgeon_id: surgeon?.reference ?? surgeon?.name ?? null,
    surgeon: surgeon?.name ?? surgeon?.reference ?? null,
    gleason: trusted(gleason),
    grade_group: trusted(gradeGroup),
    pt: trusted(pT),
    pn: trusted(pN),
    margin: trusted(margin),
    states_grade: Number(Boolean(gleason ?? gleasonScore ?? gradeGroup)),
    states_stage: Number(pT?.basis === 'stated'),
    states_margin: Number(margin !== undefined),
    needs_review: Number([specimen, gleason, gradeGroup, pT, margin].some((f) => f?.needsReview)),
  };
}

/**
 * A report's own performers are pathologists, so only the operation and the order are asked, the
 * firmest link first. When it leads to two people, nobody is named.
 */
function findSurgeon(
  { facts }: PatientRecord,
  { reports, date }: ProstateCase,
): Person | undefined {
  const references = new Set(reports.map(({ reference }) => reference));
  const links = new Set(reports.flatMap((report) => report.links ?? []));
  const operations = facts.filter((fact): fact is Deed => fact.kind === 'operation');
  const orders = facts.filter((fact): fact is Deed => fact.kind === 'order');
  const isLinked = (deed: Deed): boolean =>
    links.has(deed.reference) || deed.links.some((link) => references.has(link));
  // An operation that names no report is on record only because it is a prostatectomy.
  const prostatectomies = operations.filter((each) => !each.links.some((l) => REPORT.test(l)));

  const candidates = [
    operations.filter(isLinked),
    prostatectomies.filter((each) => each.links.some((link) => links.has(link))),
    prostatectomies.filter((each) => isJustBefore(each.date, date)),
    orders.filter(isLinked),
  ].find((deeds) => deeds.length > 0);
  const people = new Map(
    candidates?.map(({ person }) => [person.reference ?? person.name, person]),
  );
  return people.size === 1 ? [...people.values()][0] : undefined;
}

function isJustBefore(operated: string | undefined, reported: string | undefined): boolean {
  if (!operated || !reported) return false;
  const days = daysBetween(firstDay(operated), firstDay(reported));
  return days >= -1 && days <= DAYS_TO_REPORT;
}
