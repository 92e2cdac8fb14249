import { allMatches, anyOf, endOf, everywhere, phrase } from '../../../text/patterns.ts';
import { slicePiece, type Piece } from './piece.ts';
import { ALCOHOL, DRUGS } from './vocabulary.ts';

const HABIT = anyOf(ALCOHOL, DRUGS, /smoking|tobacco|cigarettes|cigars?|pipe|#/);
/** The "and" in "a pack and a half", "on and off" and "quit smoking and drinking" joins no clauses. */
const JOINING_AND = phrase`(?<!\bbetween (?:\S+ ){1,4}|\b(?:on|off) )and(?! (?:a |one[-\s])?(?:half|quarter)\b)(?!(?<=${HABIT} and) ${HABIT})`;
const DATE_COMMA =
  /(?<=\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?(?: \d\d?[a-z]{0,2})?), ?\d{4}|(?<=\d),\d\d? ?p/;

const BOUNDARY = everywhere(
  phrase`(?!${DATE_COMMA}),|[;()|=]|:(?!\d)|->|→|\s-+\s(?!\d{4}|\d+ (?:p|c|y)(?<=\d - \d+ .))|\s\+\s|\b(?=${anyOf(
    /but|however|although|though|then|followed by|whereas|which|who|except|now(?= \w)(?<!right now|\bnot now)/,
    /(?:before|after|prior to) (?:that|cutting|reducing|increasing)|(?<!\b(?:has|is|he|she|cut) )down from/,
    JOINING_AND,
  )}\b)`,
);

/** "In 2010, he quit" is one clause. */
const OPENING_TIME = phrase`^\W*(?:(?:in|for|from|since|at|between|until|on) [^,]{0,24}(?:\d|years)|(?:[\w~-]+ ){1,3}ago|last (?:year|month))$`;

/** Each clause keeps its opening conjunction and loses its punctuation. */
export function splitClauses(sentence: Piece): Piece[] {
  const clauses: Piece[] = [];
  let from = 0;
  for (const boundary of allMatches(BOUNDARY, sentence.text)) {
    if (
      from === 0 &&
      boundary[0] === ',' &&
      OPENING_TIME.test(sentence.text.slice(0, boundary.index))
    )
      continue;
    const isSign =
      boundary[0] === '(' &&
      /^\((?:[-+s]\))/.test(sentence.text.slice(boundary.index, boundary.index + 3));
    const closesSign =
      boundary[0] === ')' &&
      /\([-+s]$/.test(sentence.text.slice(Math.max(0, boundary.index - 2), boundary.index));
    if (
      isSign ||
      closesSign ||
      (boundary[0] === '=' && /[<>/]/.test(sentence.text.charAt(boundary.index - 1)))
    )
      continue;
    clauses.push(slicePiece(sentence, from, boundary.index));
    from = endOf(boundary);
  }
  clauses.push(slicePiece(sentence, from));
  return clauses.filter(({ text }) => /[\w#%½¼¾]/.test(text));
}
