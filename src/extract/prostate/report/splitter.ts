import { holdsAt } from '../../../text/patterns.ts';
import { endsSentence, isWrap, opensUnmarkedSentence, startOfLostSentence } from './boundaries.ts';
import { cueAt, isOf, lastCue, recast, toCue, type Cue } from './cues.ts';
import {
  ANSWER,
  endsInSpeck,
  isIndent,
  isMisreadColon,
  opensUnmarkedField,
  startOfSecondLabel,
} from './fields.ts';
import { isAloneOnLine, isHeading } from './headings.ts';
import { Hint, INVASION, shareKind, Term, toKinds, Word, type Kinds } from './kinds.ts';
import type { Heading } from './lexicon.ts';
import { append, cutOff, toDraft, type Draft } from './passage.ts';
import { endsGross } from './sections.ts';
import {
  AMBIGUOUS,
  carriesNegation,
  followsGluedNo,
  isCountOfNone,
  isDistance,
  isWithdrawn,
  saysNothing,
} from './senses.ts';

/** Keeps the work on each statement bounded where a text has no punctuation at all. */
const MOST_CUES = 64;
/** Outside a heading, these words still tell when a value held. */
const IN_A_SENTENCE: ReadonlyMap<Heading, Kinds> = new Map([
  ['history', toKinds({ hints: Hint.prior })],
  ['original', toKinds({ hints: Hint.prior })],
  ['revision', toKinds({ hints: Hint.now })],
  ['frozen', toKinds({ hints: Hint.frozen })],
]);
const CHANGE = Hint.now | Hint.prior;
const DENIABLE = Term.anyTopic | Term.anyNoun | Term.prostate;
// These may open a field or a sentence with no mark before it.
const OPENING_TERMS = Term.anyTopic | Term.tumour | Term.side;
const OPENING_WORDS = Word.count | Word.anyDenial | Word.all;
const MAY_BE_COMPLETE = toKinds({ ...ANSWER, terms: Term.anySpread });
const SVI = /svi/iy;

/** Gathers a report's cues, in order, into statements. */
export class Splitter {
  readonly statements: Draft[] = [];
  readonly headed: Draft[] = [];
  lineStart = 0;
  private isInGross = false;
  private open = toDraft(0, 0);
  private readonly text: string;
  private readonly usesCapitals: boolean;

  constructor(text: string) {
    this.text = text;
    this.usesCapitals = /[A-Z]/.test(text);
  }

  add(cue: Cue): void {
    if (cue.words & Word.colon) this.addColon(cue);
    else if (isOf(cue, AMBIGUOUS)) this.addAmbiguous(cue);
    else this.addWord(cue);
  }

  addHeadingWord(heading: Heading, start: number, end: number): void {
    const heads =
      heading === 'afterGross'
        ? this.isInGross && isAloneOnLine(this.text, start, end)
        : isHeading(this.text, heading, { start, end }, this.open);
    if (heads) {
      this.close(start, start);
      this.open.heading = heading;
      return;
    }
    const sense = IN_A_SENTENCE.get(heading);
    if (sense) this.push(toCue(sense, start, end));
  }

  addLineBreak(at: number): void {
    const { text, open, lineStart, usesCapitals } = this;
    // A line such as "Twelve" has no cue, yet may begin a statement.
    const isBareStart = !open.heading && open.start >= lineStart && at - open.start > 2;
    const mayGoOn = open.cues.length > 0 ? !(lastCue(open.cues).words & Word.colon) : isBareStart;
    if (!mayGoOn || !isWrap(text, lineStart, at, open, usesCapitals)) this.close(at, at + 1);
    this.lineStart = at + 1;
  }

  addStop(at: number): void {
    if (endsSentence(this.text, at, this.open.start)) this.close(at, at + 1);
  }

  /** Whether the last statement ended here, and was not the heading itself. */
  restsInGross(at: number): boolean {
    const { isInGross, open, statements } = this;
    return isInGross && open.start > at && !statements[open.index - 1]?.heading;
  }

  resumeAt(start: number, lineStart: number): void {
    this.open.start = start;
    this.lineStart = lineStart;
  }

  close(end: number, nextStart: number): void {
    const { open } = this;
    if (open.cues.length === 0 && !open.heading) {
      open.start = nextStart;
      return;
    }
    if (endsInSpeck(open)) cutOff(open, -1);
    open.end = end;
    this.open = toDraft(this.statements.push(open), nextStart);
    if (open.heading) {
      this.headed.push(open);
      this.isInGross = open.heading === 'gross';
    } else {
      this.isInGross &&= !endsGross(open);
    }
  }

  private addColon(colon: Cue): void {
    const { text, open } = this;
    if (isIndent(text, colon, open)) return;
    const index = open.label && text[colon.start] === ':' ? startOfSecondLabel(text, open) : -1;
    if (index >= 0) {
      const { start } = cueAt(open.cues, index);
      const label = cutOff(open, index);
      this.close(start, start);
      label.forEach((cue) => append(this.open, cue));
    }
    this.push(colon);
  }

  private addAmbiguous(cue: Cue): void {
    if (isDistance(this.text, cue)) this.push(recast(cue, Word.near));
    else if (isCountOfNone(this.text, cue)) this.push(recast(cue, Word.clear));
    else if (!saysNothing(this.text, cue)) this.addWord(cue);
  }

  /** Each rule is asked only beside the kinds that it is about, since this runs for every cue. */
  private addWord(cue: Cue): void {
    const { text, open } = this;
    const { terms, words } = cue;
    if (open.hints & CHANGE && words & Word.anyVerdict && isWithdrawn(text, cue)) return;
    if (open.words & Word.negation && words & Word.and && carriesNegation(text, cue)) {
      if (lastCue(open.cues).words & Word.comma) cutOff(open, -1);
      return;
    }
    const saysSomething = (open.words & Word.anyVerdict) | (open.terms & Term.anySpread);
    const lost =
      saysSomething && open.terms & Term.anyTopic ? startOfLostSentence(text, cue, open) : -1;
    if (lost >= 0) this.close(lost, lost);
    if (terms & DENIABLE && followsGluedNo(text, cue))
      this.push(recast({ start: cue.start - 2, end: cue.start }, Word.negation));
    if (terms & OPENING_TERMS || words & OPENING_WORDS) this.closeBefore(cue);
    const isColon = words & Word.but && isMisreadColon(text, cue, this.open);
    this.push(isColon ? recast(cue, Word.colon) : cue);
    // "SVI" is the vesicles and their invasion in one word.
    if (terms & Term.vesicle && cue.end - cue.start === 3 && holdsAt(SVI, text, cue.start))
      this.push(toCue(INVASION, cue.start, cue.end));
  }

  private closeBefore(cue: Cue): void {
    const { text, open } = this;
    if (!shareKind(open, MAY_BE_COMPLETE)) return;
    if (opensUnmarkedField(text, cue, open) || opensUnmarkedSentence(text, cue, open))
      this.close(cue.start, cue.start);
  }

  private push(cue: Cue): void {
    if (this.open.cues.length >= MOST_CUES) this.close(cue.start, cue.start);
    append(this.open, cue);
  }
}
