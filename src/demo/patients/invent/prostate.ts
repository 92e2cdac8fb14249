import type { Chance } from '../chance.ts';
import type { ChartRecord } from '../chart-schema.ts';

const SIX_YEARS_IN_DAYS = 2190;

const GRADES = {
  '3+3': { score: 6, group: 1, stages: { pT2: 92, pT3a: 7, pT3b: 1 } },
  '3+4': { score: 7, group: 2, stages: { pT2: 70, pT3a: 25, pT3b: 5 } },
  '4+3': { score: 7, group: 3, stages: { pT2: 45, pT3a: 40, pT3b: 15 } },
  '4+4': { score: 8, group: 4, stages: { pT2: 35, pT3a: 42, pT3b: 23 } },
  '4+5': { score: 9, group: 5, stages: { pT2: 18, pT3a: 37, pT3b: 45 } },
};
const STAGES = {
  pT2: { marginRate: 0.12, extent: 'The tumor is confined to the prostate.' },
  pT3a: { marginRate: 0.32, extent: 'Extraprostatic extension is present.' },
  pT3b: { marginRate: 0.44, extent: 'The tumor invades the left seminal vesicle.' },
};
/** Multiplies a stage's rate, so that the quality page has differences to show. */
const MARGIN_FACTORS = {
  'demo-surgeon-1': 0.6,
  'demo-surgeon-2': 0.85,
  'demo-surgeon-3': 1,
  'demo-surgeon-4': 1.1,
  'demo-surgeon-5': 1.7,
};
const SITES = ['right apex', 'left apex', 'left posterolateral surface', 'right base'];

interface Resection {
  readonly gleason: keyof typeof GRADES;
  readonly stage: keyof typeof STAGES;
  readonly nodes: 'pN0' | 'pN1' | 'pNX';
  /** Where the margin is positive, if it is. */
  readonly marginSite: string | undefined;
}

function describeGrade(gleason: keyof typeof GRADES): string {
  return `${gleason}=${GRADES[gleason].score} (grade group ${GRADES[gleason].group})`;
}

function synopticReport({ gleason, stage, nodes, marginSite }: Resection): string[] {
  const margin = marginSite
    ? `Invasive carcinoma present at margin (${marginSite})`
    : 'All margins negative for invasive carcinoma';
  return [
    'Procedure: Radical prostatectomy',
    'Histologic type: Acinar adenocarcinoma',
    `Gleason score: ${describeGrade(gleason)}`,
    `Extraprostatic extension: ${stage === 'pT2' ? 'Not identified' : 'Present'}`,
    `Seminal vesicle invasion: ${stage === 'pT3b' ? 'Present, left' : 'Not identified'}`,
    `Margin status: ${margin}`,
    `Pathologic stage (AJCC 8th edition): ${stage} ${nodes}`,
  ];
}

function narrativeReport({ gleason, stage, nodes, marginSite }: Resection): string[] {
  return [
    'FINAL DIAGNOSIS',
    'Prostate and seminal vesicles, robotic radical prostatectomy:',
    `Prostatic adenocarcinoma, Gleason score ${describeGrade(gleason)}.`,
    STAGES[stage].extent,
    marginSite
      ? `Carcinoma reaches the inked margin at the ${marginSite}.`
      : 'The surgical margins are free of tumor.',
    `Pathologic stage: ${stage} ${nodes}.`,
  ];
}

function biopsyReport(chance: Chance, gleason: keyof typeof GRADES): string[] {
  const cores = chance.between(1, 5);
  return [
    'FINAL DIAGNOSIS',
    'A. Prostate, left, needle core biopsy:',
    `Adenocarcinoma, Gleason score ${describeGrade(gleason)}, in ${cores} of 6 cores.`,
    'B. Prostate, right, needle core biopsy:',
    'Benign prostatic tissue.',
  ];
}

/** A biopsy, and for most men a prostatectomy some weeks later. */
export function inventProstateCase(chance: Chance): ChartRecord[] {
  const daysAgo = chance.between(10, SIX_YEARS_IN_DAYS);
  const gleason = chance.weighted({ '3+3': 15, '3+4': 45, '4+3': 22, '4+4': 7, '4+5': 11 });
  const biopsy: ChartRecord = {
    kind: 'pathology',
    when: `${daysAgo + chance.between(40, 120)} days ago`,
    text: biopsyReport(chance, gleason === '3+4' && chance.happens(0.3) ? '3+3' : gleason),
  };
  if (chance.happens(0.1)) return [biopsy];

  const surgeon = chance.oneOf(Object.keys(MARGIN_FACTORS) as (keyof typeof MARGIN_FACTORS)[]);
  const stage = chance.weighted(GRADES[gleason].stages);
  const positive = chance.happens(STAGES[stage].marginRate * MARGIN_FACTORS[surgeon]);
  const nodes = chance.weighted({ pN0: 75, pNX: 15, pN1: stage === 'pT3b' ? 30 : 2 });
  const write = chance.oneOf([synopticReport, narrativeReport]);
  const lines = write({
    gleason,
    stage,
    nodes,
    marginSite: positive ? chance.oneOf(SITES) : undefined,
  });
  // A few reports leave the margin out, as real ones do.
  const text = chance.happens(0.04) ? lines.filter((line) => !line.includes('margin')) : lines;
  return [biopsy, { kind: 'pathology', when: `${daysAgo} days ago`, surgeon, text }];
}
