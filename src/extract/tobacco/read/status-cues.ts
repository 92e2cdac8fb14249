import { negationOf } from '../../../text/negation.ts';
import { anyOf, endOf, phrase, words } from '../../../text/patterns.ts';
import { Gate } from '../../../text/signs.ts';
import type { Cue } from '../facts.ts';
import { isNeutral, type Clause } from './binding.ts';
import { found, type CueMatch } from './cue-match.ts';
import { readDenial } from './denials.ts';
import { INTENTION, TOBACCO_MENTION } from './vocabulary.ts';
import { HABIT, readWording } from './wordings.ts';

const UNKNOWN = new Gate(
  words(
    /unknown|unclear|uncertain|not (?:known|assessed|asked|documented|recorded|on file|obtained|discussed|reviewed)|never assessed|unable to (?:obtain|assess)|unobtainable/,
    /(?<=(?:history|hx|status):? (?:is )?)(?:unremarkable|non-?contributory|reviewed|updated)/,
  ),
  'known unclear uncert assess asked docum record file obtain discuss review remark contrib updated',
);
/** "Correlate with smoking history" asks for one and gives none. */
const YET_TO_ASK = new Gate(
  phrase`\b(?:correlat\w+|ask(?:ed)? about|inquir\w+|obtain|clarify|assess|screen(?:ed)? for|depend\w+ on|(?:will|to) (?:address|get|review|take|update))(?: (?:with|the|about|a|any|clinical\w*))* (?:(?:smoking|tobacco)(?<!(?:address|get|review|take|update)(?: the)? \w+(?! (?:hist|hx|status)))|pack)`,
  'correl _ask inquir obtain clarif assess screen depend address _get review take update',
);
/** Fewer than 100 cigarettes make no smoker. */
const ONLY_TRIED = new Gate(
  phrase`\b(?:tried(?<!never (?:even )?tried)|experimented with) (?:one|an?|a few|a couple(?: of)?|a single) (?:cig|puff)|\b(?:tried|experimented with) (?:smoking|cigarettes|tobacco) (?:once|twice)`,
  'tried experim',
);
/** The wording of the ICD-10 code for a former smoker. */
const PERSONAL_HISTORY = new Gate(
  phrase`\bpersonal history of (?:nicotine dependence|tobacco use)`,
  'personal',
);
const NO_LONGER = new Gate(
  phrase`\bno longer (?:an? |uses? |using |drinks n?or )?${anyOf(HABIT, /smokes?/)}|\b(?:not|n't) (?:smoke|smoking|us(?:e|ing) tobacco)\b.{0,12} any ?(?:more|longer)`,
  'longer more',
);
const INSTRUCTION = new Gate(
  phrase`^\W*(?:please )?(?:do not|don't|avoid|refrain|abstain|never smoke\b)|\b(?:no|not) smok\w+ (?:for \d+ (?:h|d|w)|after|before|while|until|near|is allowed)|\bno smoking\b.*\b(?:flames?|oxygen|feet)\b|\bavoid(?:ance|ing)?\b|\bpregnancy (?:were|was) denied`,
  'do_not don_t avoid refrain abstain never _for_ after before while until near allowed flame oxygen feet pregn',
);
const NEEDLESS_COUNSELLING = phrase`(?:tobacco|smoking)(?: \w+)? counsel\w+\W+(?:not (?:indicated|applicable)|n/a)`;
const WARNED_OFF = new Gate(
  /\b(?:not to|to not|not start\w*|against|abstain|refrain|away from)\b/,
  'not_to not_start to_not against abstain refrain away',
);
/** What charts print for everyone: a heading, a form's "no", a hospital's handout. */
const ROUTINE_CESSATION = phrase`${anyOf(
  /^\w+ cessation\s*$/,
  /cessation.*(?:\bn\/a\b|not (?:applicable|indicated|needed|required)|: ?no\W*$)/,
  /all patients|everyone|policy|resources ?:|seat ?belts?|sunscreen|lifestyle measures/,
)}`;

/** Talk of cessation suggests a smoker, unless it is needless or already achieved. */
function readCessation({ text, sentence }: Clause, word: RegExpExecArray): CueMatch {
  const span = {
    start: word.index,
    end: Math.max(endOf(word), text.indexOf('cessation') + 'cessation'.length),
  };
  const label = /\bsmoker\b|\bsmokes\b/.exec(text);
  if (label && !/former|ex|non|never/.test(text)) return found('present', label);
  if (ROUTINE_CESSATION.test(sentence)) return { cue: undefined, ...span };
  return {
    cue:
      /continu|maintain|success|congrat|after|since/.test(text.slice(0, span.end)) ||
      /cessation\W+(?:was |has been )?(?:successful|achieved|maintained)/.test(sentence)
        ? 'past'
        : 'implied',
    ...span,
  };
}

const ECHO_LEAD =
  /^\W*(?:(?:and|but|though|although|however|unfortunately|sadly|which|he|she|i|patient|is|was) )*/;
/** Words that give a status only by pointing back at the smoking just named. */
const ECHOES: readonly (readonly [RegExp, Cue])[] = [
  [
    phrase`${ECHO_LEAD}(?:still (?:at it|do(?:es)?(?: so)?|going)|continues(?: to(?: do so)?)?|ongoing|current|active|counting)\W*$`,
    'current',
  ],
  [
    phrase`${ECHO_LEAD}(?:former|ex|remote|(?:does )?(?:not any ?more|no longer)(?: does)?)\W*$`,
    'former',
  ],
  [
    phrase`${ECHO_LEAD}(?:(?:did|has|had)(?: so)? )?(?:in the (?:\w+ )?past|previously|(?:many )?years ago|when (?:\w+ was )?young(?:er)?|used to|(?:back )?in (?:college|high school|(?:his|her|my) \w+(?:s|th)))\W*$`,
    'past',
  ],
  [
    phrase`${ECHO_LEAD}(?:(?:does )?not|none|denies|no)(?: any)? (?:now|current(?:ly| use)|at (?:present|this time))\W*$`,
    'denial',
  ],
  [
    phrase`\b(?:(?:trying|wants|plans|hopes|like|ready|agrees) to cut|(?:is|been|on) cutting) (?:down|back)(?: on)?(?: it| this| that)?\W*$`,
    'implied',
  ],
];

/** "Her husband smokes, but she does not". */
const ECHOED_DENIAL = /\b(?:(never)(?: has| did| have)?|(?:does|do) ?(?:not|n't))(?=\W*$)/;

function readEcho({ text, follows, contrasts, offset }: Clause): CueMatch | undefined {
  const denial = contrasts ? ECHOED_DENIAL.exec(text) : null;
  if (denial) return { cue: denial[1] ? 'never' : 'denial', start: -offset, end: endOf(denial) };
  const cue =
    follows && (offset > 0 || /^\W*(?:i|s?he) /.test(text))
      ? ECHOES.find(({ 0: pattern }) => pattern.test(text))?.[1]
      : undefined;
  return cue && { cue, start: text.search(/\w/), end: text.replace(/\W+$/, '').length };
}

const STATUS_UNKNOWN = /^\W*current status unknown/;
const MAY_QUALIFY = /unknown|remission|resolved|inactive/;
const CODING_WORDS = /\w*(?:specified|complicated)|disorder|mild|moderate|severe/g;
const REMISSION_REACH = 70;

/** A coded diagnosis is qualified after its commas: "Nicotine dependence, cigarettes, in remission". */
function readQualifier({ sentence, offset }: Clause, word: RegExpExecArray): CueMatch | undefined {
  const from = offset + endOf(word);
  const after = sentence.slice(from, from + REMISSION_REACH);
  if (!MAY_QUALIFY.test(after)) return undefined;
  const through = (cue: Cue, match: RegExpExecArray): CueMatch => ({
    cue,
    start: word.index,
    end: endOf(word) + endOf(match),
  });
  const unknown = STATUS_UNKNOWN.exec(after);
  if (unknown) return through('ever', unknown);
  const remission = /\bin (?:\w+ ){0,2}remission|\b(?:resolved|inactive)\W*$/.exec(after);
  return remission && isNeutral(after.slice(0, remission.index).replace(CODING_WORDS, ''))
    ? through('former', remission)
    : undefined;
}

/** What a clause that names tobacco says of the patient's status, apart from quitting and relapse. */
export function readCue(clause: Clause, hasAmount: boolean): CueMatch | undefined {
  const { text } = clause;
  const word = TOBACCO_MENTION.exec(clause);
  if (!word) return readEcho(clause);
  const history = PERSONAL_HISTORY.exec(clause);
  if (history && !negationOf(clause.sentence, clause.offset + history.index))
    return found('former', history);
  if (text.includes('cessation')) return readCessation(clause, word);
  if (text.includes('counsel') && NEEDLESS_COUNSELLING.test(clause.sentence))
    return found(undefined, word);
  if (!hasAmount && YET_TO_ASK.test(clause)) return found(undefined, word);
  if (INSTRUCTION.test(clause) || ONLY_TRIED.test(clause)) return found(undefined, word);
  if (!hasAmount && UNKNOWN.test(clause) && !/\bsmoke[rs]\b|amount|quantity|duration/.test(text))
    return found(undefined, word);
  const qualified = readQualifier(clause, word);
  if (qualified) return qualified;
  const noLonger = NO_LONGER.exec(clause);
  if (noLonger) return found('former', noLonger);
  if (WARNED_OFF.test(clause) && INTENTION.test(text.slice(0, word.index)))
    return found(undefined, word);
  const denial = readDenial(clause, word, hasAmount);
  if (denial) return denial;
  return readWording(clause, hasAmount);
}
