import { afterAll, beforeAll } from '@jest/globals';
import type { FhirResource, Observation } from 'fhir/r4.js';
import { CdsClient } from '../../../src/demo/ehr/cds-client.ts';
import { startDemo, type Demo } from '../../../src/demo/start.ts';
import { findStatus } from '../../../src/store/records.ts';
import { patient } from '../../support/chart.ts';
import { until } from '../../support/until.ts';

interface LaunchOptions {
  userId?: string;
  /** Scopes that the EHR does not grant this user. */
  without?: string[];
}

/** The demo for one test file, and the steps that a browser takes through the SMART app. */
export function useApp(settings: Record<string, string> = {}) {
  let demo: Demo;
  beforeAll(async () => {
    demo = await startDemo({ settings: { GLEANER_LOG_LEVEL: 'silent', ...settings } });
  });
  afterAll(() => demo.close());

  async function call(path: string, body?: unknown, token = '') {
    const reply = await fetch(`${demo.server.url}/app/api${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { 'content-type': 'application/json', authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });
    return { status: reply.status, body: reply.status === 204 ? undefined : await reply.json() };
  }

  async function authorize(patientId: string, { userId, without = [] }: LaunchOptions = {}) {
    const launch = demo.hospital.createLaunch({ patientId, userId });
    const { body } = await call('/launches', { iss: demo.hospital.fhirUrl, launch });
    const url = new URL(body.authorizeUrl);
    const scopes = url.searchParams.get('scope').split(' ');
    url.searchParams.set('scope', scopes.filter((scope) => !without.includes(scope)).join(' '));
    const { headers } = await fetch(url, { redirect: 'manual' });
    const code = new URL(headers.get('location')).searchParams.get('code');
    return { ticket: body.ticket, state: body.state, code };
  }

  async function launch(patientId: string, options?: LaunchOptions) {
    const { token, user } = (await call('/sessions', await authorize(patientId, options))).body;
    const ask = (path: string, body?: unknown) =>
      call(`/patients/${patientId}${path}`, body, token);
    await ask('');
    const source = (reference: string, key: string) =>
      ask(`/source?reference=${reference}&key=${key}`);
    return {
      token,
      user,
      ask,
      source,
      view: async () => (await ask('')).body,
      review: async (reference: string, key: string, action: string, value?: unknown) => {
        const { textHash } = (await source(reference, key)).body;
        return ask('/reviews', { reference, key, action, value, textHash });
      },
    };
  }

  return {
    get demo() {
      return demo;
    },
    call,
    authorize,
    launch,
    /** Files a new patient with these resources, and gives the id and their references. */
    async file(...makers: ((id: string) => FhirResource)[]) {
      const { id } = await demo.hospital.save(patient());
      const saved = await Promise.all(makers.map((make) => demo.hospital.save(make(id))));
      return [id, ...saved.map((each) => `${each.resourceType}/${each.id}`)];
    },
    async cards(patientId: string) {
      const { cards } = await new CdsClient(demo.hospital, demo.server.url).viewPatient(patientId);
      return cards.map(({ summary }) => summary);
    },
    /** What stands in the chart once the write-back is done. */
    async written(patientId: string) {
      await until(async () => !(await findStatus(demo.server.gleaner.db, patientId))?.sync_due);
      const found = await demo.hospital.search<Observation>(
        `Observation?patient=Patient/${patientId}`,
      );
      return found
        .filter(({ status }) => status !== 'entered-in-error')
        .map(({ valueCodeableConcept: answer, valueQuantity: amount, valueDateTime }) =>
          amount ? `${amount.value} ${amount.unit}` : (answer?.text ?? valueDateTime),
        )
        .sort((a, b) => a.localeCompare(b));
    },
  };
}
