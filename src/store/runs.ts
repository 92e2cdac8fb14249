import { flagRaisedUntil } from './leases.ts';
import type { Database, RunRow } from './tables.ts';

/** Held for as long as a backfill runs, so that no two overlap. */
export const BACKFILL_LEASE = 'backfill';

export type RunSource =
  | { readonly type: 'search' }
  | { readonly type: 'group'; readonly groupId: string }
  | { readonly type: 'roster'; readonly path: string }
  | { readonly type: 'export'; readonly groupId?: string }
  | { readonly type: 'files'; readonly path: string };

/** `seen` is the sum of the four that follow it. */
export interface RunCounts {
  seen: number;
  unchanged: number;
  read: number;
  unreadable: number;
  /** Drafts, withdrawn documents and reports without text. */
  skipped: number;
  /** Documents and records that the server has deleted. */
  deleted: number;
  /** In the documents that were read. */
  findings: number;
  /** Those findings that wait for a person. */
  held: number;
  written: number;
  amended: number;
  retracted: number;
  problems: number;
}

export interface RunProblem {
  /** A file and line, a resource or a search. */
  readonly where: string;
  /** Quotes no patient text. */
  readonly message: string;
}

/** All before this point is stored. */
export interface RunPosition {
  /** The part of the run: its source, or one of the steps that follow. */
  readonly step: number;
  /** What `index` counts in: an export's status URL, or a digest of the files or the roster. */
  readonly input?: string;
  /** The search, file or patient. */
  readonly index?: number;
  readonly line?: number;
  /** The next page of a search, or the last key of a walk through the store. */
  readonly next?: string;
}

export interface RunRecord {
  readonly id: string;
  readonly source: RunSource;
  readonly server?: string;
  readonly trigger: 'command' | 'schedule';
  readonly isFull: boolean;
  readonly startedAt: string;
  /** `incomplete` ran to its end and missed something. `stopped` and `failed` can be resumed. */
  state: RunRow['state'];
  updatedAt: string;
  counts: RunCounts;
  /** The first few of `counts.problems`. */
  problems: RunProblem[];
  /** Why it failed. */
  failure?: string;
  position: RunPosition;
  /** The searches, and the types of file, that could not be had whole. */
  gaps: string[];
  /** The types of resource that an export has given. */
  types: string[];
  /** The types that can exclude a patient and were not had whole. */
  lacking?: string[];
  /** The server's time at the start. */
  serverTime?: string;
  /** What the next run of this source goes on from. */
  cursors: Record<string, string>;
}

export async function saveRun(db: Database, run: RunRecord): Promise<void> {
  const changing = { state: run.state, body: JSON.stringify(run) };
  await db
    .insertInto('runs')
    .values({ id: run.id, source: keyOf(run), started_at: run.startedAt, ...changing })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(changing))
    .execute();
}

/** Newest first. A run whose process has died shows as stopped. */
export async function listRuns(db: Database, limit = 20): Promise<RunRecord[]> {
  const isAlive = (await flagRaisedUntil(db, BACKFILL_LEASE)) !== undefined;
  const rows = await db
    .selectFrom('runs')
    .select(['state', 'body'])
    .orderBy('started_at', 'desc')
    .limit(limit)
    .execute();
  return rows.map((row) => toRun(row, isAlive));
}

export async function findRun(db: Database, id: string): Promise<RunRecord | undefined> {
  const isAlive = (await flagRaisedUntil(db, BACKFILL_LEASE)) !== undefined;
  const row = await db.selectFrom('runs').selectAll().where('id', '=', id).executeTakeFirst();
  return row && toRun(row, isAlive);
}

export async function lastRunOf(
  db: Database,
  like: Pick<RunRecord, 'source' | 'server'>,
): Promise<RunRecord | undefined> {
  const row = await db
    .selectFrom('runs')
    .select(['state', 'body'])
    .where('source', '=', keyOf(like))
    .orderBy('started_at', 'desc')
    .limit(1)
    .executeTakeFirst();
  return row && toRun(row, false);
}

/** The ids of the runs that ended early and are still the last of their source. */
export async function findResumableRuns(db: Database): Promise<string[]> {
  const rows = await db
    .selectFrom('runs')
    .select(['id', 'source', 'state'])
    .orderBy('started_at')
    .execute();
  const lastRuns = new Map(rows.map((row) => [row.source, row]));
  return [...lastRuns.values()].filter(isResumable).map(({ id }) => id);
}

export function isResumable({ state }: Pick<RunRow, 'state'>): boolean {
  return state === 'stopped' || state === 'failed';
}

/** For the holder of the lease, who knows that no other run is alive. */
export async function closeDeadRuns(db: Database): Promise<void> {
  await db.updateTable('runs').set({ state: 'stopped' }).where('state', '=', 'running').execute();
}

export function describeSource(source: RunSource): string {
  switch (source.type) {
    case 'search':
      return 'search';
    case 'group':
      return `Group/${source.groupId}`;
    case 'export':
      return source.groupId ? `export of Group/${source.groupId}` : 'export';
    case 'roster':
    case 'files':
      return `${source.type} ${source.path}`;
  }
}

function keyOf({ source, server = '' }: Pick<RunRecord, 'source' | 'server'>): string {
  return `${describeSource(source)} ${server}`;
}

function toRun({ state, body }: Pick<RunRow, 'state' | 'body'>, isAlive: boolean): RunRecord {
  const run = JSON.parse(body) as RunRecord;
  return { ...run, state: state === 'running' && !isAlive ? 'stopped' : state };
}
