import { z } from 'zod';
import { FINDING_KEYS, FINDING_LABELS } from '../../../clinical/finding-labels.ts';
import type { Author } from '../../../pipeline/corrections.ts';
import type { Gleaner } from '../../../pipeline/gleaner.ts';
import { plainText, reviewFilter } from '../../../pipeline/registry/filters.ts';
import * as sources from '../../../pipeline/registry/sources.ts';
import { countReviews, listReviews, REVIEW_TOPICS } from '../../../store/registry/reviews.ts';
import { findingAddress, sourceView, verdictBody } from '../../api/finding-schema.ts';
import { toSourceView } from '../../api/finding-view.ts';
import { refuseCorrection } from '../../api/refuse-correction.ts';
import type { Answer, Route } from '../../api/route.ts';
import { HttpError } from '../../http-error.ts';
import { paging, patientColumns, route, total, viewPage } from './lists.ts';

const topic = z.enum(REVIEW_TOPICS);
const address = {
  patientId: plainText(256).optional().describe('Left out for an uploaded certificate.'),
  reference: plainText(300).describe('The document, such as "DiagnosticReport/12".'),
};

const queueView = z.object({
  counts: z.array(z.object({ topic, items: z.int() })),
  total,
  rows: z.array(
    z.object({
      id: z.string(),
      patientId: z.string().nullable(),
      ...patientColumns,
      reference: z.string(),
      title: z.string().nullable(),
      date: z.string().describe('Empty when the document has none.'),
      topic,
      finding: z.enum(FINDING_KEYS).nullable().describe('Null for an unreadable document.'),
      label: z.string(),
      value: z.string().nullable(),
      reason: z.string(),
    }),
  ),
});

export type QueueView = Answer<typeof queueView>;

export function reviewRoutes(gleaner: Gleaner): Route<Author>[] {
  const { db, audit } = gleaner;

  /** A restricted document is answered like one that does not exist. */
  async function open(wanted: sources.SourceAddress): Promise<sources.OpenSource> {
    const source = await sources.findSource(gleaner, wanted);
    if (!source) throw new HttpError(404, 'The registry has no such document.');
    return source;
  }

  return [
    route(
      {
        method: 'get',
        path: '/reviews',
        summary: 'Flagged findings and unreadable documents, newest first',
        query: reviewFilter.extend(paging),
        response: queueView,
      },
      async (call) => {
        const page = await viewPage(gleaner, 'reviews', listReviews(db, call.query.topic), call);
        const rows = page.rows.map((row) => ({
          ...row,
          label: row.finding ? FINDING_LABELS[row.finding] : 'Unreadable document',
        }));
        return { ...page, rows, counts: await countReviews(db) };
      },
    ),
    route(
      {
        method: 'get',
        path: '/source',
        summary: 'A document’s text, and the evidence for one of its findings',
        query: findingAddress.partial({ key: true }).extend(address),
        response: sourceView,
      },
      async ({ caller: { actor }, query }) => {
        const source = await open(query);
        const { patientId, reference, record } = source;
        const text = await sources.readSource(gleaner, source);
        await audit({ actor, action: 'registry.view-source', patientId, detail: reference });
        return toSourceView(record, text, query.key);
      },
    ),
    route(
      {
        method: 'post',
        path: '/verdicts',
        summary: 'Confirm, correct or reject a finding',
        body: verdictBody.extend(address),
      },
      async ({ caller, body }) => {
        await sources.judgeSource(gleaner, await open(body), body, caller).catch(refuseCorrection);
      },
    ),
    route(
      {
        method: 'post',
        path: '/dismissals',
        summary: 'Take an unreadable document off the review queue',
        body: z.object(address),
      },
      async ({ caller, body }) => {
        const { document } = await open(body);
        if (document.state !== 'unreadable') {
          throw new HttpError(409, 'The document is not unreadable now.');
        }
        await sources.dismissUnreadable(gleaner, document, caller);
      },
    ),
  ];
}
