import { describeError } from '../../runtime/log.ts';
import type { JobCounts } from '../../store/jobs/job-table.ts';

/** `read` lists and reads a patient's chart and then syncs; `sync` reconciles the Observations. */
export const JOB_TYPES = ['read', 'sync'] as const;

export interface Job {
  readonly type: (typeof JOB_TYPES)[number];
  readonly patientId: string;
}

export interface FailedJob extends Job {
  readonly problem: string;
}

/** Jobs outlive the process, and run at least once: a handler must be safe to repeat. */
export interface Queue {
  /** A job that is already waiting is not added twice. */
  add(jobs: readonly Job[], delayMs?: number): Promise<void>;
  /** Starts taking jobs. One whose handler throws is tried again, for about an hour. */
  work(handle: (job: Job) => Promise<void>, concurrency: number): Promise<void>;
  count(): Promise<JobCounts>;
  /** Whether at least this many `sync` jobs are waiting for a free worker. */
  hasBacklog(size: number): Promise<boolean>;
  listFailed(limit: number): Promise<FailedJob[]>;
  retryFailed(): Promise<number>;
  dropPatient(patientId: string): Promise<void>;
  /** Takes no more jobs, and resolves when those in hand are done. */
  stop(): Promise<void>;
}

export function keyOf({ type, patientId }: Job): string {
  return `${type}/${patientId}`;
}

/** What a hook found must not wait to be written until a whole roster has been read. */
export function priorityOf({ type }: Job): 0 | 1 {
  return type === 'sync' ? 1 : 0;
}

/** Safe to store and show: it quotes no data. */
export function problemOf(error: unknown): string {
  const { type, message, code } = describeError(error);
  return message ?? code ?? type;
}
