import { anyOf } from '../../../text/patterns.ts';
import { sentenceFrom, sentenceStart } from '../../../text/sentences.ts';
import type { Fact } from '../facts.ts';
import { leadInto } from './lead.ts';
import { PassageReader } from './reader.ts';
import { tidy } from './tidy.ts';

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

  constructor(
    private readonly note: string,
    private readonly anchors: readonly number[],
    private readonly today: string | undefined,
  ) {}

  run(): void {
    for (this.findAnchor(); this.anchor <= this.note.length; this.findAnchor()) this.readPassage();
  }

  private findAnchor(): void {
    while (this.anchor <= this.readTo)
      this.anchor = this.anchors[this.nextAnchor++] ?? this.note.length + 1;
  }

  private readPassage(): void {
    const { note, facts, anchor } = this;
    const start = sentenceStart(note, anchor - 1, this.readTo);
    const lead = leadInto(note, start, this.readTo);
    this.readTo = lead ?? start;
    const reader = new PassageReader(note, this.today, this.readTo, facts);
    if (lead !== undefined) reader.topic.set('tobacco');
    let idle = 0;
    do {
      const span = sentenceFrom(note, this.readTo);
      this.readTo = span?.end ?? note.length;
      if (!span) return;
      const known = facts.length;
      reader.read(tidy(note, span));
      idle = this.anchor <= span.end || facts.length > known ? 0 : idle + 1;
      this.findAnchor();
    } while (this.readTo < anchor || this.goesOn(reader, idle));
  }

  private goesOn(reader: PassageReader, idle: number): boolean {
    const { note, readTo, anchor } = this;
    if (reader.awaitsAnswer) return idle <= MOST_UNANSWERING_LINES;
    if (!reader.topic.isOpen || idle >= MOST_IDLE_SENTENCES) return false;
    const isAnchorNear = anchor <= Math.min(note.length, readTo + FOLLOW_UP_REACH / 2);
    return isAnchorNear || FOLLOW_UP.test(note.slice(readTo, readTo + FOLLOW_UP_REACH));
  }
}

/** Everything that the note says of the patient's smoking, in order. */
export function readFacts(
  note: string,
  anchors: readonly number[],
  today: string | undefined,
): Fact[] {
  const scan = new NoteScan(note, anchors, today);
  scan.run();
  return scan.facts;
}
