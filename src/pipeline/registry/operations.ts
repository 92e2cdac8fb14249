import { MS_A_DAY } from '../../clinical/calendar.ts';
import { instantIn } from '../../store/batches.ts';
import type { Database } from '../../store/index.ts';
import { countCardsShown, tallyFeedback } from '../../store/registry/cards.ts';
import { describeSource, listRuns, type RunRecord } from '../../store/runs.ts';

export interface CardOutcomes {
  readonly topic: string;
  readonly shown: number;
  readonly accepted: number;
  readonly overridden: number;
  /** Commonest first. */
  readonly reasons: { reason: string | null; cards: number }[];
}

export type ListedRun = Omit<RunRecord, 'source'> & { readonly source: string };

/** For each topic that was shown or answered within the last `days`. */
export async function reportCards(db: Database, days: number): Promise<CardOutcomes[]> {
  const since = instantIn(-days * MS_A_DAY);
  const [shown, feedback] = await Promise.all([
    countCardsShown(db, since),
    tallyFeedback(db, since),
  ]);
  const topics = new Set([...shown, ...feedback].map(({ topic }) => topic));
  return [...topics].sort().map((topic) => {
    const answers = feedback.filter((tally) => tally.topic === topic);
    const overrides = answers.filter(({ outcome }) => outcome === 'overridden');
    return {
      topic,
      shown: shown.find((tally) => tally.topic === topic)?.cards ?? 0,
      accepted: total(answers) - total(overrides),
      overridden: total(overrides),
      reasons: overrides
        .map(({ reason, cards }) => ({ reason, cards }))
        .sort((a, b) => b.cards - a.cards),
    };
  });
}

export async function reportRuns(db: Database, limit: number): Promise<ListedRun[]> {
  const runs = await listRuns(db, limit);
  return runs.map((run) => ({ ...run, source: describeSource(run.source) }));
}

function total(tallies: readonly { cards: number }[]): number {
  return tallies.reduce((sum, { cards }) => sum + cards, 0);
}
