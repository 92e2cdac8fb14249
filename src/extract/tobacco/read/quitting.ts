import { allMatches, anyOf, endOf, everywhere, phrase, words } from '../../../text/patterns.ts';
import { Gate } from '../../../text/signs.ts';
import type { Span } from '../../../text/span.ts';
import { isNeutral, type Clause } from './binding.ts';
import { ALCOHOL, DRUGS, INTENTION, TOBACCO_WORD, WISH } from './vocabulary.ts';

/** Words of stopping or starting again, and whether it happened. */
export interface Turn extends Span {
  /**
   * `abstinence` is a state that lasts until today: "smoke-free for two years".
   * `last` is the last cigarette, which is a quit only if it is dated.
   * `break` is a quit that did not last, and `intent` one that has not happened.
   */
  readonly kind: 'quit' | 'last' | 'abstinence' | 'break' | 'intent' | 'refusal' | 'relapse';
}

const HABIT =
  /(?:(?:all|the|his|her|my|using|use of) ){0,2}(?:smok\w+|tobacco|tob|cig\w*|nicotine|pipe|habit)/;
const STOP = anyOf(
  /quit(?:s|t?ed|t?ing)?|stop(?:s|p?ed|ping)?|qd?\.?(?= ?(?:19|20)\d\d)|came to an end|ceas(?:ed|ing)|discontinued?|d\/c'?e?d/,
  /g(?:ave|iven?|iving) (?:(?:it|them|this|that|smoking|cigarettes) )?up|packed (?:it )?in|(?:kicked|dropped|broke|beat) (?:the habit|it|(?:an?|the|his|her|my)(?= .{0,40}habit))/,
  /(?:thr[eo]wn? (?:away|out)|ditched|swor[en] off|cut out|weaned (?:\w+self )?off)(?= (?:the |his |her |my )?(?:cig|tob|smok))/,
  /(?:done|finished) with(?= (?:it|them|cig|tob|smok))/,
  /put (?:down(?= (?:the )?cig)|(?:them|(?:the )?cigarettes) down)|left off|came off(?= (?:the )?cig)|end(?:ed|ing)(?= (?:in|about|around|at|when|\d|\S+ \w+ ago))/,
  /(?:switched|changed|moved) (?:\w+ )?(?:from (?:smoking|cigarettes|tobacco)|to(?= #))/,
  /(?:cessation|abstinence)(?= (?:(?:in|on|date|since) (?:\w+ )?)?\d+(?![-\d\s]*min)| (?:was )?achieved)/,
  /last (?:smoked|cig\w*|smoke|puff|used?(?: of)?(?: tobacco)?|tobacco use)/,
);
const ABSTAIN = anyOf(
  /quit(?<=\b(?:be|is|now|am|'m) \S+ (?:year|month)s? quit)/,
  /since(?<=(?:year|month|week|decade)s? (?:now )?since) (?:i|s?he|(?:the )?patient)(?:'ve| has| have)? (?:last )?(?:smoked|lit up|(?:had|touched) (?:an? |my last |his last |her last )?(?:cig\w*|smoke|one|puff))/,
  /without(?<=(?:year|month|week|day)s? without) (?:an? )?(?:cig\w+|smok\w+|tobacco)/,
  /in(?<=(?:^\W*|(?:dependence|disorder|abuse|use) )in) (?:\w+ ){0,2}remission(?= (?:since|for|x))/,
  /(?:out from|post|s\/p)(?<=(?:year|month|week)s? [a-z\s/]+)[-\s](?:quitting|(?:smoking |tobacco )?cessation)/,
  /(?:ha(?:s|ve) ?)?n[o']t(?<=^\W*(?:no\W+|but |and )?(?:(?:i |s?he )?ha(?:s|ve) ?)?n[o']t)(?= (?:since|(?:for|in) (?:(?:\w+ ){0,3}(?:year|month|age)|the (?:last|past) \d)))/,
  /(?:smoke|tobacco|cigarette|nicotine)[-\s]?free|abstinent|abstain\w*(?=.* (?:since|for))/,
  /(?:continued?s?(?: to)?|maintain\w*|sustained) abst\w+/,
  /(?:been|stayed|remains?|remained|is) off(?= (?:of |the )?(?:cig|tob|smok|them))|off (?:of |the )?(?:cig(?:arette)?s|tobacco|smokes|fags|smoking)/,
  /(?:(?:has|have|had) ?(?:not|n'?t)|not) (?:been )?(?:smok(?:ed|ing)|lit up|done so|(?:had|touched|used) (?:an?y? )?(?:single )?(?:cig\w+|tobacco|one|smoke))(?: \w+){0,2}?(?= (?:since(?! admission| midnight)|for|in|x)\b)/,
  /(?:no cig\w+|none)(?= (?:for|in) (?:\S+ ){1,3}(?:year|month|week))/,
  /(?:no (?:smoking|cig\w+|tobacco(?: use)?)|non-? ?smoker|none|nothing|nil)(?= (?:since|(?:for|in|x) ?(?:the (?:last|past)|over|[\w-]+ y)))/,
);
const RESUME = anyOf(
  /relaps(?:ed?|ing)|resum(?:ed|ing)|re-?start(?:ed|ing)|(?:is|went|gone|got|now|'m) back (?:to|on)|(?:went|goes) back(?=\W*$)|slipped(?: back| up)?|fell off the wagon|started(?<=^but (?:\w+ ){0,2}started)(?= (?:last|this|recently))|back(?<=^ ?back) (?:(?:up )?to|on(?= (?:the )?cig))|returned to/,
  /(?:started|began|took (?:it )?up|picked (?:it |them )?(?:back )?up|smok(?:ing|es))(?: smoking| it| up)* again/,
  /(?:started|picked (?:it |them )?)(?: smoking)? ?back(?: up)?/,
);
const TURN = new Gate(
  everywhere(phrase`\b(?:(${RESUME})|(${ABSTAIN})|${STOP})(?![a-z])`),
  `quit stop _q_ _qd_ _end ceas discont d_c gave give givin packed kicked dropped broke beat thre thro
  ditch swor cut_out wean done finish _put _off switch changed moved cessat abst last without
  remiss out_from post s_p_ free since _for_ _in_ _x relaps resum start back slip returned again`,
);

const ITS_OBJECT = phrase`^ (?:from |of )?(?:(?:both )?${anyOf(ALCOHOL, DRUGS, /#+/)}(?: and | ?[/&] ?))?${HABIT}`;
/** What may follow a verb that has no object: "quit in 2010", but not "quit her job". */
const NO_OBJECT = phrase`^(?:[^a-z#]*$|\W*\d|\s*[^\sa-z#]| ${words(
  /in|on|at|x|for|about|around|approx\w*|over|more|less|nearly|almost|some\w*|since|when|after|before|prior|during|with|because|due|following|by|as|from|within/,
  /a|an|the (?:day|week|year|same)|last|this|that|many|several|years?|yrs|months|weeks|long|just|only|early|late|mid|back|again|once|twice|multiple|age[ds]?|date|time|but|yet|now|today|yesterday|cold|altogether|for good|it|(?:of )?them|both|all|was|is|\w+ly/,
  /one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|half|decades?/,
  /jan\w*|feb\w*|mar(?:ch)?|apr\w*|may|june?|july?|aug\w*|sep\w*|oct\w*|nov\w*|dec\w*|spring|summer|fall|autumn|winter|christmas/,
)}| #)`;

const SECOND_OBJECT = phrase`^ ?(?:and )?(?:smoking|tobacco|cigarettes)(?: (?:in|at|about) | (?:19|20)\d\d\W*$| \S+ \w+ ago)`;
const SUCCEEDED = phrase`(?:(?<!(?:not|n't|never) (?:been )?)\bable to|managed to|success\w*(?: in)?|finally|congratul\w+(?: \w+){0,2}|since|(?:decided|had) to) $`;
const NOT_YET = phrase`(?:\b(?:to|about|of|on|in|with|for|please|can|could|may)|'ll) (?:\w+ly )?$`;
const DENIED = phrase`(?:\b(?:not|never|cannot)|n't)(?: (?:yet|been|able to|managed to|\w+ly))* $`;
const AS_NOUN = phrase`^[-\s]*(?:smoking )?${words(/attempts?|status|line|plan|aids?|goal|service|clinic|program\w*|class\w*|advice|resources|(?:date|day) (?:is )?(?:set|planned|goal|chosen|scheduled|will)/)}`;
const DID_NOT_LAST = words(
  /once(?! (?:he|she|and for))|twice|times|longest|briefly|temporarily|during (?:\w+ )?pregnanc\w+|for a (?:while|time|bit)|on and off|off and on|for (?:\S+ ){1,3}(?:year|month)s? (?:in|during|back in|around) (?:the |his |her )?\d\S*|from \d+ to/,
  /for (?:\S+ ){1,3}(?:year|yr|month|week)s? (?:while|during|when)/,
  // Dictation spells out its full stops: "quit in 1975 period".
  /periods|period(?= of)|period(?<=\b(?:an?|one|some) (?:\S+ ){0,3}period)(?<!ago period)/,
);
const HOPED_FOR = phrase`\b${anyOf(
  /(?:once|until) (?:the )?\w+ has/,
  /(?:imperative|essential|important|critical|vital|insist\w*) that (?:the )?\w+/,
  /nearly|almost/,
)} $`;
const AVERTED = /\b(?:no|not|never|without|denies|prevent\w*|avoid|risk)\b|n't/;
const IMPERATIVE = /^\W*(?:stop|discontinue|give up)\b/;

function stopKind(clause: Clause, match: RegExpExecArray): Turn['kind'] {
  const before = clause.text.slice(0, match.index);
  const after = clause.text.slice(endOf(match));
  const isDone = /(?:ed|'d)\b|^(?:came|gave|given|ending)/.test(match[0]);
  if (match[0].startsWith('last')) return 'last';
  if (DENIED.test(before)) return /^(?: smoking)? until\b/.test(after) ? 'quit' : 'refusal';
  if (HOPED_FOR.test(before) || /^(?:quits|stops)/.test(match[0])) return 'intent';
  if (
    AS_NOUN.test(after) ||
    /\b(?:set|setting|choo?se|pick(?:ed)?|select(?:ed)?|no) (?:an? |her |his |your )?$/.test(before)
  )
    return 'intent';
  if (DID_NOT_LAST.test(clause.text)) return 'break';
  if (isDone || SUCCEEDED.test(before)) return 'quit';
  const hasSubject =
    /\b(?:he|she|i|patient|pt|has|had|have) (?:\w+ly )?$/.test(before) &&
    !/\b(?:that|recommend\w*|suggest\w*) (?:the )?\w+ $/.test(before);
  if (hasSubject && match[0] === 'quit') return 'quit';
  if (
    NOT_YET.test(before) ||
    INTENTION.test(before) ||
    IMPERATIVE.test(clause.text) ||
    /^(?:stop|discontinue)$/.test(match[0])
  )
    return 'intent';
  if (!match[0].endsWith('ing')) return 'quit';
  return /\b(?:after|before|prior to|until|reports?|reported|admits|by|,) $/.test(before) ||
    /\b(?:in (?:the )?(?:\w+[-\s])?'?\d|ago|at (?:the )?age|at \d|around \d)/.test(after) ||
    (clause.offset > 0 && /^\W*$/.test(before) && /^ (?:when|after|only|last|in)\b/.test(after))
    ? 'quit'
    : 'intent';
}

function isOfSmoking(clause: Clause, match: RegExpExecArray): boolean {
  const before = clause.text.slice(0, match.index);
  const after = clause.text.slice(endOf(match));
  // A blank form's column is headed "When quit".
  if (before.endsWith('when ') && after.trim() === '') return false;
  if (
    TOBACCO_WORD.test(match[0]) ||
    ITS_OBJECT.test(after) ||
    (clause.named && /^(?:kicked|dropped|broke|beat)/.test(match[0]))
  )
    return true;
  if (/n[o']t$|remission/.test(match[0])) return clause.named || clause.follows;
  if (/^\s*#/.test(after) && !/^(?:switch|chang|mov)/.test(match[0])) return false;
  if (!NO_OBJECT.test(after) && !AS_NOUN.test(after)) return false;
  // "The bleeding stopped" and "pain relapsed" have subjects of their own; hardly anything else quits.
  if (/\b(?:was|were) $/.test(before) && !clause.named && !clause.follows) return false;
  if (match[0].startsWith('quit') || TOBACCO_WORD.test(before)) return true;
  return isNeutral(before.replace(/\b(?:\w+ly|however|not|never|always|soon)\b/g, ''));
}

function kindOf(clause: Clause, match: RegExpExecArray): Turn['kind'] | undefined {
  const { 1: resumes, 2: abstains } = match;
  if (!resumes && !abstains) return stopKind(clause, match);
  const before = clause.text.slice(0, match.index);
  const isUnreal = INTENTION.test(before) || AVERTED.test(before);
  if (resumes)
    return isUnreal || clause.text.startsWith(' prevention', endOf(match)) ? undefined : 'relapse';
  if (WISH.test(before) && /\bto (?:be|become) $/.test(before)) return 'intent';
  return isUnreal && !/\b(?:remain|stay|continu|maintain)/.test(before + match[0])
    ? undefined
    : 'abstinence';
}

/** "He quit drinking in 1995 and smoking in 2005" says its verb once. */
function sharesVerb({ text, sentence, offset }: Clause): boolean {
  return (
    offset > 0 &&
    SECOND_OBJECT.test(text) &&
    /\b(?:quit|stopped|gave up) [^,;]*,? ?$/.test(sentence.slice(0, offset))
  );
}

export function findTurns(clause: Clause): Turn[] {
  if (sharesVerb(clause)) return [{ kind: 'quit', start: 0, end: 0 }];
  const turns: Turn[] = [];
  if (!TURN.opensFor(clause.signs)) return turns;
  for (const match of allMatches(TURN.pattern, clause.text)) {
    const kind = isOfSmoking(clause, match) ? kindOf(clause, match) : undefined;
    if (kind) turns.push({ kind, start: match.index, end: endOf(match) });
  }
  return turns;
}
