// Every code that Gleaner writes. A value with no code here is written as text.
import type { CodeableConcept, Coding } from 'fhir/r4.js';
import type { Measure } from '../../clinical/chart-values/chart-value.ts';
import { LOINC, SNOMED } from '../concepts.ts';

type Table = Readonly<Record<string, string | undefined>>;

const loinc = (code: string): Coding => ({ system: LOINC, code });
const snomed = (code: string): Coding => ({ system: SNOMED, code });

export const MEASURE_CODES: Readonly<Record<Measure, CodeableConcept>> = {
  smokingStatus: { coding: [loinc('72166-2')], text: 'Tobacco smoking status' },
  packYears: { coding: [snomed('401201003')], text: 'Cigarette pack-years' },
  currentPacksPerDay: { coding: [loinc('8663-7')], text: 'Packs of cigarettes a day' },
  yearsSmoked: { coding: [loinc('88029-4')], text: 'Years of tobacco use' },
  quitDate: { coding: [loinc('74010-0')], text: 'Date quit smoking' },
  gleasonScore: { coding: [loinc('35266-6'), snomed('372278000')], text: 'Gleason score' },
  gleasonPrimary: { coding: [loinc('44641-9')], text: 'Primary Gleason pattern' },
  gleasonSecondary: { coding: [loinc('44642-7')], text: 'Secondary Gleason pattern' },
  gleasonTertiary: { coding: [loinc('44643-5')], text: 'Tertiary Gleason pattern' },
  gradeGroup: { coding: [loinc('94734-1')], text: 'Prostate cancer grade group' },
  pT: { coding: [snomed('384625004'), loinc('21899-0')], text: 'Pathologic T category, prostate' },
  pN: { coding: [snomed('371494008'), loinc('21900-6')], text: 'Pathologic N category, prostate' },
  pM: { coding: [snomed('371497001'), loinc('21901-4')], text: 'Pathologic M category, prostate' },
  margin: { coding: [loinc('44670-8')], text: 'Surgical margin, prostate' },
  stageGroup: {
    coding: [snomed('399588009'), loinc('21902-2')],
    text: 'Pathologic stage group, prostate',
  },
  extraprostaticExtension: { coding: [loinc('44625-2')], text: 'Extraprostatic extension' },
  seminalVesicleInvasion: { coding: [loinc('44626-0')], text: 'Seminal vesicle invasion' },
  nodesExamined: { coding: [loinc('21894-1')], text: 'Regional lymph nodes examined' },
  nodesPositive: { coding: [loinc('21893-3')], text: 'Regional lymph nodes positive' },
  causeCode: {
    coding: [loinc('80358-5')],
    text: 'Underlying cause of death, as suggested by software',
  },
};

/** SNOMED CT has no verified code for "smokes now, frequency unknown": its parent stands in. */
export const STATUS_ANSWERS = {
  daily: ['449868002', 'Current every day smoker'],
  'some-days': ['428041000124106', 'Current some day smoker'],
  current: ['77176002', 'Current smoker'],
  smoker: ['77176002', 'Smoker, current status unknown'],
  former: ['8517006', 'Former smoker'],
  never: ['266919005', 'Never smoked'],
} as const;

export const MARGIN_ANSWERS: Table = { positive: '370109009', negative: '55182004' };

export const PRESENCE = {
  present: ['52101004', 'Present'],
  absent: ['2667000', 'Absent'],
} as const;

export const GLEASON_SCORES: Table = {
  2: '49878003',
  3: '46677009',
  4: '18430005',
  5: '74013009',
  6: '84556003',
  7: '57403001',
  8: '33013007',
  9: '58925000',
  10: '24514009',
};

export const GLEASON_PATTERNS: Table = {
  1: '369770006',
  2: '369771005',
  3: '369772003',
  4: '369773008',
  5: '369774002',
};

/** These name the pair of patterns, so a bare group has none. */
export const GRADE_GROUPS: Table = {
  '3+3': '1279715000',
  '3+4': '1279714001',
  '4+3': '1279716004',
  '4+4': '1279717008',
  '3+5': '1279718003',
  '5+3': '1279719006',
  '4+5': '1279720000',
  '5+4': '1279721001',
  '5+5': '1279722008',
};

export const STAGES: Table = {
  TX: '1228950008',
  T0: '1228951007',
  T2: '1229852009',
  T2a: '1229853004',
  T2b: '1229856007',
  T2c: '1229857003',
  T3: '1229859000',
  T3a: '1229860005',
  T3b: '1229861009',
  T4: '1229864001',
  NX: '1229945006',
  N0: '1229947003',
  N1: '1229951001',
  N2: '1229957002',
  N3: '1229962001',
  M1: '1229916009',
  M1a: '1229917000',
  M1b: '1229920008',
  M1c: '1229923005',
};

export const STAGE_GROUPS: Table = {
  I: '1222723001',
  IIA: '1222766008',
  IIB: '1222769001',
  IIC: '1222770000',
  IIIA: '1222802001',
  IIIB: '1222805004',
  IIIC: '1222806003',
  IVA: '1222838008',
  IVB: '1222841004',
};

export const AJCC_EDITIONS: Table = {
  6: '444256004',
  7: '443830009',
  8: '897275008',
  9: '1269566009',
};
