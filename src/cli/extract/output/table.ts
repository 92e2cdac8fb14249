import { wordsOf, type AnyFinding } from '../../../clinical/quotes.ts';
import { nameOf, type Result } from '../item.ts';
import { printable } from '../../terminal/streams.ts';
import { quotedFindings, rangeText, valueText } from './values.ts';
import type { Writer } from './writer.ts';

const INDENT = '  ';
const PIPED_WIDTH = 120;
const MIN_QUOTE_WIDTH = 30;
/** A longer value, such as a list of sites, pushes its own row along and no other. */
const MAX_VALUE_WIDTH = 24;

export function createTableWriter(): Writer {
  const width = process.stdout.columns || PIPED_WIDTH;
  const toBlock = (result: Result): string =>
    `${[nameOf(result.item), ...describe(result, width)].map(printable).join('\n')}\n\n`;
  return { write: (results) => results.map(toBlock).join(''), end: () => [] };
}

function describe(result: Result, width: number): string[] {
  const { problem, skipped } = result.item;
  const rows = quotedFindings(result).map(([key, finding]) => ({
    key,
    finding,
    value: shown(finding),
  }));
  const keyWidth = Math.max(...rows.map(({ key }) => key.length));
  const valueWidth = Math.min(Math.max(...rows.map(({ value }) => value.length)), MAX_VALUE_WIDTH);

  const lines = rows.flatMap(({ key, value, finding }) => {
    const start = `${key.padEnd(keyWidth)}  ${value.padEnd(valueWidth)}  `;
    const room = Math.max(width - INDENT.length - start.length, MIN_QUOTE_WIDTH);
    const review = finding.needsReview
      ? [`Needs review. ${finding.reviewReasons?.join(' ') ?? ''}`]
      : [];
    const pieces = [`“${wordsOf(finding)}”`, ...review].flatMap((text) => wrap(text, room));
    return pieces.map((piece, index) => (index === 0 ? start : ' '.repeat(start.length)) + piece);
  });
  if (problem) lines.push(`${result.findings ? 'Read in part' : 'Not read'}. ${problem}`);
  if (skipped) lines.push(`Skipped. ${skipped}`);
  return (lines.length > 0 ? lines : ['No findings.']).map((line) => INDENT + line);
}

function shown(finding: AnyFinding): string {
  const value = rangeText(finding) || valueText(finding.value);
  return finding.basis === 'derived' ? `${value} (derived)` : value;
}

function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.trim().split(' ')) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width)
      lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}
