// Undoes what scans and forms do to a text. Each character is replaced by one character, so that
// offsets in the mended text hold in the original.
import { holdsAt, overwrite } from '../../../text/patterns.ts';
import { withoutPageBreaks } from './page-breaks.ts';
import { withPlainCharacters } from './plain-characters.ts';
import { withoutUnticked } from './tick-boxes.ts';

/** "Marg1n" and "n0t", but not the stage "pT2n0mx". */
const INSIDE_A_WORD = String.raw`(?<=[a-z].|[A-Z]{2}.)(?![MmRr][01xXoOi])(?=[a-z]|[A-Z]{2})|(?<=[A-Z].)(?=[a-z]{3})`;
const IN_A_SHORT_WORD = String.raw`(?<=\bN0)(?=(?:t|ne|T|NE)\b)|(?<=\bint0)\b`;
const NO_OR_TO = String.raw`(?<=(?:\b[nt]|\nN|\. N)0)(?= [a-ln-z][a-z01]{2}[a-z0 ])(?! p?[nm][01x])`;
const NO_IN_CAPITALS = String.raw`(?<=\bN0)(?<!T[0-4Xx].{0,12})(?= (?:CARCIN|TUM|EVIDENCE|MALIGN))`;
const DIGIT_IN_WORD = new RegExp(
  `[01](?:${[INSIDE_A_WORD, IN_A_SHORT_WORD, NO_OR_TO, NO_IN_CAPITALS].join('|')})`,
  'y',
);
const FIRST_CAPITAL = 65;

const LEADER = /\.\.\.\.(?<=[A-Za-z)] {0,4}\.{4})\.{0,76}(?= {0,4}\w)/g;
const TIGHT_COMMA = /,(?=[^\s\d]|(?<!\d,)\d)/g;
const FEWEST_LINES = 8;

const SINGLE_SPACED = /[^\r\n]\r?\n[^\r\n]/;
const BROKEN_SENTENCE = /[a-z,] ?\r?\n\r?\n[a-z]/;
const BLANK_LINE = /\n(?=\r?\n[^\r\n])/g;

/** Some PDF readers put a blank line after every line, even inside a sentence. */
function singleSpaced(text: string): string {
  if (SINGLE_SPACED.test(text) || !BROKEN_SENTENCE.test(text)) return text;
  return text.replace(BLANK_LINE, ' ');
}

function withLetter(text: string, digit: string, letter: string): string {
  const pieces: string[] = [];
  let from = 0;
  for (let at = text.indexOf(digit, 1); at > 0; at = text.indexOf(digit, at + 1)) {
    if (text.charCodeAt(at - 1) < FIRST_CAPITAL || !holdsAt(DIGIT_IN_WORD, text, at)) continue;
    pieces.push(text.slice(from, at));
    from = at + 1;
  }
  return from === 0 ? text : [...pieces, text.slice(from)].join(letter);
}

/** Some exports write each line break as a comma, with no space after it. */
function withLineBreaks(text: string): string {
  if (text.includes('\n')) return text;
  const restored = text.replace(TIGHT_COMMA, '\n');
  return restored.split('\n', FEWEST_LINES).length < FEWEST_LINES ? text : restored;
}

/** "Nodes examined ...... 11" is a field. */
function withoutLeaders(text: string): string {
  return overwrite(text, LEADER, ({ length }) => ':'.padEnd(length));
}

export function mend(source: string): string {
  const plain = withLetter(
    withLetter(withoutLeaders(withPlainCharacters(source)), '0', 'o'),
    '1',
    'l',
  );
  return withoutUnticked(withoutPageBreaks(singleSpaced(withLineBreaks(plain))));
}
