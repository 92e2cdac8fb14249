import type { Database, FeedbackRow } from '../tables.ts';

interface FeedbackTally extends Pick<FeedbackRow, 'topic' | 'outcome' | 'reason'> {
  readonly cards: number;
}

/** A topic at a time, so that only the period's part of the index is read. */
export async function countCardsShown(
  db: Database,
  since: string,
): Promise<{ topic: string; cards: number }[]> {
  const topics = await db.selectFrom('cards').select('topic').distinct().execute();
  const counts = topics.map(({ topic }) =>
    db
      .selectFrom('cards')
      .select(({ fn }) => ['topic', fn.countAll<number>().as('cards')])
      .where('topic', '=', topic)
      .where('shown_at', '>=', since)
      .groupBy('topic')
      .execute(),
  );
  return (await Promise.all(counts)).flat();
}

export function tallyFeedback(db: Database, since: string): Promise<FeedbackTally[]> {
  return db
    .selectFrom('feedback')
    .select(({ fn }) => ['topic', 'outcome', 'reason', fn.countAll<number>().as('cards')])
    .where('given_at', '>=', since)
    .groupBy(['topic', 'outcome', 'reason'])
    .execute();
}
