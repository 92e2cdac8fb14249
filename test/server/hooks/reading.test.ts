import * as chart from '../../support/chart.ts';
import { inline, monthsAgo, note, pathologyReport } from '../../support/chart.ts';
import { startPlainFhirServer } from '../../support/plain-fhir-server.ts';
import { searchset, startClinic, topicOf, type Clinic } from '../../support/service.ts';
import { until } from '../../support/until.ts';

let clinic: Clinic;
let slow: Clinic;
beforeAll(async () => {
  clinic = await startClinic();
  slow = await startClinic({ GLEANER_HOOK_DEADLINE_MS: '500' });
});
afterAll(() => Promise.all([clinic.close(), slow.close()]));

const HEAVY = 'Smokes daily, 32 pack-years.';
const binary = (text: string, contentType = 'text/plain') =>
  `Binary/${clinic.fhir.save({ resourceType: 'Binary', ...inline(text), contentType }).id}`;
const byUrl = (url: string, contentType = 'text/plain') => ({ url, contentType });
const topicFor = async (build) => topicOf(await clinic.card(clinic.admit(build)));
const warning = (code: string) => ({
  resourceType: 'OperationOutcome',
  issue: [{ severity: 'warning', code: 'processing', details: { coding: [{ code }] } }],
});

test.each([
  ['inline', (id) => note(id, HEAVY)],
  ['R2: at a relative URL', (id) => note(id, byUrl(binary(HEAVY)))],
  ['R2: at an absolute URL', (id) => note(id, byUrl(`${clinic.fhir.fhirUrl}/${binary(HEAVY)}`))],
  ['R19: under a label that is no media type', (id) => note(id, inline(HEAVY, 'ASCII Text'))],
  [
    'in a conclusion',
    (id) => pathologyReport(id, '', { presentedForm: undefined, conclusion: HEAVY }),
  ],
  [
    'R3: behind a rendition that answers 404',
    (id) => {
      const renditions = [byUrl('Binary/absent'), inline(`<p>${HEAVY}</p>`, 'text/html')];
      return note(id, '', { content: renditions.map((attachment) => ({ attachment })) });
    },
  ],
  [
    "in a report's results",
    (id) => {
      const result = { ...chart.recordedStatus(id, 'unknown'), code: { text: 'History' } };
      clinic.fhir.save({ ...result, valueCodeableConcept: undefined, valueString: HEAVY });
      return pathologyReport(id, '', {
        presentedForm: undefined,
        result: [{ reference: `Observation/${result.id}` }],
      });
    },
  ],
])('text is found %s', async (_, build) => {
  expect(await topicFor((id) => [build(id)])).toBe('screeningDue');
});

test.each([
  ['R3: a missing Binary', (id) => note(id, byUrl('Binary/absent', 'application/pdf'))],
  ['damaged base64', (id) => note(id, { contentType: 'text/plain', data: '%%%not base64%%%' })],
  ['a resource of the wrong shape', (id) => note(id, '', { content: 'text' as never })],
])('%s is unread, not "no history", and stops no other document', async (_, build) => {
  const alone = await clinic.card(clinic.admit((id) => [build(id)]));
  expect([topicOf(alone), alone.detail]).toEqual([
    'smokingHistoryNeeded',
    expect.stringContaining('Could not be read'),
  ]);
  expect(await topicFor((id) => [build(id), note(id, HEAVY)])).toBe('screeningDue');
});

const CT = { coding: [{ system: 'http://loinc.org', code: '79086-5' }] };

test.each([
  ['its code', { code: { coding: 'chest CT' } }],
  ['the text of a CT', { code: CT, presentedForm: 'text' }],
  ['the text of a CT without a code', { code: { text: 'CT chest' }, presentedForm: 'text' }],
  ['its text, with no code', { code: undefined, presentedForm: 'text' }],
  ['its text, with a blank code', { code: { coding: [{}] }, presentedForm: 'text' }],
  ['its text, with words for a code', { code: 'CT chest', presentedForm: 'text' }],
  [
    'its text, with a number for a code',
    { code: { coding: [{ code: 71271 }] }, presentedForm: 'text' },
  ],
  [
    'its text and one coding',
    { code: { coding: [{ code: 'X1' }, 'CT chest'] }, presentedForm: 'text' },
  ],
  ['a code that is only a string', { code: 'CT chest' }],
  ['a code that is a list', { code: [{ text: 'CT chest' }] }],
])('a report that is malformed in %s gives 412 until it is mended', async (_, damage) => {
  const id = clinic.admit((subject) => [note(subject, HEAVY)]);
  const report = pathologyReport(id, 'Benign skin tag.');
  clinic.fhir.save({ ...report, ...damage });
  const refusal = { status: 412, body: { error: expect.stringMatching(/: DiagnosticReport\.$/) } };
  expect(await clinic.hook(id)).toEqual(refusal);
  await clinic.synced(id);
  expect(await clinic.hook(id, { prefetch: { reports: null, scans: null } })).toEqual(refusal);
  clinic.fhir.save(report);
  expect(topicOf(await clinic.card(id))).toBe('screeningDue');
});

const BLOOD_COUNT = { coding: [{ system: 'http://loinc.org', code: '58410-2' }] };

test.each([
  ['its text', { code: BLOOD_COUNT, presentedForm: 'text' }],
  ['its category', { code: BLOOD_COUNT, category: 'LAB' }],
  ['its results', { code: { text: 'Lipid panel' }, result: 5 }],
])('a report of something else that is malformed in %s is only unreadable', async (_, damage) => {
  const report = (id) => ({ ...pathologyReport(id, 'Normal.'), ...damage });
  const beside = await clinic.card(clinic.admit((id) => [report(id), note(id, HEAVY)]));
  expect([topicOf(beside), beside.detail]).toEqual([
    'screeningDue',
    expect.stringContaining('Could not be read'),
  ]);
  expect(await topicFor((id) => [report(id)])).toBe('smokingHistoryNeeded');
});

test.each([
  ['is entered in error', { status: 'entered-in-error' }],
  ['turns out to be another test', { code: BLOOD_COUNT }],
])('a CT that %s stops excluding, though its report is malformed', async (_, change) => {
  const id = clinic.admit((subject) => [note(subject, HEAVY)]);
  const report = pathologyReport(id, 'No nodule.', { code: CT, effectiveDateTime: monthsAgo(2) });
  clinic.fhir.save(report);
  expect(await clinic.card(id)).toBeUndefined();
  clinic.fhir.save({ ...report, ...change, presentedForm: 'text' });
  expect(topicOf(await clinic.card(id))).toBe('screeningDue');
});

test('a malformed report that is entered in error takes back what it said', async () => {
  const id = clinic.admit(() => []);
  const report = pathologyReport(id, HEAVY);
  clinic.fhir.save(report);
  expect(topicOf(await clinic.card(id))).toBe('screeningDue');
  clinic.fhir.save({ ...report, status: 'entered-in-error', presentedForm: 'text' });
  expect(await clinic.hook(id)).toEqual({ status: 200, body: { cards: [] } });
});

test('a malformed form is a gap, not "no history"', async () => {
  const id = clinic.admit(() => []);
  const forms = searchset([
    {
      resourceType: 'QuestionnaireResponse',
      id: 'form',
      status: 'completed',
      subject: { reference: `Patient/${id}` },
      item: 5,
    },
  ]);
  const card = await clinic.card(id, { prefetch: { forms } });
  expect([topicOf(card), card?.detail]).toEqual([
    'smokingHistoryNeeded',
    expect.stringContaining('**Incomplete:**'),
  ]);
});

test('a document that could not be read is tried again', async () => {
  const id = clinic.admit((subject) => [note(subject, byUrl('Binary/late'))]);
  expect(topicOf(await clinic.card(id))).toBe('smokingHistoryNeeded');
  clinic.fhir.save({
    resourceType: 'Binary',
    id: 'late',
    contentType: 'text/plain',
    ...inline(HEAVY),
  });
  expect(topicOf(await clinic.card(id))).toBe('screeningDue');
});

test('"never smoked" is not written while another note may yet be read', async () => {
  const id = clinic.admit((subject) => [
    note(subject, 'Never smoked.'),
    note(subject, byUrl('Binary/slow')),
  ]);
  await clinic.card(id);
  await clinic.synced(id);
  expect(clinic.written(id)).toEqual([]);
  clinic.fhir.save({
    resourceType: 'Binary',
    id: 'slow',
    contentType: 'text/plain',
    ...inline('Knee pain.'),
  });
  await clinic.card(id);
  await until(() => clinic.written(id).length > 0);
  expect(clinic.written(id)[0].valueCodeableConcept.text).toBe('Never smoked');
});

test('R5: a draft is skipped quietly', async () => {
  const draft = { docStatus: 'preliminary' as const };
  const build = (id) => [note(id, HEAVY, draft), note(id, byUrl('Binary/absent'), draft)];
  expect(await topicFor(build)).toBeUndefined();
});

test('R1: warnings inside a search are not notes, and one of a partial record is kept', async () => {
  const id = clinic.admit(() => []);
  const call = (...found) => clinic.card(id, { prefetch: { documents: searchset(found) } });
  expect(await call(warning('4101'))).toBeUndefined();
  expect((await call(warning('4135'))).detail).toContain('**Incomplete:**');
  expect(topicOf(await call(note(id, HEAVY), warning('4119')))).toBe('screeningDue');
});

test('R6: long ids that share their first 64 characters stay apart', async () => {
  const stem = 'e.Ab-'.repeat(17);
  const id = clinic.admit((subject) => [
    note(subject, 'Current smoker.', { id: `${stem}one` }),
    note(subject, '32 pack-years.', { id: `${stem}two` }),
  ]);
  expect(topicOf(await clinic.card(id))).toBe('screeningDue');
  await clinic.synced(id);
  expect(clinic.written(id).map(({ identifier }) => identifier[0].value.length)).toEqual([32, 32]);
});

test('R10: a CT on the second page of a prefetch excludes', async () => {
  const id = clinic.admit((subject) => [note(subject, HEAVY), chart.procedure(subject)]);
  const procedures = searchset([], `${clinic.fhir.fhirUrl}/Procedure?patient=${id}`);
  expect(await clinic.card(id, { prefetch: { procedures } })).toBeUndefined();
});

test('R16: an attachment or a next link on another host gets no request', async () => {
  const other = await startPlainFhirServer();
  const id = clinic.admit((subject) => [note(subject, byUrl(`${other.fhirUrl}/Binary/1`))]);
  const prefetch = { conditions: searchset([], `${other.fhirUrl}/Condition`) };
  expect(topicOf(await clinic.card(id, { prefetch }))).toBe('smokingHistoryNeeded');
  expect(other.requests).toEqual([]);
  await other.close();
});

test("another patient's resources count for nothing", async () => {
  const id = clinic.admit((subject) => [chart.recordedStatus(subject, 'current')]);
  const prefetch = {
    patient: chart.patient({ age: 20 }),
    documents: searchset([note('another', HEAVY)]),
    conditions: searchset([chart.condition('another')]),
  };
  expect(topicOf(await clinic.card(id, { prefetch }))).toBe('smokingHistoryNeeded');
});

test('a document missing from a search stands until the server says that it is gone', async () => {
  const id = clinic.admit((subject) => [note(subject, HEAVY, { id: 'lagging' })]);
  await clinic.card(id);
  expect(topicOf(await clinic.card(id, { prefetch: { documents: null } }))).toBe('screeningDue');
  clinic.fhir.remove('DocumentReference', 'lagging');
  expect(await clinic.card(id)).toBeUndefined();
  await until(() => clinic.written(id).length === 0);
});

test('hooks download a document once', async () => {
  const url = binary(HEAVY);
  const id = clinic.admit((subject) => [note(subject, byUrl(url))]);
  await clinic.card(id);
  await Promise.all([clinic.card(id), clinic.card(id)]);
  expect(clinic.fhir.requests.filter((request) => request.url === url)).toHaveLength(1);
});

test('300 documents on a slow server: the card says what is unread, and a later one is whole', async () => {
  const id = slow.admit((subject) =>
    Array.from({ length: 300 }, (_, age) => {
      const text = age === 299 ? HEAVY : 'Blood pressure is controlled.';
      slow.fhir.save({
        resourceType: 'Binary',
        id: `b${age}`,
        contentType: 'text/plain',
        ...inline(text),
      });
      return note(subject, byUrl(`Binary/b${age}`), { date: monthsAgo(Math.ceil(age / 10)) });
    }),
  );
  slow.fhir.faults.latencyMs = 50;
  const first = await slow.card(id);
  expect([topicOf(first), first.detail]).toEqual([
    'smokingHistoryNeeded',
    expect.stringContaining('Not read yet'),
  ]);
  await until(() => slow.written(id).length > 0);
  const later = await slow.card(id);
  expect(topicOf(later)).toBe('screeningDue');
  expect(later.detail).not.toMatch(/Not read yet|Incomplete/);
});
