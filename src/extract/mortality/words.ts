import { codeAt, FULL_STOP, isLetter, LAST_ASCII, SPACE } from '../../text/characters.ts';
import { endOf, matchAt } from '../../text/patterns.ts';
import type { Span } from '../../text/span.ts';
import { remember } from './remember.ts';
import { createWordTable } from './word-table.ts';

export interface Placed<Word> extends Span {
  readonly word: Word;
}

export type Splitter<Word> = (text: string) => Placed<Word>[];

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
let builtPattern: RegExp | undefined;

function wordPattern(): RegExp {
  return (builtPattern ??= new RegExp(WORD, 'giu'));
}

/** For the lexicon's own wordings, which are read once, before a splitter's loops are compiled. */
export function splitWording(wording: string): string[] {
  return wording.match(wordPattern()) ?? [];
}

const APOSTROPHE = 39;

/** Finds each word, number and mark of a text. `spell` is asked once what each stands for. */
export function createSplitter<Word>(spell: (typed: string) => readonly Word[]): Splitter<Word> {
  const lookUp = remember(spell);
  const readLetters = createWordTable(lookUp);
  return (text) => {
    const placed: Placed<Word>[] = [];
    for (let start = 0; start < text.length;) {
      if (text.charCodeAt(start) === SPACE) {
        start += 1;
        continue;
      }
      // Most words are plain letters, which need no pattern.
      const letters = readLetters(text, start);
      let words = letters.value;
      let end = start + letters.length;
      if (end === start || mayGoOn(codeAt(text, end))) {
        const match = matchAt(wordPattern(), text, start);
        if (!match) break;
        words = lookUp(match[0]);
        start = match.index;
        end = endOf(match);
      }
      for (const word of words) placed.push({ word, start, end });
      start = end;
    }
    return placed;
  };
}

function mayGoOn(next: number): boolean {
  return next === FULL_STOP || next === APOSTROPHE || next > LAST_ASCII || isLetter(next);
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
