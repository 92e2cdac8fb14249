import { expect, test } from '@jest/globals';
import { extractFindings } from '../../../src/extract/index.ts';
import { valuesIn } from './read.ts';

test.each([
  [
    'Prostate, robotic prostatectomy: Adenocarcinoma.\nBladder neck, biopsy: Benign.',
    'prostatectomy',
  ],
  [
    'Prostate and vesicles, excision: Adenocarcinoma, Gleason 3+4=7, margins clear, pT2.',
    'prostatectomy',
  ],
  [
    'Bladder and prostate, cystoprostatectomy: Urothelial carcinoma. Benign prostate.',
    'prostatectomy',
  ],
  [
    'Prostate, left apex, core: Adenocarcinoma, Gleason 3+3=6.\nComment: The grade may be higher at prostatectomy.',
    'biopsy',
  ],
  ['Specimen: Prostate cores\nDiagnosis: Benign tissue.', 'biopsy'],
  ['Prostate, transurethral resection: Nodular hyperplasia.', 'turp'],
  [
    'Prostate, laser enucleation: Adenocarcinoma, Gleason 3+3=6, in 2% of the tissue (pT1a).',
    'turp',
  ],
  [
    'Prostate, simple (open) prostatectomy: Adenocarcinoma, Gleason 3+4=7. Margins are clear.',
    'turp',
  ],
  ['TURP: Adenocarcinoma, ISUP grade group 2.', 'turp'],
])('names the specimen of %j', (text, specimen) => {
  expect(valuesIn(text).specimen).toBe(specimen);
});

test.each([
  [
    'Kidney, nephrectomy: Clear cell carcinoma, ISUP grade 2, margins clear, pT1b.\nHistory: prostate cancer, Gleason 3+4.',
  ],
  ['Rectum, resection: Adenocarcinoma invading the prostate. Margins negative. pT4b pN0.'],
  [
    'Bladder, transurethral resection: Urothelial carcinoma, pT2. Prostatic urethra, biopsy: Benign.',
  ],
  ['Bone, iliac, core biopsy: Metastatic adenocarcinoma of prostatic origin.'],
  ['Lung, wedge resection: Metastatic prostatic adenocarcinoma. The margin is negative.'],
  [
    'Colon, colectomy: Adenocarcinoma, pT3 pN0, margins free. Comment: The patient is s/p prostatectomy for Gleason 4+3 cancer.',
  ],
  [
    'He had a radical prostatectomy in May: Gleason 4+3=7, pT3a N0, margins positive. PSA is undetectable.',
  ],
  ['Prostate ca s/p RALP, pT2 N0, Gleason 3+4, neg margins.'],
  [
    'Dear Dr Example,\nDiagnosis: Prostate cancer, Gleason 3+4=7, pT2 N0.\nI saw this man in clinic today. He is well.\nPlan: review in six months.',
  ],
  [
    'PROGRESS NOTE\nPasted from the chart:\nFINAL DIAGNOSIS: Prostate, radical prostatectomy: Gleason 3+4=7, pT2.\nPlan: PSA in 3 months.',
  ],
  [
    'Surgeon: A. Example\nProcedure: Robotic radical prostatectomy\nAnesthesia: General\nFindings: The margins looked clear.\nSpecimen: Prostate',
  ],
  ['MRI prostate. Findings: PI-RADS 5 lesion with extraprostatic extension. Impression: T3a N0.'],
])('finds nothing in %j', (text) => {
  expect(valuesIn(text)).toEqual({});
});

test('trusts the kind that the caller gives', () => {
  const text = 'Prostate, biopsy: Gleason 3+4=7.';
  expect(extractFindings({ text, kind: 'note' }, {})).toEqual({});
  expect(extractFindings({ text, kind: 'pathology' }, {}).gleason?.value).toBe('3+4');
});

test.each([
  [
    'Clinical history: Gleason 4+4=8 on biopsy, cT2a.\nDiagnosis: Prostate, prostatectomy: Gleason 3+4=7, pT3a.',
  ],
  ['History: Gleason 4+4=8, T2a.\nProstate, radical prostatectomy: Gleason 3+4=7, pT3a.'],
  [
    'The patient is 64 and had Gleason 4+4=8.\nFINAL DIAGNOSIS\nProstate, prostatectomy: Gleason 3+4=7, pT3a.',
  ],
  [
    'ADDENDUM: Corrected to Gleason 3+4=7, pT3a.\nFINAL DIAGNOSIS: Prostate, prostatectomy: Gleason 4+4=8, pT2.',
  ],
  [
    'Prostate, needle biopsy: Gleason 4+4=8.\n\nProstate, radical prostatectomy: Gleason 3+4=7, pT3a.',
  ],
  [
    'Cystoprostatectomy.\nBladder: urothelial carcinoma, pT2b.\nProstate: adenocarcinoma, Gleason 3+4=7, pT3a.',
  ],
  [
    'Cystoprostatectomy: urothelial carcinoma and prostatic adenocarcinoma, Gleason 3+4=7.\nStage: pT2b N0 (bladder); pT3a N0 (prostate).',
  ],
  [
    'Cystoprostatectomy: urothelial carcinoma and prostatic adenocarcinoma, Gleason 3+4=7.\nStage | Bladder | Prostate\nT | pT2b | pT3a',
  ],
])('reads the prostatectomy’s own values in %j', (text) => {
  expect(valuesIn(text)).toMatchObject({ specimen: 'prostatectomy', gleason: '3+4', pT: 'T3a' });
});

test('gives the prostate nothing of the bladder’s cancer', () => {
  const text = `Bladder and prostate, cystoprostatectomy:
Bladder: Urothelial carcinoma invading perivesical fat. The ureteric margin is positive.
Lymph nodes: Metastatic urothelial carcinoma in 2 of 12.
Stage: pT3a pN1
Prostate: Adenocarcinoma, Gleason 3+3=6, organ confined. Margins are negative.`;
  const { pT, pN, margin } = valuesIn(text);
  expect({ pT, margin }).toEqual({ pT: 'T2', margin: 'negative' });
  expect(pN).not.toBe('N1');
});

test('stages no prostate that holds no cancer of its own', () => {
  const text =
    'Cystoprostatectomy: Urothelial carcinoma invading prostatic stroma, pT4a pN0. Margins negative.\nProstate: No adenocarcinoma.';
  expect(valuesIn(text)).toEqual({ specimen: 'prostatectomy' });
});
