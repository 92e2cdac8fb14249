import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { formatModelFile, ModelFileError, parseModelFile } from '../../src/learn/model-file.ts';
import { trainModel } from '../../src/learn/train.ts';
import { toyExamples, toyTask } from './toy-task.ts';
import { seeded } from '../support/seeded.ts';

const awkward = { text: '__proto__ constructor "quoted" 12', label: 'bird' } as const;
const content = formatModelFile(toyTask, trainModel(toyTask, [...toyExamples, awkward]));
const parse = (text) => parseModelFile(toyTask, text, 'site.json');
const changed = (fields) => JSON.stringify({ ...JSON.parse(content), ...fields });

test('a file reads back as the model that was written', () => {
  expect(formatModelFile(toyTask, parse(content))).toBe(content);
  expect(parse(content).weights.get('__proto__')).toHaveLength(3);
});

test.each([
  ['other JSON', '[1, 2]', 'is not a Gleaner model'],
  ['null', 'null', 'is not a Gleaner model'],
  ['a later format', changed({ formatVersion: 2 }), 'has format version 2'],
  ['another task', changed({ task: 'margin' }), 'was trained for the task "margin", not "toy"'],
  ['old features', changed({ featureVersion: 0 }), 'was trained on feature version 0'],
  ['a foreign label', changed({ labels: ['fruit', 'tool', 'fish'] }), 'is damaged: "labels"'],
  ['a repeated label', changed({ labels: ['fruit', 'tool', 'tool'] }), 'is damaged: "labels"'],
  ['a short bias', changed({ bias: [0] }), 'is damaged: "bias"'],
  ['no weights', changed({ weights: [] }), 'is damaged: "weights"'],
  ['a weight in words', changed({ weights: [['a', [1, '2', 3]]] }), 'is damaged: "weights"'],
])('refuses %s by name', (_case, text, problem) => {
  expect(() => parse(text)).toThrow(`The model file site.json ${problem}`);
});

test('refuses a file that is cut short anywhere', async () => {
  const refusesPrefix = fc.property(fc.nat(content.trim().length - 1), (length) => {
    expect(() => parse(content.slice(0, length))).toThrow(ModelFileError);
  });
  await fc.assert(refusesPrefix, seeded(1, 100));
});
