import type { Match } from './concepts.ts';

/** Words that name a neoplasm, except on a certificate that shows their other meaning. */
const HOMONYMS = [
  // Also the old name for a malformed spinal cord.
  {
    word: /^myelodysplasia$/i,
    beside: /spina bifida|meningocele|meningomyelocele|neural tube|chiari|tethered|neurogenic/i,
  },
  // Glomerular basement membrane.
  { word: /^gbm$/i, beside: /\banti[- ]?gbm|goodpasture|glomerul/i },
  { word: /^scc$/i, beside: /sickle/i },
  { word: /^apl$/i, beside: /\bapl (?:syndrome|antibod)|phospholipid|lupus/i },
];

/** Gives a filter that turns this text's homonyms into ordinary words. */
export function withoutHomonyms(text: string): (match: Match) => Match {
  let words: RegExp[] | undefined;
  return (match) => {
    if (match.term.kind !== 'morphology') return match;
    words ??= HOMONYMS.filter(({ beside }) => beside.test(text)).map(({ word }) => word);
    const isHomonym = words.some((word) => word.test(text.slice(match.start, match.end)));
    return isHomonym ? { ...match, term: { kind: 'other' } } : match;
  };
}
