import type { Database, FeedbackRow } from '../tables.ts';

export interface FeedbackTally extends Pick<FeedbackRow, 'topic' | 'outcome' | 'reason'> {
  readonly cards: number;
}

export function countCardsShown(
  db: Database,
  since: string,
): Promise<{ topic: string; cards: number }[]> {
  return db
    .selectFrom('cards')
    .select(({ fn }) => ['topic', fn.countAll<number>().as('cards')])
    .where('shown_at', '>=', since)
    .groupBy('topic')
    .execute();
}

export function tallyFeedback(db: Database, since: string): Promise<FeedbackTally[]> {
  return db
    .selectFrom('feedback')
    .select(({ fn }) => ['topic', 'outcome', 'reason', fn.countAll<number>().as('cards')])
    .where('given_at', '>=', since)
    .groupBy(['topic', 'outcome', 'reason'])
    .execute();
}
