import { anyOf } from '../../../text/patterns.ts';
import { sentenceFrom, sentenceStart } from '../../../text/sentences.ts';
import type { Anchors } from '../../anchors.ts';
import type { SourceText } from '../../findings.ts';
import type { Fact } from '../facts.ts';
import { leadInto } from './lead.ts';
import { PassageReader } from './reader.ts';
import { toSentence, type Sentence } from './sentence.ts';

/** Signs that the next sentences go on about the habit without naming it. */
const FOLLOW_UP = new RegExp(
  anyOf(
    /quit|stop|ceas|abstin|g[ai]ven? (?:\w+ )?up|last use|habit|used to/,
    /still|start|beg[au]n|resum|relaps|cut |down to|back to/,
    /\bever\b|\b(?:i|s?he) did\b(?! ?n)|when(?: was that)? ?\?/,
    /pack|since|year|yrs|a day|\/day|per day|how (?:much|many|long)/,
  ),
  'i',
);
const FOLLOW_UP_REACH = 160;
/** A topic is dropped after this many sentences in a row that say nothing of it. */
const MOST_IDLE_SENTENCES = 3;
/** A list of unticked boxes can stand between a question and its answer. */
const MOST_UNANSWERING_LINES = 6;

/** Walks through a note from anchor to anchor. Only the sentences around them are ever read. */
class NoteScan {
  readonly facts: Fact[] = [];
  /** The end of the next anchor; past the end of the note when there is none. */
  private anchor = 0;
  private nextAnchor = 0;
  private readTo = 0;
  /** The passage in hand: its reader, the anchor that began it, and how long it has said nothing. */
  private reader: PassageReader | undefined = undefined;
  private opener = 0;
  private idle = 0;
  private sentence: Sentence | undefined = undefined;

  constructor(
    private readonly note: string,
    private readonly anchors: readonly number[],
    private readonly today: string | undefined,
  ) {}

  /** Moves to the next sentence worth reading, if there is one. */
  advance(): boolean {
    const { note } = this;
    while (this.anchor <= this.readTo)
      this.anchor = this.anchors[this.nextAnchor++] ?? note.length + 1;
    if (!this.reader || !this.goesOn(this.reader)) {
      if (this.anchor > note.length) return false;
      this.reader = this.openPassage();
    }
    const span = sentenceFrom(note, this.readTo);
    if (!span) return false;
    this.readTo = span.end;
    this.sentence = toSentence(note, span, this.reader.awaitsAnswer);
    return true;
  }

  read(): void {
    const { facts } = this;
    const known = facts.length;
    this.reader?.read(this.sentence as Sentence);
    this.idle = this.anchor <= this.readTo || facts.length > known ? 0 : this.idle + 1;
  }

  private openPassage(): PassageReader {
    const { note, anchor } = this;
    const start = sentenceStart(note, anchor - 1, this.readTo);
    const lead = leadInto(note, start, this.readTo);
    this.readTo = lead ?? start;
    this.opener = anchor;
    this.idle = 0;
    const reader = new PassageReader(note, this.today, this.readTo, this.facts);
    if (lead !== undefined) reader.topic.set('tobacco');
    return reader;
  }

  private goesOn(reader: PassageReader): boolean {
    const { note, readTo, anchor, idle } = this;
    if (readTo < this.opener) return true;
    if (reader.awaitsAnswer) return idle <= MOST_UNANSWERING_LINES;
    if (!reader.topic.isOpen || idle >= MOST_IDLE_SENTENCES) return false;
    const isAnchorNear = anchor <= Math.min(note.length, readTo + FOLLOW_UP_REACH / 2);
    return isAnchorNear || FOLLOW_UP.test(note.slice(readTo, readTo + FOLLOW_UP_REACH));
  }
}

/**
 * Everything that each note says of the patient's smoking, in order. The notes go forward together,
 * a sentence at a time, so that each step's code stays in the processor's cache.
 */
export function readFacts(
  notes: readonly SourceText[],
  anchors: readonly (Anchors | undefined)[],
): Fact[][] {
  const scans = notes.map(({ text, date }, index) => {
    const tobacco = anchors[index]?.tobacco;
    return tobacco?.length ? new NoteScan(text, tobacco, date) : undefined;
  });
  let open = scans.filter((scan) => scan !== undefined);
  while (open.length > 0) {
    open = open.filter((scan) => scan.advance());
    open.forEach((scan) => scan.read());
  }
  return scans.map((scan) => scan?.facts ?? []);
}
