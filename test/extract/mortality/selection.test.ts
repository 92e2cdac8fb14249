import { expect, test } from '@jest/globals';
import { extractMortality } from '../../../src/extract/mortality/index.ts';

function outcomeOf(text: string) {
  const { cancerDeath, causeCode } = extractMortality({ text });
  return [causeCode?.value ?? cancerDeath?.value, (causeCode ?? cancerDeath)?.needsReview];
}

test.each([
  ['I(a) Stroke\nI(b) Hypercoagulable state\nI(c) Carcinoma of pancreas', 'C25.9'],
  ['I(a) Hepatoma\nI(b) Cirrhosis\nI(c) Hepatitis B', 'C22.0'],
  ['Cirrhosis with hepatocellular carcinoma', 'C22.0'],
  ['Pneumonia complicating lung cancer', 'C34.9'],
  ['Lung cancer complicated by COVID-19', 'C34.9'],
  ['Lung cancer and ischaemic heart disease', 'C34.9'],
  ['I(a) Bleomycin toxicity\nI(b) Seminoma', 'C62.9'],
  ['I(a) Fall\nI(b) Pathological fracture\nI(c) Myeloma', 'C90.0'],
  ['I(a) Brain metastases\nI(b) History of breast cancer', 'C50.9'],
  ['I(a) Richter transformation to DLBCL\nI(b) CLL', 'C91.1'],
  ['I(a) Brain tumour\nII Glioblastoma', 'C71.9'],
  ['I(a) Lung cancer\nII HIV', 'C34.9'],
  ['I(a) Emphysema\nII Metastatic bowel cancer', false],
  ['I(a) Old age\nII Basal cell carcinoma of the ear', false],
  ['I(a) Cardiac arrest\nII History of bowel cancer', false],
  ['Stage IV lung', 'C34.9'],
  ['Stage 4 breast with mets to bone', 'C50.9'],
  ['I(a) Cachexia\nI(b) Stage IIIC ovarian', 'C56'],
  ['Stage IV kidney', false],
  ['Endometriosis, stage 4 ovarian', false],
  ['Tuberculosis, disseminated lung and bowel', false],
  ['Kaposi varicelliform eruption', false],
  ['Cholangioca', 'C22.1'],
  ["Wilms'", 'C64'],
  ["Ewing's of femur", 'C40.2'],
  ['Stage 4 sacrum', false],
  ["Non-Hodgkin's disease", 'C85.9'],
  ['Sepsis, ALL', 'C91.0'],
  ['I(a) SEPSIS\nI(b) ALL', 'C91.0'],
  ['I(a) Sepsis\nI(b) Myelodysplasia', 'D46.9'],
  ['I(a) Myelodysplastic syndrome\nII Spina bifida', 'D46.9'],
  ['Myelodysplasia with spina bifida', false],
  ['I(a) Renal failure\nI(b) Anti-GBM disease', false],
  ['I(a) Acute chest syndrome\nI(b) SCC\nI(c) Sickle cell anaemia', false],
  ['I(a) Stroke\nI(b) APL syndrome', false],
  ['Fibroid lung', false],
  ['Ruptured AML of kidney', 'D30.0'],
])('settles %j', (text, expected) => {
  expect(outcomeOf(text)).toEqual([expected, false]);
});

test.each([
  ['I(a) Hanging\nI(b) Depression\nI(c) Lung cancer', false],
  ['I(a) Myocardial infarction\nI(b) Coronary atherosclerosis\nI(c) Prostate cancer', false],
  ['Emphysema and lung cancer', false],
  ['Heroin overdose complicated by lung cancer', false],
  ['Sepsis due to UTI. History of prostate cancer', false],
  ['I(a) Burkitt lymphoma\nII AIDS', false],
  ['I(a) Pneumonia\nII Diabetes, breast cancer', false],
  ['Lung mass', false],
  ['I(a) Cachexia\nII Diabetes, gastric cancer', 'C16.9'],
  ['I(a) Cardiac arrest\nII Gastric cancer', 'C16.9'],
  ['I(a) Pneumonia\nII Metastatic gastric cancer', 'C16.9'],
  ['I(a) Chemotherapy toxicity\nII Hodgkin lymphoma', 'C81.9'],
  ['I(a) Carcinomatosis\nII Gastric cancer', 'C16.9'],
  ['I(a) Cancer of liver\nI(b) Cancer of stomach', 'C16.9'],
  ['Cancers of the bladder and kidney', 'C67.9'],
  ['Metastatic liver cancer', 'C22.9'],
  ['Possible ovarian cancer', 'C56'],
  ['Seizures due to previous astrocytoma', 'C71.9'],
  ['Lnug cancer', 'C80.9'],
  ['Sepsis, all', 'C91.0'],
  ['Choking, cup', 'C80.0'],
  ['Cancer pain medication overdose', false],
  ['Pending toxicology', false],
  ['I(a) C34.9', false],
  ['I(a) Cardiac arrest\nI(b) CA', false],
])('answers %j and asks for review', (text, expected) => {
  expect(outcomeOf(text)).toEqual([expected, true]);
});
