import type { CodeableConcept, Observation, ObservationComponent, Quantity } from 'fhir/r4.js';
import type { QuestionnaireResponse, QuestionnaireResponseItem } from 'fhir/r4.js';
import type { QuotedFindings } from '../../clinical/quotes.ts';
import type { SmokingStatus } from '../../extract/tobacco/findings.ts';
import { hasCode, isNamed, SNOMED, type CodeSet } from '../concepts.ts';
import { PACK_YEARS, PACKS_A_DAY, QUIT_DATE, SMOKING_STATUS, YEARS_OF_USE } from './codes.ts';
import { firstDate } from './elements.ts';

type Amount = QuotedFindings['packYears'];

const RECORDED = { basis: 'stated', needsReview: false, evidence: [] } as const;

const STATUS_CODES: readonly [SmokingStatus, CodeSet][] = [
  ['current', { [SNOMED]: ['449868002', '428041000124106', '428071000124103', '428061000124105'] }],
  ['former', { [SNOMED]: ['8517006'] }],
  ['never', { [SNOMED]: ['266919005'] }],
  ['smoker', { [SNOMED]: ['77176002'] }],
];
/** For local codes. In this order, since "Former smoker" and "Never smoker" also say "smoker". */
const STATUS_NAMES: readonly [SmokingStatus | undefined, RegExp][] = [
  [undefined, /unknown if|never (?:assessed|asked)|not (?:assessed|asked)|smokeless|vap/i],
  ['smoker', /status unknown/i],
  ['former', /^(?:former|ex[- ]?smok|quit|stopped)/i],
  ['never', /^never/i],
  ['current', /^(?:current(?!.*non)|every ?day|some ?days?|daily|smokes|(?:heavy|light) tobacco)/i],
];
const NONSMOKER = /non[- ]?smoker/i;

export function observedSmoking(observation: Observation): QuotedFindings {
  const parts = [observation, ...(observation.component ?? [])];
  return parts.reduce<QuotedFindings>((findings, part) => ({ ...findings, ...observed(part) }), {});
}

/** The time of a status has been put in any of these; none of them is a quit date. */
export function observationDate(
  observation: Observation,
  findings: QuotedFindings,
): string | undefined {
  const { effectiveDateTime, effectiveInstant, effectivePeriod, issued } = observation;
  const moment = firstDate(effectiveDateTime, effectiveInstant);
  if (moment) return moment;
  // A period shows smoking until its end, however much later it was recorded.
  if (findings.smokingStatus?.value === 'current' && effectivePeriod?.end) {
    return firstDate(effectivePeriod.end);
  }
  return firstDate(issued, effectivePeriod?.end, effectivePeriod?.start);
}

function observed(part: Observation | ObservationComponent): QuotedFindings {
  const { code } = part;
  if (hasCode(code, SMOKING_STATUS)) {
    return present(
      'smokingStatus',
      toStatus(part.valueCodeableConcept ?? { text: part.valueString }),
    );
  }
  if (hasCode(code, QUIT_DATE)) return present('quitDate', toDate(part.valueDateTime));
  const amount = toAmount(part.valueQuantity ?? { value: part.valueInteger });
  if (hasCode(code, PACK_YEARS)) return present('packYears', amount);
  if (hasCode(code, PACKS_A_DAY)) return present('currentPacksPerDay', amount);
  return hasCode(code, YEARS_OF_USE) ? present('yearsSmoked', amount) : {};
}

const TOBACCO_GROUP = /^(?:tobacco|smoking)\b/i;

/** Oracle Health keeps social history as a form, whose questions have only their wording. */
export function answeredSmoking(response: QuestionnaireResponse): QuotedFindings {
  const items = (response.item ?? []).filter(({ text }) => TOBACCO_GROUP.test(text ?? ''));
  const questions = items.flatMap((item) => [item, ...(item.item ?? [])]);
  return questions.reduce<QuotedFindings>(
    (findings, item) => ({ ...findings, ...answered(item) }),
    {},
  );
}

function answered({ text = '', answer: [answer] = [] }: QuestionnaireResponseItem): QuotedFindings {
  if (!answer || /smokeless|household|exposure|second/i.test(text)) return {};
  const value = answer.valueInteger ?? answer.valueDecimal ?? Number(answer.valueString || NaN);
  const amount = toAmount(answer.valueQuantity ?? { value });
  if (/pack[- ]?years/i.test(text)) return present('packYears', amount);
  if (/start(?:ed)? (?:at )?age|age start/i.test(text)) return present('startAge', amount);
  if (/(?:stop(?:ped)?|quit) (?:at )?age|age (?:stop|quit)/i.test(text))
    return present('quitAge', amount);
  if (!/\b(?:use|status)\b/i.test(text)) return {};
  const coding = answer.valueCoding ? [answer.valueCoding] : [];
  return present('smokingStatus', toStatus({ coding, text: answer.valueString }));
}

function toStatus(answer: CodeableConcept): QuotedFindings['smokingStatus'] {
  const coded = STATUS_CODES.find(([, codes]) => hasCode(answer, codes));
  if (!coded && isNamed(answer, NONSMOKER))
    return { ...RECORDED, value: 'never', basis: 'derived' };
  const [value] = coded ?? STATUS_NAMES.find(([, name]) => isNamed(answer, name)) ?? [];
  return value && { ...RECORDED, value };
}

function toDate(value: string | undefined): QuotedFindings['quitDate'] {
  const date = firstDate(value);
  return date === undefined ? undefined : { ...RECORDED, value: date.slice(0, 10) };
}

function toAmount({ value, comparator }: Quantity): Amount {
  if (typeof value !== 'number' || !(value >= 0)) return undefined;
  if (!comparator) return { ...RECORDED, value };
  return { ...RECORDED, value, range: comparator.startsWith('>') ? [value, null] : [0, value] };
}

function present<Key extends keyof QuotedFindings>(
  key: Key,
  finding: QuotedFindings[Key],
): QuotedFindings {
  return finding ? { [key]: finding } : {};
}
