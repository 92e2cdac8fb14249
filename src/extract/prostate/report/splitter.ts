import { endsSentence, isWrap, opensUnmarkedSentence, startOfLostSentence } from './boundaries.ts';
import { holdsAt, indexOf, last, recast, SENSE, type Cue, type Kind, type Sense } from './cues.ts';
import {
  endsInSpeck,
  isIndent,
  isMisreadColon,
  opensUnmarkedField,
  startOfSecondLabel,
} from './fields.ts';
import { isHeading } from './headings.ts';
import {
  carriesNegation,
  followsGluedNo,
  isCountOfNone,
  isDistance,
  isWithdrawn,
  saysNothing,
} from './senses.ts';
import { SIGN } from './signs.ts';
import type { Draft } from './passage.ts';
import { endsGross } from './sections.ts';

/** Keeps the work on each statement bounded where a text has no punctuation at all. */
const MOST_CUES = 64;
/** Outside a heading, these words still tell when a value held. */
const IN_A_SENTENCE: ReadonlyMap<Kind, Sense> = new Map([
  ['historyHeading', SENSE.prior],
  ['originalHeading', SENSE.prior],
  ['revisionHeading', SENSE.now],
  ['frozenHeading', SENSE.frozen],
]);
const SVI = /svi/iy;

/** Gathers a report's cues, in order, into statements. */
export class Splitter {
  readonly statements: Draft[] = [];
  readonly usesCapitals: boolean;
  cues: Cue[] = [];
  signs = 0;
  lineStart = 0;
  isInGross = false;
  private readonly text: string;
  private heading: Kind | undefined = undefined;
  private start = 0;

  constructor(text: string) {
    this.text = text;
    this.usesCapitals = /[A-Z]/.test(text);
  }

  add(cue: Cue): void {
    const { signs } = cue;
    if (signs & SIGN.heading) this.addHeadingWord(cue);
    else if (signs & SIGN.colon) this.addColon(cue);
    else if (signs & SIGN.ambiguous) this.addAmbiguous(cue);
    else this.addWord(cue);
  }

  addLineBreak(at: number): void {
    const { text, cues, lineStart } = this;
    // A line such as "Twelve" has no cue, yet may begin a statement.
    const isBareStart = !this.heading && this.start >= lineStart && at - this.start > 2;
    const isOpen = cues.length > 0 ? cues[cues.length - 1]?.kind !== 'colon' : isBareStart;
    if (!isOpen || !isWrap(text, at, this)) this.close(at, at + 1);
    this.lineStart = at + 1;
  }

  addStop(at: number): void {
    if (endsSentence(this.text, at, this.start)) this.close(at, at + 1);
  }

  /** Whether the last statement ended here, and was not the heading itself. */
  restsInGross(at: number): boolean {
    return this.isInGross && this.start > at && !this.statements.at(-1)?.heading;
  }

  resumeAt(start: number, lineStart: number): void {
    this.start = start;
    this.lineStart = lineStart;
  }

  close(end: number, nextStart: number): void {
    const { start, cues, heading, statements } = this;
    this.start = nextStart;
    if (cues.length === 0 && !heading) return;
    if (this.signs & SIGN.colon && endsInSpeck(cues)) this.restart(cues.slice(0, -1));
    const statement: Draft = {
      start,
      end,
      cues: this.cues,
      signs: this.signs,
      label: this.signs & SIGN.colon ? cues.slice(0, indexOf(cues, 'colon')) : undefined,
      heading,
      index: statements.length,
      section: 'opening',
      revision: 0,
      isOtherOrgan: false,
    };
    statements.push(statement);
    if (heading) this.isInGross = heading === 'grossHeading';
    else this.isInGross &&= !endsGross(statement);
    this.cues = [];
    this.signs = 0;
    this.heading = undefined;
  }

  private restart(cues: Cue[]): void {
    this.cues = cues;
    this.signs = cues.reduce((all, { signs }) => all | signs, 0);
  }

  private addHeadingWord(cue: Cue): void {
    if (isHeading(this.text, cue, this.cues)) {
      this.close(cue.start, cue.start);
      this.heading = cue.kind;
      return;
    }
    const sense = IN_A_SENTENCE.get(cue.kind);
    if (sense) this.push(recast(cue, sense));
  }

  private addColon(colon: Cue): void {
    const { text, cues } = this;
    if (isIndent(text, colon, cues, this.start)) return;
    const isSecond = this.signs & SIGN.colon && text[colon.start] === ':';
    const index = isSecond ? startOfSecondLabel(text, cues) : -1;
    if (index >= 0) {
      const { start } = cues[index] as Cue;
      this.restart(cues.slice(0, index));
      this.close(start, start);
      this.restart(cues.slice(index));
    }
    this.push(colon);
  }

  private addAmbiguous(cue: Cue): void {
    if (isDistance(this.text, cue)) this.push(recast(cue, SENSE.near));
    else if (isCountOfNone(this.text, cue)) this.push(recast(cue, SENSE.clear));
    else if (!saysNothing(this.text, cue)) this.addWord(cue);
  }

  private addWord(cue: Cue): void {
    const { text, cues } = this;
    if (this.signs & SIGN.ofChange && isWithdrawn(text, cue, cues)) return;
    if (this.signs & SIGN.negation && carriesNegation(text, cue)) {
      if (last(cues)?.kind === 'comma') cues.pop();
      return;
    }
    const isComplete = this.signs & SIGN.topic && this.signs & (SIGN.verdict | SIGN.ofSpread);
    const lost = isComplete ? startOfLostSentence(text, cue, this) : -1;
    if (lost >= 0) this.close(lost, lost);
    if (cue.signs & SIGN.deniable && followsGluedNo(text, cue))
      this.push(recast({ start: cue.start - 2, end: cue.start }, SENSE.negation));
    const mayOpen = cue.signs & SIGN.opener && this.signs & (SIGN.answer | SIGN.ofSpread);
    if (
      mayOpen &&
      (opensUnmarkedField(text, cue, this.cues) || opensUnmarkedSentence(text, cue, this))
    )
      this.close(cue.start, cue.start);
    this.push(
      cue.kind === 'but' && isMisreadColon(text, cue, cues) ? recast(cue, SENSE.colon) : cue,
    );
    // "SVI" is the vesicles and their invasion in one word.
    if (cue.kind === 'vesicle' && holdsAt(SVI, text, cue.start))
      this.push(recast(cue, SENSE.invasion));
  }

  private push(cue: Cue): void {
    if (this.cues.length >= MOST_CUES) this.close(cue.start, cue.start);
    this.cues.push(cue);
    this.signs |= cue.signs;
  }
}
