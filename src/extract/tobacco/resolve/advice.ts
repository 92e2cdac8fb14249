import { allMatches } from '../../../text/patterns.ts';
import type { Fact } from '../facts.ts';

const BARE_QUIT = /^(?:and )?quit (?:smoking|tobacco|cigarettes)$/i;
const BARE_NO = /^no smoking$/i;
const HEADING = /\b([a-z]+)(?: given| reviewed)? ?:/gi;
const OF_ADVICE =
  /^(?:plan|instructions?|recommendations?|goals?|advice|education|restrictions|precautions|remember)$/i;
const HEADING_REACH = 400;

function isOrder({ span: { start, end } }: Fact, wording: RegExp, note: string): boolean {
  if (!wording.test(note.slice(start, end))) return false;
  const heading = allMatches(HEADING, note.slice(Math.max(0, start - HEADING_REACH), start)).at(-1);
  return OF_ADVICE.test(heading?.[1] ?? '');
}

/** A bare "Quit smoking" or "No smoking" is history in most of a note, and an order under its plan. */
export function markAdvice(facts: readonly Fact[], note: string): readonly Fact[] {
  const kept = facts.filter(
    (fact) => !(fact.kind === 'status' && fact.cue === 'denial' && isOrder(fact, BARE_NO, note)),
  );
  if (kept.some(({ kind }) => kind === 'quit')) return kept;
  return kept.map((fact) =>
    fact.kind === 'status' && fact.cue === 'quit' && isOrder(fact, BARE_QUIT, note)
      ? { ...fact, cue: 'implied' }
      : fact,
  );
}
