import { anyOf, endOf, phrase, words } from '../../../text/patterns.ts';
import type { Cue } from '../facts.ts';
import { isNeutral, type Clause } from './binding.ts';
import { found, type CueMatch } from './cue-match.ts';
import { readDenial } from './denials.ts';
import { INTENTION, TOBACCO_WORD } from './vocabulary.ts';
import { HABIT, readWording } from './wordings.ts';

const UNKNOWN = words(
  /unknown|unclear|uncertain|not (?:known|assessed|asked|documented|recorded|on file|obtained|discussed|reviewed)|never assessed|unable to (?:obtain|assess)|unobtainable/,
  /(?<=(?:history|hx|status):? (?:is )?)(?:unremarkable|non-?contributory|reviewed|updated)/,
);
/** "Correlate with smoking history" asks for one and gives none. */
const YET_TO_ASK = phrase`\b(?:correlat\w+|ask(?:ed)? about|inquir\w+|obtain|clarify|assess|screen(?:ed)? for|depend\w+ on)(?: (?:with|the|about|a|any|clinical\w*))* (?:smoking|tobacco)`;
/** The wording of the ICD-10 code for a former smoker. */
const PERSONAL_HISTORY = phrase`\bpersonal history of (?:nicotine dependence|tobacco use)`;
const NO_LONGER = phrase`\bno longer (?:an? |uses? |using )?${anyOf(HABIT, /smokes?/)}|\b(?:not|n't) (?:smoke|use tobacco)\b.{0,12} any ?(?:more|longer)`;
const INSTRUCTION = phrase`^\W*(?:please )?(?:do not|don't|avoid|refrain|abstain|never smoke\b)|\b(?:no|not) smok\w+ (?:for \d+ (?:h|d|w)|after|before|while|until|near|is allowed)|\bno smoking\b.*\b(?:flames?|oxygen|feet)\b|\bavoid(?:ance|ing)?\b|\bpregnancy (?:were|was) denied`;
/** Talk of cessation suggests a smoker, unless it is needless or already achieved. */
function readCessation({ text, sentence, offset }: Clause, word: RegExpExecArray): CueMatch {
  const span = {
    start: word.index,
    end: Math.max(endOf(word), text.indexOf('cessation') + 'cessation'.length),
  };
  const label = /\bsmoker\b|\bsmokes\b/.exec(text);
  if (label && !/former|ex|non|never/.test(text)) return found('present', label);
  if (/\bn\/a\b|not (?:applicable|indicated|needed|required)/.test(sentence.slice(offset)))
    return { cue: undefined, ...span };
  return {
    cue: /continu|maintain|success|congrat|after|since/.test(text.slice(0, span.end))
      ? 'past'
      : 'implied',
    ...span,
  };
}

const ECHO_LEAD = /^\W*(?:(?:and|but|though|however|he|she|i|patient|is|was) )*/;
/** Words that give a status only by pointing back at the smoking just named. */
const ECHOES: readonly (readonly [RegExp, Cue])[] = [
  [
    phrase`${ECHO_LEAD}(?:still (?:at it|do(?:es)?(?: so)?|going)|continues(?: to(?: do so)?)?|ongoing|current|active)\W*$`,
    'current',
  ],
  [
    phrase`${ECHO_LEAD}(?:former|remote|(?:does )?(?:not any ?more|no longer)(?: does)?)\W*$`,
    'former',
  ],
  [
    phrase`${ECHO_LEAD}(?:(?:did|has|had)(?: so)? )?(?:in the (?:\w+ )?past|previously|(?:many )?years ago|used to|(?:back )?in (?:college|high school|(?:his|her|my) \w+(?:s|th)))\W*$`,
    'past',
  ],
  [
    phrase`${ECHO_LEAD}(?:(?:does )?not|none|denies|no)(?: any)? (?:now|current(?:ly| use)|at (?:present|this time))\W*$`,
    'denial',
  ],
];

/** "Her husband smokes, but she does not". */
const ECHOED_DENIAL = /\b(?:(never)(?: has| did| have)?|(?:does|do) ?(?:not|n't))(?=\W*$)/;

function readEcho({ text, follows, contrasts, offset }: Clause): CueMatch | undefined {
  const denial = contrasts ? ECHOED_DENIAL.exec(text) : null;
  if (denial) return { cue: denial[1] ? 'never' : 'denial', start: -offset, end: endOf(denial) };
  const cue =
    follows && offset > 0 ? ECHOES.find(([pattern]) => pattern.test(text))?.[1] : undefined;
  return cue && { cue, start: text.search(/\w/), end: text.replace(/\W+$/, '').length };
}

/** What a clause that names tobacco says of the patient's status, apart from quitting and relapse. */
export function readCue(clause: Clause, hasAmount: boolean): CueMatch | undefined {
  const { text } = clause;
  const word = TOBACCO_WORD.exec(text);
  if (!word) return readEcho(clause);
  const history = PERSONAL_HISTORY.exec(text);
  if (history) return found('former', history);
  if (text.includes('cessation')) return readCessation(clause, word);
  if (!hasAmount && YET_TO_ASK.test(text)) return found(undefined, word);
  if (INSTRUCTION.test(text)) return found(undefined, word);
  if (!hasAmount && UNKNOWN.test(text) && !/\bsmoke[rs]\b|amount|quantity|duration/.test(text))
    return found(undefined, word);
  if (/^\W*current status unknown/.test(clause.sentence.slice(clause.offset + endOf(word)))) {
    return {
      cue: 'ever',
      start: word.index,
      end: clause.sentence.indexOf('unknown', clause.offset) - clause.offset + 'unknown'.length,
    };
  }
  const remission = /\bin (?:\w+ ){0,2}remission/.exec(
    clause.sentence.slice(clause.offset, clause.offset + text.length + 45),
  );
  if (
    remission &&
    isNeutral(
      clause.sentence
        .slice(clause.offset + text.length, clause.offset + remission.index)
        .replace(/\w*(?:specified|complicated)/g, ''),
    )
  )
    return { cue: 'former', start: word.index, end: endOf(remission) };
  const noLonger = NO_LONGER.exec(text);
  if (noLonger) return found('former', noLonger);
  const intention = INTENTION.test(text.slice(0, word.index));
  if (intention && /\b(?:not to|to not|against|abstain|refrain|away from)\b/.test(text))
    return found(undefined, word);
  const denial = readDenial(clause, word, hasAmount);
  if (denial) return denial;
  return readWording(clause, hasAmount);
}
