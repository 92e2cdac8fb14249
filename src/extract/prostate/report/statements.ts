import type { Span } from '../../../text/span.ts';
import { endsSentence, isWrap, opensUnmarkedSentence } from './boundaries.ts';
import { findCues, holdsAt, indexOf, last, recast, type Cue, type Kind } from './cues.ts';
import {
  endsInSpeck,
  isIndent,
  isMisreadColon,
  opensUnmarkedField,
  startOfSecondLabel,
} from './fields.ts';
import { isHeading } from './headings.ts';
import { carriesNegation, isCountOfNone, isDistance, saysNothing } from './senses.ts';

/** A sentence, a checklist field or a heading. */
export interface Statement extends Span {
  readonly cues: readonly Cue[];
  /** The cues before the first colon, if there is one. */
  readonly label: readonly Cue[] | undefined;
  /** Set when the statement opens with a heading. */
  readonly heading: Kind | undefined;
}

/** The cues after the label; all of them where there is none. */
export function answerOf({ cues, label }: Statement): readonly Cue[] {
  return label ? cues.slice(label.length + 1) : cues;
}

/** Keeps the work on each statement bounded where a text has no punctuation at all. */
const MOST_CUES = 64;
/** Outside a heading, these words still tell when a value held. */
const IN_A_SENTENCE: ReadonlyMap<Kind, Kind> = new Map([
  ['historyHeading', 'prior'],
  ['originalHeading', 'prior'],
  ['revisionHeading', 'now'],
  ['frozenHeading', 'frozen'],
]);

/** Gathers a report's cues, in order, into statements. */
class Splitter {
  readonly statements: Statement[] = [];
  readonly usesCapitals: boolean;
  cues: Cue[] = [];
  lineStart = 0;
  private readonly text: string;
  private heading: Kind | undefined = undefined;
  private start = 0;

  constructor(text: string) {
    this.text = text;
    this.usesCapitals = /[A-Z]/.test(text);
  }

  add(cue: Cue): void {
    if (cue.kind === 'newline') this.addLineBreak(cue);
    else if (cue.kind === 'stop') this.addStop(cue);
    else if (cue.role === 'heading') this.addHeadingWord(cue);
    else if (cue.kind === 'colon') this.addColon(cue);
    else if (isDistance(this.text, cue)) this.push(recast(cue, 'verdict', 'near'));
    else if (isCountOfNone(this.text, cue)) this.push(recast(cue, 'verdict', 'clear'));
    else this.addWord(cue);
  }

  close(end: number, nextStart: number): void {
    const { start, cues, heading } = this;
    this.start = nextStart;
    if (cues.length === 0 && !heading) return;
    if (endsInSpeck(cues)) cues.pop();
    const colon = indexOf(cues, 'colon');
    const label = colon < 0 ? undefined : cues.slice(0, colon);
    this.statements.push({ start, end, cues, label, heading });
    this.cues = [];
    this.heading = undefined;
  }

  private addLineBreak(newline: Cue): void {
    const { text, cues, lineStart } = this;
    // A line such as "Twelve" has no cue, yet may begin a statement.
    const isBareStart = !this.heading && this.start >= lineStart && newline.start - this.start > 2;
    const isOpen = cues.length > 0 ? cues[cues.length - 1]?.kind !== 'colon' : isBareStart;
    if (!isOpen || !isWrap(text, newline, this)) this.close(newline.start, newline.end);
    this.lineStart = newline.end;
  }

  private addStop(stop: Cue): void {
    if (endsSentence(this.text, stop, this.start)) this.close(stop.start, stop.end);
  }

  private addHeadingWord(cue: Cue): void {
    if (isHeading(this.text, cue, this.cues)) {
      this.close(cue.start, cue.start);
      this.heading = cue.kind;
      return;
    }
    const kind = IN_A_SENTENCE.get(cue.kind);
    if (kind) this.push(recast(cue, 'context', kind));
  }

  private addColon(colon: Cue): void {
    const { text, cues } = this;
    if (isIndent(text, colon, cues, this.start)) return;
    const index = text[colon.start] === ':' ? startOfSecondLabel(text, cues) : -1;
    if (index >= 0) {
      const label = this.cues.splice(index);
      const { start } = label[0] as Cue;
      this.close(start, start);
      this.cues = label;
    }
    this.push(colon);
  }

  private addWord(cue: Cue): void {
    const { text, cues } = this;
    if (saysNothing(text, cue, cues)) return;
    if (carriesNegation(text, cue, cues)) {
      if (last(cues)?.kind === 'comma') cues.pop();
      return;
    }
    if (opensUnmarkedField(text, cue, cues) || opensUnmarkedSentence(text, cue, cues))
      this.close(cue.start, cue.start);
    this.push(isMisreadColon(text, cue, cues) ? recast(cue, 'joiner', 'colon') : cue);
    // "SVI" is the vesicles and their invasion in one word.
    if (cue.kind === 'vesicle' && holdsAt(/svi/iy, text, cue.start))
      this.push(recast(cue, 'noun', 'invasion'));
  }

  private push(cue: Cue): void {
    if (this.cues.length >= MOST_CUES) this.close(cue.start, cue.start);
    this.cues.push(cue);
  }
}

/** Statements that hold no cue are left out. */
export function splitStatements(text: string): Statement[] {
  const splitter = new Splitter(text);
  for (const cue of findCues(text)) splitter.add(cue);
  splitter.close(text.length, text.length);
  return splitter.statements;
}
