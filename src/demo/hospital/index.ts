import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { deepClone, parseSearchRequest } from '@medplum/core';
import cors from 'cors';
import express from 'express';
import type { Express, Router } from 'express';
import type { FhirResource } from 'fhir/r4.js';
import { Authority, SECONDS, type Client, type Launch } from './auth/authority.ts';
import { authRoutes } from './auth/routes.ts';
import { bulkRoutes } from './bulk/routes.ts';
import { capabilityStatement } from './capabilities.ts';
import { loadDefinitions } from './definitions.ts';
import { buildHookRequest, type HookContext, type HookRequest, type HookService } from './hooks.ts';
import { FHIR_JSON, sendFhir, sendOutcome } from './outcomes.ts';
import { Repository } from './repository.ts';
import { answerRest } from './rest.ts';
import { findMatches } from './search.ts';
import { Store, type Stored } from './store.ts';

/** An invented hospital's FHIR and authorisation servers, on loopback and in memory. */
export interface Hospital {
  /** Also the issuer of its id tokens and hook tokens. */
  readonly url: string;
  readonly fhirUrl: string;
  readonly jwksUrl: string;
  /** For mounting pages beside the FHIR base. */
  readonly app: Express;
  /** Creates or replaces a resource under its own id. Unlike a write by HTTP, it is not validated. */
  save<T extends FhirResource>(resource: T): Promise<T & { id: string }>;
  /** Every match of a query such as "Observation?patient=1", without paging. */
  search<T extends FhirResource = FhirResource>(query: string): Promise<T[]>;
  registerClient(client: Client): void;
  /** The `launch` value of a SMART EHR launch, whose `iss` is `fhirUrl`. */
  createLaunch(launch: Launch): string;
  /** The bearer token for one call to a CDS service, whose full URL is the audience. */
  signHookToken(audience: string): Promise<string>;
  /** The body that an EHR would post, with the prefetch filled and a token for that patient. */
  hookRequest(
    service: HookService,
    patientId: string,
    extraContext?: HookContext,
  ): Promise<HookRequest>;
  close(): Promise<void>;
}

const EXPOSED_HEADERS = ['ETag', 'Location', 'Content-Location', 'Retry-After', 'X-Progress'];

function fhirRoutes(store: Store, authority: Authority): Router {
  const { fhirUrl } = authority;
  return express
    .Router()
    .get('/metadata', (_request, response) => sendFhir(response, 200, capabilityStatement(fhirUrl)))
    .use(bulkRoutes(store, authority))
    .use(express.json({ type: [FHIR_JSON, 'application/json'], limit: '64mb' }))
    .post('/:type/_search', express.urlencoded())
    .use((request, response) => {
      const repository = new Repository(store, authority.grantOf(request));
      return answerRest(repository, fhirUrl, request, response);
    })
    .use(sendOutcome);
}

export async function startHospital({ port = 0 }: { port?: number } = {}): Promise<Hospital> {
  loadDefinitions();
  const app = express().disable('x-powered-by').disable('etag');
  const server = createServer(app).listen(port, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const fhirUrl = `${url}/fhir`;
  const store = new Store();
  const authority = new Authority(url, fhirUrl);

  app.use(
    ['/fhir', '/auth/token', '/.well-known'],
    cors((_request, done) => {
      done(null, { origin: authority.clientOrigins(), exposedHeaders: EXPOSED_HEADERS });
    }),
  );
  app.use(authRoutes(authority));
  app.use('/fhir', fhirRoutes(store, authority));

  return {
    url,
    fhirUrl,
    jwksUrl: authority.jwksUrl,
    app,
    async save<T extends FhirResource>(resource: T) {
      const stored = store.append({ ...resource, id: resource.id ?? randomUUID() } as Stored);
      return deepClone(stored) as T & { id: string };
    },
    async search<T extends FhirResource>(query: string) {
      return deepClone(findMatches(store, parseSearchRequest(query))) as T[];
    },
    registerClient(client) {
      authority.clients.set(client.clientId, client);
    },
    createLaunch: (launch) => authority.launches.issue(launch, SECONDS.launch),
    signHookToken: (aud) => authority.keys.sign('ES384', { iss: url, aud }, '5m'),
    hookRequest: (service, patientId, extraContext) =>
      buildHookRequest(store, authority, service, patientId, extraContext),
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
