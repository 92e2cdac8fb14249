// Each reader takes a label in lower case, as people type it, and gives the extractors' own
// spelling: `null` when the key must be absent, and `undefined` when it cannot tell.
import { columnKey } from '../../formats/table.ts';

export type Range = readonly [low: number, high: number | null];
export type Expected = string | number | boolean | Range | null;
export type ReadLabel = (label: string) => Expected | undefined;

export const YES = ['yes', 'y', 'true', '1'];
export const NO = ['no', 'n', 'false', '0'];

/** Each value stands for itself and for its other spellings. */
export function oneOf(
  spellings: Readonly<Record<string, readonly string[]>>,
): (label: string) => string | undefined {
  const values = new Map(
    Object.entries(spellings).flatMap(([value, others]) =>
      [value, ...others].map((spelling) => [columnKey(spelling), value] as const),
    ),
  );
  // "-1" is not "1", and "positive?" is not an answer.
  return (label) => (/^-|[?<>]/.test(label) ? undefined : values.get(columnKey(label)));
}

export const readYesOrNo: ReadLabel = (label) => {
  if ([...YES, 'cancer'].includes(label)) return true;
  return [...NO, 'other'].includes(label) ? false : undefined;
};

const PATTERNS = String.raw`(?<primary>[1-5])\+(?<secondary>[1-5])`;
const SUM = String.raw`(?<sum>\d{1,2})(?:/10)?`;
const GLEASON_FORMS = [
  `${PATTERNS}(?:=${SUM})?`,
  String.raw`${PATTERNS}\(${SUM}\)`,
  `${SUM}=${PATTERNS}`,
  String.raw`${SUM}\(${PATTERNS}\)`,
].map((form) => new RegExp(`^(?:gleason|gs)?(?:score)?${form}$`));

function gleasonPatterns(label: string): [primary: number, secondary: number] | undefined {
  const compact = label.replaceAll(' ', '');
  const parts = GLEASON_FORMS.map((form) => form.exec(compact)?.groups).find(Boolean);
  if (!parts) return undefined;
  const [primary, secondary] = [Number(parts.primary), Number(parts.secondary)];
  const addsUp = parts.sum === undefined || Number(parts.sum) === primary + secondary;
  return addsUp ? [primary, secondary] : undefined;
}

export const readGleason: ReadLabel = (label) => gleasonPatterns(label)?.join('+');

export const readGleasonScore: ReadLabel = (label) => {
  const patterns = gleasonPatterns(label);
  return patterns ? patterns[0] + patterns[1] : wholeNumber(2, 10)(label);
};

const WHOLE_NUMBER = /^(?:(?:grade group|group|gg|isup|pattern|ajcc) ?)?(\d+)(?:[.,]0+|th)?$/;

export function wholeNumber(least: number, most: number): ReadLabel {
  return (label) => {
    const value = Number(WHOLE_NUMBER.exec(label)?.[1]);
    return value >= least && value <= most ? value : undefined;
  };
}

/** "pT3a", "ypT3A", "T3a" and, since the column names the letter, "3a". */
export function category(letter: 'T' | 'N' | 'M', codes: string): ReadLabel {
  const suffix = String.raw`(?:\([a-z+-]+\))?`;
  const form = new RegExp(`^[yr]?p?${letter}?(${codes}|x)${suffix}$`, 'i');
  return (label) => {
    const code = form.exec(label.replaceAll(' ', ''))?.[1];
    return code && `${letter}${code === 'x' ? 'X' : code}`;
  };
}

export const readStageGroup: ReadLabel = (label) =>
  /^(?:stage ?)?((?:iv|i{1,3})[abc]?)$/.exec(label)?.[1]?.toUpperCase();

// No amount reaches a thousand, so a comma can only be a decimal one.
const NUMBER = String.raw`((?:\d{1,3}(?:[.,]\d+)?|[.,]\d+)(?:e[+-]?0?[0-2])?)`;
const UNIT = '(?: ?(?:pack[- ]?years?|py|ppd|packs?|years?|yrs?))?';
const EXACTLY = new RegExp(`^${NUMBER}${UNIT}$`);
const BETWEEN = new RegExp(`^${NUMBER} ?(?:[-–]|to) ?${NUMBER}${UNIT}$`);
const AT_LEAST = new RegExp(String.raw`^(?:(?:>=?|≥) ?${NUMBER}|${NUMBER} ?\+)${UNIT}$`);

function numbersIn(label: string, form: RegExp): number[] {
  const captures = form.exec(label)?.slice(1).filter(Boolean) ?? [];
  return captures.map((digits) => Number(digits.replace(',', '.')));
}

function toRange([low, high]: readonly number[]): Range | undefined {
  return low !== undefined && high !== undefined && low <= high ? [low, high] : undefined;
}

export const readAmount: ReadLabel = (label) => {
  const [least] = numbersIn(label, AT_LEAST);
  if (least !== undefined) return [least, null];
  return numbersIn(label, EXACTLY)[0] ?? toRange(numbersIn(label, BETWEEN));
};

const YEAR = String.raw`((?:19|20)\d\d)`;
const YEARS = new RegExp(`^${YEAR} ?(?:[-–]|to) ?${YEAR}$`);
const ANY_YEAR = new RegExp(String.raw`(?<!\d)${YEAR}(?:[01]\d[0-3]\d)?(?!\d)`, 'g');

/** A date is labelled by its year, so the order of day and month does not matter. */
export const readYear: ReadLabel = (label) => {
  if (YEARS.test(label)) return toRange(numbersIn(label, YEARS));
  if (/[<>]|before|after/.test(label)) return undefined;
  const years = [...label.matchAll(ANY_YEAR)];
  return years.length === 1 ? Number(years[0]?.[1]) : undefined;
};

/** A registry codes every death, and only a neoplasm's code (C00–D48) is a finding. */
export const readCauseCode: ReadLabel = (label) => {
  const [, category, detail] = /^([A-Z]\d\d)(?:[.,]?(\d)\d?)?$/.exec(label.toUpperCase()) ?? [];
  if (!category) return undefined;
  if (category < 'C00' || category > 'D48') return null;
  return detail ? `${category}.${detail}` : category;
};
