import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import nock from 'nock';
import { connect } from '../../support/scripted-server.ts';

const BASE = 'https://ehr.example/fhir';
const observation = { resourceType: 'Observation', status: 'final', code: { text: 'x' } } as const;

beforeAll(() => nock.disableNetConnect());
afterEach(() => nock.cleanAll());
afterAll(() => nock.restore());

test('long ids that share their first 64 characters stay distinct', async () => {
  const ids = ['a', 'b'].map((end) => `${'e.'.repeat(32)}${end.repeat(24)}`);
  for (const id of ids) {
    nock(BASE).get(`/Patient/${id}`).reply(200, { resourceType: 'Patient', id });
    expect((await connect(BASE).fhir.read('Patient', id)).id).toBe(id);
  }
});

test.each([
  ['Patient', '..'],
  ['Patient', '../Practitioner/1'],
  ['Patient', ''],
  ['Patient/1/..', '1'],
])('reading %s with the id "%s" sends nothing', async (type, id) => {
  await expect(connect(BASE).fhir.read(type, id)).rejects.toMatchObject({ failure: 'blocked' });
});

test('a read that gives another kind of resource is malformed', async () => {
  nock(BASE).get('/Patient/1').reply(200, { resourceType: 'OperationOutcome' });
  const read = connect(BASE).fhir.read('Patient', '1');
  await expect(read).rejects.toMatchObject({ failure: 'malformed' });
});

describe('writing', () => {
  test.each([
    ['', { location: `${BASE}/Observation/9/_history/2` }],
    ['', { location: 'Observation/9', etag: 'W/"2"' }],
    [{ resourceType: 'OperationOutcome', id: 'ok' }, { location: 'Observation/9/_history/2' }],
    [{ ...observation, id: '9', meta: { versionId: '2' } }, {}],
  ])('the id and version come from %j and %j', async (body, headers) => {
    nock(BASE)
      .post('/Observation', observation)
      .matchHeader('content-type', 'application/fhir+json')
      .matchHeader('if-none-exist', 'identifier=a|b')
      .reply(201, body, headers);
    const saved = await connect(BASE).fhir.create(observation, { ifNoneExist: 'identifier=a|b' });
    expect(saved).toEqual({ id: '9', versionId: '2' });
  });

  test.each(['3', 'W/"3"'])('an update of stale version %s is a conflict', async (ifMatch) => {
    nock(BASE).put('/Observation/9').matchHeader('if-match', 'W/"3"').reply(412);
    const update = connect(BASE).fhir.update({ ...observation, id: '9' }, { ifMatch });
    await expect(update).rejects.toMatchObject({ failure: 'conflict' });
  });

  test('an empty reply confirms an update, but a web page does not', async () => {
    nock(BASE).put('/Observation/9').reply(200);
    nock(BASE).put('/Observation/9').reply(200, '<p>Sign in</p>', { 'content-type': 'text/html' });
    const update = () => connect(BASE).fhir.update({ ...observation, id: '9' });
    expect(await update()).toEqual({ id: '9' });
    await expect(update()).rejects.toMatchObject({ failure: 'uncertain' });
  });

  const entry = { resource: observation, request: { method: 'POST', url: 'Observation' } };
  const created = { response: { status: '201 Created', location: 'Observation/1/_history/1' } };
  function transact(...answers) {
    nock('https://ehr.example')
      .post('/fhir')
      .reply(200, { resourceType: 'Bundle', entry: answers });
    const bundle = { resourceType: 'Bundle', type: 'transaction', entry: [entry, entry] };
    return connect(BASE).fhir.transaction(bundle);
  }

  test('a transaction gives one result for each entry', async () => {
    const found = { response: { status: '200' }, resource: { ...observation, id: '2' } };
    expect(await transact(created, found)).toEqual([{ id: '1', versionId: '1' }, { id: '2' }]);
  });

  test('a transaction carried out in part is uncertain', async () => {
    const uncertain = { failure: 'uncertain' };
    await expect(transact(created)).rejects.toMatchObject(uncertain);
    await expect(transact(created, { response: { status: '400' } })).rejects.toMatchObject(
      uncertain,
    );
  });
});

describe('capabilities', () => {
  const NOTHING = { transaction: false, conditionalCreate: false, provenance: false };
  const resource = [
    { type: 'Observation', conditionalCreate: true },
    { type: 'Provenance', interaction: [{ code: 'create' }] },
  ];
  const statement = (rest) => ({
    resourceType: 'CapabilityStatement',
    rest: [{ mode: 'server', ...rest }],
  });

  test('are read once for all clients', async () => {
    const offered = statement({ interaction: [{ code: 'transaction' }], resource });
    nock(BASE).get('/metadata').once().reply(200, offered);
    const { fhir } = connect(BASE);
    await fhir.withToken('a').capabilities();
    expect(await fhir.inBackground().capabilities()).toEqual({
      transaction: true,
      conditionalCreate: true,
      provenance: true,
      types: new Set(['Observation', 'Provenance']),
    });
  });

  test('are all absent on a server that has no statement', async () => {
    nock(BASE).get('/metadata').reply(404);
    expect(await connect(BASE).fhir.capabilities()).toEqual(NOTHING);
  });

  test('are asked for again when a token was wanting', async () => {
    nock(BASE).get('/metadata').reply(401).get('/metadata').reply(200, statement({ resource }));
    const { fhir } = connect(BASE);
    expect(await fhir.capabilities()).toEqual(NOTHING);
    expect(await fhir.withToken('a').capabilities()).toMatchObject({ provenance: true });
  });
});
