import { listFindings } from '../../clinical/quotes.ts';
import type { ChartDocument } from '../../clinical/record.ts';
import { isFiled } from '../../clinical/standing.ts';
import type { FhirConnection } from '../../fhir/connection/index.ts';
import type { FhirError } from '../../fhir/errors.ts';
import { instantIn } from '../../store/batches.ts';
import { borrowPatients } from '../../store/borrow.ts';
import { countChanges, saveChanges, type Changes } from '../../store/changes.ts';
import type { Database } from '../../store/index.ts';
import type { Lease } from '../../store/leases.ts';
import { saveRun, type RunCounts, type RunPosition } from '../../store/runs.ts';
import type { RunProblem, RunRecord } from '../../store/runs.ts';
import type { Gleaner } from '../gleaner.ts';
import type { PlannedWrite } from './planned-writes.ts';

/** `done` and `total` are in the stage's own unit, such as bytes or patients. */
export interface Stage {
  readonly name: string;
  readonly done?: number;
  readonly total?: number;
}

export interface RunListener {
  readonly onStart?: (record: RunRecord, isResumed: boolean) => void;
  readonly onProgress?: (stage: Stage, counts: Readonly<RunCounts>) => void;
  readonly onProblem?: (problem: RunProblem) => void;
  readonly onPlan?: (write: PlannedWrite) => void;
}

export interface RunParts {
  /** In a dry run, its store is a scratch one. */
  readonly gleaner: Gleaner;
  /** Always the real store. */
  readonly source: Database;
  readonly record: RunRecord;
  readonly listener: RunListener;
  readonly lease?: Lease;
}

/** Why a run cannot go on. The message quotes no patient data. */
export class BackfillError extends Error {
  override readonly name = 'BackfillError';
}

/** A failure that the next request would meet too. It ends the run, which can be resumed. */
export function isOutage({ failure }: FhirError): boolean {
  return failure === 'unavailable' || failure === 'unauthorized';
}

const PROBLEMS_KEPT = 100;
/**
 * A source lists a patient's documents far apart, and a chart written from some of them would
 * have to be corrected. So other processes leave the writing to the run, unless it is abandoned.
 */
const WRITE_BACK_HOLD_MS = 86_400_000;

/** A backfill in progress: where it stands, and what it has met. */
export class Run {
  readonly gleaner: Gleaner;
  readonly source: Database;
  readonly record: RunRecord;
  readonly listener: RunListener;
  readonly fhir?: FhirConnection;
  readonly #lease?: Lease;

  constructor({ gleaner, source, record, listener, lease }: RunParts) {
    this.gleaner = gleaner;
    this.source = source;
    this.record = record;
    this.listener = listener;
    this.fhir = gleaner.fhir?.inBackground();
    this.#lease = lease;
  }

  get isDry(): boolean {
    return this.source !== this.gleaner.db;
  }

  get writesBack(): boolean {
    return this.fhir !== undefined && this.gleaner.settings.writeBack;
  }

  /** Files may hold any part of a server, so what they lack says nothing. */
  get looksForDeletions(): boolean {
    return this.record.isFull && !this.folder;
  }

  /** The export on disk, if that is the source. */
  get folder(): string | undefined {
    const { source } = this.record;
    return source.type === 'files' ? source.path : undefined;
  }

  get server(): FhirConnection {
    if (!this.fhir) throw new BackfillError('This source needs GLEANER_FHIR_URL.');
    return this.fhir;
  }

  /** As many as the connection sends in the background. */
  get requestsAtOnce(): number {
    return Math.floor(this.gleaner.settings.fhirConcurrency / 2);
  }

  /** Throws on a shutdown, and when another run may have begun. */
  assertGoingOn(): void {
    this.gleaner.tasks.signal.throwIfAborted();
    this.#lease?.assertHeld();
  }

  /** Call before working on patients, so that a dry run starts from what is stored of them. */
  async meet(patientIds: readonly string[], references: readonly string[] = []): Promise<void> {
    if (this.isDry) await borrowPatients(this.source, this.gleaner.db, patientIds, references);
  }

  async store(changes: Changes): Promise<void> {
    const syncGraceMs = this.writesBack ? WRITE_BACK_HOLD_MS : undefined;
    if (countChanges(changes) === 0) return;
    await saveChanges(this.gleaner.db, changes, { syncGraceMs, isUnchecked: true });
  }

  /** Call only once everything before the position is stored. */
  async advance(position: Partial<RunPosition>): Promise<void> {
    this.record.position = { step: this.record.position.step, ...position };
    await this.save();
    this.assertGoingOn();
  }

  async save(): Promise<void> {
    this.record.updatedAt = instantIn(0);
    await saveRun(this.gleaner.db, this.record);
  }

  show(stage: Stage): void {
    this.listener.onProgress?.(stage, this.record.counts);
  }

  report(where: string, message: string): void {
    const { counts, problems } = this.record;
    counts.problems += 1;
    if (problems.length < PROBLEMS_KEPT) problems.push({ where, message });
    this.listener.onProblem?.({ where, message });
  }

  /** A problem that leaves something in `list` unseen, so that its cursor must stay. */
  reportGap(list: string, where: string, message: string): void {
    if (!this.record.gaps.includes(list)) this.record.gaps.push(list);
    this.report(where, message);
  }

  noteType(type: string): void {
    if (!this.record.types.includes(type)) this.record.types.push(type);
  }

  /** Takes a listed document as it is now stored; a report without text is not. */
  countDocument(document: ChartDocument | undefined, wasRead: boolean): void {
    const { counts } = this.record;
    counts.seen += 1;
    if (!document || !isFiled(document)) counts.skipped += 1;
    else if (document.state !== 'read') {
      counts.unreadable += 1;
      this.report(document.reference, document.problem?.message ?? 'It has not been read.');
    } else if (!wasRead) counts.unchanged += 1;
    else {
      const findings = document.findings ? listFindings(document.findings) : [];
      counts.read += 1;
      counts.findings += findings.length;
      counts.held += findings.filter(([, finding]) => finding.needsReview).length;
    }
  }
}
