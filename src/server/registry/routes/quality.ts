import { z } from 'zod';
import type { Author } from '../../../pipeline/corrections.ts';
import type { Gleaner } from '../../../pipeline/gleaner.ts';
import { caseFilter, describeFilter } from '../../../pipeline/registry/filters.ts';
import { listChoices, reportQuality } from '../../../pipeline/registry/quality.ts';
import { listCases } from '../../../store/registry/cases.ts';
import type { Answer, Route } from '../../api/route.ts';
import { flag, paging, patientColumns, route, total, viewPage } from './lists.ts';

const share = z.object({
  count: z.int(),
  of: z.int(),
  rate: z
    .object({ value: z.number(), low: z.number(), high: z.number() })
    .nullable()
    .describe('From 0 to 1, with its 95% Wilson interval.'),
});

const margins = z.object({
  cases: z.int(),
  unknown: z.int().describe('Margins that are missing, indeterminate or waiting for review.'),
  all: share,
  pT2: share,
  pT3: share,
});

const groups = z.array(margins.extend({ id: z.string().nullable(), label: z.string() }));
const distribution = z.array(z.object({ label: z.string(), cases: z.int() }));

const qualityView = z.object({
  overall: margins,
  needsReview: z.int(),
  bySurgeon: groups,
  byYear: groups,
  grades: distribution,
  stages: distribution,
  documented: z.object({ all: share, grade: share, stage: share, margin: share }),
  choices: z
    .object({
      surgeons: z.array(z.object({ value: z.string(), label: z.string() })),
      years: z.array(z.int()),
    })
    .describe('What the filters can be set to.'),
});

const text = z.string().nullable();

const casesView = z.object({
  total,
  rows: z.array(
    z.object({
      patientId: z.string(),
      ...patientColumns,
      date: text,
      surgeon: text,
      gleason: text,
      gradeGroup: z.int().nullable(),
      pT: text,
      pN: text,
      margin: z.enum(['positive', 'negative', 'indeterminate']).nullable(),
      needsReview: flag,
    }),
  ),
});

export type ShareView = Answer<typeof share>;
export type QualityView = Answer<typeof qualityView>;
export type CasesView = Answer<typeof casesView>;

export function qualityRoutes(gleaner: Gleaner): Route<Author>[] {
  const { db, audit } = gleaner;
  return [
    route(
      {
        method: 'get',
        path: '/quality',
        summary: 'Positive-margin rates, grades, stages and documentation of prostatectomies',
        query: caseFilter,
        response: qualityView,
      },
      async ({ caller: { actor }, query }) => {
        const detail = `quality ${describeFilter(query)}`.trim();
        await audit({ actor, action: 'registry.view', detail });
        return { ...(await reportQuality(db, query)), choices: await listChoices(db) };
      },
    ),
    route(
      {
        method: 'get',
        path: '/cases',
        summary: 'The prostatectomies behind the rates, newest first',
        query: caseFilter.extend(paging),
        response: casesView,
      },
      (call) => viewPage(gleaner, 'cases', listCases(db, call.query), call),
    ),
  ];
}
