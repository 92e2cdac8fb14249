import * as chart from '../../support/chart.ts';
import { startClinic, topicOf, withToken, type Clinic } from '../../support/service.ts';
import { until } from '../../support/until.ts';

const PREFETCHED = 'reports scans observations conditions procedures orders encounters forms';

let clinic: Clinic;
let patient;
beforeEach(async () => {
  clinic = await startClinic({ GLEANER_HOOK_DEADLINE_MS: '100', GLEANER_WRITE_BACK: 'false' });
  patient = clinic.fhir.save(chart.patient());
  clinic.fhir.save(chart.note(patient, 'Current smoker, 32 pack-years.'));
  clinic.fhir.faults.token = 'doctor';
  clinic.fhir.faults.latencyMs = 400;
  await until(async () => topicOf(await cardFor('doctor')) === 'screeningDue');
});
afterEach(() => clinic.close());

/** Only the documents are left to list. */
function cardFor(user: string, token = user) {
  const empty = Object.fromEntries(PREFETCHED.split(' ').map((key) => [key, null]));
  return clinic.card(patient.id, {
    context: { userId: `Practitioner/${user}` },
    prefetch: { ...empty, patient },
    ...withToken(token),
  });
}

test('a whole listing stands in for a slow one, for the user who had it', async () => {
  clinic.fhir.faults.token = 'renewed';
  const { detail } = await cardFor('doctor', 'renewed');
  expect(detail).toContain('32 pack-years');
  expect(detail).not.toContain('Incomplete');
});

test('a slow refusal shows nothing that was listed for another user', async () => {
  const { detail } = await cardFor('clerk');
  expect(detail).not.toContain('32 pack-years');
  expect(detail).toContain('Incomplete');
});

test('nor does a search that fails', async () => {
  clinic.fhir.faults.latencyMs = 0;
  clinic.fhir.faults.intercept = () => 400;
  expect((await cardFor('clerk')).detail).not.toContain('32 pack-years');
});

test('a slow refusal of the whole chart gives no card', async () => {
  clinic.fhir.faults.latencyMs = 200;
  expect(
    (
      await clinic.hook(patient.id, {
        context: { userId: 'Practitioner/clerk' },
        ...withToken('clerk'),
      })
    ).status,
  ).toBe(412);
});
