import type { Gleaner } from '../../pipeline/gleaner.ts';
import { WRITES_PAUSED } from '../../pipeline/sync/index.ts';
import { loadSettings } from '../../runtime/settings.ts';
import { lowerFlag } from '../../store/leases.ts';
import { countPendingSyncs, retryPendingSyncs } from '../../store/ledger.ts';
import { describeSource, findRun, listRuns, type RunRecord } from '../../store/runs.ts';
import { describeRun, formatDuration } from '../backfill/report.ts';
import { backfillFrom } from '../backfill/run.ts';
import { UsageError } from '../errors.ts';
import { count, formatTable } from '../terminal/tables.ts';
import { withGleaner } from '../with-gleaner.ts';
import type { RunsOptions } from './command.ts';

const FAILED_JOBS_SHOWN = 50;
const HEADINGS = [
  'run',
  'started (UTC)',
  'source',
  'state',
  'took',
  'seen',
  'read',
  'written',
  'problems',
];

export function listWork({ json }: RunsOptions): Promise<void> {
  return withGleaner(async ({ db, queue }) => {
    const runs = await listRuns(db);
    const jobs = await queue.count();
    const failedJobs = await queue.listFailed(FAILED_JOBS_SHOWN);
    const pending = await countPendingSyncs(db);
    if (json) {
      // A position can hold a server's paging link.
      const shown = runs.map((run) => ({ ...run, position: undefined }));
      return console.log(JSON.stringify({ runs: shown, jobs, failedJobs, pending }));
    }
    console.log(
      runs.length > 0 ? formatTable([HEADINGS, ...runs.map(toRow)], 4) : 'No backfill has run.',
    );
    console.log(`\nJobs: ${jobs.waiting} waiting, ${jobs.running} running, ${jobs.failed} failed.`);
    for (const { type, patientId, problem } of failedJobs) {
      console.log(`  ${type} Patient/${patientId}: ${problem}`);
    }
    for (const { problem, patients } of pending) {
      console.log(`Write-back ${problem ?? 'not yet tried'}: ${count(patients, 'chart')}.`);
    }
  });
}

export function showRun(id: string): Promise<void> {
  return withGleaner(async (gleaner) => {
    const run = await requireRun(gleaner, id);
    console.log(`${formatTable([HEADINGS, toRow(run)], 4)}\n\n${describeRun(run)}`);
    for (const { where, message } of run.problems) console.log(`  ${where}: ${message}`);
    const unlisted = run.counts.problems - run.problems.length;
    if (unlisted > 0) console.log(`  and ${unlisted.toLocaleString('en')} more`);
  });
}

export async function retryRun(id: string): Promise<void> {
  const { source, isFull } = await withGleaner((gleaner) => requireRun(gleaner, id));
  await backfillFrom(loadSettings(process.env), source, { full: isFull });
}

export function retryJobs(): Promise<void> {
  return withGleaner(async ({ db, queue }) => {
    const jobs = await queue.retryFailed();
    const charts = await retryPendingSyncs(db);
    await lowerFlag(db, WRITES_PAUSED);
    console.log(
      `${count(jobs, 'job')} and ${count(charts, 'chart')} are due again, for a server or a worker to take.`,
    );
  });
}

function toRow({ id, startedAt, updatedAt, source, isFull, state, counts }: RunRecord): string[] {
  return [
    id,
    startedAt.slice(0, 16).replace('T', ' '),
    `${describeSource(source)}${isFull ? ', full' : ''}`,
    state,
    formatDuration(Date.parse(updatedAt) - Date.parse(startedAt)),
    ...[counts.seen, counts.read, counts.written, counts.problems].map((each) =>
      each.toLocaleString('en'),
    ),
  ];
}

async function requireRun({ db }: Gleaner, id: string): Promise<RunRecord> {
  const run = await findRun(db, id.trim().toLowerCase());
  if (!run) throw new UsageError(`There is no run ${id}. \`gleaner runs\` lists them.`);
  return run;
}
