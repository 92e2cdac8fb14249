// Instants are ISO 8601 text in UTC, and each `body` is JSON, so that both databases agree.
import type { Generated, Kysely } from 'kysely';
import type { DocumentState } from '../clinical/record.ts';
import { SUMMARY_TABLES, type RegistryTables } from './registry/tables.ts';

export interface PatientRow {
  number: Generated<number>;
  id: string;
  /** Demographics; null until the Patient resource has been seen. */
  body: string | null;
  /** Rises with every change to anything about the patient. */
  revision: number;
  /** When the chart must next be reconciled; null when it is in step. */
  sync_due: string | null;
  /** Why the last reconciliation left something undone. */
  sync_problem: string | null;
  /** The day on which the registry's rows go stale; null when they never do. */
  summary_due: string | null;
  /** 0 once every list that can exclude the patient is had, 2 if a record was damaged, else 1. */
  unchecked: number;
}

export interface DocumentRow {
  reference: string;
  /** The patient's number. An index of ids would cost a backfill a page for each document. */
  patient: number;
  /** 1 when nothing is made from it. */
  silent: number;
  state: DocumentState;
  fingerprint: string;
  updated_at: string | null;
  body: string;
}

export interface FactRow {
  reference: string;
  patient_id: string;
  updated_at: string | null;
  body: string;
}

export interface CorrectionRow {
  id: string;
  patient_id: string;
  body: string;
}

/** Gleaner has retracted what is `withdrawn`; someone else took out what is `struck`. */
export type LedgerState = 'sending' | 'written' | 'withdrawn' | 'struck' | 'rejected';

export interface LedgerRow {
  patient_id: string;
  identifier: string;
  /** `sending` from before a create goes out until its outcome is known. */
  state: LedgerState;
  observation_id: string | null;
  content_hash: string;
  /** Of the code, date and value alone. */
  claim_hash: string;
  /** How many creates may have reached the server. */
  sends: number;
  /** The Observation as sent, kept while a copy of it may be on the server unseen. */
  unconfirmed: string | null;
  changed_at: string;
}

export interface CardRow {
  id: string;
  patient_id: string;
  topic: string;
  shown_at: string;
}

export interface FeedbackRow {
  card_id: string;
  patient_id: string;
  topic: string;
  outcome: 'accepted' | 'overridden';
  reason: string | null;
  comment: string | null;
  given_at: string;
  silent_until: string | null;
}

export interface AuditRow {
  id: Generated<number>;
  at: string;
  actor: string;
  action: string;
  patient_id: string | null;
  detail: string | null;
}

export interface JobRow {
  key: string;
  body: string;
  /** Of the jobs that are due, those with 1 start first. */
  priority: 0 | 1;
  state: 'waiting' | 'running' | 'failed';
  attempts: number;
  /** When it may start or, while it runs, when another worker may take it over. */
  due_at: string;
  /** 1 when it was asked for again while running. */
  again: number;
  problem: string | null;
}

export interface LeaseRow {
  name: string;
  holder: string;
  expires_at: string;
}

export interface TokenIdRow {
  id: string;
  expires_at: string;
}

export interface RunRow {
  id: string;
  /** Runs with the same source share their cursors. */
  source: string;
  state: 'running' | 'done' | 'incomplete' | 'stopped' | 'failed';
  started_at: string;
  body: string;
}

/** A resource that a run in progress has listed, after the run's id. */
export interface SightingRow {
  reference: string;
  patient_id: string | null;
}

export interface Tables extends RegistryTables {
  patients: PatientRow;
  documents: DocumentRow;
  facts: FactRow;
  corrections: CorrectionRow;
  ledger: LedgerRow;
  cards: CardRow;
  feedback: FeedbackRow;
  audit: AuditRow;
  jobs: JobRow;
  leases: LeaseRow;
  token_ids: TokenIdRow;
  runs: RunRow;
  sightings: SightingRow;
  secrets: { name: string; value: string };
}

export type Database = Kysely<Tables>;
export type Engine = 'sqlite' | 'postgres';

/**
 * The tables with a `patient_id` that erasing a patient empties. Documents go with the patient's
 * row, and the audit trail stays.
 */
export const PATIENT_TABLES = [
  'facts',
  'corrections',
  'ledger',
  'cards',
  'feedback',
  'dismissals',
  'sightings',
  ...SUMMARY_TABLES,
] as const satisfies readonly (keyof Tables)[];
