import { expect, test } from '@jest/globals';
import { extractMortality } from '../../../src/extract/mortality/index.ts';

const codeOf = (text: string) => extractMortality({ text }).causeCode?.value;

test.each([
  ['Adenocarcinoma of the left lower lobe of the lung', 'C34.3'],
  ['Ca. oesophagus', 'C15.9'],
  ['CARCINOMA OF THE GASTRO-OESOPHAGEAL JUNCTION', 'C16.0'],
  ['Uterine (endometrial) cancer', 'C54.1'],
  ['Head and neck cancer (tonsil)', 'C09.9'],
  ['Complications of colon resection for adenocarcinoma', 'C18.9'],
  ['Erosion of pulmonary artery through carcinoma of the oesophagus', 'C15.9'],
  ['Urothelial carcinoma of the renal pelvis', 'C65'],
  ['Cancer - thyroid', 'C73'],
])('finds the site in %j', (text, code) => {
  expect(codeOf(text)).toBe(code);
});

test.each([
  ['Small cell carcinoma', 'C34.9'],
  ['Small cell carcinoma of the bladder', 'C67.9'],
  ['Invasive ductal carcinoma', 'C50.9'],
  ['Ductal adenocarcinoma of the pancreas', 'C25.9'],
  ['Melanoma, primary on the skin of the shoulder', 'C43.6'],
  ['Choroidal melanoma', 'C69.3'],
  ['Squamous cell carcinoma of the forehead', 'C44.3'],
  ['Pleomorphic sarcoma of the thigh', 'C49.2'],
  ['Osteosarcoma of the thigh', 'C40.2'],
  ['Uterine leiomyosarcoma', 'C55'],
  ['Angiosarcoma of the liver', 'C22.3'],
  ['Peritoneal mesothelioma', 'C45.1'],
  ['Kaposi sarcoma of the skin', 'C46.0'],
  ['Distal bile duct cholangiocarcinoma', 'C24.0'],
  ['Astrocytoma of the spinal cord', 'C72.0'],
])('combines morphology and site in %j', (text, code) => {
  expect(codeOf(text)).toBe(code);
});

test.each([
  ['Leukaemia, acute myeloid', 'C92.0'],
  ['Chronic myelomonocytic leukemia', 'C93.1'],
  ['Complications of marrow transplant for ALL', 'C91.0'],
  ['Non-Hodgkin lymphoma, diffuse large B-cell type', 'C83.3'],
  ['Nodular sclerosing Hodgkin’s disease', 'C81.1'],
  ['Non Hodgkins', 'C85.9'],
  ['Mantle cell lymphoma of the stomach', 'C83.1'],
  ['Renal failure due to MM', 'C90.0'],
  ['Myeloproliferative neoplasm', 'D47.1'],
])('codes the blood cancer in %j', (text, code) => {
  expect(codeOf(text)).toBe(code);
});

test.each([
  ['Brain tumour', 'D43.2'],
  ['Benign brain tumour', 'D33.2'],
  ['Malignant brain tumour', 'C71.9'],
  ['Left frontal meningioma', 'D32.0'],
  ['Anaplastic meningioma', 'C70.9'],
  ['Invasive pituitary adenoma', 'D35.2'],
  ['Borderline ovarian tumour', 'D39.1'],
  ['Carcinoma in situ of the bladder', 'D09.0'],
  ['Uterine leiomyomata', 'D25.9'],
  ['Pancreatic mass with liver metastases', 'C25.9'],
])('reads the behaviour in %j', (text, code) => {
  expect(codeOf(text)).toBe(code);
});

test.each([
  ['Carcinoma of the breast metastatic to lung and bone', 'C50.9'],
  ['Bone metastases of prostate cancer', 'C61'],
  ['Met prostate ca', 'C61'],
  ['Liver metastases from pancreas', 'C25.9'],
  ['Metastatic adenocarcinoma of the liver, probable colon primary', 'C18.9'],
  ['Melanoma metastatic to the brain', 'C43.9'],
  ['Carcinoma, lung and liver metastases', 'C80.9'],
  ['Metastatic carcinoma involving the liver and lungs', 'C80.9'],
  ['Secondary malignant neoplasm of bone', 'C80.9'],
  ['Metastatic cancer to liver and bone of unknown primary', 'C80.0'],
  ['Carcinoma of the neck (primary site not established)', 'C80.0'],
])('tells the primary from its spread in %j', (text, code) => {
  expect(codeOf(text)).toBe(code);
});

test.each([
  ['Pancreatc adenocarcimona', 'C25.9'],
  ['Luekemia', 'C95.9'],
  ['Multiple myloma', 'C90.0'],
  ['Lungcancer', 'C34.9'],
  ['Ovarian cystadenocarcinoma', 'C56'],
  ['N.S.C.L.C.', 'C34.9'],
])('reads through the spelling of %j', (text, code) => {
  expect(codeOf(text)).toBe(code);
});

test.each([
  'Malignant hypertension',
  'Neuroleptic malignant syndrome',
  'Metastatic calcification of the lungs',
  'Sepsis from a tumour necrosis factor blocker',
  'Subdural hemotoma',
  'Cavernous sinus thrombosis',
  'Calcinosis with lymphocytosis',
  'Gunshot wound (9 mm)',
  'Ca channel blocker overdose',
  'Drowned in a fishing net',
  'Sudden death, cardiac origin',
  'Pressure ulcer, sacral stage IV',
  'Liver failure without evidence of cancer',
  'Pneumonia, negative for malignancy',
  'Stroke; cancer ruled out',
  'Stroke, family history of colon cancer',
])('finds no neoplasm in %j', (text) => {
  expect(extractMortality({ text })).toEqual({
    cancerDeath: expect.objectContaining({ value: false, needsReview: false }),
  });
});
