import { cite } from '../../clinical/citation.ts';
import {
  listProstateCases,
  type ProstateCase,
  type ProstateKey,
} from '../../clinical/prostate-cases.ts';
import { keepFindings, type QuotedFindings } from '../../clinical/quotes.ts';
import type { Explanation } from '../../clinical/screening/explain.ts';
import { formatStage } from '../../clinical/wording.ts';
import type { Visit } from '../../pipeline/visit/index.ts';
import type { Advice } from './card.ts';
import { explainGaps } from './gaps.ts';
import { bullets, heading, paragraphs } from './markdown.ts';
import { withoutTime } from './text.ts';

/** A row quotes the report that gave the first of its keys. */
type Row = readonly [label: string, keys: [ProstateKey, ...ProstateKey[]], Describe];
type Describe = (findings: QuotedFindings) => string | undefined;

const SPECIMENS = {
  prostatectomy: 'Prostatectomy',
  biopsy: 'Prostate biopsy',
  turp: 'TURP',
};
/** Years of surveillance biopsies would bury the latest. */
const MAX_CASES = 3;

const ROWS: readonly Row[] = [
  ['Gleason', ['gleason', 'gleasonScore', 'gradeGroup', 'gleasonTertiary'], describeGrade],
  ['Tumour', ['pT'], ({ pT }) => pT && formatStage(pT)],
  ['Nodes', ['pN', 'nodesPositive', 'nodesExamined'], describeNodes],
  ['Metastases', ['pM'], ({ pM }) => pM && formatStage(pM)],
  ['Margin', ['margin', 'marginSites'], describeMargin],
  [
    'Extraprostatic extension',
    ['extraprostaticExtension'],
    (f) => f.extraprostaticExtension?.value,
  ],
  ['Seminal vesicle invasion', ['seminalVesicleInvasion'], (f) => f.seminalVesicleInvasion?.value],
];

export function prostateAdvice(visit: Visit): Advice | undefined {
  const cases = listProstateCases(visit.standing)
    .filter((each) => explainCase(each).length > 0)
    .reverse();
  const leading = cases.find(({ specimen }) => specimen === 'prostatectomy') ?? cases[0];
  if (!leading) return undefined;
  const shown = [...new Set([leading, ...cases])].slice(0, MAX_CASES);
  return {
    topic: 'prostateSummary',
    summary: summarise(leading),
    detail: paragraphs(
      ...shown.flatMap((each) => [heading(titleOf(each)), bullets(explainCase(each))]),
      cases.length > shown.length && `Earlier specimens not shown: ${cases.length - shown.length}.`,
      bullets(explainGaps(visit)),
    ),
    indicator: 'info',
  };
}

export function nameSpecimen(specimen: ProstateCase['specimen']): string {
  return specimen ? SPECIMENS[specimen] : 'Prostate specimen';
}

/** Holds only values that need no review. */
function summarise(prostateCase: ProstateCase): string {
  const trusted = keepFindings(prostateCase.findings, (_, { needsReview }) => !needsReview);
  const { pT, pN, pM, margin, gleason, gleasonScore } = trusted;
  const isGraded = gleason ?? (gleasonScore && !prostateCase.findings.gleason);
  const stage = [pT, pN, pM].flatMap((each) => (each ? formatStage(each) : []));
  const isFlagged = Object.keys(trusted).length < Object.keys(prostateCase.findings).length;
  const parts = [
    isGraded && `Gleason ${describeGrade({ ...trusted, gleasonTertiary: undefined })}`,
    stage.join(' '),
    margin && `margin ${margin.value}`,
    isFlagged && 'some values need review',
  ];
  return `${titleOf(prostateCase)}: ${parts.filter(Boolean).join(', ') || 'see the details'}`;
}

function titleOf({ specimen, date }: ProstateCase): string {
  const name = nameSpecimen(specimen);
  return date ? `${name}, ${withoutTime(date)}` : name;
}

function explainCase({ findings, sources }: ProstateCase): Explanation[] {
  return ROWS.flatMap(([label, keys, describe]): Explanation | [] => {
    const value = describe(findings);
    const present = keys.filter((key) => findings[key]);
    const [first] = present;
    const source = first && sources[first];
    if (!value || !source) return [];
    const reasons = new Set(present.flatMap((key) => findings[key]?.reviewReasons ?? []));
    const text = findings[first]?.basis === 'derived' ? `${value} (derived)` : value;
    const quoted = present.filter((key) => sources[key]?.reference === source.reference);
    return {
      label: reasons.size > 0 ? `${label} (needs review)` : label,
      text: reasons.size > 0 ? `${text}. ${[...reasons].join(' ')}` : text,
      citations: [cite({ source, findings }, ...quoted)],
    };
  });
}

function describeGrade(findings: QuotedFindings): string {
  const { gleason, gleasonScore, gradeGroup, gleasonTertiary } = findings;
  const parts = [
    [gleason?.value, gleasonScore?.value].filter(Boolean).join('='),
    gradeGroup && `grade group ${gradeGroup.value}`,
    gleasonTertiary && `tertiary pattern ${gleasonTertiary.value}`,
  ];
  return parts.filter(Boolean).join(', ');
}

function describeNodes({ pN, nodesPositive, nodesExamined }: QuotedFindings): string {
  const count =
    nodesPositive && nodesExamined && `${nodesPositive.value} of ${nodesExamined.value} positive`;
  return [pN && formatStage(pN), count].filter(Boolean).join(', ');
}

function describeMargin({ margin, marginSites }: QuotedFindings): string | undefined {
  const hasSites = margin?.value === 'positive' && marginSites?.value.length;
  return hasSites ? `positive at ${marginSites.value.join(', ')}` : margin?.value;
}
