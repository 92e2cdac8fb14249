import { endsInFamilyHistory, namesOtherPerson, subjectAt } from '../../../text/people.ts';
import { anyOf } from '../../../text/patterns.ts';
import { sentenceFrom, sentenceStart } from '../../../text/sentences.ts';
import type { Fact } from '../facts.ts';
import type { Piece } from './piece.ts';
import { PassageReader, type Company } from './reader.ts';
import { tidy, toLowerCase } from './tidy.ts';

/** The one scan of the whole note. Each choice begins with plain letters, which keeps it fast. */
const ANCHOR = new RegExp(
  anyOf(
    /smok|tob(?:ac|\b)|cig|nicoti|ppd|cpd\b|rollies|marlbo|newports|pipe\b/,
    /pack(?:s|ets?)?(?:[-\s/]{1,3}(?:y|a\b|per\b|d|each|every))/,
    /pks?[-\s/.]{0,2}[yd]|[\d\s]py[hr]?\b/,
  ),
  'gi',
);
/** Signs that the next sentences go on about the habit without naming it. */
const FOLLOW_UP =
  /quit|stop|ceas|habit|still|g[ai]ven? (?:\w+ )?up|start|beg[au]n|resum|relaps|cut |down to|back to|pack|since|year|yrs|a day|\/day|per day|abstin|how (?:much|many|long)|last use/i;
const FOLLOW_UP_REACH = 160;
/** A topic is dropped after this many sentences in a row that say nothing of it. */
const MOST_IDLE_SENTENCES = 3;
const HEADING_REACH = 240;

const ALONE: Company = { antecedent: undefined, inFamilyHistory: false };

function nextAnchor(note: string, from: number): number {
  ANCHOR.lastIndex = from;
  return ANCHOR.exec(note)?.index ?? Infinity;
}

const OPENS_WITH_PRONOUN = /^\W*(?:he|she)\b/;
const OPENS_WITH_VERB =
  /^\W*(?:was|were|both|all|also|smoked|died|(?:a |heavy |lifelong )*smokers?\b)/;

/** Looks back only where the sentence leaves its subject open. */
function companyOf(note: string, { text, start }: Piece): Company {
  if (/^\W*(?:family (?:medical )?h\w+|fam hx|fhx?) ?[:-]/.test(text))
    return { antecedent: undefined, inFamilyHistory: true };
  const hasPronoun = OPENS_WITH_PRONOUN.test(text);
  if (!hasPronoun && !OPENS_WITH_VERB.test(text)) return ALONE;
  const lead = note.slice(Math.max(0, start - HEADING_REACH), start);
  const end = start - (/[\s,]*$/.exec(lead.slice(-20))?.[0].length ?? 0);
  const previous = toLowerCase(note.slice(sentenceStart(note, Math.max(0, end - 1)), end));
  const person = namesOtherPerson(previous) ? subjectAt(previous, previous.length) : undefined;
  if (!person) return ALONE;
  const inFamilyHistory = endsInFamilyHistory(toLowerCase(lead));
  if (!hasPronoun)
    return {
      antecedent: undefined,
      inFamilyHistory: inFamilyHistory && !note.slice(end, start).includes('\n'),
    };
  const hasDied = /\b(?:died|deceased|passed away)\b/.test(previous);
  const isPast = /^\W*\w+ (?:was|smoked|had)\b/.test(text);
  const fits = hasDied ? isPast : inFamilyHistory || person.ownsPronoun;
  return fits ? { antecedent: { ...person, ownsPronoun: true }, inFamilyHistory: false } : ALONE;
}

/** Reads from one anchor for as long as the note stays on the subject, and returns where it ended. */
function readPassage(note: string, from: number, anchor: number, reader: PassageReader): number {
  let [end, next, idle] = [from, anchor, 0];
  for (let span = sentenceFrom(note, from); span; span = sentenceFrom(note, end)) {
    const known = reader.facts.length;
    const sentence = tidy(note, span);
    reader.read(sentence, companyOf(note, sentence));
    end = span.end;
    if (end <= anchor) continue;
    idle = next < end || reader.facts.length > known ? 0 : idle + 1;
    if (next < end) next = nextAnchor(note, end);
    if (reader.awaitsAnswer && idle <= 2 * MOST_IDLE_SENTENCES) continue;
    if (!reader.isOnTopic || idle >= MOST_IDLE_SENTENCES) break;
    if (next > end + FOLLOW_UP_REACH / 2 && !FOLLOW_UP.test(note.slice(end, end + FOLLOW_UP_REACH)))
      break;
  }
  return Math.max(end, anchor + 1);
}

/** Everything that the note says of the patient's smoking, in order. */
export function readFacts(note: string, today: string | undefined): Fact[] {
  const facts: Fact[] = [];
  let end = 0;
  for (let anchor = nextAnchor(note, 0); anchor < Infinity; anchor = nextAnchor(note, end)) {
    const start = sentenceStart(note, anchor, end);
    const reader = new PassageReader(note, today, start);
    end = readPassage(note, start, anchor, reader);
    for (const fact of reader.facts) facts.push(fact);
  }
  return facts;
}
