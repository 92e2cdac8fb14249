import { z } from 'zod';
import { ageOn, firstDay, lastDay, type Day } from '../clinical/calendar.ts';
import { FINDING_LABELS } from '../clinical/finding-labels.ts';
import { keepFindings, type QuotedFindings } from '../clinical/quotes.ts';
import type { FindingKey } from '../extract/findings.ts';
import { toWhoCode } from '../extract/mortality/terms/who-codes.ts';

export type Value = string | number | boolean;

/** What a person may give as a finding's right value. */
type ValueRule =
  | { readonly type: 'choice'; readonly choices: readonly Value[] }
  | { readonly type: 'number'; readonly max: number; readonly isWhole?: boolean }
  | { readonly type: 'date' | 'code' };

export interface Circumstances {
  readonly birthDate: string | undefined;
  readonly today: Day;
}

export interface SmokingEntry {
  readonly smokingStatus: 'current' | 'former' | 'never';
  readonly packYears?: number;
  /** The average over the years smoked. */
  readonly packsPerDay?: number;
  readonly yearsSmoked?: number;
  readonly quitDate?: string;
}

/** Its message is for the person who made the correction, and holds no patient text. */
export class CorrectionError extends Error {
  override readonly name = 'CorrectionError';
  readonly reason: 'invalid' | 'not-found' | 'changed';

  constructor(reason: CorrectionError['reason'], message: string) {
    super(message);
    this.reason = reason;
  }
}

const oneOf = (...choices: Value[]): ValueRule => ({ type: 'choice', choices });
const upTo = (max: number): ValueRule => ({ type: 'number', max });
const COUNT: ValueRule = { type: 'number', max: 200, isWhole: true };

/** A finding without a rule, such as a list, can only be confirmed or rejected. */
export const VALUE_RULES: Readonly<Partial<Record<FindingKey, ValueRule>>> = {
  smokingStatus: oneOf('current', 'former', 'never'),
  packYears: upTo(300),
  packsPerDay: upTo(8),
  currentPacksPerDay: upTo(8),
  yearsSmoked: upTo(90),
  startAge: upTo(110),
  quitAge: upTo(110),
  quitDate: { type: 'date' },
  specimen: oneOf('prostatectomy', 'biopsy', 'turp'),
  gleason: oneOf(
    ...[2, 3, 4, 5].flatMap((first) => [2, 3, 4, 5].map((next) => `${first}+${next}`)),
  ),
  gleasonScore: oneOf(2, 3, 4, 5, 6, 7, 8, 9, 10),
  gleasonTertiary: oneOf(3, 4, 5),
  gradeGroup: oneOf(1, 2, 3, 4, 5),
  pT: oneOf('T0', 'T2', 'T2a', 'T2b', 'T2c', 'T3', 'T3a', 'T3b', 'T4', 'TX'),
  pN: oneOf('N0', 'N1', 'NX'),
  pM: oneOf('M0', 'M1', 'M1a', 'M1b', 'M1c', 'MX'),
  stageGroup: oneOf(...'I II IIA IIB IIC III IIIA IIIB IIIC IV IVA IVB'.split(' ')),
  ajccEdition: oneOf(5, 6, 7, 8, 9),
  margin: oneOf('positive', 'negative', 'indeterminate'),
  extraprostaticExtension: oneOf('present', 'absent'),
  seminalVesicleInvasion: oneOf('present', 'absent'),
  nodesExamined: COUNT,
  nodesPositive: COUNT,
  cancerDeath: oneOf(true, false),
  causeCode: { type: 'code' },
};

const AT_MOST_THE_AGE: ReadonlySet<FindingKey> = new Set(['yearsSmoked', 'startAge', 'quitAge']);
const EARLIEST_BIRTH = '1900';

/** Gives the value as Gleaner spells it, or throws a `CorrectionError`. */
export function checkValue(key: FindingKey, value: unknown, when: Circumstances): Value {
  const rule = VALUE_RULES[key];
  const label = FINDING_LABELS[key];
  switch (rule?.type) {
    case undefined:
      return refuse(`${label} can be confirmed or rejected, but not corrected.`);
    case 'choice':
      return (
        rule.choices.find((choice) => choice === value) ??
        refuse(`${label} must be one of: ${rule.choices.join(', ')}.`)
      );
    case 'number': {
      const isBounded = when.birthDate && AT_MOST_THE_AGE.has(key);
      const age = isBounded ? ageOn(firstDay(when.birthDate), when.today) : Infinity;
      const max = Math.min(rule.max, age);
      const { data } = (rule.isWhole ? z.int() : z.number()).min(0).max(max).safeParse(value);
      return (
        data ?? refuse(`${label} must be a ${rule.isWhole ? 'whole ' : ''}number from 0 to ${max}.`)
      );
    }
    case 'date':
      return checkDate(String(value).trim(), label, when);
    case 'code':
      return (
        toWhoCode(String(value)) ??
        refuse('The cause must be a WHO ICD-10 code from C00 to D48, such as C34.9.')
      );
  }
}

/** The findings of a history that a person entered. Throws a `CorrectionError`. */
export function checkEntry(entry: SmokingEntry, when: Circumstances): QuotedFindings {
  const { smokingStatus, packYears, packsPerDay, yearsSmoked, quitDate } = entry;
  const given = Object.entries({ smokingStatus, packYears, packsPerDay, yearsSmoked, quitDate })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [key, entered(checkValue(key as FindingKey, value, when), 'stated')]);
  const findings = Object.fromEntries(given) as QuotedFindings;
  if (smokingStatus === 'never') {
    if (packYears || packsPerDay || yearsSmoked || quitDate) {
      refuse('Someone who never smoked has no amount and no quit date.');
    }
    return keepFindings(findings, (key) => key === 'smokingStatus');
  }
  if (smokingStatus === 'current' && quitDate) refuse('A current smoker has no quit date.');
  if ([packYears, packsPerDay, yearsSmoked].includes(0)) {
    refuse('An amount of 0 does not fit someone who smoked. Leave out what is not known.');
  }
  if (packYears || !packsPerDay || !yearsSmoked) return findings;
  const total = Math.round(packsPerDay * yearsSmoked * 1000) / 1000;
  checkValue('packYears', total, when);
  return { ...findings, packYears: entered(total, 'derived') };
}

function entered<Given>(
  value: Given,
  basis: 'stated' | 'derived',
): { value: Given; basis: typeof basis; needsReview: false; evidence: [] } {
  return { value, basis, needsReview: false, evidence: [] };
}

function checkDate(date: string, label: string, { birthDate, today }: Circumstances): string {
  const isDate = /^\d{4}(-\d\d){0,2}$/.test(date) && z.iso.date().safeParse(firstDay(date)).success;
  if (!isDate) refuse(`${label} must be written as 2014, 2014-03 or 2014-03-09.`);
  if (firstDay(date) > today) refuse(`${label} is in the future.`);
  if (lastDay(date) < (birthDate ?? EARLIEST_BIRTH)) {
    refuse(`${label} is before the patient’s birth.`);
  }
  return date;
}

function refuse(message: string): never {
  throw new CorrectionError('invalid', message);
}
