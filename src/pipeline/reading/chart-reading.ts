import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FhirResource } from 'fhir/r4.js';
import type { ChartDocument } from '../../clinical/record.ts';
import { isFiled } from '../../clinical/standing.ts';
import type { SourceDocument } from '../../fhir/chart/documents.ts';
import { interpret, isDamagedRecord } from '../../fhir/chart/index.ts';
import type { ChartQuery } from '../../fhir/chart/queries.ts';
import type { FhirClient } from '../../fhir/client.ts';
import { failedAs, FhirError } from '../../fhir/errors.ts';
import { splitReference } from '../../fhir/references.ts';
import { noChanges } from '../../store/changes.ts';
import type { StoredRecord } from '../../store/records.ts';
import type { Gleaner } from '../gleaner.ts';
import { compareItem, noteDeletion, noteDocument, referencesThatBear } from './compare.ts';
import { listPatient, listResources, type Listing, type ListRequest } from './lists.ts';
import { awaitingReading, readDocument } from './read-document.ts';
import { WorkingRecord } from './working-record.ts';

export interface ReadingRequest {
  readonly stored: StoredRecord;
  readonly fhir: FhirClient;
  /** The client carries one user's rights, so what it cannot see may still exist. */
  readonly isUsersAccess?: boolean;
  readonly queries: Readonly<Record<string, ChartQuery>>;
  readonly prefetch?: Readonly<Record<string, unknown>>;
  readonly recheck?: boolean;
}

const DOCUMENTS_AT_ONCE = 8;
const SAVE_EVERY = 50;

/** Readings in progress, so that hooks that arrive together download a document once. */
const inProgress = new WeakMap<Gleaner, Map<string, Promise<ChartDocument>>>();

/** One pass over a patient's chart, whose progress can be used at any moment. */
export class ChartReading {
  readonly working: WorkingRecord;
  /** By query key, and `patient`. A list still in progress is absent. */
  readonly listings = new Map<string, Listing>();
  readonly listed = new Set<string>();
  /** A record that could not be understood, by type. No list of that type is whole. */
  readonly damaged = new Map<string, string>();
  /** Resolves when the patient and every list that can exclude them are in. */
  readonly exclusionsListed: Promise<unknown>;
  readonly allListed: Promise<unknown>;
  /** Resolves when all but scans have been read and saved. */
  readonly textRead: Promise<void>;
  /** What was read, by reference. */
  readonly read = new Map<string, ChartDocument>();
  /** May be replaced while the reading goes on. */
  fhir: FhirClient;
  readonly #gleaner: Gleaner;
  readonly #request: ReadingRequest;
  readonly #waiting: SourceDocument[] = [];
  readonly #scans: SourceDocument[] = [];
  readonly #readers: Promise<void>[] = [];
  #activeReaders = 0;

  constructor(gleaner: Gleaner, request: ReadingRequest) {
    this.#gleaner = gleaner;
    this.#request = request;
    this.fhir = request.fhir;
    this.working = new WorkingRecord(request.stored);
    const patient = this.#list('patient', listPatient);
    const lists = Object.entries(request.queries).map(([key, query]) => ({
      query,
      done: this.#list(key, (listRequest) => listResources(query, listRequest)),
    }));
    const excluding = lists.filter(({ query }) => query.excludes).map(({ done }) => done);
    this.exclusionsListed = Promise.allSettled([patient, ...excluding]);
    this.allListed = Promise.all([patient, ...lists.map(({ done }) => done)]);
    this.textRead = this.#readText();
  }

  /** Goes on to the scans, which take seconds a page. */
  async finish(): Promise<void> {
    await this.textRead;
    for (const scan of this.#scans) {
      if (this.#gleaner.tasks.isStopping) return;
      await this.#readOne(scan, true);
      await this.working.save(this.#gleaner.db);
    }
  }

  async #list(key: string, list: (request: ListRequest) => Promise<Listing>): Promise<void> {
    const { stored, prefetch } = this.#request;
    const listing = await list({
      fhir: this.fhir,
      patientId: stored.id,
      prefetched: prefetch?.[key],
      take: (resources) => this.#take(resources),
    });
    this.listings.set(key, listing);
  }

  #hasExclusions(): boolean {
    if (this.damaged.size > 0) return false;
    const isHad = (key: string): boolean =>
      this.listings.has(key) && !this.listings.get(key)?.failure;
    const queries = Object.entries(this.#request.queries);
    return isHad('patient') && queries.every(([key, { excludes }]) => !excludes || isHad(key));
  }

  #take(resources: readonly FhirResource[]): void {
    if (resources.length === 0) return;
    const { stored, recheck } = this.#request;
    const options = { models: this.#gleaner.models, recheck };
    const changes = noChanges();
    for (const resource of resources) {
      const item = interpret(resource, this.fhir.baseUrl);
      if (item?.patientId !== stored.id || this.listed.has(item.reference)) continue;
      if (stored.ownObservations.has(item.reference)) continue;
      this.listed.add(item.reference);
      const known = this.working.known(item.reference);
      const source = compareItem(item, known, changes, options);
      if (isDamagedRecord(item)) this.damaged.set(resource.resourceType, item.reference);
      if (!source) continue;
      this.#waiting.push(source);
      const isNew = known.document?.fingerprint !== source.fingerprint || !isFiled(known.document);
      if (isNew) changes.documents.set(item.reference, awaitingReading(source, known.document));
    }
    this.working.apply(changes);
    this.#startReaders();
  }

  /** Newest first, since that is where the present status is. */
  #startReaders(): void {
    this.#waiting.sort((a, b) => ((a.header.date ?? '') < (b.header.date ?? '') ? -1 : 1));
    while (this.#activeReaders < DOCUMENTS_AT_ONCE && this.#waiting.length > 0) {
      const reader = this.#readWaiting();
      // Its failure is met when all readers are awaited.
      reader.catch(() => {});
      this.#readers.push(reader);
    }
  }

  async #readWaiting(): Promise<void> {
    this.#activeReaders += 1;
    try {
      for (let source = this.#waiting.pop(); source; source = this.#waiting.pop()) {
        await this.#readOne(source, false);
        if (this.read.size % SAVE_EVERY === 0) await this.working.save(this.#gleaner.db);
        // Inline text never waits for the network, and would keep timers and other hooks waiting.
        if (this.#waiting.length > 0) await nextTurn();
      }
    } finally {
      this.#activeReaders -= 1;
    }
  }

  async #readOne(source: SourceDocument, ocr: boolean): Promise<void> {
    const { reference } = source.header;
    const { document: known } = this.working.known(reference);
    const shared = inProgress.get(this.#gleaner) ?? new Map<string, Promise<ChartDocument>>();
    inProgress.set(this.#gleaner, shared);
    const key = `${source.fingerprint} ${ocr}`;
    const reading =
      shared.get(key) ?? readDocument(this.#gleaner, source, known, { fhir: this.fhir, ocr });
    shared.set(key, reading);
    const document = await reading;
    shared.delete(key);
    if (document.problem?.code === 'needs-ocr' && !ocr) this.#scans.push(source);
    this.read.set(reference, document);
    const changes = noChanges();
    noteDocument(document, known, changes);
    this.working.apply(changes);
  }

  async #readText(): Promise<void> {
    await this.allListed;
    await Promise.all(this.#unlisted().map((reference) => this.#lookUp(reference)));
    if (this.#hasExclusions()) this.working.noteExclusionsListed();
    await Promise.all(this.#readers);
    await this.working.save(this.#gleaner.db);
  }

  /** Stored items that matter, and that a search which succeeded did not return. */
  #unlisted(): string[] {
    const { stored, queries } = this.#request;
    const facts = stored.facts.filter(
      ({ kind }) => kind !== 'cause-of-death' || 'causesOfDeath' in queries,
    );
    return referencesThatBear({ documents: stored.documents, facts }).filter((reference) => {
      if (this.listed.has(reference)) return false;
      const lists = Object.entries(queries).filter(([, { type }]) =>
        reference.startsWith(`${type}/`),
      );
      return lists.length > 0 && lists.every(([key]) => !this.listings.get(key)?.failure);
    });
  }

  /** Absence from a search is not retraction: only the resource itself can say. */
  async #lookUp(reference: string): Promise<void> {
    const changes = noChanges();
    try {
      this.#take([await this.fhir.read(...splitReference(reference))]);
      const isMoved = !this.listed.has(reference);
      if (isMoved) noteDeletion(this.working.known(reference), changes);
    } catch (error) {
      if (!(error instanceof FhirError)) throw error;
      const isDeleted =
        failedAs(error, 'gone') || (failedAs(error, 'not-found') && !this.#request.isUsersAccess);
      if (isDeleted) noteDeletion(this.working.known(reference), changes);
    }
    this.working.apply(changes);
  }
}
