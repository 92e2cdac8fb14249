import type { Chance } from '../chance.ts';
import type { Chart, ChartRecord } from '../chart-schema.ts';

const CAUSES = [
  ['Respiratory failure', 'Squamous cell carcinoma of the lung'],
  ['Metastatic small cell lung cancer'],
  ['Liver failure', 'Liver metastases', 'Adenocarcinoma of the sigmoid colon'],
  ['Carcinoma of the head of the pancreas'],
  ['Sepsis', 'Acute myeloid leukemia'],
  ['Acute myocardial infarction', 'Coronary artery disease'],
  ['Aspiration pneumonia', 'Ischemic stroke', 'Atrial fibrillation'],
  ['Chronic obstructive pulmonary disease'],
  ['Congestive heart failure', 'Aortic stenosis'],
  ['Bronchopneumonia', 'Alzheimer disease'],
  ['Septic shock', 'Pyelonephritis'],
];
const CAUSE_BY_GENDER = {
  female: ['Brain metastases', 'Carcinoma of the breast'],
  male: ['Bone metastases', 'Adenocarcinoma of the prostate'],
};
const CONTRIBUTING = [undefined, 'Hypertension', 'Type 2 diabetes', 'Melanoma, excised years ago'];

export function inventDeath(chance: Chance, gender: Chart['gender'], daysAgo: number): ChartRecord {
  return {
    kind: chance.weighted({ 'death-certificate': 3, 'death-observations': 1 }),
    when: `${daysAgo} days ago`,
    causes: chance.oneOf([...CAUSES, CAUSE_BY_GENDER[gender]]),
    contributing: chance.oneOf(CONTRIBUTING),
  };
}
