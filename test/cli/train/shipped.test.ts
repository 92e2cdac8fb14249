import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { buildShippedModel } from '../../../src/cli/train/shipped.ts';
import { TASKS } from '../../../src/cli/train/tasks.ts';
import { shippedPath } from '../../../src/extract/models.ts';

test('the shipped weights are what "npm run models" builds', () => {
  for (const task of TASKS.filter((one) => existsSync(shippedPath(one, 'jsonl')))) {
    expect(readFileSync(shippedPath(task, 'json'), 'utf8')).toBe(buildShippedModel(task));
  }
});
