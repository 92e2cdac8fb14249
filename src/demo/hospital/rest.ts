import { badRequest, getStatus, isOk, OperationOutcomeError } from '@medplum/core';
import { FhirRouter, makeSimpleRequest } from '@medplum/fhir-router';
import type { HttpMethod } from '@medplum/fhir-router';
import type { Bundle, BundleEntry, Resource } from '@medplum/fhirtypes';
import type { Request, Response } from 'express';
import { FHIR_JSON, sendFhir } from './outcomes.ts';
import type { Repository } from './repository.ts';

const router = new FhirRouter();

interface Interaction {
  readonly method: string;
  /** Relative to the FHIR base, with any query. */
  readonly url: string;
  readonly headers?: Request['headers'];
  readonly body?: unknown;
}

interface Result {
  readonly status: number;
  readonly resource: Resource;
}

function etagOf(resource: Resource): string {
  return `W/"${resource.meta?.versionId}"`;
}

function locationOf(resource: Resource): string {
  return `${resource.resourceType}/${resource.id}/_history/${resource.meta?.versionId}`;
}

function withLinks(bundle: Bundle, fhirUrl: string, query: string): Bundle {
  const self = new URL(`${fhirUrl}/${query}`);
  const next = new URL(self);
  const shown = bundle.entry?.length ?? 0;
  const end = Number(self.searchParams.get('_offset')) + shown;
  next.searchParams.set('_offset', String(end));
  const hasNext = shown > 0 && end < (bundle.total ?? 0);
  return {
    ...bundle,
    link: [
      { relation: 'self', url: self.href },
      ...(hasNext ? [{ relation: 'next', url: next.href }] : []),
    ],
    entry: bundle.entry?.map(({ resource }) => ({
      fullUrl: `${fhirUrl}/${resource?.resourceType}/${resource?.id}`,
      resource,
      search: { mode: 'match' },
    })),
  };
}

function withVersion(entry: BundleEntry): BundleEntry {
  const { resource, response } = entry;
  if (!resource?.meta || !response) return entry;
  const { status } = response;
  return { resource, response: { status, location: locationOf(resource), etag: etagOf(resource) } };
}

/** Medplum runs a transaction as a batch, so a failed entry undoes the others here. */
function settleTransaction(repository: Repository, bundle: Bundle): void {
  const outcomes = (bundle.entry ?? []).map(({ response }) => response?.outcome);
  const failure = repository.wroteTwice()
    ? badRequest('Two entries of the transaction write the same resource')
    : outcomes.find((outcome) => outcome && !isOk(outcome));
  if (!failure) return;
  repository.rollBack();
  throw new OperationOutcomeError(failure);
}

/** Runs one REST interaction through Medplum's router, and throws its outcome if it fails. */
export async function interact(
  repository: Repository,
  fhirUrl: string,
  { method, url, headers, body }: Interaction,
): Promise<Result> {
  const request = { ...makeSimpleRequest(method as HttpMethod, url, body), headers };
  const [outcome, resource = outcome] = await router.handleRequest(request, repository);
  if (!isOk(outcome)) throw new OperationOutcomeError(outcome);

  const createdByUpdate = method === 'PUT' && resource.meta?.versionId === '1';
  const status = createdByUpdate ? 201 : getStatus(outcome);
  if (resource.resourceType !== 'Bundle' || resource.id) return { status, resource };
  if (resource.type === 'searchset') {
    const form =
      method === 'POST' ? new URLSearchParams(body as Record<string, string>) : undefined;
    const query = form ? `${request.params.resourceType}?${form.toString()}` : url;
    return { status, resource: withLinks(resource, fhirUrl, query) };
  }
  if (resource.type === 'transaction-response') settleTransaction(repository, resource);
  return { status, resource: { ...resource, entry: resource.entry?.map(withVersion) } };
}

export async function answerRest(
  repository: Repository,
  fhirUrl: string,
  request: Request,
  response: Response,
): Promise<void> {
  const { method, headers, body } = request;
  const writes = method === 'POST' || method === 'PUT';
  if (writes && body === undefined) {
    throw new OperationOutcomeError(badRequest(`Send a body with Content-Type ${FHIR_JSON}`));
  }
  const url = request.url.slice(1);
  const { status, resource } = await interact(repository, fhirUrl, { method, url, headers, body });

  if (resource.meta?.versionId) {
    response.set('ETag', etagOf(resource));
    if (writes) response.location(`${fhirUrl}/${locationOf(resource)}`);
  }
  const wantsResource = writes || /\b(fhir\+)?json\b/.test(headers.accept ?? '');
  if (resource.resourceType === 'Binary' && !wantsResource) {
    // Express's own setters would add a charset that the bytes may not have.
    response.setHeader('Content-Type', resource.contentType);
    response.set('Content-Security-Policy', 'sandbox');
    response.end(Buffer.from(resource.data ?? '', 'base64'));
    return;
  }
  sendFhir(response, status, resource);
}
