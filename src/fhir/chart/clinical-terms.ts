import type { CodeableConcept } from 'fhir/r4.js';
import { hasCode, isNamed, namesOf } from '../concepts.ts';
import { HOSPICE_CARE, LUNG_CANCER, OTHER_CHEST_CT } from './codes.ts';
import { SCREENING_CT, SUSPECTED_LUNG_CANCER } from './codes.ts';

const CT = /\b(?:CTA?|LDCT|HRCT|CAT scan|computed tomography)\b/i;
const CHEST = /\b(?:chest|thorax|lungs?|LDCT)\b/i;
const SCREENING = /\b(?:screening|low[- ]dose|LDCT)\b/i;
// "CT-guided lung biopsy", "Counselling for LDCT", "CT coronary calcium score, chest"
const NOT_A_LUNG_SCAN =
  /guid|biops|counsel|discuss|shared decision|declin|refus|spine|coronar|calcium/i;

const LUNG = /\b(?:lung|bronch(?:us|ial|ogenic))\b/i;
const CANCER = /cancer|carcinoma|malignant (?:neoplasm|tumou?r)/i;
// "Family history of lung cancer", "Screening for lung cancer", "Colon cancer metastatic to lung"
const NOT_A_DIAGNOSIS = new RegExp(
  [
    'famil|mother|father|brother|sister|\\bFH',
    'screen|risk|suspect|suspici|possib|probab|concern|fear|rule[ds]? out|r/o|\\?',
    '\\bno\\b|\\bnot\\b|negative|in situ',
    'secondary|metasta|\\bmets?\\b',
  ].join('|'),
  'i',
);
const ICD_LUNG_CANCER = /^(?:C34(?:\.?\d{1,2})?|162\.[2-9])$/;
const ICD_SYSTEM = /icd|2\.16\.840\.1\.113883\.6\.(?:3|90|103)$/i;

export function isScreeningCt(concept: CodeableConcept | undefined): boolean {
  return hasCode(concept, SCREENING_CT) || scanNames(concept).some((name) => SCREENING.test(name));
}

export function isChestCt(concept: CodeableConcept | undefined): boolean {
  return (
    hasCode(concept, SCREENING_CT) ||
    hasCode(concept, OTHER_CHEST_CT) ||
    scanNames(concept).length > 0
  );
}

export function isLungCancer(concept: CodeableConcept | undefined): boolean {
  if (hasCode(concept, SUSPECTED_LUNG_CANCER)) return false;
  const icd = (concept?.coding ?? []).filter(({ system }) => !system || ICD_SYSTEM.test(system));
  if (hasCode(concept, LUNG_CANCER) || icd.some(({ code }) => ICD_LUNG_CANCER.test(code ?? ''))) {
    return true;
  }
  const isStated = namesOf(concept).some((name) => LUNG.test(name) && CANCER.test(name));
  return isStated && !isNamed(concept, NOT_A_DIAGNOSIS);
}

export function isHospiceCare(concept: CodeableConcept | undefined): boolean {
  if (hasCode(concept, HOSPICE_CARE)) return true;
  return isNamed(concept, /^(?:admission to )?hospice(?: care| admission)?(?: \(.*\))?$/i);
}

export function isProstatectomy(concept: CodeableConcept | undefined): boolean {
  return isNamed(concept, /prostatectomy/i);
}

function scanNames(concept: CodeableConcept | undefined): string[] {
  return namesOf(concept).filter(
    (name) => CT.test(name) && CHEST.test(name) && !NOT_A_LUNG_SCAN.test(name),
  );
}
