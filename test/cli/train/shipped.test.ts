import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { buildShippedModel } from '../../../src/cli/train/shipped.ts';
import { TARGETS } from '../../../src/cli/train/targets.ts';
import { shippedPath } from '../../../src/extract/models.ts';

test('the shipped weights are what "npm run models" builds', () => {
  for (const { task } of Object.values(TARGETS)) {
    expect(readFileSync(shippedPath(task, 'json'), 'utf8')).toBe(buildShippedModel(task));
  }
});
