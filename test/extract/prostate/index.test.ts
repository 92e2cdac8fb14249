import { expect, test } from '@jest/globals';
import { extractProstate } from '../../../src/extract/prostate/index.ts';

test('reads a plain report and leaves the history out', () => {
  const text = `Clinical history: Gleason 3+3=6 on biopsy.
Diagnosis: Prostate, radical prostatectomy: Gleason score 4+3=7, pT3a pN0. Surgical margins: positive`;
  expect(extractProstate({ text })).toMatchObject({
    specimen: { value: 'prostatectomy' },
    gleason: { value: '4+3' },
    pT: { value: 'T3a' },
    pN: { value: 'N0' },
    margin: { value: 'positive' },
  });
});
