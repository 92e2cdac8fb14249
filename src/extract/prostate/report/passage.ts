import type { Span } from '../../../text/span.ts';
import type { Cue, Kind } from './cues.ts';

export type Section =
  | 'diagnosis'
  | 'synopsis'
  | 'microscopy'
  | 'comment'
  | 'frozen'
  | 'gross'
  | 'history'
  | 'legend'
  | 'specimen'
  /** Before the first heading. */
  | 'opening';

/** A sentence, a checklist field or a heading. */
export interface Statement extends Span {
  /** Its place in `Report.passages`. */
  readonly index: number;
  readonly cues: readonly Cue[];
  /** The signs of all its cues. */
  readonly signs: number;
  /** The cues before the first colon, if there is one. */
  readonly label: readonly Cue[] | undefined;
  /** Set when the statement opens with a heading. */
  readonly heading: Kind | undefined;
}

/** A passage, while the text around it is being read. */
export interface Draft extends Statement {
  section: Section;
  /** 0 in the original report, 1 in its first addendum or amendment, and so on. */
  revision: number;
  /** True for the bladder's part of a cystoprostatectomy report. */
  isOtherOrgan: boolean;
}

/** A statement, with what the text around it says about it. */
export type Passage = Readonly<Draft>;
