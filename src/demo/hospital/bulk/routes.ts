// Bulk Data's asynchronous exchange: https://hl7.org/fhir/uv/bulkdata/export.html
import { randomUUID } from 'node:crypto';
import {
  badRequest,
  forbidden,
  notFound,
  OperationOutcomeError,
  unauthorized,
} from '@medplum/core';
import type { Group, Resource } from '@medplum/fhirtypes';
import express from 'express';
import type { Request, Response, Router } from 'express';
import { LRUCache } from 'lru-cache';
import type { Authority } from '../auth/authority.ts';
import type { Store } from '../store.ts';
import { mayExport, takeSnapshot, type ExportFile, type ExportRequest } from './snapshot.ts';

interface Job {
  readonly url: string;
  readonly request: string;
  readonly transactionTime: string;
  /** An export that began with a token needs one to the end. */
  readonly requiresAccessToken: boolean;
  readonly files: readonly ExportFile[];
  polled: boolean;
}

function membersOf(store: Store, groupId: string): Set<string> {
  const group = store.current(`Group/${groupId}`) as Group | undefined;
  if (!group) throw new OperationOutcomeError(notFound);
  const members = (group.member ?? []).filter(({ inactive }) => !inactive);
  return new Set(members.map(({ entity }) => entity.reference?.replace('Patient/', '') ?? ''));
}

function manifestOf({ url, request, transactionTime, requiresAccessToken, files }: Job): object {
  const list = (wanted: ExportFile['section']): object[] =>
    files.flatMap(({ section, type, resources }, index) =>
      section === wanted ? [{ type, url: `${url}/${index}`, count: resources.length }] : [],
    );
  const sections = { output: list('output'), deleted: list('deleted'), error: list('error') };
  return { transactionTime, request, requiresAccessToken, ...sections };
}

/** In an export, an attachment's URL must be absolute. */
function toLine(resource: Resource, fhirUrl: string): string {
  const absolute = (key: string, value: unknown): unknown =>
    key === 'url' && typeof value === 'string' && value.startsWith('Binary/')
      ? `${fhirUrl}/${value}`
      : value;
  return `${JSON.stringify(resource, absolute)}\n`;
}

export function bulkRoutes(store: Store, authority: Authority): Router {
  const { fhirUrl } = authority;
  const jobs = new LRUCache<string, Job>({ max: 100 });

  function kickOff(
    request: Request,
    response: Response,
    patients: ExportRequest['patients'],
  ): void {
    const grant = authority.grantOf(request);
    const prefer = request.get('Prefer') ?? '';
    if (!prefer.includes('respond-async')) {
      throw new OperationOutcomeError(badRequest('$export needs "Prefer: respond-async"'));
    }
    const { href, searchParams: parameters } = new URL(fhirUrl + request.url);
    const lenient = prefer.includes('handling=lenient');
    const id = randomUUID();
    const url = `${fhirUrl}/exports/${id}`;
    jobs.set(id, {
      url,
      request: href,
      transactionTime: new Date().toISOString(),
      requiresAccessToken: request.headers.authorization !== undefined,
      files: takeSnapshot(store, { parameters, grant, lenient, patients }),
      polled: false,
    });
    response.status(202).set('Content-Location', url).end();
  }

  function jobOf(request: Request<{ id: string }>): Job {
    const grant = authority.grantOf(request);
    const job = jobs.get(request.params.id);
    if (!job) throw new OperationOutcomeError(notFound);
    if (job.requiresAccessToken && !request.headers.authorization) {
      throw new OperationOutcomeError(unauthorized);
    }
    if (job.files.some(({ section, type }) => section === 'output' && !mayExport(grant, type))) {
      throw new OperationOutcomeError(forbidden);
    }
    return job;
  }

  return express
    .Router()
    .get('/$export', (request, response) => kickOff(request, response, 'system'))
    .get('/Patient/$export', (request, response) => kickOff(request, response, 'all'))
    .get('/Group/:id/$export', (request, response) => {
      kickOff(request, response, membersOf(store, request.params.id));
    })
    .get('/exports/:id', (request, response) => {
      const job = jobOf(request);
      // The files are ready at once, but a client should have to wait as it would anywhere else.
      if (job.polled) response.json(manifestOf(job));
      else response.status(202).set({ 'X-Progress': 'Writing files', 'Retry-After': '1' }).end();
      job.polled = true;
    })
    .delete('/exports/:id', (request, response) => {
      jobOf(request);
      jobs.delete(request.params.id);
      response.status(202).end();
    })
    .get('/exports/:id/:file', (request, response) => {
      const file = jobOf(request).files[Number(request.params.file)];
      if (!file) throw new OperationOutcomeError(notFound);
      const lines = file.resources.map((resource) => toLine(resource, fhirUrl));
      response.type('application/fhir+ndjson').send(lines.join(''));
    });
}
