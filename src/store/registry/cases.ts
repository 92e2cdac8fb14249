import { sql, type Expression, type SelectQueryBuilder, type SqlBool } from 'kysely';
import type { Database, Tables } from '../tables.ts';
import { toList, type List } from './list.ts';
import type { RegistryCaseRow } from './tables.ts';

export interface CaseFilter {
  readonly fromYear?: number;
  readonly toYear?: number;
  /** A `surgeon_id`. */
  readonly surgeon?: string;
}

export interface ListedCase extends Pick<
  RegistryCaseRow,
  'date' | 'surgeon' | 'gleason' | 'margin'
> {
  readonly patientId: string;
  readonly name: string | null;
  readonly mrn: string | null;
  readonly gradeGroup: number | null;
  readonly pT: string | null;
  readonly pN: string | null;
  readonly needsReview: number;
}

/** The cases that share a surgeon, a year and a stage. */
export interface CaseTally extends Pick<RegistryCaseRow, 'surgeon' | 'year' | 'pt'> {
  readonly surgeonId: string | null;
  readonly cases: number;
  readonly positive: number;
  readonly negative: number;
  readonly statesGrade: number;
  readonly statesStage: number;
  readonly statesMargin: number;
  readonly statesAll: number;
  readonly needsReview: number;
}

/** Newest first. */
export function listCases(db: Database, filter: CaseFilter): List<ListedCase> {
  const keys = casesWithin(db, filter)
    .select('patient_id as key')
    .orderBy(sql`date desc nulls last`)
    .orderBy('patient_id');
  return toList(keys, (ids) =>
    db
      .selectFrom('registry_cases as item')
      .innerJoin('registry_patients as patient', 'patient.patient_id', 'item.patient_id')
      .select(['item.patient_id as key', 'item.patient_id as patientId', 'name', 'mrn', 'date'])
      .select(['surgeon', 'gleason', 'grade_group as gradeGroup', 'pt as pT', 'pn as pN', 'margin'])
      .select('needs_review as needsReview')
      .where('item.patient_id', 'in', ids)
      .execute(),
  );
}

export function tallyCases(db: Database, filter: CaseFilter): Promise<CaseTally[]> {
  const count = (test: Expression<SqlBool>): ReturnType<typeof sql<number>> =>
    sql<number>`count(*) filter (where ${test})`;
  return casesWithin(db, filter)
    .select(({ fn }) => [
      'surgeon_id as surgeonId',
      'year',
      'pt',
      fn.max('surgeon').as('surgeon'),
      fn.countAll<number>().as('cases'),
      count(sql`margin = 'positive'`).as('positive'),
      count(sql`margin = 'negative'`).as('negative'),
      fn.sum<number>('states_grade').as('statesGrade'),
      fn.sum<number>('states_stage').as('statesStage'),
      fn.sum<number>('states_margin').as('statesMargin'),
      count(sql`states_grade + states_stage + states_margin = 3`).as('statesAll'),
      fn.sum<number>('needs_review').as('needsReview'),
    ])
    .groupBy(['surgeon_id', 'year', 'pt'])
    .execute();
}

export function countGradeGroups(
  db: Database,
  filter: CaseFilter,
): Promise<{ gradeGroup: number | null; cases: number }[]> {
  return casesWithin(db, filter)
    .select(({ fn }) => ['grade_group as gradeGroup', fn.countAll<number>().as('cases')])
    .groupBy('grade_group')
    .execute();
}

/** Every surgeon and year that a filter can choose. */
export function listSurgeonYears(
  db: Database,
): Promise<Pick<CaseTally, 'surgeonId' | 'surgeon' | 'year'>[]> {
  return db
    .selectFrom('registry_cases')
    .select(['surgeon_id as surgeonId', 'surgeon', 'year'])
    .distinct()
    .execute();
}

function casesWithin(
  db: Database,
  { fromYear, toYear, surgeon }: CaseFilter,
): SelectQueryBuilder<Tables, 'registry_cases', object> {
  let query = db.selectFrom('registry_cases');
  if (fromYear !== undefined) query = query.where('year', '>=', fromYear);
  if (toYear !== undefined) query = query.where('year', '<=', toYear);
  return surgeon === undefined ? query : query.where('surgeon_id', '=', surgeon);
}
