// Resources of many patients, a batch at a time, through the steps that a hook takes for one.
import type { FhirResource } from 'fhir/r4.js';
import type { ChartDocument } from '../../clinical/record.ts';
import { isDocumentReference } from '../../fhir/chart/index.ts';
import type { TextAccess } from '../reading/document-text.ts';
import { arrivalsOf, type Arrival } from './arrivals.ts';
import { takeDeletions } from './deletions.ts';
import { giveWay } from './flow.ts';
import { takeItems, type Item } from './items.ts';
import { EXCLUDING_TYPES } from './lists.ts';
import type { Run } from './run.ts';

export interface Origin {
  /** The search, or the type of file, that a gap leaves incomplete. */
  readonly list: string;
  /** The file that line numbers refer to. */
  readonly name?: string;
  /** Where attachments come from, if not from the server. */
  readonly content?: TextAccess['fhir'];
}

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
  const items: Item[] = [];
  const deleted: string[] = [];
  for (const arrival of arrivals) {
    if (arrival.kind === 'item') items.push(arrival.item);
    if (arrival.kind === 'reading') items.push(itemOf(arrival));
    if (arrival.kind === 'deletion') deleted.push(arrival.reference);
  }
  noteTypes(run, items);
  const newest = newestCopies(items);
  await takeItems(run, [...newest.values()], origin.content ?? run.fhir);
  await takeDeletions(run, deleted);
  for (const item of items) {
    const isRepeat = newest.get(item.reference) !== item;
    if (isRepeat && isDocumentReference(item.reference)) run.countDocument(undefined, false);
  }
  for (const arrival of arrivals) {
    if (arrival.kind !== 'gap' && arrival.kind !== 'stray') continue;
    const place = arrival.line === undefined ? undefined : `${origin.name}:${arrival.line}`;
    if (arrival.kind === 'gap') run.reportGap(origin.list, place ?? origin.list, arrival.problem);
    else if (arrival.problem) run.report(place ?? arrival.name, arrival.problem);
    if (arrival.kind === 'stray' && arrival.isDocument) run.countDocument(undefined, false);
  }
}

function itemOf({ json, fact }: Extract<Arrival, { kind: 'reading' }>): Item {
  const document = JSON.parse(json) as ChartDocument;
  const { reference, patientId, updatedAt } = document;
  return { reference, patientId, updatedAt, fact, reading: { document, json } };
}

function noteTypes(run: Run, items: readonly Item[]): void {
  for (const type of EXCLUDING_TYPES) {
    const prefix = `${type}/`;
    if (items.some(({ reference }) => reference.startsWith(prefix))) run.noteType(type);
  }
}

/** Of a resource that comes twice, the later copy stands, unless it says that it is older. */
function newestCopies(items: readonly Item[]): Map<string, Item> {
  const newest = new Map<string, Item>();
  for (const item of items) {
    const earlier = newest.get(item.reference)?.updatedAt ?? '';
    if (earlier <= (item.updatedAt ?? earlier)) newest.set(item.reference, item);
  }
  return newest;
}
