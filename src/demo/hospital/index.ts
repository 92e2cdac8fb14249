import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { deepClone, OperationOutcomeError, parseSearchRequest, unauthorized } from '@medplum/core';
import express from 'express';
import type { Express } from 'express';
import type { FhirResource } from 'fhir/r4.js';
import { OPEN_ACCESS } from './access.ts';
import { capabilityStatement } from './capabilities.ts';
import { loadDefinitions } from './definitions.ts';
import { FHIR_JSON, sendFhir, sendOutcome } from './outcomes.ts';
import { Repository } from './repository.ts';
import { answerRest } from './rest.ts';
import { findMatches } from './search.ts';
import { Store } from './store.ts';
import type { Stored } from './store.ts';

/** An invented hospital's FHIR server, on loopback and in memory. */
export interface Hospital {
  readonly url: string;
  readonly fhirUrl: string;
  /** For mounting pages beside the FHIR base. */
  readonly app: Express;
  /** Creates or replaces a resource under its own id. Unlike a write by HTTP, it is not validated. */
  save<T extends FhirResource>(resource: T): Promise<T & { id: string }>;
  /** Every match of a query such as "Observation?patient=1", without paging. */
  search<T extends FhirResource = FhirResource>(query: string): Promise<T[]>;
  close(): Promise<void>;
}

export async function startHospital({ port = 0 }: { port?: number } = {}): Promise<Hospital> {
  loadDefinitions();
  const app = express().disable('x-powered-by').disable('etag');
  const server = createServer(app).listen(port, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const fhirUrl = `${url}/fhir`;
  const store = new Store();

  const fhir = express.Router();
  fhir.use(express.json({ type: [FHIR_JSON, 'application/json'], limit: '64mb' }));
  fhir.post('/:type/_search', express.urlencoded());
  fhir.get('/metadata', (_request, response) => {
    sendFhir(response, 200, capabilityStatement(fhirUrl));
  });
  fhir.use((request, response) => {
    if (request.headers.authorization) throw new OperationOutcomeError(unauthorized);
    return answerRest(new Repository(store, OPEN_ACCESS), fhirUrl, request, response);
  });
  app.use('/fhir', fhir, sendOutcome);

  return {
    url,
    fhirUrl,
    app,
    async save<T extends FhirResource>(resource: T) {
      const stored = store.append({ ...resource, id: resource.id ?? randomUUID() } as Stored);
      return deepClone(stored) as T & { id: string };
    },
    async search<T extends FhirResource>(query: string) {
      return deepClone(findMatches(store, parseSearchRequest(query))) as T[];
    },
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
