import { setImmediate as nextTurn } from 'node:timers/promises';
import { addDays, localDay, type Day } from '../../clinical/calendar.ts';
import { loadRecords } from '../../store/records.ts';
import {
  expireOtherRules,
  listDueSummaries,
  loadDismissals,
  saveSummaries,
  walkDueSummaries,
  type Summary,
} from '../../store/registry/summaries.ts';
import type { Gleaner } from '../gleaner.ts';
import { recodeCertificates } from './certificates.ts';
import { rulesOf, summarise } from './summarise.ts';

interface RefreshOptions {
  /** Works in short turns and rests between them, so that hooks in this process barely wait. */
  readonly inBackground?: boolean;
  readonly today?: Day;
}

const PATIENTS_A_TURN = 250;
const PATIENTS_A_BACKGROUND_TURN = 40;
const RECODING_MS = 3000;

/**
 * Rebuilds the registry's rows for every patient whose record, guideline or calendar has moved
 * on, and gives their number. One who changes meanwhile stays due for the next call. Then codes
 * again the uploaded certificates that an upgrade has outdated.
 */
export async function refreshSummaries(
  gleaner: Gleaner,
  { inBackground = false, today = localDay() }: RefreshOptions = {},
): Promise<number> {
  const { db, store, tasks } = gleaner;
  await expireOtherRules(store, rulesOf(gleaner));
  const size = inBackground ? PATIENTS_A_BACKGROUND_TURN : PATIENTS_A_TURN;
  let turnStart = performance.now();
  /** Gives false on a shutdown. */
  async function rest(): Promise<boolean> {
    const goesOn = await (inBackground
      ? tasks.pause(performance.now() - turnStart)
      : nextTurn(true));
    turnStart = performance.now();
    return goesOn;
  }

  let refreshed = 0;
  for await (const ids of walkDueSummaries(db, today, size)) {
    refreshed += await refreshPatients(gleaner, ids, today);
    if (!(await rest())) return refreshed;
  }
  // Patients do not wait behind a large upload: the next call takes up the rest.
  const giveWayAt = inBackground ? performance.now() + RECODING_MS : Infinity;
  while (performance.now() < giveWayAt && (await recodeCertificates(gleaner, size))) {
    if (!(await rest())) break;
  }
  return refreshed;
}

/** Skips those whom another process has refreshed already. */
export async function refreshPatients(
  gleaner: Gleaner,
  patientIds: readonly string[],
  today: Day = localDay(),
): Promise<number> {
  const { db, store, log } = gleaner;
  const ids = await listDueSummaries(db, today, patientIds);
  if (ids.length === 0) return 0;
  const records = await loadRecords(db, ids, { withoutSilent: true });
  const dismissals = await loadDismissals(db, ids);
  const summaries = records.map((record): Summary => {
    const { id: patientId, revision } = record;
    try {
      return { patientId, revision, ...summarise(gleaner, record, dismissals, today) };
    } catch (error) {
      // One odd record must not hold up everyone behind it.
      log.error({ err: error }, 'Summarising a patient failed');
      return { patientId, revision, rows: {}, holdsUntil: addDays(today, 1) };
    }
  });
  return summaries.length > 0 ? saveSummaries(store, summaries) : 0;
}
