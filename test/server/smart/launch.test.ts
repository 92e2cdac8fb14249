import { describe, expect, jest, test } from '@jest/globals';
import { UnsecuredJWT } from 'jose';
import { startServer } from '../../../src/server/start.ts';
import { toSession } from '../../../src/server/smart/session.ts';
import { readAudit } from '../../../src/store/audit.ts';
import { noChanges, saveChanges } from '../../../src/store/changes.ts';
import { loadRecord } from '../../../src/store/records.ts';
import { note } from '../../support/chart.ts';
import { useApp } from './app.ts';

const app = useApp();
const PATIENT = 'demo-due-current';
const RESTRICTED = {
  security: [{ system: 'http://terminology.hl7.org/CodeSystem/v3-Confidentiality', code: 'R' }],
};

test('asks for one patient’s records, with PKCE', async () => {
  const { fhirUrl } = app.demo.hospital;
  const { body } = await app.call('/launches', { iss: `${fhirUrl}/`, launch: 'a&b' });
  const asked = Object.fromEntries(new URL(body.authorizeUrl).searchParams);
  expect(asked).toEqual({
    client_id: 'gleaner-app',
    redirect_uri: `${app.demo.server.url}/app/`,
    response_type: 'code',
    launch: 'a&b',
    aud: `${fhirUrl}/`,
    state: body.state,
    scope: expect.stringMatching(/^launch openid fhirUser( patient\/\w+\.(read|write))+$/),
    code_challenge: expect.stringMatching(/^[\w-]{43}$/),
    code_challenge_method: 'S256',
  });
});

test('refuses a launch for another FHIR server', async () => {
  const iss = `${app.demo.hospital.fhirUrl}-other`;
  expect(await app.call('/launches', { iss, launch: '1' })).toEqual({
    status: 400,
    body: { error: 'This launch is for a FHIR server that Gleaner does not serve.' },
  });
});

test('takes the patient and the user from the EHR, whatever the browser says', async () => {
  const claimed = { patientId: 'demo-prostatectomy', user: 'Someone Else' };
  const { body } = await app.call('/sessions', { ...(await app.authorize(PATIENT)), ...claimed });
  expect(body).toMatchObject({ patientId: PATIENT, user: 'Casey Exampleton' });
});

test('redeems a code once, and only with the ticket of its own launch', async () => {
  const [first, second] = [await app.authorize(PATIENT), await app.authorize('demo-markup')];
  const status = async (body: object) => (await app.call('/sessions', body)).status;
  expect(await status({ ...first, state: second.state })).toBe(400);
  expect(await status({ ...first, code: second.code })).toBe(401);
  expect(await status(first)).toBe(200);
  expect(await status(first)).toBe(401);
});

test('a session opens no other patient and no other patient’s document', async () => {
  const [other, document] = await app.file((id) => note(id, 'Smoker, 30 pack-years.'));
  await (await app.launch(other)).view();
  const { token, source, ask } = await app.launch(PATIENT);
  const review = { reference: document, key: 'packYears', action: 'reject', textHash: '' };
  const calls = [
    [''],
    ['/observations'],
    [`/source?reference=${document}`],
    ['/reviews', review],
    ['/smoking-history', { smokingStatus: 'never' }],
  ] as const;
  for (const [path, body] of calls) {
    expect((await app.call(`/patients/${other}${path}`, body, token)).status).toBe(403);
  }
  expect((await source(document, 'packYears')).status).toBe(404);
  expect((await ask('/reviews', review)).status).toBe(404);
});

test('refuses a missing, damaged or expired session, and a launch ticket in its place', async () => {
  const { token } = await app.launch(PATIENT);
  const { ticket } = await app.authorize(PATIENT);
  const status = async (bearer: string) =>
    (await app.call(`/patients/${PATIENT}`, undefined, bearer)).status;
  expect([await status(''), await status(token.slice(0, -8)), await status(ticket)]).toEqual([
    401, 401, 401,
  ]);
  jest.useFakeTimers({
    now: Date.now() + 3_601_000,
    doNotFake: [
      'nextTick',
      'setImmediate',
      'setTimeout',
      'clearTimeout',
      'setInterval',
      'clearInterval',
      'queueMicrotask',
      'performance',
      'hrtime',
    ],
  });
  const late = await status(token).finally(() => jest.useRealTimers());
  expect(late).toBe(401);
});

test('another process on the same database honours the session', async () => {
  const { token } = await app.launch(PATIENT);
  const other = await startServer(app.demo.server.gleaner.settings, { requiresAuth: false });
  const headers = { authorization: `Bearer ${token}` };
  const { status } = await fetch(`${other.url}/app/api/patients/${PATIENT}`, { headers });
  await other.close();
  expect(status).toBe(200);
});

describe('shows only what the user’s own access reaches', () => {
  test('nothing without the Patient', async () => {
    await (await app.launch(PATIENT)).view();
    const { ask } = await app.launch(PATIENT, { without: ['patient/Patient.read'] });
    expect((await ask('')).status).toBe(403);
    expect((await ask('/smoking-history', { smokingStatus: 'never' })).status).toBe(403);
  });

  test('no stored passage, and no correction of one, without the documents', async () => {
    const [id, document] = await app.file((id) => note(id, 'Smoker, 33 pack-years.'));
    await (await app.launch(id)).review(document, 'packYears', 'confirm');
    const { view, source } = await app.launch(id, { without: ['patient/DocumentReference.read'] });
    expect(await view()).toMatchObject({ smoking: { statements: [] }, reviews: [] });
    expect((await source(document, 'packYears')).status).toBe(404);
  });

  test('a restricted document only when the server lists it', async () => {
    const [id, listed] = await app.file((id) =>
      note(id, 'Smoker, 31 pack-years.', { meta: RESTRICTED }),
    );
    const { view, source } = await app.launch(id);
    await view();
    const { db } = app.demo.server.gleaner;
    const [stored] = (await loadRecord(db, id)).documents;
    const unlisted = 'DocumentReference/kept-from-this-user';
    const changes = noChanges();
    changes.documents.set(unlisted, { ...stored, reference: unlisted });
    await saveChanges(db, changes);
    expect(stored.restricted).toBe(true);
    expect((await view()).smoking.statements).toMatchObject([{ id: listed }]);
    expect((await source(listed, 'packYears')).body.text).toBe('Smoker, 31 pack-years.');
    expect((await source(unlisted, 'packYears')).status).toBe(404);
  });

  test('no decision without the exclusions', async () => {
    const { view } = await app.launch(PATIENT, { without: ['patient/Condition.read'] });
    expect((await view()).screening).toMatchObject({
      outcome: 'unchecked',
      missing: ['Condition'],
    });
  });
});

test('audits each view and change under the user’s own name', async () => {
  const [id, document] = await app.file((id) => note(id, 'Smoker, 30 pack-years.'));
  const { review, ask } = await app.launch(id, { userId: 'demo-surgeon-1' });
  await ask('/observations');
  await review(document, 'packYears', 'reject');
  const actions = [];
  for await (const { actor, action } of readAudit(app.demo.server.gleaner.db, { patientId: id })) {
    if (actor === `Practitioner/demo-surgeon-1 via ${app.demo.hospital.url}`) actions.push(action);
  }
  expect(actions).toEqual(['launch', 'view-patient', 'view-observations', 'view-source', 'reject']);
});

describe('a token response', () => {
  const reply = (claims: object, rest: object = {}) => ({
    access_token: 'token',
    patient: PATIENT,
    id_token: new UnsecuredJWT({
      iss: 'ehr',
      aud: 'app',
      exp: Date.now() / 1000 + 60,
      fhirUser: 'Practitioner/demo-surgeon-2',
      ...claims,
    }).encode(),
    ...rest,
  });
  const open = (response: object) => toSession(response, 'app', app.demo.server.gleaner.fhir);

  test.each([
    [{}, { patient: undefined }, 'names no patient'],
    [{}, { id_token: undefined }, 'did not say who you are'],
    [{ aud: 'another-app' }, {}, 'did not say who you are'],
    [{ exp: 1 }, {}, 'did not say who you are'],
    [{ fhirUser: `Patient/${PATIENT}` }, {}, 'for clinical staff'],
    [{}, { access_token: undefined }, 'no access token'],
  ])('with %j and %j is refused', async (claims, rest, cause) => {
    await expect(open(reply(claims, rest))).rejects.toThrow(cause);
  });

  test('without a name has it read from the Practitioner, or else gives the reference', async () => {
    const { fhirAuthorization } = await app.demo.hospital.hookRequest(
      { hook: 'patient-view' },
      PATIENT,
    );
    const named = await open(reply({}, { access_token: fhirAuthorization.access_token }));
    expect([named.name, (await open(reply({}))).name]).toEqual([
      'Blair Notreal',
      'Practitioner/demo-surgeon-2',
    ]);
  });
});
