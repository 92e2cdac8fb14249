import { narrowed } from '../../../text/characters.ts';
import { allMatches, endOf, everywhere, overwrite, phrase } from '../../../text/patterns.ts';
import { Gate, signsIn, type Signed } from '../../../text/signs.ts';
import type { Span } from '../../../text/span.ts';
import { maskDecoys } from './decoys.ts';
import type { Piece } from './piece.ts';
import { respell } from './spelling.ts';

const PLAIN_FORMS: Readonly<Record<string, string>> = {
  '’': "'",
  '‘': "'",
  '–': '-',
  '—': '-',
  '‑': '-',
  '−': '-',
  '×': 'x',
  '⁄': '/',
  '(s)': 's  ',
  // The one capital whose lower case is longer, which would shift every offset.
  İ: 'i',
};
const TO_REPLACE =
  /[’‘–—‑−×⁄İ*%\r\n\u00a0\u200b"“”]|\(s\)|#(?<![pP][pP][dD] ?#)|[xX](?<=[pP][dD].)(?=\d)/g;

const BOX = new Gate(
  /[☐□☒☑✓✔■]|\[\s{0,2}[x✓]?\s{0,2}\]|\((?:\s{1,2}|\s?x\s?)\)|_{1,3}x_{1,3}/g,
  '☐ □ ☒ ☑ ✓ ✔ ■ [ ( _',
);
const TICKED = /[☒☑✓✔■x]/;
const CHOICE = /yes|no|y|n|never|former|current|past|ex/;
/** "Never / Former / Current", with nothing marked. */
const UNMARKED_CHOICES = new Gate(
  everywhere(phrase`\b(?<!/)${CHOICE}(?: smoker)?(?: ?[/|] ?${CHOICE}(?: smoker)?)+(?![\w/])`),
  '/ |',
);
const NEXT_LABEL = /\s{2,}(?=[a-z][^:]{0,24}:)|\s(?=(?:packs|quit date|years)[^:]{0,12}:)/;

function blank(text: string): string {
  return ' '.repeat(text.length);
}

/** Leaves only the options that are ticked. A box may stand before its option or after it. */
function dropUnticked({ text: sentence }: Signed): string {
  const boxes = allMatches(BOX.pattern, sentence);
  const last = boxes.at(-1);
  if (!last) return sentence;
  const boxesFollow = !/[a-z]/.test(sentence.slice(endOf(last)));
  const opening = sentence.slice(0, boxes[0]?.index);
  const labelEnd = Math.max(opening.lastIndexOf(':'), opening.lastIndexOf('?')) + 1;
  let result = boxesFollow ? opening.slice(0, labelEnd) : opening;
  boxes.forEach((box, index) => {
    const keep = TICKED.test(box[0]) ? String : blank;
    if (boxesFollow) {
      result += keep(sentence.slice(result.length, box.index)) + blank(box[0]);
      return;
    }
    const following = sentence.slice(endOf(box), boxes[index + 1]?.index);
    const optionEnd = NEXT_LABEL.exec(following)?.index ?? following.length;
    result += blank(box[0]) + keep(following.slice(0, optionEnd)) + following.slice(optionEnd);
  });
  return result.padEnd(sentence.length);
}

export function toLowerCase(text: string): string {
  return narrowed(overwrite(text, TO_REPLACE, (mark) => PLAIN_FORMS[mark] ?? ' ')).toLowerCase();
}

function blankUnmarked({ text }: Signed): string {
  return overwrite(text, UNMARKED_CHOICES.pattern, (choices) => '_'.repeat(choices.length));
}

function rewritten(piece: Piece, rewrite: (sentence: Signed) => string): Piece {
  const text = rewrite(piece);
  return text === piece.text ? piece : { text, start: piece.start, signs: signsIn(text) };
}

/** The sentence in lower case and plain punctuation, without decoys or unchosen options. */
export function tidy(note: string, { start, end }: Span): Piece {
  const text = toLowerCase(note.slice(start, end));
  let piece = rewritten({ text, start, signs: signsIn(text) }, respell);
  if (BOX.opensFor(piece.signs)) piece = rewritten(piece, dropUnticked);
  if (UNMARKED_CHOICES.opensFor(piece.signs)) piece = rewritten(piece, blankUnmarked);
  return rewritten(piece, maskDecoys);
}
