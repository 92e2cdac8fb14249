import { endOf } from '../../../text/patterns.ts';
import type { Span } from '../../../text/span.ts';
import type { Cue } from '../facts.ts';

/** `cue` is absent where the words are read and say nothing: "smoking status unknown". */
export interface CueMatch extends Span {
  readonly cue: Cue | undefined;
}

export function found(cue: Cue | undefined, match: RegExpExecArray): CueMatch {
  return { cue, start: match.index, end: endOf(match) };
}
