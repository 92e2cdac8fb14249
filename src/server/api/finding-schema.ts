// What the SMART app and the registry both say about a finding.
import { z } from 'zod';
import { FINDING_KEYS } from '../../clinical/finding-labels.ts';
import type { Answer } from './route.ts';

const value = z.union([z.string().max(100), z.number(), z.boolean()]);
const action = z.enum(['confirm', 'correct', 'reject']);

export const findingAddress = z.object({
  reference: z.string().max(300).describe('The document, such as "DiagnosticReport/12".'),
  key: z.enum(FINDING_KEYS),
});

export const verdictBody = findingAddress.extend({
  action,
  textHash: z.string().max(100).describe('As it came with the source that the person saw.'),
  value: value.optional().describe('The right value, for "correct".'),
  words: z.string().max(300).optional().describe('The words that state a value that was missed.'),
});

export const findingView = z.object({
  key: z.enum(FINDING_KEYS),
  label: z.string(),
  text: z.string().describe('The value in words.'),
  basis: z.enum(['stated', 'derived']),
  needsReview: z.boolean(),
  reviewReasons: z.array(z.string()).optional(),
  reviewedBy: z.string().optional(),
  evidence: z.array(
    z.object({
      start: z.int(),
      end: z.int(),
      before: z.string(),
      text: z.string(),
      after: z.string(),
    }),
  ),
});

export const reviewView = z.object({
  action,
  author: z.string(),
  at: z.string(),
  text: z.string().optional().describe('The corrected value in words.'),
  isAdded: z.boolean().optional(),
});

const input = z.object({
  type: z.enum(['choice', 'number', 'date', 'code']),
  choices: z.array(z.object({ value, text: z.string() })).optional(),
  countsFromToday: z.boolean(),
});

export const sourceView = z.object({
  reference: z.string(),
  title: z.string().optional(),
  date: z.string().optional(),
  text: z.string().optional().describe('What the evidence indexes, when it can be had.'),
  textHash: z.string().optional(),
  hasChanged: z.boolean().optional().describe('The text had changed, and was read again.'),
  problem: z.string().optional(),
  finding: findingView.optional().describe('As it was read, whatever the verdict on it.'),
  missed: findingView
    .pick({ key: true, label: true })
    .optional()
    .describe('In place of a finding that was not read, and may be added.'),
  review: reviewView.optional(),
  input: input.optional().describe('Absent when the finding cannot be corrected.'),
});

export type FindingView = Answer<typeof findingView>;
export type ReviewView = Answer<typeof reviewView>;
export type SourceView = Answer<typeof sourceView>;
export type VerdictBody = Answer<typeof verdictBody>;
