import type { WrittenAmount } from '../../../text/numbers.ts';
import { anyOf, phrase } from '../../../text/patterns.ts';
import type { Statement } from '../facts.ts';
import type { Clause } from './binding.ts';
import { locate } from './piece.ts';
import { PACK_YEARS, PACKS } from './vocabulary.ts';

/** Dictation turns "pack-year" into "pack a year" and "year pack". */
const MISHEARD_TOTAL = anyOf(
  phrase`${PACKS}[-\s](?:a|per)[-\s](?:year|yr)s?`,
  /(?:year|yr)s?[-\s/]pack(?:s\b|\b)(?![-\s]*(?:a|per|\/))|pack(?= (?:smoking )?(?:history|hx))/,
);
export const TOTAL_AFTER = phrase`^[-\s)]*(?:(?:total|ttl|cumulative|lifetime|cigarette|odd) )?(?:${PACK_YEARS}|(${MISHEARD_TOTAL}))`;
const TOTAL_BEFORE = phrase`\b${PACK_YEARS}(?: (?:smoking|tobacco|history|hx|total|exposure|estimated?|calculated|of|is|was|are|at|now|to be))*[\s:=(-]*$`;

/** An amount as pack-years, if that unit stands after or before it. */
export function readTotal(clause: Clause, written: WrittenAmount): Statement | undefined {
  const { amount, start, end } = written;
  const unit = TOTAL_AFTER.exec(clause.text.slice(end));
  if (unit) {
    // "Two packs a year" is a very light smoker.
    if (unit[1] && amount.value < 5) return undefined;
    const further = /\b(?:another|further|additional) $/.test(clause.text.slice(0, start));
    return {
      kind: 'total',
      amount,
      further,
      span: locate(clause, { start, end: end + unit[0].length }),
    };
  }
  const label = TOTAL_BEFORE.exec(clause.text.slice(0, start));
  const hasOwnNumber =
    label && /(?:\d|ty|ten|teen|five)\W*$/.test(clause.text.slice(0, label.index));
  if (!label || hasOwnNumber || /^[-\s]*(?:y|mo|p[a-z]*d|pack)/.test(clause.text.slice(end)))
    return undefined;
  return { kind: 'total', amount, span: locate(clause, { start: label.index, end }) };
}
