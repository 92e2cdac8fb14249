// The node counts in one statement: "(1/9)", "two of six nodes", "Number examined: 12".
import { allMatches, matchAt } from '../../../text/patterns.ts';
import { IN_BRACKETS, NOT_A_SIZE, NUMBER, STARTS, toCount } from './numbers.ts';

export interface Tally {
  readonly positive: number | undefined;
  readonly examined: number | undefined;
}

export type Count = keyof Tally;
type Ratio = Readonly<Record<Count, number>>;

/** A scan may split the last number: "(0/1 1)". */
const RATIO = /(?<![\d./])([\dO]\d?) ?\/ ?(\d \d(?=\))|\d{1,2})(?![\d/]|\.\d)/g;
const EXAMINED_FIRST = /(?:examined|total|removed) ?\/ ?(?:number )?(?:positive|involved)/i;
const SOME_OF = new RegExp(
  String.raw`${STARTS}(${NUMBER}|none|single)${IN_BRACKETS}(?: (?!${NUMBER}\b)[a-z]{1,20}){0,3}? \(?(?:out )?of ?(?:the |a total of )?(${NUMBER})\b${NOT_A_SIZE}`,
  'gi',
);
/** "0/4 positive (left pelvic 0/4)" and "one of four (1 of 4)" count them once. */
const REPEATED_IN_BRACKETS =
  /^(?:(?!left|right)[^(])*(?:\d ?\/ ?\d|\w of \w)(?:(?!left|right)[^(])*\([^)]*(?:\/| of )/i;
const LABELLED = String.raw`(?: nodes?)?(?: ?[:=] ?| )(${NUMBER}|none|nil)\b${NOT_A_SIZE}(?! ?\/| of| positive| negative)`;
const EXAMINED_LABEL = new RegExp(
  String.raw`\b(?:total|examined|retrieved|sampled|harvested)${LABELLED}`,
  'gi',
);
const POSITIVE_LABEL = new RegExp(
  String.raw`\b(?:positive|involved|metastatic|with (?:tumou?r|carcinoma|metastas[ie]s))${LABELLED}`,
  'gi',
);
const OBTAINED = 'examined|retrieved';
const SAYS_OBTAINED = new RegExp(OBTAINED, 'i');
const EXAMINED_THEN_POSITIVE = new RegExp(
  String.raw`${STARTS}(${NUMBER})(?: [a-z]{1,12}){0,3} (?:${OBTAINED})[,;]? (?:and |with |of which )?(${NUMBER}|none)(?: [a-z]{1,12}){0,2} (?:positive|involved|contains? (?:a |an )?(?:micro)?metasta)`,
  'i',
);
/** Sticky, at "nodes": "twelve benign pelvic nodes". */
const SO_MANY = new RegExp(
  String.raw`(?<=${STARTS}(${NUMBER}|single|a(?= [a-z])|multiple \(\d{1,2}\))${NOT_A_SIZE}${IN_BRACKETS}(?!\s{1,3}the\b)(?:\s{1,3}[a-z-]{2,20},?){0,4}?\s{1,3})`,
  'iy',
);
/** Sticky, at "nodes": the digits beside a misread word, as in "flve (5) nodes, negative". */
const BRACKETED_BEFORE =
  /(?<=\b(?!part|specimen|jar)[a-z]{3,9}\s{0,3}\((\d{1,2})\)\s{1,3}(?:benign )?)(?![^:\n]{0,40}(?::|left|right))/iy;
/** Sticky, after "nodes": "nodes (4)". */
const BRACKETED = /s? ?\((?:x|n ?= ?)?(\d{1,2})\)/iy;
/** Sticky, after "nodes": "nodes: four, all negative". */
const THEN_ALL_CLEAR = new RegExp(
  String.raw` ?[:-] ?(${NUMBER})(?: (?:${OBTAINED}))? ?[,;-] ?(?:all )?(?:negative|benign)`,
  'iy',
);
/** Sticky, after a label. A number that starts the next list item is no answer. */
const ANSWER = new RegExp(
  String.raw`(?![^\n\w]{0,8}\n\s{0,8}\d{1,2}[.)] ?[A-Z])[\s_:|-]{0,40}(${NUMBER}|none|nil|O)(?![a-z\d/]| of)${NOT_A_SIZE}`,
  'iy',
);

/** The count that answers a label which ends at `index`, and where the count ends. */
export function countAt(text: string, index: number): { count: number; end: number } | undefined {
  const match = matchAt(ANSWER, text, index);
  return match ? { count: toCount(match[1]), end: index + match[0].length } : undefined;
}

function toRatio(positive: string | undefined, examined: string | undefined): Ratio | undefined {
  const ratio = { positive: toCount(positive), examined: toCount(examined) };
  return ratio.positive <= ratio.examined ? ratio : undefined;
}

function findAll(pattern: RegExp, statement: string, isReversed: boolean): Ratio[] {
  const ratios: Ratio[] = [];
  for (const match of allMatches(pattern, statement)) {
    const ratio = isReversed ? toRatio(match[2], match[1]) : toRatio(match[1], match[2]);
    if (ratio) ratios.push(ratio);
  }
  return ratios;
}

export function findRatios(statement: string): Ratio[] {
  return statement.includes('/') ? findAll(RATIO, statement, EXAMINED_FIRST.test(statement)) : [];
}

export function findSomeOf(statement: string): Ratio[] {
  return /[ (]of[ \d]/i.test(statement) ? findAll(SOME_OF, statement, false) : [];
}

/** "Left 1/4, right 0/6" is 1 of 10, and so is "1/10 (left 1/4, right 0/6)". */
function together(ratios: readonly Ratio[], statement: string): Tally | undefined {
  if (ratios.length < 2) return ratios[0];
  let positive = 0;
  let examined = 0;
  for (const ratio of ratios) {
    positive += ratio.positive;
    examined += ratio.examined;
  }
  const mayHoldTotal = ratios.length > 2 || REPEATED_IN_BRACKETS.test(statement);
  const total = ratios.find((ratio) => mayHoldTotal && ratio.examined === examined / 2);
  return total ?? { positive, examined };
}

export function tallyOfRatios(statement: string): Tally | undefined {
  return together(findRatios(statement), statement);
}

/** "Two of six", or "six examined, two positive". */
export function tallyOfWords(statement: string): Tally | undefined {
  const pair = SAYS_OBTAINED.test(statement) && EXAMINED_THEN_POSITIVE.exec(statement);
  return pair ? toRatio(pair[2], pair[1]) : together(findSomeOf(statement), statement);
}

/** The count after a label such as "positive", anywhere in a line. */
export function labelledPositive(line: string): number | undefined {
  const labelled = allMatches(POSITIVE_LABEL, line);
  return labelled.length === 1 ? toCount(labelled[0]?.[1]) : undefined;
}

/** Both counts as fields of one line: "total 6, positive 0". */
export function tallyOfLabels(line: string): Tally | undefined {
  const labelled = allMatches(EXAMINED_LABEL, line);
  const positive = labelled.length === 1 ? labelledPositive(line) : undefined;
  return positive === undefined ? undefined : toRatio(`${positive}`, labelled[0]?.[1]);
}

/** The number that stands with the word "nodes", at `start` to `end` of the statement. */
export function countOfNodes(statement: string, start: number, end: number): number | undefined {
  const match =
    matchAt(SO_MANY, statement, start) ??
    matchAt(BRACKETED_BEFORE, statement, start) ??
    matchAt(BRACKETED, statement, end) ??
    matchAt(THEN_ALL_CLEAR, statement, end);
  return match ? toCount(match[1]) : undefined;
}
