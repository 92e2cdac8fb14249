import { resolve } from 'node:path';
import { runBackfill } from '../../pipeline/backfill/index.ts';
import { checkSource, sourceFrom, type BackfillRequest } from '../../pipeline/backfill/request.ts';
import { BackfillError, type RunListener } from '../../pipeline/backfill/run.ts';
import { queueRoster } from '../../pipeline/backfill/sources/roster.ts';
import { openGleaner, type Gleaner } from '../../pipeline/gleaner.ts';
import { groupId } from '../../runtime/settings-values.ts';
import { loadSettings, type Settings } from '../../runtime/settings.ts';
import { countWithoutDemographics } from '../../store/records.ts';
import { describeSource, type RunRecord, type RunSource } from '../../store/runs.ts';
import { EXIT, UsageError } from '../errors.ts';
import { count } from '../terminal/tables.ts';
import { untilInterrupted } from '../shutdown.ts';
import type { BackfillOptions } from './command.ts';
import { Progress } from './progress.ts';
import { describeRun, describeWrite } from './report.ts';
import { SPARE_MEMORY, tuneEngine } from '../tune-engine.ts';

/** A run that was killed holds its lease for ten seconds more. */
const WAIT_FOR_LEASE_MS = 12_000;
const ASK_EVERY_MS = 500;

export async function runBackfillCommand(options: BackfillOptions): Promise<void> {
  const settings = loadSettings(process.env);
  await backfillFrom(settings, sourceOf(options, settings), options);
}

export async function backfillFrom(
  settings: Settings,
  source: RunSource,
  options: BackfillOptions,
): Promise<void> {
  await checkSource(settings, source);
  tuneEngine(SPARE_MEMORY);
  // A Group adds a scope to those that Gleaner asks for.
  const backfillGroup = 'groupId' in source ? source.groupId : undefined;
  const gleaner = await openGleaner({ ...settings, backfillGroup });
  const work = options.queue
    ? leaveToWorkers(gleaner, source)
    : runAndReport(gleaner, source, options);
  const ended = work.catch(() => {});
  gleaner.tasks.run('backfill', ended);
  await Promise.race([ended, untilInterrupted()]);
  await gleaner.close();
  await work;
}

function sourceOf(options: BackfillOptions, settings: Settings): RunSource {
  const { ndjson, roster, group, export: isExport = false } = options;
  if ([ndjson, roster].includes('')) throw new UsageError('The path is empty.');
  if (ndjson !== undefined) return { type: 'files', path: resolve(ndjson) };
  if (roster === undefined && group === undefined && !isExport) return sourceFrom(settings);
  const backfillGroup = groupId.safeParse(group?.trim()).data;
  if (group !== undefined && !backfillGroup)
    throw new UsageError('--group takes the FHIR id of a Group.');
  return sourceFrom({
    ...settings,
    backfillRoster: roster,
    backfillGroup,
    backfillExport: isExport,
  });
}

async function runAndReport(
  gleaner: Gleaner,
  source: RunSource,
  options: BackfillOptions,
): Promise<void> {
  const { full, restart, dryRun = false, json } = options;
  const progress = new Progress();
  gleaner.tasks.signal.addEventListener('abort', () => progress.interrupt());
  const listener: RunListener = {
    onStart(record, isResumed) {
      const what = `${describeSource(source)}${record.isFull ? ', full pass' : ''}`;
      if (dryRun) progress.say(`Dry run: ${what}`);
      else progress.say(`${isResumed ? 'Resuming run' : 'Run'} ${record.id}: ${what}`);
    },
    onProgress: (stage, counts) => progress.show(stage, counts),
    onProblem: ({ where, message }) => progress.say(`${where}: ${message}`),
    onPlan(write) {
      progress.clear();
      console.log(json ? JSON.stringify(write) : describeWrite(write));
    },
  };
  const request = { source, trigger: 'command', full, restart, dryRun } as const;
  const record = await runWhenFree(gleaner, request, listener).finally(() => progress.end());
  if (record?.state !== 'done' || record.counts.problems > 0) process.exitCode = EXIT.inputFailed;
  if (!record)
    return console.error('gleaner: Another backfill is running. `gleaner runs` shows it.');

  const { id, state, counts, lacking, failure } = record;
  console.log(
    json
      ? JSON.stringify({ id, state, dryRun, counts, lacking, failure })
      : describeRun(record, dryRun),
  );
  if (source.type === 'files' && !dryRun && state !== 'stopped') await noteLimits(gleaner);
}

async function runWhenFree(
  gleaner: Gleaner,
  request: BackfillRequest,
  listener: RunListener,
): Promise<RunRecord | undefined> {
  for (let waitedMs = 0; waitedMs <= WAIT_FOR_LEASE_MS; waitedMs += ASK_EVERY_MS) {
    const record = await runBackfill(gleaner, request, listener);
    if (record) return record;
    if (waitedMs === 0) console.error('Waiting for another backfill to end.');
    if (!(await gleaner.tasks.pause(ASK_EVERY_MS))) break;
  }
  return undefined;
}

async function noteLimits({ db, fhir, settings }: Gleaner): Promise<void> {
  if (!fhir && settings.writeBack)
    console.error('Nothing was written back, since GLEANER_FHIR_URL is not set.');
  const unknown = await countWithoutDemographics(db);
  if (unknown === 0) return;
  console.error(
    `No Patient resource, and so no screening decision, for ${count(unknown, 'patient')}.`,
  );
}

async function leaveToWorkers(gleaner: Gleaner, source: RunSource): Promise<void> {
  if (source.type !== 'roster' && source.type !== 'group') {
    throw new UsageError('--queue needs --roster or --group.');
  }
  const report = (where: string, message: string): void => {
    console.error(`${where}: ${message}`);
    process.exitCode = EXIT.inputFailed;
  };
  try {
    const queued = await queueRoster(gleaner, source, report);
    console.log(`Queued ${count(queued, 'patient')}. \`gleaner runs\` shows what is left.`);
  } catch (error) {
    if (!(error instanceof BackfillError)) throw error;
    report('gleaner', error.message);
  }
}
