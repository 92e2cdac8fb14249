import { FhirError } from '../../fhir/errors.ts';
import { SCRATCH } from '../../store/connection.ts';
import { openStore } from '../../store/index.ts';
import { lowerFlag, takeLease } from '../../store/leases.ts';
import { BACKFILL_LEASE, closeDeadRuns, describeSource } from '../../store/runs.ts';
import type { RunRecord, RunSource } from '../../store/runs.ts';
import type { Gleaner } from '../gleaner.ts';
import { problemOf } from '../queue/queue.ts';
import { WRITES_PAUSED } from '../sync/index.ts';
import { decide } from './decide.ts';
import { planWrites } from './planned-writes.ts';
import { checkSource, recordFor, type BackfillRequest } from './request.ts';
import { forgetSightings, lookForUnlisted, rereadOutdated, retryUnread } from './revisit.ts';
import { BackfillError, Run, type RunListener } from './run.ts';
import { readExport } from './sources/export.ts';
import { readFiles } from './sources/files.ts';
import { readRoster } from './sources/roster.ts';
import { readSearches } from './sources/search.ts';
import { writeCharts } from './write-back.ts';

type Step = (run: Run) => Promise<void>;

/**
 * Reads a source to its end, or until a shutdown or a failure, which the record's state tells.
 * Gives nothing while another backfill is running, in this process or any other.
 */
export async function runBackfill(
  gleaner: Gleaner,
  request: BackfillRequest,
  listener: RunListener = {},
): Promise<RunRecord | undefined> {
  await checkSource(gleaner.settings, request.source);
  if (request.dryRun) return rehearse(gleaner, request, listener);
  const { db } = gleaner;
  const lease = await takeLease(db, BACKFILL_LEASE);
  if (!lease) return undefined;
  try {
    await closeDeadRuns(db);
    // An operator who has just been granted the scope should not wait out the pause.
    if (request.trigger === 'command') await lowerFlag(db, WRITES_PAUSED);
    const { record, isResumed } = await recordFor(gleaner, request);
    listener.onStart?.(record, isResumed);
    const detail = `${record.id} ${describeSource(record.source)}`;
    await gleaner.audit({ actor: 'gleaner', action: 'backfill', detail });
    return await takeSteps(new Run({ gleaner, source: db, record, listener, lease }));
  } finally {
    await lease.release();
  }
}

async function rehearse(
  gleaner: Gleaner,
  request: BackfillRequest,
  listener: RunListener,
): Promise<RunRecord> {
  const { record } = await recordFor(gleaner, request);
  listener.onStart?.(record, false);
  const store = await openStore(SCRATCH);
  try {
    const onScratch = { ...gleaner, store, db: store.db };
    return await takeSteps(new Run({ gleaner: onScratch, source: gleaner.db, record, listener }));
  } finally {
    await store.close();
  }
}

async function takeSteps(run: Run): Promise<RunRecord> {
  const { record, gleaner } = run;
  const steps = [
    ...readingSteps(record.source),
    ...(run.isDry ? [planWrites] : [writeCharts, decide]),
  ];
  try {
    await run.save();
    for (const step of steps.slice(record.position.step)) {
      await step(run);
      await run.advance({ step: record.position.step + 1 });
    }
    record.state = record.gaps.length > 0 ? 'incomplete' : 'done';
    if (record.isFull) record.cursors.fullPass = record.startedAt;
  } catch (error) {
    record.state = gleaner.tasks.isStopping ? 'stopped' : 'failed';
    if (record.state === 'failed') record.failure = explain(run, error);
  }
  await run.save();
  return record;
}

function readingSteps(source: RunSource): Step[] {
  const afterListing = [retryUnread, rereadOutdated, lookForUnlisted, forgetSightings];
  switch (source.type) {
    case 'search':
      return [readSearches, ...afterListing];
    case 'export':
      return [(run) => readExport(run, source.groupId), ...afterListing];
    case 'group':
    case 'roster':
      // Each chart is listed whole, so its reading does all of that itself.
      return [(run) => readRoster(run, source)];
    case 'files':
      return [(run) => readFiles(run, source.path), forgetSightings];
  }
}

function explain({ gleaner }: Run, error: unknown): string {
  if (error instanceof BackfillError || error instanceof FhirError) return error.message;
  gleaner.log.error({ err: error }, 'A backfill failed');
  return problemOf(error);
}
