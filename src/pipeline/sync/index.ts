import type { Observation } from 'fhir/r4.js';
import type { PatientRecord } from '../../clinical/record.ts';
import { standingRecord } from '../../clinical/standing.ts';
import type { Models } from '../../extract/models.ts';
import type { FhirClient } from '../../fhir/client.ts';
import { failedAs, type FhirError } from '../../fhir/errors.ts';
import { wantedObservations } from '../../fhir/observations/index.ts';
import { instantIn } from '../../store/batches.ts';
import {
  flagRaisedUntil,
  patientLease,
  raiseFlag,
  takeLease,
  type Lease,
} from '../../store/leases.ts';
import { finishSync, readLedger, type LedgerEntry, type SyncResult } from '../../store/ledger.ts';
import { findStatus, loadRecord } from '../../store/records.ts';
import type { Gleaner } from '../gleaner.ts';
import { certificateOf } from '../summaries/deaths.ts';
import { LedgerSession, type WriteCounts } from './ledger-session.ts';
import { planSync, withoutHastyNever } from './plan.ts';
import { reconcile, type Failures } from './reconcile.ts';
import { nextLookMs } from './unconfirmed.ts';

export type SyncProblem = 'unavailable' | 'no-access' | 'refused' | 'rejected' | 'unconfirmed';

export interface SyncOutcome extends SyncResult {
  readonly problem?: SyncProblem;
  readonly counts?: WriteCounts;
}

export const WRITES_PAUSED = 'writes-paused';

/** Sorts after every instant. */
const NEVER = '9999';
const BUSY_RETRY_MS = 1000;
const UNAVAILABLE_RETRY_MS = 5000;
const REFUSED_RETRY_MS = 3_600_000;
/** One refusal may be one closed chart. This many in a row speak for the server. */
const REFUSALS_TO_PAUSE = 3;
const refusalsInARow = new WeakMap<Gleaner, number>();

/** The Observations that the chart should hold. Restricted documents give none. */
export function wantedFor(
  record: PatientRecord,
  models: Models,
  ledger: readonly LedgerEntry[],
): Map<string, Observation> {
  const standing = standingRecord(record);
  // Causes of death that were recorded as Observations make a certificate too.
  const certificate = certificateOf(standing, models);
  const documents = new Set([...standing.documents, ...(certificate ? [certificate] : [])]);
  const wanted = wantedObservations({ ...standing, documents: [...documents] });
  return withoutHastyNever(wanted, record, ledger);
}

/** Reconciles one patient's chart. What is left undone is marked due, and taken up later. */
export async function syncPatient(
  gleaner: Gleaner,
  fhir: FhirClient,
  patientId: string,
): Promise<SyncOutcome> {
  const { db } = gleaner;
  const lease = await takeLease(db, patientLease(patientId));
  if (!lease) {
    const outcome = { retryAt: instantIn(BUSY_RETRY_MS) };
    await finishSync(db, patientId, (await findStatus(db, patientId))?.revision ?? 0, outcome);
    return outcome;
  }
  try {
    const record = await loadRecord(db, patientId);
    const outcome = await syncRecord(gleaner, fhir, record, lease);
    await finishSync(db, patientId, record.revision, outcome);
    return outcome;
  } finally {
    await lease.release();
  }
}

async function syncRecord(
  gleaner: Gleaner,
  fhir: FhirClient,
  record: PatientRecord,
  lease: Lease,
): Promise<SyncOutcome> {
  const ledger = await readLedger(gleaner.db, record.id);
  const wanted = wantedFor(record, gleaner.models, ledger);
  const hasWork = Object.values(planSync(wanted, ledger)).some((list) => list.length > 0);
  const pausedUntil = hasWork ? await flagRaisedUntil(gleaner.db, WRITES_PAUSED) : undefined;
  if (pausedUntil) return { retryAt: pausedUntil, problem: 'refused' };

  const session = new LedgerSession(gleaner, fhir, lease, record.id, ledger);
  const { counts } = session;
  const failures = await reconcile(session, wanted);
  if (counts.created > 0) refusalsInARow.delete(gleaner);
  if (Object.values(counts).some(Boolean)) {
    await gleaner.audit({
      actor: 'gleaner',
      action: 'write-back',
      patientId: record.id,
      detail: JSON.stringify(counts),
    });
  }
  return { ...((await afterFailure(gleaner, failures)) ?? leftOver(session)), counts };
}

function leftOver({ entries }: LedgerSession): SyncOutcome {
  const lookMs = nextLookMs(entries);
  const isOpen = entries.some(({ state }) => state === 'sending');
  if (lookMs !== undefined) {
    return { retryAt: instantIn(lookMs), problem: isOpen ? 'unconfirmed' : undefined };
  }
  // A rejected Observation is sent again only when it changes, or when an operator asks.
  return entries.some(({ state }) => state === 'rejected')
    ? { retryAt: NEVER, problem: 'rejected' }
    : {};
}

async function afterFailure(
  gleaner: Gleaner,
  { create, other }: Failures,
): Promise<SyncOutcome | undefined> {
  const error = other && isPassing(other) ? other : (create ?? other);
  if (!error) return undefined;
  gleaner.log.warn({ failure: error.failure, status: error.status }, 'Write-back is pending');
  if (isPassing(error)) return { retryAt: instantIn(UNAVAILABLE_RETRY_MS), problem: 'unavailable' };
  const retryAt = instantIn(REFUSED_RETRY_MS);
  if (error.failure === 'unauthorized') return { retryAt, problem: 'no-access' };
  if (error === create) await countRefusal(gleaner);
  return { retryAt, problem: 'refused' };
}

function isPassing(error: FhirError): boolean {
  return failedAs(error, 'unavailable', 'uncertain', 'conflict', 'malformed');
}

async function countRefusal(gleaner: Gleaner): Promise<void> {
  const refusals = (refusalsInARow.get(gleaner) ?? 0) + 1;
  refusalsInARow.set(gleaner, refusals);
  if (refusals >= REFUSALS_TO_PAUSE) await raiseFlag(gleaner.db, WRITES_PAUSED, REFUSED_RETRY_MS);
}
