import { expect, test } from '@jest/globals';
import { loadModels } from '../../../src/extract/models.ts';
import { extractFindings } from '../../../src/extract/index.ts';
import { smokingTask } from '../../../src/extract/tobacco/status-task.ts';

const { smoking } = loadModels();
const always = (label, margin = 1) => ({ classify: () => ({ label, margin }) });
const statusOf = (text, classifier) =>
  extractFindings({ text }, { smoking: classifier }).smokingStatus;

test('the features are the words and pairs within five words of a hotspot, in its sentence', () => {
  const terms = smokingTask.features('Married. One two three four five six cigars. Retired.');
  expect(terms.filter((term) => !term.includes(' '))).toEqual([
    'two',
    'three',
    'four',
    'five',
    'six',
    'cigars',
  ]);
  expect(terms).toContain('six cigars');
});

test.each([
  ['She smokes.', 'current'],
  ['Smoking: yes, 1 ppd.', 'current'],
  ['He quit smoking.', 'former'],
  ['Never smoked.', 'never'],
  ['Denies tobacco.', 'never'],
  ['A 30 pack-year smoking history.', 'smoker'],
])('no classifier can flag or change the plain statement %j', (text, value) => {
  expect(statusOf(text, always('unknown'))).toMatchObject({ value, needsReview: false });
});

test.each([
  'Smoker.',
  'Tobacco: yes',
  'Tobacco abuse.',
  'History of smoking.',
  'Advised to quit smoking.',
])('the shipped classifier leaves %j unflagged', (text) => {
  expect(statusOf(text, smoking)).toEqual(statusOf(text));
});

test('a sure disagreement flags a guess, and an unsure one does not', () => {
  const text = 'Handout on smoking cessation.';
  expect(statusOf(text, always('unknown'))).toMatchObject({ value: 'current', needsReview: true });
  expect(statusOf(text, always('unknown', 0.1))).toMatchObject({ needsReview: false });
});

test('where no rule reads the words, the classifier proposes a status for review', () => {
  const text = 'He is hooked on cigarettes.';
  expect(statusOf(text)).toBeUndefined();
  expect(statusOf(text, smoking)).toMatchObject({
    value: 'current',
    basis: 'derived',
    needsReview: true,
    evidence: [{ start: 0, end: 26 }],
  });
});

test("the classifier is not asked about someone else's smoking", () => {
  expect(statusOf('His wife is hooked on cigarettes.', always('current'))).toBeUndefined();
});
