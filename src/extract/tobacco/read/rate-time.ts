import { words } from '../../../text/patterns.ts';
import type { RateTime } from '../facts.ts';
import type { Clause } from './binding.ts';
import { UNTIL_ADMISSION } from './vocabulary.ts';

export const CHANGE = words(
  /down to|cut(?:ting|s)?|reduc\w+|decreas\w+|increas\w+|taper\w+|wean\w+|dropped|went up|back (?:up )?to|now|recently|lately|these days/,
);
const EARLIER = words(
  /smoked|(?:was|were)(?! (?:counsel|advised|told|educated|encouraged|urged))|used to|previous(?:ly)?|former(?:ly)?|prior|ex|had|did|past|before|peak|heaviest|history|hx/,
);
const NOW = words(
  /currently|presently|at present|still|continues|today|it (?:is|has been)|(?:goes|gets) through/,
);

/** When the rate between `start` and `end` of the clause held. */
export function timeOf(clause: Clause, start: number, end: number): RateTime {
  const before = clause.text.slice(0, start);
  const after = clause.text.slice(end);
  if (/\b(?<!anywhere |rang\w+ |var\w+ )from\s*$|\b(?:was|were) down to/.test(before))
    return 'past';
  if (/\bav(?:erag\w+|g)\b/.test(clause.text) && !/\baverages\b/.test(before)) return 'average';
  if (CHANGE.test(before) || /^\W*(?:now|again|recently|lately|these days)\b/.test(after))
    return 'changed';
  if (UNTIL_ADMISSION.test(clause)) return 'unsaid';
  if (NOW.test(before) || /^\W*(?:currently|at present)/.test(after)) return 'now';
  const isPast = EARLIER.test(before) && !/\b(?:has|have|'ve) (?:\w+ )?smoked/.test(before);
  return isPast || /^\W*(?:previously|in the past|before|prior)/.test(after) ? 'past' : 'unsaid';
}
