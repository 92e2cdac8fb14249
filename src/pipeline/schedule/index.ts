import { createTask } from 'node-cron';
import type { RunSource } from '../../store/runs.ts';
import { runBackfill } from '../backfill/index.ts';
import { checkSource, sourceFrom } from '../backfill/request.ts';
import type { Gleaner } from '../gleaner.ts';

/** Runs a backfill at each time in GLEANER_BACKFILL_CRON, until the process shuts down. */
export async function startSchedule(gleaner: Gleaner): Promise<void> {
  const { settings, tasks, log } = gleaner;
  const { backfillCron: cron, backfillTimeZone: timezone } = settings;
  if (!cron) return;
  const source = sourceFrom(settings);
  // Better refused now than found missing at two in the morning.
  await checkSource(settings, source);

  const start = (): void => {
    if (!tasks.isStopping) tasks.run('backfill', runScheduled(gleaner, source));
  };
  const task = createTask(cron, start, { timezone });
  // A busy or suspended process can sleep through the very second.
  task.on('execution:missed', start);
  await task.start();
  tasks.signal.addEventListener('abort', () => void task.destroy());
  log.info({ cron, next: task.getNextRun() }, 'Backfills are scheduled');
}

async function runScheduled(gleaner: Gleaner, source: RunSource): Promise<void> {
  const { log } = gleaner;
  const record = await runBackfill(gleaner, { source, trigger: 'schedule' });
  if (!record) return log.info('A backfill is running already, so this one is skipped');
  const { id: run, state, isFull, counts, failure } = record;
  const level = state === 'failed' || state === 'incomplete' ? 'warn' : 'info';
  log[level]({ run, state, isFull, failure, ...counts }, 'A backfill ended');
}
