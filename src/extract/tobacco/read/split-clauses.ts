import { anyOf, everywhere, phrase } from '../../../text/patterns.ts';
import { signsIn } from '../../../text/signs.ts';
import { slicePiece, type Piece } from './piece.ts';
import { ALCOHOL, DRUGS } from './vocabulary.ts';

const HABIT = anyOf(ALCOHOL, DRUGS, /smoking|tobacco|cigarettes|cigars?|pipe|#/);
/** The "and" in "a pack and a half", "on and off" and "quit smoking and drinking" joins no clauses. */
const JOINING_AND = phrase`and\b(?!-)(?<!\bbetween (?:\S+ ){1,4}and|\b(?:on|off|hundred|thousand) and)(?! \w+ months ago(?<=years? and \w+ months ago))(?! (?:a |one[-\s])?(?:half|quarter)\b)(?! ${HABIT}(?<=${HABIT} and ${HABIT}))`;
const CONJUNCTION = anyOf(
  /but|however|although|though|then(?!\.?$)(?<!\b(?:since|until|back)\sthen)|followed by|whereas|which|who|except|other than/,
  /now(?= \w)(?! since)(?<!right now|\bnot now)|down from(?<!\b(?:has|is|he|she|cut) down from)/,
  /(?:before|after|prior to) (?:that|cutting|reducing|increasing)/,
  JOINING_AND,
);

const MONTH = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?/;
/** Not the comma of "March 9, 2014" or "1,5 ppd". */
const COMMA = phrase`,(?! ?\d{4}(?<=${MONTH}(?: \d\d?[a-z]{0,2})?, ?\d{4}))(?!(?<=\d,)\d\d? ?p)`;
/** Not the brackets of "(-) tobacco". */
const BRACKET = /\((?![-+]\))|\)(?<!\([-+]\))/;
/** Not the dash of "1990 - 2010" or "10 - 15 a day". */
const DASH = /-(?<=\s-)-*\s(?!\d(?<=\d\s-\s\d))/;
const MARK = anyOf(COMMA, BRACKET, DASH, /[;|→]|:(?!\d)|->|=(?<![<>/]=)|\+(?<=\s\+)\s/);
const BOUNDARY = everywhere(phrase`${MARK}|\b(${CONJUNCTION})\b`);

/** "In 2010, he quit" is one clause. */
const OPENING_TIME = phrase`^\W*${anyOf(
  /(?:in|for|from|since|at|between|until|on) [^,]{0,24}(?:\d|years)/,
  /(?:[\w~-]+ ){1,3}ago|last (?:year|month)/,
)}$`;
const HAS_CONTENT = /[\w#%½¼¾]/;

function withOwnSigns({ text, start }: Piece): Piece {
  return { text, start, signs: signsIn(text) };
}

/** Each clause keeps its opening conjunction and loses its punctuation. */
export function splitClauses(sentence: Piece): Piece[] {
  const { text } = sentence;
  const clauses: Piece[] = [];
  let from = 0;
  BOUNDARY.lastIndex = 0;
  for (let boundary = BOUNDARY.exec(text); boundary; boundary = BOUNDARY.exec(text)) {
    const clause = slicePiece(sentence, from, boundary.index);
    if (from === 0 && boundary[0] === ',' && OPENING_TIME.test(clause.text)) continue;
    if (HAS_CONTENT.test(clause.text)) clauses.push(clause);
    from = boundary[1] ? boundary.index : BOUNDARY.lastIndex;
  }
  const last = slicePiece(sentence, from);
  if (HAS_CONTENT.test(last.text)) clauses.push(last);
  return from === 0 ? clauses : clauses.map(withOwnSigns);
}
