import type { FindingKey } from '../../extract/findings.ts';
import { columnKey } from '../../formats/table.ts';
import { RowError } from '../../pipeline/row-cells.ts';
import * as spell from './spellings.ts';
import type { Expected, ReadLabel } from './spellings.ts';

interface KeySpec {
  readonly read: ReadLabel;
  /** Completes "Write …" when a label cannot be read. */
  readonly wanted: string;
  /** Classes get a confusion matrix; amounts and codes have too many values for one. */
  readonly scale: 'class' | 'amount' | 'count' | 'year' | 'code';
  /** Other headings for the key's column. */
  readonly headings?: readonly string[];
  /** "None" could be a value here, as in "extension: none". */
  readonly noneIsAmbiguous?: true;
}

function classes(read: ReadLabel, wanted: string, ...headings: string[]): KeySpec {
  return { read, wanted, scale: 'class', headings };
}

function amount(...headings: string[]): KeySpec {
  const wanted = 'a number or a range such as 20-30';
  return { read: spell.readAmount, wanted, scale: 'amount', headings };
}

function presence(...headings: string[]): KeySpec {
  const read = spell.oneOf({
    present: [...spell.YES, 'positive', 'pos', 'identified'],
    absent: [...spell.NO, 'negative', 'neg', 'not identified'],
  });
  return { ...classes(read, 'present or absent', ...headings), noneIsAmbiguous: true };
}

const NODE_COUNT: KeySpec = {
  read: spell.wholeNumber(0, 999),
  wanted: 'a whole number',
  scale: 'count',
  noneIsAmbiguous: true,
};

const readSpecimen = spell.oneOf({
  prostatectomy: ['radical prostatectomy', 'rp', 'cystoprostatectomy'],
  biopsy: ['needle biopsy', 'core biopsy', 'bx'],
  turp: ['transurethral resection', 'enucleation', 'simple prostatectomy'],
});

const readMarginWord = spell.oneOf({
  positive: [...spell.YES, 'pos', 'involved', 'r1', 'r2'],
  negative: [...spell.NO, 'neg', 'uninvolved', 'not involved', 'clear', 'free', 'r0'],
  indeterminate: ['equivocal', 'cannot be assessed', 'cannot be determined', 'rx'],
});

/** A dash alone may mean negative or no answer, so it stays unread. */
const readMargin: ReadLabel = (label) => (label === '+' ? 'positive' : readMarginWord(label));

const readSmokingStatus = spell.oneOf({
  current: ['current smoker', 'current every day smoker', 'current some day smoker'],
  former: ['former smoker', 'ex', 'ex-smoker', 'past', 'past smoker', 'quit'],
  never: ['never smoker', 'never smoked', 'non-smoker'],
  smoker: ['ever', 'ever smoker', 'smoker, current status unknown'],
});

/** Every finding that has one value, in the order of the report. */
export const KEYS = {
  specimen: classes(readSpecimen, 'prostatectomy, biopsy or turp', 'specimen type'),
  gleason: classes(spell.readGleason, 'two patterns such as 4+3 (a sum goes under gleasonScore)'),
  gleasonScore: classes(spell.readGleasonScore, 'a sum from 2 to 10', 'gleason sum'),
  gleasonTertiary: classes(spell.wholeNumber(1, 5), 'a pattern from 1 to 5', 'tertiary pattern'),
  gradeGroup: classes(spell.wholeNumber(1, 5), 'a group from 1 to 5', 'isup grade'),
  pT: classes(spell.category('T', '[0-4][a-c]?'), 'a category such as T3a', 'pt stage', 't stage'),
  pN: classes(spell.category('N', '[0-3][a-c]?'), 'a category such as N0', 'pn stage', 'n stage'),
  pM: classes(spell.category('M', '[01][a-c]?'), 'a category such as M1b', 'pm stage', 'm stage'),
  stageGroup: classes(spell.readStageGroup, 'a group such as IIIB'),
  ajccEdition: classes(spell.wholeNumber(1, 9), 'an edition such as 8'),
  margin: classes(readMargin, 'positive, negative or indeterminate', 'margins', 'margin status'),
  extraprostaticExtension: presence('epe'),
  seminalVesicleInvasion: presence('svi'),
  nodesExamined: NODE_COUNT,
  nodesPositive: NODE_COUNT,
  smokingStatus: classes(readSmokingStatus, 'current, former, never or smoker', 'smoking'),
  packYears: amount(),
  packsPerDay: amount('packs/day', 'packs a day', 'ppd'),
  currentPacksPerDay: amount(),
  yearsSmoked: amount(),
  quitDate: {
    read: spell.readYear,
    wanted: 'a four-digit year, a date with one, or a range such as 2010-2012',
    scale: 'year',
    headings: ['quit year'],
  },
  quitAge: amount(),
  startAge: amount(),
  cancerDeath: { ...classes(spell.readYesOrNo, 'yes or no'), noneIsAmbiguous: true },
  causeCode: {
    read: spell.readCauseCode,
    wanted: 'an ICD-10 code such as C34.9',
    scale: 'code',
    headings: ['icd-10', 'icd-10 code'],
  },
} as const satisfies Partial<Record<FindingKey, KeySpec>>;

export type ScoredKey = keyof typeof KEYS;
export const SCORED_KEYS = Object.keys(KEYS) as ScoredKey[];

const LONGEST_LABEL = 60;
const NOT_STATED = /^(?:none|null|n\/?a|unknown|not[ _-](?:stated|reported|mentioned|applicable))$/;

const KEY_BY_HEADING = new Map(
  SCORED_KEYS.flatMap((key) =>
    headingsOf(key).map((heading) => [columnKey(heading), key] as const),
  ),
);

export function headingsOf(key: ScoredKey): string[] {
  return [key, ...(KEYS[key].headings ?? [])];
}

export function keyNamed(heading: string): ScoredKey | undefined {
  return KEY_BY_HEADING.get(columnKey(heading));
}

/** A cell or value that is not a label of its column. */
export class LabelError extends RowError {
  constructor(column: string, label: unknown, wanted: string) {
    // Anything long is likely a patient's text in the wrong column.
    const quoted = JSON.stringify(label);
    const shown = quoted.length > LONGEST_LABEL ? 'A long text' : quoted;
    super(`${shown} is not a label for ${column}. Write ${wanted}.`);
  }
}

/** The value that a label spells: `null` for "none", and `undefined` if it cannot be read. */
export function spellLabel(key: ScoredKey, raw: unknown): Expected | undefined {
  const label = labelText(raw);
  const { read, noneIsAmbiguous }: KeySpec = KEYS[key];
  if (label.length > LONGEST_LABEL || (label === 'none' && noneIsAmbiguous)) return undefined;
  return NOT_STATED.test(label) ? null : read(label);
}

/** Gives `undefined` for an empty cell, which is not scored. */
export function readLabel(key: ScoredKey, raw: unknown): Expected | undefined {
  if (labelText(raw) === '') return undefined;
  const expected = spellLabel(key, raw);
  if (expected !== undefined) return expected;
  throw new LabelError(key, raw, `${KEYS[key].wanted}, or "not stated"`);
}

/** JSON values are spelt as a cell would be, so that both kinds of file take one path. */
export function labelText(raw: unknown): string {
  if (typeof raw === 'string') return raw.trim().toLowerCase().replace(/\s+/g, ' ');
  if (!Array.isArray(raw) || raw.length !== 2) return JSON.stringify(raw) ?? '';
  const [low, high] = raw.map(labelText);
  return raw[1] === null ? `${low}+` : `${low}-${high}`;
}
