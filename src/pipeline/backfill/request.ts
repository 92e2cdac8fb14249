import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { MS_A_DAY } from '../../clinical/calendar.ts';
import { requireFhirUrl, SettingsError, type Settings } from '../../runtime/settings.ts';
import { instantIn } from '../../store/batches.ts';
import { isResumable, lastRunOf } from '../../store/runs.ts';
import type { RunCounts, RunRecord, RunSource } from '../../store/runs.ts';
import type { Gleaner } from '../gleaner.ts';
import { extractorsOf } from './revisit.ts';
import { listFolder } from './sources/folder.ts';
import { readRosterFile } from './sources/roster-file.ts';

export interface BackfillRequest {
  readonly source: RunSource;
  readonly trigger: RunRecord['trigger'];
  /** Lists everything, downloads attachments again and looks for deletions. */
  readonly full?: boolean;
  /** Does not resume an unfinished run. */
  readonly restart?: boolean;
  /** Changes neither the store nor the chart. */
  readonly dryRun?: boolean;
}

/** A nightly run must not miss its full pass by the seconds that the last one started late. */
const SLACK_MS = 3_600_000;

export function sourceFrom(settings: Settings): RunSource {
  const { backfillExport: isExport, backfillGroup: groupId, backfillRoster: roster } = settings;
  if (roster && (isExport || groupId)) {
    throw new SettingsError(
      'GLEANER_BACKFILL_ROSTER cannot be combined with GLEANER_BACKFILL_GROUP or GLEANER_BACKFILL_EXPORT.',
    );
  }
  if (roster) return { type: 'roster', path: resolve(roster) };
  if (isExport) return { type: 'export', groupId };
  return groupId ? { type: 'group', groupId } : { type: 'search' };
}

/** Throws a `SettingsError` for a source that cannot work, before any run is recorded. */
export async function checkSource(settings: Settings, source: RunSource): Promise<void> {
  if (source.type === 'files') {
    await listFolder(source.path);
    return;
  }
  const baseUrl = requireFhirUrl(settings);
  if (source.type === 'roster') await readRosterFile(source.path, baseUrl, () => {});
}

/** The source's unfinished run, or else a new one that goes on from the last one's cursors. */
export async function recordFor(
  { db, settings, models }: Gleaner,
  { source, trigger, full = false, restart, dryRun }: BackfillRequest,
): Promise<{ record: RunRecord; isResumed: boolean }> {
  const server = settings.fhirUrl;
  const last = await lastRunOf(db, { source, server });
  if (last && isResumable(last) && !restart && !dryRun && (last.isFull || !full)) {
    return { record: { ...last, state: 'running', failure: undefined }, isResumed: true };
  }
  const now = instantIn(0);
  // A first run lists everything, and so stands in for a full pass.
  const cursors = last?.cursors ?? { extractors: extractorsOf(models), fullPass: now };
  const sinceFullMs = Date.now() - Date.parse(cursors.fullPass ?? now);
  const days = settings.backfillFullDays;
  const isFullDue = trigger === 'schedule' && days > 0 && sinceFullMs >= days * MS_A_DAY - SLACK_MS;
  const record: RunRecord = {
    id: randomUUID().slice(0, 8),
    source,
    server,
    trigger,
    isFull: full || isFullDue,
    startedAt: now,
    updatedAt: now,
    state: 'running',
    counts: noCounts(),
    problems: [],
    position: { step: 0 },
    gaps: [],
    types: [],
    cursors,
  };
  return { record, isResumed: false };
}

function noCounts(): RunCounts {
  const documents = { seen: 0, unchanged: 0, read: 0, unreadable: 0, skipped: 0, deleted: 0 };
  return { ...documents, findings: 0, held: 0, written: 0, amended: 0, retracted: 0, problems: 0 };
}
