// Compares a batch of items with the store, and stores and counts what is new in them.
import type { ChartDocument } from '../../clinical/record.ts';
import { isDocumentReference, type ChartItem } from '../../fhir/chart/index.ts';
import { noChanges } from '../../store/changes.ts';
import { findByReference } from '../../store/records.ts';
import { addSightings } from '../../store/sightings.ts';
import { findDemographics } from '../../store/walks.ts';
import { bearsOnRecord, compareItem, type Known } from '../reading/compare.ts';
import type { TextAccess } from '../reading/document-text.ts';
import { damageTo } from './exclusions.ts';
import { readAndSave, type Waiting } from './read-batch.ts';
import { isReadItem, newerReading, type ReadItem } from './readings.ts';
import type { Run } from './run.ts';

/** No two items may have the same reference. */
export async function takeItems(
  run: Run,
  items: readonly ChartItem[],
  content: TextAccess['fhir'],
): Promise<void> {
  const { db, models, metrics } = run.gleaner;
  const knownOf = await loadKnown(run, items);
  const changes = noChanges();
  const options = { models, recheck: run.record.isFull, folder: run.folder };
  const waiting: Waiting[] = [];
  const added: ReadItem[] = [];
  const others: ChartItem[] = [];
  for (const item of items) {
    const known = knownOf(item);
    const source = compareItem(item, known, changes, options);
    if (isReadItem(item) && !known.document) {
      added.push(item);
      continue;
    }
    others.push(item);
    if (source) waiting.push({ source, known: known.document });
    const reading = isReadItem(item) && newerReading(item, known, options.folder);
    if (reading) waiting.push({ reading, known: known.document });
  }
  changes.added.push(...added);
  const readElsewhere = added.length + waiting.filter((each) => 'reading' in each).length;
  metrics.documents.inc({ outcome: 'read' }, readElsewhere);
  const read = await readAndSave(run, waiting, changes, content);

  const sighted: string[] = [];
  for (const item of added) {
    run.countReading(item);
    if (run.looksForDeletions && (item.fact || item.findings > 0)) sighted.push(item.reference);
  }
  for (const item of others) {
    const { reference } = item;
    const document =
      read.get(reference) ?? changes.documents.get(reference) ?? knownOf(item).document;
    if (isDocumentReference(reference)) run.countDocument(document, read.has(reference));
    else if (item.isMalformed) run.report(reference, 'The resource is not valid FHIR.');
    sighted.push(...sightingsOf(run, item, document));
  }
  await addSightings(db, run.record.id, sighted);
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
function sightingsOf(run: Run, item: ChartItem, document: ChartDocument | undefined): string[] {
  const { reference, patientId, demographics, fact, isMalformed } = item;
  if (isMalformed && !reference.startsWith('DocumentReference/')) return [damageTo(patientId)];
  const bears = run.looksForDeletions && (fact || (document && bearsOnRecord(document)));
  return demographics || bears ? [reference] : [];
}

function canBeFact(reference: string): boolean {
  return !reference.startsWith('DocumentReference/') && !reference.startsWith('Patient/');
}
