import { expect, test } from '@jest/globals';
import { extract, jsonl, packYearsIn } from './workspace.ts';

const text = 'Quit smoking ten years ago, 30 pack-years.';

test('prints one line for each JSON line, and names the bad ones', () => {
  const run = extract('a.jsonl --format jsonl', {
    'a.jsonl': jsonl(
      { id: 1, text, cause_of_death: 'ignored' },
      '{"id": "cut", "text": "MARKER',
      { id: 'c' },
      { id: 'd', text, date: 'MARKER' },
      { id: 'e', text, kind: 'MARKER' },
      '{"id": 12345678901234567891, "text": ""}',
      { text },
    ),
  });
  expect(packYearsIn(run)).toEqual([
    [1, 30],
    ['a.jsonl:2', 'The line is not a valid JSON object.'],
    ['c', expect.stringContaining('no "text"')],
    ['d', expect.stringContaining('date cannot be read')],
    ['e', expect.stringContaining('kind must be')],
    ['a.jsonl:6', expect.stringContaining('Put it in quotes')],
    ['a.jsonl:7', 30],
  ]);
  expect(run.stderr.match(/^a\.jsonl:\d/gm).join()).toBe(
    'a.jsonl:2,a.jsonl:3,a.jsonl:4,a.jsonl:5,a.jsonl:6',
  );
  expect(run.stdout + run.stderr).not.toContain('MARKER');
  expect(run.status).toBe(1);
});

test('gives bare offsets for a row, and quotes on request', () => {
  const evidenceWith = (args) =>
    extract(args, {}, jsonl({ id: 'a', text })).lines()[0].findings.packYears.evidence[0];
  const span = evidenceWith('');
  expect(Object.keys(span)).toEqual(['start', 'end']);
  expect(evidenceWith('--quotes')).toEqual({ ...span, text: text.slice(span.start, span.end) });
});

test('reads the columns that are named, and keeps the others', () => {
  const files = { 'a.csv': `ref,clinic,seen,words\n=1+1,North,3/4/2026,"${text}"\n2,South,,\n` };
  const call = 'a.csv --text-column words --date-column seen';
  expect(extract(call, files).stderr).toContain(
    'a.csv:2: The date could have its day or its month first',
  );
  const rows = extract(`${call} --date-order mdy`, files).rows();
  expect(rows).toMatchObject([
    { ref: "'=1+1", clinic: 'North', packYears: '30', quitDate: '2016', problem: '' },
    { ref: '2', packYears: '', needsReview: '', problem: 'The row has no text.' },
  ]);
  expect(rows[0].evidence).toContain('30 pack-years');
  expect(rows[0]).not.toHaveProperty('words');
  expect(extract('a.csv', files).stderr).toContain('--text-column');
  expect(extract(`${call}x`, files).stderr).toContain('No column is named "seenx"');
});

test("codes a registry's batch, and keeps its columns and its separator", () => {
  const run = extract('deaths.csv', {
    'deaths.csv': [
      '\ufeffDeaths, weeks 1 and 2',
      'Cert No;1a;1b;2;causeCode;Longitude',
      '007;Pneumonia;Carcinoma of lung;;C349;-87.6',
      '008;Myocardial infarction;;Prostate cancer;;',
      '009;;;;;',
    ].join('\r\n'),
  });
  expect(run.stdout).toMatch(
    /^\ufeffCert No;1a;1b;2;causeCode;Longitude;cancerDeath;causeCode \(Gleaner\);/,
  );
  expect(run.rows(';')).toMatchObject([
    {
      'Cert No': '007',
      causeCode: 'C349',
      Longitude: '-87.6',
      cancerDeath: 'true',
      'causeCode (Gleaner)': 'C34.9',
    },
    { 'Cert No': '008', cancerDeath: 'false', cancerMentions: 'C61 (Part II)' },
    { 'Cert No': '009', cancerDeath: '', problem: 'The row gives no cause of death.' },
  ]);
  expect(run.stderr).toBe('deaths.csv:5: The row gives no cause of death.\n');
});

test.each([
  ['--part1 x,y --part2 z', { x: 'Sepsis', y: 'Colon cancer', z: 'Gout' }],
  ['--kind death-certificate --text-column words', { words: 'Sepsis due to colon cancer' }],
  ['--kind death-certificate', { text: 'Sepsis due to colon cancer' }],
  ['', { kind: 'death-certificate', text: 'Sepsis due to colon cancer' }],
  ['', { notes: 'Seen by the coroner', 'Cause A': 'Sepsis', 'Cause B': 'Colon cancer' }],
])('codes a JSONL batch with "%s" and %j', (args, row) => {
  const rows = extract(`--format csv ${args}`, {}, jsonl({ county: 'East', ...row })).rows();
  expect(rows).toMatchObject([{ county: 'East', ...row, causeCode: 'C18.9' }]);
});

test('stops a batch with a cause column that it cannot place', () => {
  const run = extract('a.csv', { 'a.csv': 'id,cause a,further cause\n1,Sepsis,Lung cancer' });
  expect(run.stderr).toMatch(/"further cause" may hold a cause.*--part1/);
  expect(run.status).toBe(1);
});

test('joins files with different columns, and says where each row came from', () => {
  const run = extract('a.csv b.csv', {
    'a.csv': 'id,cause a\n1,Lung cancer',
    'b.csv': 'county,id,cause a\nEast,2,Stroke',
  });
  expect(run.rows()).toMatchObject([
    { source: 'a.csv:2', id: '1', county: '', cancerDeath: 'true' },
    { source: 'b.csv:2', id: '2', county: 'East', cancerDeath: 'false' },
  ]);
});

test("learns the order of day and month from the file's other dates, if they agree", () => {
  const read = (...dates) =>
    extract('a.csv', {
      'a.csv': ['date,text', ...dates.map((date) => `${date},Quit smoking a month ago.`)].join(
        '\n',
      ),
    }).rows()[0];
  expect(read('3/5/2026', '3/17/2026').quitDate).toBe('2026-02');
  expect(read('3/5/2026', '17/3/2026').quitDate).toBe('2026-04');
  expect(read('3/5/2026', '17/3/2026', '3/17/2026').problem).toContain('--date-order');
});

test('takes no row of data for the header', () => {
  const run = extract('a.csv', { 'a.csv': 'id,type\n1,note\n2,letter' });
  expect(run.stderr).toContain('no header row with a column named "text"');
});

test('reads a JSON list under the name of JSON lines, and names the line of a bad element', () => {
  const run = extract('a.jsonl', {
    'a.jsonl': JSON.stringify([{ id: 'a', text }, { id: 'b' }], null, 2),
  });
  expect(run.lines()).toMatchObject([
    { id: 'a', findings: {} },
    { id: 'b', line: 6 },
  ]);
});

test("indexes a certificate's own text when the call gives the kind", () => {
  const [{ findings }] = extract(
    '--kind death-certificate',
    {},
    jsonl({ text: '  Myeloma' }),
  ).lines();
  expect(findings.causeCode.evidence).toEqual([{ start: 2, end: 9 }]);
});

test('names the encoding as the cause when JSON lines are UTF-16', () => {
  const files = { 'a.jsonl': Buffer.from(jsonl({ id: 'a', text }), 'utf16le') };
  expect(extract('a.jsonl', files).stderr).toContain('--encoding');
  expect(packYearsIn(extract('a.jsonl --encoding utf-16le', files))).toEqual([['a', 30]]);
});

test('reads a long run of reports as it reads each alone', () => {
  const reports = ['positive', 'negative'].map(
    (margin) =>
      `Prostate, radical prostatectomy: Gleason 3+4=7.\nMargins: ${margin}\n${'Filed. '.repeat(2000)}`,
  );
  const run = (count) =>
    extract('a.jsonl', {
      'a.jsonl': jsonl(
        ...Array.from({ length: count }, (_, id) => ({ id, text: reports[id % 2] })),
      ),
    });
  const alone = run(2).lines();
  const long = run(1500);
  expect(alone.map(({ findings }) => findings.margin.value)).toEqual(['positive', 'negative']);
  expect(long.lines()).toEqual(Array.from({ length: 1500 }, (_, id) => ({ ...alone[id % 2], id })));
  expect(long.stderr).toBe('');
});
