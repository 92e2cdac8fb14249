import { listProstateCases } from '../../src/clinical/prostate-cases.ts';
import { read, recordOf, reviewed } from '../support/record.ts';

const resection = (margin: string) =>
  `DIAGNOSIS: Prostate, radical prostatectomy: adenocarcinoma, Gleason score 4+3=7.\nSurgical margins: ${margin}.\nStage: pT2 pN0`;
const biopsy = (grade: string) =>
  `DIAGNOSIS: Prostate, needle biopsy: adenocarcinoma, Gleason score ${grade}.`;
const casesOf = (documents, extra = {}) =>
  listProstateCases(recordOf(documents, extra)).map(({ specimen, findings }) =>
    [specimen, findings.gleason?.value, findings.margin?.value].join(' ').trim(),
  );

test('biopsy and prostatectomy grades never mix', () => {
  const documents = [
    read('2025-03-01', resection('negative')),
    read('2025-02-20', biopsy('3+3=6')),
  ];
  expect(casesOf(documents)).toEqual(['biopsy 3+3', 'prostatectomy 4+3 negative']);
});

test('one report under two resources is one case, and a repeat biopsy is another', () => {
  const documents = [
    read('2024-02-20', biopsy('3+3=6')),
    read('2024-02-23', biopsy('3+3=6'), { reference: 'DiagnosticReport/copy' }),
    read('2025-02-20', `${biopsy('3+3=6')} Two cores.`),
  ];
  expect(casesOf(documents)).toEqual(['biopsy 3+3', 'biopsy 3+3']);
});

test('an amendment wins over the report of the same date', () => {
  const amended = read('2025-03-01', resection('positive at the apex'), { amended: true });
  const documents = [amended, read('2025-03-01', resection('negative'))];
  expect(casesOf(documents)).toEqual(['prostatectomy 4+3 positive']);
});

test('two reports of equal standing that disagree need review', () => {
  const documents = ['positive', 'negative'].map((each) => read('2025-03-01', resection(each)));
  const [{ findings }] = listProstateCases(recordOf(documents));
  expect([findings.margin.needsReview, findings.gleason.needsReview]).toEqual([true, false]);
});

test('a corrected grade carries its score and group with it', () => {
  const report = read('2025-02-20', biopsy('3+3=6'));
  const corrections = [reviewed('2025-04-01', report, 'gleason', 'correct', '4+5')];
  const [{ findings }] = listProstateCases(recordOf([report], { corrections }));
  const values = [findings.gleason, findings.gleasonScore, findings.gradeGroup];
  expect(values.map(({ value }) => value)).toEqual(['4+5', 9, 5]);
});
