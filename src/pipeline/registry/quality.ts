import { proportion, type Estimate } from '../../learn/metrics.ts';
import type { Database } from '../../store/index.ts';
import { countGradeGroups, listSurgeonYears, tallyCases } from '../../store/registry/cases.ts';
import type { CaseFilter, CaseTally } from '../../store/registry/cases.ts';

export interface Share {
  readonly count: number;
  readonly of: number;
  /** With its 95% Wilson interval. Null when there is nothing to count. */
  readonly rate: Estimate | null;
}

/** Positive margins, among the margins that are known to be positive or negative. */
export interface MarginRates {
  readonly cases: number;
  /** Margins that are missing, indeterminate or waiting for review. */
  readonly unknown: number;
  readonly all: Share;
  readonly pT2: Share;
  readonly pT3: Share;
}

interface RatesOfGroup extends MarginRates {
  /** Null for the cases without a surgeon, or without a date. */
  readonly id: string | null;
  readonly label: string;
}

interface QualityReport {
  readonly overall: MarginRates;
  readonly needsReview: number;
  readonly bySurgeon: RatesOfGroup[];
  readonly byYear: RatesOfGroup[];
  readonly grades: { label: string; cases: number }[];
  readonly stages: { label: string; cases: number }[];
  readonly documented: Record<'all' | 'grade' | 'stage' | 'margin', Share>;
}

type Counted = Exclude<keyof CaseTally, 'surgeonId' | 'surgeon' | 'year' | 'pt'>;

type GroupOf<Row> = (row: Row) => [id: string | null, label: string | null];
type Group<Row> = { id: string | null; label: string; members: Row[] };

const UNKNOWN = 'Unknown';
const USUAL_STAGES = ['pT2', 'pT3a', 'pT3b', 'pT4'];

export async function reportQuality(db: Database, filter: CaseFilter): Promise<QualityReport> {
  const [tallies, grades] = await Promise.all([
    tallyCases(db, filter),
    countGradeGroups(db, filter),
  ]);
  const documented = (measure: Counted): Share =>
    share(sum(tallies, measure), sum(tallies, 'cases'));
  const stages = [...new Set([...USUAL_STAGES, ...tallies.map(stageOf)])];
  return {
    overall: marginRates(tallies),
    needsReview: sum(tallies, 'needsReview'),
    bySurgeon: ratesBy(tallies, ({ surgeonId, surgeon }) => [surgeonId, surgeon]),
    byYear: ratesBy(tallies, ({ year }) => (year ? [`${year}`, `${year}`] : [null, null])),
    grades: [1, 2, 3, 4, 5, null].map((group) => ({
      label: group ? `${group}` : UNKNOWN,
      cases: grades.find(({ gradeGroup }) => gradeGroup === group)?.cases ?? 0,
    })),
    stages: stages
      .sort((a, b) => a.localeCompare(b))
      .map((label) => {
        const atStage = tallies.filter((tally) => stageOf(tally) === label);
        return { label, cases: sum(atStage, 'cases') };
      }),
    documented: {
      all: documented('statesAll'),
      grade: documented('statesGrade'),
      stage: documented('statesStage'),
      margin: documented('statesMargin'),
    },
  };
}

export async function listChoices(
  db: Database,
): Promise<{ surgeons: { value: string; label: string }[]; years: number[] }> {
  const rows = await listSurgeonYears(db);
  const surgeons = groupBy(rows, ({ surgeonId, surgeon }) => [surgeonId, surgeon]);
  return {
    surgeons: surgeons.flatMap(({ id, label }) => (id ? { value: id, label } : [])),
    years: [...new Set(rows.flatMap(({ year }) => year ?? []))].sort((a, b) => a - b),
  };
}

function ratesBy(tallies: readonly CaseTally[], groupOf: GroupOf<CaseTally>): RatesOfGroup[] {
  const groups = groupBy(tallies, groupOf);
  return groups.map(({ id, label, members }) => ({ id, label, ...marginRates(members) }));
}

/** In the order of the labels, with the unknown last. */
function groupBy<Row>(rows: readonly Row[], groupOf: GroupOf<Row>): Group<Row>[] {
  const groups = new Map<string | null, Group<Row>>();
  for (const row of rows) {
    const [id, label] = groupOf(row);
    const group = groups.getOrInsert(id, { id, label: label ?? UNKNOWN, members: [] });
    // A surgeon whom some records give only by reference has a name in the others.
    if (label && group.label === id) group.label = label;
    group.members.push(row);
  }
  return [...groups.values()].sort(
    (a, b) => Number(!a.id) - Number(!b.id) || a.label.localeCompare(b.label),
  );
}

function marginRates(tallies: readonly CaseTally[]): MarginRates {
  const rateOf = (some: readonly CaseTally[]): Share =>
    share(sum(some, 'positive'), sum(some, 'positive') + sum(some, 'negative'));
  const all = rateOf(tallies);
  const cases = sum(tallies, 'cases');
  return {
    cases,
    unknown: cases - all.of,
    all,
    pT2: rateOf(tallies.filter(({ pt }) => pt?.startsWith('T2'))),
    pT3: rateOf(tallies.filter(({ pt }) => pt?.startsWith('T3'))),
  };
}

/** The eighth edition dropped the letters of pT2, so they are counted together. */
function stageOf({ pt }: CaseTally): string {
  if (!pt) return UNKNOWN;
  return pt.startsWith('T2') ? 'pT2' : `p${pt}`;
}

function share(count: number, of: number): Share {
  return { count, of, rate: proportion(count, of) };
}

function sum(tallies: readonly CaseTally[], measure: Counted): number {
  return tallies.reduce((total, tally) => total + tally[measure], 0);
}
