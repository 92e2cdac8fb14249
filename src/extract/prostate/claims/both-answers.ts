import { Word } from '../report/kinds.ts';
import type { Passage } from '../report/passage.ts';

/** A form's options, or a table's cells for two sides: "Positive / Negative", "No   Yes". */
const BOTH_ANSWERS = new RegExp(
  [
    String.raw`\b(?:(?:positive|involved)[ /]{1,40}(?:negative|uninvolved)|(?:negative|uninvolved)[ /]{1,40}(?:positive|involved))\b(?! margin| by benign)`,
    String.raw`\b(?:(?:yes|present)(?: ?\/ ?|[ \t|]{1,40})(?:no|absent)|(?:no|absent)(?: ?\/ ?|[ \t|]{1,40})(?:yes|present))\b(?! ?[a-z])`,
  ].join('|'),
  'i',
);

export function givesBothAnswers(text: string, { words, label, start, end }: Passage): boolean {
  if (!(words & Word.anyDenial && words & (Word.involved | Word.present))) return false;
  return BOTH_ANSWERS.test(text.slice(label ? label.colon.end : start, end));
}
