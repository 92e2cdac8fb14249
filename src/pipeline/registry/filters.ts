// The API and `gleaner export` take the same filters.
import { z } from 'zod';
import { DEATH_VIEWS, FROM_CHARTS, FROM_UPLOADS } from '../../store/registry/deaths.ts';
import { REVIEW_TOPICS } from '../../store/registry/reviews.ts';
import { WORKLIST_ORDERS, WORKLIST_VIEWS } from '../../store/registry/worklist.ts';

/** PostgreSQL fails on text with a null character. */
export const plainText = (longest: number): z.ZodString =>
  z
    .string()
    .max(longest)
    .regex(/^[^\p{Cc}]*$/u, 'Control characters are not allowed');

const year = z.coerce.number().int().min(1900).max(2999);

export const worklistFilter = z.strictObject({
  view: z.enum(WORKLIST_VIEWS).default('all'),
  search: z.string().max(100).optional().describe('Words of a name, a record number or an id.'),
  order: z.enum(WORKLIST_ORDERS).default('name'),
});

export const reviewFilter = z.strictObject({ topic: z.enum(REVIEW_TOPICS).optional() });

export const caseFilter = z.strictObject({
  fromYear: year.optional(),
  toYear: year.optional(),
  surgeon: plainText(300).optional().describe('Such as "Practitioner/7".'),
});

export const deathFilter = z.strictObject({
  view: z.enum(DEATH_VIEWS).default('cancer'),
  batch: plainText(100)
    .optional()
    .describe(`An upload's id, "${FROM_UPLOADS}" or "${FROM_CHARTS}".`),
});

export const periodFilter = z.strictObject({
  days: z.coerce.number().int().min(1).max(3660).default(30),
});

/** For the audit trail, which must not hold what was typed into a search. */
export function describeFilter(filter: object): string {
  return Object.entries(filter)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => (name === 'search' ? name : `${name}=${value}`))
    .join(' ');
}
