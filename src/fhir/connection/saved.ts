import type { BundleEntry } from 'fhir/r4.js';
import type { Saved } from '../client.ts';
import { FhirError } from '../errors.ts';
import { jsonOf, type Reply } from './http.ts';
import { isResource } from './pages.ts';

interface Receipt {
  readonly location?: unknown;
  readonly etag?: unknown;
  readonly resource?: unknown;
}

const LOCATION = /(?:^|\/)(?<type>[A-Z]\w+)\/(?<id>[^/]+)(?:\/_history\/(?<version>[^/]+))?\/?$/;
const ETAG = /^(?:W\/)?"([^"]+)"$/;

/** Oracle answers with headers alone; others send the resource, or an OperationOutcome. */
export function savedFrom(reply: Reply, type: string, knownId?: string): Saved {
  const receipt = {
    location: reply.headers.get('location') ?? reply.headers.get('content-location'),
    etag: reply.headers.get('etag'),
    resource: jsonOf(reply),
  };
  const isWebPage = /html/i.test(reply.headers.get('content-type') ?? '') && reply.bytes.length > 0;
  // Neither a gateway's page nor a 200 that reports an error shows that an update was saved.
  return readReceipt(
    receipt,
    type,
    isWebPage || reportsError(receipt.resource) ? undefined : knownId,
  );
}

export function savedEntries(reply: Reply, sent: readonly BundleEntry[]): Saved[] {
  const bundle = jsonOf(reply);
  const entries =
    isResource(bundle) && bundle.resourceType === 'Bundle' ? (bundle.entry ?? []) : [];
  if (!Array.isArray(entries) || entries.length !== sent.length) {
    throw new FhirError('uncertain', 'The reply to a transaction does not match its entries.');
  }
  return sent.map(({ request, resource }, index) => {
    const answer = entries[index];
    if (!String(answer?.response?.status).startsWith('2')) {
      throw new FhirError('uncertain', 'The server carried out only part of a transaction.');
    }
    const written = isResource(resource) ? resource : undefined;
    const knownId = request?.method === 'PUT' ? written?.id : undefined;
    const receipt = { ...answer?.response, resource: answer?.resource };
    return readReceipt(receipt, written?.resourceType, knownId);
  });
}

function readReceipt(receipt: Receipt, type: string | undefined, knownId?: string): Saved {
  const { location, etag, resource } = receipt;
  const body = isResource(resource) && resource.resourceType === type ? resource : undefined;
  const path = typeof location === 'string' ? location.split(/[?#]/)[0] : undefined;
  const parts = LOCATION.exec(path ?? '')?.groups;
  const named = parts?.type === type ? parts : undefined;
  const id = body?.id ?? named?.id ?? knownId;
  if (typeof id !== 'string' || id === '') {
    throw new FhirError('uncertain', 'The server did not say what it had saved.');
  }
  const tagged = typeof etag === 'string' ? ETAG.exec(etag)?.[1] : undefined;
  // A proxy or web framework may put a hash of the body in the ETag, so a body outranks it.
  const versionId = body?.meta?.versionId ?? named?.version ?? (body ? undefined : tagged);
  return versionId === undefined ? { id } : { id, versionId };
}

function reportsError(body: unknown): boolean {
  if (!isResource(body) || body.resourceType !== 'OperationOutcome') return false;
  const issues = Array.isArray(body.issue) ? body.issue : [];
  return issues.some((issue) => issue?.severity === 'error' || issue?.severity === 'fatal');
}
