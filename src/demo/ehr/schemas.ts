import { z } from 'zod';
import { findingView } from '../../server/api/finding-schema.ts';
import type { Answer } from '../../server/api/route.ts';

export const setupView = z.object({
  registryUrl: z.string(),
  patients: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      gender: z.string(),
      age: z.int(),
      shows: z.string().optional(),
    }),
  ),
});

/** The parts of a CDS Hooks card that the page shows. */
const card = z.object({
  uuid: z.string(),
  summary: z.string(),
  detail: z.string(),
  indicator: z.enum(['info', 'warning']),
  source: z.object({ label: z.string() }),
  suggestions: z.array(z.object({ uuid: z.string(), label: z.string() })).optional(),
  overrideReasons: z.array(
    z.object({ code: z.string().optional(), display: z.string().optional() }),
  ),
  links: z.array(z.object({ label: z.string() })).optional(),
});

export const cardsView = z.object({ cards: z.array(card), orders: z.array(z.string()) });

export const outcomeBody = z.discriminatedUnion('outcome', [
  z.object({ outcome: z.literal('accepted'), card: z.string(), suggestion: z.string() }),
  z.object({ outcome: z.literal('overridden'), card: z.string(), reason: z.string() }),
]);

export const findingsView = z.object({ text: z.string(), findings: z.array(findingView) });

export type SetupView = Answer<typeof setupView>;
export type CardView = Answer<typeof card>;
export type CardsView = Answer<typeof cardsView>;
export type OutcomeBody = Answer<typeof outcomeBody>;
export type FindingsView = Answer<typeof findingsView>;
