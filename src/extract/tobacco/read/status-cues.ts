import { negationOf } from '../../../text/negation.ts';
import { anyOf, endOf, phrase, words } from '../../../text/patterns.ts';
import type { Span } from '../../../text/span.ts';
import type { Cue, StatusFact } from '../facts.ts';
import { isNeutral, type Clause } from './binding.ts';
import { CIGARS, INTENTION, TOBACCO_WORD } from './vocabulary.ts';

/** `cue` is absent where the words are read and say nothing: "smoking status unknown". */
export interface CueMatch extends Span {
  readonly cue: Cue | undefined;
}

const MODIFIER = anyOf(
  /an?|very|heavy|light|moderate|chronic|long[-\s]?(?:time|term|standing)|life-?long|regular|daily|every ?day|some ?days?/,
  /social|occasional|chain|cigarettes?|cigar|pipe|tobacco|and|or|history|hx|of|h\/o|use|significant|extensive/,
  /[\d./+-]+|one|two|three|half|ppd|packs?|pk|per|day|years?|yrs?|py|alcohol|etoh|drinker|#+/,
);
const MODIFIERS = phrase`(?:[-\s/]*${MODIFIER}(?![a-z])){0,7}[-\s/]*`;
const HABIT = /smok(?:er|ing)|tobacco|tob\b|cig|nicotine/;
const ADVERBS = /(?: (?:\w+ly|still|also|now|always|indeed|continued to))*/;

const UNKNOWN = words(
  /unknown|unclear|uncertain|not (?:known|assessed|asked|documented|recorded|on file|obtained|discussed|reviewed)|never assessed|unable to (?:obtain|assess)|unobtainable/,
);
/** The wording of the ICD-10 code for a former smoker. */
const PERSONAL_HISTORY = phrase`\bpersonal history of (?:nicotine dependence|tobacco use)`;
const NONSMOKER = phrase`\b(?:(life[-\s]?long|life-?time|always been an?) )?non[-\s]*(?:(?:cigarette|tobacco|drinker(?: ?/| and| or)?) ?)?(?:smok\w+|tobacco(?: user)?)`;
const NEVER_SMOKER = phrase`\bnever[-\s]?smoker|\blife\w+ abst\w+|(?:less|fewer) than 100 (?:cig\w+ )?in|<\s*100 (?:lifetime )?cig`;
const NO_LONGER = phrase`\bno longer (?:an? |uses? |using )?${anyOf(HABIT, /smokes?/)}|\b(?:not|n't) (?:smoke|use tobacco)\b.{0,12} any ?(?:more|longer)`;
const DENIED_AFTER = phrase`^(?:[\w\s,/#]{0,40}?(?: (?:is|are|was|were)| ?:| -))?(?: use| history| hx)? ${words(/denied|negative|none|neg|nil|never/)} ?(?:$|[.,;])|^ ?(?:\(-\)|-ve)`;
/** "Never smoked more than a pack" and "not a heavy smoker" deny only a manner of smoking. */
const DENIES_MANNER = phrase`\b(?:heavy|regular|daily|big|much of a) (?:\w+ )?smoker|smoked? (?:more|much|heavily|regularly|daily|every|as much|in(?:side|doors| the (?:house|home|car))|around)`;
const NOT_A_LIST = words(/from|with|to|in|due|by|on|about|at|change[ds]?|interest\w*|reduc\w+|cut/);
const INSTRUCTION = phrase`^\W*(?:please )?(?:do not|don't|avoid|refrain|abstain|never smoke\b)|\b(?:no|not) smok\w+ (?:for \d+ (?:h|d|w)|after|before|while|until|near|is allowed)|\bno smoking\b.*\b(?:flames?|oxygen|feet)\b|\bavoid(?:ance|ing)?\b|\bpregnancy (?:were|was) denied`;
const IN_PREGNANCY = /\bduring (?:the |her |this )?pregnancy/;

const FORMER = phrase`\b(?:former|ex|previous|prior(?! to\b)|past|remote|distant|reformed)${MODIFIERS}${HABIT}`;
const USED_TO = phrase`\b(?:used to|formerly|previously|once)(?: be| been| was| use[ds]?)?${MODIFIERS}(?:smoked?\b|${HABIT})`;
const LONG_AGO = words(
  /in the (?:\w+ )?past|previously|formerly|remote(?:ly)?|years ago|when (?:\w+ was )?young\w*|in (?:his|her|my) (?:youth|teens|\d0'?s|\w+ties)|in college|as a (?:teen\w*|young \w+)/,
);
const SINCE = words(/since|for the (?:past|last)/);
const CURRENT = anyOf(
  phrase`\b(?:current|active|ongoing|continued|continuing|persistent|every ?day|some ?days?)${MODIFIERS}${HABIT}`,
  phrase`\b(?:currently|actively|presently|still|now|continues?(?: to)?|continu(?:ed|ing) to|keeps)(?: is| does| uses?| using)?${ADVERBS}${MODIFIERS}(?:smokes?\b|${HABIT})`,
  /(?:smok\w+|tobacco(?: use| abuse)?) (?:is )?(?:currently|ongoing|active|now|at present)\b/,
  /\bin (?:the )?(?:last|past) 30 days/,
);
const PRESENT = anyOf(
  /\bsmoke'?s\b|\bsmoked (?:today|this morning|yesterday|last night)/,
  phrase`\b(?:does|do|i|you|they|both|wife|husband|socially|occasionally|outside to|out to)${ADVERBS} smoke\b`,
  phrase`(?:\b(?:is|am|are|remains|(?:has|have) been)|'[sm]|'ve been)${ADVERBS}${MODIFIERS}smok(?:er|ing)`,
  phrase`(?:\b(?:has|have)|'ve)${ADVERBS} (?:smoked|used tobacco)\b(?=.* (?:for|since|x|all|most))`,
  phrase`\b(?:uses|does use|using|enjoys?|has an? occasional)(?: \w+,?){0,3}? (?:tobacco|cig|pipe)`,
  phrase`\b(?:reports?|admits?(?: to)?|endorses)${ADVERBS}(?: occasional| daily| heavy)? (?:smoking|tobacco use|cigarette)(?! (?:hist|hx|cess))`,
  phrase`\b(?:social(?! h)|occasional|daily)${MODIFIERS}(?:smoker|smoking|cig|tobacco)|smoking (?:socially|occasionally|daily)`,
);
const PAST = phrase`\b(?:smoked|did smoke|used tobacco|(?:was|were|had been)${ADVERBS}${MODIFIERS}smok(?:er|ing))\b`;
const HAS_SMOKED = phrase`\b(?:has|have|ever)${ADVERBS} smoked|\bever[-\s]smoker`;
const HISTORY = /\b(?:history|hx|h\/o|pmhx?)\b(?! ?:)/;
const HABIT_HISTORY = phrase`${HABIT}\w*(?: use| abuse)? (?:history|hx)\b|\b(?:history|hx|h/o)${MODIFIERS}${HABIT}`;
const DIAGNOSIS = phrase`(?:tobacco|nicotine|cigarette|smoking)(?: use| smoking)? (?:abuser?|dependen\w+|disorder|addiction|user)|tobaccoism`;
const LABELLED = phrase`smoker\b|(?:\+\)?|\bpositive(?: for)?) ?(?:${HABIT})|${HABIT}\w* ?\(?\+|(?:started|began|took up) smoking|(?:heavy|chronic) (?:tobacco|smoking)|(?<!\b(?:not|never|urges?|want\w*|desire|start\w*|began|exposure|exposed) )\bto smoke\b|\b(?:cig|tobacco)[\w\s#]{0,32}\b(?:daily|socially|occasionally)`;
const CUTTING_DOWN = phrase`\b(?:cut(?:ting)? (?:down|back)|limit\w*|reduc\w+|decreas\w+)(?: \w+){0,2} ${HABIT}`;
const RISK_LIST = words(/risk factors?|includes?|significant for|notable for|comorbid\w+/);

const SOME_DAYS = words(
  /some ?days?|social(?:ly)?|occasional(?:ly)?|weekends?|rarely|intermittent(?:ly)?|non-?daily|sometimes|not (?:daily|every day)|(?:once|twice|times) (?:a|per|every) (?:week|month)/,
);
const DAILY = words(/every ?day|daily/);

export function frequencyOf(text: string): StatusFact['frequency'] {
  if (SOME_DAYS.test(text)) return 'some-days';
  return DAILY.test(text) ? 'daily' : undefined;
}

export function productOf(text: string): StatusFact['product'] {
  if (CIGARS.test(text)) return /cigaret|cigs?\b/.test(text) ? undefined : 'cigar';
  return /smok|cig|p[ac]*k|ppd/.test(text) ? undefined : 'any';
}

function found(cue: Cue | undefined, match: RegExpExecArray): CueMatch {
  return { cue, start: match.index, end: endOf(match) };
}

function readDenial(
  clause: Clause,
  word: RegExpExecArray,
  hasAmount: boolean,
): CueMatch | undefined {
  const { text, sentence, offset } = clause;
  const nonsmoker = NONSMOKER.exec(text);
  if (nonsmoker) return found(nonsmoker[1] ? 'never' : 'denial', nonsmoker);
  const never = NEVER_SMOKER.exec(text);
  if (never) return found('never', never);
  const tail = DENIED_AFTER.exec(sentence.slice(offset + endOf(word)));
  const negation = negationOf(sentence, offset + word.index);
  const minus =
    /(?:[,;:]|\S\s)\s?-$/.test(sentence.slice(0, offset + word.index)) &&
    !hasAmount &&
    /^\w+\W*$/.test(text.slice(word.index));
  if (IN_PREGNANCY.test(sentence) && (tail ?? negation)) return found(undefined, word);
  if (tail)
    return {
      cue: /never/.test(tail[0]) ? 'never' : 'denial',
      start: word.index,
      end: endOf(word) + tail[0].replace(/\W+$/, '').length,
    };
  if (minus) return { cue: 'denial', start: word.index - 1, end: endOf(word) };
  if (!negation) return undefined;

  const gap = sentence.slice(negation.start, negation.end);
  // In "no diabetes, smoker" and "no alcohol, tobacco 1 ppd", the list has ended.
  const standsApart =
    hasAmount ||
    /^smok(?:er|es|ed)/.test(word[0]) ||
    FORMER.test(text) ||
    (/\b(?:current|active|abuse|dependence)/.test(text) &&
      !/\bor\b/.test(sentence.slice(negation.start)));
  if (
    NOT_A_LIST.test(gap.replace(/to (?:have|be)|admit to/, '')) ||
    (negation.start < offset && standsApart)
  )
    return undefined;
  const span = { start: negation.start - offset, end: endOf(word) };
  if (DENIES_MANNER.test(text)) return { cue: 'ever', ...span };
  const isLifelong =
    negation.lifelong ||
    /^\w+(?: use)? (?:history|hx|ever|in the past|(?:now|currently) or)/.test(
      text.slice(word.index),
    );
  const onlyNow = /\b(?:current|recent)/.test(gap) && !/\bor\b|\band\b|\//.test(gap);
  return { cue: isLifelong && !onlyNow ? 'never' : 'denial', ...span };
}

type Rule = readonly [
  pattern: RegExp,
  cue: Cue | ((clause: Clause, hasAmount: boolean) => Cue | undefined),
];

function isInHistoryList({ sentence, offset, text }: Clause): boolean {
  const lead = sentence.slice(0, offset + text.length);
  return HISTORY.test(lead.slice(lead.lastIndexOf(':') + 1));
}

/** "Previously a heavy smoker" leaves room for a lighter habit today. */
function formerUnlessHeavier({ text }: Clause, hasAmount: boolean): Cue {
  return hasAmount || /heav|more/.test(text) ? 'past' : 'former';
}

/** The first that matches decides. */
const RULES: readonly Rule[] = [
  [FORMER, ({ text }) => (/heav/.test(text) ? 'past' : 'former')],
  [USED_TO, formerUnlessHeavier],
  [
    phrase`${CURRENT}`,
    ({ text }) => (/\bcontinued to\b.*\b(?:until|for)\b/.test(text) ? 'past' : 'current'),
  ],
  [
    LONG_AGO,
    ({ text }) =>
      /\b(?:start|beg[au]n|since|smokes|down|cut|reduc|[di][en]creas)/.test(text)
        ? undefined
        : 'past',
  ],
  [phrase`${PRESENT}`, ({ text }) => (/\buntil\b/.test(text) ? 'past' : 'present')],
  [HAS_SMOKED, 'ever'],
  [PAST, ({ text }) => (SINCE.test(text) ? 'likely' : 'past')],
  [HABIT_HISTORY, 'ever'],
  [DIAGNOSIS, (clause) => (isInHistoryList(clause) ? 'ever' : 'likely')],
  [CUTTING_DOWN, 'implied'],
  [LABELLED, ({ text }) => (/started|began|took/.test(text) ? 'ever' : 'likely')],
  [
    TOBACCO_WORD,
    (clause, hasAmount) =>
      !hasAmount && (isInHistoryList(clause) || RISK_LIST.test(clause.sentence))
        ? 'ever'
        : undefined,
  ],
];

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
  [phrase`${ECHO_LEAD}(?:in the (?:\w+ )?past|previously|(?:many )?years ago)\W*$`, 'past'],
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
  for (const [pattern, decide] of RULES) {
    const match = pattern.exec(text);
    const cue = match && (typeof decide === 'string' ? decide : decide(clause, hasAmount));
    if (match && cue) return found(cue, match);
  }
  return undefined;
}
