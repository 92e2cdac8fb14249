// The real service on loopback, and an EHR's side of the conversation.
import { randomUUID } from 'node:crypto';
import type { FhirResource, Observation } from 'fhir/r4.js';
import { isOwnObservation } from '../../src/fhir/observations/identity.ts';
import { createLogger } from '../../src/runtime/log.ts';
import { loadSettings } from '../../src/runtime/settings.ts';
import type { Card } from '../../src/server/cards/card.ts';
import { startServer } from '../../src/server/start.ts';
import { findStatus } from '../../src/store/records.ts';
import { patient } from './chart.ts';
import { startPlainFhirServer } from './plain-fhir-server.ts';
import { until } from './until.ts';

export type TestService = Awaited<ReturnType<typeof startService>>;

/** The deadline is long unless a test sets it, so that a busy machine changes no answer. */
export async function startService(fhirUrl: string, env: Record<string, string> = {}) {
  const logged: string[] = [];
  const settings = loadSettings({
    GLEANER_FHIR_URL: fhirUrl,
    GLEANER_DATABASE_URL: ':memory:',
    GLEANER_PORT: '0',
    GLEANER_HOOK_DEADLINE_MS: '20000',
    ...env,
  });
  const server = await startServer(settings, {
    requiresAuth: settings.trustedIssuers.length > 0,
    log: createLogger('trace', { write: (line) => logged.push(line) }),
  });

  async function post(path: string, body: unknown, headers = {}) {
    const reply = await fetch(`${server.url}/cds-services/${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    const text = await reply.text();
    return { status: reply.status, body: text && JSON.parse(text) };
  }

  const hook = (patientId: string, extra = {}, service = 'lung-screening') =>
    post(service, hookRequest(fhirUrl, patientId, extra));

  return {
    ...server,
    logged,
    post,
    hook,
    async card(patientId: string, extra = {}, service?: string): Promise<Card | undefined> {
      const { status, body } = await hook(patientId, extra, service);
      if (status !== 200) throw new Error(`${status}: ${body.error}`);
      return body.cards[0];
    },
    /** Resolves when the write-back has nothing left to do for the patient. */
    synced: (id: string) =>
      until(async () => (await findStatus(server.gleaner.db, id))?.sync_due === null),
  };
}

export function hookRequest(fhirServer: string, patientId: string, extra: any = {}) {
  const context = { userId: 'Practitioner/invented', patientId, ...extra.context };
  return { hook: 'patient-view', hookInstance: randomUUID(), fhirServer, ...extra, context };
}

export const withToken = (token: string) => ({
  fhirAuthorization: { access_token: token, token_type: 'Bearer', expires_in: 300 },
});

export const searchset = (resources: object[], next?: string) => ({
  resourceType: 'Bundle',
  type: 'searchset',
  link: next && [{ relation: 'next', url: next }],
  entry: resources.map((resource) => ({ resource })),
});

export const topicOf = (card: Card | undefined) => card?.source.topic.code;

export type Clinic = Awaited<ReturnType<typeof startClinic>>;

/** A plain FHIR server with Gleaner attached. */
export async function startClinic(env: Record<string, string> = {}) {
  const fhir = await startPlainFhirServer();
  const service = await startService(fhir.fhirUrl, env);
  return {
    ...service,
    fhir,
    /** Saves a new patient with the chart that `build` makes, and gives the id. */
    admit(build: (id: string) => FhirResource[], details: Parameters<typeof patient>[0] = {}) {
      const { id } = fhir.save(patient(details));
      for (const resource of build(id)) fhir.save(resource);
      return id;
    },
    written: (id: string) =>
      fhir
        .search<Observation>(`Observation?patient=${id}`)
        .filter((each) => isOwnObservation(each) && each.status !== 'entered-in-error'),
    async close() {
      await service.close();
      await fhir.close();
    },
  };
}
