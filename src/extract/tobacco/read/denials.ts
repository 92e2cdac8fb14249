import { negationOf } from '../../../text/negation.ts';
import { endOf, phrase, words } from '../../../text/patterns.ts';
import { Gate } from '../../../text/signs.ts';
import type { Clause } from './binding.ts';
import { found, type CueMatch } from './cue-match.ts';
import { WISH } from './vocabulary.ts';
import { FORMER } from './wordings.ts';

const NONSMOKER = new Gate(
  phrase`(?:\b(life[-\s]?long|life-?time|always been an?) ?|\b|(?=nonsmok))non[-\s]*(?:(?:cigarette|tobacco|drinker(?: ?/| and| or)?) ?)?(?:smok\w+|tobacco(?: user)?)|\btobacco non-?user`,
  'non',
);
const NEVER_SMOKER = new Gate(
  phrase`\bnever[-\s]?smoker|\btobacco never used|\b(?:tobacco|smoking)[-\s]na[iï]ve|\blife\w+ abst\w+|(?:less|fewer) than 100 (?:cig\w+ )?in|<\s*100 (?:lifetime )?cig`,
  'never naive ï abst 1',
);
const MAY_DENY = /\bn[eio]|denied|-[)v]/;
const DENIED_AFTER = phrase`^(?:[\w\s,/#]{0,40}?(?: (?:is|are|was|were)(?: both| all)?| ?:| -))?(?: use| history| hx)? ${words(/denied|negative|none|neg|nil|never/)} ?(?:$|[.,;])|^ ?(?:\(-\)|-ve)|^(?: use)?,? (?:none|no|nil|never|negative|denied) ?(?:$|[.,;])`;
/** "Never smoked more than a pack" and "not a heavy smoker" deny only a manner of smoking. */
const DENIES_MANNER = phrase`\b(?:heavy|regular|daily|big|much of a) (?:\w+ )?smoker|self (?:as |to be )?a smoker|smok(?:ed?|ing) (?:today|this morning|on (?:the )?day|since (?:admission|midnight)|more|much|heavily|regularly|daily|every|as much|in(?:side|doors| the (?:house|home|car))|around)`;
const NOT_A_LIST = words(/from|with|to|in|due|by|on|about|at|change[ds]?|interest\w*|reduc\w+|cut/);
/** An opening dash is a bullet, unless the next item has a sign too: "-tob, +etoh". */
const SIGNED_LIST = /^-[a-z]+,? ?[-+][a-z]/;
const IN_PREGNANCY = /\bduring (?:the |her |this )?pregnancy/;

/** `word` is the first in the clause to name tobacco. */
export function readDenial(
  clause: Clause,
  word: RegExpExecArray,
  hasAmount: boolean,
): CueMatch | undefined {
  const { text, sentence, offset } = clause;
  const nonsmoker = NONSMOKER.exec(clause);
  if (
    nonsmoker &&
    /\bto (?:be|become) an? $/.test(text.slice(0, nonsmoker.index)) &&
    WISH.test(text)
  )
    return found('implied', nonsmoker);
  if (nonsmoker) return found(nonsmoker[1] ? 'never' : 'denial', nonsmoker);
  const never = NEVER_SMOKER.exec(clause);
  if (never) return found('never', never);
  const after = sentence.slice(offset + endOf(word));
  const tail = MAY_DENY.test(after) ? DENIED_AFTER.exec(after) : null;
  const negation = negationOf(sentence, offset + word.index);
  const minus =
    sentence[offset + word.index - 1] === '-' &&
    (/(?:[,;:]|\S\s)\s?-$/.test(sentence.slice(0, offset + word.index)) ||
      SIGNED_LIST.test(sentence)) &&
    !hasAmount &&
    /^\w+\W*$/.test(text.slice(word.index));
  if ((tail ?? negation) && IN_PREGNANCY.test(sentence)) return found(undefined, word);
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
    FORMER.test(clause) ||
    (/\b(?:current|active|abuse|dependence)/.test(text) &&
      !/\bor\b/.test(sentence.slice(negation.start)));
  if (
    NOT_A_LIST.test(gap.replace(/to (?:have|be)|admit to|(?:partake|engage|indulge) in/, '')) ||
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
