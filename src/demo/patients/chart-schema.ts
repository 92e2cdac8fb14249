import { z } from 'zod';
import { RELATIVE_TIME } from './dates.ts';
import { STAFF, type StaffId } from './staff.ts';

const when = z.string().regex(RELATIVE_TIME);
const lines = z.array(z.string());

const recordSchema = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('note'),
    when,
    text: lines,
    contentType: z.string().optional(),
    /** Kept in a Binary, as most EHRs do, instead of inline. */
    binary: z.boolean().optional(),
  }),
  z.strictObject({
    kind: z.literal('pathology'),
    when,
    text: lines,
    status: z.enum(['final', 'amended']).optional(),
    /** Makes it a prostatectomy, with an order and a Procedure that name this surgeon. */
    surgeon: z.enum(Object.keys(STAFF) as StaffId[]).optional(),
  }),
  z.strictObject({
    kind: z.literal('smoking-status'),
    when,
    status: z.enum(['current', 'former', 'never', 'unknown']),
  }),
  z.strictObject({ kind: z.literal('pack-years'), when, value: z.number() }),
  z.strictObject({ kind: z.literal(['screening-ct', 'screening-order', 'lung-cancer']), when }),
  z.strictObject({ kind: z.literal('appointment'), when, description: z.string() }),
  z.strictObject({
    kind: z.literal(['death-certificate', 'death-observations']),
    when,
    /** From the immediate cause down to the underlying one. */
    causes: lines,
    contributing: z.string().optional(),
  }),
]);

/** An invented patient, with every time counted from today. */
export const chartSchema = z.strictObject({
  id: z.string(),
  name: z.string(),
  gender: z.enum(['female', 'male']),
  age: z.int(),
  /** Spreads the birthdays, and is too small to change the age. */
  daysOlder: z.int().min(0).max(200).optional(),
  /** What the patient is there to show. */
  shows: z.string().optional(),
  records: z.array(recordSchema),
});

export type Chart = z.infer<typeof chartSchema>;
export type ChartRecord = z.infer<typeof recordSchema>;
