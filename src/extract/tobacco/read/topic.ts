import { negationOf } from '../../../text/negation.ts';
import { phrase, words } from '../../../text/patterns.ts';
import { Gate } from '../../../text/signs.ts';
import { isNeutral, type Clause } from './binding.ts';
import { isOthers, type Company } from './company.ts';
import type { Piece } from './piece.ts';
import type { Prompt } from './prompts.ts';
import { CIGARS, OTHER_TOPIC, PACKS, TOBACCO_MENTION, TOBACCO_WORD } from './vocabulary.ts';

/**
 * What words with no subject of their own ("quit in 2010") would be about.
 * `drifting` is tobacco with something else said since; `rival` is chewing, vaping or cannabis;
 * `theirs` is someone else's smoking.
 */
type Topic = 'tobacco' | 'drifting' | 'rival' | 'theirs' | 'other';

const PACK_RATE = new Gate(
  phrase`\b${PACKS}(?: and a half| or two)?[-\s]*(?:a|per|/|each|every)?[-\s]*(?:day|daily|d\b|week|wk)`,
  'pack pk pck',
);
const SUPPLIES = words(
  /packets?|packages?|pkts?|pkgs?|packed|packing|wounds?|dressings?|gauze|ice|heat|pads?|diapers?|wipes/,
  /takes?|taking|mix\w*|dissolve\w*|apply|by mouth|po|prn|powder|formula|supplements?|feeds?|eats?|gum|candy|sugar|noodles/,
);
const PREDICATE = /\b(?:quit|stop|gave|start|began)/;
const GIVES_DETAIL = phrase`\d|${PREDICATE}`;
const STOPPED = /\b(?:quit|stopped|switched|gave up)\b/;
const SURELY_TOBACCO = /smoker|tob|cig|ppd|p[ac]*k|py\b|denie|never|\bno[nt]?\b|n't/;
const OWN_SUBJECT = /^\W*(?:(?:but|and|though|however) )?(?:the )?(?:he|she|i|patient|pt)\b/;

/** After "Your father smoked", this is a question about smoking. */
const ASKS_THE_SAME = /\byou ever(?: (?:pick|take|try|do|start)\w*)?(?: (?:it|that|up))*\W*$/;

const OF_SCREENING =
  /\b(?:(?:in)?eligible|qualif\w+|candidate|ldct|lung|screening|because|peak|right)\b/g;

/** "Still on 30 a day, despite advice on smoking" names its subject afterwards. */
function namesSubjectLater(clause: string, offset: number, sentence: Piece): boolean {
  return (
    GIVES_DETAIL.test(clause) &&
    isNeutral(sentence.text.slice(0, offset + clause.length).replace(OF_SCREENING, '')) &&
    (TOBACCO_MENTION.test(sentence) || PACK_RATE.test(sentence))
  );
}

/** Follows what a passage is talking about, clause by clause. */
export class TopicTracker {
  private topic: Topic = 'other';
  /** Whether the topic was set by an earlier sentence. */
  private isOlder = false;
  /** Another topic that the clause in hand names. */
  private other: RegExpExecArray | null = null;

  private ofCigars = false;

  get isTobacco(): boolean {
    return this.topic === 'tobacco';
  }

  get isOpen(): boolean {
    return this.topic !== 'other';
  }

  set(topic: Topic): void {
    this.topic = topic;
  }

  beginSentence(): void {
    this.isOlder = true;
  }

  /** Takes tobacco up again after an aside. */
  resume(): void {
    if (this.topic === 'drifting') this.topic = 'tobacco';
  }

  /** Gives tobacco up after an aside. */
  drop(): void {
    if (this.topic === 'drifting') this.topic = 'other';
  }

  followPrompt({ kind, text }: Prompt): void {
    this.isOlder = false;
    if (kind === 'aside') return;
    if (kind === 'other') this.topic = text.includes('#') ? 'rival' : 'other';
    else if (kind === 'shared') this.topic = 'other';
    else if (TOBACCO_WORD.test(text) || /\b(?:packs?|pks?)\b/.test(text)) this.topic = 'tobacco';
    else if (this.topic === 'theirs' && kind === 'ever' && ASKS_THE_SAME.test(text))
      this.topic = 'tobacco';
    else this.resume();
  }

  /** The piece as a clause to read, if it is about the patient's smoking. Call `leave` afterwards. */
  enter(piece: Piece, sentence: Piece, company: Company | undefined): Clause | undefined {
    const { text, start, signs } = piece;
    const offset = start - sentence.start;
    const word = TOBACCO_MENTION.exec(piece) ?? this.barePackRate(piece, sentence);
    this.other = null;
    if (
      company &&
      isOthers(
        sentence.text,
        offset + ((word ?? PREDICATE.exec(text))?.index ?? text.length),
        company,
      )
    ) {
      this.topic = word || this.topic === 'theirs' ? 'theirs' : 'other';
      return undefined;
    }
    const contrasts = this.topic === 'theirs' && offset > 0 && OWN_SUBJECT.test(text);
    if (
      contrasts ||
      (!word &&
        this.isOlder &&
        this.topic !== 'tobacco' &&
        namesSubjectLater(text, offset, sentence))
    )
      this.topic = 'tobacco';

    // Most clauses around a mention say nothing of any habit.
    if (!word && this.topic === 'other' && !this.isOlder && !text.includes('#')) return undefined;
    const named = word !== null && !this.smokesRival(text);
    const other = named && !text.includes('#') ? null : OTHER_TOPIC.exec(text);
    this.other = other;
    if (named && (this.ofCigars ? text.includes('cigaret') : CIGARS.test(piece)))
      this.ofCigars = CIGARS.test(piece);
    const isSupply = !named && PACK_RATE.test(piece) && !isNeutral(text);
    const inherits = (this.topic === 'tobacco' || this.topic === 'drifting') && !isSupply;
    if (!named && (!inherits || (other && !STOPPED.test(text.slice(0, other.index)))))
      return undefined;
    return {
      text,
      start,
      signs,
      sentence: sentence.text,
      offset,
      named,
      follows: this.topic === 'tobacco',
      contrasts,
      ofCigars: this.ofCigars,
    };
  }

  /** Moves past the piece, and says whether it tells of a rival habit. */
  leave({ text, start }: Piece, sentence: Piece, wasOfSmoking: boolean): boolean {
    const { other } = this;
    const isRival =
      other?.[0] === '#' && !negationOf(sentence.text, start - sentence.start + other.index);
    if (other) this.isOlder = false;
    if (wasOfSmoking) this.topic = 'tobacco';
    else if (other) this.topic = isRival ? 'rival' : 'other';
    else if (this.topic === 'tobacco' && !isNeutral(text)) this.topic = 'drifting';
    return isRival;
  }

  /** "Two packs a day" needs no word for tobacco, unless something else comes in packs. */
  private barePackRate(piece: Piece, sentence: Piece): RegExpExecArray | null {
    const rate = this.topic === 'rival' ? null : PACK_RATE.exec(piece);
    return rate && !SUPPLIES.test(sentence.text) ? rate : null;
  }

  /** After "Marijuana:", a bare "smokes daily" is not tobacco. */
  private smokesRival(text: string): boolean {
    return (
      this.topic === 'rival' &&
      !this.isOlder &&
      !SURELY_TOBACCO.test(text) &&
      !OWN_SUBJECT.test(text)
    );
  }
}
