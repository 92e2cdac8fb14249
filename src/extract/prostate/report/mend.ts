// Undoes what scans and forms do to a text. Each character is replaced by one character, so that
// offsets in the mended text hold in the original.
import { withoutUnticked } from './tick-boxes.ts';

const PLAIN: Partial<Record<string, string>> = {
  '0': 'o',
  '1': 'l',
  '\r': '\n',
  '\f': '\n',
  '＋': '+',
  '＝': '=',
  '：': ':',
  α: 'a',
};
const ODD_CHARACTER = String.raw`[\f\u00a0\u2007\u2009\u202f＋＝：α]|\r(?!\n)`;
/** "Marg1n" and "n0t", but not the stage "pT2n0mx". */
const DIGIT_IN_WORD = String.raw`[01](?:(?<=[a-z].|[A-Z]{2}.)(?![MmRr][01xXoOi])(?=[a-z]|[A-Z]{2})|(?<=[A-Z].)(?=[a-z]{3})|(?<=(?:\bn|\nN|\. N)0)(?= [a-ln-z][a-z]{3}))`;
const DAMAGE = new RegExp(`${ODD_CHARACTER}|${DIGIT_IN_WORD}`, 'g');

const SINGLE_SPACED = /[^\r\n]\r?\n[^\r\n]/;
const BROKEN_SENTENCE = /[a-z,] ?\r?\n\r?\n[a-z]/;
const BLANK_LINE = /\n(?=\r?\n[^\r\n])/g;

/** Some PDF readers put a blank line after every line, even inside a sentence. */
function singleSpaced(text: string): string {
  if (SINGLE_SPACED.test(text) || !BROKEN_SENTENCE.test(text)) return text;
  return text.replace(BLANK_LINE, ' ');
}

export function mend(source: string): string {
  const plain = source.replace(DAMAGE, (character) => PLAIN[character] ?? ' ');
  return withoutUnticked(singleSpaced(plain));
}
