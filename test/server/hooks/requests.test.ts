import { get } from 'node:http';
import { note } from '../../support/chart.ts';
import { createHookSigner } from '../../support/hook-jwt.ts';
import { hookRequest, startClinic, withToken } from '../../support/service.ts';
import type { Clinic } from '../../support/service.ts';

let clinic: Clinic;
beforeAll(async () => {
  clinic = await startClinic({ GLEANER_CORS_ORIGINS: 'https://ehr.example.org' });
});
afterAll(() => clinic.close());

test('discovery lists the five services, each with a prefetch for one patient', async () => {
  const { services } = await (await fetch(`${clinic.url}/cds-services`)).json();
  expect(services.map(({ id, hook }) => `${id} ${hook}`)).toEqual([
    'lung-screening patient-view',
    'lung-screening-encounter encounter-start',
    'lung-screening-order order-sign',
    'tobacco-cessation patient-view',
    'prostate-pathology patient-view',
  ]);
  for (const template of services.flatMap(({ prefetch }) => Object.values(prefetch))) {
    expect(template).toContain('{{context.patientId}}');
  }
});

const valid = (extra = {}) => hookRequest(clinic.fhir.fhirUrl, 'someone', extra);
const forAnother = { access_token: 'secret', patient: 'another' };

test.each([
  ['malformed JSON', () => '{"hook": ', 400, 'The body is not valid JSON.'],
  ['a list', () => [], 400, 'expected object'],
  ['no context', () => ({ hook: 'patient-view' }), 400, 'context is missing.'],
  ['no patient', () => ({ ...valid(), context: {} }), 400, 'context.patientId is missing.'],
  ['a query for an id', () => valid({ context: { patientId: '1&x=2' } }), 400, 'a FHIR id'],
  ['a path for an id', () => valid({ context: { patientId: '..' } }), 400, 'a FHIR id'],
  ['another hook', () => valid({ hook: 'order-sign' }), 400, 'answers the hook patient-view'],
  ['another server', () => valid({ fhirServer: 'https://x.example' }), 400, 'GLEANER_FHIR_URL'],
  ["another's token", () => valid({ fhirAuthorization: forAnother }), 400, 'another patient'],
  ['a token with a line break', () => valid(withToken('a\nb')), 400, 'a bearer token'],
  ['an oversized body', () => ' '.repeat(51 * 2 ** 20), 413, 'the limit of 50 MB'],
])('%s is refused before the FHIR server is asked', async (_, body, status, cause) => {
  const asked = clinic.fhir.requests.length;
  expect(await clinic.post('lung-screening', body())).toEqual({
    status,
    body: { error: expect.stringContaining(cause) },
  });
  expect(clinic.fhir.requests).toHaveLength(asked);
});

test('an unknown service, method or content type is named', async () => {
  const unknown = await clinic.post('constructor', valid());
  expect([unknown.status, unknown.body.error]).toEqual([404, expect.stringContaining('no such')]);
  expect((await fetch(`${clinic.url}/cds-services/lung-screening`)).status).toBe(405);
  const form = await clinic.post('lung-screening', 'a=1', { 'content-type': 'text/plain' });
  expect([form.status, form.body.error]).toEqual([415, expect.stringContaining('Content-Type')]);
});

test('the spellings that EHRs really send are accepted', async () => {
  const id = clinic.admit((subject) => [note(subject, 'Current smoker, 30 pack-years.')]);
  const loose = { fhirServer: `${clinic.fhir.fhirUrl}/`, fhirAuthorization: null, prefetch: null };
  const request = hookRequest('', `Patient/${id}`, loose);
  const headers = { 'content-type': 'application/fhir+json; charset=utf-8' };
  expect((await clinic.post('lung-screening', request, headers)).body.cards).toHaveLength(1);
});

test('CORS is by list', async () => {
  const allowed = async (origin: string) => {
    const reply = await fetch(`${clinic.url}/cds-services`, { headers: { origin } });
    return reply.headers.get('access-control-allow-origin');
  };
  expect(await allowed('https://ehr.example.org')).toBe('https://ehr.example.org');
  expect(await allowed('https://other.example.org')).toBeNull();
});

test('without authentication, a foreign host name is refused', async () => {
  const status = await new Promise((resolve) => {
    const headers = { host: 'rebound.example' };
    get(`${clinic.url}/cds-services`, { headers }, (reply) => resolve(reply.resume().statusCode));
  });
  expect(status).toBe(403);
});

test('R11: with issuers, every call needs its own token for its own public URL', async () => {
  const signer = await createHookSigner();
  const base = 'https://gleaner.example.org/cds';
  const closed = await startClinic({
    GLEANER_TRUSTED_ISSUERS: signer.trustedIssuers,
    GLEANER_PUBLIC_URL: base,
  });
  const request = hookRequest(
    closed.fhir.fhirUrl,
    closed.admit(() => []),
  );
  const call = (path, token) => closed.post(path, request, { authorization: `Bearer ${token}` });
  const token = await signer.sign(`${base}/cds-services/lung-screening`);

  expect((await fetch(`${closed.url}/cds-services`)).status).toBe(401);
  expect(await call('tobacco-cessation', token)).toEqual({ status: 401, body: '' });
  expect(await call('lung-screening/feedback', token)).toEqual({ status: 401, body: '' });
  expect(await call('lung-screening', token)).toEqual({ status: 200, body: { cards: [] } });
  expect((await call('lung-screening', token)).status).toBe(401);
  expect(closed.logged.join()).toContain('its jti has been used before');
  expect((await fetch(`${closed.url}/readyz`)).status).toBe(200);
  await closed.close();
  signer.close();
});
