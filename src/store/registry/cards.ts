import type { Database, FeedbackRow } from '../tables.ts';

export interface FeedbackTally extends Pick<FeedbackRow, 'topic' | 'outcome' | 'reason'> {
  readonly cards: number;
}

export function countCardsShown(
  db: Database,
  topic: string,
  since: string,
): Promise<{ shown: number }> {
  return db
    .selectFrom('cards')
    .select(({ fn }) => fn.countAll<number>().as('shown'))
    .where('topic', '=', topic)
    .where('shown_at', '>=', since)
    .executeTakeFirstOrThrow();
}

export function tallyFeedback(db: Database, since: string): Promise<FeedbackTally[]> {
  return db
    .selectFrom('feedback')
    .select(({ fn }) => ['topic', 'outcome', 'reason', fn.countAll<number>().as('cards')])
    .where('given_at', '>=', since)
    .groupBy(['topic', 'outcome', 'reason'])
    .execute();
}
