import { expect, test } from '@jest/globals';
import { extractBatch } from '../../src/extract/batch.ts';
import { extractFindings } from '../../src/extract/index.ts';

const REPORT = [
  'MSH|^~\\&|LAB|ELM',
  'OBX|1|TX|H^Clinical history||Gleason 4+4 cancer||||||F',
  'OBX|2|TX|D^Final diagnosis||Prostate, radical prostatectomy:~Adenocarcinoma, Gleason 3+4=7||||||F',
  'OBX|3|TX|D^Final diagnosis||Carcinoma reaches the right basal||||||F',
  'OBX|4|TX|D^Final diagnosis||margin.\\.br\\Lymph nodes: 0/5||||||F',
].join('\r');

test('reads a report across its segments, under their names', () => {
  expect(extractFindings({ text: REPORT }, {})).toMatchObject({
    gleason: { value: '3+4', needsReview: false },
    margin: { value: 'positive', needsReview: false },
    nodesExamined: { value: 5 },
  });
});

test('quotes the message as it came', () => {
  const { gleason, nodesExamined } = extractFindings({ text: REPORT }, {});
  const spans = [gleason, nodesExamined].flatMap((finding) => finding?.evidence ?? []);
  expect(spans.map(({ start, end }) => REPORT.slice(start, end))).toEqual([
    'Gleason 3+4=7',
    'Lymph nodes: 0/5',
  ]);
});

test('reads a note too, alone or in a batch', async () => {
  const sources = [{ text: 'OBX|1|TX|NOTE||Former smoker, ~30 pack-years.' }, { text: REPORT }];
  const alone = sources.map((source) => extractFindings(source, {}));
  expect(alone[0]).toMatchObject({ smokingStatus: { value: 'former' }, packYears: { value: 30 } });
  expect(await extractBatch(sources, {})).toEqual(alone);
});
