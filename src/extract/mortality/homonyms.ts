/** Words that name a neoplasm, each with what shows on a certificate that it has its other meaning. */
const HOMONYMS = new Map([
  // Also the old name for a malformed spinal cord.
  [
    'myelodysplasia',
    /spina bifida|meningocele|meningomyelocele|neural tube|chiari|tethered|neurogenic/i,
  ],
  // Glomerular basement membrane.
  ['gbm', /\banti[- ]?gbm|goodpasture|glomerul/i],
  ['scc', /sickle/i],
  ['apl', /\bapl (?:syndrome|antibod)|phospholipid|lupus/i],
]);

export type HomonymTest = (typed: string) => boolean;

/** Tells whether a neoplasm's name is an ordinary word in this text, which it searches once a name. */
export function createHomonymTest(text: string): HomonymTest {
  let shown: Map<RegExp, boolean> | undefined;
  return (typed) => {
    const sign = HOMONYMS.get(typed.toLowerCase());
    if (!sign) return false;
    return (shown ??= new Map()).getOrInsertComputed(sign, () => sign.test(text));
  };
}
