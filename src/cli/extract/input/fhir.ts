import type { Binary, Bundle, DiagnosticReport, DocumentReference, FhirResource } from 'fhir/r4.js';
import { firstDay } from '../../../clinical/calendar.ts';
import { fromDiagnosticReport, fromDocumentReference } from '../../../fhir/chart/documents.ts';
import type { SourceDocument } from '../../../fhir/chart/documents.ts';
import { FhirError } from '../../../fhir/errors.ts';
import { localReference, patientIdOf } from '../../../fhir/references.ts';
import {
  documentText,
  fromBase64,
  type TextAccess,
} from '../../../pipeline/reading/document-text.ts';
import type { Item } from '../item.ts';
import type { Context } from './context.ts';

type Place = Pick<Item, 'file' | 'line'>;
type Document = DocumentReference | DiagnosticReport;
/** The resources of one file or line, by full URL and by "Type/id". */
type Index = Map<string, FhirResource>;

const MALFORMED = 'The resource is not valid FHIR R4.';
const ELSEWHERE =
  'The text is in another resource or on a server. Put it in one Bundle with the document, or use gleaner backfill.';
const SKIPPED = { draft: 'It is a draft.', withdrawn: 'It was replaced or retracted.' } as const;

/** An item for each DocumentReference and DiagnosticReport. Nothing is fetched. */
export async function readResource(json: object, place: Place, context: Context): Promise<Item[]> {
  const index = new Map<string, FhirResource>();
  const documents = guarded(() => collect(json as FhirResource, index));
  if (!documents) return [{ ...place, problem: MALFORMED }];
  const sources = documents.map((document) => guarded(() => toSource(document, index)));
  const replaced = new Set(sources.flatMap((source) => source?.header.replaces ?? []));

  const items: Item[] = [];
  for (const [at, document] of documents.entries()) {
    const source = sources[at];
    const id = document.id === undefined ? undefined : `${document.resourceType}/${document.id}`;
    const standing = id && replaced.has(id) ? 'withdrawn' : source?.standing;
    if (!source || !standing) items.push({ ...place, id, problem: MALFORMED });
    else if (standing !== 'filed') items.push({ ...place, id, skipped: SKIPPED[standing] });
    else
      items.push({
        ...place,
        id,
        ...(await read(source, accessTo(index, document, context), context)),
      });
  }
  return items;
}

async function read(
  source: SourceDocument,
  access: TextAccess,
  { options }: Context,
): Promise<Omit<Item, 'file'>> {
  const { header } = source;
  const { text, path, failure } = await documentText(source, access).catch((error: unknown) => {
    if (!(error instanceof TypeError)) throw error;
    return { text: '', path: undefined, failure: new FhirError('malformed', MALFORMED) };
  });
  const resource = { ...header, date: header.date ?? options.date, textPath: path };
  // As in the service, a part that is missing does not void the parts that were read.
  const problem = failure?.message;
  if (text === '') {
    const isPanel = !problem && header.reference.startsWith('DiagnosticReport/');
    return isPanel
      ? { skipped: 'The report has no text.' }
      : { resource, problem: problem ?? 'The document has no attachment.' };
  }
  const date = resource.date && firstDay(resource.date);
  return { resource, problem, source: { text, date, kind: header.kind ?? options.kind } };
}

function collect(root: FhirResource, index: Index): Document[] {
  const documents: Document[] = [];
  const entries: NonNullable<Bundle['entry']> = [{ resource: root }];
  // The list grows as Bundles inside Bundles are opened.
  for (const { resource, fullUrl } of entries) {
    const each = resource as FhirResource | undefined;
    if (!each) continue;
    if (fullUrl) index.set(fullUrl, each);
    index.set(`${each.resourceType}/${each.id}`, each);
    if (each.resourceType === 'Bundle') for (const entry of each.entry ?? []) entries.push(entry);
    if (each.resourceType === 'DocumentReference' || each.resourceType === 'DiagnosticReport') {
      documents.push(each);
    }
  }
  return documents;
}

function toSource(document: Document, index: Index): SourceDocument {
  const local = withLocalReferences(document, index);
  const patientId = patientIdOf(local.subject, undefined) ?? '';
  return local.resourceType === 'DocumentReference'
    ? fromDocumentReference(local, patientId, undefined)
    : fromDiagnosticReport(local, patientId, undefined);
}

/** A transaction's entries point at one another by "urn:uuid:…". */
function withLocalReferences<Resource>(resource: Resource, index: Index): Resource {
  if (index.size === 1) return resource;
  return JSON.parse(JSON.stringify(resource), (key, value: unknown) => {
    const target = key === 'reference' && typeof value === 'string' && index.get(value);
    if (!target) return value;
    if (target.id === undefined) {
      target.id = value.slice(value.search(/[^:/]*$/));
      index.set(`${target.resourceType}/${target.id}`, target);
    }
    return `${target.resourceType}/${target.id}`;
  }) as Resource;
}

/** Stands in for the server, with what the file itself holds. */
function accessTo(index: Index, document: Document, { reader, options }: Context): TextAccess {
  function find(reference: string): FhirResource {
    const found =
      document.contained?.find(({ id }) => reference === `#${id}`) ??
      index.get(reference) ??
      index.get(localReference({ reference }, undefined) ?? '');
    if (!found) throw new FhirError('not-found', ELSEWHERE);
    return found as FhirResource;
  }
  const fhir = {
    baseUrl: '',
    read: async (type: string, id: string) => withLocalReferences(find(`${type}/${id}`), index),
    async download(url: string, declared?: string) {
      const { data = '', contentType } = find(url) as Binary;
      return { bytes: fromBase64(data), contentType: declared ?? contentType };
    },
  };
  return { reader, ocr: options.ocr, fhir };
}

/** Resources are not validated: an element of the wrong type lands here. */
function guarded<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof TypeError) return undefined;
    throw error;
  }
}
