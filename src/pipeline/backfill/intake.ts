// Resources of many patients, a batch at a time, through the steps that a hook takes for one.
import type { FhirResource, Reference } from 'fhir/r4.js';
import type { ChartDocument } from '../../clinical/record.ts';
import type { SourceDocument } from '../../fhir/chart/documents.ts';
import { interpret, isDocumentReference, type ChartItem } from '../../fhir/chart/index.ts';
import { isResourceId, localReference } from '../../fhir/references.ts';
import { countChanges, noChanges, saveChanges, type Changes } from '../../store/changes.ts';
import { findByReference } from '../../store/records.ts';
import { addSightings } from '../../store/sightings.ts';
import { findDemographics } from '../../store/walks.ts';
import { bearsOnRecord, compareItem, noteDocument } from '../reading/compare.ts';
import type { TextAccess } from '../reading/document-text.ts';
import { readDocument } from '../reading/read-document.ts';
import { giveWay } from './flow.ts';
import { RESOURCE_TYPES } from './lists.ts';
import type { Run } from './run.ts';

export interface IntakeOptions {
  /** Notes what was listed, so that a later step can look for what was not. */
  readonly sight?: boolean;
  /** Where attachments come from, if not from the server. */
  readonly content?: TextAccess['fhir'];
  /** Names the resource at an index in a problem, where its reference cannot. */
  readonly placeOf?: (index: number) => string;
}

/** A batch of scans takes minutes, and a kill should not lose them all. */
const SAVE_EVERY_MS = 5000;
/**
 * A source lists a patient's documents far apart, and a chart written from some of them would
 * have to be corrected. So other processes leave the writing to the run, unless it is abandoned.
 */
const WRITE_BACK_HOLD_MS = 86_400_000;

/** When it resolves, all that the resources change is stored and counted. */
export async function takeIn(
  run: Run,
  resources: readonly FhirResource[],
  { sight, content = run.fhir, placeOf }: IntakeOptions = {},
): Promise<void> {
  const { db, models } = run.gleaner;
  const items = await interpretAll(run, resources, placeOf);
  const references = items.map(({ reference }) => reference);
  const patientIds = items.flatMap((item) => (item.demographics ? item.patientId : []));
  if (run.isDry)
    await run.meet(
      items.map(({ patientId }) => patientId),
      references,
    );
  const documents = await findByReference(db, 'documents', references.filter(isDocumentReference));
  const facts = await findByReference(db, 'facts', references.filter(canBeFact));
  const demographics = await findDemographics(db, patientIds);

  const changes = noChanges();
  const options = { models, recheck: run.record.isFull };
  const sources = items.flatMap((item) => {
    const known = {
      demographics: demographics.get(item.patientId),
      document: documents.get(item.reference),
      fact: facts.get(item.reference),
    };
    return compareItem(item, known, changes, options) ?? [];
  });
  const settled = new Map(changes.documents);
  const read = await readAndSave(run, { sources, documents, changes, content });

  const sighted: string[] = [];
  for (const { reference, demographics: isPatient, fact, isMalformed } of items) {
    const document = read.get(reference) ?? settled.get(reference) ?? documents.get(reference);
    if (isDocumentReference(reference)) run.countDocument(document, read.has(reference));
    else if (isMalformed) run.report(reference, 'The resource is not valid FHIR.');
    if (sight && (isPatient || fact || (document && bearsOnRecord(document)))) {
      sighted.push(reference);
    }
  }
  await addSightings(db, sighted);
}

export async function store(run: Run, changes: Changes): Promise<void> {
  const { db, settings } = run.gleaner;
  const holdMs = run.fhir && settings.writeBack ? WRITE_BACK_HOLD_MS : undefined;
  if (countChanges(changes) > 0) await saveChanges(db, changes, holdMs);
}

/** Of a resource that comes twice, only the newer copy is kept. */
async function interpretAll(
  run: Run,
  resources: readonly FhirResource[],
  placeOf: IntakeOptions['placeOf'],
): Promise<ChartItem[]> {
  const baseUrl = run.fhir?.baseUrl;
  const items = new Map<string, ChartItem>();
  for (const [index, resource] of resources.entries()) {
    const { resourceType } = resource;
    if (!RESOURCE_TYPES.includes(resourceType)) continue;
    await giveWay();
    const item = interpret(resource, baseUrl);
    const earlier = item && items.get(item.reference);
    if (item && !(earlier && isNewer(earlier, item))) items.set(item.reference, item);
    if (item && !earlier) continue;
    if (isDocumentReference(`${resourceType}/`)) run.countDocument(undefined, false);
    const problem = item ? undefined : whyUnusable(resource, baseUrl);
    const name = isResourceId(resource.id) ? `${resourceType}/${resource.id}` : resourceType;
    if (problem) run.report(placeOf?.(index) ?? name, problem);
  }
  return [...items.values()];
}

function isNewer(a: ChartItem, b: ChartItem): boolean {
  return (a.document?.header.updatedAt ?? '') > (b.document?.header.updatedAt ?? '9999');
}

/** A resource about a device, a group or nobody is no problem. */
function whyUnusable(resource: FhirResource, baseUrl: string | undefined): string | undefined {
  if (!isResourceId(resource.id)) return 'The resource has no valid id.';
  const { subject } = resource as { subject?: Reference };
  const target = typeof subject?.reference === 'string' && localReference(subject, baseUrl);
  if (!subject || (target && !target.startsWith('Patient/'))) return undefined;
  return 'Its subject is not a reference such as "Patient/123" to a patient of this server.';
}

function canBeFact(reference: string): boolean {
  return !reference.startsWith('DocumentReference/') && !reference.startsWith('Patient/');
}

interface Reading {
  readonly sources: readonly SourceDocument[];
  readonly documents: ReadonlyMap<string, ChartDocument>;
  readonly changes: Changes;
  readonly content: TextAccess['fhir'];
}

async function readAndSave(run: Run, reading: Reading): Promise<Map<string, ChartDocument>> {
  const read = new Map<string, ChartDocument>();
  const waiting = reading.sources.values();
  const access = { fhir: reading.content, ocr: true };
  let unsaved = reading.changes;
  let savedAt = performance.now();

  function save(): Promise<void> {
    const changes = unsaved;
    unsaved = noChanges();
    savedAt = performance.now();
    return store(run, changes);
  }

  async function readWaiting(): Promise<void> {
    for (const source of waiting) {
      await giveWay();
      run.assertGoingOn();
      const known = reading.documents.get(source.header.reference);
      const document = await readDocument(run.gleaner, source, known, access);
      // A shutdown may be what made it fail.
      run.assertGoingOn();
      read.set(document.reference, document);
      noteDocument(document, known, unsaved);
      if (performance.now() - savedAt > SAVE_EVERY_MS) await save();
    }
  }

  const outcomes = await Promise.allSettled(
    Array.from({ length: run.requestsAtOnce }, readWaiting),
  );
  const failure = outcomes.find((outcome) => outcome.status === 'rejected');
  if (failure) throw failure.reason;
  await save();
  return read;
}
