import type { Cell } from '../../formats/table/format-csv.ts';
import type { ListedCase } from '../../store/registry/cases.ts';
import type { ListedDeath } from '../../store/registry/deaths.ts';
import type { QueuedReview } from '../../store/registry/reviews.ts';
import type { WorklistRow } from '../../store/registry/worklist.ts';
import { formatNumber } from '../../clinical/wording.ts';
import type { CardOutcomes, ListedRun } from './operations.ts';
import type { Share } from './quality.ts';

/** Each heading with the row's key, or with the function that gives its cell. */
export type Columns<Row> = Readonly<Record<string, KeyOfCell<Row> | ((row: Row) => Cell)>>;
type KeyOfCell<Row> = { [Key in keyof Row]-?: Row[Key] extends Cell ? Key : never }[keyof Row];

export interface MarginRow extends Share {
  readonly by: 'all' | 'surgeon' | 'year';
  readonly group: string;
  readonly stage: string;
}

const PATIENT = { patient_id: 'patientId', name: 'name', mrn: 'mrn' } as const;
const needsReview = (row: { needsReview: number }): Cell => (row.needsReview ? 'yes' : 'no');
const amount = (value: number | null): Cell => (value === null ? null : formatNumber(value));

export const WORKLIST_COLUMNS: Columns<WorklistRow> = {
  ...PATIENT,
  birth_date: 'birthDate',
  smoking_status: 'status',
  pack_years_at_least: (row) => amount(row.packYearsLow),
  pack_years_at_most: (row) => amount(row.packYearsHigh),
  quit_date: 'quitDate',
  decision: 'outcome',
  reasons: 'reasons',
  last_ct: 'lastCt',
  next_due: 'nextDue',
  next_appointment: 'appointment',
};

export const REVIEW_COLUMNS: Columns<QueuedReview> = {
  ...PATIENT,
  document: 'reference',
  title: 'title',
  date: 'date',
  topic: 'topic',
  finding: 'finding',
  value: 'value',
  reason: 'reason',
};

export const CASE_COLUMNS: Columns<ListedCase> = {
  ...PATIENT,
  date: 'date',
  surgeon: 'surgeon',
  gleason: 'gleason',
  grade_group: 'gradeGroup',
  pT: 'pT',
  pN: 'pN',
  margin: 'margin',
  needs_review: needsReview,
};

export const MARGIN_COLUMNS: Columns<MarginRow> = {
  by: 'by',
  group: 'group',
  stage: 'stage',
  positive: 'count',
  known_margins: 'of',
  rate: ({ rate }) => rate?.value.toFixed(4),
  ci95_low: ({ rate }) => rate?.low.toFixed(4),
  ci95_high: ({ rate }) => rate?.high.toFixed(4),
};

export const DEATH_COLUMNS: Columns<ListedDeath> = {
  ...PATIENT,
  file: 'file',
  certificate: ({ label, reference }) => label ?? reference,
  date: 'date',
  verdict: 'verdict',
  cause_code: 'code',
  other_neoplasms: 'mentions',
  words: 'words',
  needs_review: needsReview,
};

export const RUN_COLUMNS: Columns<ListedRun> = {
  id: 'id',
  started_at: 'startedAt',
  updated_at: 'updatedAt',
  source: 'source',
  state: 'state',
  documents_seen: ({ counts }) => counts.seen,
  documents_read: ({ counts }) => counts.read,
  documents_unreadable: ({ counts }) => counts.unreadable,
  findings: ({ counts }) => counts.findings,
  observations_written: ({ counts }) => counts.written,
  problems: ({ counts }) => counts.problems,
  failure: 'failure',
};

export const CARD_COLUMNS: Columns<CardOutcomes> = {
  topic: 'topic',
  shown: 'shown',
  accepted: 'accepted',
  overridden: 'overridden',
};
