import { phrase } from '../../../text/patterns.ts';
import { namesOtherPerson } from '../../../text/people.ts';
import { isNeutral } from './binding.ts';
import type { Piece } from './piece.ts';
import { OTHER_TOPIC, PACK_YEARS, PACKS, TOBACCO_WORD } from './vocabulary.ts';

// A form's label and a spoken question do the same job: they say what the next words mean.

export type PromptKind =
  | 'status'
  | 'ever'
  | 'former'
  | 'never'
  | 'total'
  | 'packs'
  | 'cigarettes'
  | 'duration'
  | 'start'
  | 'quit'
  | 'since-quit'
  /** "Still off the cigarettes?" */
  | 'abstinent'
  /** Tobacco with other habits, where only a "no" is sure to cover it. */
  | 'shared'
  /** Its answer is free text on the topic at hand. */
  | 'comment'
  /** Its answer says nothing of the habit: "Ready to quit", "Passive exposure". */
  | 'aside'
  | 'other';

export interface Prompt extends Piece {
  readonly kind: PromptKind;
}

const QUITTING =
  /quit|stop|ceased|ended|cessation|g[ai]ve (?:it )?up|\bend\b|\blast (?:use|smoke|cig)/;
const ASIDE =
  /%|ready|interest|counsel|treatment|attempts|quit status|target|plan|willing|want|would you|th(?:ink|ought)|tried|screening\?|date of your|other (?:forms|types)/;

/** "How many would you say?" asks about the habit itself. */
const ESTIMATING =
  /would you (?:say|guess|estimate)|do you think(?= you (?:smoke|have smoked)|\W*$)/;
/** A "no" to "Have you smoked in the past 12 months?" is not for life. */
const LATELY = /in (?:the )?(?:last|past) (?:\w+ )?(?:days?|weeks?|months?|year)\b/;

const QUESTION_WORDS =
  /\b(?:if (?:so|yes|no|not)|how|what|often|remember|recall|manage\w*|decide\w*|stop|begin|give|pick|take|try|stay\w*|free|right|there|point)\b/g;

/** The first that fits names the prompt. */
const KINDS: readonly (readonly [PromptKind, (text: string) => boolean])[] = [
  ['aside', (text) => ASIDE.test(text.replace(ESTIMATING, '')) || namesOtherPerson(text)],
  [
    'shared',
    (text) =>
      OTHER_TOPIC.test(text) &&
      TOBACCO_WORD.test(text) &&
      !/^\W*(?:do|have) you (?:ever )?smoked? (?:cig|tob)/.test(text),
  ],
  ['other', (text) => OTHER_TOPIC.test(text)],
  ['other', asksOfSomethingElse],
  ['abstinent', matches(/\b(?:still|staying|been) (?:off|(?:smoke|tobacco)[-\s]free)/)],
  ['total', matches(phrase`\b${PACK_YEARS}`)],
  [
    'since-quit',
    matches(/(?:years|yrs|time) (?:since|quit)|how (?:long|many years) (?:ago|since|has it been)/),
  ],
  ['quit', matches(QUITTING)],
  ['start', matches(/start|beg[ai]n|onset|initiation|how old/)],
  ['packs', matches(phrase`\b${PACKS}\b|ppd`)],
  ['duration', matches(/\byears\b(?<!(?:\d|past|last) years)|\byrs\b|duration|how long/)],
  ['cigarettes', matches(/how m(?:any|uch)|cpd|amount|(?:\/|per |each )day/)],
  ['comment', matches(/comment|^types?$|^frequency$|how often/)],
  ['never', matches(/^never/)],
  ['status', (text) => LATELY.test(text) && TOBACCO_WORD.test(text)],
  ['ever', matches(/\bever\b|history|\bhx\b|h\/o|have you smoked|did you|lifetime|or former/)],
  ['former', matches(/former|\bpast\b(?! \d| year| month)|prior/)],
  ['status', (text) => TOBACCO_WORD.test(text) || /^(?:use|status)$/.test(text)],
  ['comment', isNeutral],
];

/** "How long have you had the cough?" may come straight after the smoking. */
function asksOfSomethingElse(text: string): boolean {
  if (TOBACCO_WORD.test(text)) return false;
  if (text.includes('going on')) return true;
  return /\byou\b/.test(text) && !isNeutral(text.replace(QUESTION_WORDS, ''));
}

function matches(pattern: RegExp): (text: string) => boolean {
  return (text) => pattern.test(text);
}

export function toPrompt(piece: Piece): Prompt {
  const [kind] = KINDS.find(([, fits]) => fits(piece.text)) ?? ['other'];
  return { text: piece.text, start: piece.start, signs: piece.signs, kind };
}
