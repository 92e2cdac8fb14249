// What Gleaner recognises in a chart. The codes that it writes are in ../observations/codes.ts.
import { CPT, LOINC, SNOMED, THO, type CodeSet } from '../concepts.ts';

export const SMOKING_STATUS: CodeSet = { [LOINC]: ['72166-2'] };
export const PACK_YEARS: CodeSet = { [SNOMED]: ['401201003', '782516008'] };
export const QUIT_DATE: CodeSet = { [LOINC]: ['74010-0'] };
export const PACKS_A_DAY: CodeSet = { [LOINC]: ['8663-7'] };
export const YEARS_OF_USE: CodeSet = { [LOINC]: ['88029-4'] };
export const HOSPICE_QUESTION: CodeSet = { [LOINC]: ['45755-6'] };
export const YES: CodeSet = { [SNOMED]: ['373066001'] };

export const CAUSE_OF_DEATH_PART_I: CodeSet = { [LOINC]: ['69453-9'] };
export const CAUSE_OF_DEATH_PART_II: CodeSet = { [LOINC]: ['69441-4'] };

export const SCREENING_CT: CodeSet = {
  [CPT]: ['71271'],
  [LOINC]: ['79086-5', '87279-6'],
  [SNOMED]: ['16334891000119106'],
  'https://www.cms.gov/Medicare/Coding/HCPCSReleaseCodeSets': ['G0297'],
};
export const OTHER_CHEST_CT: CodeSet = {
  [CPT]: ['71250', '71260', '71270'],
  [LOINC]: ['24627-2', '29252-4'],
  [SNOMED]: ['169069000', '418891003'],
};

export const LUNG_CANCER: CodeSet = {
  [SNOMED]: ['363358000', '93880001', '254637007', '254632001'],
};
export const SUSPECTED_LUNG_CANCER: CodeSet = { [SNOMED]: ['162573006'] };

export const HOSPICE_DISCHARGE: CodeSet = { [SNOMED]: ['428361000124107', '428371000124100'] };
export const HOSPICE_CARE: CodeSet = { [SNOMED]: ['385763009', '385765002', '305336008'] };

export const PATHOLOGY: CodeSet = {
  [LOINC]: ['11526-1', 'LP7839-6', '60568-3'],
  [`${THO}/v2-0074`]: ['SP', 'PAT'],
};
export const IMAGING: CodeSet = { [LOINC]: ['LP29684-5', '18748-4'], [`${THO}/v2-0074`]: ['RAD'] };
export const LABORATORY: CodeSet = { [`${THO}/v2-0074`]: ['LAB', 'CH', 'HM', 'MB'] };
/** Progress, consultation, history and physical, discharge, and emergency notes. */
export const CLINIC_NOTE: CodeSet = {
  [LOINC]: ['11506-3', '11488-4', '34117-2', '18842-5', '34111-5'],
};
export const DEATH_CERTIFICATE: CodeSet = { [LOINC]: ['64297-5'] };

/** Restricted and very restricted, and the sensitivities that law treats alike. */
export const RESTRICTED: CodeSet = {
  [`${THO}/v3-Confidentiality`]: ['R', 'V'],
  [`${THO}/v3-ActCode`]: ['ETH', 'ETHUD', 'SUD', 'PSY', 'BH', 'HIV', 'STD', 'SDV', '42CFRPart2'],
};
