import {
  formatConfusion,
  formatEstimate,
  formatShare,
  SCORE_HEADINGS,
  scoreCells,
} from '../terminal/scores.ts';
import { printable } from '../terminal/streams.ts';
import { count, formatTable } from '../terminal/tables.ts';
import type { ReaderName } from './command.ts';
import { nameOf, type KeyScores, type Mistake } from './scorecard.ts';

export interface ReaderScores {
  readonly reader: ReaderName;
  readonly keys: readonly KeyScores[];
}

const TITLES: Record<ReaderName, string> = {
  combined: 'Rules and classifiers together',
  rules: 'Rules alone',
  classifier: 'Classifiers alone',
};

const LEGEND = `Brackets hold 95% intervals. "flagged" is the share of values that need review, and
"wrong, unflagged" counts the wrong values that would reach a chart.`;
const LONGEST_QUOTE = 300;

export function formatReport(
  documents: number,
  results: readonly ReaderScores[],
  listErrors: boolean,
): string {
  const sections = results.flatMap(({ reader, keys }) => [
    `${TITLES[reader]}, on ${count(documents, 'document')}`,
    formatSummary(keys),
    ...keys.flatMap(({ key, confusion }) => (confusion ? [key, formatConfusion(confusion)] : [])),
    ...(listErrors ? keys.flatMap(formatErrors) : []),
  ]);
  return [...sections, LEGEND].join('\n\n');
}

function formatSummary(keys: readonly KeyScores[]): string {
  return formatTable([
    ['key', 'cases', 'accuracy', ...SCORE_HEADINGS, 'flagged', 'wrong, unflagged'],
    ...keys.map((scores) => [
      scores.key,
      scores.cases,
      formatEstimate(scores.accuracy),
      ...scoreCells(scores),
      formatShare(scores.flagged?.value),
      scores.wrongUnflagged,
    ]),
  ]);
}

function formatErrors({ key, errors }: KeyScores): string[] {
  if (errors.length === 0) return [];
  return [[`${key}: ${count(errors.length, 'error')}`, ...errors.flatMap(formatError)].join('\n')];
}

function formatError({ id, line, expected, found, reviewReasons, evidence }: Mistake): string[] {
  return [
    `  ${toLine(id)} (line ${line}): expected ${nameOf(expected)}, found ${nameOf(found)}`,
    ...evidence.map(({ quote }) => `    "${toLine(quote)}"`),
    ...reviewReasons.map((reason) => `    Flagged: ${toLine(reason)}`),
  ];
}

function toLine(text: string): string {
  const line = printable(text).replace(/\s+/g, ' ').trim();
  return line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line;
}
