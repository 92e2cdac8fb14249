import type { FhirResource } from 'fhir/r4.js';
import { refreshSummaries } from '../../../src/pipeline/summaries/index.ts';
import { loadSettings, type Environment } from '../../../src/runtime/settings.ts';
import { startServer } from '../../../src/server/start.ts';
import { readAudit } from '../../../src/store/audit.ts';
import type { Engine } from '../../../src/store/tables.ts';
import { afterThisTest, createDatabase } from '../../support/databases.ts';
import { startPlainFhirServer } from '../../support/plain-fhir-server.ts';
import { storeResources } from '../../support/stored-charts.ts';

export const SMOKER = 'Current smoker, 35 pack-years.';
export const DOUBTFUL_SMOKER = 'Smoking status: Never. Quit smoking last year after 30 pack-years.';
export const DOUBTFUL_GRADE =
  'Radical prostatectomy: adenocarcinoma, Gleason score 3+4=8. Margins negative. pT2 pN0.';
const CONFIDENTIALITY = 'http://terminology.hl7.org/CodeSystem/v3-Confidentiality';
export const RESTRICTED = { meta: { security: [{ system: CONFIDENTIALITY, code: 'R' }] } };

export async function serve(settings: Environment, requiresAuth = false) {
  const given = { GLEANER_PORT: '0', GLEANER_LOG_LEVEL: 'silent', ...settings };
  const server = await startServer(loadSettings(given), { requiresAuth });
  afterThisTest(() => server.close());
  return server;
}

/** The open registry of `--no-auth`, over a FHIR server with these resources, all of them read. */
export async function startRegistry(engine: Engine, ...resources: FhirResource[]) {
  const fhir = await startPlainFhirServer();
  afterThisTest(() => fhir.close());
  const settings = {
    GLEANER_FHIR_URL: fhir.fhirUrl,
    GLEANER_DATABASE_URL: await createDatabase(engine),
    GLEANER_WRITE_BACK: 'no',
  };
  const { gleaner, url } = await serve(settings);
  await storeResources(
    gleaner,
    resources.map((resource) => fhir.save(resource)),
  );
  await refreshSummaries(gleaner);

  async function call(path: string, init?: RequestInit) {
    const reply = await fetch(`${url}/registry/api/${path}`, init);
    const text = await reply.text();
    const isJson = reply.headers.get('content-type')?.startsWith('application/json');
    return { status: reply.status, headers: reply.headers, body: isJson ? JSON.parse(text) : text };
  }
  const get = async (path: string) => (await call(path)).body;
  const headers = { 'content-type': 'application/json' };
  const post = (path: string, body: unknown = {}) =>
    call(path, { method: 'POST', headers, body: JSON.stringify(body) });

  return {
    fhir,
    gleaner,
    url,
    settings,
    call,
    get,
    post,
    upload: (body: string | Uint8Array, query = 'name=batch.csv') =>
      call(`uploads?${query}`, { method: 'POST', body }),
    /** Opens a finding and gives a verdict on it, as the page does. */
    judge: async (address: Record<string, string>, action: string, value?: unknown) => {
      const { textHash } = await get(`source?${new URLSearchParams(address).toString()}`);
      return post('verdicts', { ...address, textHash, action, value });
    },
    trail: async (patientId?: string) => {
      const events = [];
      for await (const event of readAudit(gleaner.db, { patientId })) events.push(event);
      return events;
    },
  };
}
