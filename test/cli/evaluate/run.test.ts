import { expect, test } from '@jest/globals';
import { createWorkspace } from './workspace.ts';

const { save, gleaner } = createWorkspace();

const report = (grade, margins) =>
  `DIAGNOSIS: Prostate, radical prostatectomy: adenocarcinoma, Gleason score ${grade}. Stage pT3a pN0. Surgical margins are ${margins}.`;
const TEXTS = [
  report('4+3=7', 'positive for carcinoma'),
  report('3+4=7', 'negative for carcinoma'),
  report('4+4=8', 'negative for carcinoma'),
  'Knee pain after a fall.',
];
// The third report's labels are wrong on purpose.
const LABELS = [
  { gleason: '4+3', pT: 'T3a', margin: 'positive' },
  { gleason: '3+4', margin: 'negative' },
  { gleason: '4+5', pT: 'T3a', margin: 'positive' },
  { gleason: null, pT: null, margin: null },
];
save(
  'site.jsonl',
  TEXTS.map((text, n) => ({ id: `r${n + 1}`, text, expect: LABELS[n] })),
);

const scores = (command) => JSON.parse(gleaner(`evaluate ${command} --format json`).stdout);

test('scores each key that is labelled', () => {
  const { documents, combined } = scores('site.jsonl');
  expect([documents, Object.keys(combined)]).toEqual([4, ['gleason', 'pT', 'margin']]);
  expect(combined.pT).toMatchObject({ cases: 3, accuracy: { value: 1 }, wrongUnflagged: 0 });
  expect(combined.gleason).toMatchObject({
    accuracy: { value: 0.75, low: expect.closeTo(0.3), high: expect.closeTo(0.954) },
    sensitivity: { value: 2 / 3 },
    specificity: { value: 1 },
    f1: { value: expect.closeTo(2 / 3) },
    flagged: { value: 0 },
    wrongUnflagged: 1,
  });
  expect(combined.margin.confusion.labels).toEqual(['negative', 'positive', 'none']);
  expect(combined.margin.confusion.matrix.flat()).toEqual([1, 0, 0, 1, 1, 0, 0, 0, 1]);
});

test("a spreadsheet's CSV scores as the JSONL does, and says what it skipped", () => {
  save('site.csv', [
    'Audit of March;;;;;',
    'ID;Text;GLEASON;pT stage;Margin status;Checked by',
    `r1;${TEXTS[0]};4 + 3 = 7;pT3a;Yes;AB`,
    `r2;${TEXTS[1]};7 (3+4);;NEGATIVE;AB`,
    ';;;;;',
    `r3;${TEXTS[2]};4+5;t3A;Positive;AB`,
    `r4;${TEXTS[3]};none;N/A;Not stated;AB`,
  ]);
  expect(scores('site.csv')).toEqual(scores('site.jsonl'));
  expect(gleaner('evaluate site.csv').stderr).toMatch(/"Checked by".*\n.*1 empty cell\./);
});

test('quotes the evidence of errors only when asked', () => {
  const { status, stdout } = gleaner('evaluate site.jsonl --errors');
  expect(status).toBe(0);
  expect(stdout).toMatch(/^gleason +4 +0\.750 \(0\.301-0\.954\)/m);
  expect(stdout).toMatch(/r3 \(line 3\): expected 4\+5, found 4\+4\n +".*4\+4/);
  const [error] = scores('site.jsonl --errors').combined.gleason.errors;
  expect(error).toMatchObject({ id: 'r3', expected: '4+5', found: '4+4', needsReview: false });
  expect(error.evidence[0].quote).toContain('4+4');
  expect(gleaner('evaluate site.jsonl').stdout).not.toContain('r3');
  expect(scores('site.jsonl').combined.gleason.errors).toBeUndefined();
});

test('prints nothing from a file that turns a terminal’s text round', () => {
  save('turned.jsonl', [
    { id: 'a\u202eb', text: 'Never smoked.', expect: { smokingStatus: 'current' } },
    { text: 'Never smoked.', expect: { smokingStatus: 'c\u202ed' } },
  ]);
  const { stdout, stderr } = gleaner('evaluate turned.jsonl --errors');
  expect(stdout).toContain('a b (line 1)');
  expect(stderr).toContain('"c d" is not a label');
});

test('scores the rules and the classifiers apart', () => {
  save('deaths.csv', [
    'text,cancer death,ICD-10',
    'I(a) Carcinoma of the lung,yes,C341',
    'I(a) Myocardial infarction,no,I21.9',
  ]);
  const { rules, classifier } = scores('site.jsonl deaths.csv --reader all');
  expect(Object.keys(classifier)).toEqual(['margin', 'cancerDeath']);
  expect(classifier.margin.accuracy.value).toBe(0.75);
  expect(classifier.cancerDeath.accuracy.value).toBe(1);
  expect(rules.causeCode.accuracy.value).toBe(1);
  expect(scores('deaths.csv --exact-codes').combined.causeCode.accuracy.value).toBe(0.5);
});

test('names each row that it cannot read, scores the rest and exits with 1', () => {
  save('typos.csv', ['text,pT', `"${TEXTS[0]}",T3a`, `"${TEXTS[1]}",T33`, ',T2']);
  const { status, stdout, stderr } = gleaner('evaluate typos.csv gone.csv');
  expect(status).toBe(1);
  expect(stdout).toContain('on 1 document');
  expect(stderr).toContain('typos.csv:3: "T33" is not a label for pT.');
  expect(stderr).toMatch(/typos\.csv:4: .*text/);
  expect(stderr).toMatch(/gone\.csv: .*(not exist|no such)/i);
});

test('says so when a file has no labels', () => {
  save('bare.jsonl', [{ text: TEXTS[0] }]);
  expect(gleaner('evaluate bare.jsonl')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('There are no labels to score.'),
  });
});

test("a misspelt model setting stops it, and a path's quotes are dropped", () => {
  const misspelt = gleaner('evaluate site.jsonl', { GLEANER_MARGN_MODEL: 'mine.json' });
  expect(misspelt.status).toBe(2);
  expect(misspelt.stderr).toContain('Did you mean GLEANER_MARGIN_MODEL?');
  const quoted = gleaner('evaluate site.jsonl', { GLEANER_MARGIN_MODEL: '"absent.json"' });
  expect(quoted.stderr).toContain('The model file absent.json does not exist');
});

test('a JSON list is refused with what to do', () => {
  save('list.json', ['[', '{"text": "Never smoker."}', ']']);
  expect(gleaner('evaluate list.json').stderr).toContain('JSONL with one document a line');
});
