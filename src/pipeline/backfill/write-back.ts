import { patientsToSync } from '../../store/walks.ts';
import { countPendingSyncs } from '../../store/ledger.ts';
import { syncPatient, type SyncOutcome, type SyncProblem } from '../sync/index.ts';
import { giveWay, mapInOrder } from './flow.ts';
import type { Run } from './run.ts';

const PATIENTS_AT_ONCE = 500;
/** This many charts in a row that take nothing speak for the server. */
const FAILURES_TO_GIVE_UP = 20;
const MOST_LEFT_OVER = 10_000;
/** Long enough for a lost reply to settle, and for a dead process's hold on a patient to end. */
const PATIENCE_MS = 15_000;

const ADVICE: Readonly<Record<SyncProblem, string>> = {
  unavailable: 'The server did not answer.',
  'no-access': "The server did not accept Gleaner's credentials.",
  refused: 'The server refuses Observations. Where it always will, set GLEANER_WRITE_BACK=no.',
  rejected: 'The server rejected an Observation.',
  unconfirmed:
    'A reply was lost, and the next run looks for the Observation before sending it again.',
};

export async function writePatient(run: Run, patientId: string): Promise<SyncOutcome> {
  await giveWay();
  run.assertGoingOn();
  const outcome = await syncPatient(run.gleaner, run.server, patientId).catch(
    (error: unknown): SyncOutcome => {
      // One odd record must not hold up everyone behind it.
      run.gleaner.log.error({ err: error }, 'Writing a chart failed');
      run.report(`Patient/${patientId}`, 'The chart could not be written; the log has the cause.');
      return { retryAt: '9999' };
    },
  );
  const { counts } = run.record;
  counts.written += outcome.counts?.created ?? 0;
  counts.amended += outcome.counts?.amended ?? 0;
  counts.retracted += outcome.counts?.retracted ?? 0;
  return outcome;
}

/** Reconciles every chart that is behind the store, whichever run or hook left it so. */
export async function writeCharts(run: Run): Promise<void> {
  if (!run.writesBack) return;
  const leftOver = new Map<string, SyncOutcome>();
  const isWhole = await writeAllOnce(run, leftOver);
  if (isWhole) await retrySoonDue(run, leftOver);
  for (const [problem, advice] of Object.entries(ADVICE)) {
    const charts = [...leftOver.values()].filter((outcome) => outcome.problem === problem).length;
    if (charts === 0) continue;
    const extent = isWhole ? `Charts left unfinished: ${charts}.` : 'The writing was put off.';
    run.report('Write-back', `${extent} ${advice}`);
  }
}

async function writeAllOnce(run: Run, leftOver: Map<string, SyncOutcome>): Promise<boolean> {
  const { db } = run.gleaner;
  const total = (await countPendingSyncs(db)).reduce((sum, { patients }) => sum + patients, 0);
  let done = 0;
  let failuresInARow = 0;
  while (leftOver.size < MOST_LEFT_OVER) {
    const due = await patientsToSync(db, PATIENTS_AT_ONCE + leftOver.size);
    const ids = due.filter((id) => !leftOver.has(id));
    if (ids.length === 0) return true;
    for await (const [id, outcome] of writeEach(run, ids)) {
      if (outcome.retryAt) leftOver.set(id, outcome);
      if (Object.values(outcome.counts ?? {}).some(Boolean)) failuresInARow = 0;
      else if (outcome.problem && outcome.problem !== 'rejected') failuresInARow += 1;
      if (failuresInARow >= FAILURES_TO_GIVE_UP) return false;
      done += 1;
      run.show({ name: 'Writing charts', done, total: Math.max(done, total) });
    }
    await run.advance({});
  }
  return false;
}

async function retrySoonDue(run: Run, leftOver: Map<string, SyncOutcome>): Promise<void> {
  const end = Date.now() + PATIENCE_MS;
  const timeOf = ({ retryAt }: SyncOutcome): number => Date.parse(retryAt ?? '');
  for (;;) {
    const soon = [...leftOver].filter(([, outcome]) => timeOf(outcome) <= end);
    if (soon.length === 0 || Date.now() > end) return;
    run.show({ name: 'Waiting to write again' });
    const time = Math.max(...soon.map(([, outcome]) => timeOf(outcome)));
    await run.gleaner.tasks.pause(Math.max(0, time - Date.now()));
    for await (const [id, outcome] of writeEach(
      run,
      soon.map(([each]) => each),
    )) {
      leftOver.set(id, outcome);
    }
  }
}

function writeEach(run: Run, ids: readonly string[]): AsyncGenerator<[string, SyncOutcome]> {
  return mapInOrder(ids, run.requestsAtOnce, async (id) => [id, await writePatient(run, id)]);
}
