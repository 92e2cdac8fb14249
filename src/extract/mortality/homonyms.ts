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
  const shown = new Map<RegExp, boolean>();
  const shows = (beside: RegExp): boolean => {
    if (!shown.has(beside)) shown.set(beside, beside.test(text));
    return shown.get(beside) === true;
  };
  return (match) => {
    if (match.term.kind !== 'morphology') return match;
    const typed = text.slice(match.start, match.end);
    const isHomonym = HOMONYMS.some(({ word, beside }) => word.test(typed) && shows(beside));
    return isHomonym ? { ...match, term: { kind: 'other' } } : match;
  };
}
