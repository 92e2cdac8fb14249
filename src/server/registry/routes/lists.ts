// What the routes of every list share.
import { z } from 'zod';
import type { Author } from '../../../pipeline/corrections.ts';
import type { Gleaner } from '../../../pipeline/gleaner.ts';
import { describeFilter } from '../../../pipeline/registry/filters.ts';
import type { List, Page } from '../../../store/registry/list.ts';
import { routesFor } from '../../api/route.ts';

export const route: ReturnType<typeof routesFor<Author>> = routesFor<Author>();

export const paging = {
  offset: z.coerce.number().int().min(0).max(1e9).default(0),
  limit: z.coerce.number().int().min(1).max(200).default(50),
};

export const total = z.int().describe('Of the rows that match, on all pages.');
export const flag = z.int().describe('1 or 0.');
export const patientColumns = { name: z.string().nullable(), mrn: z.string().nullable() };

interface Viewing {
  readonly caller: Author;
  readonly query: { readonly offset: number; readonly limit: number };
}

/** One page of a list, once the audit trail names every patient on it. */
export async function viewPage<Row extends { patientId: string | null }>(
  { audit }: Gleaner,
  name: string,
  list: List<Row>,
  { caller: { actor }, query }: Viewing,
): Promise<Page<Row>> {
  const page = await list.page(query.offset, query.limit);
  const patientIds = new Set(page.rows.flatMap(({ patientId }) => patientId ?? []));
  await Promise.all([
    audit({ actor, action: 'registry.view', detail: `${name} ${describeFilter(query)}` }),
    ...[...patientIds].map((patientId) =>
      audit({ actor, action: 'registry.listed', patientId, detail: name }),
    ),
  ]);
  return page;
}
