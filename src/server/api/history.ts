// The SMART app and the registry take a smoking history by the same two operations.
import { z } from 'zod';
import type { Answer } from './route.ts';

const entryBody = z.strictObject({
  smokingStatus: z.enum(['current', 'former', 'never']),
  packYears: z.number().optional(),
  packsPerDay: z.number().optional().describe('The average over the years smoked.'),
  yearsSmoked: z.number().optional(),
  quitDate: z.string().max(100).optional().describe('"2014", "2014-03" or "2014-03-09".'),
});

export type EntryBody = Answer<typeof entryBody>;

export const ENTER_HISTORY = {
  method: 'post',
  path: '/patients/:id/smoking-history',
  summary: 'Enter a smoking history',
  body: entryBody,
} as const;

export const WITHDRAW_HISTORY = {
  method: 'post',
  path: '/patients/:id/withdrawals',
  summary: 'Withdraw an entered smoking history',
  body: z.object({ entryId: z.string().max(100).describe('The id of its statement.') }),
} as const;
