import { z } from 'zod';
import { localDay } from '../../../clinical/calendar.ts';
import { formatBounds } from '../../../clinical/wording.ts';
import type { Author } from '../../../pipeline/corrections.ts';
import type { Gleaner } from '../../../pipeline/gleaner.ts';
import { worklistFilter } from '../../../pipeline/registry/filters.ts';
import { countDueSummaries } from '../../../store/registry/summaries.ts';
import {
  countWorklistViews,
  listWorklist,
  WORKLIST_VIEWS,
  type WorklistRow,
} from '../../../store/registry/worklist.ts';
import { listRuns } from '../../../store/runs.ts';
import type { Answer, Route } from '../../api/route.ts';
import { screeningOutcome } from '../../api/patient-schema.ts';
import { paging, patientColumns, route, total, viewPage } from './lists.ts';

const day = z.string().nullable();

const worklistRow = z.object({
  patientId: z.string(),
  ...patientColumns,
  birthDate: day,
  status: z.enum(['current', 'former', 'never', 'smoker', 'unknown']),
  packYears: z.string().nullable().describe('Such as "30", "15–25" or "at least 20".'),
  quitDate: z.string().nullable(),
  outcome: screeningOutcome,
  reasons: z.array(z.string()).describe('The exclusions, missing facts or unmet criteria.'),
  lastCt: day,
  nextDue: day,
  appointment: day,
});

const worklistView = z.object({
  guideline: z.string(),
  counts: z.record(z.enum(WORKLIST_VIEWS), z.int()),
  stale: z.int().describe('Patients whose row is still to be brought up to date.'),
  isPartial: z.boolean().describe('The last backfill has not read all that it was to read.'),
  isFilling: z.boolean().describe('That backfill is still running.'),
  total,
  rows: z.array(worklistRow),
});

export type WorklistView = Answer<typeof worklistView>;

export function worklistRoute(gleaner: Gleaner): Route<Author> {
  const { db, guideline } = gleaner;
  return route(
    {
      method: 'get',
      path: '/worklist',
      summary: 'The tobacco registry and screening worklist',
      query: worklistFilter.extend(paging),
      response: worklistView,
    },
    async (call) => {
      const [page, counts, stale, [lastRun]] = await Promise.all([
        viewPage(gleaner, 'worklist', listWorklist(db, call.query), call),
        countWorklistViews(db),
        countDueSummaries(db, localDay()),
        listRuns(db, 1),
      ]);
      const isPartial = lastRun !== undefined && lastRun.state !== 'done';
      const isFilling = lastRun?.state === 'running';
      const rows = page.rows.map(toRowView);
      return { ...page, rows, counts, stale, isPartial, isFilling, guideline: guideline.name };
    },
  );
}

function toRowView(row: WorklistRow): Answer<typeof worklistRow> {
  const { packYearsLow: low, packYearsHigh: high, reasons } = row;
  return {
    ...row,
    packYears: low === null ? null : formatBounds({ low, high }),
    reasons: reasons.split(' ').filter(Boolean),
  };
}
