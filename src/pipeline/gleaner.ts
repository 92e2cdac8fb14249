import { GUIDELINES, type Guideline } from '../clinical/screening/guidelines.ts';
import { loadModels, modelFilesOf, type Models } from '../extract/models.ts';
import type { FhirConnection } from '../fhir/connection/index.ts';
import { createTextReader, type TextReader } from '../formats/index.ts';
import { createLogger, type Logger } from '../runtime/log.ts';
import { createMetrics, type Metrics } from '../runtime/metrics.ts';
import type { Settings } from '../runtime/settings.ts';
import { endsWithin, Tasks } from '../runtime/tasks.ts';
import { createAudit, type Audit } from '../store/audit.ts';
import { openStore, type Database, type Store } from '../store/index.ts';
import type { Queue } from './queue/queue.ts';
import { StoredQueue } from './queue/stored-queue.ts';

/** The parts that one process shares among hooks, jobs and commands. */
export interface Gleaner {
  readonly settings: Settings;
  readonly guideline: Guideline;
  readonly log: Logger;
  readonly metrics: Metrics;
  readonly models: Models;
  readonly reader: TextReader;
  /** With Gleaner's own credentials, if it has any. Absent when no server is configured. */
  readonly fhir?: FhirConnection;
  readonly store: Store;
  readonly db: Database;
  readonly audit: Audit;
  readonly queue: Queue;
  readonly tasks: Tasks;
  close(): Promise<void>;
}

/** What is cut off after this long is in the store, and the next start takes it up. */
const SHUTDOWN_GRACE_MS = 8000;

/** Starts no work: see `startBackgroundWork`. */
export async function openGleaner(
  settings: Settings,
  log: Logger = createLogger(settings.logLevel),
): Promise<Gleaner> {
  const metrics = createMetrics();
  const models = loadModels(modelFilesOf(settings));
  const fhir = settings.fhirUrl
    ? (await import('../fhir/connection/index.ts')).connectFhir(settings, {
        log,
        onRequest: ({ interaction, status }) =>
          metrics.fhirRequests.inc({ interaction, status: status ?? 'none' }),
      })
    : undefined;
  const store = await openStore(settings.databaseUrl);
  const { db } = store;
  const reader = createTextReader();
  const queue = new StoredQueue(store.jobs, log);
  const tasks = new Tasks(log);

  async function close(): Promise<void> {
    const stopped = Promise.all([queue.stop(), tasks.stop()]);
    await endsWithin(SHUTDOWN_GRACE_MS, stopped);
    fhir?.close();
    await reader.close();
    await stopped;
    await store.close();
  }

  const guideline = GUIDELINES[settings.guideline];
  const audit = createAudit(db);
  return {
    settings,
    guideline,
    log,
    metrics,
    models,
    reader,
    fhir,
    store,
    db,
    audit,
    queue,
    tasks,
    close,
  };
}
