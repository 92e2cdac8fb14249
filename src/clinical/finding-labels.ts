import type { FindingKey } from '../extract/findings.ts';
import type { QuotedFindings } from './quotes.ts';
import { boundsOf } from './smoking/statements.ts';
import { formatBounds, formatQuitDate, formatStage } from './wording.ts';

/** In the order that screens show them. */
export const FINDING_LABELS: Readonly<Record<FindingKey, string>> = {
  smokingStatus: 'Smoking status',
  packYears: 'Pack-years',
  packsPerDay: 'Packs a day',
  currentPacksPerDay: 'Current packs a day',
  yearsSmoked: 'Years smoked',
  startAge: 'Age at start',
  quitDate: 'Quit date',
  quitAge: 'Age at quitting',
  specimen: 'Specimen',
  gleason: 'Gleason patterns',
  gleasonScore: 'Gleason score',
  gleasonTertiary: 'Tertiary pattern',
  gradeGroup: 'Grade group',
  gleasonBySite: 'Grade by site',
  pT: 'Tumour stage',
  pN: 'Node stage',
  pM: 'Metastasis stage',
  stageGroup: 'Stage group',
  ajccEdition: 'AJCC edition',
  margin: 'Margin',
  marginSites: 'Positive margin sites',
  extraprostaticExtension: 'Extraprostatic extension',
  seminalVesicleInvasion: 'Seminal vesicle invasion',
  nodesExamined: 'Nodes examined',
  nodesPositive: 'Nodes positive',
  cancerDeath: 'Cancer death',
  causeCode: 'Underlying cause',
  cancerMentions: 'Other neoplasms',
};

export const FINDING_KEYS = Object.keys(FINDING_LABELS) as FindingKey[];

const WORDS: Readonly<Record<string, string>> = {
  current: 'Current smoker',
  former: 'Former smoker',
  never: 'Never smoked',
  smoker: 'Has smoked',
  turp: 'TURP or enucleation',
  true: 'Yes',
  false: 'No',
};

type Formats = {
  readonly [Key in FindingKey]?: (finding: NonNullable<QuotedFindings[Key]>) => string;
};

const quantity: Formats['packYears'] = (finding) => formatBounds(boundsOf(finding), 2);

const FORMATS: Formats = {
  smokingStatus: ({ value, basis }) =>
    value === 'never' && basis === 'derived' ? 'Non-smoker' : formatValue(value),
  packYears: (finding) => formatBounds(boundsOf(finding)),
  packsPerDay: quantity,
  currentPacksPerDay: quantity,
  yearsSmoked: quantity,
  startAge: quantity,
  quitAge: quantity,
  quitDate: formatQuitDate,
  pT: formatStage,
  pN: formatStage,
  pM: formatStage,
  gleasonBySite: ({ value }) => value.map(({ site, gleason }) => `${site}: ${gleason}`).join('; '),
  marginSites: ({ value }) => value.join(', '),
  cancerMentions: ({ value }) => value.map(({ code, part }) => `${code} (Part ${part})`).join(', '),
};

/** A finding's value as a person would write it. */
export function formatFinding(key: FindingKey, finding: { readonly value: unknown }): string {
  const format = FORMATS[key] as ((finding: unknown) => string) | undefined;
  return format?.(finding) ?? formatValue(finding.value);
}

export function formatValue(value: unknown): string {
  const text = String(value);
  return WORDS[text] ?? text.charAt(0).toUpperCase() + text.slice(1);
}
