// Compares a batch of items with the store, and stores and counts what is new in them.
import type { ChartDocument } from '../../clinical/record.ts';
import { isDamagedRecord, isDocumentReference, type ChartItem } from '../../fhir/chart/index.ts';
import { markDamaged, noChanges } from '../../store/changes.ts';
import type { PackedDocument } from '../../store/documents.ts';
import { findByReference, findDemographics } from '../../store/records.ts';
import { addSightings } from '../../store/sightings.ts';
import { bearsOnRecord, compareItem, type Known } from '../reading/compare.ts';
import type { TextAccess } from '../reading/document-text.ts';
import { isOutdated } from '../reading/outdated.ts';
import { damageTo } from './exclusions.ts';
import { readAndSave, type Waiting } from './read-batch.ts';
import type { Run } from './run.ts';

export interface Item extends ChartItem {
  /** In place of `document`, where another thread has read it. */
  readonly reading?: PackedDocument;
}

/** No two items may have the same reference. */
export async function takeItems(
  run: Run,
  items: readonly Item[],
  content: TextAccess['fhir'],
): Promise<void> {
  const { db, models, metrics } = run.gleaner;
  const knownOf = await loadKnown(run, items);
  const changes = noChanges();
  const options = { models, recheck: run.record.isFull, folder: run.folder };
  const waiting: Waiting[] = [];
  const readElsewhere = new Map<string, ChartDocument>();
  for (const item of items) {
    const { reference, reading } = item;
    const known = knownOf(item);
    const source = compareItem(item, known, changes, options);
    if (source) waiting.push({ source, known: known.document });
    if (!reading || isStored(reading.document, known) || isOutdated(item, known, run.folder))
      continue;
    readElsewhere.set(reference, reading.document);
    if (known.document) changes.documents.set(reference, reading.document);
    else changes.added.push(reading);
  }
  metrics.documents.inc({ outcome: 'read' }, readElsewhere.size);
  const readHere = await readAndSave(run, waiting, changes, content);

  const sighted = new Map<string, string>();
  const damaged: string[] = [];
  for (const item of items) {
    const { reference } = item;
    const read = readElsewhere.get(reference) ?? readHere.get(reference);
    const document = read ?? changes.documents.get(reference) ?? knownOf(item).document;
    if (isDocumentReference(reference)) run.countDocument(document, read !== undefined);
    else if (item.isMalformed) run.report(reference, 'The resource is not valid FHIR.');
    const sighting = sightingOf(run, item, document);
    if (sighting) sighted.set(sighting, item.patientId);
    if (isDamagedRecord(item)) damaged.push(item.patientId);
  }
  await addSightings(db, run.record.id, sighted);
  await markDamaged(db, damaged);
}

function isStored({ fingerprint, extractor }: ChartDocument, { document }: Known): boolean {
  return (
    document?.state === 'read' &&
    document.fingerprint === fingerprint &&
    document.extractor === extractor
  );
}

async function loadKnown(
  run: Run,
  items: readonly ChartItem[],
): Promise<(item: ChartItem) => Known> {
  const { db } = run.gleaner;
  const references = items.map(({ reference }) => reference);
  await run.meet(
    items.map(({ patientId }) => patientId),
    references,
  );
  const documents = await findByReference(db, 'documents', references.filter(isDocumentReference));
  const facts = await findByReference(db, 'facts', references.filter(canBeFact));
  const patients = items.filter((item) => item.demographics).map(({ patientId }) => patientId);
  const demographics = await findDemographics(db, patients);
  return (item) => ({
    demographics: item.demographics && demographics.get(item.patientId),
    document: documents.get(item.reference),
    fact: facts.get(item.reference),
  });
}

/** What the run's later steps will ask about. */
function sightingOf(
  run: Run,
  item: ChartItem,
  document: ChartDocument | undefined,
): string | undefined {
  const { reference, patientId, demographics, fact } = item;
  if (isDamagedRecord(item)) return damageTo(patientId);
  const bears = run.looksForDeletions && (fact || (document && bearsOnRecord(document)));
  return demographics || bears ? reference : undefined;
}

function canBeFact(reference: string): boolean {
  return !reference.startsWith('DocumentReference/') && !reference.startsWith('Patient/');
}
