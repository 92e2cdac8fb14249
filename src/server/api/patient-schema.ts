import { z } from 'zod';
import { findingAddress, findingView, reviewView } from './finding-schema.ts';
import type { Answer } from './route.ts';

const opens = findingAddress.partial({ key: true }).describe('What to ask the source route for.');

const origin = z.object({
  type: z.enum(['document', 'record', 'person']),
  label: z.string().optional().describe('A document’s title, or the person.'),
  date: z.string().optional(),
});

const line = z.object({
  label: z.string(),
  verdict: z.enum(['met', 'not-met', 'unknown']).optional(),
  text: z.string(),
  citations: z.array(z.object({ origin, words: z.string().optional(), opens: opens.optional() })),
});

const value = findingView.omit({ evidence: true }).extend({ opens: opens.optional() });

const statement = z.object({
  id: z.string(),
  origin,
  words: z.string().optional(),
  values: z.array(value),
  isEntered: z.boolean().describe('A history that a person entered, which can be withdrawn.'),
  packYears: z.number().optional().describe('The least total that it gives, unless flagged.'),
});

const missed = z
  .array(z.object({ label: z.string(), opens }))
  .describe('Values that may be added.');

export const screeningOutcome = z
  .enum(['due', 'history-needed', 'not-eligible', 'no-history', 'excluded', 'unchecked'])
  .describe('"unchecked" when a list that could hold an exclusion was not had.');

export const patientView = z.object({
  name: z.string().optional(),
  mrn: z.string().optional(),
  birthDate: z.string().optional(),
  age: z.number().optional(),
  today: z.string(),
  isReading: z.boolean().describe('The chart is still being read, so asking again gives more.'),
  screening: z.object({
    outcome: screeningOutcome,
    guideline: z.string(),
    rule: z.string(),
    minPackYears: z.number(),
    missing: z.array(z.string()).describe('The facts, or the chart’s lists, that an answer needs.'),
    lines: z.array(line),
  }),
  smoking: z.object({
    statements: z.array(statement).describe('Newest first.'),
    packYears: z.number().optional().describe('The total that counts.'),
    quit: z
      .object({ earliest: z.string().optional(), latest: z.string() })
      .optional()
      .describe('The days between which smoking ended.'),
  }),
  prostate: z.array(
    z.object({
      key: z.string(),
      title: z.string(),
      date: z.string().optional(),
      values: z.array(value.extend({ words: z.string() })),
      missed,
    }),
  ),
  otherReports: z
    .array(
      z.object({
        reference: z.string(),
        title: z.string().optional(),
        date: z.string().optional(),
        missed,
      }),
    )
    .describe('Pathology reports that gave no prostate value, newest first.'),
  reviews: z.array(
    reviewView.extend({ id: z.string(), label: z.string(), original: z.string(), opens }),
  ),
});

export type PatientView = Answer<typeof patientView>;
export type Origin = Answer<typeof origin>;
export type Opens = Answer<typeof opens>;
export type MissedView = Answer<typeof missed>;
export type LineView = Answer<typeof line>;
export type StatementView = Answer<typeof statement>;
