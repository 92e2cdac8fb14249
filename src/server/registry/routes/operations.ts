import { z } from 'zod';
import type { Author } from '../../../pipeline/corrections.ts';
import type { Gleaner } from '../../../pipeline/gleaner.ts';
import { periodFilter } from '../../../pipeline/registry/filters.ts';
import {
  reportCards,
  reportRuns,
  type CardOutcomes,
} from '../../../pipeline/registry/operations.ts';
import { countPendingSyncs } from '../../../store/ledger.ts';
import type { Answer, Route } from '../../api/route.ts';
import { findReason, isTopic, TOPICS } from '../../cards/topics.ts';
import { route } from './lists.ts';

const RUNS_SHOWN = 10;
const count = z.int();

const cardView = z.object({
  topic: z.string(),
  label: z.string(),
  shown: count,
  accepted: count,
  overridden: count,
  reasons: z.array(z.object({ label: z.string(), cards: count })),
});

const operationsView = z.object({
  runs: z.array(
    z.object({
      id: z.string(),
      source: z.string(),
      state: z.enum(['running', 'done', 'incomplete', 'stopped', 'failed']),
      startedAt: z.string(),
      updatedAt: z.string(),
      counts: z.object({
        seen: count,
        read: count,
        unreadable: count,
        findings: count,
        written: count,
        problems: count,
      }),
      problems: z
        .array(z.object({ where: z.string(), message: z.string() }))
        .describe('The first few.'),
      failure: z.string().optional(),
    }),
  ),
  writeBack: z.boolean(),
  pendingWrites: z
    .array(z.object({ problem: z.string().nullable(), patients: count }))
    .describe('Patients whose chart is behind the store, by the reason.'),
  jobs: z.object({ waiting: count, running: count, failed: count }),
  cards: z.array(cardView),
});

export type OperationsView = Answer<typeof operationsView>;

export function operationsRoute({ db, audit, queue, settings }: Gleaner): Route<Author> {
  return route(
    {
      method: 'get',
      path: '/operations',
      summary: 'Backfill runs, pending writes, and what became of cards',
      query: periodFilter,
      response: operationsView,
    },
    async ({ caller: { actor }, query }) => {
      const { writeBack } = settings;
      const [runs, pendingWrites, jobs, cards] = await Promise.all([
        reportRuns(db, RUNS_SHOWN),
        writeBack ? countPendingSyncs(db) : [],
        queue.count(),
        reportCards(db, query.days),
        audit({ actor, action: 'registry.view', detail: 'operations' }),
      ]);
      return { runs, writeBack, pendingWrites, jobs, cards: cards.map(toCardView) };
    },
  );
}

function toCardView(outcomes: CardOutcomes): Answer<typeof cardView> {
  const { topic } = outcomes;
  return {
    ...outcomes,
    label: isTopic(topic) ? TOPICS[topic].display : topic,
    reasons: outcomes.reasons.map(({ reason, cards }) => ({
      label: nameReason(topic, reason),
      cards,
    })),
  };
}

function nameReason(topic: string, code: string | null): string {
  if (code === null) return 'No reason given';
  const known = isTopic(topic) ? findReason(topic, code) : undefined;
  return known?.display ?? code;
}
