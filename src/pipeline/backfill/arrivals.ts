// What a resource means for a run. It needs no store and no server, so any thread can work it out.
import type { BundleEntry, FhirResource, Reference } from 'fhir/r4.js';
import type { ChartFact } from '../../clinical/record.ts';
import { interpret, isDocumentReference, type ChartItem } from '../../fhir/chart/index.ts';
import { isResource, warningsIn } from '../../fhir/connection/pages.ts';
import { isResourceId, localReference } from '../../fhir/references.ts';
import { RESOURCE_TYPES } from './lists.ts';

export type Arrival = { line?: number } & (
  | { readonly kind: 'item'; readonly item: ChartItem }
  /** A document that another thread has read. As JSON, it crosses fast and can be stored as it is. */
  | { readonly kind: 'reading'; readonly json: string; readonly fact?: ChartFact }
  | { readonly kind: 'deletion'; readonly reference: string }
  /** About no patient. `problem` says why that is a fault, where it is one. */
  | {
      readonly kind: 'stray';
      readonly name: string;
      readonly isDocument: boolean;
      readonly problem?: string;
    }
  /** Something that should have come is missing. */
  | { readonly kind: 'gap'; readonly problem: string }
);

export function arrivalsOf(
  resource: unknown,
  baseUrl: string | undefined,
  line?: number,
): Arrival[] {
  if (!isResource(resource)) return [{ kind: 'gap', line, problem: 'It is not a FHIR resource.' }];
  if (resource.resourceType === 'OperationOutcome') {
    const codes = Array.isArray(resource.issue) ? warningsIn(resource).join(', ') : 'processing';
    const problem = `The server could not export everything (${codes}).`;
    return codes ? [{ kind: 'gap', line, problem }] : [];
  }
  if (resource.resourceType === 'Bundle') {
    const entries = Array.isArray(resource.entry) ? resource.entry.filter(Boolean) : [];
    return entries.flatMap((entry) => fromEntry(entry, baseUrl, line));
  }
  return fromResource(resource, baseUrl, line);
}

function fromEntry(
  { resource, request }: BundleEntry,
  baseUrl: string | undefined,
  line?: number,
): Arrival[] {
  if (isResource(resource)) return fromResource(resource, baseUrl, line);
  if (request?.method !== 'DELETE' || typeof request.url !== 'string') return [];
  const reference = localReference({ reference: request.url.replace(/^\//, '') }, baseUrl);
  return reference ? [{ kind: 'deletion', line, reference }] : [];
}

function fromResource(
  resource: FhirResource,
  baseUrl: string | undefined,
  line?: number,
): Arrival[] {
  const { resourceType, id } = resource;
  if (!RESOURCE_TYPES.includes(resourceType)) return [];
  const item = interpret(resource, baseUrl);
  if (item) return [{ kind: 'item', line, item }];
  const name = isResourceId(id) ? `${resourceType}/${id}` : resourceType;
  const isDocument = isDocumentReference(`${resourceType}/`);
  return [{ kind: 'stray', line, name, isDocument, problem: whyUnusable(resource, baseUrl) }];
}

/** A resource about a device, a group or nobody is no problem. */
function whyUnusable(resource: FhirResource, baseUrl: string | undefined): string | undefined {
  if (!isResourceId(resource.id)) return 'The resource has no valid id.';
  const { subject } = resource as { subject?: Reference };
  const target = typeof subject?.reference === 'string' && localReference(subject, baseUrl);
  if (!subject || (target && !target.startsWith('Patient/'))) return undefined;
  return 'Its subject is not a reference such as "Patient/123" to a patient of this server.';
}
