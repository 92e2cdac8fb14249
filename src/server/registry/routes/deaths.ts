import { z } from 'zod';
import type { Author } from '../../../pipeline/corrections.ts';
import type { Gleaner } from '../../../pipeline/gleaner.ts';
import { deathFilter } from '../../../pipeline/registry/filters.ts';
import { listBatches } from '../../../store/registry/certificates.ts';
import { listDeaths, tallyDeaths, type DeathTally } from '../../../store/registry/deaths.ts';
import type { Answer, Route } from '../../api/route.ts';
import { flag, paging, patientColumns, route, total, viewPage } from './lists.ts';

const COMMONEST_CODES = 10;

const verdict = z.enum(['cancer', 'mentioned', 'other', 'unknown']);

const deathsView = z.object({
  counts: z.record(z.enum(deathFilter.shape.view.unwrap().options), z.int()),
  needsReview: z.int(),
  codes: z
    .array(z.object({ code: z.string(), deaths: z.int() }))
    .describe('The commonest underlying causes, by three characters, without those to review.'),
  batches: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      uploadedBy: z.string(),
      uploadedAt: z.string(),
      certificates: z.int(),
    }),
  ),
  total,
  rows: z.array(
    z.object({
      reference: z.string(),
      patientId: z.string().nullable(),
      ...patientColumns,
      file: z.string().nullable(),
      label: z.string().nullable().describe('An uploaded certificate’s own id, or its line.'),
      date: z.string().describe('Empty when the certificate has none.'),
      verdict,
      code: z.string().nullable(),
      mentions: z.string().describe('The codes of other neoplasms, separated by spaces.'),
      words: z.string(),
      needsReview: flag,
    }),
  ),
});

export type DeathsView = Answer<typeof deathsView>;

export function deathsRoute(gleaner: Gleaner): Route<Author> {
  const { db } = gleaner;
  return route(
    {
      method: 'get',
      path: '/deaths',
      summary: 'Death certificates with their codes, newest first',
      query: deathFilter.extend(paging),
      response: deathsView,
    },
    async (call) => {
      const [page, tallies, batches] = await Promise.all([
        viewPage(gleaner, 'deaths', listDeaths(db, call.query), call),
        tallyDeaths(db, call.query.batch),
        listBatches(db),
      ]);
      return {
        ...page,
        ...summarise(tallies),
        batches: batches.map((batch) => ({
          ...batch,
          uploadedBy: batch.uploaded_by,
          uploadedAt: batch.uploaded_at,
        })),
      };
    },
  );
}

function summarise(tallies: DeathTally[]): Pick<DeathsView, 'counts' | 'needsReview' | 'codes'> {
  const counts = { cancer: 0, mentioned: 0, other: 0, unknown: 0, all: 0 };
  const byCode = new Map<string, number>();
  let needsReview = 0;
  for (const tally of tallies) {
    counts[tally.verdict] += tally.deaths;
    counts.all += tally.deaths;
    const code = tally.code?.slice(0, 3);
    if (tally.needsReview) needsReview += tally.deaths;
    else if (code) byCode.set(code, (byCode.get(code) ?? 0) + tally.deaths);
  }
  const codes = [...byCode]
    .map(([code, deaths]) => ({ code, deaths }))
    .sort((a, b) => b.deaths - a.deaths || a.code.localeCompare(b.code));
  const { unknown: _, ...byView } = counts;
  return { counts: byView, needsReview, codes: codes.slice(0, COMMONEST_CODES) };
}
