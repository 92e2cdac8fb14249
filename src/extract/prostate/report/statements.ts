import type { Span } from '../../../text/span.ts';
import {
  endsSentence,
  isMisreadColon,
  isWrap,
  opensUnmarkedField,
  startOfSecondLabel,
} from './boundaries.ts';
import { findCues, has, holdsAt, type Cue, type Kind } from './cues.ts';
import { isHeading } from './headings.ts';

/** A sentence, a checklist field or a heading. */
export interface Statement extends Span {
  readonly cues: readonly Cue[];
  /** Set when the statement opens with a heading. */
  readonly heading: Kind | undefined;
}

/** Keeps the work on each statement bounded where a text has no punctuation at all. */
const MOST_CUES = 64;
/** Outside a heading, these words still tell when a value held. */
const IN_A_SENTENCE: Partial<Record<Kind, Kind>> = {
  historyHeading: 'prior',
  originalHeading: 'prior',
  revisionHeading: 'now',
  frozenHeading: 'frozenHeading',
};

/** Splits a report into statements, and leaves out those that hold no cue. */
export function splitStatements(text: string): Statement[] {
  const statements: Statement[] = [];
  let cues: Cue[] = [];
  let heading: Kind | undefined;
  let start = 0;
  let lineStart = 0;

  function close(end: number, nextStart: number, carried: Cue[] = []): void {
    if (cues.length > 0 || heading) {
      statements.push({ start, end, cues, heading });
      cues = carried;
      heading = undefined;
    }
    start = nextStart;
  }

  for (const cue of findCues(text)) {
    if (cue.kind === 'newline') {
      const isOpen = cues.length > 0 && cues[cues.length - 1]?.kind !== 'colon';
      const goesOn = (isOpen || isBareStart(cue)) && isWrap(text, cue, lineStart, cues);
      if (!goesOn) close(cue.start, cue.end);
      lineStart = cue.end;
    } else if (cue.kind === 'stop') {
      if (endsSentence(text, cue, start)) close(cue.start, cue.end);
    } else if (cue.role === 'heading') {
      addHeadingWord(cue);
    } else if (cue.kind !== 'ignored' && !isWithdrawn(text, cue, cues)) {
      addCue(cue);
    }
  }
  close(text.length, text.length);
  return statements;

  /** A line such as "Twelve" has no cue, yet may begin a statement. */
  function isBareStart(newline: Cue): boolean {
    return cues.length === 0 && !heading && newline.start - start > 2 && start >= lineStart;
  }

  function addHeadingWord(cue: Cue): void {
    if (!isInLabel() && isHeading(text, cue)) {
      close(cue.start, cue.start);
      heading = cue.kind;
      return;
    }
    const kind = IN_A_SENTENCE[cue.kind];
    if (kind) cues.push({ role: 'context', kind, start: cue.start, end: cue.end });
  }

  /** "Margin summary:" and "Prostate, radical prostatectomy specimen:" head no section. */
  function isInLabel(): boolean {
    const last = cues[cues.length - 1];
    if (!last || cues.some(({ kind }) => kind === 'colon')) return false;
    return (
      (last.role === 'topic' || last.role === 'operation') &&
      holdsAt(ONE_WORD_THEN_COLON, text, last.end)
    );
  }

  function addCue(cue: Cue): void {
    if (cues.length >= MOST_CUES || opensUnmarkedField(text, cue, cues)) {
      close(cue.start, cue.start);
    } else if (cue.kind === 'colon' && text[cue.start] === ':') {
      const labelIndex = startOfSecondLabel(cues);
      const label = cues[labelIndex];
      if (label) close(label.start, label.start, cues.splice(labelIndex));
    }
    cues.push(isMisreadColon(text, cue, cues) ? { ...cue, kind: 'colon' } : cue);
  }
}

const AFTER_WITHDRAWAL =
  /(?<=\b(?:from|(?:reported|given|recorded|stated|described|entered|out) as|previously|originally|rather than)[ "'“]{1,2})/iy;

/** "Changed from negative to positive" says nothing negative. */
function isWithdrawn(text: string, { role, start }: Cue, before: readonly Cue[]): boolean {
  if (role !== 'verdict' || !(has(before, 'now') || has(before, 'prior'))) return false;
  return holdsAt(AFTER_WITHDRAWAL, text, start);
}

const ONE_WORD_THEN_COLON = /[a-z]{0,3} (?:specimen|summary|results?|procedure) ?:/iy;
