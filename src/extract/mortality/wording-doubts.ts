// Doubts about what the words mean, whatever the rules of selection make of them.
import type { CodedNeoplasm } from './coding.ts';
import type { Part } from './reading.ts';

const NO_CAUSE_YET = /^\W*(?:cause )?(?:pending|deferred|awaiting|under investigation)\b/i;
const NEOPLASM_CODE = /\b(?:C\d\d|D[0-3]\d|D4[0-8])(?:\.?\d\d?)?\b/i;
const BARE_CA = /^\W*ca\W*$/i;

/** Why "not cancer" may be wrong. */
export function doubtOtherDeath(text: string, { links }: Part): string | undefined {
  const lines = links.map(({ start, end }) => text.slice(start, end));
  const hasLine = (pattern: RegExp): boolean => lines.some((line) => pattern.test(line));
  if (hasLine(NO_CAUSE_YET)) return 'The cause of death is still pending.';
  if (hasLine(NEOPLASM_CODE)) return "Part I gives a neoplasm's code in place of words.";
  return hasLine(BARE_CA) ? '"CA" alone may mean cancer.' : undefined;
}

/** "Sepsis, all" may name no leukaemia; "relapsed ALL", or "ALL" on a line of its own, does. */
export function doubtAbbreviation(neoplasm: CodedNeoplasm, { terms }: Part): string | undefined {
  const { morphology, sites, qualifiers, link } = neoplasm;
  // CUP brings this qualifier with it.
  const isQualified = [...qualifiers].some((id) => id !== 'unknownPrimary');
  const isBare = morphology.ambiguous && sites.length === 0 && !isQualified;
  const sharesLine = (terms[link]?.length ?? 0) > 1;
  return isBare && sharesLine ? "The neoplasm's name has other meanings too." : undefined;
}
