import type { Signed } from '../../../text/signs.ts';
import type { Span } from '../../../text/span.ts';

/** A stretch of the note, tidied for matching. Its text keeps the length of the original. */
export interface Piece extends Signed {
  readonly start: number;
}

export function slicePiece({ text, start, signs }: Piece, from: number, to?: number): Piece {
  return { text: text.slice(from, to), start: start + from, signs };
}

/** The place in the note of a span of the piece. */
export function locate(piece: Piece, { start, end }: Span): Span {
  return { start: piece.start + start, end: piece.start + end };
}

/** The place in the piece of a span of the note. */
export function within(piece: Piece, { start, end }: Span): Span {
  return { start: start - piece.start, end: end - piece.start };
}

const EDGE = ' \t\r\n.,;:-–•()"#%';

/** The place in the note of the piece's words, without the marks around them. */
export function wordsOf({ text, start }: Piece): Span {
  let from = 0;
  let to = text.length;
  while (from < to - 1 && EDGE.includes(text.charAt(from))) from += 1;
  while (to > from + 1 && EDGE.includes(text.charAt(to - 1))) to -= 1;
  return { start: start + from, end: start + to };
}
