import type { ProstateFindings, Specimen } from '../extract/prostate/findings.ts';
import { compareDates, daysBetween, firstDay } from './calendar.ts';
import { listFindings, type AnyFinding, type QuotedFindings } from './quotes.ts';
import type { ChartDocument, PatientRecord } from './record.ts';
import { documentSource, type Source } from './source.ts';

export type ProstateKey = keyof ProstateFindings;

/** One specimen, however many resources report on it. */
export interface ProstateCase {
  /** Stays the same when a report is amended or filed again. */
  readonly key: string;
  readonly specimen?: Specimen;
  /** The date of the first report. */
  readonly date?: string;
  readonly findings: Pick<QuotedFindings, ProstateKey>;
  /** The report that each value comes from. */
  readonly sources: Partial<Record<ProstateKey, Source>>;
  readonly reports: readonly ChartDocument[];
}

export const PROSTATE_KEYS: ReadonlySet<string> = new Set<ProstateKey>([
  'specimen',
  'gleason',
  'gleasonScore',
  'gleasonTertiary',
  'gradeGroup',
  'gleasonBySite',
  'pT',
  'pN',
  'pM',
  'stageGroup',
  'ajccEdition',
  'margin',
  'marginSites',
  'extraprostaticExtension',
  'seminalVesicleInvasion',
  'nodesExamined',
  'nodesPositive',
]);

/** A copy of a report is filed within weeks; a repeat biopsy waits months. */
const SAME_SPECIMEN_DAYS = 45;
const DISAGREEMENT = 'Two reports of the same date on this specimen disagree.';

/** Oldest first. */
export function listProstateCases(standing: PatientRecord): ProstateCase[] {
  const reports = standing.documents.filter((report) => prostateFindings(report).length > 0);
  const groups: ChartDocument[][] = [];
  for (const report of reports.sort(inOrderOfAuthority)) {
    const group = groups.find((members) => members.some((other) => isSameSpecimen(other, report)));
    if (group) group.push(report);
    else groups.push([report]);
  }
  const taken = new Map<string, number>();
  return groups.map((group) => {
    const merged = mergeReports(group);
    const name = nameOf(merged);
    taken.set(name, (taken.get(name) ?? 0) + 1);
    return { ...merged, key: `${name}/${taken.get(name)}` };
  });
}

function prostateFindings({ findings }: ChartDocument): [ProstateKey, AnyFinding][] {
  const entries = listFindings(findings ?? {});
  return entries.filter((entry): entry is [ProstateKey, AnyFinding] => PROSTATE_KEYS.has(entry[0]));
}

function inOrderOfAuthority(a: ChartDocument, b: ChartDocument): number {
  // A DiagnosticReport comes last, so that it is the one cited.
  return compareAuthority(a, b) || (a.reference < b.reference ? 1 : -1);
}

function compareAuthority(a: ChartDocument, b: ChartDocument): number {
  const dayOf = ({ date }: ChartDocument): string | undefined => date && firstDay(date);
  return compareDates(dayOf(a), dayOf(b)) || Number(a.amended ?? 0) - Number(b.amended ?? 0);
}

function isSameSpecimen(a: ChartDocument, b: ChartDocument): boolean {
  const specimen = a.findings?.specimen?.value;
  if (specimen !== b.findings?.specimen?.value) return false;
  // A prostate is removed only once.
  if (specimen === 'prostatectomy') return true;
  if (!a.date || !b.date) return a.textHash === b.textHash;
  const isClose = daysBetween(firstDay(a.date), firstDay(b.date)) <= SAME_SPECIMEN_DAYS;
  const isCopy = a.textHash === b.textHash && typeOf(a) !== typeOf(b);
  return isCopy || (isClose && a.findings?.gleason?.value === b.findings?.gleason?.value);
}

function typeOf({ reference }: ChartDocument): string | undefined {
  return reference.split('/', 1)[0];
}

function mergeReports(reports: readonly ChartDocument[]): Omit<ProstateCase, 'key'> {
  const chosen = new Map<ProstateKey, { finding: AnyFinding; report: ChartDocument }>();
  for (const report of reports) {
    for (const [key, finding] of prostateFindings(report)) {
      const earlier = chosen.get(key);
      if (earlier && outranks(earlier.finding, finding)) continue;
      const isTie = earlier && compareAuthority(earlier.report, report) === 0;
      chosen.set(key, { finding: isTie ? settleTie(earlier.finding, finding) : finding, report });
    }
  }
  const entries = [...chosen];
  const findings: ProstateCase['findings'] = Object.fromEntries(
    entries.map(([key, { finding }]) => [key, finding]),
  );
  return {
    specimen: findings.specimen?.value,
    date: reports.find(({ date }) => date)?.date,
    findings,
    sources: Object.fromEntries(entries.map(([key, { report }]) => [key, documentSource(report)])),
    reports,
  };
}

/** A later report wins, unless it only repeats, or only implies what an earlier one states. */
function outranks(earlier: AnyFinding, later: AnyFinding): boolean {
  if (later.reviewedBy) return false;
  if (earlier.reviewedBy) return true;
  if (isSameValue(earlier, later)) return !earlier.needsReview && later.needsReview;
  return earlier.basis === 'stated' && later.basis === 'derived';
}

function settleTie(earlier: AnyFinding, later: AnyFinding): AnyFinding {
  const isDisputed = earlier.reviewReasons?.includes(DISAGREEMENT) || !isSameValue(earlier, later);
  if (later.reviewedBy || !isDisputed) return later;
  return {
    ...later,
    needsReview: true,
    reviewReasons: [...(later.reviewReasons ?? []), DISAGREEMENT],
  };
}

function isSameValue(a: AnyFinding, b: AnyFinding): boolean {
  return JSON.stringify(a.value) === JSON.stringify(b.value);
}

function nameOf({ specimen, date }: Omit<ProstateCase, 'key'>): string {
  if (specimen === 'prostatectomy') return specimen;
  return `${specimen ?? 'specimen'}/${date ? firstDay(date) : 'undated'}`;
}
