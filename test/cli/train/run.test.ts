import { existsSync, readFileSync, statSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { createWorkspace } from '../evaluate/workspace.ts';

const { path, save, gleaner } = createWorkspace();

const ORGANS = ['lung', 'colon', 'liver', 'breast', 'kidney', 'stomach', 'bladder', 'pancreas'];
// This invented registry writes "zorb" for a tumour, which no shipped rule or model knows.
const CERTIFICATES = ORGANS.flatMap((organ) => [
  { text: `I(a) Zorb of ${organ}`, label: 'Cancer' },
  { text: `I(a) Injury of ${organ}`, label: 'no' },
]);
save('deaths.jsonl', CERTIFICATES);

describe("a site's own model", () => {
  const trained = gleaner('train deaths.jsonl --no-shipped --folds 4 --format json');
  const file = path('cancer-death-model.json');
  const env = { GLEANER_CANCER_DEATH_MODEL: file };
  const text = 'I(a) Zorb of ovary';
  save('new.jsonl', [{ id: 'n', kind: 'death-certificate', text, expect: { cancerDeath: true } }]);

  test('is cross-validated beside the shipped one, and kept from other users', () => {
    expect(JSON.parse(trained.stdout)).toMatchObject({
      task: 'cancer-death',
      examples: 16,
      shippedExamples: 0,
      crossValidated: { accuracy: { value: 1 } },
      shippedModel: { accuracy: { value: 0.5 } },
      setting: 'GLEANER_CANCER_DEATH_MODEL',
    });
    expect(trained.stderr).toContain('Fold 4 of 4');
    expect(statSync(file).mode & 0o077).toBe(0);
  });

  test('is used once its setting names it', () => {
    const isFlagged = (settings) => {
      const { stdout } = gleaner('extract new.jsonl --format jsonl', settings);
      return JSON.parse(stdout).findings.cancerDeath.needsReview;
    };
    expect([isFlagged({}), isFlagged(env)]).toEqual([false, true]);
    const { stdout } = gleaner('evaluate new.jsonl --reader classifier --format json', env);
    expect(JSON.parse(stdout).classifier.cancerDeath.accuracy.value).toBe(1);
  });

  test.each(['extract', 'evaluate'])('is refused by %s when broken or for another task', (verb) => {
    save('cut.json', [readFileSync(file, 'utf8').slice(0, 200)]);
    expect(gleaner(`${verb} new.jsonl`, { GLEANER_CANCER_DEATH_MODEL: 'cut.json' })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('cut.json is damaged'),
    });
    expect(gleaner(`${verb} new.jsonl`, { GLEANER_MARGIN_MODEL: file })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`${file} was trained for the task "cancer-death"`),
    });
  });

  test('is replaced only with --force, and then by the same bytes', () => {
    const before = readFileSync(file, 'utf8');
    expect(gleaner('train deaths.jsonl').stderr).toContain('replace it with --force');
    expect(gleaner('train deaths.jsonl --no-shipped --force').stdout).toContain(`_MODEL=${file}`);
    expect(readFileSync(file, 'utf8')).toBe(before);
  });
});

test('learns the deciding sentence of each labelled report, beside the shipped sentences', () => {
  const sites = ['apical', 'basal', 'anterior', 'posterior', 'lateral', 'urethral'];
  const report = (margins, margin) => ({
    text: `DIAGNOSIS: Prostate, radical prostatectomy: adenocarcinoma, Gleason 3+4=7.\nThe patient is Quill.\n${margins}`,
    expect: { gleason: '3+4', margin },
  });
  save('reviewed.jsonl', [
    ...sites.flatMap((site) => [
      report(`The ${site} margin is positive for tumor. All other margins are free.`, 'positive'),
      report(`The ${site} margin is negative for tumor.`, 'negative'),
    ]),
    report('', 'positive'),
    report('', undefined),
  ]);
  const { stdout, stderr } = gleaner('train reviewed.jsonl --folds 2');
  expect(stdout).toMatch(/margin classifier on 12 examples and [\d,]+ shipped sentences/);
  expect(stderr).toContain('Left out 1 row with no margin label.');
  expect(stderr).toContain('Left out 1 document in which no sentence');
  expect(readFileSync(path('margin-model.json'), 'utf8')).not.toContain('quill');
});

const twoTasks = { text: 'Never smoked.', expect: { margin: null, smokingStatus: 'never' } };

test.each([
  ['too few rows', CERTIFICATES.slice(0, 5), 1, 'there are 3 cancer, 2 other.'],
  ['one label', CERTIFICATES.map(({ text }) => ({ text, label: 'cancer' })), 1, 'Too few rows'],
  ['copies of two texts', CERTIFICATES.map((_, n) => CERTIFICATES[n % 2]), 1, 'Too few rows'],
  [
    'an unknown label',
    [...CERTIFICATES, { text: 'I(a) Sepsis', label: 'maybe' }],
    1,
    'bad.jsonl:17: "maybe" is not a label for cancer-death. Write one of cancer, other.',
  ],
  ['a broken line', [...CERTIFICATES, '{"text": '], 1, 'bad.jsonl:17:'],
  ['labels for two tasks', [twoTasks], 2, 'Choose one with --task: margin, smoking.'],
  ['labels for no task', [{ text: 'I(a) Sepsis', label: 'yes' }], 2, 'add --task'],
])('writes no model from %s', (_case, lines, status, message) => {
  save('bad.jsonl', lines);
  const run = gleaner('train bad.jsonl --out bad-model.json');
  expect(run).toMatchObject({ status, stderr: expect.stringContaining(message) });
  expect(existsSync(path('bad-model.json'))).toBe(false);
});

test.each([
  ['--out deaths.jsonl --force', 'exists and is not a model'],
  ['--out nowhere/model.json', 'its folder does not exist'],
  ['--folds 1', 'from 2 to 20'],
  ['--compare --task margin', 'studies death certificates'],
])('refuses %s', (options, message) => {
  const run = gleaner(`train deaths.jsonl ${options}`);
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

describe('--compare', () => {
  const certificate = (text, cancerDeath) => ({ text, expect: { cancerDeath } });
  save(
    'study.jsonl',
    ORGANS.flatMap((organ) => [
      certificate(`I(a) Carcinoma of ${organ}`, true),
      certificate(`I(a) Injury of ${organ}`, false),
      certificate(`I(a) Injury of ${organ}\nII Lymphoma`, false),
    ]),
  );

  test('ranks 160 runs beside the keyword baselines', () => {
    const { stdout, stderr } = gleaner('train study.jsonl --compare --format json');
    const { runs, baselines, factors } = JSON.parse(stdout);
    const names = runs.map((run) => [run.classifier, run.features, run.weighting].join());
    const scores = runs.map(({ f1 }) => f1.value);
    expect(new Set(names).size).toBe(160);
    expect(scores).toEqual(scores.toSorted((a, b) => b - a));
    expect(runs[0]).toMatchObject({ truePositives: 8, trueNegatives: 16 });
    expect(baselines).toMatchObject([
      { name: 'keywords anywhere', truePositives: 8, falsePositives: 8 },
      { name: 'keywords in Part I', truePositives: 8, falsePositives: 0 },
    ]);
    expect(factors.map(({ levels }) => levels.length)).toEqual([4, 4, 10]);
    expect(stderr).toContain('Run 160 of 160');
  });

  test('prints the ranked table and the variance by factor', () => {
    const { stdout } = gleaner('train study.jsonl --compare');
    expect(stdout).toMatch(/^1 +Pegasos SVM +stem +binary +1\.0000 +1\.0000 +1\.0000/m);
    expect(stdout).toMatch(/^F1 by weighting, which explains [\d.]+% of its variance/m);
  });

  test('counts certificates with the same Part I as one text', () => {
    const twins = ORGANS.flatMap((organ) => [
      certificate(`I(a) Lymphoma\nII Cyst of ${organ}`, true),
      certificate(`I(a) SEPSIS.\nII Cyst of ${organ}`, false),
    ]);
    save('twins.jsonl', twins);
    expect(gleaner('train twins.jsonl --compare').stderr).toContain('1 cancer, 1 other');
  });
});
