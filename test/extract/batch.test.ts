import { expect, it } from '@jest/globals';
import { certificates, notes, reports } from '../../bench/support/invented-texts.ts';
import { extractBatch } from '../../src/extract/batch.ts';
import { extractFindings } from '../../src/extract/index.ts';
import { loadModels } from '../../src/extract/models.ts';

it('reads a mixed batch as it reads each document alone', async () => {
  const [someNotes, someCertificates] = [notes(60), certificates(60)];
  const sources = reports(60).flatMap((report, index) => [
    someNotes[index],
    index % 7 === 0 ? { ...report, text: `${report.text}\nHistory: never smoker.` } : report,
    someCertificates[index],
  ]);
  const findings = await extractBatch(sources, loadModels());
  expect(findings).toEqual(sources.map((source) => extractFindings(source)));
  expect(findings.filter(({ gleason }) => gleason)).toHaveLength(60);
  expect(findings.some(({ gleason, smokingStatus }) => gleason && smokingStatus)).toBe(true);
});
