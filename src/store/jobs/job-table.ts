import type { JobRow } from '../tables.ts';

/** With doubling pauses from a second, these span about an hour. */
export const MAX_ATTEMPTS = 12;
/** A job whose worker has not renewed its hold for this long is taken over. */
export const HOLD_MS = 10_000;
export const ABANDONED = 'Its worker died each time.';

export type StoredJob = Pick<JobRow, 'key' | 'body' | 'priority'>;
export type JobCounts = Record<JobRow['state'], number>;

/** Where jobs are kept. A key names one job at most, and one worker at a time holds it. */
export interface JobTable {
  /** A waiting job keeps the earlier start, a running one runs once more, a failed one is revived. */
  add(jobs: readonly StoredJob[], delayMs: number): Promise<void>;
  claim(limit: number): Promise<StoredJob[]>;
  /** Renews the hold on these jobs, and frees those whose hold has run out. */
  hold(keys: readonly string[]): Promise<void>;
  finish(key: string): Promise<void>;
  fail(key: string, problem: string): Promise<void>;
  count(): Promise<JobCounts>;
  /** Whether this many jobs of priority 1 could start now. Its cost does not grow with the queue. */
  hasBacklog(size: number): Promise<boolean>;
  listFailed(limit: number): Promise<{ body: string; problem: string }[]>;
  retryFailed(): Promise<number>;
  drop(keys: readonly string[]): Promise<void>;
  /** Stops any timers. The connections are the store's to end. */
  close?(): Promise<void>;
}
