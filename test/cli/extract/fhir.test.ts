import { expect, test } from '@jest/globals';
import { expectValid } from '../../support/validate.ts';
import { extract, jsonl, packYearsIn } from './workspace.ts';

const base64 = (text) => Buffer.from(text).toString('base64');
const smoker = (packYears) => `Current smoker, ${packYears} pack-years.`;
const inline = (packYears) => ({ contentType: 'text/plain', data: base64(smoker(packYears)) });
const note = (id, attachment, more = {}) => ({
  resourceType: 'DocumentReference',
  id,
  status: 'current',
  subject: { reference: 'Patient/p1' },
  date: '2026-03-17T10:00:00Z',
  content: [{ attachment }],
  ...more,
});
const observationsIn = ({ stdout }) => JSON.parse(stdout).entry.map(({ resource }) => resource);

test('reads a Bundle, with the Binaries and results that it holds', () => {
  const entry = [
    { fullUrl: 'urn:uuid:1', resource: { resourceType: 'Patient', id: 'p9' } },
    {
      fullUrl: 'urn:uuid:2',
      resource: {
        resourceType: 'Observation',
        status: 'final',
        code: { text: 'History' },
        valueString: smoker(23),
      },
    },
    {
      resource: {
        resourceType: 'Binary',
        id: 'b',
        contentType: 'text/html',
        data: base64(`<p>${smoker(22)}`),
      },
    },
    { resource: note('a', inline(21), { subject: { reference: 'urn:uuid:1' } }) },
    {
      resource: note(
        'b',
        { url: 'Binary/b' },
        { relatesTo: [{ code: 'replaces', target: { reference: 'DocumentReference/d' } }] },
      ),
    },
    {
      resource: {
        resourceType: 'DiagnosticReport',
        id: 'c',
        status: 'final',
        code: { text: 'Report' },
        result: [{ reference: 'urn:uuid:2' }],
      },
    },
    { resource: note('d', inline(24)) },
  ];
  const run = extract('a.json', {
    'a.json': JSON.stringify({ resourceType: 'Bundle', entry }, null, 2),
  });
  expect(packYearsIn(run)).toEqual([
    ['DocumentReference/a', 21],
    ['DocumentReference/b', 22],
    ['DiagnosticReport/c', 23],
    ['DocumentReference/d', 'It was replaced or retracted.'],
  ]);
  expect([run.status, run.lines()[0].patient]).toEqual([0, 'p9']);
});

test('reads NDJSON, and names what it cannot read', () => {
  const run = extract('a.ndjson', {
    'a.ndjson': jsonl(
      note('a', { url: 'Binary/elsewhere' }),
      note('b', inline(30), { docStatus: 'preliminary' }),
      note('c', inline(30), { content: 7 }),
      note('d', inline(30)),
    ),
  });
  expect(packYearsIn(run)).toEqual([
    ['DocumentReference/a', expect.stringContaining('gleaner backfill')],
    ['DocumentReference/b', 'It is a draft.'],
    ['DocumentReference/c', 'The resource is not valid FHIR R4.'],
    ['DocumentReference/d', 30],
  ]);
  expect(run.stderr).toMatch(/^a.ndjson:1: DocumentReference\/a: /);
  expect(run.status).toBe(1);
});

test('says so when the input holds no document', () => {
  const run = extract('', {}, jsonl({ resourceType: 'Patient', id: 'p1' }));
  expect(run).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('no document'),
  });
});

test('writes valid Observations, with a fact that is copied forward once', () => {
  const later = note('b', inline(30), { date: '2026-06-01T10:00:00Z' });
  const run = extract('--format fhir', {}, jsonl(later, note('a', inline(30))));
  expectValid(JSON.parse(run.stdout));
  expect(observationsIn(run).filter(({ valueQuantity }) => valueQuantity)).toMatchObject([
    {
      subject: { reference: 'Patient/p1' },
      valueQuantity: { value: 30 },
      derivedFrom: [{ reference: 'DocumentReference/a' }],
    },
  ]);
});

test('invents no patient or document for rows, and never merges them', () => {
  const row = (id) => ({ id, text: smoker(30), date: '2026-03-17' });
  const run = extract('--format fhir', {}, jsonl(row('a'), row('b')));
  expect(run.stdout).not.toMatch(/"subject"|"reference":|unnamed|us-core/);
  expect(run.stdout).toContain('"valueReference":{"display":"b"}');
  expect(observationsIn(run)).toHaveLength(4);
  observationsIn(run).forEach((each) =>
    expectValid({ ...each, subject: { reference: 'Patient/x' } }),
  );

  const named = extract('--format fhir --patient p2', {}, jsonl(row('a')));
  expect(observationsIn(named)[0].subject).toEqual({ reference: 'Patient/p2' });
});

test('no element of the wrong type stops the run', () => {
  const report = {
    resourceType: 'DiagnosticReport',
    id: 'r',
    status: 'final',
    code: { text: 'x' },
    conclusion: smoker(30),
    result: [{ reference: '#o' }],
    contained: [{ resourceType: 'Observation', id: 'o', valueString: 'x' }],
  };
  const bundle = {
    resourceType: 'Bundle',
    entry: [
      { fullUrl: 'urn:uuid:1', resource: report },
      { resource: note('a', inline(30)) },
      { resource: note('b', { url: 'urn:uuid:1' }) },
    ],
  };
  let count = 0;
  const replacing = (place, wrong) => {
    count = 0;
    return JSON.stringify(bundle, (_, value) => (count++ === place ? wrong : value));
  };
  replacing(-1, null);
  const lines = Array.from({ length: count }).flatMap((_, place) =>
    [null, 7, 'x', [], {}, [null]].map((wrong) => replacing(place + 1, wrong)),
  );
  for (const format of ['jsonl', 'csv', 'table', 'fhir']) {
    const { stdout, stderr } = extract(
      `--format ${format}`,
      {},
      jsonl(...lines, note('last', inline(30), { subject: { reference: 'Patient/last' } })),
    );
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(stdout).toContain('DocumentReference/last');
  }
});
