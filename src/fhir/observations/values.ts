import type { CodeableConcept, Observation, Quantity } from 'fhir/r4.js';
import type { Measure } from '../../clinical/chart-values/chart-value.ts';
import { patternsOf } from '../../clinical/gleason.ts';
import { gradeGroupOf } from '../../extract/prostate/grade/grade-group.ts';
import type { QuotedFindings } from '../../clinical/quotes.ts';
import { formatStage } from '../../clinical/wording.ts';
import { ICD_10, SNOMED, toConcept, UCUM } from '../concepts.ts';
import * as codes from './codes.ts';

export type ValueElements = Pick<
  Observation,
  (`value${string}` & keyof Observation) | 'component' | 'method'
>;

const UNITS = {
  packYears: { unit: 'pack-years', system: UCUM, code: '{pack-years}' },
  currentPacksPerDay: { unit: 'packs a day', system: UCUM, code: '{packs}/d' },
  yearsSmoked: { unit: 'years', system: UCUM, code: 'a' },
} as const;
const NODES = { unit: 'nodes', system: UCUM, code: '1' };

/** Gives nothing for a value that has no place in a chart, such as pMX. */
export function valueElements(
  measure: Measure,
  findings: QuotedFindings,
): ValueElements | undefined {
  switch (measure) {
    case 'smokingStatus':
      return findings.smokingStatus && statusValue(findings.smokingStatus);
    case 'packYears':
    case 'currentPacksPerDay':
    case 'yearsSmoked':
      return findings[measure] && amountValue(findings[measure], UNITS[measure]);
    case 'quitDate':
      return findings.quitDate && dateValue(findings.quitDate);
    case 'gleasonScore':
      return scoreValue(findings);
    case 'gleasonPrimary':
      return findings.gleason && patternValue(patternsOf(findings.gleason.value)[0]);
    case 'gleasonSecondary':
      return findings.gleason && patternValue(patternsOf(findings.gleason.value)[1]);
    case 'gleasonTertiary':
      return findings.gleasonTertiary && patternValue(findings.gleasonTertiary.value);
    case 'gradeGroup':
      return gradeGroupValue(findings);
    case 'pT':
    case 'pN':
    case 'pM':
      return findings[measure] && stageValue(findings[measure], findings.ajccEdition?.value);
    case 'stageGroup':
      return stageGroupValue(findings);
    case 'extraprostaticExtension':
    case 'seminalVesicleInvasion':
      return findings[measure] && presenceValue(findings[measure].value);
    case 'nodesExamined':
    case 'nodesPositive':
      return findings[measure] && { valueQuantity: { value: findings[measure].value, ...NODES } };
    case 'margin':
      return marginValue(findings);
    case 'causeCode': {
      const code = findings.causeCode?.value;
      return code ? { valueCodeableConcept: toConcept(ICD_10, code, code) } : undefined;
    }
  }
}

function answer(code: string | undefined, text: string): CodeableConcept {
  return code ? toConcept(SNOMED, code, text) : { text };
}

function statusValue({
  value,
  frequency,
}: NonNullable<QuotedFindings['smokingStatus']>): ValueElements {
  const [code, text] = codes.STATUS_ANSWERS[value === 'current' ? (frequency ?? value) : value];
  return { valueCodeableConcept: answer(code, text) };
}

/** The midpoint of a range was never said, so the range itself is written. */
function amountValue(
  { value, range }: NonNullable<QuotedFindings['packYears']>,
  unit: Quantity,
): ValueElements {
  if (!range) return { valueQuantity: { value, ...unit } };
  const [low, high] = range;
  if (high === null) return { valueQuantity: { value: low, comparator: '>=', ...unit } };
  return { valueRange: { low: { value: low, ...unit }, high: { value: high, ...unit } } };
}

function dateValue({ value, range }: NonNullable<QuotedFindings['quitDate']>): ValueElements {
  if (!range) return { valueDateTime: value };
  return { valuePeriod: { start: range[0] ?? undefined, end: range[1] } };
}

function scoreValue({ gleasonScore, gleason }: QuotedFindings): ValueElements | undefined {
  if (!gleasonScore) return undefined;
  const score = gleasonScore.value;
  const text = gleason ? `Gleason ${gleason.value}=${score}` : `Gleason ${score}`;
  const { gleasonPrimary, gleasonSecondary } = codes.MEASURE_CODES;
  const patterns = gleason && patternsOf(gleason.value);
  return {
    valueCodeableConcept: answer(codes.GLEASON_SCORES[score], text),
    component: patterns && [
      { code: gleasonPrimary, ...patternValue(patterns[0]) },
      { code: gleasonSecondary, ...patternValue(patterns[1]) },
    ],
  };
}

/** Each pattern is also an Observation of its own, since Oracle Health drops components. */
function patternValue(pattern: number): Pick<Observation, 'valueCodeableConcept'> {
  return { valueCodeableConcept: answer(codes.GLEASON_PATTERNS[pattern], `Pattern ${pattern}`) };
}

function presenceValue(presence: keyof typeof codes.PRESENCE): ValueElements {
  const [code, text] = codes.PRESENCE[presence];
  return { valueCodeableConcept: answer(code, text) };
}

function stageGroupValue({
  stageGroup,
  pT,
  ajccEdition,
}: QuotedFindings): ValueElements | undefined {
  if (!stageGroup) return undefined;
  const code = pT?.prefix ? undefined : codes.STAGE_GROUPS[stageGroup.value];
  const valueCodeableConcept = answer(code, `Stage ${stageGroup.value}`);
  return { valueCodeableConcept, method: methodOf(ajccEdition?.value) };
}

function methodOf(edition: number | undefined): CodeableConcept | undefined {
  const code = edition === undefined ? undefined : codes.AJCC_EDITIONS[edition];
  return code ? answer(code, `AJCC edition ${edition}`) : undefined;
}

function gradeGroupValue({ gradeGroup, gleason }: QuotedFindings): ValueElements | undefined {
  if (!gradeGroup) return undefined;
  const agrees = gleason && gradeGroupOf(...patternsOf(gleason.value)) === gradeGroup.value;
  const code = agrees ? codes.GRADE_GROUPS[gleason.value] : undefined;
  return { valueCodeableConcept: answer(code, `Grade group ${gradeGroup.value}`) };
}

function stageValue(
  stage: NonNullable<QuotedFindings['pT']>,
  edition: number | undefined,
): ValueElements | undefined {
  // AJCC has no pathologic M0 or MX.
  if (stage.value === 'M0' || stage.value === 'MX') return undefined;
  // The codes mean an untreated tumour, so "ypT3a" stays text.
  const code = stage.prefix ? undefined : codes.STAGES[stage.value];
  return { valueCodeableConcept: answer(code, formatStage(stage)), method: methodOf(edition) };
}

function marginValue({ margin, marginSites }: QuotedFindings): ValueElements | undefined {
  if (!margin) return undefined;
  const sites = margin.value === 'positive' ? marginSites?.value.join(', ') : undefined;
  const text = `Margin ${margin.value}${sites ? `: ${sites}` : ''}`;
  return { valueCodeableConcept: answer(codes.MARGIN_ANSWERS[margin.value], text) };
}
