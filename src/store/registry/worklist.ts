import { sql, type Expression, type SqlBool } from 'kysely';
import type { Database } from '../tables.ts';
import { toList, type List } from './list.ts';
import { foldForSearch } from './search.ts';
import type { RegistryPatientRow } from './tables.ts';

export const WORKLIST_VIEWS = [
  'due',
  'history-needed',
  'unchecked',
  'screened',
  'cessation',
  'ever-smoked',
  'all',
] as const;
export const WORKLIST_ORDERS = ['name', 'pack-years', 'next-due', 'appointment'] as const;

export type WorklistView = (typeof WORKLIST_VIEWS)[number];

interface WorklistFilter {
  readonly view: WorklistView;
  /** Words of a name, a record number or an id. */
  readonly search?: string;
  readonly order?: (typeof WORKLIST_ORDERS)[number];
}

export interface WorklistRow {
  readonly patientId: string;
  readonly name: string | null;
  readonly mrn: string | null;
  readonly birthDate: string | null;
  readonly status: RegistryPatientRow['status'];
  readonly packYearsLow: number | null;
  readonly packYearsHigh: number | null;
  readonly quitDate: string | null;
  readonly outcome: RegistryPatientRow['outcome'];
  readonly reasons: string;
  readonly lastCt: string | null;
  readonly nextDue: string | null;
  readonly appointment: string | null;
}

const IN_VIEW: Record<WorklistView, Expression<SqlBool>> = {
  due: sql`outcome = 'due'`,
  'history-needed': sql`outcome = 'history-needed'`,
  unchecked: sql`outcome = 'unchecked'`,
  screened: sql`outcome = 'excluded' and next_due is not null`,
  cessation: sql`status = 'current' and appointment is not null`,
  'ever-smoked': sql`status in ('current', 'former', 'smoker')`,
  all: sql`true`,
};

const ORDER_BY = {
  name: sql`search`,
  'pack-years': sql`pack_years_low desc nulls last, search`,
  'next-due': sql`next_due nulls last, search`,
  appointment: sql`appointment nulls last, search`,
};

export function listWorklist(db: Database, filter: WorklistFilter): List<WorklistRow> {
  let keys = db
    .selectFrom('registry_patients')
    .select('patient_id as key')
    .where(IN_VIEW[filter.view])
    .orderBy(ORDER_BY[filter.order ?? 'name'])
    .orderBy('patient_id');
  // Folding also takes out the wildcards of `like`.
  const words = foldForSearch(filter.search ?? '').split(' ');
  for (const word of words.filter(Boolean)) keys = keys.where('search', 'like', `%${word}%`);
  return toList(keys, (ids) =>
    db
      .selectFrom('registry_patients')
      .select([
        'patient_id as key',
        'patient_id as patientId',
        'name',
        'mrn',
        'birth_date as birthDate',
        'status',
        'pack_years_low as packYearsLow',
        'pack_years_high as packYearsHigh',
        'quit_date as quitDate',
        'outcome',
        'reasons',
        'last_ct as lastCt',
        'next_due as nextDue',
        'appointment',
      ])
      .where('patient_id', 'in', ids)
      .execute(),
  );
}

export function countWorklistViews(db: Database): Promise<Record<WorklistView, number>> {
  // A count each can use its own index, where one pass would read every row.
  const counts = WORKLIST_VIEWS.map((view) =>
    sql<number>`(select count(*) from registry_patients where ${IN_VIEW[view]})`.as(view),
  );
  return db.selectNoFrom(counts).executeTakeFirstOrThrow();
}
