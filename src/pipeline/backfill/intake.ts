// Resources of many patients, a batch at a time, through the steps that a hook takes for one.
import type { FhirResource } from 'fhir/r4.js';
import { isDocumentReference } from '../../fhir/chart/index.ts';
import { noChanges } from '../../store/changes.ts';
import { findByReference } from '../../store/records.ts';
import { addSightings } from '../../store/sightings.ts';
import { findDemographics } from '../../store/walks.ts';
import { bearsOnRecord, compareItem } from '../reading/compare.ts';
import type { TextAccess } from '../reading/document-text.ts';
import { arrivalsOf, type Arrival } from './arrivals.ts';
import { takeDeletions } from './deletions.ts';
import { giveWay } from './flow.ts';
import { readAndSave } from './read-batch.ts';
import type { Run } from './run.ts';

export interface Origin {
  /** The cursor that a gap holds back. */
  readonly list: string;
  /** The file that line numbers refer to. */
  readonly name?: string;
  /** Where attachments come from, if not from the server. */
  readonly content?: TextAccess['fhir'];
}

type ItemArrival = Extract<Arrival, { kind: 'item' }>;

export async function takeResources(
  run: Run,
  resources: readonly FhirResource[],
  list: string,
): Promise<void> {
  const arrivals: Arrival[] = [];
  for (const resource of resources) {
    await giveWay();
    arrivals.push(...arrivalsOf(resource, run.fhir?.baseUrl));
  }
  await takeIn(run, arrivals, { list });
}

/** When it resolves, all that the arrivals change is stored and counted. */
export async function takeIn(
  run: Run,
  arrivals: readonly Arrival[],
  origin: Origin,
): Promise<void> {
  const items = arrivals.filter((arrival) => arrival.kind === 'item');
  const newest = newestCopies(items);
  await takeItems(run, [...newest.values()], origin);
  await takeDeletions(
    run,
    arrivals.flatMap((each) => (each.kind === 'deletion' ? each.reference : [])),
  );
  for (const arrival of arrivals) {
    const place = arrival.line === undefined ? undefined : `${origin.name}:${arrival.line}`;
    if (arrival.kind === 'gap') run.reportGap(origin.list, place ?? origin.list, arrival.problem);
    if (arrival.kind === 'stray' && arrival.problem)
      run.report(place ?? arrival.name, arrival.problem);
    const isSkipped =
      arrival.kind === 'item'
        ? newest.get(arrival.item.reference) !== arrival && arrival.item.document !== undefined
        : arrival.kind === 'stray' && arrival.isDocument;
    if (isSkipped) run.countDocument(undefined, false);
  }
}

/** Of a resource that comes twice, the later copy stands, unless it says that it is older. */
function newestCopies(arrivals: readonly ItemArrival[]): Map<string, ItemArrival> {
  const newest = new Map<string, ItemArrival>();
  for (const arrival of arrivals) {
    const { reference, document } = arrival.item;
    const earlier = newest.get(reference)?.item.document?.header.updatedAt ?? '';
    if (earlier <= (document?.header.updatedAt ?? earlier)) newest.set(reference, arrival);
  }
  return newest;
}

async function takeItems(
  run: Run,
  arrivals: readonly ItemArrival[],
  origin: Origin,
): Promise<void> {
  const { db, models } = run.gleaner;
  const items = arrivals.map(({ item }) => item);
  const references = items.map(({ reference }) => reference);
  await run.meet(
    items.map(({ patientId }) => patientId),
    references,
  );
  const documents = await findByReference(db, 'documents', references.filter(isDocumentReference));
  const facts = await findByReference(db, 'facts', references.filter(canBeFact));
  const patients = items.filter((item) => item.demographics).map(({ patientId }) => patientId);
  const demographics = await findDemographics(db, patients);

  const changes = noChanges();
  const options = { models, recheck: run.record.isFull };
  const waiting = arrivals.flatMap(({ item, reading }) => {
    const known = {
      demographics: demographics.get(item.patientId),
      document: documents.get(item.reference),
      fact: facts.get(item.reference),
    };
    const source = compareItem(item, known, changes, options);
    return source ? { source, known: known.document, reading } : [];
  });
  const settled = new Map(changes.documents);
  const read = await readAndSave(run, waiting, changes, origin.content ?? run.fhir);

  const sighted: string[] = [];
  for (const { reference, demographics: isPatient, fact, isMalformed } of items) {
    const document = read.get(reference) ?? settled.get(reference) ?? documents.get(reference);
    if (isDocumentReference(reference)) run.countDocument(document, read.has(reference));
    else if (isMalformed) run.report(reference, 'The resource is not valid FHIR.');
    if (isPatient || fact || (document && bearsOnRecord(document))) sighted.push(reference);
  }
  if (run.looksForDeletions) await addSightings(db, sighted);
}

function canBeFact(reference: string): boolean {
  return !reference.startsWith('DocumentReference/') && !reference.startsWith('Patient/');
}
