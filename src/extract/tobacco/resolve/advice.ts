import { allMatches } from '../../../text/patterns.ts';
import type { Fact } from '../facts.ts';

const BARE_QUIT = /^(?:and )?quit (?:smoking|tobacco|cigarettes)$/i;
const HEADING = /([a-z]+) ?:/gi;
const OF_ADVICE = /^(?:plan|instructions?|recommendations?|goals?|advice|education)$/i;
const HEADING_REACH = 400;

function isAdvice(fact: Fact, note: string): boolean {
  if (fact.kind !== 'status' || fact.cue !== 'quit') return false;
  const { start, end } = fact.span;
  if (!BARE_QUIT.test(note.slice(start, end))) return false;
  const heading = allMatches(HEADING, note.slice(Math.max(0, start - HEADING_REACH), start)).at(-1);
  return OF_ADVICE.test(heading?.[1] ?? '');
}

/** A bare "Quit smoking" is history in most of a note, and an order under its plan. */
export function markAdvice(facts: readonly Fact[], note: string): readonly Fact[] {
  if (facts.some(({ kind }) => kind === 'quit')) return facts;
  return facts.map((fact) => (isAdvice(fact, note) ? { ...fact, cue: 'implied' } : fact));
}
