// Which of a registry's columns hold the causes of death. Patterns match a name's `columnKey`.
import { columnKey } from '../formats/table/columns.ts';
import type { ColumnChoice } from '../formats/table/types.ts';

/** `unplaced` is a column that seems to hold a cause, but whose place on the form is unknown. */
export type CauseField = 'partI' | 'partII' | 'unplaced';

const WORDING = 'literal|text|txt|description|desc';
const CAUSE = `causes?|ofdeath|death|cod|${WORDING}`;
const LINK = 'primary|immediate|direct|intermediate|antecedent|underlying|dueto|orasaconsequenceof';
const WORDS = `(?:${CAUSE}|${LINK}|line|part){0,6}`;
const ONE = `${WORDS}(?:(?:i|1|one)${WORDS})?`;

const LETTERED = new RegExp(`^${ONE}([a-e])${WORDS}$`);
const NUMBERED = new RegExp(`^${WORDS}(?<=cause|death|cod|line|dueto)0?(\\d\\d?)${WORDS}$`);
const UNLETTERED = new RegExp(`^(?=.*(?:cause|cod|dueto|part(?:i|1|one)))${ONE}$`);
const CONDITIONS =
  '(?:other|significant|contributing|contributory|secondary|medical){1,3}(?:conditions?|causes?|factors?|cod)';
const PART_II = new RegExp(
  `^(?:${CAUSE}|conditions?|line){0,4}(?:part(?:ii|2|two)(?!i).*|ii[a-e]?(?:${CAUSE})?|` +
    `(?<=.)2[a-e]|${CONDITIONS}.*|(?:contributing|contributory|osc)\\d?|(?<=cause|death|cod)other)$`,
);
const CAUSE_LIKE =
  /(?<!be)cause|^cod(?!e|ing)|dueto|consequence|contribut|antecedent|^part[i12](?![a-z]{2})/;
/** Columns about a cause, which do not hold its words. */
const ABOUT_A_CAUSE =
  /interval|onset|duration|approx|codes?\d*$|coded|icd|acme|date|time|manner|flag|status|pending|categor|group|tobacco|gleaner|natural/;
/** Elsewhere, "a" and "cause" could mean anything. */
const NAMES_THE_FORM =
  /death|cod(?!e)|^(?:i|1|line)a$|part(?:i|1)|cause(?:line)?[i1]?[a1]|[a-z]cause/;

const RANK = { first: 0, dueTo: 100, underlying: 101 } as const;

/** The Part I columns from the immediate cause down, then those of Part II. */
export function findCauseColumns(names: readonly string[]): ColumnChoice<CauseField> {
  const candidates = names.filter((name) => !ABOUT_A_CAUSE.test(columnKey(name)));
  const hasLetters = candidates.some((name) => letterOf(name, names) !== undefined);
  const partII = candidates.filter((name) => isPartII(columnKey(name), hasLetters));
  const others = candidates.filter((name) => !partII.includes(name));
  const partI = others
    .map((name) => ({ name, rank: rankInChain(name, names) }))
    .filter((line): line is { name: string; rank: number } => line.rank !== undefined)
    .sort((one, other) => one.rank - other.rank)
    .map(({ name }) => name);
  const unplaced = others.filter(
    (name) => !partI.includes(name) && CAUSE_LIKE.test(columnKey(name)) && !/id$/i.test(name),
  );
  // "CODE" is line e only beside the lines before it.
  const lineE = names.filter((name) => columnKey(name).endsWith('code') && letterOf(name, names));
  return [
    ...[...partI, ...lineE].map((name) => ['partI', name] as const),
    ...partII.map((name) => ['partII', name] as const),
    ...unplaced.map((name) => ['unplaced', name] as const),
  ];
}

/** Whether the names alone show that the file holds death certificates. */
export function namesTheForm(choice: ColumnChoice<string>): boolean {
  return choice.some(([field, name]) => field === 'partI' && NAMES_THE_FORM.test(columnKey(name)));
}

/** Beside "1a" and "1b", "cause 2" is Part II; beside "cause 1" it is the next line. */
function isPartII(key: string, hasLetters: boolean): boolean {
  const isTwo = key === '2' || NUMBERED.exec(key)?.[1] === '2';
  return PART_II.test(key) || (hasLetters && isTwo && !key.includes('dueto'));
}

function rankInChain(name: string, names: readonly string[]): number | undefined {
  const key = columnKey(name);
  const letter = letterOf(name, names);
  if (letter) return 1 + 'abcde'.indexOf(letter);
  const number = NUMBERED.exec(key)?.[1];
  if (number === undefined && !UNLETTERED.test(key)) return undefined;
  if (/dueto|antecedent|intermediate/.test(key)) return RANK.dueTo;
  if (key.includes('underlying')) return RANK.underlying;
  return number === undefined ? RANK.first : Number(number);
}

/** "ID" and "code" read as lines I(d) and COD e, unless the line before is spelled just alike. */
function letterOf(name: string, names: readonly string[]): string | undefined {
  const key = columnKey(name);
  const letter = LETTERED.exec(key)?.[1];
  if (key.length === 1) return hasBareLetters(names) ? letter : undefined;
  if (!/(?:id|code)$/.test(key)) return letter;
  const lineBefore = name.replace(/[de](?=\W*$)/i, (last) =>
    String.fromCharCode(last.charCodeAt(0) - 1),
  );
  return names.includes(lineBefore) ? letter : undefined;
}

function hasBareLetters(names: readonly string[]): boolean {
  const keys = names.map(columnKey);
  return keys.includes('a') && keys.includes('b');
}
