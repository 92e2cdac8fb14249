import { touchPatients } from './changes.ts';
import type { CardRow, Database, FeedbackRow } from './tables.ts';

export function findCard(db: Database, id: string): Promise<CardRow | undefined> {
  return db.selectFrom('cards').selectAll().where('id', '=', id).executeTakeFirst();
}

/** Feedback on one card can come more than once; the latest outcome stands. */
export function saveFeedback(db: Database, row: FeedbackRow): Promise<void> {
  return db.transaction().execute(async (trx) => {
    await touchPatients(trx, [row.patient_id]);
    await trx
      .insertInto('feedback')
      .values(row)
      .onConflict((conflict) =>
        conflict.column('card_id').doUpdateSet(row).where('feedback.given_at', '<=', row.given_at),
      )
      .execute();
  });
}
