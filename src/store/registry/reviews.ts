import { touchPatients } from '../changes.ts';
import type { Database } from '../tables.ts';
import { toList, type List } from './list.ts';
import type { DismissalRow, RegistryReviewRow } from './tables.ts';

export const REVIEW_TOPICS = ['tobacco', 'prostate', 'death', 'unreadable'] as const;
type ReviewTopic = RegistryReviewRow['topic'];

export interface QueuedReview extends Omit<RegistryReviewRow, 'patient_id' | 'key'> {
  readonly patientId: string | null;
  readonly name: string | null;
  readonly mrn: string | null;
  readonly finding: RegistryReviewRow['key'];
}

/** Newest first. */
export function listReviews(db: Database, topic?: ReviewTopic): List<QueuedReview> {
  let keys = db
    .selectFrom('registry_reviews')
    .select('id as key')
    .orderBy('date', 'desc')
    .orderBy('reference')
    .orderBy('id');
  if (topic) keys = keys.where('topic', '=', topic);
  return toList(keys, (ids) =>
    db
      .selectFrom('registry_reviews as item')
      .leftJoin('registry_patients as patient', 'patient.patient_id', 'item.patient_id')
      .select(['id as key', 'id', 'item.patient_id as patientId', 'name', 'mrn', 'reference'])
      .select(['topic', 'item.key as finding', 'value', 'reason', 'title', 'date'])
      .where('id', 'in', ids)
      .execute(),
  );
}

export function countReviews(db: Database): Promise<{ topic: ReviewTopic; items: number }[]> {
  return db
    .selectFrom('registry_reviews')
    .select(({ fn }) => ['topic', fn.countAll<number>().as('items')])
    .groupBy('topic')
    .execute();
}

export function saveDismissal(db: Database, row: DismissalRow): Promise<void> {
  return db.transaction().execute(async (trx) => {
    await touchPatients(trx, [row.patient_id]);
    await trx
      .insertInto('dismissals')
      .values(row)
      .onConflict((conflict) => conflict.column('reference').doUpdateSet(row))
      .execute();
  });
}

export async function listCorrectedPatients(db: Database): Promise<string[]> {
  const rows = await db
    .selectFrom('corrections')
    .select('patient_id')
    .distinct()
    .orderBy('patient_id')
    .execute();
  return rows.map((row) => row.patient_id);
}
