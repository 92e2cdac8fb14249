import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { createRemoteJWKSet, jwtVerify } from 'jose';
import { startHospital } from '../../../src/demo/hospital/index.ts';
import * as chart from '../../support/chart.ts';

let hospital;
beforeAll(async () => {
  hospital = await startHospital();
  for (const id of ['mine', 'other']) await hospital.save(chart.patient({ id }));
  for (const id of ['mine', 'mine', 'other']) await hospital.save(chart.note(id, 'Well.'));
});
afterAll(() => hospital.close());

test('fills a prefetch with a resource, a first page, no data or a failure', async () => {
  const prefetch = {
    patient: 'Patient/{{context.patientId}}',
    notes: 'DocumentReference?patient={{context.patientId}}&_count=1',
    user: 'Practitioner/{{userPractitionerId}}',
    wrong: 'Observation?colour=red',
    visit: 'Encounter/{{context.encounterId}}',
  };
  const request = await hospital.hookRequest({ hook: 'patient-view', prefetch }, 'mine');
  expect(request.context).toEqual({ userId: 'Practitioner/demo-clinician', patientId: 'mine' });
  expect(request.prefetch).toEqual({
    patient: expect.objectContaining({ id: 'mine' }),
    notes: expect.objectContaining({
      total: 2,
      link: expect.arrayContaining([expect.objectContaining({ relation: 'next' })]),
    }),
    user: null,
    wrong: expect.objectContaining({ resourceType: 'OperationOutcome' }),
  });
});

test("gives the hook its context, and a token for that patient's chart alone", async () => {
  const request = await hospital.hookRequest({ hook: 'encounter-start' }, 'mine', {
    userId: 'Practitioner/dr',
  });
  expect(request.context).toEqual({
    userId: 'Practitioner/dr',
    patientId: 'mine',
    encounterId: expect.any(String),
  });
  expect(request).not.toHaveProperty('prefetch');
  const headers = { authorization: `Bearer ${request.fhirAuthorization.access_token}` };
  expect((await fetch(`${request.fhirServer}/Patient/mine`, { headers })).status).toBe(200);
  expect((await fetch(`${request.fhirServer}/Patient/other`, { headers })).status).toBe(403);
});

test('signs a fresh token for each call, which its published keys verify', async () => {
  const audience = 'https://cds.example/cds-services/lung-screening';
  const keys = createRemoteJWKSet(new URL(hospital.jwksUrl));
  const verify = async () =>
    jwtVerify(await hospital.signHookToken(audience), keys, {
      issuer: hospital.url,
      audience,
      typ: 'JWT',
      algorithms: ['ES384'],
      requiredClaims: ['exp', 'iat', 'jti'],
    });
  expect((await verify()).payload.jti).not.toBe((await verify()).payload.jti);
});
