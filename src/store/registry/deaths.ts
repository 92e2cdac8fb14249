import type { SelectQueryBuilder } from 'kysely';
import type { Database, Tables } from '../tables.ts';
import { toList, type List } from './list.ts';
import type { RegistryDeathRow } from './tables.ts';

export const DEATH_VIEWS = ['cancer', 'mentioned', 'other', 'all'] as const;
/** In place of a batch: the certificates that came from the FHIR server. */
export const FROM_CHARTS = 'charts';
/** In place of a batch: every upload. Nothing links these to the charts, so a death may be in both. */
export const FROM_UPLOADS = 'uploads';

interface DeathFilter {
  readonly view: (typeof DEATH_VIEWS)[number];
  readonly batch?: string;
}

export interface ListedDeath extends Omit<
  RegistryDeathRow,
  'patient_id' | 'batch_id' | 'needs_review'
> {
  readonly patientId: string | null;
  readonly name: string | null;
  readonly mrn: string | null;
  /** The name of the uploaded file. */
  readonly file: string | null;
  readonly needsReview: number;
}

export interface DeathTally extends Pick<RegistryDeathRow, 'verdict' | 'code'> {
  readonly needsReview: number;
  readonly deaths: number;
}

/** Newest first. */
export function listDeaths(db: Database, { view, batch }: DeathFilter): List<ListedDeath> {
  let keys = deathsFrom(db, batch)
    .select('reference as key')
    .orderBy('date', 'desc')
    .orderBy('reference');
  if (view !== 'all') keys = keys.where('verdict', '=', view);
  return toList(keys, (references) =>
    db
      .selectFrom('registry_deaths as item')
      .leftJoin('registry_patients as patient', 'patient.patient_id', 'item.patient_id')
      .leftJoin('certificate_batches as batch', 'batch.id', 'item.batch_id')
      .select(['reference as key', 'reference', 'item.patient_id as patientId', 'patient.name'])
      .select(['mrn', 'batch.name as file', 'label', 'date', 'verdict', 'code', 'mentions'])
      .select(['words', 'needs_review as needsReview'])
      .where('reference', 'in', references)
      .execute(),
  );
}

export function tallyDeaths(db: Database, batch?: string): Promise<DeathTally[]> {
  return deathsFrom(db, batch)
    .select(['verdict', 'code', 'needs_review as needsReview'])
    .select(({ fn }) => fn.countAll<number>().as('deaths'))
    .groupBy(['verdict', 'code', 'needs_review'])
    .execute();
}

function deathsFrom(
  db: Database,
  batch: string | undefined,
): SelectQueryBuilder<Tables, 'registry_deaths', object> {
  const deaths = db.selectFrom('registry_deaths');
  if (batch === FROM_CHARTS) return deaths.where('batch_id', 'is', null);
  if (batch === FROM_UPLOADS) return deaths.where('batch_id', 'is not', null);
  return batch === undefined ? deaths : deaths.where('batch_id', '=', batch);
}
