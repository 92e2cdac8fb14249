import { expect, test } from '@jest/globals';
import { flagForReview, toFinding } from '../../src/extract/finding.ts';

test('a finding keeps every reason it was flagged for', () => {
  const finding = toFinding('4+3', 'stated', [{ start: 0, end: 3 }]);
  const flagged = flagForReview(flagForReview(finding, 'first'), 'second');
  expect(flagged).toEqual({ ...finding, needsReview: true, reviewReasons: ['first', 'second'] });
});
