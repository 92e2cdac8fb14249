import { readAudit } from '../../../src/store/audit.ts';
import * as chart from '../../support/chart.ts';
import { note } from '../../support/chart.ts';
import { searchset, startClinic, topicOf, withToken } from '../../support/service.ts';
import type { Clinic } from '../../support/service.ts';
import { until } from '../../support/until.ts';

let clinic: Clinic;
beforeEach(async () => {
  clinic = await startClinic();
});
afterEach(() => clinic.close());

const HEAVY = 'Current smoker, 32 pack-years.';
const FAILED = {
  resourceType: 'OperationOutcome',
  issue: [{ severity: 'error', code: 'timeout' }],
};
const RESTRICTED = {
  meta: {
    security: [{ system: 'http://terminology.hl7.org/CodeSystem/v3-Confidentiality', code: 'R' }],
  },
};

function prefetchOf(patient, ...notes) {
  const empty = 'reports scans observations conditions procedures orders encounters forms';
  const nothing = Object.fromEntries(empty.split(' ').map((key) => [key, null]));
  return { ...nothing, patient, documents: searchset(notes) };
}

test('R10: a failed prefetch and no access give 412, unless another exclusion is known', async () => {
  clinic.fhir.faults.token = 'needed';
  const call = (patient) => {
    const prefetch = { ...prefetchOf(patient, note(patient, HEAVY)), procedures: FAILED };
    return clinic.hook(patient.id, { prefetch });
  };
  expect(await call(chart.patient())).toEqual({
    status: 412,
    body: { error: expect.stringMatching(/needs: Procedure\.$/) },
  });
  expect(await call(chart.patient({ age: 30 }))).toEqual({ status: 200, body: { cards: [] } });
});

test.each(['lung-screening', 'tobacco-cessation', 'prostate-pathology'])(
  '%s answers 412 for a patient whom the server lacks',
  async (service) => {
    expect((await clinic.hook('nobody', {}, service)).status).toBe(412);
  },
);

test("with no credentials of its own, Gleaner writes with the hook's token, and stores none", async () => {
  clinic.fhir.faults.token = 'token-of-a-user';
  const id = clinic.admit((subject) => [note(subject, HEAVY)]);
  expect(topicOf(await clinic.card(id, withToken('token-of-a-user')))).toBe('screeningDue');
  await until(() => clinic.written(id).length === 2);
  const { db } = clinic.gleaner;
  for (const { name } of await db.introspection.getTables()) {
    const rows = await db
      .selectFrom(name as 'audit')
      .selectAll()
      .execute();
    expect(JSON.stringify(rows)).not.toContain('token-of-a-user');
  }
  expect((await clinic.hook(id)).status).toBe(412);
});

test('what is stored does not open a chart to a token that the server refuses', async () => {
  const patient = clinic.fhir.save(chart.patient());
  clinic.fhir.save(note(patient, HEAVY));
  await clinic.card(patient.id);
  clinic.fhir.faults.token = 'another';
  const prefetch = { ...prefetchOf(patient), documents: FAILED };
  const card = await clinic.card(patient.id, { prefetch, ...withToken('refused') });
  expect([topicOf(card), card.detail.includes('32')]).toEqual(['smokingHistoryNeeded', false]);
});

test("a restricted note counts only when the caller's own access lists it, and is never copied", async () => {
  const patient = clinic.fhir.save(chart.patient());
  const restricted = clinic.fhir.save(note(patient, HEAVY, RESTRICTED));
  const topicWith = async (extra) => topicOf(await clinic.card(patient.id, extra));
  expect(await topicWith(withToken('user'))).toBe('screeningDue');
  expect(await topicWith({ prefetch: prefetchOf(patient, restricted) })).toBe('screeningDue');
  expect(await topicWith({})).toBeUndefined();
  expect(await topicWith({ prefetch: prefetchOf(patient) })).toBeUndefined();
  await clinic.synced(patient.id);
  expect(clinic.written(patient.id)).toEqual([]);
});

test("Gleaner's own access does not open a restricted chart to a caller", async () => {
  const id = clinic.admit((subject) => [note(subject, HEAVY)], RESTRICTED);
  expect((await clinic.hook(id)).status).toBe(412);
  expect(topicOf(await clinic.card(id, withToken('user')))).toBe('screeningDue');
});

test('the audit trail says who saw which patient', async () => {
  const id = clinic.admit((subject) => [note(subject, HEAVY)]);
  await clinic.card(id, { context: { userId: 'Practitioner/7' } });
  const events = [];
  for await (const event of readAudit(clinic.gleaner.db, { patientId: id })) events.push(event);
  expect(events.find(({ action }) => action === 'hook')).toMatchObject({
    actor: 'Practitioner/7 via an unsigned call',
    detail: 'lung-screening: screeningDue',
  });
});

test('a marker planted in notes and tokens reaches no log, metric or error', async () => {
  const marker = 'Zanzibar';
  const id = clinic.admit(
    (subject) => [
      note(subject, `${marker} smokes ${marker} 1 ppd, 32 pack-years.`),
      ...['application/pdf', 'text/xml', 'text/rtf', `image/${marker}`].map((type) =>
        note(subject, chart.inline(`<${marker}{`, type)),
      ),
      note(subject, { url: `Binary/${marker}?key=${marker}` }),
      note(subject, { url: `ftp://${marker}` }),
      note(subject, '', { content: marker as never }),
    ],
    { id: `${marker}-1`, name: [{ text: marker }] },
  );
  clinic.fhir.faults.refuseWrites = 422;
  await clinic.card(id, withToken(marker));
  await until(() => clinic.fhir.requests.some(({ outcome }) => outcome === 422));
  clinic.fhir.faults.token = 'another';
  const errors = await Promise.all([
    clinic.hook(id, withToken(marker)),
    clinic.hook(`${marker} `),
    clinic.hook(id, { hook: marker }),
    clinic.hook(id, { fhirServer: marker }),
    clinic.hook(id, { prefetch: { documents: { resourceType: 'Bundle', entry: marker } } }),
    clinic.post('lung-screening', `{"${marker}": ${marker}}`),
    clinic.post(marker, {}),
    clinic.post(`%E0${marker}`, {}),
    clinic.post('lung-screening/feedback', { feedback: [{ card: marker, outcome: marker }] }),
  ]);
  expect(errors.map(({ status }) => status)).toEqual([412, 400, 400, 400, 412, 400, 404, 400, 400]);
  const metrics = await (await fetch(`${clinic.url}/metrics`)).text();
  expect(metrics).toContain('gleaner_cards_total{topic="screeningDue"} 1');
  expect(JSON.stringify([errors, metrics, clinic.logged])).not.toMatch(new RegExp(marker, 'i'));
});
