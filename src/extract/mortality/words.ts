import { allMatches, endOf } from '../../text/patterns.ts';
import type { Span } from '../../text/span.ts';

export interface Word extends Span {
  readonly text: string;
}

const DOTTED_ABBREVIATION = String.raw`(?:\p{L}\.){2,8}(?:\p{L}(?!\p{L}))?`;
/** The full stop in "Ca. lung" ends no sentence. */
const SHORT_FORM = String.raw`(?:ca|carc|adenoca|mets?|metast|malig|prob|poss|hx|esoph|panc|[lr]t?|vs)\.`;
const LETTERS = String.raw`[\p{L}\p{M}]+(?:['’]s\b)?`;
/** Taken with its unit, since MM alone is multiple myeloma. */
const NUMBER = String.raw`\d+(?:\.\d+)?(?: ?mm\b)?`;
/** A dash parts phrases, and a hyphen does not. */
const MARK = String.raw`[;,.:/()&+?]|(?<!\S)[-–—]|[-–—](?!\S)`;
const WORD = [DOTTED_ABBREVIATION, SHORT_FORM, LETTERS, NUMBER, MARK].join('|');
/** Building the Unicode classes takes longer than most commands should wait at start-up. */
let wordPattern: RegExp | undefined;

export function splitWords(text: string, { start, end }: Span): Word[] {
  wordPattern ??= new RegExp(WORD, 'giu');
  return allMatches(wordPattern, text.slice(start, end)).map((match) => ({
    text: match[0],
    start: start + match.index,
    end: start + endOf(match),
  }));
}

const IGNORED = new Set(['of', 'the']);
const PLURAL = /(?<=.{2}[^sui])(?<!^aid)s$/;

/** One spelling for British and American, singular and plural. Empty for a word that is ignored. */
export function normalise(word: string): string {
  if (word.length === 1) return word.toLowerCase().replace(/[–—]/, '-');
  const plain = word
    .normalize('NFKD')
    .toLowerCase()
    .replace(/['’]s$|\.|\p{M}/gu, '');
  if (IGNORED.has(plain)) return '';
  return plain
    .replace(/(?:a|(?<!^t)o{1,2})e/g, 'e')
    .replace(PLURAL, '')
    .replace(/(?<=.{3})our$/, 'or');
}
