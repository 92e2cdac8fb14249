import { anyOf, phrase, words } from '../../../text/patterns.ts';
import { Gate } from '../../../text/signs.ts';
import type { Cue } from '../facts.ts';
import type { Clause } from './binding.ts';
import { found, type CueMatch } from './cue-match.ts';
import { TOBACCO_WORD, UNTIL_ADMISSION } from './vocabulary.ts';

/** A run of digits or marks is taken whole, since the ways to split one grow exponentially. */
const MODIFIER = anyOf(
  /an?|very|heavy|light|moderate|chronic|long[-\s]?(?:time|term|standing)|life-?long|regular|daily|every ?day|some ?days?/,
  /social|occasional|chain|cigarettes?|cigar|pipe|tobacco|and|or|history|hx|of|h\/o|use|significant|extensive/,
  /[\d.+][\d./+-]*(?![\d./+-])|one|two|three|half|ppd|packs?|pk|per|day|years?|yrs?|py|alcohol|etoh|drinker|#+(?!#)/,
);
const MODIFIERS = phrase`(?:[-\s/]*${MODIFIER}(?![a-z])){0,7}[-\s/]*`;
export const HABIT = /smok(?:er|ing)|tobacco|tob\b|cig|nicotine/;
const ADVERBS = /(?: (?:\w+ly|still|also|now|always|indeed|continued to))*/;

export const FORMER = new Gate(
  phrase`\b(?:former|fr?mr|ex|x(?=-)|previous|prev\b\.?|prior(?! to\b)|past|remote|distant|reformed|recover(?:ing|ed))${MODIFIERS}${HABIT}`,
  'former fmr frmr _ex _x_ prev prior past remote distant reformed recover',
);
const USED_TO = new Gate(
  phrase`\b(?:used to|formerly|previously|once)(?: be| been| was| use[ds]?)?${MODIFIERS}(?:smoked?\b|${HABIT})`,
  'used_to formerly previously once',
);
const LONG_AGO = new Gate(
  words(
    /in the (?:\w+ )?past|previously|formerly|remote(?:ly)?|years ago|when (?:\w+ was )?young\w*|in (?:his|her|my) (?:youth|teens|\d0'?s|\w+ties)|in college|as a (?:teen\w*|young \w+)/,
  ),
  'past previously formerly remote ago young in_his in_her in_my college as_a',
);
const SINCE = words(/since|for the (?:past|last)/);
const CURRENT = new Gate(
  phrase`${anyOf(
    phrase`\b(?:current|active|ongoing|continued|continuing|persistent|every ?day|some ?days?)${MODIFIERS}${HABIT}`,
    phrase`\b(?:currently|actively|presently|still|now|continues?(?: to)?|continu(?:ed|ing) to|keeps)(?: is| does| uses?| using)?${ADVERBS}${MODIFIERS}(?:smokes?\b|${HABIT})`,
    /(?:smok\w+|tobacco(?: use| abuse)?) (?:is )?(?:currently|ongoing|active|now|at present)\b/,
    /\bin (?:the )?(?:last|past) 30 days/,
  )}`,
  'current activ ongoing continu persist every some present still now keeps 3',
);
const PRESENT = anyOf(
  /\b(?:bums|has|sneaks|lights) (?:an?|the) (?:odd |occasional )?(?:cigarette|cigar)\b/,
  /\b(?:found|caught|seen|observed) (?:(?!with|in |for)\w+ )?smoking|\b(?:puffs|to puff|puffing) on|\btime to first cig|first cigarette (?:of the day|(?:is )?within)/,
  /\b(?:out|outside|floor|unit)(?: (?:to|on) the \w+)? (?:to smoke|for an? (?:cigarette|smoke))|\b(?:can'?t|cannot|unable to) (?:kick|shake|give up)/,
  /\b(?:has|have|is|now) (?:cut (?:back|down)|down) to (?:\w+ ){1,3}cig/,
  /\bsmoke'?s\b|\bsmoked (?:today|this morning|yesterday|last night)/,
  phrase`\b(?:does|do|i|(?<!\bdo )you|they|both|wife|husband|socially|occasionally|outside to|out to)${ADVERBS} smoke\b`,
  phrase`(?:\b(?:is|am|are|remains|(?:has|have) been)|'[sm]|'ve been)${ADVERBS}${MODIFIERS}smok(?:er|ing)`,
  phrase`(?:\b(?:has|have)|'ve)${ADVERBS} (?:smoked|used tobacco)\b(?=.* (?:for|since|x|all|most|until now))`,
  phrase`\b(?:rolls (?:his|her|my) own|uses|does use|using|enjoys?|has an? occasional)(?: \w+,?){0,3}? (?:tobacco|cig|pipe)`,
  phrase`\b(?:reports?|admits?(?: to)?|endorses)${ADVERBS}(?: occasional| daily| heavy)? (?:smoking|tobacco|cigarette)(?! (?:hist|hx|cess|use (?:hist|hx)))`,
  phrase`\b(?:social(?! h)|occasional|rare|daily)${MODIFIERS}(?:smoker|smoking|cig|tobacco)|smoking (?:socially|occasionally|daily)`,
);
const PAST = phrase`\b(?:smoked|did smoke|used tobacco|(?:was|were|had been)${ADVERBS}${MODIFIERS}smok(?:er|ing))\b`;
const HAS_SMOKED = phrase`\b(?:has|have|ever)${ADVERBS} smoked|\bever[-\s]smoker`;
const HISTORY = /\b(?:history|hx|h\/o|pmhx?)\b(?! ?:)/;
const HABIT_HISTORY = phrase`${HABIT}\w*(?: use| abuse)? (?:history|hx)\b|\b(?:history|hx|h/o)${MODIFIERS}${HABIT}`;
const DIAGNOSIS = phrase`(?:tobacco|nicotine|cigarette|smoking)(?: use| smoking)? (?:abuser?|dependen\w+|disorder|addiction|user)|tobaccoism|pre-?contemplat`;
const LABELLED = phrase`smoker\b|(?:\+\)?|\bpositive(?: for)?) ?(?:${HABIT})|${HABIT}\w* ?\(?\+|(?:started|began|took up) smoking|(?:heavy|chronic) (?:tobacco|smoking)|(?<!\b(?:not|never|urges?|want\w*|desire|start\w*|began|exposure|exposed) )\bto smoke\b|\b(?:cig|tobacco)[\w\s#]{0,32}\b(?:daily|socially|occasionally|on (?:\w+ ?)?(?:days|weekends))`;
const CUTTING_DOWN = phrase`\b(?:cut(?:ting)? (?:down|back)|limit\w*|reduc\w+|decreas\w+)(?: \w+){0,2} ${HABIT}`;
const RISK_LIST = words(/risk factors?|includes?|significant for|notable for|comorbid\w+/);

type Rule = readonly [
  pattern: RegExp | Gate,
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
  [CURRENT, ({ text }) => (/\bcontinued to\b.*\b(?:until|for)\b/.test(text) ? 'past' : 'current')],
  [
    LONG_AGO,
    ({ text }) =>
      /\b(?:start|beg[au]n|since|smokes|down|cut|reduc|[di][en]creas)/.test(text)
        ? undefined
        : 'past',
  ],
  [phrase`${PRESENT}`, ({ text }) => (/\buntil\b(?! now)/.test(text) ? 'past' : 'present')],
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

/** The status that the tense or label of an undenied mention gives. */
export function readWording(clause: Clause, hasAmount: boolean): CueMatch | undefined {
  const { text } = clause;
  for (let index = 0; index < RULES.length; index++) {
    const { 0: pattern, 1: decide } = RULES[index] as Rule;
    const match = pattern instanceof Gate ? pattern.exec(clause) : pattern.exec(text);
    const cue = match && (typeof decide === 'string' ? decide : decide(clause, hasAmount));
    if (match && cue)
      return found(cue === 'past' && UNTIL_ADMISSION.test(clause) ? 'likely' : cue, match);
  }
  return undefined;
}
